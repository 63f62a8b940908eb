//! The type of a number, and a warning where that may not hold all of its digits.

use super::constraints::needs_unsigned;
use super::schema::Lowerer;
use super::subschemas::Subschemas;
use crate::model::{Enum, Kind, Ty};

/// Words in a `format` that promise more digits than an `f64` has, as in `big-decimal`.
const LONG_FORMATS: [&str; 5] = ["decimal", "bigint", "int64", "currency", "money"];
/// The same for an `i64`.
const LONG_INTEGER_FORMATS: [&str; 3] = ["bigint", "int128", "int256"];
const REMEDY: &str = "`document.exact_numbers = true` keeps all its digits";

impl<'a> Lowerer<'a> {
    pub fn integer(&mut self, schemas: &Subschemas<'a>) -> Ty {
        let mut parts = schemas.parts.iter().rev();
        if let Some((owner, named)) =
            parts.find_map(|part| Some((part, part.schema.named_integers()?)))
        {
            // `{ allOf: [{ $ref: Grade }], enum: [1] }` is still a `Grade`.
            if let Some(key) = owner.through.and(owner.site.definition()) {
                return self.definition(key).ty.non_null().clone();
            }
            let values = named.iter().map(|(value, _)| value.clone()).collect();
            let labels = named.into_iter().collect();
            return Ty::Named(self.add(Kind::Enum(Enum { values, labels }), schemas));
        }
        let format = schemas.format().unwrap_or_default();
        if has_word(format, &LONG_INTEGER_FORMATS) {
            if self.settings.document.exact_numbers {
                return Ty::Decimal;
            }
            let message = format!("an integer of the format {format:?} has 64 bits here; {REMEDY}");
            self.warn_at(schemas, message);
        }
        if needs_unsigned(schemas) {
            Ty::UInt
        } else {
            Ty::Int
        }
    }

    /// The type that holds a number of any of these `formats`.
    pub fn number(&mut self, formats: &[Option<&str>], schemas: &Subschemas<'a>) -> Ty {
        let mut formats = formats.iter().map(|format| format.unwrap_or_default());
        if self.settings.document.exact_numbers {
            let is_binary = formats.all(|format| matches!(format, "float" | "double"));
            return if is_binary { Ty::Float } else { Ty::Decimal };
        }
        if let Some(format) = formats.find(|format| has_word(format, &LONG_FORMATS)) {
            let cause =
                format!("a number of the format {format:?} is an `f64`, which keeps 15 digits");
            self.warn_at(schemas, format!("{cause}; {REMEDY}"));
        }
        Ty::Float
    }
}

fn has_word(format: &str, words: &[&str]) -> bool {
    let format = format.replace(['-', '_'], "").to_lowercase();
    words.iter().any(|word| format.contains(word))
}
