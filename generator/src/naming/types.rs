//! The names of types.

use std::collections::HashSet;

use rayon::prelude::*;

use super::choice::{Choice, Subject};
use super::context::Context;
use super::methods::MethodNames;
use super::pins::{self, Index, Pins};
use super::plain;
use super::type_rules::TypeRules;
use crate::diagnostic::Diagnostic;
use crate::lock::Lock;
use crate::merge::TypeId;
use crate::model::{ModuleId, SchemaId};

/// One name for each type, and the index by which settings find the types.
pub fn name(
    context: &Context,
    methods: &[MethodNames],
    warnings: &mut Vec<Diagnostic>,
) -> (Vec<String>, Index) {
    let (merged, plain, lock) = (context.merged, &context.plain, context.matches.lock);
    let by_key = |id| plain::profile_pin(context, id);
    let subject = |id: TypeId| {
        let key = format!("{}::{}", context.tags[merged[id].module.0], plain[id.0]);
        let pinned = by_key(id).map(|_| &plain[id.0]);
        Subject {
            own_pin: None,
            kept: pinned,
            profile_pin: pinned.or(context.config.profile_pins.types.get(&key)),
            plain: &plain[id.0],
            is_provisional: merged[id].is_provisional,
        }
    };
    // Extensions and users know a type by the name that it has without a lock or a pin of theirs.
    let mut subjects: Vec<_> = merged.ids().map(subject).collect();
    let usual = choose(context, &subjects, methods, &Lock::default());

    // A setting may call a type by any of these. Where two types have one name, the later line wins.
    let claimed = |id: TypeId| merged[id].claimed_name.as_ref();
    let entry = |id: TypeId, name: &String| ((merged[id].module, name.clone()), id.0);
    let written = |id| by_key(id).map(|_| entry(id, &context.pascal(&context.written(id))));
    let mut index: Index = merged.ids().filter_map(written).collect();
    index.extend(merged.ids().map(|id| entry(id, &usual[id.0])));
    index.extend(merged.ids().filter_map(|id| Some(entry(id, claimed(id)?))));
    index.extend(merged.ids().map(|id| entry(id, &plain[id.0])));

    let own = &context.config.settings.names.types;
    let is_met = |key: &str, module: Option<ModuleId>, pin: &str| {
        module.is_some_and(|module| lock.types.contains_key(&path(context, module, pin)))
            || merged.api.schemas.iter().any(|own| own.origin.id == key)
    };
    let pins = pins::resolve(context, &index, ("types", own), is_met, warnings);
    for (id, subject) in merged.ids().zip(&mut subjects) {
        let by_name = pins.get(&id.0).map(|(_, pin)| *pin);
        let by_name = by_name.filter(|pin| !belongs_to_another(context, id, pin));
        let has_pin = |&schema: &SchemaId| context.matches[schema].pin.is_some();
        let by_key = claimed(id).filter(|_| merged[id].schemas.iter().any(has_pin));
        subject.own_pin = by_name.or(by_key);
        subject.kept = claimed(id).filter(|_| !subject.is_provisional);
    }
    let may_differ = !(lock.types.is_empty() && own.is_empty());
    let names = may_differ.then(|| choose(context, &subjects, methods, lock));
    let names = names.unwrap_or(usual);
    for id in merged.ids() {
        warnings.extend(unmet_pins(context, id, &pins, &names[id.0]));
        index.extend([entry(id, &names[id.0])]);
    }
    (names, index)
}

/// For each module, the name of the enum of its webhooks. It gives way to a type of the document,
/// also to one that a program may import beside it, but not to one that comes later.
pub fn webhook_enums(context: &Context, types: &[String]) -> Vec<String> {
    let lock = context.matches.lock;
    let spaces = plain::namespaces(context, lock).into_iter().enumerate();
    let names = spaces.map(|(module, mut space)| {
        let (tag, module) = (context.tags[module], ModuleId(module));
        for id in (context.types_of(module)).chain(context.types_of(ModuleId::COMMON)) {
            space.take(&types[id.0]);
        }
        let candidates = ["Webhook", "AnyWebhook"].map(String::from);
        (lock.webhook_enums.get(tag).cloned()).unwrap_or_else(|| space.take_first(candidates))
    });
    names.collect()
}

