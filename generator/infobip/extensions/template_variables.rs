//! A template's variables, which the document declares as further members of its text.

use std::collections::BTreeMap;

use super::{TemplateTextBody, TemplateTextHeader};
use crate::runtime::wire::Inspector;

impl TemplateTextBody {
    /// Fills the template's variable of this name or number, such as `"1"` for `{{1}}`. A request with a
    /// variable named `type` is refused, since that member says what kind of body this is.
    pub fn with_variable(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.additional_properties.insert(name.into(), value.into());
        self
    }
}

impl TemplateTextHeader {
    /// Fills the header's variable of this name or number, as [`TemplateTextBody::with_variable`] does.
    pub fn with_variable(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.additional_properties.insert(name.into(), value.into());
        self
    }
}

pub(super) fn check_body(body: &TemplateTextBody, inspector: &mut Inspector) {
    check(&body.additional_properties, inspector);
}

pub(super) fn check_header(header: &TemplateTextHeader, inspector: &mut Inspector) {
    check(&header.additional_properties, inspector);
}

fn check(variables: &BTreeMap<String, String>, inspector: &mut Inspector) {
    if variables.contains_key("type") {
        inspector.violation_at("type", "cannot be the name of a variable");
    }
}
