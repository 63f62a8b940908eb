//! One of the two crates.

use std::collections::{HashMap, HashSet};
use std::ops::Deref;

use indexmap::IndexSet;

use crate::model::{Direction, ModuleId, Operation, SchemaDef, SchemaId, Ty};
use crate::sdk::{Kind, Sdk, Type, TypeId};

/// One Rust type may serve several schemas, and would hide a change in one of them. So the walk
/// goes through the schemas, and looks at the Rust types for names and for what compiles.
pub struct Side<'a> {
    sdk: Sdk<'a>,
    by_path: HashMap<String, TypeId>,
}

impl<'a> Deref for Side<'a> {
    type Target = Sdk<'a>;

    fn deref(&self) -> &Sdk<'a> {
        &self.sdk
    }
}

impl<'a> Side<'a> {
    pub fn new(sdk: Sdk<'a>) -> Self {
        let by_path = sdk.types.iter().map(|ty| (sdk.path(ty), ty.id)).collect();
        Self { sdk, by_path }
    }

    pub fn schema(&self, id: SchemaId) -> &'a SchemaDef {
        &self.sdk.api.schemas[id]
    }

    pub fn path(&self, schema: SchemaId) -> String {
        self.sdk.path(self.type_of(schema))
    }

    pub fn has_path(&self, path: &str) -> bool {
        self.by_path.contains_key(path)
    }

    pub fn type_at(&self, path: &str) -> Option<&Type> {
        Some(&self.types[self.by_path.get(path)?.0])
    }

    /// Whether a program that writes `path` gets the schema's type, perhaps through an alias.
    pub fn answers_to(&self, schema: SchemaId, path: &str) -> bool {
        let own = self.type_of(schema).id;
        self.type_at(path).is_some_and(|ty| match ty.kind {
            Kind::Alias(Ty::Named(target)) if ty.id != own => self.type_of(target).id == own,
            _ => ty.id == own,
        })
    }

    /// The schemas that these endpoints send, or those that they receive.
    pub fn travelling<'o>(
        &self,
        endpoints: impl IntoIterator<Item = &'o Operation>,
        direction: Direction,
    ) -> IndexSet<SchemaId> {
        let uses = endpoints.into_iter().flat_map(Operation::uses);
        let uses = uses.filter(|used| used.direction == direction);
        let roots = uses.filter_map(|used| used.ty.named());
        self.api.schemas.reachable(roots)
    }

    /// The paths of the types that an endpoint or another type uses.
    pub fn used_types(&self) -> HashSet<String> {
        let roots = self.api.roots().map(|(id, ..)| id);
        let all = roots.chain(self.api.schemas.uses());
        all.map(|id| self.path(id)).collect()
    }

    pub fn spell(&self, ty: &Ty) -> String {
        self.sdk.spell(ty, "").replace("std::collections::", "")
    }

    pub fn product(&self, module: ModuleId) -> String {
        match module {
            ModuleId::COMMON => self.module(module).name.clone(),
            _ => self.module(module).feature.clone(),
        }
    }
}
