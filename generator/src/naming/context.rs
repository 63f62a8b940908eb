//! What every part of this stage reads.

use std::collections::HashMap;

use super::handwritten::Handwritten;
use super::phrases::{Replacements, Words};
use crate::config::Config;
use crate::matching::Matches;
use crate::merge::{Merged, TypeId};
use crate::model::ModuleId;
use crate::modules::ModuleNames;
use crate::plan::Plan;
use crate::text::{Case, Speller};

pub struct Context<'a> {
    pub merged: &'a Merged<'a>,
    pub plan: &'a Plan,
    pub matches: &'a Matches<'a>,
    pub modules: &'a [ModuleNames],
    pub config: &'a Config,
    pub types: HashMap<ModuleId, Vec<TypeId>>,
    /// What settings call each module.
    pub tags: Vec<&'a str>,
    pub speller: Speller,
    pub handwritten: Handwritten<'a>,
    /// For each module, the phrases that its types' names lose.
    pub type_phrases: Vec<Replacements>,
    /// The plain name of each type. It is empty only while `plain` finds them.
    pub plain: Vec<String>,
}

impl Context<'_> {
    pub fn types_of(&self, module: ModuleId) -> impl Iterator<Item = TypeId> {
        self.types.get(&module).into_iter().flatten().copied()
    }

    /// Whether a module is named after one of its types. `PetStatus` is then about `Pet`, not the module.
    pub fn is_resource(&self, module: ModuleId) -> bool {
        let name = (self.speller).spell(&self.modules[module.0].name, Case::Pascal);
        self.types_of(module).any(|id| self.plain[id.0] == name)
    }

    pub fn words(&self, text: &str) -> Words {
        self.speller.words(text)
    }

    pub fn pascal(&self, words: &[String]) -> String {
        self.speller.join(words, Case::Pascal)
    }

    /// The document's name for a type, or for the component or operation that it stands in.
    pub fn written(&self, id: TypeId) -> Words {
        self.words(self.merged.origin(id).root_name())
    }
}
