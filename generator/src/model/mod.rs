//! What the document says, as plain data with no Rust name in it. `lower` builds it. Afterwards only
//! `matching` edits it, to give a schema that was merely respelt the form that it had in the last run.

mod constraint;
mod graph;
mod operation;
mod service;
mod shape;
mod types;

use std::collections::{BTreeMap, BTreeSet};

pub use self::constraint::*;
pub use self::graph::*;
pub use self::operation::*;
pub use self::service::*;
pub use self::shape::*;
pub use self::types::*;

#[derive(Debug, Default)]
pub struct Api {
    pub title: String,
    pub version: String,
    pub service: Service,
    /// The first is [`ModuleId::COMMON`]; each other is a product.
    pub modules: Vec<Module>,
    /// Each schema that needs a type of its own, inline ones too.
    pub schemas: Schemas,
    /// The schemas in `components`, by their keys.
    pub components: BTreeMap<String, SchemaId>,
    pub operations: Vec<Operation>,
    pub webhooks: Vec<Operation>,
    pub left_out: LeftOut,
    /// In how many places overlays have written each keyword.
    pub overlaid: BTreeMap<String, usize>,
}

/// What the document has in the products that were not chosen. A configuration may name it.
#[derive(Debug, Default)]
pub struct LeftOut {
    pub tags: BTreeSet<String>,
    pub operation_ids: BTreeSet<String>,
    /// What the ids of its origins start with: a schema's key, or a method and a path.
    pub roots: Vec<String>,
}

impl LeftOut {
    pub fn has_origin(&self, id: &str) -> bool {
        let mut rests = self.roots.iter().filter_map(|root| id.strip_prefix(root));
        rests.any(|rest| rest.is_empty() || rest.starts_with([' ', '/', '[', '{', '|', '+']))
    }
}

impl Api {
    /// The module of the product with this tag.
    pub fn product(&self, tag: &str) -> Option<ModuleId> {
        ((1..self.modules.len()).map(ModuleId)).find(|id| self.modules[id.0].tag == tag)
    }

    /// The same, or `common`, as settings name a module.
    pub fn module_of(&self, tag: &str) -> Option<ModuleId> {
        let common = (tag == "common").then_some(ModuleId::COMMON);
        self.product(tag).or(common)
    }

    /// The operations, then the webhooks.
    pub fn endpoints(&self) -> impl Iterator<Item = &Operation> {
        self.operations.iter().chain(&self.webhooks)
    }

    /// Each schema that an endpoint uses directly, with that endpoint and the way that it travels.
    pub fn roots(&self) -> impl Iterator<Item = (SchemaId, &Operation, Direction)> {
        self.roots_where(|_| true)
    }

    /// The same for the plain calls alone. A further media type must not change their types.
    pub fn plain_roots(&self) -> impl Iterator<Item = (SchemaId, &Operation, Direction)> {
        self.roots_where(|used| used.is_plain)
    }

    fn roots_where(
        &self,
        counts: fn(&Use) -> bool,
    ) -> impl Iterator<Item = (SchemaId, &Operation, Direction)> {
        self.endpoints().flat_map(move |endpoint| {
            let uses = endpoint.uses().filter(counts);
            uses.filter_map(move |used| Some((used.ty.named()?, endpoint, used.direction)))
        })
    }

    /// Every use of a type, by a schema or by an endpoint.
    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Ty> {
        let endpoints = self.operations.iter_mut().chain(&mut self.webhooks);
        let of_schemas = (self.schemas.0.iter_mut()).flat_map(|schema| schema.kind.uses_mut());
        of_schemas.chain(endpoints.flat_map(Operation::uses_mut))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModuleId(pub usize);

impl ModuleId {
    /// Holds the types that several products use.
    pub const COMMON: Self = Self(0);
}

#[derive(Debug, Default)]
pub struct Module {
    /// The product's tag.
    pub tag: String,
    pub title: String,
    pub description: Option<String>,
    /// The position and the title of each of its sections that the document declares, by tag.
    pub sections: BTreeMap<String, (usize, String)>,
}

/// What helps to write an example of a value, beyond its type and constraints.
#[derive(Debug, Clone, Default)]
pub struct Hints {
    /// They need not fit the schema.
    pub examples: Vec<serde_json::Value>,
    /// That of the value or, for a list or a map, of the innermost values.
    pub format: Option<String>,
    /// Whether the same values are declared as objects, though their type may take any JSON.
    pub is_object: bool,
}

/// What the document says about something, for its rustdoc.
#[derive(Debug, Clone, Default)]
pub struct Docs {
    /// Markdown from the document, not yet made safe.
    pub description: Option<String>,
    /// JSON text.
    pub default: Option<String>,
    /// The JSON text of each value of an enum that is not one of strings.
    pub values: Vec<String>,
    pub hints: Hints,
    pub deprecated: bool,
    pub early_access: bool,
    /// Whether the value may be null, though its type stays as an earlier crate had it.
    pub null_is_none: bool,
    /// Whether its `format` is that of a URL.
    pub is_url: bool,
}