fn choose(context: &Context, all: &[Subject], methods: &[MethodNames], lock: &Lock) -> Vec<String> {
    let (merged, plain) = (context.merged, &context.plain);
    let mut spaces = plain::namespaces(context, lock);
    let mut names = vec![None::<String>; all.len()];
    for (module, space) in spaces.iter_mut().enumerate() {
        let module = ModuleId(module);
        let ids: Vec<_> = context.types_of(module).collect();
        let subjects: Vec<_> = ids.iter().map(|id| all[id.0]).collect();
        let mut taken = context.handwritten.root_names.clone();
        let exports = context.handwritten.exports.get(context.tags[module.0]);
        taken.extend(exports.into_iter().flatten().cloned());
        let mut choice = Choice::new(space, &subjects, taken);

        // A program may import `common::*` beside a product, so no rule gives both one name.
        let is_common = |module| module == ModuleId::COMMON;
        let beside = (merged.ids()).filter(|&id| is_common(merged[id].module) != is_common(module));
        let beside = beside.flat_map(|id| names[id.0].iter().chain([&plain[id.0]]));
        let beside: HashSet<_> = beside.cloned().collect();

        // An inline schema is named after its component, so the components go first.
        let rules = TypeRules {
            context,
            methods,
            module,
            is_resource: context.is_resource(module),
        };
        for is_inline in [false, true] {
            let proposals = ids.par_iter().enumerate().filter_map(|(at, &id)| {
                let is_due = merged.origin(id).is_inline() == is_inline;
                let mut proposals = is_due.then(|| rules.proposals(id, &names))??;
                proposals.retain(|name| *name == plain[id.0] || !beside.contains(name));
                Some((at, proposals))
            });
            choice.propose(proposals.collect());
            for (id, name) in ids.iter().zip(&choice.names) {
                names[id.0].clone_from(name);
            }
        }
    }
    plain::complete(context, spaces, names)
}

/// Whether the lock has `name` for schemas that are not this type's. A plain name can pass to a
/// namesake when the document changes, and the pin must not go with it.
fn belongs_to_another(context: &Context, id: TypeId, name: &str) -> bool {
    let (ty, matches) = (&context.merged[id], context.matches);
    let path = path(context, ty.module, name);
    let mut earlier = ty.schemas.iter().filter_map(|&id| matches[id].earlier);
    let entry = matches.lock.types.get(&path);
    entry.is_some_and(|entry| !entry.origins.is_empty()) && earlier.all(|old| old.path != path)
}

/// A warning for each of the user's pins of a type that got another `name`.
fn unmet_pins(context: &Context, id: TypeId, by_name: &Pins, name: &str) -> Vec<Diagnostic> {
    let (ty, schemas) = (&context.merged[id], &context.merged.api.schemas);
    let by_key = |&id: &SchemaId| Some((&schemas[id].origin.id[..], context.matches[id].pin?));
    let by_keys = || ty.schemas.iter().filter_map(by_key).collect();
    let mut pins = by_name.get(&id.0).map_or_else(by_keys, |&pin| vec![pin]);
    let path = path(context, ty.module, name);
    pins.retain(|(_, pin)| *pin != name && **pin != path);
    let warning = |(key, pin)| {
        let why = format!("`{pin}` is reserved, taken or in no module, so the type is `{path}`");
        (context.config).diagnostic(format!("names.types.{key:?}"), why)
    };
    pins.into_iter().map(warning).collect()
}

fn path(context: &Context, module: ModuleId, name: &str) -> String {
    format!("{}::{name}", context.modules[module.0].name)
}
