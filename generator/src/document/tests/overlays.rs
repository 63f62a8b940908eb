//! OpenAPI Overlay 1.0.

use serde_json::{Value, json};

use super::assert_has;
use crate::document::Overlay;

fn overlay(actions: &str) -> Result<Overlay, String> {
    Overlay::parse("fix", &format!("overlay: 1.0.0\nactions: {actions}"))
        .map_err(|error| error.to_string())
}

fn apply(mut root: Value, actions: &str) -> Result<Value, String> {
    let mut warnings = Vec::new();
    overlay(actions)?
        .apply(&mut root, &mut warnings, &mut Vec::new())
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
fn a_miss_is_a_warning_unless_the_overlay_is_lenient() {
    let strict = overlay("[{target: $.none, remove: true}]").unwrap();
    let (mut warnings, mut unmatched) = (Vec::new(), Vec::new());
    strict
        .apply(&mut json!({}), &mut warnings, &mut unmatched)
        .unwrap();
    assert_eq!((warnings.len(), unmatched.len()), (1, 0));
    assert_eq!(
        warnings[0].to_string(),
        "fix: /actions/0: the target `$.none` matches nothing"
    );
    strict
        .lenient()
        .apply(&mut json!({}), &mut warnings, &mut unmatched)
        .unwrap();
    assert_eq!(warnings, unmatched);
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
        &Overlay::parse("fix", "overlay: 2.0.0")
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
