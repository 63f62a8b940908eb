//! The schemas of an API, in an arena.

use std::collections::BTreeMap;
use std::ops::{Deref, Index, IndexMut};
use std::sync::Arc;

use indexmap::IndexSet;

use super::graph::reachable;

use super::{Constraint, Docs, Guard, ModuleId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SchemaId(pub usize);

#[derive(Debug, Default)]
pub struct Schemas(pub Vec<SchemaDef>);

impl Schemas {
    pub fn add(&mut self, def: SchemaDef) -> SchemaId {
        self.0.push(def);
        SchemaId(self.0.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = SchemaId> + use<> {
        (0..self.len()).map(SchemaId)
    }

    pub fn iter(&self) -> impl Iterator<Item = &SchemaDef> {
        self.0.iter()
    }

    /// The `roots`, and every schema that they use, however deeply.
    pub fn reachable(&self, roots: impl IntoIterator<Item = SchemaId>) -> IndexSet<SchemaId> {
        reachable(roots, |id| self[id].kind.uses())
    }

    /// The schemas that some schema uses, once for each use.
    pub fn uses(&self) -> impl Iterator<Item = SchemaId> {
        self.iter().flat_map(|schema| schema.kind.uses())
    }

    pub fn kind(&self, ty: &Ty) -> Option<&Kind> {
        match ty {
            Ty::Named(id) => Some(&self[*id].kind),
            _ => None,
        }
    }

    /// Whether any string converts to it.
    pub fn is_text(&self, ty: &Ty) -> bool {
        *ty == Ty::String || matches!(self.kind(ty), Some(Kind::Enum(values)) if values.is_text())
    }

    pub fn as_struct(&self, ty: &Ty) -> Option<&Struct> {
        match self.kind(ty.non_null())? {
            Kind::Struct(object) => Some(object),
            _ => None,
        }
    }
}

impl Index<SchemaId> for Schemas {
    type Output = SchemaDef;

    fn index(&self, id: SchemaId) -> &SchemaDef {
        &self.0[id.0]
    }
}

impl IndexMut<SchemaId> for Schemas {
    fn index_mut(&mut self, id: SchemaId) -> &mut SchemaDef {
        &mut self.0[id.0]
    }
}

/// A use of a type.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum Ty {
    Bool,
    Int,
    UInt,
    Float,
    /// A number that keeps all its digits.
    Decimal,
    String,
    /// A binary string. It is a `String` unless a multipart body makes it an `Upload`.
    Binary,
    /// Bytes in a string.
    Base64,
    Timestamp,
    Date,
    Upload,
    #[default]
    Json,
    List(Box<Ty>),
    Map(Box<Ty>),
    Nullable(Box<Ty>),
    Named(SchemaId),
}

impl Ty {
    /// Whether it holds any string that comes, and checks a string's limits.
    pub fn is_string(&self) -> bool {
        matches!(self, Self::String | Self::Base64)
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::UInt | Self::Float | Self::Decimal)
    }

    pub fn non_null(&self) -> &Self {
        match self {
            Self::Nullable(inner) => inner,
            other => other,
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
    pub fn named(&self) -> Option<SchemaId> {
        self.leaf().held()
    }

    /// The same, with `id` for the schema that it mentions.
    pub fn with_named(&self, id: impl FnOnce(SchemaId) -> SchemaId) -> Self {
        let mut ty = self.clone();
        if let Self::Named(named) = ty.leaf_mut() {
            *named = id(*named);
        }
        ty
    }

    /// The named type that it holds in place, and not behind a list or a map.
    pub fn held(&self) -> Option<SchemaId> {
        match self.non_null() {
            Self::Named(id) => Some(*id),
            _ => None,
        }
    }
}

/// A type, with the constraints that this use of it has.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Typed {
    pub ty: Ty,
    /// Those that the client checks.
    pub constraints: Vec<Constraint>,
    /// Those that are left to the server. They do not show in the crate; only `diff` reads them.
    pub unchecked: Vec<Constraint>,
}

impl Typed {
    /// Adds a rule that is left to the server, unless it follows from one that is here already.
    pub fn add_unchecked(&mut self, rule: Constraint) {
        let mut known = self.constraints.iter().chain(&self.unchecked);
        if !known.any(|known| known.implies(&rule)) {
            self.unchecked.push(rule);
        }
    }

    pub fn or_null_if(mut self, allows_null: bool) -> Self {
        if allows_null && !matches!(self.ty, Ty::Nullable(_) | Ty::Json) {
            self.ty = Ty::Nullable(Box::new(self.ty));
        }
        self
    }
}

impl From<Ty> for Typed {
    fn from(ty: Ty) -> Self {
        Self {
            ty,
            ..Self::default()
        }
    }
}

/// A schema that needs a type of its own.
#[derive(Debug, Clone)]
pub struct SchemaDef {
    pub origin: Origin,
    pub docs: Docs,
    pub kind: Kind,
    /// That of the one product that uses it, or else `common`.
    pub module: ModuleId,
}

/// Where in the document a type comes from.
#[derive(Debug, Clone)]
pub struct Origin {
    /// What pins and the lock call it: a schema's key, and for an inline schema the way from there.
    pub id: String,
    /// The id without its hash, and that hash. See [`Key`](crate::document::Key).
    pub bare_id: String,
    pub namespace: Option<String>,
    /// A JSON pointer, for diagnostics.
    pub place: String,
    /// The schema or operation that it is, or is inside of.
    pub root: Root,
    /// The properties, items and branches that lead from there to it, as text to make names of.
    pub steps: Vec<String>,
    pub title: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Root {
    Schema {
        key: String,
        /// Without the key's hash.
        name: String,
    },
    /// An operation's id or, without one, words that describe it.
    Endpoint { name: String },
}

impl Origin {
    pub fn is_inline(&self) -> bool {
        !self.steps.is_empty()
    }

    pub fn root_name(&self) -> &str {
        let (Root::Schema { name, .. } | Root::Endpoint { name }) = &self.root;
        name
    }
}

#[derive(Debug, Clone)]
pub enum Kind {
    Struct(Struct),
    Enum(Enum),
    Union(Union),
    /// A list or map that holds itself, which an alias cannot be.
    Wrapper(Typed),
    /// Another name for a type. Nothing else in the crate refers to it.
    Alias(Ty),
}

impl Kind {
    /// Whether its values are stored in place, and so may need a box. An enum needs none, since its
    /// own structs have one.
    pub fn is_rust_struct(&self) -> bool {
        matches!(self, Self::Struct(_) | Self::Wrapper(_))
    }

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

    pub fn uses(&self) -> impl Iterator<Item = SchemaId> {
        self.members().into_iter().filter_map(|(_, ty)| ty.named())
    }

    /// If it is a union with tags: each named type in it, the property that holds its tag, and that tag.
    pub fn tagged(&self) -> impl Iterator<Item = (SchemaId, &String, &String)> {
        let (property, variants) = match self {
            Self::Union(Union { tag, variants }) => (tag.as_ref(), &variants[..]),
            _ => (None, &[][..]),
        };
        (variants.iter()).filter_map(move |own| Some((own.value.ty.held()?, property?, &own.key)))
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

/// An enum of strings, or of integers that the document has names for. It derefs to its values.
#[derive(Debug, Clone)]
pub struct Enum {
    /// The strings, or the digits of the integers.
    pub values: Vec<String>,
    /// The name of each integer, by its digits.
    pub labels: BTreeMap<String, String>,
}

impl Enum {
    pub fn is_text(&self) -> bool {
        self.labels.is_empty()
    }

    /// The words that a value's variant is named after.
    pub fn label<'a>(&'a self, value: &'a String) -> &'a String {
        self.labels.get(value).unwrap_or(value)
    }
}

impl Deref for Enum {
    type Target = Vec<String>;

    fn deref(&self) -> &Vec<String> {
        &self.values
    }
}

#[derive(Debug, Clone)]
pub struct Struct {
    pub fields: Vec<Field>,
    /// The type of undeclared properties.
    pub others: Ty,
    /// The constraints on the object as a whole.
    pub constraints: Vec<Constraint>,
}

impl Struct {
    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Field {
    /// The property's name.
    pub key: String,
    pub value: Typed,
    /// As the document has it.
    pub required: bool,
    pub access: Access,
    /// The value that `new` gives it: its tag, or the only one that it can have.
    pub preset: Option<String>,
    pub secret: bool,
    /// Shared, since merging copies every field.
    pub docs: Arc<Docs>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Access {
    #[default]
    Both,
    ReadOnly,
    WriteOnly,
}

impl Field {
    pub fn is_needed_in_requests(&self) -> bool {
        self.required && self.access != Access::ReadOnly
    }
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
}
