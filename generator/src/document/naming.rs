//! A readable name for a schema that is no component, from its place.

use std::path::Path;

use heck::ToUpperCamelCase;

use super::node::Node;
use super::pointer::unescape;

/// `/components/responses/NotFound/content/application~1json/schema` is `NotFound`, and
/// `/components/schemas/Book/properties/authors/items` is `BookAuthorsItem`.
pub fn name_of(node: &Node) -> String {
    let file = (node.file.relative_name.iter()).filter_map(|name| Path::new(name).file_stem());
    let mut words: Vec<_> = file.map(|stem| stem.display().to_string()).collect();
    let mut value = &node.file.root;
    let mut parent = String::new();
    for (depth, token) in node.pointer.split('/').skip(1).map(unescape).enumerate() {
        let is_index = value.is_array();
        value = match token.parse::<usize>() {
            Ok(index) if is_index => &value[index],
            _ => &value[&token],
        };
        let text = |key: &str| value[key].as_str().map(str::to_owned);
        // Under some keywords a key is a name that the author chose, whatever it looks like.
        let mut is_chosen = true;
        match parent.as_str() {
            "parameters" if is_index => words.extend(text("name")),
            _ if is_index => words.push(text("title").unwrap_or_else(|| "Variant".into())),
            "responses" if token.starts_with('2') => words.push("Response".into()),
            "responses"
                if token == "default" || token.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                words.push("Error".into())
            }
            "schemas" | "$defs" | "definitions" | "responses" | "requestBodies" | "parameters"
            | "headers" | "pathItems" | "webhooks" | "paths" => words = vec![token.clone()],
            "properties" => words.push(token.clone()),
            "content" | "patternProperties" => {}
            _ => {
                is_chosen = false;
                match (token.as_str(), text("operationId")) {
                    (_, Some(id)) => words = vec![id],
                    ("items", _) => words.push("Item".into()),
                    ("additionalProperties", _) => words.push("Value".into()),
                    ("requestBody", _) => words.push("Request".into()),
                    (keyword, _) if STRUCTURE.split(' ').any(|key| key == keyword) => {}
                    _ if depth == 0 => words = vec![token.clone()],
                    _ => words.push(token.clone()),
                }
            }
        }
        parent = if is_chosen { String::new() } else { token };
    }
    match &words[..] {
        [] => "Schema".into(),
        [only] => only.clone(),
        [first, rest @ ..] => format!("{first}{}", rest.join(" ").to_upper_camel_case()),
    }
}

/// Keys that say nothing about what is under them.
const STRUCTURE: &str = "$defs allOf anyOf components content definitions headers oneOf parameters \
    pathItems paths patternProperties properties requestBodies responses schema schemas webhooks";
