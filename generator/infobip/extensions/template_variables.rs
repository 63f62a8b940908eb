//! A template's variables, which the document declares as further members of its text.

use super::{TemplateTextBody, TemplateTextHeader};

impl TemplateTextBody {
    /// Fills the template's variable of this name or number, such as `"1"` for `{{1}}`. None can be named
    /// `type`, which is a member of its own.
    pub fn with_variable(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.additional_properties.insert(name.into(), value.into());
        self
    }
}

impl TemplateTextHeader {
    /// Fills the header's variable of this name or number, such as `"1"` for `{{1}}`. None can be named
    /// `type`, which is a member of its own.
    pub fn with_variable(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.additional_properties.insert(name.into(), value.into());
        self
    }
}
