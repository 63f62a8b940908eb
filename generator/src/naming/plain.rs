//! The plain names of types: the document's own, spelt as Rust and told apart from their namesakes.

use std::iter::repeat;

use itertools::{Itertools, chain};

use super::collisions::Usage;
use super::context::Context;
use super::phrases::append;
use crate::config::split_pin;
use crate::lock::Lock;
use crate::merge::TypeId;
use crate::model::{Origin, Root};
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

/// For each type, its name if it has one yet.
pub type Given = Vec<Option<String>>;

/// One for each type. They depend on neither the user's pins nor the lock's final names, so a pin that
/// goes by a plain name means the same in every run. What the profile pins by key has that name.
pub fn type_names(context: &Context) -> Vec<String> {
    let (merged, no_lock) = (context.merged, Lock::default());
    let mut spaces = namespaces(context, &no_lock);
    let given = |id: TypeId| {
        let ty = &merged[id];
        let provisional = ty.claimed_name.as_deref().filter(|_| ty.is_provisional);
        let name = provisional.or(profile_pin(context, id).map(|pin| split_pin(pin).1))?;
        spaces[ty.module.0].reclaim(name).then(|| name.into())
    };
    let given = merged.ids().map(given).collect();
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
        let own = chain(lock.webhook_enums.get(tag), [&module.client]);
        let reserved = SHADOWING.split(' ').chain(own.map(String::as_str));
        let paths = lock.types.keys();
        let locked = paths.filter_map(|path| path.strip_prefix(&module.name)?.strip_prefix("::"));
        Namespace::new(&context.speller, Case::Pascal, reserved).with_locked(locked.chain(VAGUE))
    });
    spaces.collect()
}

/// Gives a plain name to each type that has no name yet. `spaces` has the names of the others.
pub fn complete(context: &Context, mut spaces: Vec<Namespace>, mut names: Given) -> Vec<String> {
    if names.contains(&None) {
        name_components(context, &mut spaces, &mut names);
        name_inline_schemas(context, &mut spaces, &mut names);
    }
    names.into_iter().flatten().collect()
}

fn name_components(context: &Context, spaces: &mut [Namespace], names: &mut Given) {
    let merged = context.merged;
    let components = merged.ids().filter(|&id| !merged.origin(id).is_inline());
    let plain = |&id: &TypeId| (merged[id].module, context.pascal(&context.written(id)));
    let mut namesakes = components.into_group_map_by(plain);
    // Those without a namesake go first, so that no qualified name takes theirs.
    namesakes.retain(|(module, name), ids| {
        if let [id] = ids[..]
            && names[id.0].is_none()
        {
            names[id.0] = spaces[module.0].take(name).then(|| name.clone());
        }
        ids.iter().any(|id| names[id.0].is_none())
    });
    let usage = Usage::new(context);
    for ((module, _), ids) in namesakes.iter().sorted() {
        for rivals in ids.chunks(MOST_RIVALS) {
            usage.tell_apart(rivals, &mut spaces[module.0], names);
        }
    }
}

/// Each gets the shortest of its candidates that no other has among its own.
fn name_inline_schemas(context: &Context, spaces: &mut [Namespace], names: &mut Given) {
    let merged = context.merged;
    let unnamed = merged.ids().filter(|id| names[id.0].is_none());
    let with_candidates = |id| (id, candidates(context, merged.origin(id), names));
    let all: Vec<_> = unnamed.map(with_candidates).collect();
    let wishes = (all.iter()).flat_map(|(id, names)| repeat(merged[*id].module).zip(names));
    let wanted = wishes.counts();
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
fn candidates(context: &Context, origin: &Origin, names: &Given) -> Vec<String> {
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
    let candidates = title.chain(tails).map(|words| context.pascal(&words));
    candidates.unique().collect()
}
