//! OpenAPI Overlay 1.0 and 1.1.

use serde_json::{Value, json};

use super::assert_has;
use crate::document::Overlay;

fn overlay(actions: &str) -> Result<Overlay, String> {
    Overlay::parse("fix", &format!("overlay: 1.0.0\nactions: {actions}"), None)
        .map_err(|error| error.to_string())
}

fn apply(mut root: Value, actions: &str) -> Result<Value, String> {
    let mut warnings = Vec::new();
    overlay(actions)?
        .apply(&mut root, &mut Default::default(), &mut warnings)
        .map_err(|fault| fault.to_string())?;
    assert_eq!(warnings, []);
    Ok(root)
}

#[test]
fn an_update_merges_objects_and_extends_lists() {
    let root = json!({"a": {"keep": 1, "swap": 1, "list": [1]}, "b": [1], "c": "old"});
    let actions = "[{target: $.a, update: {swap: {x: 2}, list: [1, 2], new: null}}, {target: $.b, update: {y: 1}}, {target: $.c, update: new}]";
    let expected = json!({"a": {"keep": 1, "swap": {"x": 2}, "list": [1, 2], "new": null}, "b": [1, {"y": 1}], "c": "new"});
    assert_eq!(apply(root, actions), Ok(expected));
}

#[test]
fn removal_takes_every_match_and_keeps_the_order() {
    let list: Value = (0..12).map(|n| json!({"n": n})).collect();
    let root = json!({"a": 1, "b": 2, "list": list, "z": {"a": {"a": 1}}});
    let actions = "[{target: '$.list[?@.n != 5]', remove: true}, {target: $..a, remove: true}]";
    assert_eq!(
        apply(root, actions).unwrap().to_string(),
        r#"{"b":2,"list":[{"n":5}],"z":{}}"#
    );
}

#[test]
fn a_copy_is_an_update_with_one_value_of_the_document() {
    let root = json!({"a": {"x": 1, "list": [1]}, "b": {"y": 2, "list": [2]}, "c": [0]});
    let actions =
        "[{target: $.b, copy: $.a}, {target: $.c, copy: $.a.x}, {target: $.a, remove: true}]";
    let expected = json!({"b": {"y": 2, "list": [2, 1], "x": 1}, "c": [0, 1]});
    assert_eq!(apply(root.clone(), actions), Ok(expected));
    for (actions, cause) in [
        ("[{target: $.b, copy: $.none}]", "exactly one value"),
        ("[{target: $.b, copy: $..list}]", "exactly one value"),
        ("[{target: $.b, copy: a}]", "the source `a` is not JSONPath"),
        ("[{target: $.b, copy: $.a, update: {}}]", "only one"),
    ] {
        assert_has(
            &apply(root.clone(), actions).unwrap_err(),
            &["/actions/0", cause],
        );
    }
    let large = json!({"c": vec![0; 1000], "text": "x".repeat(1 << 20)});
    let error = apply(large, "[{target: $.c.*, copy: $.text}]").unwrap_err();
    assert_has(&error, &["more values than the limit"]);
}

fn warnings_of(overlay: Overlay, mut root: Value) -> Vec<String> {
    let mut warnings = Vec::new();
    (overlay.apply(&mut root, &mut Default::default(), &mut warnings)).unwrap();
    warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn a_miss_is_a_warning() {
    assert_eq!(
        warnings_of(
            overlay("[{target: $.none, remove: true}]").unwrap(),
            json!({})
        ),
        ["fix: /actions/0: the target `$.none` matches nothing"]
    );
}

#[test]
fn a_lenient_overlay_misses_only_the_subjects_that_the_document_has() {
    let actions = r#"
    - {target: "$.components.schemas['Hit', 'Missed', 'Absent'].title", remove: true}
    - {target: "$.components[?@['Missed']]['Hit']", update: {}}
    - {target: "$.paths['/a'].get.responses['200']", remove: true}
    - {target: "$.paths['/a'].put.responses['200']", remove: true}"#;
    let schemas = json!({"Hit": {"title": "T"}, "Missed": {}});
    let root = json!({"components": {"schemas": schemas}, "paths": {"/a": {"get": {}}}});
    let text = format!("overlay: 1.0.0\nactions: {actions}");
    assert_eq!(
        warnings_of(Overlay::parse("fix", &text, Some(&|_| ())).unwrap(), root),
        [
            "fix: /actions/0: this correction no longer applies to /components/schemas/Missed",
            "fix: /actions/2: this correction no longer applies to /paths/~1a/get",
        ]
    );
}

#[test]
fn bad_actions_are_refused_together() {
    let error =
        overlay("[{update: {}}, {target: 'paths', remove: true}, {target: $.a}]").unwrap_err();
    assert_has(
        &error,
        &[
            "/actions/0: an action needs a `target`",
            "/actions/1: the target `paths` is not JSONPath",
            "/actions/2: an action needs `update`",
        ],
    );
    assert_has(
        &apply(json!({}), "[{target: $, remove: true}]").unwrap_err(),
        &["whole document"],
    );
    assert_has(
        &apply(json!({}), "[{target: $, update: 1}]").unwrap_err(),
        &["must be one too"],
    );
    assert_has(
        &Overlay::parse("fix", "overlay: 2.0.0", None)
            .unwrap_err()
            .to_string(),
        &["2.0.0 is not supported"],
    );
}

#[test]
fn updates_cannot_nest_past_the_limit() {
    let deepen = "{target: '$..[?length(@) == 0]', update: {a: {a: {a: {a: {}}}}}}, ";
    let error = apply(json!({"a": {}}), &format!("[{}]", deepen.repeat(40))).unwrap_err();
    assert_has(&error, &["deeper than the limit"]);
}
