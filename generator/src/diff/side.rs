//! One of the two crates.

use std::collections::HashMap;
use std::ops::Deref;

use indexmap::IndexSet;

use super::change::Place;
use crate::model::{Direction, ModuleId, Operation, Payload, SchemaId, Ty};
use crate::sdk::{Kind, Method, Sdk, Type, TypeId};

/// One Rust type may serve several schemas, and would hide a change in one of them. So the walk
/// goes through the schemas, and looks at the Rust types for names and for what compiles.
pub struct Side<'a> {
    sdk: Sdk<'a>,
    by_path: HashMap<String, TypeId>,
    /// The position of each operation's method, by the operation's key.
    by_key: HashMap<&'a String, usize>,
}

impl<'a> Deref for Side<'a> {
    type Target = Sdk<'a>;

    fn deref(&self) -> &Sdk<'a> {
        &self.sdk
    }
}

impl<'a> Side<'a> {
    pub fn new(sdk: Sdk<'a>) -> Self {
        Self {
            by_path: sdk.types.iter().map(|ty| (sdk.path(ty), ty.id)).collect(),
            by_key: (sdk.api.operations.iter().map(|own| &own.key).zip(0..)).collect(),
            sdk,
        }
    }

    /// A webhook has none, and neither has any operation in a crate of models alone.
    pub fn method(&self, operation: &Operation) -> Option<&Method<'a>> {
        let has_one = !operation.is_webhook && self.has_client();
        has_one.then_some(&self.methods[*self.by_key.get(&operation.key)?])
    }

    pub fn path(&self, schema: SchemaId) -> String {
        self.sdk.path(self.type_of(schema))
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
    pub fn travelling(&self, endpoints: &[&Operation], direction: Direction) -> IndexSet<SchemaId> {
        let uses = endpoints.iter().flat_map(|endpoint| endpoint.uses());
        let uses = uses.filter(|used| used.direction == direction);
        (self.api.schemas).reachable(uses.filter_map(|used| used.ty.named()))
    }

    pub fn spell(&self, ty: &Ty) -> String {
        self.sdk.spell(ty, "").replace("std::collections::", "")
    }

    pub fn spell_payload(&self, payload: &Payload) -> String {
        (self.sdk.spell_payload(payload, "")).replace("std::collections::", "")
    }

    pub fn place(&self, module: ModuleId, subject: &str) -> Place {
        match module {
            ModuleId::COMMON => Place::new(&self.module(module).name, subject),
            _ => Place::new(&self.module(module).feature, subject),
        }
    }

    pub fn place_of_type(&self, schema: SchemaId) -> Place {
        self.place(self.type_of(schema).module, &self.path(schema))
    }

    pub fn place_of(&self, operation: &Operation) -> Place {
        let callee = match self.method(operation) {
            Some(method) => self.method_path(method),
            None if operation.is_webhook => format!("webhook {}", operation.key),
            None => format!("operation {}", operation.key),
        };
        let mut place = self.place(operation.module, &callee);
        place.direction = Some(operation.directions().0);
        place.start = Some(callee);
        place
    }
}
