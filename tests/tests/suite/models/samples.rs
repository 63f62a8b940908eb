//! JSON values for `samples.rs` and `mutations.rs` in `programs/models` to try a crate's types on.

use std::collections::BTreeSet;

use infobip_tests::scratch::Scratch;
use serde_json::{Value, json};

use super::documents::{entries, items, resolved};

/// What must be true of a sample.
#[derive(Debug, Clone, Copy)]
pub enum Claim {
    /// It is written back exactly as it came.
    Kept,
    /// No part of it is held as `Unrecognized`.
    Typed,
    WithinLimits,
    BeyondLimits,
    /// It cannot be read.
    Refused,
}

pub const SOUND: &[Claim] = &[Claim::Kept, Claim::Typed, Claim::WithinLimits];

/// A JSON example of a request or a reply.
pub struct Example<'a> {
    /// Such as `PUT /oven request zeroes`.
    pub label: String,
    pub is_request: bool,
    pub rust_type: &'a Value,
    pub value: &'a Value,
}

pub fn body_examples<'a>(document: &'a Value, manifest: &'a Value) -> Vec<Example<'a>> {
    let mut found = Vec::new();
    for (key, entry) in entries(&manifest["operations"]) {
        let (method, path) = key.split_once(' ').unwrap();
        let operation = &document["paths"][path][method.to_lowercase()];
        let replies = entries(&operation["responses"])
            .map(|(status, reply)| (status.as_str(), reply, &entry["responses"][status]));
        let request = ("request", &operation["requestBody"], &entry["request"]);
        for (role, body, rust_type) in replies.chain([request]) {
            let media = &resolved(document, body)["content"]["application/json"];
            let named = entries(&media["examples"])
                .map(|(name, example)| (name.as_str(), &resolved(document, example)["value"]));
            // A bare string in this place is prose.
            let values = (named.chain([("example", &media["example"])]))
                .filter(|(_, value)| value.is_object() || value.is_array());
            found.extend(values.map(|(name, value)| Example {
                label: format!("{key} {role} {name}"),
                is_request: role == "request",
                rust_type,
                value,
            }));
        }
    }
    found
}

/// The JSON examples of webhooks. Their labels have a 200, since each must be read as a success is.
pub fn webhook_examples<'a>(document: &'a Value, manifest: &'a Value) -> Vec<Example<'a>> {
    let mut found = Vec::new();
    for (key, entry) in entries(&manifest["webhooks"]) {
        let body = resolved(document, &document["webhooks"][key]["post"]["requestBody"]);
        let examples = entries(&body["content"]["application/json"]["examples"]);
        let examples = examples.map(|(name, example)| Example {
            label: format!("webhook {key} 200 {name}"),
            is_request: false,
            rust_type: &entry["request"],
            value: &resolved(document, example)["value"],
        });
        found.extend(examples.filter(|example| example.value.is_object()));
    }
    found
}

#[derive(Default)]
pub struct Samples(Vec<Value>);

impl Samples {
    /// `rust_type` is an entry of `manifest.json`.
    pub fn add(&mut self, label: &str, rust_type: &Value, value: &Value, claims: &[Claim]) {
        assert!(rust_type.is_string(), "{label} has no type");
        let claims: Vec<_> = claims.iter().map(|claim| format!("{claim:?}")).collect();
        self.0
            .push(json!({"label": label, "type": rust_type, "value": value, "claims": claims}));
    }

    /// Adds the values that the schemas list, as the top of `shapes.yaml` explains.
    pub fn add_listed(&mut self, document: &Value, manifest: &Value) {
        let lists: [(_, &[_]); 4] = [
            ("examples", SOUND),
            ("x-kept", &[Claim::Kept]),
            ("x-refused", &[Claim::Refused]),
            ("x-beyond-limits", &[Claim::Kept, Claim::BeyondLimits]),
        ];
        for (name, schema) in entries(&document["components"]["schemas"]) {
            for (list, claims) in lists {
                for value in items(&schema[list]) {
                    self.add(name, &manifest["schemas"][name], value, claims);
                }
            }
        }
    }

    pub fn write(&self, scratch: &Scratch) {
        scratch.write("tests/types.in", &self.table("trip"));
        scratch.write("tests/samples.json", &json!(self.0).to_string());
    }

    /// Writes them as the replies to be mutated.
    pub fn write_replies(&self, scratch: &Scratch) {
        scratch.write("tests/replies.in", &self.table("read"));
        scratch.write("tests/replies.json", &json!(self.0).to_string());
    }

    /// Each type's name, with its instance of a generic function.
    fn table(&self, function: &str) -> String {
        let types = self.0.iter().map(|it| it["type"].as_str().unwrap());
        let rows: String = (types.collect::<BTreeSet<_>>().iter())
            .map(|name| format!("    ({name:?}, {function}::<{name}>),\n"))
            .collect();
        format!("&[\n{rows}]\n")
    }
}
