//! Visiting an object's fields, which writing, checking and `Debug` all do.

use std::collections::BTreeMap;
use std::fmt;

use super::{Limit, Nullable, Wire};

type Limits = &'static [Limit];

/// Is shown an object's fields. `name` is a field's name in Rust, and `key` its name in JSON.
pub trait Fields: Sized {
    /// Comes first, with the number of undeclared properties.
    fn begin(&mut self, _others: usize) {}

    fn required<T: Wire>(&mut self, name: &str, key: &'static str, value: &T, limits: Limits);

    fn absent(&mut self, _key: &'static str, _limits: Limits) {}

    /// An undeclared property, or an entry of a map.
    fn other<T: Wire>(&mut self, key: &str, value: &T);

    /// Comes last. `limits` are of the whole object.
    fn others<T: Wire>(&mut self, others: &BTreeMap<String, T>, _limits: Limits) {
        for (key, value) in others {
            self.other(key, value);
        }
    }

    /// A union's variant, whose `tag` overrides whatever `value` holds under `key`.
    fn tagged<T: Wire>(&mut self, _key: &'static str, _tag: &'static str, value: &T) {
        value.fields(self);
    }

    #[inline]
    fn optional<T: Wire>(
        &mut self,
        name: &str,
        key: &'static str,
        value: &Option<T>,
        limits: Limits,
    ) {
        match value {
            Some(value) => self.required(name, key, value, limits),
            None => self.absent(key, limits),
        }
    }

    fn any<T: Wire>(&mut self, name: &str, key: &'static str, value: &Option<T>, limits: Limits) {
        self.optional(name, key, value, limits);
    }

    fn nullable<T: Wire>(
        &mut self,
        name: &str,
        key: &'static str,
        value: &Nullable<T>,
        limits: Limits,
    ) {
        match value {
            Nullable::Value(value) => self.required(name, key, value, limits),
            Nullable::Null => self.required(name, key, &serde_json::Value::Null, &[]),
            Nullable::Absent => self.absent(key, limits),
        }
    }
}

/// Shows the fields that are set, and hides the value of a secret one.
pub fn debug_object<T: Wire>(object: &T, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut shown = Shown {
        output: f.debug_struct(name),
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
    skipped: bool,
}

impl Fields for Shown<'_, '_> {
    fn required<T: Wire>(&mut self, name: &str, _: &'static str, value: &T, limits: Limits) {
        let name = name.trim_start_matches("r#");
        if limits.contains(&Limit::Secret) {
            self.output.field(name, &format_args!("<secret>"));
        } else {
            self.output.field(name, value);
        }
    }

    fn absent(&mut self, _: &'static str, _: Limits) {
        self.skipped = true;
    }

    fn other<T: Wire>(&mut self, key: &str, value: &T) {
        self.output.field(&format!("{key:?}"), value);
    }
}
