//! Keywords that no Rust type holds, as text that two documents can be compared by.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use indexmap::IndexMap;
use serde_json::Value;

use super::node::{Node, NodeId, is_about_the_wire};
use crate::text::is_one_of;

/// The schemas that a rule refers to.
type Referred<'a> = IndexMap<NodeId, Node<'a>>;

/// Keywords whose keys are the names of properties.
const BY_NAME: &str =
    "properties patternProperties dependentSchemas dependentRequired dependencies";
const MOST_REFERRED_SCHEMAS: usize = 20;
const MOST_CHARACTERS: usize = 200;
/// This much of a rule's text counts as one object, which bounds the time that rules take.
const BYTES_PER_OBJECT: usize = 256;

/// The keyword and its value. A digest stands for the end of a long one, and for what it refers to.
pub fn rule_of(keyword: &str, node: &Node) -> (String, String) {
    let mut referred = IndexMap::new();
    let text = canonical(keyword, node, &mut referred).to_string();
    let mut parts = BTreeSet::from([text.clone()]);
    let mut is_within_limit = node.report.count(text.len() / BYTES_PER_OBJECT);
    for index in 0..MOST_REFERRED_SCHEMAS {
        if let Some((_, schema)) = referred.get_index(index).filter(|_| is_within_limit) {
            let part = canonical("", &schema.clone(), &mut referred).to_string();
            is_within_limit = node.report.count(part.len() / BYTES_PER_OBJECT);
            parts.insert(part);
        }
    }
    let mut shown: String = text.chars().take(MOST_CHARACTERS).collect();
    if shown != text || !referred.is_empty() {
        let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one(parts);
        shown += &format!(" … {:08x}", digest as u32);
    }
    (keyword.into(), shown)
}

/// The value of a keyword without what means nothing: annotations, and the order of keys
/// and of sets.
fn canonical<'a>(keyword: &str, node: &Node<'a>, referred: &mut Referred<'a>) -> Value {
    let read = |child: &Node<'a>| {
        let inner = match child.key {
            _ if keyword == "const" || keyword == "enum" => "const",
            _ if node.value.is_array() => "",
            _ if is_one_of(BY_NAME, keyword) && child.value.is_array() => "required",
            _ if is_one_of(BY_NAME, keyword) => "",
            "title" | "default" | "deprecated" | "writeOnly" => return None,
            key => is_about_the_wire(key).then_some(key)?,
        };
        Some((child.key, canonical(inner, child, referred)))
    };
    let mut children: Vec<_> = node.children().iter().filter_map(read).collect();
    // The items of a list have no keys, and so stay as they are.
    children.sort_by_key(|(key, _)| *key);
    match node.value {
        Value::String(reference) if keyword == "$ref" => {
            let target = node.locate(reference).ok().flatten();
            referred.extend(target.map(|target| (target.id(), target)));
            // A schema's name means nothing either.
            "…".into()
        }
        Value::Array(_) => {
            let mut items: Vec<_> = children.into_iter().map(|(_, item)| item).collect();
            if is_one_of("enum required type allOf oneOf anyOf", keyword) {
                items.sort_by_cached_key(Value::to_string);
            }
            items.into()
        }
        Value::Object(_) => children.into_iter().collect(),
        other => other.clone(),
    }
}
