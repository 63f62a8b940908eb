//! The words that name the variants of a union without tags.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use super::choice::Branch;
use super::facets::Spent;
use super::schema::{Lowerer, strings};
use super::site::Step;
use crate::document::Kind as JsonKind;
use crate::model::Guard;
use crate::naming::without_hash;

impl<'a> Lowerer<'a> {
    /// Gives each branch of a union without tags the words that best tell it from the others.
    pub(super) fn describe(&self, branches: &mut [Branch<'a>], guards: &[Vec<Guard>]) {
        let descriptions: Vec<_> = branches
            .iter()
            .zip(guards)
            .map(|(it, guards)| self.descriptions(it, guards))
            .collect();
        let mut uses = HashMap::<&str, usize>::new();
        for words in descriptions.iter().flatten() {
            *uses.entry(words).or_default() += 1;
        }
        let mut taken = HashSet::new();
        let mut alternatives = crate::naming::Alternatives::default();
        for (branch, words) in branches.iter_mut().zip(&descriptions) {
            let best = words
                .iter()
                .find(|words| uses[words.as_str()] == 1)
                .or(words.first());
            let first = best.map_or("value", String::as_str);
            let keys = std::iter::repeat_with(|| alternatives.next(first));
            branch.key = keys
                .into_iter()
                .find(|key| taken.insert(key.clone()))
                .unwrap_or_default();
        }
    }

    fn descriptions(&self, branch: &Branch<'a>, guards: &[Guard]) -> IndexSet<String> {
        let name_of = |key: &str| Some(without_hash(&self.document.schemas.get(key)?.name));
        let mut words: IndexSet<String> = branch.definition.and_then(name_of).into_iter().collect();
        let unspent = branch
            .facets
            .own()
            .filter(|it| it.spent == Spent::default());
        words.extend(
            unspent
                .filter_map(|it| it.schema.title.clone())
                .filter(|title| title.len() <= 40),
        );
        match branch.kind() {
            Some(JsonKind::Object) => {
                let constants = guards.iter().filter_map(|guard| match guard {
                    Guard::Fixed(_, value) if value.contains(char::is_alphabetic) => {
                        Some(value.clone())
                    }
                    _ => None,
                });
                words.extend(sorted(constants));
                words.insert("object".into());
                words.extend(sorted(branch.facets.required()));
                words.extend(sorted(branch.facets.properties().into_keys()));
            }
            Some(JsonKind::Array) => {
                words.insert("list".into());
                let items =
                    self.gather(&branch.facets.inner(|it| it.items.as_deref(), &Step::Item));
                let named = items
                    .own()
                    .find_map(|it| name_of(it.schema.reference.as_deref()?));
                let item =
                    named.or_else(|| items.kinds()?.first().map(|&kind| word_for(kind).into()));
                words.extend(item.map(|item| format!("{item} list")));
            }
            Some(kind) => {
                let is_enum = !strings(&branch.facets).is_empty() && kind == JsonKind::String;
                words.insert(if is_enum { "known" } else { word_for(kind) }.into());
                words.extend(branch.facets.last(|schema| schema.format.clone()));
            }
            None => words.extend(sorted(branch.facets.required())),
        }
        words
    }
}

/// The order of a schema's keys must not show in a name.
fn sorted(
    words: impl IntoIterator<Item = impl Into<String>>,
) -> std::collections::BTreeSet<String> {
    words.into_iter().map(Into::into).collect()
}

fn word_for(kind: JsonKind) -> &'static str {
    match kind {
        JsonKind::Boolean => "bool",
        JsonKind::Integer => "integer",
        JsonKind::Number => "number",
        JsonKind::String => "text",
        JsonKind::Array => "list",
        JsonKind::Object => "object",
    }
}
