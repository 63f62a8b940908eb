//! The plain names of types: the document's own, spelt as Rust and told apart from their namesakes.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexSet;

use super::collisions::Usage;
use super::context::Context;
use super::phrases::append;
use crate::config::split_pin;
use crate::lock::Lock;
use crate::merge::TypeId;
use crate::model::{ModuleId, Origin, Root};
use crate::text::{Case, Namespace, is_one_of};

/// Names that would hide the prelude's from generated code, or from a program that imports
/// `module::*`.
pub const SHADOWING: &str = "AsMut AsRef BTreeMap Box Clone Copy Debug Default Drop Eq Err Extend Fn From \
    Future Hash Into IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result Self Send Sized \
    Some String Sync ToString TryFrom TryInto Vec";
/// Names that say too little alone, or that the crate's root has too.
const VAGUE: [&str; 4] = ["Client", "Error", "Type", "New"];
/// Namesakes are compared in pairs, so a crowd of them is taken in groups.
const MOST_RIVALS: usize = 48;
/// A title of more words than this is a sentence.
const LONGEST_TITLE: usize = 6;
/// Steps that mean little without the one before.
const FILLERS: &str = "item value object known list base type data text";

/// One for each type. They depend on neither the user's pins nor the lock's final names, so a pin that
/// goes by a plain name means the same in every run. What the profile pins by key has that name.
pub fn type_names(context: &Context) -> Vec<String> {
    let (merged, no_lock) = (context.merged, Lock::default());
    let mut spaces = namespaces(context, &no_lock);
    let given = merged.ids().map(|id| {
        let ty = &merged[id];
        let provisional = ty.claimed_name.as_deref().filter(|_| ty.is_provisional);
        let name = provisional.or(profile_pin(context, id).map(|pin| split_pin(pin).1));
        let name = name.filter(|name| spaces[ty.module.0].reclaim(name));
        name.map(String::from)
    });
    let given = given.collect();
    complete(context, spaces, given)
}

/// The profile's pin for the key of one of the type's schemas.
pub fn profile_pin<'a>(context: &Context<'a>, id: TypeId) -> Option<&'a String> {
    let (merged, pins) = (context.merged, &context.config.profile_pins.types);
    let mut schemas = merged[id].schemas.iter();
    schemas.find_map(|&schema| pins.get(&merged.api.schemas[schema].origin.id))
}

/// One for each module.
pub fn namespaces<'a>(context: &'a Context, lock: &'a Lock) -> Vec<Namespace<'a>> {
    let spaces = (context.modules.iter().zip(&context.tags)).map(|(module, &tag)| {
        let own = lock
            .webhook_enums
            .get(tag)
            .into_iter()
            .chain([&module.client]);
        let reserved = SHADOWING.split(' ').chain(own.map(String::as_str));
        let paths = lock.types.keys();
        let locked = paths.filter_map(|path| path.strip_prefix(&module.name)?.strip_prefix("::"));
        Namespace::new(&context.speller, Case::Pascal, reserved).with_locked(locked.chain(VAGUE))
    });
    spaces.collect()
}

/// Whether a module is named after one of its types. `PetStatus` is then about `Pet`, not the module.
pub fn is_resource(context: &Context, plain: &[impl AsRef<str>], module: ModuleId) -> bool {
    let name = (context.speller).spell(&context.modules[module.0].name, Case::Pascal);
    let mut ids = context.types_of(module);
    ids.any(|id| plain[id.0].as_ref() == name)
}

/// Gives a plain name to each type that has no name yet. `spaces` has the names of the others.
pub fn complete(
    context: &Context,
    mut spaces: Vec<Namespace>,
    mut names: Vec<Option<String>>,
) -> Vec<String> {
    if names.contains(&None) {
        name_components(context, &mut spaces, &mut names);
        name_inline_schemas(context, &mut spaces, &mut names);
    }
    names.into_iter().flatten().collect()
}

fn name_components(context: &Context, spaces: &mut [Namespace], names: &mut [Option<String>]) {
    let merged = context.merged;
    let mut namesakes = BTreeMap::<(ModuleId, String), Vec<TypeId>>::new();
    for id in merged.ids().filter(|&id| !merged.origin(id).is_inline()) {
        let name = context.pascal(&context.written(id));
        let rivals = namesakes.entry((merged[id].module, name));
        rivals.or_default().push(id);
    }
    // Those without a namesake go first, so that no qualified name takes theirs.
    namesakes.retain(|(module, name), ids| {
        if let [id] = ids[..]
            && names[id.0].is_none()
            && spaces[module.0].take(name)
        {
            names[id.0] = Some(name.clone());
        }
        ids.iter().any(|id| names[id.0].is_none())
    });
    let usage = Usage::new(context);
    for ((module, _), ids) in &namesakes {
        for rivals in ids.chunks(MOST_RIVALS) {
            usage.tell_apart(rivals, &mut spaces[module.0], names);
        }
    }
}

/// Each gets the shortest of its candidates that no other has among its own.
fn name_inline_schemas(context: &Context, spaces: &mut [Namespace], names: &mut [Option<String>]) {
    let merged = context.merged;
    let unnamed = merged.ids().filter(|id| names[id.0].is_none());
    let with_candidates = |id| (id, candidates(context, merged.origin(id), names));
    let all: Vec<_> = unnamed.map(with_candidates).collect();
    let mut wanted = HashMap::<_, usize>::new();
    for (id, candidates) in &all {
        for name in candidates {
            *wanted.entry((merged[*id].module, name)).or_default() += 1;
        }
    }
    for (id, candidates) in &all {
        let module = merged[*id].module;
        let is_own = |name: &&String| wanted[&(module, *name)] == 1;
        let (own, shared): (Vec<_>, Vec<_>) = candidates.iter().partition(is_own);
        let suffixed = |name| ["kind", "details", "value"].map(|word| format!("{name} {word}"));
        let last_resorts = candidates.last().into_iter().flat_map(suffixed);
        let texts = own.into_iter().chain(shared.into_iter().rev()).cloned();
        names[id.0] = Some(spaces[module.0].take_first(texts.chain(last_resorts)));
    }
}

/// The title, then the root's name with ever more of the steps from there. For
/// `Order.shipping.address` these are `OrderAddress` and `OrderShippingAddress`.
fn candidates(context: &Context, origin: &Origin, names: &[Option<String>]) -> IndexSet<String> {
    let (merged, speller) = (context.merged, &context.speller);
    let component = match &origin.root {
        Root::Schema { key, .. } => merged.api.components.get(key),
        Root::Endpoint { .. } => None,
    };
    let root = component.and_then(|&id| names[merged.type_of(id).0].as_deref());
    let root = speller.words(root.unwrap_or(origin.root_name()));
    let title = origin.title.iter().map(|title| speller.words(title));
    let title = title.filter(|words| (2..=LONGEST_TITLE).contains(&words.len()));

    let steps = &origin.steps;
    let last_telling = steps.iter().rposition(|step| !is_one_of(FILLERS, step));
    let tails = (0..=last_telling.unwrap_or(0)).rev().map(|start| {
        let words = steps.iter().skip(start).map(|step| speller.words(step));
        words.fold(root.clone(), append)
    });
    let candidates = title.chain(tails);
    candidates.map(|words| context.pascal(&words)).collect()
}
