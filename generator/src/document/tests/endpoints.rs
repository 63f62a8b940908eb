//! Operations, what they inherit, and the rest of the document around them.

use serde_json::{Value, json};

use super::{assert_has, load};
use crate::document::{Endpoint, Kind, Location, Style};

fn read(path: &str, item: Value) -> (Endpoint, String) {
    let (mut document, warnings) = load(json!({ "paths": { path: item } })).unwrap();
    (document.endpoints.remove(0), warnings.join("\n"))
}

fn parameter(name: &str, location: &str) -> Value {
    json!({"name": name, "in": location, "schema": {}})
}

#[test]
fn an_operation_overrides_parameters_in_place() {
    let own = json!({"name": "x-id", "in": "header", "required": true, "schema": {}});
    let (operation, warnings) = read(
        "/{id}",
        json!({
            "parameters": [parameter("X-Id", "header"), parameter("id", "path")],
            "get": {"parameters": [parameter("id", "query"), own]},
        }),
    );
    let found = operation
        .parameters
        .iter()
        .map(|p| (p.name.as_str(), p.location, p.required, p.style, p.explode));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            ("x-id", Location::Header, true, Style::Simple, false),
            ("id", Location::Path, true, Style::Simple, false),
            ("id", Location::Query, false, Style::Form, true),
        ]
    );
    assert_eq!(warnings, "");
}

#[test]
fn every_style_is_read() {
    for (location, name, style, explode) in [
        ("path", "label", Style::Label, false),
        ("path", "matrix", Style::Matrix, false),
        ("query", "spaceDelimited", Style::SpaceDelimited, false),
        ("query", "pipeDelimited", Style::PipeDelimited, false),
        ("query", "deepObject", Style::DeepObject, true),
        ("cookie", "form", Style::Form, true),
        ("header", "matrix", Style::Simple, false),
    ] {
        let parameters = json!([{"name": "a", "in": location, "style": name, "schema": {}}]);
        let (operation, _) = read("/{a}", json!({"get": {"parameters": parameters}}));
        assert_eq!(
            (
                operation.parameters[0].style,
                operation.parameters[0].explode
            ),
            (style, explode)
        );
    }
}

#[test]
fn sloppy_operations_are_mended_with_warnings() {
    let (operation, warnings) = read(
        "a/{id}",
        json!({"fetch": {}, "x-note": 1, "POST": {
            "tags": "one",
            "parameters": [
                parameter("gone", "path"), parameter("q", "query"),
                {"name": "q", "in": "query", "type": "integer"},
                {"name": "f", "in": "query", "content": {"application/json": {}}},
            ],
            "requestBody": {"content": {"examples": {}, "text/plain\r\nX: y": {}, "text/plain": null}},
            "responses": {"2xx": {}, "Default": null, "ok": {}, "x-note": 1, "400": {"schema": {}}},
        }}),
    );
    assert_eq!((&*operation.method, &*operation.path), ("POST", "/a/{id}"));
    assert_eq!(operation.tags, ["one"]);
    assert!(
        operation
            .parameters
            .iter()
            .map(|p| &p.name)
            .eq(["q", "f", "id"])
    );
    assert_eq!(
        operation.parameters[0].schema.kinds,
        Some(vec![Kind::Integer])
    );
    assert_eq!(
        operation.parameters[1].media_type.as_deref(),
        Some("application/json")
    );
    assert!(operation.body.unwrap().content.keys().eq(["text/plain"]));
    assert!(operation.responses.keys().eq(["2XX", "400", "default"]));
    assert!(
        operation.responses["400"].content["application/json"]
            .schema
            .is_some()
    );
    assert_has(
        &warnings,
        &[
            "must start with `/`",
            "`fetch` is not a method",
            "no `{gone}`",
            "listed twice",
            "describes `{id}`",
            "`examples` is not a media type",
            r"`text/plain\r\nX: y` is not",
            "`ok` is not a status",
            "belongs under `content`",
        ],
    );
    assert!(!warnings.contains("x-note"));
}

