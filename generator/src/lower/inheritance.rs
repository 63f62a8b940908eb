//! Inheritance: which definitions extend which, by naming them in their `allOf`.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use super::subschemas::Subschemas;
use crate::document::{Document, Schema};

#[derive(Default)]
pub struct Inheritance<'a> {
    /// From a definition to the components that name it in their `allOf`.
    children: HashMap<&'a str, Vec<&'a str>>,
    /// The property of the discriminator that a definition declares itself.
    tags: HashMap<&'a str, &'a String>,
    /// The definitions that a mapping leads to.
    mapped: HashSet<&'a str>,
}

impl<'a> Inheritance<'a> {
    pub fn new(document: &'a Document) -> Self {
        let mut found = Self::default();
        for (key, definition) in &document.schemas {
            // The definition itself, then the members of its `allOf`, however nested.
            let (mut parts, mut position) = (vec![&definition.schema], 0);
            while let Some(&part) = parts.get(position) {
                // A bare `$ref` is another name for the parent, not a child of it.
                let extends =
                    definition.is_component && (position > 0 || !part.properties.is_empty());
                if let Some(parent) = part.reference.as_deref().filter(|_| extends) {
                    found.children.entry(parent).or_default().push(key);
                }
                if let Some(discriminator) = &part.discriminator {
                    found.tags.entry(key).or_insert(&discriminator.property);
                    (found.mapped).extend(discriminator.mapping.values().map(String::as_str));
                }
                parts.extend(&part.all_of);
                position += 1;
            }
        }
        found
    }

    pub fn tag(&self, key: &str) -> Option<&'a String> {
        self.tags.get(key).copied()
    }

    /// Whether a component that adds nothing to its parent still needs a type of its own,
    /// because a tag picks it: `Cat: { allOf: [{ $ref: Pet }] }`, where `Pet` has a discriminator.
    pub fn is_child(&self, key: &str, schemas: &Subschemas<'a>) -> bool {
        let extends = schemas.own().any(|part| !part.schema.all_of.is_empty());
        let is_parent = |schema: &Schema| {
            schema.discriminator.is_some() && schema.one_of.is_empty() && schema.any_of.is_empty()
        };
        extends && (schemas.any(is_parent) || self.mapped.contains(key))
    }

    /// The definitions that extend `parent` and that `property` can pick.
    pub fn descendants(&self, parent: &str, property: &str) -> IndexSet<&'a str> {
        let (mut found, mut pending) = (IndexSet::new(), vec![parent]);
        while let Some(key) = pending.pop() {
            for &child in self.children.get(key).into_iter().flatten() {
                if found.insert(child) && self.tag(child).is_none_or(|tag| tag == property) {
                    pending.push(child);
                }
            }
        }
        found
    }
}
