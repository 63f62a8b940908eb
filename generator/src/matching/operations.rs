//! Which operation of one document is which of the next.

use std::collections::BTreeMap;

use super::clues::only_pairs;
use crate::document::{Document, Endpoint};
use crate::lock::{Lock, LockedOperation, LockedWebhook};
use crate::model::Operation;
use crate::text::without_placeholders;

/// An operation's key and its `operationId`.
pub type Identity<'a> = (&'a str, Option<&'a str>);

pub fn identity(operation: &Operation) -> Identity<'_> {
    (&operation.key, operation.declared_id())
}

/// For each of the document's endpoints, the product that the lock has it in.
pub fn earlier_products<'a, 'd>(document: &'d Document, lock: &'a Lock) -> Vec<Option<&'a str>> {
    let endpoints = document.endpoints.iter();
    let (webhooks, operations): (Vec<_>, Vec<_>) = endpoints.partition(|own| own.is_webhook);
    let identity = |own: &'d Endpoint| (own.key.as_str(), own.id.as_deref());
    let operations = locked_operations(lock, operations.into_iter().map(identity));
    let webhooks = locked_webhooks(lock, webhooks.into_iter().map(identity));
    // The document has its operations first.
    let operations = operations.iter().map(|&entry| Some(&entry?.1.product));
    let webhooks = webhooks.iter().map(|&entry| Some(&entry?.1.product));
    let known = |product: Option<&'a String>| Some(product?.as_str()).filter(|tag| !tag.is_empty());
    operations.chain(webhooks).map(known).collect()
}

/// For each of some operations or webhooks, its key in the lock and its entry there.
type Entries<'a, T> = Vec<Option<(&'a String, &'a T)>>;

pub fn locked_operations<'a, 'n>(
    lock: &'a Lock,
    new: impl Iterator<Item = Identity<'n>>,
) -> Entries<'a, LockedOperation> {
    entries(&lock.operations, |locked| &locked.id, new)
}

pub fn locked_webhooks<'a, 'n>(
    lock: &'a Lock,
    new: impl Iterator<Item = Identity<'n>>,
) -> Entries<'a, LockedWebhook> {
    entries(&lock.webhooks, |locked| &locked.id, new)
}

fn entries<'a, 'n, T>(
    table: &'a BTreeMap<String, T>,
    id: fn(&T) -> &Option<String>,
    new: impl Iterator<Item = Identity<'n>>,
) -> Entries<'a, T> {
    let entries: Vec<_> = table.iter().collect();
    let old = table
        .iter()
        .map(|(key, own)| (&key[..], id(own).as_deref()));
    let positions = predecessors(old, new).into_iter();
    positions.map(|position| Some(entries[position?])).collect()
}

/// What two operations must have in common, if this one has it.
type Clue = fn(Identity<'_>) -> Option<(String, &str)>;

/// For each of `new`, its position in `old`. An id counts for more than an address, since a method
/// is named after it. A clue that fits several operations is not followed.
pub fn predecessors<'o, 'n>(
    old: impl IntoIterator<Item = Identity<'o>>,
    new: impl IntoIterator<Item = Identity<'n>>,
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