#[test]
fn a_flaw_costs_one_operation_at_most() {
    let gone = json!({"$ref": "#/gone"});
    let parameters = json!([{"in": "query"}, 7, gone]);
    let misplaced = json!([parameter("a", "body"), parameter("a", "url")]);
    let paths = json!({
    "/a": {"get": {"parameters": parameters}, "head": {"parameters": misplaced}, "put": "text"},
    "/b": [],
    "/c": {"post": {}, "POST": {"requestBody": gone}, "additionalOperations": {"A B": {}}},
    });
    let (document, warnings) = load(json!({ "paths": paths })).unwrap();
    let [kept] = &document.endpoints[..] else {
        panic!("{:?}", document.endpoints)
    };
    assert!(kept.body.as_ref().unwrap().content.keys().eq(["*/*"]));
    assert_has(
        &load(json!({"paths": 7})).unwrap_err(),
        &["/paths: expected an object"],
    );
    assert_has(
        &warnings.join("\n"),
        &[
            "/~1a/get: this operation is left out",
            "/~1a/head: this operation is left out",
            "`A B` cannot be an HTTP method",
            "/parameters/0: a parameter needs `name` and `in`",
            "/parameters/0: a parameter in the body is Swagger 2",
            "/parameters/1: `in` must be",
            "/parameters/1: expected an object",
            "POST /c is declared twice",
            "/~1a/put: expected an object, found text",
            "/~1b: expected an object, found a list",
        ],
    );
}

#[test]
fn servers_and_security_are_inherited() {
    let variables = json!({"host": {"default": "127.0.0.1"}, "port": {"default": 80}});
    let (document, _) = load(json!({
        "servers": [{"url": "http://{host}:{port}/v1", "variables": variables}],
        "security": [{"key": []}, {}],
        "paths": {"/a": {"servers": [{"url": "/item"}], "get": {}, "put": {"security": [], "servers": [{"url": "/own"}]}}},
        "webhooks": {"event": {"post": {}}},
    }))
    .unwrap();
    assert_eq!(document.server.as_deref(), Some("http://127.0.0.1:80/v1"));
    let endpoints = document.endpoints.iter();
    let found: Value = endpoints
        .map(|endpoint| json!([endpoint.server, endpoint.security]))
        .collect();
    assert_eq!(
        found,
        json!([["/item", [{"key": []}, {}]], ["/own", []], [null, null]])
    );
}

#[test]
fn schemes_and_tags_are_read_liberally() {
    let (document, warnings) = load(json!({
        "tags": [{"name": "a", "x-type": "product"}, {"name": "a"}, {"name": 2}],
        "components": {"securitySchemes": {
            "basic": {"type": "http", "scheme": "Basic"},
            "alias": {"$ref": "#/components/securitySchemes/basic"},
            "oauth": {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": "/token"}}},
            "tls": {"type": "mutualTLS"},
            "broken": {"type": "apiKey"},
        }},
    }))
    .unwrap();
    assert_eq!(
        json!(document.tags),
        json!([{"name": "a", "x-type": "product"}, {"name": "2"}])
    );
    let schemes = json!(document.security_schemes);
    assert!(
        document
            .security_schemes
            .keys()
            .eq(["alias", "basic", "oauth"])
    );
    assert_eq!(schemes["alias"]["scheme"], "basic");
    assert_eq!(
        schemes["oauth"]["flows"]["clientCredentials"]["tokenUrl"],
        "/token"
    );
    assert_has(
        &warnings.join("\n"),
        &[
            "declared twice",
            "mutual TLS",
            "/broken: this security scheme is ignored",
        ],
    );
}

#[test]
fn callbacks_become_webhooks() {
    let shared = json!({"$ref": "#/components/callbacks/Done"});
    let (document, warnings) = load(json!({
        "paths": {"/a": {
            "post": {"operationId": "subscribe", "callbacks": {"onEvent": {"{$url}": {"post": {}}}, "done": shared}},
            "put": {"callbacks": {"done": shared}},
        }},
        "components": {"callbacks": {"Done": {"{$url}": {"post": {"callbacks": {"again": shared}}}}}},
    }))
    .unwrap();
    assert!(
        document
            .endpoints
            .iter()
            .filter(|endpoint| endpoint.is_webhook)
            .map(|webhook| &webhook.path)
            .eq(["callbacks.Done", "subscribe.onEvent"])
    );
    assert_has(
        &warnings.join("\n"),
        &["callbacks of a webhook or of a callback are not generated"],
    );
}

#[test]
fn an_encoding_has_a_style_only_if_it_says_so() {
    let encoding = json!({"a": {"contentType": "image/png"}, "b": {"explode": false}, "c": {"style": "deepObject"}});
    let body = json!({"content": {"multipart/form-data": {"encoding": encoding}}});
    let (operation, _) = read("/a", json!({"post": {"requestBody": body}}));
    let body = operation.body.unwrap();
    let found: Vec<_> = body.content[0]
        .parts
        .iter()
        .map(|part| (part.content_type.as_deref(), part.style))
        .collect();
    assert_eq!(
        found,
        [
            (Some("image/png"), None),
            (None, Some((Style::Form, false))),
            (None, Some((Style::DeepObject, true)))
        ]
    );
}
