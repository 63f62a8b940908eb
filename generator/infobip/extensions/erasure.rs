//! Lets a list of identities be a list of deletions, and refuses one that can name nobody.

use super::PersonUniqueFieldType::{Email, Id, Phone};
use super::{BatchDeleteEntry, IdentityQuery};
use crate::runtime::wire::Inspector;

impl From<IdentityQuery> for BatchDeleteEntry {
    fn from(query: IdentityQuery) -> Self {
        Self::new().with_query(query)
    }
}

/// The service answers "no such person" to a query that can match nobody, which would pass for a
/// person who is already gone.
pub(super) fn names_a_person(entry: &BatchDeleteEntry, inspector: &mut Inspector) {
    let query = entry.query.as_ref();
    let identifier = query.and_then(|query| query.identifier.as_deref());
    let identifier = identifier.unwrap_or_default().trim();
    let is_phone =
        identifier.contains(char::is_numeric) && !identifier.contains(char::is_alphabetic);
    let fault = match query.and_then(|query| query.r#type.as_ref()) {
        _ if identifier.is_empty() => "needs an identifier",
        None => "needs the type of its identifier",
        Some(Phone) if !is_phone => "needs a phone of digits, with no letter",
        Some(Email) if !identifier.contains('@') => "needs an email with an @",
        Some(Id) if identifier.parse::<u64>().is_err() => "needs an id of digits",
        Some(_) => return,
    };
    inspector.violation_at("query", fault);
}
