//! Which module each type lives in: that of the one product that uses it, or else `common`.

use std::collections::HashMap;
use std::hash::Hash;

use itertools::Itertools;

use super::products::Home;
use super::schema::Lowerer;
use crate::document::Schema;
use crate::model::{Api, ModuleId, SchemaId, reachable};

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
pub fn of_definitions<'a>(lowerer: &Lowerer<'a>, homes: &[Home<'a>]) -> HashMap<&'a str, ModuleId> {
    let (mut modules, mut roots) = (HashMap::new(), Vec::new());
    for home in homes {
        let keys = references(home.endpoint.schemas().collect());
        roots.extend(keys.into_iter().cartesian_product(home.module));
    }
    spread(&mut modules, roots, |key| {
        let mut next = references(vec![&lowerer.document.schemas[key].schema]);
        if let Some(property) = lowerer.inheritance.tag(key) {
            next.extend(lowerer.inheritance.descendants(key, property));
        }
        next
    });
    modules
}

/// The keys of the definitions that these schemas refer to, at any depth.
fn references(mut pending: Vec<&Schema>) -> Vec<&str> {
    let mut keys = Vec::new();
    while let Some(schema) = pending.pop() {
        let mapped = (schema.discriminator.iter()).flat_map(|tags| tags.mapping.values());
        keys.extend(schema.reference.iter().chain(mapped).map(String::as_str));
        pending.extend(schema.properties.values());
        pending.extend(schema.unnamed_subschemas());
    }
    keys
}

pub fn place(api: &mut Api, of_definitions: &HashMap<&str, ModuleId>) {
    let uses = |id: SchemaId| api.schemas[id].kind.uses().collect_vec();
    let of_endpoints = api.roots().map(|(id, endpoint, _)| (id, endpoint.module));
    let of_schemas =
        (api.components.iter()).filter_map(|(key, &id)| Some((id, *of_definitions.get(&**key)?)));
    let mut modules = HashMap::new();
    spread(&mut modules, of_endpoints.chain(of_schemas).collect(), uses);

    // A type that nothing uses joins the product whose types it is made of.
    for unused in api.schemas.ids() {
        let unplaced = |id| (!modules.contains_key(&id)).then(|| uses(id));
        let reached = reachable([unused], |id| unplaced(id).unwrap_or_default());
        let homes = reached.iter().filter_map(|id| modules.get(id).copied());
        let mut products = homes.filter(|&home| home != ModuleId::COMMON);
        let home = products.all_equal_value().unwrap_or(ModuleId::COMMON);
        spread(&mut modules, vec![(unused, home)], uses);
    }
    for (id, home) in modules {
        api.schemas[id].module = home;
    }
}
