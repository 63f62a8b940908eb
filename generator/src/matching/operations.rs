//! Which operation of one document is which of the next.

use itertools::Itertools;

use super::clues::only_pairs;
use crate::document::Document;
use crate::lock::Lock;
use crate::model::Api;
use crate::text::without_placeholders;

/// An operation's key and its `operationId`.
pub type Identity<'a> = (&'a str, Option<&'a str>);

/// An endpoint's key in the lock and its product there, if the lock has it.
pub type EarlierEndpoint<'a> = Option<(&'a String, &'a String)>;

/// One for each of the API's endpoints.
pub fn earlier_endpoints<'a>(api: &Api, lock: &'a Lock) -> Vec<EarlierEndpoint<'a>> {
    let all = api.endpoints().map(|own| (&own.key[..], own.declared_id()));
    in_lock(lock, all.collect_vec().split_at(api.operations.len()))
}

/// For each of the document's endpoints, the product that the lock has it in.
pub fn earlier_products<'a>(document: &Document, lock: &'a Lock) -> Vec<Option<&'a str>> {
    // The document has its operations first.
    let operations = document.endpoints.partition_point(|own| !own.is_webhook);
    let all = (document.endpoints.iter()).map(|own| (&own.key[..], own.id.as_deref()));
    let entries = in_lock(lock, all.collect_vec().split_at(operations));
    let tags = entries.iter().map(|&entry| Some(entry?.1.as_str()));
    tags.map(|tag| tag.filter(|tag| !tag.is_empty())).collect()
}

/// `new` has the operations, and the webhooks.
fn in_lock<'a>(lock: &'a Lock, new: (&[Identity], &[Identity])) -> Vec<EarlierEndpoint<'a>> {
    let entry = |key: &'a String, id: &'a Option<_>, tag| ((&key[..], id.as_deref()), (key, tag));
    let operations = (lock.operations.iter()).map(|(key, own)| entry(key, &own.id, &own.product));
    let webhooks = (lock.webhooks.iter()).map(|(key, own)| entry(key, &own.id, &own.product));
    let operations = predecessors(&operations.collect_vec(), new.0);
    [operations, predecessors(&webhooks.collect_vec(), new.1)].concat()
}

/// What two operations must have in common, if this one has it.
type Clue = fn(Identity<'_>) -> Option<(String, &str)>;

/// For each of `new`, what `old` has for it. An id counts for more than an address, since a method
/// is named after it. A clue that fits several operations is not followed.
pub fn predecessors<T: Copy>(old: &[(Identity, T)], new: &[Identity]) -> Vec<Option<T>> {
    let clues: [Clue; 5] = [
        |(key, id)| Some((key.into(), id.unwrap_or_default())),
        |(key, id)| Some((without_placeholders(key), id?)),
        |(_, id)| Some((String::new(), id?)),
        |(key, _)| Some((key.into(), "")),
        |(key, _)| Some((without_placeholders(key), "")),
    ];
    let mut old = old.iter().copied().map(Some).collect_vec();
    let mut found = vec![None; new.len()];
    for clue in clues {
        let before = (0..old.len()).filter_map(|at| Some((at, clue(old[at]?.0)?)));
        let unmatched = found.iter().positions(Option::is_none);
        let after = unmatched.filter_map(|at| Some((at, clue(new[at])?)));
        for (earlier, later) in only_pairs([before.collect(), after.collect()]) {
            found[later] = old[earlier].take().map(|(_, value)| value);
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
        let old: Vec<_> = old.into_iter().zip(0..).collect();
        assert_eq!(predecessors(&old, &new), [Some(1), Some(2), None]);
    }
}
