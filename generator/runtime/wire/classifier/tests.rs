use std::collections::BTreeMap;

use serde_json::Value;

use super::Class::{Error, Expected, Incomplete, Mixed, Unrelated};
use super::{Class, classify};
use crate::desk::{Cabin, Messages, Report, Reports};
use crate::runtime::wire::{Lenient, RawJson, Schema, Wire};

#[track_caller]
fn assert_classes(declared: Option<Schema>, rows: &[(&str, Class)]) {
    for (json, class) in rows {
        assert_eq!(classify(RawJson::new(json), declared), *class, "{json}");
    }
}

#[test]
fn a_model_of_optional_members_needs_one_of_them_or_nothing_else() {
    let rows = [
        ("{}", Expected),
        (r#"{"results": [], "waiting": 0}"#, Expected),
        (r#"{"results": null, "healthy": true}"#, Expected),
        (r#"{"results": [], "message": "No reports"}"#, Expected),
        (r#"{"results": {"id": 1}}"#, Expected),
        (r#"{"healthy": true}"#, Unrelated),
        (r#"{"status": "queued"}"#, Unrelated),
        ("[]", Unrelated),
        ("null", Unrelated),
        (r#""busy""#, Unrelated),
        (r#"{"results": "all failed"}"#, Incomplete),
        (r#"{"results": null, "message": "Try later"}"#, Error),
        (r#"{"results": [], "message": "Forbidden"}"#, Error),
        (r#"{"results": [], "total": 0, "errorCode": "E1"}"#, Error),
        (r#"{"results": [], "success": false}"#, Error),
        (r#"{"results": [], "status": "ERROR"}"#, Error),
    ];
    assert_classes(Some(Reports::schema()), &rows);
}

#[test]
fn a_new_member_is_no_error_for_its_name_alone() {
    let rows = [
        (r#"{"results": [], "errors": [], "error": null}"#, Expected),
        (
            r#"{"results": [], "errorCode": 0, "success": true}"#,
            Expected,
        ),
        (r#"{"results": [], "errorCode": "NONE"}"#, Expected),
        (
            r#"{"results": [], "error": {"id": 0, "name": "NO_ERROR"}}"#,
            Expected,
        ),
        (
            r#"{"results": [], "errorRate": 0.5, "code": 200}"#,
            Expected,
        ),
        (r#"{"total": 3, "lastError": "E1"}"#, Expected),
        (
            r#"{"results": [{"id": 1}], "errors": ["one is late"]}"#,
            Mixed,
        ),
    ];
    assert_classes(Some(Reports::schema()), &rows);
}

#[test]
fn a_member_that_an_envelope_has_too_does_not_vouch_for_a_model() {
    let rows = [
        (r#"{"errorCode": "E1", "description": "Busy"}"#, Error),
        (r#"{"status": 401, "title": "The token is too old"}"#, Error),
        (r#"{"status": "PENDING", "message": "Queued"}"#, Expected),
        (r#"{"status": "FAILED"}"#, Expected),
        (
            r#"{"id": 1, "status": "FAILED", "message": "No route"}"#,
            Expected,
        ),
    ];
    assert_classes(Some(Report::schema()), &rows);
}

#[test]
fn required_members_vouch_for_a_model_and_a_declared_error_is_data() {
    let rows = [
        (
            r#"{"name": "A", "guests": [], "a": 1, "b": 2, "c": 3}"#,
            Expected,
        ),
        (
            r#"{"name": "A", "guests": [], "errors": ["damp"]}"#,
            Expected,
        ),
        (r#"{"name": "A", "deck": 1}"#, Expected),
        (r#"{"name": "A", "cards": 52, "jokers": 2}"#, Incomplete),
        (r#"{"name": "A", "error": "closed"}"#, Error),
        ("{}", Unrelated),
    ];
    assert_classes(Some(Cabin::schema()), &rows);
}

#[test]
fn where_nothing_is_declared_only_an_error_is_refused() {
    let rows = [
        (r#"{"message": "Deleted"}"#, Expected),
        (r#"{"code": 200, "message": "OK"}"#, Expected),
        (
            r#"{"id": 1, "status": "FAILED", "lastError": "E1"}"#,
            Expected,
        ),
        ("[1]", Expected),
        (r#"{"success": false}"#, Error),
        (r#"{"ok": "false", "took": 3}"#, Error),
        (r#"{"code": 403, "message": "No"}"#, Error),
        (r#"{"error": "x", "region": "eu"}"#, Error),
        (r#"{"validationErrors": ["x"]}"#, Error),
        (r#"[{"error_code": "E1"}]"#, Error),
    ];
    assert_classes(None, &rows);
}

#[test]
fn lists_maps_and_unions_are_judged_by_what_they_hold() {
    let rows = [
        ("[]", Expected),
        (r#"[{"cards": 52}, {"id": 1}]"#, Expected),
        (r#"{"id": 1}"#, Expected),
        (r#"[{"errorCode": "E1"}]"#, Error),
        (r#"{"message": "Try later"}"#, Error),
        ("[1]", Unrelated),
    ];
    assert_classes(Some(Vec::<Report>::schema()), &rows);
    let rows = [
        (r#"{"error": {"id": 1}}"#, Expected),
        (r#"{"error": {"code": 1}}"#, Error),
    ];
    assert_classes(Some(BTreeMap::<String, Report>::schema()), &rows);
    let rows = [
        (r#"{"errors": 3}"#, Expected),
        (r#"{"error": "Busy"}"#, Error),
    ];
    assert_classes(Some(BTreeMap::<String, i64>::schema()), &rows);
    let rows = [
        (r#"{"id": 1, "error": "x"}"#, Mixed),
        (r#"{"error": "x"}"#, Error),
        (r#"{"status": "FAILED"}"#, Expected),
    ];
    assert_classes(Some(Value::schema()), &rows);

    const VARIANTS: &[(&str, fn() -> Schema)] = &[("cabin", Cabin::schema)];
    let rows = [
        (r#"{"type": "new", "wings": 2}"#, Expected),
        (r#"{"name": "A"}"#, Expected),
        (r#"{"type": "error", "error": {"message": "Busy"}}"#, Error),
        (r#"{"wings": 2}"#, Unrelated),
    ];
    assert_classes(Some(Schema::Tagged("type", VARIANTS)), &rows);
}

#[test]
fn deep_or_malformed_json_is_left_to_its_reader() {
    let deep = format!(
        "{}0{}",
        r#"{"results":"#.repeat(100_000),
        "}".repeat(100_000)
    );
    let rows = [(&deep[..], Expected), (r#"{"results": [{"#, Expected)];
    assert_classes(Some(Reports::schema()), &rows);
    assert!(Lenient::<Reports>::from_slice(br#"{"results": [{"#).is_err());
}

#[test]
fn one_webhook_s_payload_is_not_read_as_another_s() {
    let stop = br#"{"results": [{"id": 1, "from": "41", "to": "7", "text": "STOP"}]}"#;
    let error = Lenient::<Reports>::from_slice(stop).unwrap_err();
    assert!(error.to_string().contains("`Messages`"), "{error}");
    Lenient::<Messages>::from_slice(stop).unwrap();

    let report = br#"{"results": [{"id": 1, "status": "DELIVERED", "description": "Done"}]}"#;
    Lenient::<Messages>::from_slice(report).unwrap_err();
    for sound in [
        &report[..],
        br#"{"results": [{"id": 1, "status": "DELIVERED", "from": "41", "text": "Hi"}]}"#,
        br#"{"results": [{"id": 1, "from": "41", "a": 1, "b": 2}]}"#,
        br#"{"results": []}"#,
    ] {
        Lenient::<Reports>::from_slice(sound).unwrap();
    }
}
