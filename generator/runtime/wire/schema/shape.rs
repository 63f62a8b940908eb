//! What JSON a type reads, as data.
//!
//! Choosing a union's branch and repairing a reply both walk a value beside its schema. Neither is
//! generic, so a program compiles them once.

pub use crate::runtime::terms::Guard;
use crate::runtime::wire::{Field, Limit, Wire};

/// A function stands for a schema, so that a type can hold itself.
pub type SchemaOf = fn() -> Schema;

#[derive(Clone, Copy)]
pub enum Schema {
    Any,
    Boolean,
    Signed,
    Unsigned,
    Float,
    /// A number that is held as serde_json parsed it.
    Decimal,
    Text,
    /// A timestamp or a date. In JSON it is text.
    Time,
    /// A file of a multipart body. In JSON it is text.
    File,
    Enum(&'static [&'static str]),
    Nullable(SchemaOf),
    List(SchemaOf),
    /// A struct, or with no fields a map.
    Object(Properties),
    /// The property that holds the tag, and the variant of each tag.
    Tagged(&'static str, &'static [(&'static str, SchemaOf)]),
    Untagged(&'static [Branch]),
}

impl Schema {
    /// Whether it is a string in JSON.
    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Time | Self::File | Self::Enum(_))
    }

    pub(crate) fn non_null(self) -> Self {
        match self {
            Self::Nullable(inner) => inner().non_null(),
            other => other,
        }
    }
}

/// The schema of what a union's variant holds.
pub const fn schema_of<T: Wire, U>(_variant: fn(T) -> U) -> SchemaOf {
    T::schema
}

#[derive(Clone, Copy)]
pub struct Properties {
    pub fields: &'static [Field],
    pub(crate) schemas: &'static Schemas,
    /// The schema of an undeclared property.
    pub(crate) others: SchemaOf,
    pub(crate) limits: &'static [Limit],
}

impl Properties {
    pub(crate) fn of_map(values: SchemaOf) -> Self {
        Self {
            fields: &[],
            schemas: &Schemas::Fields(&[]),
            others: values,
            limits: &[],
        }
    }

    /// The field with this key, and its schema.
    pub fn find(&self, key: &str) -> Option<(&'static Field, Schema)> {
        let index = self.fields.iter().position(|field| field.key == key)?;
        Some((&self.fields[index], self.schemas.get(index)?))
    }

    pub(crate) fn declares(&self, key: &str) -> bool {
        self.fields.iter().any(|field| field.key == key)
    }
}

/// The schemas of a struct's fields, grouped as its [`Parts`](crate::runtime::wire::Parts) are.
pub enum Schemas {
    Fields(&'static [SchemaOf]),
    /// Each group, with its number of fields.
    Groups(&'static [(usize, &'static Schemas)]),
}

impl Schemas {
    fn get(&self, mut index: usize) -> Option<Schema> {
        match self {
            Self::Fields(fields) => fields.get(index).map(|schema| schema()),
            Self::Groups(groups) => {
                for (fields, group) in *groups {
                    if index < *fields {
                        return group.get(index);
                    }
                    index -= fields;
                }
                None
            }
        }
    }
}

/// A variant of a union without a tag.
pub struct Branch {
    pub schema: SchemaOf,
    pub guards: &'static [Guard],
    pub limits: &'static [Limit],
}
