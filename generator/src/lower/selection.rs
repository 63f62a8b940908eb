//! A part of an API: the operations that the configuration chooses, and the schemas that they reach.

use std::collections::{BTreeMap, BTreeSet};

use crate::config::Config;
use crate::diagnostic::{Diagnostic, Error};
use crate::model::{Api, ModuleId, Operation, SchemaId, Ty, reachable};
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
    let (products, listed) = (
        &config.settings.products,
        config.settings.only_operations.iter().flatten(),
    );
    let is_named = |it: &Operation, name: &String| {
        it.id == *name || without_placeholders(&it.key) == without_placeholders(name)
    };
    let mut faults = Vec::new();
    for name in listed
        .clone()
        .filter(|name| !api.endpoints().any(|it| is_named(it, name)))
    {
        let hint = hint(name, api.endpoints().flat_map(|it| [&it.id, &it.key]));
        let message = format!("the document has no operation `{name}`{hint}");
        let diagnostic = config.diagnostic("only_operations", message);
        if earlier.contains(&name.as_str()) {
            warnings.push(diagnostic)
        } else {
            faults.push(diagnostic)
        }
    }
    if products.is_empty() && listed.clone().next().is_none() {
        warnings.push(config.diagnostic(
            "only_operations",
            "it is empty, so the crate has no operation",
        ));
    }
    if !faults.is_empty() {
        return Err(Error::new(faults));
    }

    let (modules, left_out) = (&api.modules, &mut api.left_out);
    for endpoints in [&mut api.operations, &mut api.webhooks] {
        endpoints.retain(|it| {
            let is_chosen = products.contains(&modules[it.module.0].tag)
                || listed.clone().any(|name| is_named(it, name));
            if !is_chosen {
                left_out
                    .operation_ids
                    .extend([it.id.clone(), it.key.clone()]);
                left_out.roots.push(format!("{} {}", it.method, it.path));
            }
            is_chosen
        });
    }

    let reached = reachable(api.roots().map(|it| it.0), |id| api.schemas[id].kind.uses());
    let used = api
        .endpoints()
        .map(|it| it.module)
        .chain(reached.iter().map(|id| homes[id.0]));
    let modules = renumbered(used.chain([ModuleId::COMMON]), ModuleId);
    let schemas = renumbered(reached, SchemaId);

    let mut ids = (0..).map(ModuleId);
    api.modules.retain(|it| {
        let is_used = ids.next().is_some_and(|id| modules.contains_key(&id));
        api.left_out.tags.extend((!is_used).then(|| it.tag.clone()));
        is_used
    });
    api.components.retain(|key, id| {
        let new = schemas.get(id).map(|new| *id = *new);
        api.left_out
            .roots
            .extend(new.is_none().then(|| key.clone()));
        new.is_some()
    });
    let all = std::mem::take(&mut api.schemas.0).into_iter().enumerate();
    for (index, mut schema) in all.filter(|it| schemas.contains_key(&SchemaId(it.0))) {
        schema.module = modules[&homes[index]];
        api.schemas.add(schema);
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
fn renumbered<Id: Ord>(
    kept: impl IntoIterator<Item = Id>,
    id: fn(usize) -> Id,
) -> BTreeMap<Id, Id> {
    BTreeSet::from_iter(kept)
        .into_iter()
        .zip((0..).map(id))
        .collect()
}
