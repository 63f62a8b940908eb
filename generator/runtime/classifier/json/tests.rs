use std::collections::BTreeMap;

use serde_json::Value;

use super::{ERROR, MIXED, OTHER_TYPE, UNRELATED, classify};
use crate::desk::{Cabin, Messages, Report, Reports, model};
use crate::runtime::classifier::Verdict::{self, Incomplete, Success};
use crate::runtime::wire::{self, Lenient, RawJson, Schema, Wire};

#[track_caller]
fn assert_classes(declared: Option<Schema>, rows: &[(&str, Verdict)]) {
    for (json, class) in rows {
        assert_eq!(classify(RawJson::new(json), declared), *class, "{json}");
    }
}

#[test]
fn a_model_of_optional_members_needs_one_of_them_or_nothing_else() {
    let rows = [
        ("{}", Success),
        (r#"{"results": [], "waiting": 0}"#, Success),
        (r#"{"results": null, "healthy": true}"#, Success),
        (r#"{"results": [], "message": "No reports"}"#, Success),
        (r#"{"results": {"id": 1}}"#, Success),
        (r#"{"healthy": true}"#, UNRELATED),
        (r#"{"status": "queued"}"#, UNRELATED),
        ("[]", OTHER_TYPE),
        ("null", OTHER_TYPE),
        (r#""busy""#, OTHER_TYPE),
        (r#"{"results": "all failed"}"#, Incomplete),
        (r#"{"results": null, "message": "Try later"}"#, ERROR),
        (r#"{"results": [], "message": "Forbidden"}"#, ERROR),
        (r#"{"results": [], "message": "Invalid API key"}"#, ERROR),
        (r#"{"results": [], "message": "No invalid rows"}"#, Success),
        (r#"{"results": [{}], "message": "Invalid row 2"}"#, Success),
        (r#"{"results": [], "total": 0, "errorCode": "E1"}"#, ERROR),
        (r#"{"results": [], "success": false}"#, ERROR),
        (r#"{"results": [], "status": "ERROR"}"#, ERROR),
    ];
    assert_classes(Some(Reports::schema()), &rows);
}

#[test]
fn a_new_member_is_no_error_for_its_name_alone() {
    let rows = [
        (r#"{"results": [], "errors": [], "error": null}"#, Success),
        (
            r#"{"results": [], "errorCode": 0, "success": true}"#,
            Success,
        ),
        (r#"{"results": [], "errorCode": "NONE"}"#, Success),
        (
            r#"{"results": [], "error": {"id": 0, "name": "NO_ERROR"}}"#,
            Success,
        ),
        (r#"{"results": [], "errorRate": 0.5, "code": 200}"#, Success),
        (r#"{"total": 3, "lastError": "E1"}"#, Success),
        (
            r#"{"results": [{"id": 1}], "errors": ["one is late"]}"#,
            MIXED,
        ),
    ];
    assert_classes(Some(Reports::schema()), &rows);
}

#[test]
fn a_member_that_an_envelope_has_too_does_not_vouch_for_a_model() {
    let rows = [
        (r#"{"errorCode": "E1", "description": "Busy"}"#, ERROR),
        (r#"{"status": 401, "title": "The token is too old"}"#, ERROR),
        (r#"{"status": "PENDING", "message": "Queued"}"#, Success),
        (r#"{"status": "FAILED"}"#, Success),
        (
            r#"{"id": 1, "status": "FAILED", "message": "No route"}"#,
            Success,
        ),
    ];
    assert_classes(Some(Report::schema()), &rows);
}

#[test]
fn required_members_vouch_for_a_model_and_a_declared_error_is_data() {
    let rows = [
        (
            r#"{"name": "A", "guests": [], "a": 1, "b": 2, "c": 3}"#,
            Success,
        ),
        (
            r#"{"name": "A", "guests": [], "errors": ["damp"]}"#,
            Success,
        ),
        (r#"{"name": "A", "deck": 1}"#, Success),
        (r#"{"name": "A", "cards": 52, "jokers": 2}"#, Incomplete),
        (r#"{"name": "A", "error": "closed"}"#, ERROR),
        ("{}", UNRELATED),
    ];
    assert_classes(Some(Cabin::schema()), &rows);
}

#[test]
fn where_nothing_is_declared_only_an_error_is_refused() {
    let rows = [
        (r#"{"message": "Deleted"}"#, Success),
        (r#"{"code": 200, "message": "OK"}"#, Success),
        (
            r#"{"id": 1, "status": "FAILED", "lastError": "E1"}"#,
            Success,
        ),
        ("[1]", Success),
        (r#"{"success": false}"#, ERROR),
        (r#"{"ok": "false", "took": 3}"#, ERROR),
        (r#"{"code": 403, "message": "No"}"#, ERROR),
        (r#"{"error": "x", "region": "eu"}"#, ERROR),
        (r#"{"validationErrors": ["x"]}"#, ERROR),
        (r#"[{"error_code": "E1"}]"#, ERROR),
    ];
    assert_classes(None, &rows);
}

#[test]
fn lists_maps_and_unions_are_judged_by_what_they_hold() {
    let rows = [
        ("[]", Success),
        (r#"[{"cards": 52}, {"id": 1}]"#, Success),
        (r#"{"id": 1}"#, Success),
        (r#"[{"errorCode": "E1"}]"#, ERROR),
        (r#"{"message": "Try later"}"#, ERROR),
        ("[1]", OTHER_TYPE),
    ];
    assert_classes(Some(Vec::<Report>::schema()), &rows);
    let rows = [
        (r#"{"error": {"id": 1}}"#, Success),
        (r#"{"error": {"code": 1}}"#, ERROR),
    ];
    assert_classes(Some(BTreeMap::<String, Report>::schema()), &rows);
    let rows = [
        (r#"{"errors": 3}"#, Success),
        (r#"{"error": "Busy"}"#, ERROR),
    ];
    assert_classes(Some(BTreeMap::<String, i64>::schema()), &rows);
    let rows = [
        (r#"{"id": 1, "error": "x"}"#, MIXED),
        (r#"{"error": "x"}"#, ERROR),
        (r#"{"status": "FAILED"}"#, Success),
    ];
    assert_classes(Some(Value::schema()), &rows);

    type Variant = (&'static str, fn() -> Schema);
    const VARIANTS: &[Variant] = &[("cabin", Cabin::schema)];
    let rows = [
        (r#"{"type": "new", "wings": 2}"#, Success),
        (r#"{"name": "A"}"#, Success),
        (r#"{"type": "error", "error": {"message": "Busy"}}"#, ERROR),
        (r#"{"wings": 2}"#, UNRELATED),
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
    let rows = [(&deep[..], Success), (r#"{"results": [{"#, Success)];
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

#[test]
fn an_envelope_may_have_members_of_its_own_and_a_setting_is_no_error() {
    let reports = Some(<crate::desk::Reports as crate::runtime::wire::Wire>::schema());
    let verdict =
        |json, declared| super::classify(crate::runtime::wire::RawJson::new(json), declared);
    let envelope = r#"{"status": "error", "message": "Bad key", "correlationId": "a"}"#;
    assert_eq!(verdict(envelope, None), super::ERROR);
    let beside = r#"{"results": [], "code": 401, "message": "No", "ticket": "a"}"#;
    assert_eq!(verdict(beside, reports), super::ERROR);
    for sound in [
        r#"{"results": [], "maxErrors": 5}"#,
        r#"{"results": [], "stopOnError": true}"#,
        r#"{"results": [], "error": {"code": 0, "message": ""}}"#,
    ] {
        assert_eq!(verdict(sound, reports), super::Verdict::Success, "{sound}");
    }
}

#[test]
fn counts_beside_a_list_without_items_hide_no_error() {
    let signs = [
        r#""requestError": {"serviceException": {"text": "Busy"}}"#,
        r#""success": 0"#,
        r#""errorCode": 40301, "errorMessage": "No""#,
        r#""status": 503, "message": "Later""#,
        r#""message": "Access denied for this key""#,
        r#""message": "403 Forbidden""#,
        r#""message": "Not authorized""#,
    ];
    for counts in [
        r#""results": [], "total": 20"#,
        r#""results": null, "total": 20"#,
        r#""total": 0"#,
    ] {
        for sign in signs {
            let refused = format!("{{{counts}, {sign}}}");
            assert_classes(Some(Reports::schema()), &[(&refused, ERROR)]);
        }
        for harmless in [r#""message": "No reports""#, r#""lastError": "E1""#] {
            let sound = format!("{{{counts}, {harmless}}}");
            assert_classes(Some(Reports::schema()), &[(&sound, Success)]);
        }
    }
}

#[test]
fn an_error_status_with_a_message_is_an_envelope_whatever_else_it_has() {
    let rows = [
        (r#"{"status": 401, "message": "No", "ticket": "a"}"#, ERROR),
        (
            r#"{"status": "error", "detail": "No", "ticket": "a"}"#,
            ERROR,
        ),
        (
            r#"{"id": 1, "status": "FAILED", "reason": "No route"}"#,
            Success,
        ),
        (r#"{"id": 1, "title": "Error handling"}"#, Success),
    ];
    assert_classes(None, &rows);
    let beside_data = r#"{"total": 3, "status": 403, "message": "No"}"#;
    assert_classes(Some(Reports::schema()), &[(beside_data, MIXED)]);
}

#[test]
fn an_error_member_may_say_that_there_is_none() {
    let rows = [
        (r#"{"errorCode": 200, "errorMessage": "OK"}"#, Success),
        (r#"{"error": {"code": 0, "message": "No errors"}}"#, Success),
        (r#"{"status": "OK", "errorCode": "000"}"#, Success),
        (r#"{"status": "OK", "errorCode": "001"}"#, ERROR),
    ];
    assert_classes(None, &rows);
}

#[test]
fn null_for_a_variant_s_required_list_is_a_list_without_items() {
    model!(Page {
        persons: Required("persons") as Vec<String>,
        limit: Required("limit") as i64
    });
    type Variant = (&'static str, fn() -> Schema);
    const VARIANTS: &[Variant] = &[("page", Page::schema)];
    let json = r#"{"persons": null, "limit": 20, "errorCode": 40301}"#;
    assert_classes(Some(Schema::Tagged("type", VARIANTS)), &[(json, ERROR)]);
}
