//! What every part of this stage reads.

use super::handwritten::Handwritten;
use super::phrases::{Replacements, Words};
use crate::config::Config;
use crate::matching::Matches;
use crate::merge::{Merged, TypeId};
use crate::model::ModuleId;
use crate::modules::ModuleNames;
use crate::text::{Case, Speller};

pub struct Context<'a> {
    pub merged: &'a Merged<'a>,
    pub matches: &'a Matches<'a>,
    pub modules: &'a [ModuleNames],
    pub config: &'a Config,
    /// What settings call each module.
    pub tags: Vec<&'a str>,
    pub speller: Speller,
    pub handwritten: Handwritten<'a>,
    /// For each module, the phrases that its types' names lose, and those that its methods' do.
    pub type_phrases: Vec<Replacements>,
    pub method_phrases: Vec<Replacements>,
}

impl Context<'_> {
    pub fn types_of(&self, module: ModuleId) -> impl Iterator<Item = TypeId> {
        let merged = self.merged;
        merged.ids().filter(move |&id| merged[id].module == module)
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
