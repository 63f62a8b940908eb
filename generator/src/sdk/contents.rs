//! The list of operations on a product's page.

use std::collections::HashSet;

use super::{Method, Module, Sdk};

/// The order of the operations of one path.
const VERBS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];

/// Its title, after those of the sections around it, and its operations: successors, then other current
/// calls, then superseded ones. Operations that are in no section have no title.
type Section<'a> = (Vec<&'a str>, Vec<&'a Method<'a>>);

impl Sdk<'_> {
    /// In the order of the document's tags. A section with no current call comes last.
    pub fn sections<'a>(&'a self, module: &'a Module) -> Vec<Section<'a>> {
        let declared = &module.product.sections;
        let rank = |tag| (declared.get(tag).map_or(usize::MAX, |own| own.0), tag);
        let mut methods: Vec<_> = self.methods_of(module).collect();
        let successors = methods.iter().filter_map(|method| method.plan.successor);
        let successors: HashSet<_> = successors.map(|at| &self.methods[at].key).collect();
        methods.sort_by_cached_key(|&method| {
            let section: Vec<_> = method.sections.iter().map(rank).collect();
            let standing = (method.is_superseded(), !successors.contains(&method.key));
            let verb = VERBS.iter().position(|verb| *verb == method.method);
            (section, standing, &method.path, verb.unwrap_or(VERBS.len()))
        });
        let title = |tag: &'a String| declared.get(tag).map_or(tag, |section| &section.1).as_str();
        let titles = |method: &'a Method| method.sections.iter().map(title).collect();
        let groups = methods.chunk_by(|a, b| a.sections == b.sections);
        let mut sections: Vec<Section> = groups.map(|own| (titles(own[0]), own.to_vec())).collect();
        sections.sort_by_key(|(titles, methods)| !titles.is_empty() && methods[0].is_superseded());
        sections
    }
}

impl Method<'_> {
    pub fn is_superseded(&self) -> bool {
        self.docs.deprecated || self.plan.successor.is_some()
    }
}
