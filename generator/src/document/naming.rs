//! A readable name for a schema that is no component, from its place.

use std::path::Path;

use heck::ToUpperCamelCase;

use super::node::Node;
use crate::text::is_one_of;

/// Keys that say nothing about what is under them.
const STRUCTURE: &str = "$defs allOf anyOf components content definitions headers oneOf parameters \
    pathItems paths patternProperties properties requestBodies responses schema schemas webhooks";

/// `/components/responses/NotFound/content/application~1json/schema` is `NotFound`, and
/// `/components/schemas/Book/properties/authors/items` is `BookAuthorsItem`.
pub fn name_of(node: &Node) -> String {
    let stem = || Path::new(node.file.relative_name.as_ref()?).file_stem();
    let mut words: Vec<_> = stem().and_then(|stem| stem.to_str()).into_iter().collect();
    let way: Vec<_> = node.ancestors().collect();
    let mut keyword = "";
    for (depth, step) in way.iter().rev().skip(1).enumerate() {
        let (key, is_index) = (step.key, step.owner().value.is_array());
        let text = |key: &str| step.value[key].as_str();
        let is_status = key == "default" || key.starts_with(|c: char| c.is_ascii_digit());
        // Under some keywords a key is a name that the author chose, whatever it looks like.
        match std::mem::take(&mut keyword) {
            "parameters" if is_index => words.extend(text("name")),
            _ if is_index => words.push(text("title").unwrap_or("Variant")),
            "responses" if key.starts_with('2') => words.push("Response"),
            "responses" if is_status => words.push("Error"),
            "schemas" | "$defs" | "definitions" | "responses" | "requestBodies" | "parameters"
            | "headers" | "pathItems" | "webhooks" | "paths" => words = vec![key],
            "properties" => words.push(key),
            "content" | "patternProperties" => {}
            _ => {
                keyword = key;
                match (key, text("operationId")) {
                    (_, Some(id)) => words = vec![id],
                    ("items", _) => words.push("Item"),
                    ("additionalProperties", _) => words.push("Value"),
                    ("requestBody", _) => words.push("Request"),
                    _ if is_one_of(STRUCTURE, key) => {}
                    _ if depth == 0 => words = vec![key],
                    _ => words.push(key),
                }
            }
        }
    }
    let (first, rest) = words.split_first().unwrap_or((&"Schema", &[]));
    format!("{first}{}", rest.join(" ").to_upper_camel_case())
}
