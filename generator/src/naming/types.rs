//! The names of types.

use std::collections::{BTreeMap, HashMap};

use super::claims::Claim;
use super::collisions::Usage;
use super::{Case, Namer, Namespace};
use crate::model::{Api, ModuleId, Origin, Root, TypeId};

/// Names that would hide the prelude's from generated code, or from a program that imports
/// `module::*`.
const SHADOWING: [&str; 36] = [
    "AsMut",
    "AsRef",
    "BTreeMap",
    "Box",
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "Drop",
    "Eq",
    "Err",
    "Extend",
    "Fn",
    "From",
    "Future",
    "Hash",
    "Into",
    "IntoIterator",
    "Iterator",
    "None",
    "Ok",
    "Option",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Result",
    "Self",
    "Send",
    "Sized",
    "Some",
    "String",
    "Sync",
    "ToString",
    "TryFrom",
    "TryInto",
    "Vec",
];
/// Names that say too little alone, or that the crate's root has too.
const VAGUE: [&str; 4] = ["Client", "Error", "Type", "New"];
/// Namesakes are compared in pairs, so a crowd of them is taken in groups.
const MOST_RIVALS: usize = 48;
/// A title of more words than this is a sentence.
const LONGEST_TITLE: usize = 6;
/// Steps that mean little without the one before.
const FILLERS: [&str; 9] = [
    "item", "value", "object", "known", "list", "base", "type", "data", "text",
];

impl Namer<'_> {
    pub(super) fn give_type_names(&self, api: &mut Api, claims: &[Option<Claim>]) {
        let mut held = HashMap::<_, Vec<_>>::new();
        for (module, name) in self
            .lock
            .types
            .keys()
            .filter_map(|path| path.split_once("::"))
        {
            held.entry(module).or_default().push(name.to_owned());
        }
        let vague = VAGUE.map(String::from);
        let mut spaces: Vec<_> = (api.modules.iter())
            .map(|module| {
                let reserved = SHADOWING.into_iter().chain([module.client.as_str()]);
                let held = held.get(module.name.as_str()).into_iter().flatten();
                Namespace::new(&self.speller, Case::Pascal, reserved).holding(held.chain(&vague))
            })
            .collect();
        for (def, claim) in api.types.0.iter_mut().zip(claims) {
            if let Some(claim) = claim
                .as_ref()
                .filter(|it| spaces[def.module.0].reclaim(&it.name))
            {
                def.name = claim.name.clone();
            }
        }
        self.name_schemas(api, &mut spaces);
        self.name_inline_schemas(api, &mut spaces);
    }

    fn name_schemas(&self, api: &mut Api, spaces: &mut [Namespace<'_>]) {
        let mut namesakes = BTreeMap::<(ModuleId, String), Vec<TypeId>>::new();
        for id in api
            .types
            .ids()
            .filter(|&id| !api.types[id].origin().is_inline())
        {
            let name = self
                .speller
                .spell(root_name(api.types[id].origin()), Case::Pascal);
            namesakes
                .entry((api.types[id].module, name))
                .or_default()
                .push(id);
        }
        // Plain names go first, so that no qualified name takes one.
        namesakes.retain(|(module, name), ids| {
            let has_plain_name = matches!(ids[..], [id] if api.types[id].name.is_empty() && spaces[module.0].take(name));
            if has_plain_name {
                api.types[ids[0]].name = name.clone();
            }
            ids.iter().any(|&id| api.types[id].name.is_empty())
        });
        if namesakes.is_empty() {
            return;
        }
        let usage = Usage::new(api, &self.speller);
        let mut names = Vec::new();
        for ((module, _), ids) in &namesakes {
            for rivals in ids.chunks(MOST_RIVALS) {
                names.extend(usage.tell_apart(rivals, &mut spaces[module.0]));
            }
        }
        for (id, name) in names {
            api.types[id].name = name;
        }
    }

    /// Each gets the shortest of its candidates that no other wants.
    fn name_inline_schemas(&self, api: &mut Api, spaces: &mut [Namespace<'_>]) {
        let unnamed = api.types.ids().filter(|&id| api.types[id].name.is_empty());
        let candidates: Vec<_> = unnamed
            .map(|id| (id, self.candidates(api, api.types[id].origin())))
            .collect();
        let mut wanted = HashMap::<_, usize>::new();
        for (id, names) in &candidates {
            for name in names {
                *wanted
                    .entry((api.types[*id].module, name.as_str()))
                    .or_default() += 1;
            }
        }
        for (id, names) in &candidates {
            let def = &mut api.types[*id];
            let (own, shared): (Vec<_>, Vec<_>) = names
                .iter()
                .partition(|name| wanted[&(def.module, name.as_str())] == 1);
            let fullest = names
                .last()
                .into_iter()
                .flat_map(|name| ["kind", "details", "value"].map(|word| format!("{name} {word}")));
            def.name = spaces[def.module.0].take_first(
                own.into_iter()
                    .chain(shared.into_iter().rev())
                    .cloned()
                    .chain(fullest),
            );
        }
    }

    /// The title, then the root's name with ever more of the steps from there.
    fn candidates(&self, api: &Api, origin: &Origin) -> Vec<String> {
        let root = match &origin.root {
            Root::Schema { key, .. } => api
                .schemas
                .get(key)
                .map(|&id| api.types[id].name.as_str())
                .filter(|name| !name.is_empty()),
            Root::Endpoint { .. } => None,
        };
        let root = self.speller.words(root.unwrap_or(root_name(origin)));
        let title = origin
            .title
            .iter()
            .map(|title| self.speller.words(title))
            .filter(|words| (2..=LONGEST_TITLE).contains(&words.len()));
        let fillers = origin
            .steps
            .iter()
            .rev()
            .take_while(|step| FILLERS.contains(&step.as_str()))
            .count();
        let tails = (0..origin.steps.len().saturating_sub(fillers).max(1))
            .rev()
            .map(|start| {
                let steps = origin
                    .steps
                    .iter()
                    .skip(start)
                    .map(|step| self.speller.words(step));
                steps.fold(root.clone(), append)
            });
        let names: indexmap::IndexSet<_> = title
            .chain(tails)
            .map(|words| self.speller.join(&words, Case::Pascal))
            .collect();
        names.into_iter().collect()
    }
}

pub(super) fn root_name(origin: &Origin) -> &str {
    let (Root::Schema { name, .. } | Root::Endpoint { name }) = &origin.root;
    name
}

/// Joins without a stutter: "message" and "message type" give "message type".
pub(super) fn append(mut first: Vec<String>, second: Vec<String>) -> Vec<String> {
    let overlap = (1..second.len())
        .rev()
        .find(|&count| first.ends_with(&second[..count]));
    first.extend(second.into_iter().skip(overlap.unwrap_or(0)));
    first
}
