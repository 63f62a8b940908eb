//! The names of types.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexSet;

use super::collisions::Usage;
use crate::lock::Lock;
use crate::merge::{Merged, TypeId};
use crate::model::{ModuleId, Origin, Root};
use crate::modules::ModuleNames;
use crate::text::{Case, Namespace, Speller};

/// Names that would hide the prelude's from generated code, or from a program that imports
/// `module::*`.
pub const SHADOWING: &str = "AsMut AsRef BTreeMap Box Clone Copy Debug Default Drop Eq Err Extend Fn From \
    Future Hash Into IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result Self Send Sized \
    Some String Sync ToString TryFrom TryInto Vec";
/// Names that say too little alone, or that the crate's root has too.
pub const VAGUE: [&str; 4] = ["Client", "Error", "Type", "New"];
/// Namesakes are compared in pairs, so a crowd of them is taken in groups.
const MOST_RIVALS: usize = 48;
/// A title of more words than this is a sentence.
const LONGEST_TITLE: usize = 6;
/// Steps that mean little without the one before.
const FILLERS: [&str; 9] = [
    "item", "value", "object", "known", "list", "base", "type", "data", "text",
];

/// One for each type. Claimed names go first, then those of components, then those of inline schemas.
pub fn name(
    merged: &Merged,
    modules: &[ModuleNames],
    lock: &Lock,
    speller: &Speller,
) -> Vec<String> {
    let mut locked = locked_names(lock);
    let spaces = modules.iter().map(|module| {
        let reserved = SHADOWING.split(' ').chain([module.client.as_str()]);
        let locked = locked.remove(module.name.as_str()).into_iter().flatten();
        Namespace::new(speller, Case::Pascal, reserved).with_locked(locked.chain(VAGUE))
    });
    let mut spaces: Vec<_> = spaces.collect();
    let claimed = merged.types.iter().map(|it| {
        let claim = it.claimed_name.clone();
        claim.filter(|name| spaces[it.module.0].reclaim(name))
    });
    let names = claimed.collect();
    let mut namer = TypeNamer {
        merged,
        speller,
        spaces,
        names,
    };
    namer.name_components(modules);
    namer.name_inline_schemas();
    namer.names.into_iter().flatten().collect()
}

/// Every name that a type has had, by the name of its module.
pub fn locked_names(lock: &Lock) -> HashMap<&str, Vec<&str>> {
    let mut names = HashMap::<_, Vec<_>>::new();
    for (path, locked) in &lock.types {
        if let Some((module, first)) = path.split_once("::") {
            let better = locked.better_names.iter().map(String::as_str);
            names
                .entry(module)
                .or_default()
                .extend(better.chain([first]));
        }
    }
    names
}

struct TypeNamer<'a> {
    merged: &'a Merged<'a>,
    speller: &'a Speller,
    /// One for each module.
    spaces: Vec<Namespace<'a>>,
    names: Vec<Option<String>>,
}

impl TypeNamer<'_> {
    fn name_components(&mut self, modules: &[ModuleNames]) {
        let Self {
            merged,
            speller,
            spaces,
            names,
        } = self;
        let mut namesakes = BTreeMap::<(ModuleId, String), Vec<TypeId>>::new();
        for id in merged.ids().filter(|&id| !merged.origin(id).is_inline()) {
            let name = speller.spell(merged.origin(id).root_name(), Case::Pascal);
            namesakes
                .entry((merged[id].module, name))
                .or_default()
                .push(id);
        }
        // Plain names go first, so that no qualified name takes one.
        namesakes.retain(|(module, name), ids| {
            if let [id] = ids[..]
                && names[id.0].is_none()
                && spaces[module.0].take(name)
            {
                names[id.0] = Some(name.clone());
            }
            ids.iter().any(|id| names[id.0].is_none())
        });
        if namesakes.is_empty() {
            return;
        }
        let usage = Usage::new(merged, modules, speller);
        for ((module, _), ids) in &namesakes {
            for rivals in ids.chunks(MOST_RIVALS) {
                usage.tell_apart(rivals, &mut spaces[module.0], names);
            }
        }
    }

    /// Each gets the shortest of its candidates that no other has among its own.
    fn name_inline_schemas(&mut self) {
        let merged = self.merged;
        let unnamed = merged.ids().filter(|id| self.names[id.0].is_none());
        let candidates: Vec<_> = unnamed
            .map(|id| (id, self.candidates(merged.origin(id))))
            .collect();
        let mut wanted = HashMap::<_, usize>::new();
        for (id, names) in &candidates {
            for name in names {
                *wanted.entry((merged[*id].module, name)).or_default() += 1;
            }
        }
        for (id, names) in &candidates {
            let module = merged[*id].module;
            let (own, shared): (Vec<_>, Vec<_>) =
                names.iter().partition(|&it| wanted[&(module, it)] == 1);
            let suffixed = |name| ["kind", "details", "value"].map(|word| format!("{name} {word}"));
            let last_resorts = names.last().into_iter().flat_map(suffixed);
            let texts = own.into_iter().chain(shared.into_iter().rev()).cloned();
            self.names[id.0] = Some(self.spaces[module.0].take_first(texts.chain(last_resorts)));
        }
    }

    /// The title, then the root's name with ever more of the steps from there. For
    /// `Order.shipping.address` these are `OrderAddress` and `OrderShippingAddress`.
    fn candidates(&self, origin: &Origin) -> IndexSet<String> {
        let Self {
            merged, speller, ..
        } = self;
        let component = match &origin.root {
            Root::Schema { key, .. } => merged.api.components.get(key),
            Root::Endpoint { .. } => None,
        };
        let root = component.and_then(|&id| self.names[merged.type_of(id).0].as_deref());
        let root = speller.words(root.unwrap_or(origin.root_name()));
        let title = origin.title.iter().map(|title| speller.words(title));
        let title = title.filter(|words| (2..=LONGEST_TITLE).contains(&words.len()));

        let steps = &origin.steps;
        let last_telling = steps.iter().rposition(|it| !FILLERS.contains(&&it[..]));
        let tails = (0..=last_telling.unwrap_or(0)).rev().map(|start| {
            let words = steps.iter().skip(start).map(|step| speller.words(step));
            words.fold(root.clone(), append)
        });
        title
            .chain(tails)
            .map(|words| speller.join(&words, Case::Pascal))
            .collect()
    }
}

/// Joins without a stutter: "message" and "message type" give "message type".
pub(super) fn append(mut first: Vec<String>, second: Vec<String>) -> Vec<String> {
    let overlap = (1..second.len())
        .rev()
        .find(|&count| first.ends_with(&second[..count]));
    first.extend(second.into_iter().skip(overlap.unwrap_or(0)));
    first
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::Fixture;

    #[test]
    fn namesakes_go_by_their_paths_and_inline_schemas_by_their_owners() {
        let it = Fixture::new(
            "
paths:
  /cats: { post: { requestBody: { content: { application/json: { schema: @A.Order@ } } } } }
  /dogs: { post: { requestBody: { content: { application/json: { schema: @B.Order@ } } } } }
components:
  schemas:
    A.Order: { properties: { size: { enum: [small, large] } } }
    B.Order: { properties: { count: { type: integer } } }",
            json!({}),
        );
        let mut names = super::name(&it.merged(), &it.modules, &it.lock, &it.config.speller());
        names.sort();
        assert_eq!(names, ["CatOrder", "CatOrderSize", "DogOrder"]);
    }
}
