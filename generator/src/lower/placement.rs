//! Which module each type lives in: that of the one product that uses it, or else `common`.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;

use super::family::Families;
use super::products::Products;
use crate::document::{Document, Endpoint, Schema};
use crate::model::{Api, ModuleId, TypeId};

/// Spreads each root's module to all that it leads to. Where two modules meet, `common` results,
/// so nothing is visited more than twice.
fn spread<T: Copy + Eq + Hash>(
    homes: &mut HashMap<T, ModuleId>,
    mut pending: Vec<(T, ModuleId)>,
    next: impl Fn(T) -> Vec<T>,
) {
    while let Some((node, module)) = pending.pop() {
        let home = match homes.get(&node) {
            None => module,
            Some(&home) if home == module || home == ModuleId::COMMON => continue,
            Some(_) => ModuleId::COMMON,
        };
        homes.insert(node, home);
        pending.extend(next(node).into_iter().map(|next| (next, home)));
    }
}

/// The module of each definition that is in use, even if only as a parent or through an alias.
pub struct Owners<'a>(HashMap<&'a str, ModuleId>);

impl<'a> Owners<'a> {
    pub fn new(document: &'a Document, families: &Families<'a>, products: &Products<'_>) -> Self {
        let mut roots = Vec::new();
        for endpoint in document.operations.iter().chain(&document.webhooks) {
            if let Some(home) = products.of(endpoint) {
                roots.extend(
                    references(schemas_of(endpoint))
                        .into_iter()
                        .map(|key| (key, home.module)),
                );
            }
        }
        let mut homes = HashMap::new();
        spread(&mut homes, roots, |key| {
            let mut next = references(
                document
                    .schemas
                    .get(key)
                    .map(|it| &it.schema)
                    .into_iter()
                    .collect(),
            );
            next.extend(
                families
                    .discriminator(key)
                    .into_iter()
                    .flat_map(|it| families.descendants(key, &it.property)),
            );
            next
        });
        Self(homes)
    }

    pub fn of(&self, key: &str) -> Option<ModuleId> {
        self.0.get(key).copied()
    }
}

fn schemas_of(endpoint: &Endpoint) -> Vec<&Schema> {
    let media = endpoint
        .body
        .iter()
        .chain(endpoint.responses.values())
        .flat_map(|it| it.content.values());
    let parameters = endpoint
        .parameters
        .iter()
        .map(|parameter| &parameter.schema);
    media
        .filter_map(|media| media.schema.as_ref())
        .chain(parameters)
        .collect()
}

fn references(mut pending: Vec<&Schema>) -> Vec<&str> {
    let mut keys = Vec::new();
    while let Some(schema) = pending.pop() {
        let mapped = schema
            .discriminator
            .iter()
            .flat_map(|it| it.mapping.values());
        keys.extend(schema.reference.iter().chain(mapped).map(String::as_str));
        pending.extend(schema.properties.values());
        pending.extend(
            schema
                .items
                .iter()
                .chain(&schema.additional)
                .map(Box::as_ref),
        );
        pending.extend(
            schema
                .all_of
                .iter()
                .chain(&schema.one_of)
                .chain(&schema.any_of),
        );
    }
    keys
}

pub fn place(api: &mut Api, owners: &Owners<'_>) {
    let uses = |id: TypeId| api.types[id].kind.uses().collect::<Vec<_>>();
    let of_endpoints = api.endpoints().flat_map(|it| {
        it.uses()
            .filter_map(|used| Some((used.ty.named()?, it.module)))
    });
    let of_schemas = api
        .schemas
        .iter()
        .filter_map(|(key, &id)| Some((id, owners.of(key)?)));
    let mut homes = HashMap::new();
    spread(&mut homes, of_endpoints.chain(of_schemas).collect(), uses);

    // A type that nothing uses joins the product whose types it is made of.
    for unused in api.types.ids() {
        let (mut products, mut seen, mut pending) = (BTreeSet::new(), HashSet::new(), vec![unused]);
        while let Some(id) = pending.pop() {
            match homes.get(&id) {
                Some(&ModuleId::COMMON) => {}
                Some(&product) => drop(products.insert(product)),
                None if seen.insert(id) => pending.extend(uses(id)),
                None => {}
            }
        }
        let home = products.first().copied().filter(|_| products.len() == 1);
        if !seen.is_empty() {
            spread(
                &mut homes,
                vec![(unused, home.unwrap_or(ModuleId::COMMON))],
                uses,
            );
        }
    }
    for (id, home) in homes {
        api.types[id].module = home;
    }
}
