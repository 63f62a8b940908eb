//! An object's fields, and visiting them, which writing, checking and `Debug` all do.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::runtime::wire::{Limit, Originals, Wire};

pub struct Field {
    pub presence: Presence,
    /// Its name in JSON.
    pub key: &'static str,
    pub limits: &'static [Limit],
}

/// Each is also the name of a type, which holds a field of this kind, and of one of the [`rows`].
pub enum Presence {
    /// Absent is an error, and `null` is up to the field's type.
    Required,
    /// Absent is `None`, and so is `null`, unless the field holds any JSON.
    Optional,
    /// Absent and `null` are told apart.
    Nullable,
}

pub type Required<T> = T;
pub type Optional<T> = Option<T>;
/// The type of an undeclared property.
pub type Other<T = Value> = T;

/// What the rows of tables start from. That is cheaper to compile than a row written in full.
#[allow(
    non_upper_case_globals,
    reason = "a table's row names its type and its constant at once"
)]
pub mod rows {
    use super::{Field, Presence};

    const fn plain(presence: Presence) -> Field {
        Field {
            presence,
            key: "",
            limits: &[],
        }
    }

    pub const Required: Field = plain(Presence::Required);
    pub const Optional: Field = plain(Presence::Optional);
    pub const Nullable: Field = plain(Presence::Nullable);
}

impl Field {
    #[inline]
    pub fn is_required(&self) -> bool {
        matches!(self.presence, Presence::Required)
    }

    #[inline]
    pub(crate) fn is_read_only(&self) -> bool {
        (self.limits.iter()).any(|limit| matches!(limit, Limit::ReadOnly))
    }

    /// What the field holds, given what was read for it. The error is its key.
    #[inline]
    pub(crate) fn value<T: Wire>(&self, read: Option<T>) -> Result<T, &'static str> {
        match (read, T::ABSENT) {
            (Some(value), _) => Ok(value),
            (None, Some(absent)) if !self.is_required() => Ok(absent),
            _ => Err(self.key),
        }
    }

    #[inline(always)]
    pub(crate) fn visit<T: Wire, V: Fields>(&'static self, value: &T, visitor: &mut V) {
        if value.is_absent() && !self.is_required() {
            visitor.absent(self);
        } else {
            value.visit(self, visitor);
        }
    }
}

/// Is shown an object's fields.
pub trait Fields: Sized {
    /// Comes first, with the number of undeclared properties and what was repaired.
    fn begin(&mut self, _others: usize, _originals: &Originals) {}

    fn present<T: Wire>(&mut self, field: &'static Field, value: &T);

    fn absent(&mut self, _field: &'static Field) {}

    /// An undeclared property, or an entry of a map.
    fn other<T: Wire>(&mut self, key: &str, value: &T);

    /// Comes last. `limits` are of the whole object.
    fn others<T: Wire>(&mut self, others: &BTreeMap<String, T>, _limits: &'static [Limit]) {
        for (key, value) in others {
            self.other(key, value);
        }
    }

    /// A union's variant, whose tag stands under `key`. Its own is the first of `tags`, and the others
    /// are what the `new` of its type sets.
    fn tagged<T: Wire>(&mut self, _key: &'static str, _tags: &'static [&'static str], value: &T) {
        value.fields(self);
    }
}
