//! Which product each operation belongs to.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use openapiv3::Tag;

use crate::config::Config;
use crate::diagnostic::Error;
use crate::document::{Document, Endpoint};
use crate::model::{LeftOut, Module, ModuleId};
use crate::text::hint;

/// The product of operations that have no tag.
const UNTAGGED: &str = "api";

pub struct Products<'a> {
    pub modules: Vec<Module>,
    /// The tags that the document marks as products. Without any, the first tag is the product.
    marked: BTreeSet<&'a str>,
    chosen: BTreeMap<&'a str, ModuleId>,
}

/// An operation's product, and its tags below that.
pub struct Product {
    pub module: ModuleId,
    pub sections: Vec<String>,
}

impl<'a> Products<'a> {
    pub fn new(document: &'a Document, config: &Config) -> Result<Self, Error> {
        let mark = config.settings.document.product_tag.as_ref();
        let is_marked = |tag: &&Tag| {
            mark.is_some_and(|it| {
                tag.extensions
                    .get(&it.key)
                    .is_some_and(|value| *value == it.value)
            })
        };
        let marked = document.tags.iter().filter(is_marked);
        let mut products = Self {
            modules: vec![Module::default()],
            marked: marked.map(|tag| tag.name.as_str()).collect(),
            chosen: BTreeMap::new(),
        };
        let endpoints = document.endpoints();
        let all: BTreeSet<_> = endpoints.map(|it| products.split(it).0).collect();

        let wanted = config.settings.lowered_products();
        let unknown = (config.settings.products.iter()).filter(|tag| !all.contains(tag.as_str()));
        let fault = |tag: &String| {
            let hint = hint(tag, all.iter().copied());
            config.diagnostic(
                "products",
                format!("{} has no product `{tag}`{hint}", document.file),
            )
        };
        let faults: Vec<_> = unknown.map(fault).collect();
        if !faults.is_empty() {
            return Err(Error::new(faults));
        }

        let tags = document.tags.iter().enumerate();
        let tags: HashMap<_, _> = tags
            .map(|(position, tag)| (&*tag.name, (position, tag)))
            .collect();
        let is_wanted = |tag: &&str| wanted.is_empty() || wanted.iter().any(|it| it == tag);
        for name in all.into_iter().filter(is_wanted) {
            let tag = tags.get(name);
            products
                .chosen
                .insert(name, ModuleId(products.modules.len()));
            products.modules.push(Module {
                tag: name.into(),
                title: tag.map_or(name, |(_, tag)| title_of(tag)).into(),
                description: tag.and_then(|(_, tag)| tag.description.clone()),
                ..Module::default()
            });
        }
        for Product { module, sections } in document
            .operations
            .iter()
            .filter_map(|it| products.of(it))
            .collect::<Vec<_>>()
        {
            for &(position, tag) in sections.iter().filter_map(|name| tags.get(&name[..])) {
                let section = (position, title_of(tag).into());
                products.modules[module.0]
                    .sections
                    .insert(tag.name.clone(), section);
            }
        }
        Ok(products)
    }

    /// `None` if its product is not among the chosen ones.
    pub fn of(&self, endpoint: &Endpoint) -> Option<Product> {
        let (product, sections) = self.split(endpoint);
        Some(Product {
            module: *self.chosen.get(product)?,
            sections: sections.to_vec(),
        })
    }

    /// The endpoints of the products that are not chosen.
    pub fn left_out(&self, document: &Document) -> LeftOut {
        let mut left_out = LeftOut::default();
        for endpoint in document.endpoints() {
            let (tag, _) = self.split(endpoint);
            if !self.chosen.contains_key(tag) {
                left_out.tags.insert(tag.into());
                left_out.operation_ids.insert(id_of(endpoint));
                left_out
                    .roots
                    .push(format!("{} {}", endpoint.method, endpoint.path));
            }
        }
        left_out
    }

    /// The first of an endpoint's tags that is a product, and the tags after it.
    fn split<'e>(&self, endpoint: &'e Endpoint) -> (&'e str, &'e [String]) {
        let position = (endpoint.tags.iter()).position(|tag| self.marked.contains(tag.as_str()));
        match endpoint.tags[position.unwrap_or(0)..].split_first() {
            Some((product, sections)) => (product, sections),
            None => (UNTAGGED, &[]),
        }
    }
}

pub(super) fn id_of(operation: &Endpoint) -> String {
    let described = || describe(&operation.method, &operation.path);
    operation.id.clone().unwrap_or_else(described)
}

/// `GET /rolls/{id}` is "get rolls by id".
fn describe(method: &str, path: &str) -> String {
    let words = path.replace('{', " by ").replace(['}', '/'], " ");
    let mut words: Vec<_> = words.split_whitespace().collect();
    words.extend(words.is_empty().then_some("root"));
    format!("{}-{}", method.to_lowercase(), words.join("-"))
}

fn title_of(tag: &Tag) -> &str {
    let title = tag.extensions.get("x-displayName");
    title.and_then(|title| title.as_str()).unwrap_or(&tag.name)
}
