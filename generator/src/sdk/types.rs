//! The crate's structs and enums.

use std::collections::BTreeMap;
use std::ops::Deref;

use super::{Container, Holder, TypeId};
use crate::model::{self, Constraint, Docs, ModuleId, SchemaId, Ty, Typed};
use crate::plan::FieldPlan;

pub struct Type {
    pub id: TypeId,
    pub module: ModuleId,
    pub name: String,
    /// The schemas that it stands for.
    pub schemas: Vec<SchemaId>,
    /// One of its uses. The others go unmentioned, so that a new one changes no docs.
    pub usage: Option<(Container, Holder)>,
    /// It has a description only if that is about the type itself.
    pub docs: Docs,
    pub kind: Kind,
}

impl Type {
    /// Empty unless it is a struct.
    pub fn fields(&self) -> &[Field] {
        match &self.kind {
            Kind::Struct(object) => &object.fields,
            _ => &[],
        }
    }

    /// Empty unless it is a union.
    pub fn variants(&self) -> &[Variant] {
        match &self.kind {
            Kind::Union(union) => &union.variants,
            _ => &[],
        }
    }
}

pub enum Kind {
    Struct(Struct),
    Enum(Vec<EnumValue>),
    Union(Union),
    /// A list or map that holds itself, which an alias cannot be.
    Wrapper(Typed),
    Alias(Ty),
}

pub struct Struct {
    pub fields: Vec<Field>,
    /// The type of undeclared properties.
    pub others: Ty,
    /// The constraints on the object as a whole.
    pub constraints: Vec<Constraint>,
    /// The fields that `new` takes, in order.
    pub arguments: Vec<usize>,
    /// Whether some request holds it.
    pub is_sent: bool,
    pub has_setters: bool,
    /// A hand-written check, by its path from the module.
    pub check: Option<String>,
}

/// It derefs to what the document says of its property.
pub struct Field {
    pub property: model::Field,
    pub plan: FieldPlan,
    pub name: String,
}

impl Deref for Field {
    type Target = model::Field;

    fn deref(&self) -> &model::Field {
        &self.property
    }
}

pub struct EnumValue {
    pub text: String,
    /// What is sent, in an enum of integers.
    pub number: Option<i64>,
    pub name: String,
    /// A second name, where the variant's does not say which value it is.
    pub constant: Option<String>,
}

pub struct Union {
    /// The property that tells the variants apart. Without one, the best fit wins.
    pub tag: Option<String>,
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub branch: model::Variant,
    pub name: String,
    /// Every struct is, which keeps the variants small and ends any cycle.
    pub boxed: bool,
    /// Whether `From` makes this variant. Of several that hold one type, it makes the first.
    pub has_conversion: bool,
}

impl Kind {
    /// Each field, value or variant: what the document calls it, and its name.
    pub fn members(&self) -> Vec<(&String, &String)> {
        match self {
            Self::Struct(Struct { fields, .. }) => {
                fields.iter().map(|own| (&own.key, &own.name)).collect()
            }
            Self::Enum(values) => values.iter().map(|own| (&own.text, &own.name)).collect(),
            Self::Union(Union { variants, .. }) => (variants.iter())
                .map(|own| (&own.branch.key, &own.name))
                .collect(),
            Self::Wrapper(_) | Self::Alias(_) => Vec::new(),
        }
    }

    /// The name of the field, value or variant that the document calls `key`.
    pub fn name_of(&self, key: &str) -> Option<&str> {
        let mut members = self.members().into_iter();
        members.find_map(|(own, name)| (own == key).then_some(name.as_str()))
    }

    /// What is checked before a value is sent, by the key of each member. `None` is the whole.
    pub fn checks(&self) -> BTreeMap<Option<&String>, &Vec<Constraint>> {
        match self {
            Self::Struct(object) => (object.fields.iter())
                .map(|field| (Some(&field.key), &field.value.constraints))
                .chain([(None, &object.constraints)])
                .collect(),
            Self::Union(union) => (union.variants.iter())
                .map(|own| (Some(&own.branch.key), &own.branch.value.constraints))
                .collect(),
            Self::Wrapper(value) => [(None, &value.constraints)].into(),
            Self::Enum(_) | Self::Alias(_) => BTreeMap::new(),
        }
    }
}
