//! `Debug` for models, which hides secrets wherever they sit.

use std::fmt::{self, Debug, Formatter};
use std::str::SplitWhitespace;

use serde_json::Value;

use crate::runtime::wire::secret_names::names_a_secret;
use crate::runtime::wire::{Field, Fields, Limit, Schema, Wire};
use crate::service::SERVICE;

const HIDDEN: &fmt::Arguments<'_> = &format_args!("<secret>");

/// Whether a value under this key is a secret, by habit or because the crate has such a field.
pub(in crate::runtime) fn is_secret_key(key: &str) -> bool {
    names_a_secret(key) || (SERVICE.secret_keys.iter()).any(|name| name.eq_ignore_ascii_case(key))
}

/// A flag, a count, an enum or a struct is no secret, whatever it is called.
fn may_be_secret(schema: Schema, depth: usize) -> bool {
    let inner = |schema| depth == 0 || may_be_secret(schema, depth - 1);
    match schema {
        Schema::Any | Schema::Text | Schema::Untagged(_) => true,
        Schema::Nullable(value) | Schema::List(value) => inner(value()),
        Schema::Object(map) if map.fields.is_empty() => inner((map.others)()),
        _ => false,
    }
}

/// A value as [`Wire::debug`] shows it.
pub struct Shown<'a, T>(pub &'a T);

impl<T: Wire> Debug for Shown<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.debug(f)
    }
}

/// What to show for an entry of a map, or for an undeclared property.
pub(crate) fn entry<'a>(key: &str, value: &'a dyn Debug) -> &'a dyn Debug {
    if is_secret_key(key) { HIDDEN } else { value }
}

/// As serde_json shows it.
pub(crate) fn json(json: &Value, f: &mut Formatter<'_>) -> fmt::Result {
    match json {
        Value::Array(items) => {
            f.write_str("Array ")?;
            f.debug_list().entries(items.iter().map(Shown)).finish()
        }
        Value::Object(members) => {
            f.write_str("Object ")?;
            map(members, f)
        }
        _ => json.fmt(f),
    }
}

pub(crate) fn map<'a, T: Wire>(
    entries: impl IntoIterator<Item = (&'a String, &'a T)>,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let mut output = f.debug_map();
    for (key, value) in entries {
        output.entry(key, entry(key, &Shown(value)));
    }
    output.finish()
}

/// Shows a variant of a union.
pub fn debug_variant<T: Wire>(name: &str, value: &T, f: &mut Formatter<'_>) -> fmt::Result {
    f.debug_tuple(name).field(&Shown(value)).finish()
}

/// Shows the fields that are set. `names` are the struct's and then its fields', parted by spaces.
pub fn debug_object<T: Wire>(object: &T, names: &str, f: &mut Formatter<'_>) -> fmt::Result {
    let mut names = names.split_whitespace();
    let mut shown = ShownFields {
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

struct ShownFields<'a, 'b> {
    output: fmt::DebugStruct<'a, 'b>,
    names: SplitWhitespace<'a>,
    skipped: bool,
}

impl ShownFields<'_, '_> {
    fn field(&mut self, field: &Field, schema: Schema, value: &dyn Debug) {
        /// Lists and maps of a type that holds itself have no end.
        const DEPTH: usize = 8;
        let name = self.names.next().unwrap_or(field.key);
        let is_secret = field.limits.contains(&Limit::Secret)
            || (names_a_secret(field.key) && may_be_secret(schema, DEPTH));
        let value = if is_secret { HIDDEN } else { value };
        self.output.field(name.trim_start_matches("r#"), value);
    }
}

impl Fields for ShownFields<'_, '_> {
    fn present<T: Wire>(&mut self, field: &'static Field, value: &T) {
        self.field(field, T::schema(), &Shown(value));
    }

    fn absent(&mut self, _: &'static Field) {
        self.names.next();
        self.skipped = true;
    }

    fn other<T: Wire>(&mut self, key: &str, value: &T) {
        let name = format!("{key:?}");
        self.output.field(&name, entry(key, &Shown(value)));
    }
}
