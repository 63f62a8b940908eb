//! Which operation of one document is which of the next.

use std::collections::HashMap;

/// An operation's key and its id.
pub type Identity<'a> = (&'a str, &'a str);

/// For each of `new`, its position in `old`. An id counts for more than an address, since a method
/// is named after it. A clue that fits several operations is not followed.
pub fn predecessors(old: &[Identity<'_>], new: &[Identity<'_>]) -> Vec<Option<usize>> {
    let clues: [fn(Identity<'_>) -> (String, &str); 5] = [
        |(key, id)| (key.into(), id),
        |(key, id)| (without_placeholders(key), id),
        |(_, id)| (String::new(), id),
        |(key, _)| (key.into(), ""),
        |(key, _)| (without_placeholders(key), ""),
    ];
    let mut found = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    for clue in clues {
        let mut sides = HashMap::<_, (Vec<_>, Vec<_>)>::new();
        for index in (0..old.len()).filter(|&index| !is_taken[index]) {
            sides.entry(clue(old[index])).or_default().0.push(index);
        }
        if sides.is_empty() {
            break;
        }
        for index in (0..new.len()).filter(|&index| found[index].is_none()) {
            sides.entry(clue(new[index])).or_default().1.push(index);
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

/// A path or key with `{}` for each placeholder, whose name is not sent.
pub fn without_placeholders(path: &str) -> String {
    let pieces = path
        .split('{')
        .map(|it| it.split_once('}').map_or(it, |(_, rest)| rest));
    Vec::from_iter(pieces).join("{}")
}

#[cfg(test)]
mod tests {
    use super::predecessors;

    #[test]
    fn an_id_that_several_operations_have_tells_nothing() {
        let old = [("GET /a", "get"), ("GET /b/{x}", "get"), ("GET /c", "get")];
        let new = [("GET /b/{y}", "get"), ("GET /c", "c"), ("GET /d", "get")];
        assert_eq!(predecessors(&old, &new), [Some(1), Some(2), None]);
    }
}
