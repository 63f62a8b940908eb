//! Which product each operation belongs to.
//!
//! A tag is no part of the API, so an operation stays in the product that an earlier run gave it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use openapiv3::Tag;

use crate::config::{Config, ProductMark};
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
    /// The product of each known endpoint, by its method and its path or name.
    kept: HashMap<(&'a str, &'a str), &'a str>,
    /// For a tag that has taken over another's operations, that other tag.
    heirs: HashMap<&'a str, &'a str>,
}

impl<'a> Products<'a> {
    /// `earlier` has, for each endpoint, the product that it had in an earlier run.
    pub fn new(
        document: &'a Document,
        config: &Config,
        earlier: &[Option<&'a str>],
    ) -> Result<Self, Error> {
        let (mut products, mut tags) = (Self::default(), HashMap::new());
        let mark = config.settings.document.product_tag.as_ref();
        for (position, tag) in document.tags.iter().enumerate() {
            tags.insert(&*tag.name, (position, tag));
            let has_mark = |mark: &ProductMark| Some(tag.extensions.get(&mark.key)? == &mark.value);
            if mark.and_then(has_mark) == Some(true) {
                products.marked.insert(&tag.name);
            }
        }
        let knows_all = config.settings.products.is_empty();
        products.follow(&document.endpoints, earlier, knows_all);
        // Each product, with the tag that the document has for it today.
        let endpoints = document.endpoints.iter().rev();
        let mut all: BTreeMap<_, _> = endpoints
            .map(|own| (products.home(own), products.split(own).0))
            .collect();
        let is_known = |tag: &str| all.contains_key(tag) || products.heirs.contains_key(tag);

        let mut faults = Vec::new();
        for tag in (config.settings.products.iter()).filter(|tag| !is_known(tag)) {
            let hint = hint(tag, all.keys().copied());
            let message = format!("{} has no product `{tag}`{hint}", document.file);
            faults.push(config.diagnostic("products", message));
        }
        if !faults.is_empty() {
            return Err(Error::new(faults));
        }

        let wanted = config.settings.lowered_products();
        let names = |tag: &str, name| tag == name || products.heirs.get(tag) == Some(&name);
        all.retain(|&name, _| wanted.is_empty() || wanted.iter().any(|tag| names(tag, name)));
        products.modules.push(Module::default());
        for (index, (name, today)) in all.into_iter().enumerate() {
            let tag = tags.get(name).or(tags.get(today)).map(|(_, tag)| *tag);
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
    pub fn of(&self, endpoint: &'a Endpoint) -> Option<ModuleId> {
        self.chosen.get(self.home(endpoint)).copied()
    }

    /// The tag by which an endpoint's product is known.
    pub fn home(&self, endpoint: &'a Endpoint) -> &'a str {
        let tag = self.split(endpoint).0;
        let kept = self.kept.get(&(&endpoint.method[..], &endpoint.path[..]));
        kept.or(self.heirs.get(tag)).unwrap_or(&tag)
    }

    /// A new endpoint goes where the known ones of its tag are, if they are most of the tag's, or if the tag
    /// has taken the place of another. Unless the lock `knows_all` products, an unknown one need not be new.
    fn follow(&mut self, endpoints: &'a [Endpoint], earlier: &[Option<&'a str>], knows_all: bool) {
        let mut by_tag = HashMap::<_, Vec<_>>::new();
        for (endpoint, &product) in endpoints.iter().zip(earlier) {
            let (tag, _) = self.split(endpoint);
            by_tag.entry(tag).or_default().push(product);
            let route = (endpoint.method.as_str(), endpoint.path.as_str());
            self.kept.extend(product.map(|product| (route, product)));
        }
        for (&tag, products) in &by_tag {
            if products.contains(&Some(tag)) {
                continue;
            }
            let mut counts = BTreeMap::<_, usize>::new();
            for &product in products.iter().flatten() {
                *counts.entry(product).or_default() += 1;
            }
            let most = counts.into_iter().max_by_key(|(_, count)| *count);
            let heir = most.filter(|(product, count)| {
                (knows_all && !by_tag.contains_key(product)) || 2 * count > products.len()
            });
            self.heirs.extend(heir.map(|(product, _)| (tag, product)));
        }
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
