//! An object's fields, and visiting them, which writing, checking and `Debug` all do.

use std::collections::BTreeMap;
use std::fmt;
use std::str::SplitWhitespace;

use serde_json::Value;

use super::{Limit, Wire};

#[derive(Debug)]
pub struct Field {
    pub presence: Presence,
    /// Its name in JSON.
    pub key: &'static str,
    pub limits: &'static [Limit],
}

/// Each is also the name of a type, which holds a field of this kind.
#[derive(Debug)]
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

impl Field {
    #[inline]
    pub(super) fn is_required(&self) -> bool {
        matches!(self.presence, Presence::Required)
    }

    #[inline]
    pub(super) fn has_key(&self, key: &str) -> bool {
        self.key == key
    }

    /// What the field holds, given what was read for it. The error is its key.
    #[inline]
    pub(super) fn value<T: Wire>(&self, read: Option<T>) -> Result<T, &'static str> {
        match (read, T::ABSENT) {
            (Some(value), _) => Ok(value),
            (None, Some(absent)) if !self.is_required() => Ok(absent),
            _ => Err(self.key),
        }
    }

    #[inline(always)]
    pub(super) fn visit<T: Wire, V: Fields>(&'static self, value: &T, visitor: &mut V) {
        if value.is_absent() && !self.is_required() {
            visitor.absent(self);
        } else {
            visitor.present(self, value);
        }
    }
}

/// Is shown an object's fields.
pub trait Fields: Sized {
    /// Comes first, with the number of undeclared properties.
    fn begin(&mut self, _others: usize) {}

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

    /// A union's variant, whose `tag` overrides whatever `value` holds under `key`.
    fn tagged<T: Wire>(&mut self, _key: &'static str, _tag: &'static str, value: &T) {
        value.fields(self);
    }

    /// A union's value that is none of its variants.
    fn unrecognized(&mut self, json: &Value) {
        json.fields(self);
    }
}

/// Shows the fields that are set, and hides the value of a secret one. `names` are the struct's
/// and then its fields', parted by spaces.
pub fn debug_object<T: Wire>(object: &T, names: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut names = names.split_whitespace();
    let mut shown = Shown {
        output: f.debug_struct(names.next().unwrap_or_default()),
        names,
        skipped: false,
    };
    object.fields(&mut shown);
    if shown.skipped {
        shown.output.finish_non_exhaustive()
    } else {
        shown.output.finish()
    }
}

struct Shown<'a, 'b> {
    output: fmt::DebugStruct<'a, 'b>,
    names: SplitWhitespace<'a>,
    skipped: bool,
}

impl Fields for Shown<'_, '_> {
    fn present<T: Wire>(&mut self, field: &'static Field, value: &T) {
        let name = self.names.next().unwrap_or(field.key);
        let name = name.trim_start_matches("r#");
        if field.limits.contains(&Limit::Secret) {
            self.output.field(name, &format_args!("<secret>"));
        } else {
            self.output.field(name, value.bare());
        }
    }

    fn absent(&mut self, _: &'static Field) {
        self.names.next();
        self.skipped = true;
    }

    fn other<T: Wire>(&mut self, key: &str, value: &T) {
        self.output.field(&format!("{key:?}"), value);
    }
}
