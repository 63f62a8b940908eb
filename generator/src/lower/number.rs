//! The type of a number that need not be whole.

use super::schema::Lowerer;
use super::site::Site;
use super::subschemas::Subschemas;
use crate::model::Ty;

/// Words in a `format` that promise more digits than an `f64` has, as in `big-decimal`.
const LONG_FORMATS: [&str; 4] = ["decimal", "bigint", "currency", "money"];

impl<'a> Lowerer<'a> {
    /// The type that holds a number of any of `branches`.
    pub(super) fn number(&mut self, branches: &[&Subschemas<'a>], site: &Site<'a>) -> Ty {
        let mut formats = branches.iter().map(|it| it.format());
        if self.settings.document.exact_numbers {
            let is_binary = formats.all(|it| matches!(it, Some("float" | "double")));
            return if is_binary { Ty::Float } else { Ty::Decimal };
        }
        let is_long = |format: &&str| {
            let format = format.replace(['-', '_'], "").to_lowercase();
            LONG_FORMATS.iter().any(|word| format.contains(word))
        };
        if let Some(format) = formats.flatten().find(is_long) {
            let message = format!(
                "a number of the format {format:?} is an `f64`, which keeps 15 digits; \
                 `document.exact_numbers = true` keeps them all"
            );
            self.warn_at(site, message);
        }
        Ty::Float
    }
}
