//! What a schema declares at its top, whichever variant of a union is meant.

use crate::runtime::wire::{RawJson, Schema};

/// A union may hold itself, so its variants are followed only this deep.
const UNION_DEPTH: usize = 6;

impl Schema {
    /// The schema of a list's items. For a union, that of its first list.
    pub(crate) fn item(self) -> Option<Self> {
        item_schema(&forms_of(self))
    }

    /// The schema of a declared property. For a union, that in the first variant that declares it.
    pub(crate) fn member(self, key: &str) -> Option<Self> {
        member_schemas(&forms_of(self), key).first().copied()
    }
}

/// The variants of a union, or else the schema itself, without `null`. A tagged union is in the
/// list too, since it declares its tag.
pub fn forms_of(schema: Schema) -> Vec<Schema> {
    forms_within(schema, UNION_DEPTH)
}

fn forms_within(schema: Schema, depth: usize) -> Vec<Schema> {
    let forms = |inner: fn() -> Schema| forms_within(inner(), depth - 1);
    match schema {
        _ if depth == 0 => vec![Schema::Any],
        Schema::Nullable(inner) => forms(inner),
        Schema::Untagged(branches) => {
            (branches.iter().flat_map(|branch| forms(branch.schema))).collect()
        }
        Schema::Tagged(_, variants) => {
            let variants = variants.iter().flat_map(|(_, variant)| forms(*variant));
            variants.chain([schema]).collect()
        }
        _ => vec![schema],
    }
}

pub fn item_schema(forms: &[Schema]) -> Option<Schema> {
    forms.iter().find_map(|form| match form {
        Schema::List(item) => Some(item()),
        _ => None,
    })
}

/// The schema of a member in each of the forms that declares it.
pub fn member_schemas(forms: &[Schema], key: &str) -> Vec<Schema> {
    let schemas = forms.iter().filter_map(|form| match form {
        Schema::Tagged(tag, _) if *tag == key => Some(Schema::Text),
        Schema::Object(properties) => Some(properties.find(key)?.1),
        _ => None,
    });
    schemas.collect()
}

/// Whether a value has the JSON type that a schema reads, or one that repair converts.
pub fn holds(schema: Schema, value: RawJson<'_>) -> bool {
    if value.is_null() {
        return matches!(
            schema,
            Schema::Any | Schema::Nullable(_) | Schema::Untagged(_)
        );
    }
    forms_of(schema).iter().any(|form| match form {
        Schema::Any => true,
        Schema::List(_) => value.is_list() || value.is_object(),
        Schema::Object(_) | Schema::Tagged(..) => value.is_object(),
        _ => !value.is_list() && !value.is_object(),
    })
}
