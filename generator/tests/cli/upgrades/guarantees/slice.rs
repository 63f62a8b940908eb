//! A random part of a real document, small enough to generate hundreds of times.

use fastrand::Rng;
use serde_json::{Value, json};

/// Of paths, webhooks and components, as JSON.
const ENOUGH_BYTES: usize = 8_000;
const MOST_BYTES: usize = 24_000;

/// Some paths and webhooks, with the components that they lead to.
pub fn of(document: &Value, rng: &mut Rng) -> Value {
    let keys = |table: &'static str| {
        let entries = document[table].as_object().into_iter().flatten();
        entries.map(move |(key, _)| (table, key))
    };
    let mut candidates: Vec<_> = keys("paths").chain(keys("webhooks")).collect();
    rng.shuffle(&mut candidates);
    // A path goes first, so that there is an operation to edit.
    let first = candidates.iter().position(|it| it.0 == "paths").unwrap();
    candidates.swap(0, first);

    let mut slice = json!({"paths": {}, "components": {"schemas": {}}});
    for (table, key) in candidates {
        let mut larger = slice.clone();
        larger[table][key] = document[table][key].clone();
        add_components(document, &document[table][key], &mut larger);
        let bytes = larger.to_string().len();
        if bytes <= MOST_BYTES {
            slice = larger;
            if bytes >= ENOUGH_BYTES {
                break;
            }
        }
    }
    for key in ["openapi", "info", "servers", "security", "tags"] {
        if let Some(value) = document.get(key) {
            slice[key] = value.clone();
        }
    }
    if let Some(schemes) = document["components"].get("securitySchemes") {
        slice["components"]["securitySchemes"] = schemes.clone();
    }
    slice
}

fn add_components(document: &Value, value: &Value, slice: &mut Value) {
    match value {
        Value::Array(items) => items
            .iter()
            .for_each(|it| add_components(document, it, slice)),
        Value::Object(map) => map
            .values()
            .for_each(|it| add_components(document, it, slice)),
        Value::String(text) => {
            let mut tokens = text
                .strip_prefix("#/components/")
                .unwrap_or_default()
                .split('/');
            if let (Some(table), Some(key)) = (tokens.next(), tokens.next())
                && let Some(component) = document["components"][table].get(key)
                && slice["components"][table].get(key).is_none()
            {
                slice["components"][table][key] = component.clone();
                add_components(document, component, slice);
            }
        }
        _ => {}
    }
}
