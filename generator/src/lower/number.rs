//! The type of a number, and a warning where that may not hold all of its digits.

use super::constraints::needs_unsigned;
use super::schema::Lowerer;
use super::site::Site;
use super::subschemas::Subschemas;
use crate::model::{Kind, Ty};

/// Words in a `format` that promise more digits than an `f64` has, as in `big-decimal`.
const LONG_FORMATS: [&str; 5] = ["decimal", "bigint", "int64", "currency", "money"];
/// The same for an `i64`.
const LONG_INTEGER_FORMATS: [&str; 3] = ["bigint", "int128", "int256"];

impl<'a> Lowerer<'a> {
    pub(super) fn integer(&mut self, schemas: &Subschemas<'a>, site: &Site<'a>) -> Ty {
        if let Some((owner, named)) = schemas.named_integers() {
            // `{ allOf: [{ $ref: Grade }], enum: [1] }` is still a `Grade`.
            return match owner.site.definition().filter(|_| owner.through.is_some()) {
                Some(key) => self.definition(key).ty.non_null().clone(),
                None => Ty::Named(self.add(Kind::Enum(named), schemas, site)),
            };
        }
        if let Some(format) = schemas
            .format()
            .filter(|it| has_word(it, &LONG_INTEGER_FORMATS))
        {
            if self.settings.document.exact_numbers {
                return Ty::Decimal;
            }
            let message = format!(
                "an integer of the format {format:?} has 64 bits here; \
                 `document.exact_numbers = true` keeps all its digits"
            );
            self.warn_at(site, message);
        }
        if needs_unsigned(schemas) {
            Ty::UInt
        } else {
            Ty::Int
        }
    }

    /// The type that holds a number of any of `branches`.
    pub(super) fn number(&mut self, branches: &[&Subschemas<'a>], site: &Site<'a>) -> Ty {
        let mut formats = branches.iter().map(|it| it.format());
        if self.settings.document.exact_numbers {
            let is_binary = formats.all(|it| matches!(it, Some("float" | "double")));
            return if is_binary { Ty::Float } else { Ty::Decimal };
        }
        if let Some(format) = formats.flatten().find(|it| has_word(it, &LONG_FORMATS)) {
            let message = format!(
                "a number of the format {format:?} is an `f64`, which keeps 15 digits; \
                 `document.exact_numbers = true` keeps them all"
            );
            self.warn_at(site, message);
        }
        Ty::Float
    }
}

fn has_word(format: &str, words: &[&str]) -> bool {
    let format = format.replace(['-', '_'], "").to_lowercase();
    words.iter().any(|word| format.contains(word))
}
