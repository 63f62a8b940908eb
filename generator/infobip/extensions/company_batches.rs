//! Says which company a run of batches adds persons to, or removes them from.

use super::CompanyPeopleEntry;
use crate::runtime::Param;
use crate::runtime::batch::Batcher;

/// The company is named by one of these, as in a single call.
impl Batcher<CompanyPeopleEntry, ()> {
    /// The company with this Infobip id.
    pub fn with_id(self, id: i64) -> Self {
        self.param(Param::query("id"), &id)
    }

    /// The company with this id in your own system.
    pub fn with_external_id(self, id: impl Into<String>) -> Self {
        self.param(Param::query("externalId"), &id.into())
    }

    /// The company with this name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        self.param(Param::query("name"), &name.into())
    }

    /// The company with this domain.
    pub fn with_domain(self, domain: impl Into<String>) -> Self {
        self.param(Param::query("domain"), &domain.into())
    }
}
