//! Better names for types.

use std::collections::HashSet;

use super::choice::{Subject, Taken};
use super::type_rules::TypeRules;
use super::{Context, split_last};
use crate::config::split_pin;
use crate::lock::LockedType;
use crate::merge::TypeId;
use crate::model::{ModuleId, Root};
use crate::naming::Names;
use crate::naming::types::{SHADOWING, VAGUE, locked_names};
use crate::text::{Case, singular};

pub fn improve(context: &Context, names: &mut Names) {
    let (merged, speller) = (context.merged, &context.speller);
    let (root, users_names) = (context.handwritten.exports(None), users_names(context));
    let locked = locked_names(context.matches.lock);
    for module in (0..names.modules.len()).map(ModuleId) {
        let rules = TypeRules::new(context, names, module);
        let ids: Vec<_> = merged
            .ids()
            .filter(|&id| merged[id].module == module)
            .collect();
        let here = &names.modules[module.0];

        let handwritten = context.handwritten.exports(Some(context.tag(module)));
        let defined = ids.iter().map(|id| &names.types[id.0]).chain(&handwritten);
        let reserved = root.iter().chain([&here.client]).map(String::as_str);
        let reserved = reserved.chain(SHADOWING.split(' ')).chain(VAGUE);
        let reserved = reserved.chain(locked.get(&here.name[..]).into_iter().flatten().copied());
        let mut taken = Taken::new(defined.map(String::as_str), reserved);

        let mut subjects: Vec<_> = ids
            .iter()
            .map(|&id| {
                let entry = entry(context, names, id);
                let operation = match &merged.origin(id).root {
                    Root::Endpoint { name } => Some(&name[..]),
                    Root::Schema { .. } => None,
                };
                let (first, mut schemas) = (&names.types[id.0], merged[id].schemas.iter());
                let is_users_name = users_names.contains(&first[..])
                    && schemas.any(|&it| context.matches[it].pin.is_some());
                Subject {
                    history: taken.history(first, entry.map_or(&[], |it| &it.better_names)),
                    pin: context.pin(module, first, operation, is_users_name),
                    candidates: Vec::new(),
                    is_settled: context.matches.lock.has_better_names && entry.is_some(),
                }
            })
            .collect();
        let is_pinned = taken.grant_pins(&mut subjects);

        // A program may import `common::*` beside a product, so no rule gives both one name.
        let is_common = |module| module == ModuleId::COMMON;
        let beside = (merged.ids()).filter(|&id| is_common(merged[id].module) != is_common(module));
        let beside = beside.flat_map(|id| [names.first(id), &names.types[id.0]]);
        let beside: HashSet<_> = beside.cloned().collect();

        // An inline schema is named after its component, so those go first.
        for is_inline in [false, true] {
            for (at, &id) in ids.iter().enumerate() {
                if is_pinned[at] || merged.origin(id).is_inline() != is_inline {
                    continue;
                }
                let first = &subjects[at].history[0];
                let candidates = if root.contains(first) {
                    apart_from_root(context, &rules, names, id)
                } else {
                    let (own, all) = (speller.words(first), rules.candidates(id, first, names));
                    all.into_iter().take_while(|it| *it != own).collect()
                };
                let spelt = candidates.iter().map(|it| speller.join(it, Case::Pascal));
                subjects[at].candidates = spelt.filter(|it| !beside.contains(it)).collect();
            }
            taken.grant_candidates(&mut subjects);
            for (id, subject) in ids.iter().zip(&subjects) {
                (names.types[id.0], names.former_types[id.0]) = split_last(subject.history.clone());
            }
        }
    }
}

/// Whether a module is named after one of its types. `PetStatus` is then about `Pet`, not the module.
pub fn is_resource(context: &Context, names: &Names, module: ModuleId) -> bool {
    let name = (context.speller).spell(&names.modules[module.0].name, Case::Pascal);
    let mut ids = context.merged.ids();
    ids.any(|id| context.merged[id].module == module && *names.first(id) == name)
}

/// The names in the user's own `names.types`.
fn users_names<'a>(context: &Context<'a>) -> HashSet<&'a str> {
    let pins = context.config.settings.names.types.iter();
    let pins = pins.filter(|(key, _)| context.config.is_own(&["names", "types", key]));
    pins.map(|(_, pin)| split_pin(pin).1).collect()
}

/// The lock's entry for a type, if it had the same first name, perhaps in another module.
fn entry<'a>(context: &Context<'a>, names: &Names, id: TypeId) -> Option<&'a LockedType> {
    let (merged, matches) = (context.merged, context.matches);
    let moved = || {
        let mut earlier = merged[id]
            .schemas
            .iter()
            .filter_map(|&it| matches[it].earlier);
        let found = earlier.find(|it| split_pin(it.path).1 == names.types[id.0]);
        found.map(|it| it.locked)
    };
    matches
        .lock
        .types
        .get(&names.path(merged, id))
        .or_else(moved)
}

/// For a type that has the name of something at the crate's root: `files::Upload` is `FileUpload`.
fn apart_from_root(
    context: &Context,
    rules: &TypeRules,
    names: &Names,
    id: TypeId,
) -> Vec<super::Words> {
    let (module, speller) = (context.merged[id].module, &context.speller);
    let (product, own) = (
        &names.modules[module.0].name,
        speller.words(names.first(id)),
    );
    let product = speller.words(&singular(product).unwrap_or(product.clone()));
    let says_more = module != ModuleId::COMMON && !product.contains(&own[0]);
    let qualified = says_more.then(|| [&product[..], &own].concat());
    qualified
        .into_iter()
        .chain(rules.with_fillers(id, &own))
        .collect()
}
