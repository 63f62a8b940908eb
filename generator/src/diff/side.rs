//! One of the two documents.

use std::collections::{BTreeSet, HashMap};

use crate::diagnostic::{Diagnostic, Error};
use crate::manifest::{self, Lock};
use crate::model::{Api, Kind, ModuleId, Operation, Ty, TypeDef, TypeId, Types};
use crate::pipeline::{self, Inputs};
use crate::plan;

/// One Rust type may serve several schemas, and would hide a change in one of them. So the walk
/// goes through the schemas, and looks at the Rust types for names and for what compiles.
pub struct Side {
    /// The types that its parameters, bodies and responses use are those of `schemas`.
    pub api: Api,
    /// The types as they were before any were merged or named.
    pub schemas: Types,
    pub features: BTreeSet<String>,
    pub extensions: BTreeSet<String>,
    /// The Rust type of each of `schemas`.
    homes: Vec<TypeId>,
    by_path: HashMap<String, TypeId>,
}

impl Side {
    /// Adds its names to `lock`, as a run of `codegen` would.
    pub fn read(
        inputs: &Inputs,
        lock: &mut Lock,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Error> {
        let mut analysis = pipeline::describe(inputs, warnings)?;
        let schemas = Types(analysis.api.types.0.clone());
        let uses: Vec<_> = uses_mut(&mut analysis.api).map(|ty| ty.clone()).collect();
        analysis.name(lock, warnings)?;
        let mut api = analysis.api;
        let package = plan::package(&mut api, &analysis.config, None, lock, warnings)?;
        *lock = manifest::record(&api, &package.name, std::mem::take(lock));
        for (ty, unmerged) in uses_mut(&mut api).zip(uses) {
            *ty = unmerged;
        }

        let mut homes = HashMap::new();
        for id in api.types.ids() {
            homes.extend(api.types[id].origins.iter().map(|it| (identity(it), id)));
        }
        // Merging keeps every origin.
        let homes = schemas.0.iter().map(|def| homes[&identity(def.origin())]);
        Ok(Self {
            homes: homes.collect(),
            by_path: api.types.ids().map(|id| (api.path(id), id)).collect(),
            extensions: package.extensions.iter().map(|it| it.name.into()).collect(),
            features: package.features.into_keys().collect(),
            schemas,
            api,
        })
    }

    pub fn rust(&self, schema: TypeId) -> &TypeDef {
        &self.api.types[self.homes[schema.0]]
    }

    pub fn path(&self, schema: TypeId) -> String {
        self.api.path(self.homes[schema.0])
    }

    pub fn has_path(&self, path: &str) -> bool {
        self.by_path.contains_key(path)
    }

    /// Whether a program that writes `path` gets the schema's type, perhaps through an alias.
    pub fn answers_to(&self, schema: TypeId, path: &str) -> bool {
        let home = self.homes[schema.0];
        self.by_path.get(path).is_some_and(|&id| {
            id == home
                || matches!(self.api.types[id].kind, Kind::Alias(Ty::Named(it)) if it == home)
        })
    }

    pub fn spell(&self, ty: &Ty) -> String {
        let mut ty = ty.clone();
        if let Ty::Named(id) = ty.leaf_mut() {
            *id = self.homes[id.0];
        }
        self.api.spell(&ty, "").replace("std::collections::", "")
    }

    pub fn product(&self, module: ModuleId) -> String {
        let module = self.api.module(module);
        match module.feature.is_empty() {
            true => module.name.clone(),
            false => module.feature.clone(),
        }
    }

    /// As a program calls it. A webhook has no Rust name.
    pub fn callee(&self, operation: &Operation) -> String {
        if operation.is_webhook {
            return format!("webhook {}", operation.key);
        }
        self.api.method_path(operation)
    }
}

fn identity(origin: &crate::model::Origin) -> (&str, &str) {
    (&origin.id, &origin.place)
}

fn uses_mut(api: &mut Api) -> impl Iterator<Item = &mut Ty> {
    let endpoints = api.operations.iter_mut().chain(&mut api.webhooks);
    endpoints.flat_map(Operation::uses_mut)
}
