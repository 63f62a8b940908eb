//! Whether a request is what the document asks for, in the eyes of the `jsonschema` crate.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};

use crate::models::documents::{entries, items, resolved};
use crate::server::Request;

/// The texts that came under each name.
type Texts = BTreeMap<String, Vec<String>>;

/// `operation` is a method and a path template.
pub fn faults(document: &Value, operation: &str, request: &Request) -> Vec<String> {
    let (method, template) = operation.split_once(' ').unwrap();
    let item = &document["paths"][template];
    let operation = &item[method.to_lowercase()];
    let Some(path) = path_values(template, request.path()).filter(|_| request.method == method)
    else {
        return vec![format!("it sent {}", request.line())];
    };
    let query = form(request.target.split_once('?').unwrap_or_default().1);

    let mut faults = Vec::new();
    for parameter in [item, operation]
        .iter()
        .flat_map(|it| items(&it["parameters"]))
    {
        let parameter = resolved(document, parameter);
        let name = parameter["name"].as_str().unwrap();
        let texts = match parameter["in"].as_str().unwrap() {
            "path" => path.get(name).cloned(),
            "query" => query.get(name).cloned(),
            _ => (request.header(&name.to_lowercase())).map(|it| vec![it.into()]),
        };
        let schema = &parameter["schema"];
        match texts {
            Some(it) => faults.extend(errors(document, schema, &read(document, schema, &it))),
            None if parameter["required"] == true => faults.push(format!("`{name}` is missing")),
            None => {}
        }
    }
    let body = resolved(document, &operation["requestBody"]);
    faults.extend(body_faults(document, body, request));
    faults
}

fn body_faults(document: &Value, body: &Value, request: &Request) -> Vec<String> {
    let Some(header) = request.header("content-type") else {
        return Vec::from_iter((body["required"] == true).then(|| "the body is missing".into()));
    };
    let media_type = header.split(';').next().unwrap();
    let Some(media) = body["content"].get(media_type) else {
        return vec![format!("`{media_type}` is not declared")];
    };
    let schema = &media["schema"];
    let object = |texts: Texts| {
        let properties = &resolved(document, schema)["properties"];
        let read =
            |(name, it): (String, Vec<_>)| (name.clone(), read(document, &properties[name], &it));
        texts.into_iter().map(read).collect::<Value>()
    };
    let value = match media_type {
        "application/x-www-form-urlencoded" => object(form(request.text())),
        "multipart/form-data" => object(parts(header, request.text())),
        _ if media_type.ends_with("json") => request.json(),
        _ => request.text().into(),
    };
    errors(document, schema, &value)
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8().unwrap().into()
}

fn path_values(template: &str, path: &str) -> Option<Texts> {
    let (expected, found) = (template.split('/'), path.split('/'));
    let mut values = Texts::new();
    for (expected, found) in expected.clone().zip(found.clone()) {
        match expected
            .strip_prefix('{')
            .and_then(|it| it.strip_suffix('}'))
        {
            Some(name) => drop(values.insert(name.into(), vec![decoded(found)])),
            None if expected != found => return None,
            None => {}
        }
    }
    (expected.count() == found.count()).then_some(values)
}

fn form(text: &str) -> Texts {
    let mut texts = Texts::new();
    for (name, value) in text
        .replace('+', " ")
        .split('&')
        .filter_map(|it| it.split_once('='))
    {
        texts.entry(decoded(name)).or_default().push(decoded(value));
    }
    texts
}

fn parts(content_type: &str, body: &str) -> Texts {
    let (_, boundary) = content_type.split_once("boundary=").unwrap();
    let mut texts = Texts::new();
    for part in body.split(&format!("--{boundary}")) {
        if let Some((headers, content)) = part.split_once("\r\n\r\n") {
            let name = headers.split('"').nth(1).unwrap();
            let content = content.strip_suffix("\r\n").unwrap();
            texts.entry(name.into()).or_default().push(content.into());
        }
    }
    texts
}

/// Text has no type of its own. This is the first reading of it that the schema accepts, or else the
/// plainest.
fn read(document: &Value, schema: &Value, texts: &[String]) -> Value {
    let parsed = |text: &str| text.parse().unwrap_or_else(|_| json!(text));
    let mut readings = match texts {
        [only] => vec![json!(only), parsed(only)],
        _ => Vec::new(),
    };
    readings.push(json!(texts));
    readings.push(texts.iter().map(|it| parsed(it)).collect());
    let is_valid = |it: &Value| errors(document, schema, it).is_empty();
    readings.swap_remove(readings.iter().position(is_valid).unwrap_or(0))
}

fn errors(document: &Value, schema: &Value, value: &Value) -> Vec<String> {
    if schema.is_null() {
        return Vec::new();
    }
    let mut schemas = Map::new();
    gather(document, schema, &mut schemas);
    let whole = json!({"allOf": [schema], "components": {"schemas": schemas}});
    let options = jsonschema::draft202012::options().should_validate_formats(true);
    // Infobip's own form of a time has no colon in its offset.
    let options = options.with_format("date-time", |it: &str| {
        it.parse::<infobip::Timestamp>().is_ok()
    });
    match options.build(&whole) {
        Ok(validator) => (validator.iter_errors(value))
            .map(|it| format!("{}: {it}", it.instance_path()))
            .collect(),
        Err(error) => vec![format!("the schema is invalid: {error}")],
    }
}

/// The components that `node` leads to. The validator would be slow to read all the others.
fn gather(document: &Value, node: &Value, schemas: &mut Map<String, Value>) {
    if let Some(name) = node["$ref"].as_str().and_then(|it| it.rsplit('/').next())
        && !schemas.contains_key(name)
    {
        let schema = &document["components"]["schemas"][name];
        schemas.insert(name.into(), as_sent(schema));
        gather(document, schema, schemas);
    }
    for inner in entries(node).map(|it| it.1).chain(items(node)) {
        gather(document, inner, schemas);
    }
}

/// OpenAPI requires a `readOnly` property of replies alone.
fn as_sent(schema: &Value) -> Value {
    let mut sent = schema.clone();
    if let Some(Value::Array(required)) = sent.get_mut("required") {
        required.retain(|key| schema["properties"][key.as_str().unwrap()]["readOnly"] != true);
    }
    sent
}

#[test]
fn each_part_of_a_request_is_judged() {
    let small = json!({"type": "integer", "maximum": 9});
    let document = json!({
        "paths": {"/a/{id}": {"post": {
            "parameters": [
                {"name": "id", "in": "path", "schema": small},
                {"name": "n", "in": "query", "required": true, "schema": small},
            ],
            "requestBody": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/N"}}}},
        }}},
        "components": {"schemas": {"N": small}},
    });
    let count = |target: &str, body: &str| {
        let request = Request {
            number: 0,
            at: std::time::Instant::now(),
            method: "POST".into(),
            target: target.into(),
            headers: vec![("content-type".into(), "application/json".into())],
            body: body.into(),
        };
        faults(&document, "POST /a/{id}", &request).len()
    };
    assert_eq!(count("/a/1?n=2", "3"), 0);
    assert_eq!(count("/a/10?n=x", "30"), 3);
    assert_eq!(count("/a/1", "3"), 1);
    assert_eq!(count("/b/1?n=2", "3"), 1);
}
