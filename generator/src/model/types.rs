//! The types of an API, in an arena.

use std::ops::{Index, IndexMut};

use super::{Docs, ModuleId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub usize);

#[derive(Debug, Default)]
pub struct Types(pub Vec<TypeDef>);

impl Types {
    pub fn add(&mut self, def: TypeDef) -> TypeId {
        self.0.push(def);
        TypeId(self.0.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = TypeId> + use<> {
        (0..self.len()).map(TypeId)
    }

    pub fn kind(&self, ty: &Ty) -> Option<&Kind> {
        match ty {
            Ty::Named(id) => Some(&self[*id].kind),
            _ => None,
        }
    }

    /// Whether any string converts to it.
    pub fn is_text(&self, ty: &Ty) -> bool {
        *ty == Ty::String || matches!(self.kind(ty), Some(Kind::Enum(_)))
    }

    /// Whether it is a struct in Rust. An enum needs no box, since its own structs have one.
    pub fn is_boxable(&self, ty: &Ty) -> bool {
        matches!(self.kind(ty), Some(Kind::Struct(_) | Kind::Wrapper(_)))
    }

    pub fn as_struct(&self, ty: &Ty) -> Option<&Struct> {
        match self.kind(ty.non_null())? {
            Kind::Struct(object) => Some(object),
            _ => None,
        }
    }
}

impl Index<TypeId> for Types {
    type Output = TypeDef;

    fn index(&self, id: TypeId) -> &TypeDef {
        &self.0[id.0]
    }
}

impl IndexMut<TypeId> for Types {
    fn index_mut(&mut self, id: TypeId) -> &mut TypeDef {
        &mut self.0[id.0]
    }
}

/// A use of a type.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Ty {
    Bool,
    Int,
    UInt,
    Float,
    String,
    /// A binary string. It is a `String` unless a multipart body makes it an `Upload`.
    Binary,
    Timestamp,
    Date,
    Upload,
    Json,
    List(Box<Ty>),
    Map(Box<Ty>),
    Nullable(Box<Ty>),
    Named(TypeId),
}

impl Ty {
    pub fn non_null(&self) -> &Self {
        match self {
            Self::Nullable(inner) => inner,
            other => other,
        }
    }

    pub fn or_null(self) -> Self {
        match self {
            Self::Nullable(_) | Self::Json => self,
            other => Self::Nullable(Box::new(other)),
        }
    }

    /// What is inside all lists, maps and options.
    pub fn leaf(&self) -> &Self {
        match self {
            Self::List(inner) | Self::Map(inner) | Self::Nullable(inner) => inner.leaf(),
            leaf => leaf,
        }
    }

    pub fn leaf_mut(&mut self) -> &mut Self {
        match self {
            Self::List(inner) | Self::Map(inner) | Self::Nullable(inner) => inner.leaf_mut(),
            leaf => leaf,
        }
    }

    /// The named type that it mentions.
    pub fn named(&self) -> Option<TypeId> {
        match self.leaf() {
            Self::Named(id) => Some(*id),
            _ => None,
        }
    }

    /// The named type that it holds in place, and not behind a list or a map.
    pub fn held(&self) -> Option<TypeId> {
        match self.non_null() {
            Self::Named(id) => Some(*id),
            _ => None,
        }
    }
}

/// A type, with the limits that this use of it has.
#[derive(Debug, Clone, PartialEq)]
pub struct Typed {
    pub ty: Ty,
    pub limits: Vec<Limit>,
}

impl From<Ty> for Typed {
    fn from(ty: Ty) -> Self {
        let limits = Vec::new();
        Self { ty, limits }
    }
}

/// Mirrors the runtime's `Limit`.
#[derive(Debug, Clone, PartialEq)]
pub enum Limit {
    MinLength(u64),
    MaxLength(u64),
    Pattern(String),
    Minimum(i128),
    Maximum(i128),
    AtLeast(f64),
    AtMost(f64),
    Above(f64),
    Below(f64),
    MultipleOf(f64),
    MinItems(u64),
    MaxItems(u64),
    UniqueItems,
    MinProperties(u64),
    MaxProperties(u64),
    Closed,
    Items(Vec<Limit>),
}

impl Limit {
    pub fn of_items(limits: &[Self]) -> &[Self] {
        let items = limits.iter().find_map(|limit| match limit {
            Self::Items(items) => Some(items.as_slice()),
            _ => None,
        });
        items.unwrap_or_default()
    }
}

#[derive(Debug, Clone)]
pub struct TypeDef {
    /// The schemas that it stands for. The first gives it its name.
    pub origins: Vec<Origin>,
    pub docs: Docs,
    pub kind: Kind,
    pub module: ModuleId,
    pub name: String,
}

impl TypeDef {
    pub fn origin(&self) -> &Origin {
        &self.origins[0]
    }
}

/// Where in the document a type comes from.
#[derive(Debug, Clone)]
pub struct Origin {
    /// What pins and the lock call it: a schema's key, and for an inline schema the way from there.
    pub id: String,
    /// A JSON pointer, for diagnostics.
    pub place: String,
    /// The schema or operation that it is, or is inside of.
    pub root: Root,
    /// The properties, items and branches that lead from there to it, as text to make names of.
    pub steps: Vec<String>,
    pub title: Option<String>,
    /// One of its users, by which it is recognised when its id changes.
    pub user: Option<User>,
    /// A digest of its shape, which tells which of two merged schemas has changed.
    pub shape: String,
}

/// An origin's id and one of its members, or an operation's key and a role in it.
pub type User = (String, String);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Root {
    Schema {
        key: String,
        name: String,
    },
    /// An operation's id or, without one, words that describe it.
    Endpoint {
        name: String,
    },
}

impl Origin {
    pub fn is_inline(&self) -> bool {
        !self.steps.is_empty()
    }
}

#[derive(Debug, Clone)]
pub enum Kind {
    Struct(Struct),
    Enum(Vec<EnumValue>),
    Union(Union),
    /// A list or map that holds itself, which an alias cannot be.
    Wrapper(Typed),
    /// Another name for a type. Nothing else in the crate refers to it.
    Alias(Ty),
}

impl Kind {
    /// Each type that it uses, with the member that does.
    pub fn members(&self) -> Vec<(&str, &Ty)> {
        match self {
            Self::Struct(object) => (object.fields.iter())
                .map(|field| (field.key.as_str(), &field.value.ty))
                .chain([("*", &object.others)])
                .collect(),
            Self::Enum(_) => Vec::new(),
            Self::Union(union) => (union.variants.iter())
                .map(|variant| (variant.key.as_str(), &variant.value.ty))
                .collect(),
            Self::Wrapper(Typed { ty, .. }) | Self::Alias(ty) => vec![("", ty)],
        }
    }

