//! The API as plain data: `lower` builds it, `naming` fills in its Rust names, `emit` prints it.

mod graph;
mod operation;
mod service;
mod succession;
mod types;

use std::collections::{BTreeMap, BTreeSet, HashSet};

pub use self::graph::strong_components;
pub use self::operation::*;
pub use self::service::*;
pub use self::succession::{Identity, predecessors, without_placeholders};
pub use self::types::*;
use crate::naming::escaped;

#[derive(Debug, Default)]
pub struct Api {
    pub title: String,
    pub version: String,
    pub service: Service,
    /// The first is [`ModuleId::COMMON`]; each other is a product.
    pub modules: Vec<Module>,
    pub types: Types,
    /// The type of each schema in `components`, by its key.
    pub schemas: BTreeMap<String, TypeId>,
    pub operations: Vec<Operation>,
    pub webhooks: Vec<Operation>,
    pub left_out: LeftOut,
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
    pub fn module(&self, id: ModuleId) -> &Module {
        &self.modules[id.0]
    }

    pub fn module_ids(&self) -> impl Iterator<Item = ModuleId> + use<> {
        (0..self.modules.len()).map(ModuleId)
    }

    /// The operations, then the webhooks.
    pub fn endpoints(&self) -> impl Iterator<Item = &Operation> {
        self.operations.iter().chain(&self.webhooks)
    }

    /// The types that travel in one direction, alone or inside others.
    pub fn reachable(&self, direction: Direction) -> HashSet<TypeId> {
        let uses = self
            .endpoints()
            .flat_map(Operation::uses)
            .filter(|it| it.direction == direction);
        let mut pending: Vec<_> = uses.filter_map(|it| it.ty.named()).collect();
        let mut reached = HashSet::new();
        while let Some(id) = pending.pop() {
            if reached.insert(id) {
                pending.extend(self.types[id].kind.uses());
            }
        }
        reached
    }

    /// Every use of a type, by another type or by an endpoint.
    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Ty> {
        let endpoints = self.operations.iter_mut().chain(&mut self.webhooks);
        let of_types = self.types.0.iter_mut().flat_map(|def| def.kind.uses_mut());
        of_types.chain(endpoints.flat_map(Operation::uses_mut))
    }

    /// A type's path inside the crate, such as `people::Person`.
    pub fn path(&self, id: TypeId) -> String {
        let def = &self.types[id];
        format!("{}::{}", self.module(def.module).name, def.name)
    }

    /// A method as a program calls it on the client, such as `people().get_person`.
    pub fn method_path(&self, operation: &Operation) -> String {
        let module = &self.module(operation.module).name;
        format!("{module}().{}", escaped(&operation.names.method))
    }

    /// A type as a program outside the crate writes it. `root` is `infobip::`, or empty.
    pub fn spell(&self, ty: &Ty, root: &str) -> String {
        let inner = |ty| self.spell(ty, root);
        match ty {
            Ty::Bool => "bool".into(),
            Ty::Int => "i64".into(),
            Ty::UInt => "u64".into(),
            Ty::Float => "f64".into(),
            Ty::String | Ty::Binary => "String".into(),
            Ty::Timestamp => format!("{root}Timestamp"),
            Ty::Date => format!("{root}Date"),
            Ty::Upload => format!("{root}Upload"),
            Ty::Json => "serde_json::Value".into(),
            Ty::List(item) => format!("Vec<{}>", inner(item)),
            Ty::Map(value) => format!("std::collections::BTreeMap<String, {}>", inner(value)),
            Ty::Nullable(value) => format!("Option<{}>", inner(value)),
            Ty::Named(id) => format!("{root}{}", self.path(*id)),
        }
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
    pub name: String,
    pub feature: String,
    /// The name of the struct that has its operations as methods.
    pub client: String,
    /// Other products whose types it uses.
    pub requires: Vec<ModuleId>,
    /// Whether it is compiled whatever the features.
    pub always_on: bool,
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
    pub deprecated: bool,
    pub early_access: bool,
}
