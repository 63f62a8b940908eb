//! Which product each operation belongs to.
//!
//! A tag is no part of the API, so an operation stays in the product that an earlier run gave it.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;
use openapiv3::Tag;

use crate::config::Config;
use crate::diagnostic::Error;
use crate::document::{Document, Endpoint};
use crate::model::{Module, ModuleId};
use crate::text::hint;

/// The product of operations that have no tag.
const UNTAGGED: &str = "api";

/// Where an endpoint belongs.
pub struct Home<'a> {
    pub endpoint: &'a Endpoint,
    /// The tag by which its product is known.
    pub product: &'a str,
    /// The first of its tags that is a product today, and the tags after that.
    tag: &'a str,
    pub sections: &'a [String],
    /// `None` if its product is not among the chosen ones.
    pub module: Option<ModuleId>,
}

/// The modules, and the home of each endpoint. `earlier` has, for each endpoint, the product that
/// it had in an earlier run.
pub fn products<'a>(
    document: &'a Document,
    config: &Config,
    earlier: &[Option<&'a str>],
) -> Result<(Vec<Module>, Vec<Home<'a>>), Error> {
    let settings = &config.settings;
    let mut homes = by_tags(document, config);
    let heirs = heirs(&homes, earlier, settings.products.is_empty());
    // Each product, with the tag that the document has for it today.
    let mut all = BTreeMap::new();
    for (at, home) in homes.iter_mut().enumerate() {
        let kept = earlier.get(at).and_then(Option::as_ref);
        home.product = kept.or(heirs.get(home.tag)).unwrap_or(&home.tag);
        all.entry(home.product).or_insert(home.tag);
    }

    let is_known = |tag: &str| all.contains_key(tag) || heirs.contains_key(tag);
    let unknown = settings.products.iter().filter(|tag| !is_known(tag));
    Error::if_any(unknown.map(|tag| {
        let hint = hint(tag, all.keys().copied());
        let message = format!("{} has no product `{tag}`{hint}", document.file);
        config.diagnostic("products", message)
    }))?;

    let wanted = settings.lowered_products();
    let names = |tag: &str, name| tag == name || heirs.get(tag) == Some(&name);
    all.retain(|&name, _| wanted.is_empty() || wanted.iter().any(|tag| names(tag, name)));
    let declared = document.tags.iter().enumerate();
    let declared: HashMap<_, _> = declared.map(|(at, tag)| (&*tag.name, (at, tag))).collect();
    let (mut modules, mut ids) = (vec![Module::default()], HashMap::new());
    for (name, today) in all {
        let tag = declared.get(name).or(declared.get(today)).map(|own| own.1);
        ids.insert(name, ModuleId(modules.len()));
        modules.push(Module {
            tag: name.into(),
            title: tag.map_or(name, title_of).into(),
            description: tag.and_then(|tag| tag.description.clone()),
            sections: BTreeMap::new(),
        });
    }
    for home in &mut homes {
        home.module = ids.get(home.product).copied();
        if let Some(module) = home.module.filter(|_| !home.endpoint.is_webhook) {
            let tags = home.sections.iter().filter_map(|tag| declared.get(&**tag));
            let sections = tags.map(|&(at, tag)| (tag.name.clone(), (at, title_of(tag).into())));
            modules[module.0].sections.extend(sections);
        }
    }
    Ok((modules, homes))
}

/// An endpoint's product is the first of its tags that the document marks as one, or else its first.
fn by_tags<'a>(document: &'a Document, config: &Config) -> Vec<Home<'a>> {
    let mark = config.settings.document.product_tag.as_ref();
    let is_marked = |tag: &Tag| Some(tag.extensions.get(&mark?.key)? == &mark?.value);
    let marked = (document.tags.iter()).filter(|tag| is_marked(tag) == Some(true));
    let marked: HashSet<_> = marked.map(|tag| &tag.name).collect();
    let home = |endpoint: &'a Endpoint| {
        let position = endpoint.tags.iter().position(|tag| marked.contains(tag));
        let (tag, sections) = match &endpoint.tags[position.unwrap_or(0)..] {
            [tag, sections @ ..] => (tag.as_str(), sections),
            none => (UNTAGGED, none),
        };
        Home {
            endpoint,
            product: tag,
            tag,
            sections,
            module: None,
        }
    };
    document.endpoints.iter().map(home).collect()
}

/// For each tag that has taken over the operations of another product, that product.
///
/// A new endpoint goes where the known ones of its tag are, if they are most of the tag's, or if the tag
/// has taken the place of another. Unless the lock `knows_all` products, an unknown one need not be new.
fn heirs<'a>(
    homes: &[Home<'a>],
    earlier: &[Option<&'a str>],
    knows_all: bool,
) -> HashMap<&'a str, &'a str> {
    let tags = homes.iter().map(|home| home.tag);
    let by_tag = tags.zip(earlier.iter().copied()).into_group_map();
    let heirs = by_tag.iter().filter_map(|(&tag, products)| {
        let counts = products.iter().flatten().counts();
        let (count, &&product) = counts.iter().map(|(name, count)| (count, name)).max()?;
        let follows = (knows_all && !by_tag.contains_key(product)) || 2 * count > products.len();
        (follows && !counts.contains_key(&tag)).then_some((tag, product))
    });
    heirs.collect()
}

fn title_of(tag: &Tag) -> &str {
    let title = tag.extensions.get("x-displayName");
    title.and_then(|title| title.as_str()).unwrap_or(&tag.name)
}