    pub fn uses(&self) -> impl Iterator<Item = TypeId> {
        self.members().into_iter().filter_map(|(_, ty)| ty.named())
    }

    pub fn uses_mut(&mut self) -> Vec<&mut Ty> {
        match self {
            Self::Struct(object) => (object.fields.iter_mut())
                .map(|field| &mut field.value.ty)
                .chain([&mut object.others])
                .collect(),
            Self::Enum(_) => Vec::new(),
            Self::Union(union) => union.variants.iter_mut().map(|v| &mut v.value.ty).collect(),
            Self::Wrapper(Typed { ty, .. }) | Self::Alias(ty) => vec![ty],
        }
    }
}

#[derive(Debug, Clone)]
pub struct Struct {
    pub fields: Vec<Field>,
    /// The type of undeclared properties.
    pub others: Ty,
    /// Limits of the object as a whole.
    pub limits: Vec<Limit>,
    /// The fields that `new` takes, in order.
    pub arguments: Vec<usize>,
    pub has_setters: bool,
    /// The path of a hand-written check, from its module.
    pub check: Option<String>,
}

impl Struct {
    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key)
    }
}

#[derive(Debug, Clone)]
pub struct Field {
    /// The property's name.
    pub key: String,
    pub value: Typed,
    /// As the document has it.
    pub required: bool,
    pub access: Access,
    /// Optional in Rust although it is required, since an earlier crate had it so.
    pub kept_optional: bool,
    /// The value that `new` gives it: its tag, or the only one that it can have.
    pub preset: Option<String>,
    pub secret: bool,
    pub boxed: bool,
    pub docs: Docs,
    pub name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Both,
    ReadOnly,
    WriteOnly,
}

/// How a field holds its value. The runtime's `object!` has the same four.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Required,
    Optional,
    Nullable,
    Any,
}

impl Field {
    pub fn presence(&self) -> Presence {
        match self.value.ty {
            _ if self.required && self.access == Access::Both && !self.kept_optional => {
                Presence::Required
            }
            Ty::Nullable(_) => Presence::Nullable,
            Ty::Json => Presence::Any,
            _ => Presence::Optional,
        }
    }

    pub fn is_needed_in_requests(&self) -> bool {
        self.required && self.access != Access::ReadOnly
    }
}

#[derive(Debug, Clone)]
pub struct EnumValue {
    pub text: String,
    pub name: String,
}

#[derive(Debug, Clone)]
pub struct Union {
    /// The property that tells the variants apart. Without one, the best fit wins.
    pub tag: Option<String>,
    pub variants: Vec<Variant>,
}

#[derive(Debug, Clone)]
pub struct Variant {
    /// Its tag. Without tags, words that tell it from the others.
    pub key: String,
    pub value: Typed,
    pub guards: Vec<Guard>,
    pub name: String,
}

/// Mirrors the runtime's `Guard`.
#[derive(Debug, Clone, PartialEq)]
pub enum Guard {
    IsScalar,
    IsList,
    IsMap,
    IsObject,
    Has(String),
    Fixed(String, String),
}
