//! Which module each type lives in: that of the one product that uses it, or else `common`.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;

use super::inheritance::Inheritance;
use super::products::Products;
use crate::document::{Document, Schema};
use crate::model::{Api, ModuleId, SchemaId};

/// Spreads each root's module to all that it leads to. Where two modules meet, `common` results,
/// so nothing is visited more than twice.
fn spread<T: Copy + Eq + Hash>(
    modules: &mut HashMap<T, ModuleId>,
    mut pending: Vec<(T, ModuleId)>,
    next: impl Fn(T) -> Vec<T>,
) {
    while let Some((node, module)) = pending.pop() {
        let home = match modules.get(&node) {
            None => module,
            Some(&home) if home == module || home == ModuleId::COMMON => continue,
            Some(_) => ModuleId::COMMON,
        };
        modules.insert(node, home);
        pending.extend(next(node).into_iter().map(|next| (next, home)));
    }
}

/// The module of each definition that is in use, even if only as a parent or through an alias.
pub struct SchemaModules<'a>(HashMap<&'a str, ModuleId>);

impl<'a> SchemaModules<'a> {
    pub fn new(
        document: &'a Document,
        inheritance: &Inheritance<'a>,
        products: &Products<'_>,
    ) -> Self {
        let mut roots = Vec::new();
        for endpoint in document.endpoints() {
            if let Some(product) = products.of(endpoint) {
                let keys = references(endpoint.schemas());
                roots.extend(keys.into_iter().map(|key| (key, product.module)));
            }
        }
        let mut modules = HashMap::new();
        spread(&mut modules, roots, |key| {
            let mut next = references(document.schemas.get(key).map(|it| &it.schema));
            if let Some(discriminator) = inheritance.discriminator(key) {
                next.extend(inheritance.descendants(key, &discriminator.property));
            }
            next
        });
        Self(modules)
    }

    pub fn of(&self, key: &str) -> Option<ModuleId> {
        self.0.get(key).copied()
    }
}

/// The keys of the definitions that these schemas refer to, at any depth.
fn references<'a>(schemas: impl IntoIterator<Item = &'a Schema>) -> Vec<&'a str> {
    let (mut pending, mut keys) = (Vec::from_iter(schemas), Vec::new());
    while let Some(schema) = pending.pop() {
        let mapped = (schema.discriminator.iter()).flat_map(|it| it.mapping.values());
        keys.extend(schema.reference.iter().chain(mapped).map(String::as_str));
        pending.extend(
            schema
                .properties
                .values()
                .chain(schema.unnamed_subschemas()),
        );
    }
    keys
}

pub fn place(api: &mut Api, schema_modules: &SchemaModules<'_>) {
    let uses = |id: SchemaId| api.schemas[id].kind.uses().collect::<Vec<_>>();
    let of_endpoints = api.roots().map(|(id, endpoint, _)| (id, endpoint.module));
    let of_schemas = api
        .components
        .iter()
        .filter_map(|(key, &id)| Some((id, schema_modules.of(key)?)));
    let mut modules = HashMap::new();
    spread(&mut modules, of_endpoints.chain(of_schemas).collect(), uses);

    // A type that nothing uses joins the product whose types it is made of.
    for unused in api.schemas.ids() {
        let (mut products, mut seen, mut pending) = (BTreeSet::new(), HashSet::new(), vec![unused]);
        while let Some(id) = pending.pop() {
            match modules.get(&id) {
                Some(&ModuleId::COMMON) => {}
                Some(&product) => drop(products.insert(product)),
                None if seen.insert(id) => pending.extend(uses(id)),
                None => {}
            }
        }
        let home = products.first().copied().filter(|_| products.len() == 1);
        if !seen.is_empty() {
            let home = home.unwrap_or(ModuleId::COMMON);
            spread(&mut modules, vec![(unused, home)], uses);
        }
    }
    for (id, home) in modules {
        api.schemas[id].module = home;
    }
}
