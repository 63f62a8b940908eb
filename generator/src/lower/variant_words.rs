//! The words that name the variants of a union without tags.

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexSet;

use super::branch::Branch;
use super::schema::Lowerer;
use super::site::Edge;
use super::subschemas::Resolved;
use crate::document::Kind as JsonKind;
use crate::model::Guard;

impl<'a> Lowerer<'a> {
    /// Gives each branch of a union without tags the words that best tell it from the others:
    /// the first of its descriptions that no other branch has.
    ///
    /// ```yaml
    /// oneOf:
    ///   - $ref: Cat                                # Cat
    ///   - { type: array, items: { $ref: Cat } }    # list
    ///   - properties: { type: { const: image } }   # image
    /// ```
    pub fn describe(&self, branches: &mut [Branch<'a>], guards: &[Vec<Guard>]) {
        let descriptions: Vec<_> = (branches.iter().zip(guards))
            .map(|(branch, guards)| self.descriptions(branch, guards))
            .collect();
        let mut uses = HashMap::<&str, usize>::new();
        for words in descriptions.iter().flatten() {
            *uses.entry(words).or_default() += 1;
        }
        let mut taken = HashSet::new();
        let mut alternatives = crate::text::Alternatives::default();
        for (branch, words) in branches.iter_mut().zip(&descriptions) {
            let unique = words.iter().find(|words| uses[words.as_str()] == 1);
            let best = unique.or(words.first()).map_or("value", String::as_str);
            branch.key = alternatives.next(best);
            while !taken.insert(branch.key.clone()) {
                branch.key = alternatives.next(best);
            }
        }
    }

    /// What a branch could be called, the best first.
    fn descriptions(&self, branch: &Branch<'a>, guards: &[Guard]) -> IndexSet<String> {
        let name = branch.definition.and_then(|key| self.name_of(key));
        let own = (branch.schemas.own()).filter(|part| part.resolved == Resolved::default());
        let titles =
            own.filter_map(|part| part.schema.title.clone().filter(|text| text.len() <= 40));
        let mut words: IndexSet<_> = name.into_iter().chain(titles).collect();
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
                words.extend(sorted(branch.schemas.required()));
                words.extend(sorted(branch.schemas.properties().into_keys()));
            }
            Some(JsonKind::Array) => {
                words.insert("list".into());
                let items = branch.schemas.inner(Edge::Item);
                let named = items.references().find_map(|key| self.name_of(key));
                let item = named.or_else(|| Some(word_for(*items.kinds()?.first()?).into()));
                words.extend(item.map(|item| format!("{item} list")));
            }
            Some(kind) => {
                let is_enum = !branch.schemas.strings().is_empty() && kind == JsonKind::String;
                words.insert(if is_enum { "known" } else { word_for(kind) }.into());
                words.extend(branch.schemas.format().map(String::from));
            }
            None => words.extend(sorted(branch.schemas.required())),
        }
        words
    }
}

/// The order of a schema's keys must not show in a name.
fn sorted(words: impl IntoIterator<Item = impl Into<String>>) -> BTreeSet<String> {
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
