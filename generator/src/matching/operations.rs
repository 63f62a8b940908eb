//! Which operation of one document is which of the next.

use std::collections::HashMap;

use crate::model::Operation;
use crate::text::without_placeholders;

/// An operation's key and its `operationId`.
pub type Identity<'a> = (&'a str, Option<&'a str>);

pub fn identity(operation: &Operation) -> Identity<'_> {
    (&operation.key, operation.declared_id())
}

/// What two operations must have in common, if this one has it.
type Clue = fn(Identity<'_>) -> Option<(String, &str)>;

/// For each of `new`, its position in `old`. An id counts for more than an address, since a method
/// is named after it. A clue that fits several operations is not followed.
pub fn predecessors<'a>(
    old: impl IntoIterator<Item = Identity<'a>>,
    new: impl IntoIterator<Item = Identity<'a>>,
) -> Vec<Option<usize>> {
    let (old, new) = (Vec::from_iter(old), Vec::from_iter(new));
    let clues: [Clue; 5] = [
        |(key, id)| Some((key.into(), id.unwrap_or_default())),
        |(key, id)| Some((without_placeholders(key), id?)),
        |(_, id)| Some((String::new(), id?)),
        |(key, _)| Some((key.into(), "")),
        |(key, _)| Some((without_placeholders(key), "")),
    ];
    let mut found = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    for clue in clues {
        if is_taken.iter().all(|&it| it) {
            break;
        }
        let mut sides = HashMap::<_, (Vec<_>, Vec<_>)>::new();
        for index in (0..old.len()).filter(|&index| !is_taken[index]) {
            sides.entry(clue(old[index])).or_default().0.push(index);
        }
        sides.remove(&None);
        for index in (0..new.len()).filter(|&index| found[index].is_none()) {
            if let Some((_, later)) = sides.get_mut(&clue(new[index])) {
                later.push(index);
            }
        }
        for (earlier, later) in sides.into_values() {
            if let (&[earlier], &[later]) = (&earlier[..], &later[..]) {
                is_taken[earlier] = true;
                found[later] = Some(earlier);
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::predecessors;

    #[test]
    fn an_id_that_several_operations_have_tells_nothing() {
        let old = [("GET /a", "get"), ("GET /b/{x}", "get"), ("GET /c", "get")];
        let new = [("GET /b/{y}", "get"), ("GET /c", "c"), ("GET /d", "get")];
        let [old, new] = [old, new].map(|all| all.map(|(key, id)| (key, Some(id))));
        assert_eq!(predecessors(old, new), [Some(1), Some(2), None]);
    }
}
