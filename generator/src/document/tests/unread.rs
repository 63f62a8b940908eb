//! Keys that nothing reads.

use serde_json::{Map, Value, json};

use super::{load, load_schemas};

/// A document with one object of each kind that the reader knows.
fn every_kind() -> Value {
    let schema = json!({"type": "object", "required": ["a"], "examples": [{"b": 1}], "default": {"c": 1},
        "properties": {"a": {"enum": [{"d": 1}], "required": false}}, "additionalProperties": false,
        "discriminator": {"propertyName": "a"}, "x-note": {"e": 1}});
    let media =
        json!({"schema": {"$ref": "#/components/schemas/S"}, "encoding": {"a": {"explode": true}}});
    json!({
        "openapi": "3.2.0", "$self": "/api", "info": {"title": "T", "license": {"name": "MIT"}},
        "servers": [{"url": "/", "name": "local"}], "tags": [{"name": "a", "kind": "nav"}],
        "paths": {"/a": {
            "parameters": [{"name": "q", "in": "query", "schema": {"type": "string"}}],
            "post": {
                "parameters": [{"name": "q", "in": "query", "schema": {}}],
                "requestBody": {"content": {"multipart/form-data": media}},
                "responses": {"200": {"$ref": "#/components/responses/R"}},
            },
        }},
        "components": {
            "schemas": {"S": schema},
            "responses": {"R": {"headers": {"ETag": {"schema": {"type": "string"}}}}, "Unused": {"f": 1}},
            "securitySchemes": {"O": {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": "/t", "scopes": {}}}}},
        },
    })
}

#[test]
fn what_only_describes_or_is_never_used_passes_quietly() {
    assert_eq!(load(every_kind()).unwrap().1, [""; 0]);
}

#[test]
fn a_key_that_nobody_thought_of_is_reported_on_any_object() {
    for place in [
        "",
        "/components",
        "/tags/0",
        "/paths/~1a",
        "/paths/~1a/post",
        "/paths/~1a/post/parameters/0",
        "/paths/~1a/post/parameters/0/schema",
        "/paths/~1a/post/requestBody",
        "/paths/~1a/post/requestBody/content/multipart~1form-data",
        "/paths/~1a/post/requestBody/content/multipart~1form-data/encoding/a",
        "/paths/~1a/post/responses/200",
        "/components/responses/R",
        "/components/schemas/S",
        "/components/schemas/S/discriminator",
        "/components/schemas/S/properties/a",
        "/components/securitySchemes/O",
        "/components/securitySchemes/O/flows/clientCredentials",
    ] {
        let mut document = every_kind();
        document.pointer_mut(place).unwrap()["teleport"] = true.into();
        let warnings = load(document).unwrap().1;
        let expected = format!("api: {place}/teleport: `teleport` is not ");
        assert!(
            matches!(&warnings[..], [only] if only.starts_with(&expected)),
            "{place}: {warnings:?}"
        );
    }
}

#[test]
fn a_key_that_is_everywhere_is_counted_after_its_first_places() {
    let schemas = (10..50).map(|n| (format!("S{n}"), json!({"unit": "m"})));
    let warnings = load_schemas(schemas.collect::<Map<_, _>>().into())
        .unwrap()
        .1;
    assert_eq!(warnings.len(), 10);
    assert!(warnings[9].ends_with(
        "S19/unit: `unit` is not understood, so it is ignored, here and in 30 more places"
    ));
}

#[test]
fn a_header_that_is_more_than_text_is_reported_once() {
    let reply = json!({"headers": {"X-Left": {"schema": {"type": "integer"}}, "Lost": {"$ref": "none.yaml"}}});
    let paths = json!({"/a": {"get": {"responses": {"200": reply, "429": reply}}}});
    let warnings = load(json!({ "paths": paths })).unwrap().1;
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].contains("/200/headers/X-Left: the header `X-Left` is not typed"));
}
