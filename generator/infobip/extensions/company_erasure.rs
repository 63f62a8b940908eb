//! Refuses a deletion that names no company, since "no such company" counts as a success.

use super::CompanyBatchDeleteEntry;
use crate::runtime::wire::Inspector;

pub(super) fn names_a_company(entry: &CompanyBatchDeleteEntry, inspector: &mut Inspector) {
    let queries = entry.query.iter();
    let keys =
        queries.flat_map(|query| [&query.id, &query.external_id, &query.name, &query.domain]);
    if keys.flatten().all(|key| key.trim().is_empty()) {
        inspector.violation_at("query", "needs an id, an external id, a name or a domain");
    }
}
