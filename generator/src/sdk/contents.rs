//! The list of operations on a product's page.

use super::{Method, Module, Sdk};

/// The order of the operations of one path.
const VERBS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];

pub struct Section<'a> {
    /// Its title, after those of the sections around it. Empty for operations that are in none.
    pub titles: Vec<&'a str>,
    /// Successors, then other current calls, then superseded ones.
    pub methods: Vec<&'a Method<'a>>,
}

impl Sdk<'_> {
    /// In the order of the document's tags. A section with no current call comes last.
    pub fn sections<'a>(&'a self, module: &'a Module) -> Vec<Section<'a>> {
        let declared = &module.product.sections;
        let order = |method: &Method| {
            let position = |tag: &String| declared.get(tag).map_or(usize::MAX, |section| section.0);
            method
                .sections
                .iter()
                .map(|tag| (position(tag), tag.clone()))
                .collect::<Vec<_>>()
        };
        let mut methods: Vec<_> = self
            .methods
            .iter()
            .filter(|method| method.module == module.id)
            .collect();
        let successors: Vec<_> = methods
            .iter()
            .filter_map(|method| method.successor)
            .collect();
        let is_successor = |key| successors.iter().any(|&at| self.methods[at].key == key);
        methods.sort_by_cached_key(|&method| {
            let standing = (method.is_superseded(), !is_successor(method.key.as_str()));
            let verb = VERBS.iter().position(|verb| *verb == method.method);
            (
                order(method),
                standing,
                &method.path,
                verb.unwrap_or(VERBS.len()),
            )
        });
        let title = |tag: &'a String| declared.get(tag).map_or(tag, |section| &section.1).as_str();
        let sections = methods.chunk_by(|a, b| a.sections == b.sections);
        let mut sections: Vec<_> = sections
            .map(|methods| Section {
                titles: methods[0].sections.iter().map(title).collect(),
                methods: methods.to_vec(),
            })
            .collect();
        sections.sort_by_key(|section| {
            !section.titles.is_empty() && section.methods[0].is_superseded()
        });
        sections
    }
}

impl Method<'_> {
    pub fn is_superseded(&self) -> bool {
        self.docs.deprecated || self.successor.is_some()
    }
}
