//! The names of types.

use std::collections::{HashMap, HashSet};

use super::Context;
use super::choice::{Choice, Subject};
use super::methods::MethodNames;
use super::pins::{Index, Pin};
use super::plain;
use super::type_rules::TypeRules;
use crate::config::split_pin;
use crate::diagnostic::Diagnostic;
use crate::lock::Lock;
use crate::merge::TypeId;
use crate::model::{ModuleId, SchemaId};
use crate::text::Case;

/// One name for each type, and the index by which settings find the types.
pub fn name(
    context: &Context,
    plain: &[String],
    methods: &[MethodNames],
    warnings: &mut Vec<Diagnostic>,
) -> (Vec<String>, Index) {
    let (merged, lock) = (context.merged, context.matches.lock);
    let by_key = |id| plain::profile_pin(context, id);
    let subject = |id: TypeId| {
        let key = format!("{}::{}", context.tag(merged[id].module), plain[id.0]);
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

    let modules: Vec<_> = merged.types.iter().map(|ty| ty.module).collect();
    let claimed = || merged.types.iter().map(|ty| ty.claimed_name.as_ref());
    let written = |id| (context.speller).spell(merged.origin(id).root_name(), Case::Pascal);
    let mut index = Index::default();
    index.add(&modules, plain.iter().map(Some));
    index.add(&modules, claimed());
    index.add(&modules, usual.iter().map(Some));
    index.add(
        &modules,
        merged.ids().map(|id| by_key(id).map(|_| written(id))),
    );

    let pins = own_pins(context, &index, warnings);
    for (at, (subject, claimed)) in subjects.iter_mut().zip(claimed()).enumerate() {
        subject.kept = claimed.filter(|_| !subject.is_provisional);
        let pin = pins.get(&at).map(|(_, pin)| *pin);
        let pin = pin.filter(|pin| !belongs_to_another(context, TypeId(at), pin));
        let has_pin = |&schema: &SchemaId| context.matches[schema].pin.is_some();
        subject.own_pin = pin.or(claimed.filter(|_| merged.types[at].schemas.iter().any(has_pin)));
    }
    let is_usual = lock.types.is_empty() && context.config.settings.names.types.is_empty();
    let names = if is_usual {
        usual
    } else {
        choose(context, &subjects, methods, lock)
    };
    warn_of_unmet_pins(context, &pins, &names, warnings);
    index.prefer(&modules, &names);
    (names, index)
}

fn choose(
    context: &Context,
    subjects: &[Subject],
    methods: &[MethodNames],
    lock: &Lock,
) -> Vec<String> {
    let merged = context.merged;
    let plain: Vec<_> = subjects.iter().map(|subject| &subject.plain[..]).collect();
    let mut spaces = plain::namespaces(context, lock);
    let mut names = vec![None::<String>; subjects.len()];
    for (module, space) in spaces.iter_mut().enumerate() {
        let module = ModuleId(module);
        let ids: Vec<_> = context.types_of(module).collect();
        let subjects: Vec<_> = ids.iter().map(|id| subjects[id.0]).collect();
        let handwritten = [None, Some(context.tag(module))];
        let avoided = handwritten
            .iter()
            .flat_map(|&tag| context.handwritten.exports(tag));
        let mut choice = Choice::new(space, &subjects, avoided.collect());

        // A program may import `common::*` beside a product, so no rule gives both one name.
        let is_common = |module| module == ModuleId::COMMON;
        let beside = (merged.ids()).filter(|&id| is_common(merged[id].module) != is_common(module));
        let beside = beside.flat_map(|id| names[id.0].as_deref().into_iter().chain([plain[id.0]]));
        let beside: HashSet<_> = beside.map(String::from).collect();

        // An inline schema is named after its component, so the components go first.
        let rules = TypeRules::new(context, &plain, methods, module);
        for is_inline in [false, true] {
            let proposals = ids.iter().enumerate().filter_map(|(at, &id)| {
                let is_due = merged.origin(id).is_inline() == is_inline;
                let mut proposals = is_due.then(|| rules.proposals(id, &names))??;
                proposals.retain(|name| name == plain[id.0] || !beside.contains(name));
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

fn own_pins<'a>(
    context: &Context<'a>,
    index: &Index,
    warnings: &mut Vec<Diagnostic>,
) -> HashMap<usize, Pin<'a>> {
    let schemas = &context.merged.api.schemas.0;
    let is_met = |key: &str, module: Option<ModuleId>, pin: &str| {
        let is_locked = |module| {
            context
                .matches
                .lock
                .types
                .contains_key(&path(context, module, pin))
        };
        module.is_some_and(is_locked) || schemas.iter().any(|schema| schema.origin.id == key)
    };
    let pins = ("types", &context.config.settings.names.types);
    index.resolve(context, pins, is_met, warnings)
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

fn warn_of_unmet_pins(
    context: &Context,
    by_name: &HashMap<usize, Pin>,
    names: &[String],
    warnings: &mut Vec<Diagnostic>,
) {
    let merged = context.merged;
    for id in merged.ids() {
        let by_key = merged[id].schemas.iter().filter_map(|&schema| {
            let key = &merged.api.schemas[schema].origin.id[..];
            Some((key, context.matches[schema].pin?))
        });
        let pins: Vec<_> = by_name
            .get(&id.0)
            .map_or_else(|| by_key.collect(), |&pin| vec![pin]);
        for (key, pin) in pins {
            let ((module, name), home) = (split_pin(pin), merged[id].module);
            if name != names[id.0]
                || module.is_some_and(|name| name != context.modules[home.0].name)
            {
                let path = path(context, home, &names[id.0]);
                let message =
                    format!("`{pin}` is reserved, taken or in no module, so the type is `{path}`");
                warnings.push(
                    context
                        .config
                        .diagnostic(format!("names.types.{key:?}"), message),
                );
            }
        }
    }
}

fn path(context: &Context, module: ModuleId, name: &str) -> String {
    format!("{}::{name}", context.modules[module.0].name)
}
