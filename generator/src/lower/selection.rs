//! A part of an API: the operations that the configuration chooses, and the schemas that they reach.

use std::collections::{BTreeMap, BTreeSet};

use crate::config::Config;
use crate::diagnostic::{Diagnostic, Error};
use crate::model::{Api, ModuleId, Operation, SchemaId, Ty};
use crate::text::{hint, without_placeholders};

/// `homes` has the module of each schema in a crate of the whole API. `earlier` has the ids and routes
/// of earlier runs: one of those that is gone is a change of the document, and not a misspelling.
pub fn choose(
    mut api: Api,
    homes: &[ModuleId],
    config: &Config,
    earlier: &[&str],
    warnings: &mut Vec<Diagnostic>,
) -> Result<Api, Error> {
    let products = &config.settings.products;
    let listed: Vec<_> = config.settings.only_operations.iter().flatten().collect();
    let is_named = |operation: &Operation, name: &str| {
        operation.id == name || without_placeholders(&operation.key) == without_placeholders(name)
    };
    let mut faults = Vec::new();
    for name in (listed.iter()).filter(|name| !api.endpoints().any(|own| is_named(own, name))) {
        let hint = hint(name, api.endpoints().flat_map(|own| [&own.id, &own.key]));
        let message = format!("the document has no operation `{name}`{hint}");
        let is_gone = earlier.contains(&name.as_str());
        let list = if is_gone { &mut *warnings } else { &mut faults };
        list.push(config.diagnostic("only_operations", message));
    }
    if products.is_empty() && listed.is_empty() {
        let message = "it is empty, so the crate has no operation";
        warnings.push(config.diagnostic("only_operations", message));
    }
    Error::if_any(faults)?;

    let is_left_out = |operation: &mut Operation| {
        !products.contains(&api.modules[operation.module.0].tag)
            && !listed.iter().any(|name| is_named(operation, name))
    };
    for endpoints in [&mut api.operations, &mut api.webhooks] {
        for gone in endpoints.extract_if(.., is_left_out) {
            (api.left_out.roots).push(format!("{} {}", gone.method, gone.path));
            api.left_out.operation_ids.extend([gone.id, gone.key]);
        }
    }

    let reached = api.schemas.reachable(api.roots().map(|(id, ..)| id));
    let used = api.endpoints().map(|endpoint| endpoint.module);
    let used = used.chain(reached.iter().map(|id| homes[id.0]));
    let modules = renumbered(used.chain([ModuleId::COMMON]).collect(), ModuleId);
    let schemas = renumbered(reached.into_iter().collect(), SchemaId);

    for (index, module) in std::mem::take(&mut api.modules).into_iter().enumerate() {
        if modules.contains_key(&ModuleId(index)) {
            api.modules.push(module);
        } else {
            api.left_out.tags.insert(module.tag);
        }
    }
    for (key, id) in std::mem::take(&mut api.components) {
        match schemas.get(&id) {
            Some(&new) => drop(api.components.insert(key, new)),
            None => api.left_out.roots.push(key),
        }
    }
    for (index, mut schema) in std::mem::take(&mut api.schemas.0).into_iter().enumerate() {
        if schemas.contains_key(&SchemaId(index)) {
            schema.module = modules[&homes[index]];
            api.schemas.add(schema);
        }
    }
    for endpoint in api.operations.iter_mut().chain(&mut api.webhooks) {
        endpoint.module = modules[&endpoint.module];
    }
    for leaf in api.uses_mut().map(Ty::leaf_mut) {
        *leaf = leaf.with_named(|id| schemas[&id]);
    }
    Ok(api)
}

/// From each of the ids that remain to its new one. They keep their order.
fn renumbered<Id: Ord>(kept: BTreeSet<Id>, id: fn(usize) -> Id) -> BTreeMap<Id, Id> {
    kept.into_iter().zip((0..).map(id)).collect()
}
