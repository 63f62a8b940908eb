//! The words that name the variants of a union without tags.

use std::collections::HashSet;

use indexmap::IndexSet;
use itertools::Itertools;

use super::branch::Branch;
use super::schema::Lowerer;
use super::site::Edge;
use crate::document::Kind as JsonKind;
use crate::model::Guard;
use crate::text::Alternatives;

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
    pub fn describe(&self, branches: &mut [Branch<'a>]) {
        let descriptions: Vec<_> = branches.iter().map(|own| self.descriptions(own)).collect();
        let uses = descriptions.iter().flatten().counts();
        let (mut taken, mut alternatives) = (HashSet::new(), Alternatives::default());
        for (branch, words) in branches.iter_mut().zip(&descriptions) {
            let unique = words.iter().find(|words| uses[words] == 1);
            let best = unique.or(words.first()).map_or("value", String::as_str);
            branch.key = alternatives.next(best);
            while !taken.insert(branch.key.clone()) {
                branch.key = alternatives.next(best);
            }
        }
    }

    /// What a branch could be called, the best first. Keys are sorted, since their order in a schema
    /// must not show in a name.
    fn descriptions(&self, branch: &Branch<'a>) -> IndexSet<String> {
        let schemas = &branch.schemas;
        let name = branch.definition.and_then(|key| self.name_of(key));
        let titles = schemas.titles().filter(|text| text.len() <= 40);
        let mut words: IndexSet<_> = name.into_iter().chain(titles).collect();
        let required = schemas.required().into_iter().sorted().map_into();
        match branch.kind() {
            Some(JsonKind::Object) => {
                let constants = branch.guards.iter().filter_map(|guard| match guard {
                    Guard::Fixed(_, value) if value.contains(char::is_alphabetic) => Some(value),
                    _ => None,
                });
                words.extend(constants.sorted().cloned());
                words.insert("object".into());
                words.extend(required);
                words.extend(schemas.properties().into_keys().sorted().map_into());
            }
            Some(JsonKind::Array) => {
                words.insert("list".into());
                let items = schemas.inner(Edge::Item);
                let named = items.references().find_map(|key| self.name_of(key));
                let item = named.or_else(|| Some(word_for(*items.kinds()?.first()?).into()));
                words.extend(item.map(|item| format!("{item} list")));
            }
            Some(kind) => {
                let is_enum = !schemas.strings().is_empty() && kind == JsonKind::String;
                words.insert(if is_enum { "known" } else { word_for(kind) }.into());
                words.extend(schemas.format().map(String::from));
            }
            None => words.extend(required),
        }
        words
    }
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
