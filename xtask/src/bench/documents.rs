//! Larger and smaller documents, made from the published one.

use std::collections::HashSet;

use serde_json::{Map, Value};

const SCHEMAS: &str = "#/components/schemas/";
/// The length of the hash before the dot in a schema's key.
const HASH_LENGTH: usize = 64;

/// The document with all its products `times` over, under other hashes, paths, ids and tags.
pub fn enlarged(document: &Value, times: usize) -> Value {
    let mut large = document.clone();
    for number in 1..times {
        let mut copy = document.clone();
        visit_texts(&mut copy, &mut |text| {
            if let Some(key) = text.strip_prefix(SCHEMAS) {
                *text = format!("{SCHEMAS}{}", rehashed(key, number));
            }
        });
        let rename = |name: Option<&mut Value>| {
            visit_texts(name.unwrap_or(&mut Value::Null), &mut |text| {
                *text += &format!("-copy{number}")
            });
        };
        for section in ["paths", "webhooks"] {
            for (key, mut item) in take_entries(&mut copy[section]) {
                for operation in item.as_object_mut().into_iter().flat_map(Map::values_mut) {
                    rename(operation.get_mut("operationId"));
                    rename(operation.get_mut("tags"));
                }
                let slash = if section == "paths" { "/" } else { "" };
                large[section][format!("{slash}copy{number}{key}")] = item;
            }
        }
        for (key, schema) in take_entries(&mut copy["components"]["schemas"]) {
            large["components"]["schemas"][rehashed(&key, number)] = schema;
        }
        if let (Some(all), Value::Array(tags)) = (large["tags"].as_array_mut(), copy["tags"].take())
        {
            for mut tag in tags {
                rename(tag.get_mut("name"));
                all.push(tag);
            }
        }
    }
    large
}

/// The few keys without a hash are shared by all products, and stay so.
fn rehashed(key: &str, number: usize) -> String {
    match key.split_once('.') {
        Some((hash, _)) if hash.len() == HASH_LENGTH && hash.is_ascii() => {
            format!("{number:08x}{}", &key[8..])
        }
        _ => key.into(),
    }
}

/// The operations with this tag, and the schemas that they reach.
pub fn with_tag(document: &Value, tag: &str) -> Value {
    let mut part = document.clone();
    let mut paths = take_entries(&mut part["paths"]);
    paths.retain(|_, item| {
        let mut operations = take_entries(item);
        operations.retain(|_, it| {
            it["tags"]
                .as_array()
                .is_some_and(|tags| tags.contains(&tag.into()))
        });
        let is_used = !operations.is_empty();
        *item = operations.into();
        is_used
    });
    part["paths"] = paths.into();

    let mut schemas = take_entries(&mut part["components"]["schemas"]);
    let mut reached = HashSet::new();
    let mut pending = vec![part["paths"].clone(), part["components"].clone()];
    while let Some(mut value) = pending.pop() {
        visit_texts(&mut value, &mut |text| {
            if let Some(key) = text.strip_prefix(SCHEMAS)
                && reached.insert(key.to_owned())
            {
                pending.extend(schemas.get(key).cloned());
            }
        });
    }
    schemas.retain(|key, _| reached.contains(key));
    part["components"]["schemas"] = schemas.into();
    part
}

fn take_entries(object: &mut Value) -> Map<String, Value> {
    object
        .as_object_mut()
        .map(std::mem::take)
        .unwrap_or_default()
}

fn visit_texts(value: &mut Value, visit: &mut impl FnMut(&mut String)) {
    match value {
        Value::String(text) => visit(text),
        Value::Array(items) => items.iter_mut().for_each(|it| visit_texts(it, visit)),
        Value::Object(entries) => entries.values_mut().for_each(|it| visit_texts(it, visit)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn key(hash: &str, name: &str) -> String {
        format!("{}.{name}", hash.repeat(HASH_LENGTH))
    }

    fn reference(key: &str) -> Value {
        json!({ "$ref": format!("{SCHEMAS}{key}") })
    }

    fn document() -> Value {
        let operation = |tag, key: String| json!({ "get": { "operationId": tag, "tags": [tag], "x": reference(&key) } });
        json!({
            "tags": [{ "name": "people" }, { "name": "sms" }],
            "paths": { "/people": operation("people", key("a", "Person")), "/sms": operation("sms", key("b", "Text")) },
            "components": { "schemas": { key("a", "Person"): reference("Shared"), key("b", "Text"): {}, "Shared": {} } },
        })
    }

    #[test]
    fn a_copy_shares_only_the_schemas_without_a_hash() {
        let large = enlarged(&document(), 3);
        let person = format!("00000002{}", &key("a", "Person")[8..]);
        let operation = json!({ "operationId": "people-copy2", "tags": ["people-copy2"], "x": reference(&person) });
        assert_eq!(large["paths"]["/copy2/people"]["get"], operation);
        assert_eq!(large["tags"][4]["name"], "people-copy2");
        let schemas = large["components"]["schemas"].as_object().unwrap();
        assert_eq!(
            (schemas.len(), &schemas[&person]),
            (7, &reference("Shared"))
        );
    }

    #[test]
    fn a_product_keeps_only_what_it_reaches() {
        let people = with_tag(&document(), "people");
        let keys = |object: &Value| {
            object
                .as_object()
                .unwrap()
                .keys()
                .cloned()
                .collect::<Vec<_>>()
        };
        assert_eq!(keys(&people["paths"]), ["/people"]);
        assert_eq!(
            keys(&people["components"]["schemas"]),
            [key("a", "Person"), "Shared".into()]
        );
    }
}
