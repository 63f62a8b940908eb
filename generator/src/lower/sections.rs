//! The order and the titles of the tags below each product.

use std::collections::HashMap;

use crate::document::Document;
use crate::model::Api;

pub fn describe(api: &mut Api, document: &Document) {
    let tags = document.tags.iter().enumerate();
    let tags: HashMap<_, _> = tags
        .map(|(position, it)| (&it.name, (position, it)))
        .collect();
    for operation in &api.operations {
        for &(position, tag) in operation.sections.iter().filter_map(|it| tags.get(it)) {
            let title = tag.extensions.get("x-displayName");
            let title = title.and_then(|it| it.as_str()).unwrap_or(&tag.name);
            let sections = &mut api.modules[operation.module.0].sections;
            sections.insert(tag.name.clone(), (position, title.into()));
        }
    }
}
