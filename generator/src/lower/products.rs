//! Which product each operation belongs to.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use openapiv3::Tag;

use crate::config::Config;
use crate::diagnostic::Error;
use crate::document::{Document, Endpoint};
use crate::model::{Module, ModuleId};
use crate::text::hint;

/// The product of operations that have no tag.
const UNTAGGED: &str = "api";

#[derive(Default)]
pub struct Products<'a> {
    pub modules: Vec<Module>,
    /// The tags that the document marks as products. Without any, the first tag is the product.
    marked: BTreeSet<&'a str>,
    chosen: BTreeMap<&'a str, ModuleId>,
}

impl<'a> Products<'a> {
    pub fn new(document: &'a Document, config: &Config) -> Result<Self, Error> {
        let (mut products, mut tags) = (Self::default(), HashMap::new());
        let mark = config.settings.document.product_tag.as_ref();
        for (position, tag) in document.tags.iter().enumerate() {
            tags.insert(&*tag.name, (position, tag));
            if mark.is_some_and(|mark| {
                tag.extensions
                    .get(&mark.key)
                    .is_some_and(|own| *own == mark.value)
            }) {
                products.marked.insert(&tag.name);
            }
        }
        let endpoints = document.endpoints.iter();
        let mut all: BTreeSet<_> = endpoints.map(|own| products.split(own).0).collect();

        let mut faults = Vec::new();
        for tag in (config.settings.products.iter()).filter(|tag| !all.contains(tag.as_str())) {
            let hint = hint(tag, all.iter().copied());
            let message = format!("{} has no product `{tag}`{hint}", document.file);
            faults.push(config.diagnostic("products", message));
        }
        if !faults.is_empty() {
            return Err(Error::new(faults));
        }

        let wanted = config.settings.lowered_products();
        all.retain(|name| wanted.is_empty() || wanted.iter().any(|tag| tag == name));
        products.modules.push(Module::default());
        for (index, name) in all.into_iter().enumerate() {
            let tag = tags.get(name).map(|(_, tag)| *tag);
            products.chosen.insert(name, ModuleId(index + 1));
            products.modules.push(Module {
                tag: name.into(),
                title: tag.map_or(name, title_of).into(),
                description: tag.and_then(|tag| tag.description.clone()),
                ..Module::default()
            });
        }
        for operation in document.endpoints.iter().filter(|own| !own.is_webhook) {
            let Some(module) = products.of(operation) else {
                continue;
            };
            let names = products.split(operation).1.iter();
            for &(position, tag) in names.filter_map(|name| tags.get(&name[..])) {
                let sections = &mut products.modules[module.0].sections;
                sections.insert(tag.name.clone(), (position, title_of(tag).into()));
            }
        }
        Ok(products)
    }

    /// `None` if its product is not among the chosen ones.
    pub fn of(&self, endpoint: &Endpoint) -> Option<ModuleId> {
        self.chosen.get(self.split(endpoint).0).copied()
    }

    /// The first of an endpoint's tags that is a product, and the tags after it.
    pub fn split<'e>(&self, endpoint: &'e Endpoint) -> (&'e str, &'e [String]) {
        let position = (endpoint.tags.iter()).position(|tag| self.marked.contains(tag.as_str()));
        match &endpoint.tags[position.unwrap_or(0)..] {
            [product, sections @ ..] => (product, sections),
            [] => (UNTAGGED, &[]),
        }
    }
}

fn title_of(tag: &Tag) -> &str {
    let title = tag.extensions.get("x-displayName");
    title.and_then(|title| title.as_str()).unwrap_or(&tag.name)
}
