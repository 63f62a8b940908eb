//! A document in which every name and description is hostile.

use std::collections::BTreeSet;
use std::path::{Component, Path};

use infobip_codegen::Inputs;
use infobip_tests::scratch::Scratch;
use serde_json::{Map, Value, json};

use super::documents::{CRATE, items, manifest, own, read, reference, save};
use super::samples::Samples;

/// The `list` of `names.yaml`.
fn texts(list: &str) -> Vec<String> {
    let lists = read(&own("names.yaml"));
    let texts = items(&lists[list]).iter();
    texts.map(|text| text.as_str().unwrap().into()).collect()
}

fn keyed(names: &[String], value: impl Fn(usize, &str) -> Value) -> Value {
    let entries = names.iter().enumerate();
    entries
        .map(|(index, name)| (name, value(index, name)))
        .collect()
}

/// Each name is a child of `Family`, with a property of the same name.
fn schemas(names: &[String], describe: impl Fn(usize) -> String) -> Value {
    let mut schemas = keyed(names, |index, name| {
        json!({
            "description": describe(index),
            "required": [name],
            "properties": {name: {"type": "integer"}, "kind": {"type": "string"}},
        })
    });
    schemas["Family"] = json!({
        "oneOf": names.iter().map(|name| reference(name)).collect::<Vec<_>>(),
        "discriminator": {"propertyName": "kind"},
        "examples": names.iter().map(|name| json!({"kind": name, name: 1})).collect::<Vec<_>>(),
        "x-refused": names.iter().map(|name| json!({"kind": name})).collect::<Vec<_>>(),
    });
    let numbered = keyed(names, |index, _| json!(index));
    schemas["Optionals"] = json!({
        "properties": keyed(names, |index, name| {
            json!({"type": ["integer", "null"], "description": describe(index), "default": name})
        }),
        "additionalProperties": false,
        "examples": [numbered],
    });
    schemas["Requireds"] = json!({
        "required": names,
        "properties": keyed(names, |_, _| json!({"type": "array", "items": {"type": "integer"}})),
        "additionalProperties": false,
        "examples": [keyed(names, |index, _| json!([index]))],
    });
    schemas["Values"] = json!({"type": "string", "enum": names, "examples": names});
    schemas
}

fn document(names: &[String], tags: &[String], descriptions: &[String]) -> Value {
    let describe = |index: usize| descriptions[index % descriptions.len()].clone();
    let parameter = |index: usize, name: &str, required: bool| {
        let (schema, description) = (json!({"type": "integer"}), describe(index));
        json!({"name": name, "in": "query", "required": required, "schema": schema, "description": description})
    };
    let done = |index| json!({"204": {"description": describe(index)}});
    let mut paths = Map::new();
    for (index, name) in names.iter().enumerate() {
        let operation = json!({
            "operationId": name, "tags": ["names", name], "responses": done(index),
            "summary": describe(index), "description": describe(index + 1),
        });
        paths.insert(format!("/name/{index}"), json!({"get": operation}));
    }
    for (index, tag) in tags.iter().enumerate() {
        let operation = json!({"tags": [tag], "responses": done(index)});
        paths.insert(format!("/tag/{index}"), json!({"get": operation}));
    }
    let all = ["Family", "Optionals", "Requireds", "Values"];
    let body = json!({"properties": Value::from_iter(all.map(|name| (name, reference(name))))});
    for (path, required) in [("/required", true), ("/optional", false)] {
        let named = names.iter().enumerate().filter(|it| !it.1.is_empty());
        let parameters = named.map(|(index, name)| parameter(index, name, required));
        let operation = json!({
            "tags": ["names"], "parameters": parameters.collect::<Vec<_>>(), "responses": done(0),
            "requestBody": {"content": {"application/json": {"schema": body}}},
        });
        paths.insert(path.into(), json!({"post": operation}));
    }
    let tags = tags.iter().enumerate();
    let tags = tags.map(|(index, tag)| json!({"name": tag, "description": describe(index)}));
    json!({
        "openapi": "3.1.0",
        "info": {"title": descriptions[4], "version": descriptions[5], "description": descriptions.join("\n\n")},
        "tags": tags.collect::<Vec<_>>(),
        "paths": paths,
        "components": {"schemas": schemas(names, describe)},
    })
}

/// A block that calls every operation, and lists the request lines that must result.
fn calls(manifest: &Value, names: &[String], tags: &[String]) -> String {
    let method = |line: &str| manifest["operations"][line]["method"].as_str().unwrap();
    let named = (0..names.len()).map(|index| format!("GET /name/{index}"));
    let tagged = (0..tags.len()).map(|index| format!("GET /tag/{index}"));
    let lines: Vec<_> = named.chain(tagged).collect();
    // On an owned client, a trait's method would win over ours of the same name.
    let calls: String = (lines.iter())
        .map(|line| {
            format!(
                "    client.clone().{}().send_blocking().unwrap();\n",
                method(line)
            )
        })
        .collect();
    let parameters: Vec<_> = names.iter().filter(|name| !name.is_empty()).collect();
    let arguments: String = (0..parameters.len()).map(|it| format!("{it}, ")).collect();
    let required = method("POST /required");
    format!(
        "const LINES: &[&str] = &{lines:#?};\n\
         const PARAMETERS: &[&str] = &{parameters:#?};\n\
         fn call_each(client: &Client) {{\n{calls}}}\n\
         fn call_with_every_parameter(client: &Client) {{\n\
             client.{required}({arguments}None).send_blocking().unwrap();\n\
         }}\n"
    )
}

#[test]
fn every_name_is_distinct_and_every_description_stays_text() {
    let (names, tags) = (texts("anywhere"), texts("tags"));
    let document = document(&names, &tags, &texts("descriptions"));
    let inputs = Inputs::new(save("names.json", &format!("{document:#}"))).name(CRATE);
    let scratch = Scratch::generate("names", &inputs).programs(&[
        "models/names",
        "models/samples",
        "models/support",
    ]);

    let mut folded = BTreeSet::new();
    for path in scratch.generated.files.keys() {
        let is_plain = |part| matches!(part, Component::Normal(name) if name.len() < 100);
        assert!(Path::new(path).components().all(is_plain), "{path}");
        assert!(folded.insert(path.to_lowercase()), "{path}");
    }

    let manifest = manifest(&scratch.generated);
    let mut samples = Samples::default();
    samples.add_listed(&document, &manifest);
    samples.write(&scratch);
    scratch.write("tests/calls.in", &calls(&manifest, &names, &tags));
    scratch.test().clippy().doc();

    let doctests = scratch.cargo("test", &["--doc", "--", "--list"]);
    let doctests = doctests.lines().filter(|line| line.ends_with(": test"));
    let doctests = doctests.filter(|it| !it.starts_with("src/runtime/"));
    // Each method has its example, which compiles, and no description has become another doctest.
    assert_eq!(doctests.count(), scratch.generated.operations);
    scratch.doctest();
}
