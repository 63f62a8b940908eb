//! Random edits of any document: one or more for each kind of change that `docs/upgrading.md` lists.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use super::super::document::{replace, shuffle_all, with_other_hashes};
use super::super::edits::visit;

/// In the value of each rule that an edit adds, so that the test can find it again.
const MARK: &str = "marked-rule-";

/// The name of a kind of edit.
pub type Kind = &'static str;

/// An edit of one object, which gives `None` if it is not one to work on.
type Edit = fn(&mut Value, &mut Rng) -> Option<()>;

enum Target {
    Schema,
    /// A schema that some request holds.
    SentSchema,
    Operation,
    Parameter,
    Document,
}
use Target::*;

#[rustfmt::skip]
const EDITS: &[(Kind, Target, Edit)] = &[
    ("optional field", Schema, |it, rng| set(it.get_mut("properties")?, &word(rng), scalar(rng))),
    ("required field", Schema, |it, rng| {
        let key = word(rng);
        set(it.get_mut("properties")?, &key, scalar(rng))?;
        push(it, "required", key.into())
    }),
    ("field required", Schema, |it, rng| push(it, "required", key_of(&it["properties"], rng)?.into())),
    ("field optional", Schema, |it, rng| remove_one(it.get_mut("required")?, rng)),
    ("field removed", Schema, |it, rng| remove_one(it.get_mut("properties")?, rng)),
    ("field read-only", Schema, |it, rng| {
        let key = key_of(&it["properties"], rng)?;
        set(&mut it["properties"][key], rng.choice(["readOnly", "writeOnly"])?, true.into())
    }),
    ("value added", Schema, |it, rng| push(it, "enum", it["enum"][0].as_str().map(|_| word(rng))?.into())),
    ("value removed", Schema, |it, rng| remove_one(it.get_mut("enum")?, rng)),
    ("variant added", Schema, |it, _| push(it, "oneOf", it.get("oneOf").map(|_| json!({"type": "boolean"}))?)),
    ("variant removed", Schema, |it, rng| remove_one(it.get_mut("oneOf")?, rng)),
    ("type", Schema, |it, rng| set(it, "type", it["type"].as_str().map(|_| scalar(rng)["type"].take())?)),
    ("format", Schema, |it, rng| set(text(it)?, "format", rng.choice(["date", "date-time", "uuid"])?.into())),
    ("shape", Schema, |it, _| {
        let list = Some(it.clone()).filter(|it| it["type"] == "array")?;
        *it = json!({"oneOf": [list, {"type": "object", "properties": {"results": list}}]});
        Some(())
    }),
    ("nullability", Schema, |it, _| match it["type"].as_str() {
        Some(_) if it["nullable"] == true => remove(it, "nullable"),
        Some(name) => set(it, "type", json!([name, "null"])),
        None => set(it, "type", it["type"].get(0)?.clone()),
    }),
    ("limit tightened", Schema, |it, rng| set(text(it)?, "maxLength", rng.u8(1..9).into())),
    ("limit loosened", Schema, |it, rng| {
        let key = rng.choice(["maxLength", "maxItems", "maximum"])?;
        let most = it[key].as_u64()?;
        if rng.bool() { remove(it, key) } else { set(it, key, most.checked_add(9)?.into()) }
    }),
    ("closed", Schema, |it, _| set(it, "additionalProperties", it.get("properties").map(|_| false)?.into())),
    ("secret", Schema, |it, _| set(text(it)?, "format", "password".into())),
    ("no secret", Schema, |it, _| (it["format"] == "password").then(|| remove(it, "format"))?),
    ("default", Schema, |it, rng| set(text(it)?, "default", word(rng).into())),
    ("deprecated schema", Schema, |it, _| set(it, "deprecated", true.into())),
    ("wording", Schema, |it, rng| set(it, rng.choice(["description", "example"])?, word(rng).into())),
    ("title", Schema, |it, rng| set(it, "title", word(rng).into())),
    ("rule", SentSchema, |it, rng| {
        let mark = format!("{MARK}{}", rng.u32(..));
        let (keyword, value) = match rng.choice(["not", "contains", "if", "propertyNames", "dependentRequired", "checksum"])? {
            "dependentRequired" => ("dependentRequired", json!({"a": [mark]})),
            keyword => (keyword, json!({"const": mark})),
        };
        set(it, keyword, value)
    }),
    ("parameter added", Operation, |it, rng| {
        let parameter = json!({"name": word(rng), "in": "query", "required": rng.bool(), "schema": scalar(rng)});
        push(it, "parameters", parameter)
    }),
    ("parameter removed", Operation, |it, rng| remove_one(it.get_mut("parameters")?, rng)),
    ("parameter required", Parameter, |it, _| set(it, "required", (it["required"] != true).into())),
    ("parameter encoding", Parameter, |it, _| set(it, "allowReserved", true.into())),
    ("parameter's case", Parameter, |it, _| set(it, "name", it["name"].as_str()?.to_uppercase().into())),
    ("body added", Operation, |it, rng| {
        let body = json!({"required": rng.bool(), "content": {"application/json": {"schema": scalar(rng)}}});
        it.get("requestBody").is_none().then(|| set(it, "requestBody", body))?
    }),
    ("body removed", Operation, |it, _| remove(it, "requestBody")),
    ("body required", Operation, |it, _| {
        let body = it.get_mut("requestBody")?;
        set(body, "required", (body["required"] != true).into())
    }),
    ("media type", Operation, |it, rng| {
        let at = rng.choice(["/requestBody/content", "/responses/200/content"])?;
        let to = rng.choice(["application/vnd.shop+json", "application/x-www-form-urlencoded", "text/plain"])?;
        rename(it.pointer_mut(at)?, "application/json", to)
    }),
    ("media type added", Operation, |it, rng| {
        let at = rng.choice(["/requestBody/content", "/responses/200/content"])?;
        let added = rng.choice(["text/event-stream", "application/x-ndjson", "text/csv", "application/octet-stream"])?;
        set(it.pointer_mut(at)?, added, json!({"schema": {"type": "string"}}))
    }),
    ("media type removed", Operation, |it, rng| {
        let at = rng.choice(["/requestBody/content", "/responses/200/content"])?;
        remove_one(it.pointer_mut(at)?, rng)
    }),
    ("status added", Operation, |it, rng| {
        let status = rng.choice(["200", "202", "204", "302", "409", "default"])?;
        set(&mut it["responses"], status, json!({"description": "Added."}))
    }),
    ("status removed", Operation, |it, rng| remove_one(&mut it["responses"], rng)),
    ("id", Operation, |it, rng| set(it, "operationId", word(rng).into())),
    ("product", Operation, |it, rng| set(it, "tags", json!([rng.choice(["orders", "stock", "billing"])?]))),
    ("deprecated operation", Operation, |it, _| set(it, "deprecated", true.into())),
    ("security", Operation, |it, _| set(it, "security", json!([{}]))),
    ("scopes", Operation, |it, rng| set(it, "x-scopes", json!([word(rng)]))),
    ("rate limit", Operation, |it, rng| {
        let rates = json!([{"type": "time", "numberOfRequests": rng.u8(1..), "numberOfTimeUnits": 1, "timeUnit": "s"}]);
        set(it, "x-rates", rates.clone())?;
        set(it, "x-throttling-info", rates)
    }),
    ("operation added", Document, |it, rng| {
        let mut item = it["paths"][key_of(&it["paths"], rng)?].clone();
        for operation in item.as_object_mut()?.values_mut() {
            set(operation, "operationId", word(rng).into());
        }
        set(&mut it["paths"], &format!("/{}", word(rng)), item)
    }),
    ("operation removed", Document, |it, rng| remove_one(&mut it["paths"], rng)),
    ("path", Document, |it, rng| {
        let path = key_of(&it["paths"], rng)?;
        rename(&mut it["paths"], &path, &format!("/v9{path}"))
    }),
    ("method", Document, |it, rng| {
        let path = key_of(&it["paths"], rng)?;
        rename(&mut it["paths"][path], "post", "put")
    }),
    ("placeholder", Document, |it, rng| {
        let path = key_of(&it["paths"], rng)?;
        let name = path.split_once('{')?.1.split_once('}')?.0;
        replace(&mut it["paths"][&path], &format!(r#""name":"{name}""#), r#""name":"renamed""#);
        rename(&mut it["paths"], &path, &path.replace(&format!("{{{name}}}"), "{renamed}"))
    }),
    ("webhook removed", Document, |it, rng| remove_one(it.get_mut("webhooks")?, rng)),
    ("schema added", Document, |it, rng| set(&mut it["components"]["schemas"], &word(rng), json!({"enum": ["a"]}))),
    ("schema renamed", Document, |it, rng| {
        let key = key_of(&it["components"]["schemas"], rng)?;
        replace(it, &format!("/schemas/{key}\""), &format!("/schemas/{key}Two\""));
        rename(&mut it["components"]["schemas"], &key, &format!("{key}Two"))
    }),
    ("tag renamed", Document, |it, rng| {
        let operation = rng.choice(find(it, |it| it["responses"].is_object() && it["tags"][0].is_string()))?;
        let (old, new) = (it.pointer(&operation)?["tags"][0].clone(), Value::from(word(rng)));
        for tagged in find(it, |it| it["tags"][0] == old) {
            it.pointer_mut(&tagged)?["tags"][0] = new.clone();
        }
        Some(())
    }),
    ("enum as constants", Schema, |it, _| {
        let values = text(it)?["enum"].as_array().filter(|all| all.len() > 1 && all.iter().all(Value::is_string))?;
        let constants = values.iter().map(|value| json!({"type": "string", "enum": [value]})).collect();
        remove(it, "enum")?;
        set(it, "oneOf", constants)
    }),
    ("null as a branch", Schema, |it, _| {
        let name = Some(it["type"][0].clone()).filter(|name| it["type"] == json!([name, "null"]) && name != "object")?;
        let mut branch = Some(it.clone()).filter(|it| it.get("enum").is_none())?;
        branch["type"] = name;
        *it = json!({"anyOf": [branch, {"type": "null"}]});
        Some(())
    }),
    ("schema extracted", Document, |it, rng| {
        let inline = find(it, |it| it["type"] == "object" && it["properties"].is_object() || it["enum"][1].is_string());
        let inline = inline.into_iter().filter(|place| place.starts_with("/components/") && place.rsplit('/').nth(1) == Some("properties"));
        let place = rng.choice(inline.collect::<Vec<_>>())?;
        let (name, slot) = (word(rng), it.pointer_mut(&place)?);
        let schema = std::mem::replace(slot, json!({"$ref": format!("#/components/schemas/{name}")}));
        set(&mut it["components"]["schemas"], &name, schema)
    }),
    ("schema aliased", Document, |it, rng| {
        let (schemas, name) = (&mut it["components"]["schemas"], word(rng));
        let enums = schemas.as_object()?.iter().filter(|(_, schema)| schema["enum"].is_array());
        let key = rng.choice(enums.map(|(key, _)| key.clone()).collect::<Vec<_>>())?;
        let schema = std::mem::replace(&mut schemas[&key], json!({"allOf": [{"$ref": format!("#/components/schemas/{name}")}]}));
        set(schemas, &name, schema)
    }),
    ("reference", Document, |it, rng| {
        let [from, to] = [(); 2].map(|()| key_of(&it["components"]["schemas"], rng));
        replace(it, &format!("/schemas/{}\"", from?), &format!("/schemas/{}\"", to?));
        Some(())
    }),
    ("base URL", Document, |it, _| set(it, "servers", json!([{"url": "https://other.example"}]))),
    ("hashes", Document, |it, rng| {
        *it = with_other_hashes(&it.to_string(), rng.u64(..)).parse().ok()?;
        Some(())
    }),
    ("order", Document, |it, rng| {
        shuffle_all(it, rng);
        Some(())
    }),
];

/// After these a limit may be gone because the document dropped it, which loses no safeguard.
pub const MAY_LIFT_A_LIMIT: [Kind; 7] = [
    "parameter removed",
    "limit loosened",
    "type",
    "format",
    "reference",
    "field removed",
    "variant removed",
];

/// A `diff` that called everything breaking would keep both guarantees, so these must pass.
pub const HARMLESS: [Kind; 16] = [
    "product",
    "tag renamed",
    "schema renamed",
    "enum as constants",
    "null as a branch",
    "schema extracted",
    "schema aliased",
    "id",
    "hashes",
    "wording",
    "order",
    "placeholder",
    "deprecated schema",
    "deprecated operation",
    "rate limit",
    "schema added",
];

pub fn kinds() -> Vec<Kind> {
    EDITS.iter().map(|it| it.0).collect()
}

/// False if it found nothing to work on.
pub fn apply(kind: &str, document: &mut Value, rng: &mut Rng) -> bool {
    let (_, target, edit) = EDITS.iter().find(|it| it.0 == kind).unwrap();
    let mut pointers = match target {
        // Several tries, since such an edit picks its own subject.
        Document => vec![String::new(); 20],
        Operation => find(document, |it| {
            it["responses"].is_object() && it.get("schemas").is_none()
        }),
        Parameter => find(document, |it| {
            it["in"].is_string() && it["in"] != "path" && it["schema"].is_object()
        }),
        SentSchema => sent(document),
        Schema => {
            let keys = ["type", "enum", "oneOf"];
            let mut found = find(document, |it| {
                keys.iter()
                    .any(|key| it[key].is_string() || it[key].is_array())
            });
            found.retain(|it| it.contains("/schema") && !it.contains("/example"));
            found
        }
    };
    rng.shuffle(&mut pointers);
    pointers
        .iter()
        .any(|it| edit(document.pointer_mut(it).unwrap(), rng).is_some())
}

/// The rules that edits have added, as far as a request holds them.
pub fn marked_rules(document: &Value) -> BTreeSet<String> {
    let schemas = sent(document)
        .into_iter()
        .map(|it| document.pointer(&it).unwrap());
    let keywords = schemas.filter_map(Value::as_object).flatten();
    let rules = keywords.filter_map(|(_, it)| it["const"].as_str().or(it["a"][0].as_str()));
    rules
        .filter(|it| it.starts_with(MARK))
        .map(String::from)
        .collect()
}

/// Pointers to the schemas of parameters and of JSON bodies, and to those inside them.
fn sent(document: &Value) -> Vec<String> {
    let mut pending = find(document, |_| true);
    pending.retain(|it| {
        let owner = it
            .strip_suffix("/schema")
            .filter(|it| it.starts_with("/paths/") && !it.contains("/callbacks/"));
        owner.is_some_and(|it| {
            it.ends_with("/requestBody/content/application~1json")
                || it.rsplit('/').nth(1) == Some("parameters")
        })
    });
    let (mut seen, mut sent) = (BTreeSet::new(), Vec::new());
    while let Some(pointer) = pending.pop() {
        let schema = document
            .pointer(&pointer)
            .filter(|it| it.is_object() && it["readOnly"] != true);
        let Some(schema) = schema.filter(|_| seen.insert(pointer.clone())) else {
            continue;
        };
        let keys = schema["properties"]
            .as_object()
            .into_iter()
            .flat_map(|it| it.keys());
        pending.extend(keys.map(|key| format!("{pointer}/properties/{key}")));
        for key in ["allOf", "oneOf", "anyOf"] {
            let count = schema[key].as_array().map_or(0, Vec::len);
            pending.extend((0..count).map(|at| format!("{pointer}/{key}/{at}")));
        }
        pending.push(format!("{pointer}/items"));
        pending.extend(schema["$ref"].as_str().map(|it| it[1..].to_owned()));
        sent.push(pointer);
    }
    sent
}

fn find(document: &Value, test: impl Fn(&Value) -> bool) -> Vec<String> {
    let mut found = Vec::new();
    visit(document, "", &mut |pointer, it| {
        found.extend(test(it).then(|| pointer.to_owned()))
    });
    found.retain(|it| document.pointer(it).is_some());
    found
}

fn word(rng: &mut Rng) -> String {
    format!("extra{}", rng.u16(..))
}

fn scalar(rng: &mut Rng) -> Value {
    json!({"type": rng.choice(["string", "integer", "number", "boolean"])})
}

fn text(schema: &mut Value) -> Option<&mut Value> {
    (schema["type"] == "string").then_some(schema)
}

fn key_of(map: &Value, rng: &mut Rng) -> Option<String> {
    rng.choice(map.as_object()?.keys()).cloned()
}

fn set(map: &mut Value, key: &str, value: Value) -> Option<()> {
    map.as_object_mut()?.insert(key.into(), value);
    Some(())
}

fn remove(map: &mut Value, key: &str) -> Option<()> {
    map.as_object_mut()?.shift_remove(key).map(drop)
}

fn rename(map: &mut Value, from: &str, to: &str) -> Option<()> {
    let value = map.as_object_mut()?.shift_remove(from)?;
    set(map, to, value)
}

fn push(map: &mut Value, key: &str, value: Value) -> Option<()> {
    let list = map.as_object_mut()?.entry(key).or_insert(json!([]));
    list.as_array_mut()?.push(value);
    Some(())
}

/// From a map or a list.
fn remove_one(value: &mut Value, rng: &mut Rng) -> Option<()> {
    match value {
        Value::Array(list) => rng.choice(0..list.len()).map(|at| drop(list.remove(at))),
        map => remove(map, &key_of(map, rng)?),
    }
}
