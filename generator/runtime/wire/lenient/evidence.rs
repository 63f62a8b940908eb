//! Telling a model that needs repair from an error, or from something unrelated.

use serde_json::Value;

use crate::runtime::reply::{has_only_a_message, reports_error};
use crate::runtime::wire::schema::Schema;
use crate::runtime::wire::tape::Recorded;

pub(super) enum Refusal {
    ErrorEnvelope,
    Unreadable,
}

/// What the members or items of a value show of whether it is of its type at all.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    pub recognized: usize,
    /// Those of the recognized that are null, as in `{"data": null, "error": "..."}`.
    pub nulls: usize,
    pub undeclared: usize,
    /// Those that were filled in or left out.
    pub lost: usize,
    /// The required members that were read, and those that were filled in.
    pub required: usize,
    pub filled: usize,
    /// Whether the value is at the top, and has the form of an error.
    pub has_error: bool,
}

impl Evidence {
    /// Refuses a whole reply that is not the model.
    pub fn judge(self) -> Result<(), Refusal> {
        if self.has_error && (self.recognized == self.nulls || self.filled > 0) {
            return Err(Refusal::ErrorEnvelope);
        }
        self.is_convincing()
            .then_some(())
            .ok_or(Refusal::Unreadable)
    }

    /// Anything could be turned into any struct. So where a value's place does not vouch for its
    /// type, as at the top and in a union, its required members must, or half of them all.
    pub fn is_convincing(self) -> bool {
        self.lost == 0
            || (self.required > 0 && self.filled == 0)
            || self.recognized >= self.undeclared.max(1)
    }
}

/// Whether an object needs a declared member to show that it is of this type. A map does not.
pub(super) fn is_struct(schema: Schema) -> bool {
    match schema {
        Schema::Nullable(inner) => is_struct(inner()),
        Schema::Object(of) => !of.fields.is_empty() && matches!((of.others)(), Schema::Any),
        _ => false,
    }
}

/// Whether a key may be one such as `error`, `errorCode` or `requestError`.
pub(super) fn names_an_error(key: &str) -> bool {
    (key.as_bytes().windows(5)).any(|part| part.eq_ignore_ascii_case(b"error"))
}

pub(super) fn reports_an_error(key: &str, value: Recorded<'_>) -> bool {
    let alone = |value| Value::from_iter([(key, value)]);
    names_an_error(key) && (value.to_value()).is_ok_and(|value| reports_error(&alone(value), &[]))
}

pub(super) fn is_only_a_message(json: Recorded<'_>) -> bool {
    let set = json.members().filter(|(_, value)| !value.is_null());
    has_only_a_message(set.map(|(key, _)| key).collect::<Vec<_>>().into_iter())
}
