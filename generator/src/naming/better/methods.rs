//! Better names for methods, and for what is named after them.

use super::choice::{Pin, Subject, Taken};
use super::method_rules::{MethodRules, REPLACEMENTS};
use super::phrases::Replacements;
use super::{Context, split_last};
use crate::lock::LockedOperation;
use crate::model::ModuleId;
use crate::naming::methods::{RESERVED_CALLS, RESERVED_METHODS};
use crate::naming::types::SHADOWING;
use crate::naming::{MethodNames, Names};
use crate::text::{Case, escaped};

/// The names of one operation, and its entry in the lock if that is of the same product.
struct Entry<'a> {
    index: usize,
    names: &'a mut MethodNames,
    locked: Option<&'a LockedOperation>,
    is_settled: bool,
}

pub fn improve(context: &Context, names: &mut Names) {
    let (api, root) = (context.merged.api, context.handwritten.exports(None));
    for module in (1..api.modules.len()).map(ModuleId) {
        let rules = MethodRules {
            speller: &context.speller,
            replacements: Replacements::new(context, module, Case::Snake, &REPLACEMENTS),
            product: context.speller.words(context.tag(module)),
            is_resource: super::types::is_resource(context, names, module),
        };
        let is_here = |it: &&LockedOperation| it.product == context.tag(module);
        let all = names.methods.iter_mut().enumerate();
        let all = all.filter(|(index, _)| api.operations[*index].module == module);
        let mut entries: Vec<_> = all
            .map(|(index, names)| {
                let locked = context.matches.operations[index].locked.filter(is_here);
                Entry {
                    index,
                    names,
                    locked,
                    is_settled: context.matches.lock.has_better_names && locked.is_some(),
                }
            })
            .collect();

        // Methods and calls differ in case, so one set serves both.
        let client = &names.modules[module.0].client;
        let handwritten = context.handwritten.methods(client);
        let defined = entries.iter().flat_map(|it| it.names.shown());
        let defined = defined.chain(&handwritten).map(String::as_str);
        let locked = context.matches.lock.operations.values().filter(is_here);
        let locked = locked.flat_map(LockedOperation::names);
        let reserved = locked.chain(&root).chain([client]).map(String::as_str);
        let reserved = reserved.chain(RESERVED_METHODS);
        let reserved = reserved.chain(RESERVED_CALLS.split(' ').chain(SHADOWING.split(' ')));
        let mut taken = Taken::new(defined, reserved);

        rename(
            &mut entries,
            &mut taken,
            |it| Some(&mut it.method),
            |it, _| requests_of_method(context, &rules, it, module),
        );
        let spell = |text: String, case| context.speller.spell(&text, case);
        rename(
            &mut entries,
            &mut taken,
            |it| Some(&mut it.call),
            |Entry { names, .. }, history| {
                let call = spell(names.method.clone(), Case::Pascal);
                let is_renamed = names.former.contains_key(&names.method);
                let is_stuck = history.len() == 1 && (is_renamed || root.contains(&names.call));
                let last_resort = is_stuck.then(|| format!("{call}Call"));
                let pin = is_renamed.then_some(Pin::Derived(call));
                (pin, Vec::from_iter(last_resort))
            },
        );
        let after = |names: &MethodNames, name: &String, suffix: &str, case| {
            let is_renamed = names.former.contains_key(name);
            let pin = is_renamed.then(|| Pin::Derived(spell(format!("{name} {suffix}"), case)));
            (pin, Vec::new())
        };
        rename(
            &mut entries,
            &mut taken,
            |it| it.reply.as_mut(),
            |it, _| after(it.names, &it.names.call, "reply", Case::Pascal),
        );
        rename(
            &mut entries,
            &mut taken,
            |it| it.batch_method.as_mut(),
            |it, _| after(it.names, &it.names.method, "in batches", Case::Snake),
        );
    }
}

/// Improves one of the names of each operation. `requests` gives its pin and its candidates.
fn rename(
    entries: &mut [Entry],
    taken: &mut Taken,
    name: fn(&mut MethodNames) -> Option<&mut String>,
    requests: impl Fn(&Entry, &[String]) -> (Option<Pin>, Vec<String>),
) {
    let (mut owners, mut subjects) = (Vec::new(), Vec::new());
    for entry in entries {
        let Some(first) = name(entry.names) else {
            continue;
        };
        let locked = entry.locked.and_then(|it| it.better_names.get(first));
        let history = taken.history(first, locked.map_or(&[], |it| it));
        let (pin, candidates) = requests(entry, &history);
        subjects.push(Subject {
            history,
            // What follows a renamed method may need its last resort in any run.
            is_settled: entry.is_settled && !matches!(pin, Some(Pin::Derived(_))),
            pin,
            candidates,
        });
        owners.push(entry);
    }
    taken.grant_pins(&mut subjects);
    taken.grant_candidates(&mut subjects);
    for (Entry { names, .. }, subject) in owners.into_iter().zip(subjects) {
        let (shown, former) = split_last(subject.history);
        if let Some(name) = name(names).filter(|_| !former.is_empty()) {
            name.clone_from(&shown);
            names.former.insert(shown, former);
        }
    }
}

fn requests_of_method(
    context: &Context,
    rules: &MethodRules,
    entry: &Entry,
    module: ModuleId,
) -> (Option<Pin>, Vec<String>) {
    let Context {
        config,
        matches,
        speller,
        ..
    } = context;
    let operation = &context.merged.api.operations[entry.index];
    let (found, first) = (&matches.operations[entry.index], &entry.names.method);
    let mut pins = config.settings.names.methods.iter();
    let is_users_name = found.pin == Some(first)
        && pins.any(|(key, pin)| pin == first && config.is_own(&["names", "methods", key]));
    let pin = context.pin(module, first, Some(&operation.id), is_users_name);

    // Any other name was chosen by a person, or has outlasted the id that it came from.
    let follows_id = operation.has_id && *first == speller.spell(&operation.id, Case::Snake);
    if !follows_id {
        return (pin, Vec::new());
    }
    let candidates = rules.candidates(operation).into_iter();
    let candidates = candidates.map(|it| speller.join(&it, Case::Snake));
    (pin, candidates.filter(|it| escaped(it) == *it).collect())
}
