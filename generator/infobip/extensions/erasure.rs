//! Lets a list of identities be a list of deletions.

use super::{BatchDeleteEntry, IdentityQuery};

impl From<IdentityQuery> for BatchDeleteEntry {
    fn from(query: IdentityQuery) -> Self {
        Self::new().with_query(query)
    }
}
