//! Which operation of one document is which of the next.

use std::collections::BTreeMap;

use super::clues::only_pairs;
use crate::document::Document;
use crate::lock::Lock;
use crate::model::Operation;
use crate::text::without_placeholders;

/// An operation's key and its `operationId`.
pub type Identity<'a> = (&'a str, Option<&'a str>);

pub fn identity(operation: &Operation) -> Identity<'_> {
    (&operation.key, operation.declared_id())
}

/// For each of the document's endpoints, the product that the lock has it in.
pub fn earlier_products<'a>(document: &Document, lock: &'a Lock) -> Vec<Option<&'a str>> {
    let (webhooks, operations): (Vec<_>, Vec<_>) =
        document.endpoints.iter().partition(|own| own.is_webhook);
    let keys: Vec<_> = operations
        .iter()
        .map(|own| format!("{} {}", own.method, own.path))
        .collect();
    let new = keys
        .iter()
        .zip(operations)
        .map(|(key, own)| (&key[..], own.id.as_deref()));
    let mut operations = entries(&lock.operations, |locked| &locked.id, new).into_iter();
    let new = webhooks
        .iter()
        .map(|own| (&own.path[..], own.id.as_deref()));
    let mut webhooks = entries(&lock.webhooks, |locked| &locked.id, new).into_iter();
    let products = document.endpoints.iter().map(|endpoint| {
        if endpoint.is_webhook {
            Some(&webhooks.next()??.1.product[..])
        } else {
            Some(&operations.next()??.1.product[..])
        }
    });
    products
        .map(|product| product.filter(|tag| !tag.is_empty()))
        .collect()
}

/// For each of `new`, its entry in a table of the lock.
pub fn entries<'a, 'n, T>(
    table: &'a BTreeMap<String, T>,
    id: fn(&T) -> &Option<String>,
    new: impl IntoIterator<Item = Identity<'n>>,
) -> Vec<Option<(&'a String, &'a T)>> {
    let (entries, new): (Vec<_>, Vec<_>) = (table.iter().collect(), new.into_iter().collect());
    let old = entries
        .iter()
        .map(|(key, entry)| (&key[..], id(entry).as_deref()));
    let positions = predecessors(old, new.iter().map(|&(key, id)| (key, id))).into_iter();
    positions.map(|position| Some(entries[position?])).collect()
}

/// What two operations must have in common, if this one has it.
type Clue = fn(Identity<'_>) -> Option<(String, &str)>;

/// For each of `new`, its position in `old`. An id counts for more than an address, since a method
/// is named after it. A clue that fits several operations is not followed.
pub fn predecessors<'a>(
    old: impl IntoIterator<Item = Identity<'a>>,
    new: impl IntoIterator<Item = Identity<'a>>,
) -> Vec<Option<usize>> {
    let (old, new): (Vec<_>, Vec<_>) = (old.into_iter().collect(), new.into_iter().collect());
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
        let old = (0..old.len())
            .filter(|&at| !is_taken[at])
            .filter_map(|at| Some((at, clue(old[at])?)));
        let new = (0..new.len())
            .filter(|&at| found[at].is_none())
            .filter_map(|at| Some((at, clue(new[at])?)));
        for (earlier, later) in only_pairs(old, new) {
            is_taken[earlier] = true;
            found[later] = Some(earlier);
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
