//! Inheritance: which definitions extend which, and the tag that picks each child.

use std::collections::{HashMap, HashSet};

use super::facets::{Facet, Facets};
use crate::document::{Discriminator, Document, Schema};
use crate::naming::without_hash;

pub struct Families<'a> {
    document: &'a Document,
    /// From a definition to those that name it in their `allOf`.
    heirs: HashMap<&'a str, Vec<&'a str>>,
    /// The definitions that a mapping leads to.
    mapped: HashSet<&'a str>,
}

impl<'a> Families<'a> {
    pub fn new(document: &'a Document) -> Self {
        let mut heirs = HashMap::<_, Vec<_>>::new();
        let mut mapped = HashSet::new();
        for (key, definition) in &document.schemas {
            for part in parts(&definition.schema) {
                // A bare `$ref` is another name for the parent, not a child of it.
                let is_alias = std::ptr::eq(part, &definition.schema) && part.properties.is_empty();
                if let Some(parent) = part
                    .reference
                    .as_deref()
                    .filter(|_| !is_alias && definition.is_component)
                {
                    heirs.entry(parent).or_default().push(key.as_str());
                }
                let mappings = part.discriminator.iter().flat_map(|it| it.mapping.values());
                mapped.extend(mappings.map(String::as_str));
            }
        }
        Self {
            document,
            heirs,
            mapped,
        }
    }

    /// The discriminator that a definition declares itself.
    pub fn discriminator(&self, key: &str) -> Option<&'a Discriminator> {
        let definition = self.document.schemas.get(key)?;
        parts(&definition.schema)
            .into_iter()
            .find_map(|part| part.discriminator.as_deref())
    }

    /// Whether a definition that adds nothing to its parent still needs a type of its own.
    pub fn is_child(&self, key: &str, facets: &Facets<'a>) -> bool {
        let extends = facets.own().any(|facet| !facet.schema.all_of.is_empty());
        let has_parent = facets
            .any(|it| it.discriminator.is_some() && it.one_of.is_empty() && it.any_of.is_empty());
        let is_component = self
            .document
            .schemas
            .get(key)
            .is_some_and(|it| it.is_component);
        extends && is_component && (has_parent || self.mapped.contains(key))
    }

    /// The definitions that extend `parent` and that `property` can pick.
    pub fn descendants(&self, parent: &str, property: &str) -> Vec<&'a str> {
        let mut found = indexmap::IndexSet::new();
        let mut pending = vec![parent];
        while let Some(key) = pending.pop() {
            for &heir in self.heirs.get(key).into_iter().flatten() {
                let has_other_tag = self
                    .discriminator(heir)
                    .is_some_and(|it| it.property != property);
                if found.insert(heir) && !has_other_tag {
                    pending.push(heir);
                }
            }
        }
        found.into_iter().collect()
    }

    /// The tags of a child that no mapping names: the values that it narrows the property to,
    /// or else its own name. None if the parent's enum rules that name out.
    pub fn implied_tags(
        &self,
        child: &Facets<'a>,
        key: Option<&str>,
        parent: &Facets<'a>,
        property: &str,
    ) -> Vec<String> {
        let allowed = |facets: &Facets<'a>| {
            let values = Facets::gather(self.document, &facets.property(property)).values()?;
            Some(
                values
                    .into_iter()
                    .map(super::facets::text_of)
                    .collect::<Vec<_>>(),
            )
        };
        let name = key
            .and_then(|key| self.document.schemas.get(key))
            .map(|it| without_hash(&it.name));
        match (allowed(child), allowed(parent)) {
            (Some(own), _) if name.as_ref().is_some_and(|name| own.contains(name)) => {
                name.into_iter().collect()
            }
            (Some(own), Some(inherited)) if own == inherited && own.len() > 1 => Vec::new(),
            (Some(own), _) => own,
            (None, _) => name.into_iter().collect(),
        }
    }

    pub fn facets(&self, key: &str) -> Facets<'a> {
        Facets::gather(
            self.document,
            Facet::of_definition(self.document, key).as_slice(),
        )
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
