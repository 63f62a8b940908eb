//! Inheritance: which definitions extend which, by naming them in their `allOf`.

use std::collections::{HashMap, HashSet};

use super::subschemas::Subschemas;
use crate::document::{Discriminator, Document, Schema};

pub struct Inheritance<'a> {
    document: &'a Document,
    /// From a definition to those that name it in their `allOf`.
    children: HashMap<&'a str, Vec<&'a str>>,
    /// The definitions that a mapping leads to.
    mapped: HashSet<&'a str>,
}

impl<'a> Inheritance<'a> {
    pub fn new(document: &'a Document) -> Self {
        let mut children = HashMap::<_, Vec<_>>::new();
        let mut mapped = HashSet::new();
        for (key, definition) in &document.schemas {
            for part in parts(&definition.schema) {
                // A bare `$ref` is another name for the parent, not a child of it.
                let is_alias = std::ptr::eq(part, &definition.schema) && part.properties.is_empty();
                if let Some(parent) = &part.reference
                    && !is_alias
                    && definition.is_component
                {
                    children
                        .entry(parent.as_str())
                        .or_default()
                        .push(key.as_str());
                }
                let mappings = part.discriminator.iter().flat_map(|it| it.mapping.values());
                mapped.extend(mappings.map(String::as_str));
            }
        }
        Self {
            document,
            children,
            mapped,
        }
    }

    /// The discriminator that a definition declares itself.
    pub fn discriminator(&self, key: &str) -> Option<&'a Discriminator> {
        let mut parts = parts(&self.document.schemas.get(key)?.schema).into_iter();
        parts.find_map(|part| part.discriminator.as_deref())
    }

    /// Whether a definition that adds nothing to its parent still needs a type of its own,
    /// because a tag picks it: `Cat: { allOf: [{ $ref: Pet }] }`, where `Pet` has a discriminator.
    pub fn is_child(&self, key: &str, schemas: &Subschemas<'a>) -> bool {
        let extends = schemas
            .own()
            .any(|subschema| !subschema.schema.all_of.is_empty());
        let has_parent = schemas
            .any(|it| it.discriminator.is_some() && it.one_of.is_empty() && it.any_of.is_empty());
        let is_component = (self.document.schemas.get(key)).is_some_and(|it| it.is_component);
        extends && is_component && (has_parent || self.mapped.contains(key))
    }

    /// The definitions that extend `parent` and that `property` can pick.
    pub fn descendants(&self, parent: &str, property: &str) -> Vec<&'a str> {
        let mut found = indexmap::IndexSet::new();
        let mut pending = vec![parent];
        while let Some(key) = pending.pop() {
            for &child in self.children.get(key).into_iter().flatten() {
                let has_other_tag =
                    (self.discriminator(child)).is_some_and(|it| it.property != property);
                if found.insert(child) && !has_other_tag {
                    pending.push(child);
                }
            }
        }
        found.into_iter().collect()
    }
}

/// A schema and the members of its `allOf`, however nested.
fn parts(schema: &Schema) -> Vec<&Schema> {
    let mut parts = vec![schema];
    let mut next = 0;
    while let Some(part) = parts.get(next) {
        parts.extend(&part.all_of);
        next += 1;
    }
    parts
}
