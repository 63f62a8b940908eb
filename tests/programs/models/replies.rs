//! Replies that differ from `replies.yaml`.

use std::collections::BTreeMap;
use std::io::{Read, Seek};
use std::sync::Arc;

use infobip::DeviationKind::{Converted, Filled, Rounded, Skipped, Unrecognized};
use infobip::replies::{Cabin, Route, Sign};
use infobip::{Client, DeviationKind, Lenient};
use serde_json::{Value, json};

use crate::server::Reply;
use crate::support::start;

fn read(json: impl ToString) -> serde_json::Result<Lenient<Cabin>> {
    Lenient::from_slice(json.to_string().as_bytes())
}

/// Reads a sound cabin with these members in place of its own. The model must equal that of `held`,
/// and a request must have what was given.
#[track_caller]
fn assert_read(given: Value, held: Value, deviations: &[(&str, DeviationKind)]) {
    let cabin = |members: Value| {
        let mut cabin = json!({"guests": ["Ana"], "deck": 2});
        (cabin.as_object_mut().unwrap()).extend(members.as_object().unwrap().clone());
        cabin
    };
    let given = cabin(given);
    let read = read(&given).unwrap();
    let found = read
        .deviations()
        .iter()
        .map(|deviation| (deviation.path(), deviation.kind()));
    assert_eq!(found.collect::<Vec<_>>(), deviations);
    assert_eq!(*read, serde_json::from_value(cabin(held)).unwrap());
    assert_eq!(
        serde_json::from_slice::<Value>(&infobip::runtime::wire::encode_request(&*read).unwrap())
            .unwrap(),
        given
    );
}

#[test]
fn what_the_document_allows_or_does_not_know_is_no_deviation() {
    let new = json!({"view": [null, 1.5], "sign": {"type": "Neon"}});
    assert_read(new.clone(), new, &[]);
    let cabin = read(json!({"guests": [], "deck": 2, "towels": null})).unwrap();
    assert_eq!((&cabin.towels, cabin.deviations()), (&None, &[][..]));
}

#[test]
fn null_is_an_empty_list_and_is_left_out_of_lists_and_maps() {
    assert_read(
        json!({"guests": null, "notes": {"a b": null, "c": "d"}, "towels": ["a", null, "b"]}),
        json!({"guests": [], "notes": {"c": "d"}, "towels": ["a", "b"]}),
        &[
            ("$.guests", Filled),
            ("$.notes[\"a b\"]", Skipped),
            ("$.towels[1]", Skipped),
        ],
    );
}

#[test]
fn a_bad_item_costs_no_neighbour() {
    let sound = json!({"code": "a", "price": {"amount": 1.5, "currency": "EUR"}});
    assert_read(
        json!({"bookings": [7, {"code": "b"}, sound]}),
        json!({"bookings": [sound]}),
        &[("$.bookings[0]", Skipped), ("$.bookings[1]", Skipped)],
    );
}

#[test]
fn a_scalar_in_another_spelling_is_converted() {
    assert_read(
        json!({"clean": "false", "deck": "07", "fare": "1.5", "guests": [true, 12]}),
        json!({"clean": false, "deck": 7, "fare": 1.5, "guests": ["true", "12"]}),
        &["$.clean", "$.deck", "$.fare", "$.guests[0]", "$.guests[1]"]
            .map(|path| (path, Converted)),
    );
    assert_read(
        json!({"clean": "maybe"}),
        json!({}),
        &[("$.clean", Skipped)],
    );
}

#[test]
fn no_number_is_made_up() {
    for body in [
        json!({"guests": ["Ana"]}),
        json!({"guests": ["Ana"], "deck": 1.5}),
    ] {
        let error = read(body).unwrap_err().to_string();
        assert!(error.starts_with("$.deck: is "), "{error}");
    }
}

#[test]
fn a_variant_is_repaired_and_what_fits_none_is_kept() {
    assert_read(
        json!({"route": {"miles": 3, "stops": [null]}, "sign": {"type": "Lettering"}}),
        json!({"route": {"miles": 3, "stops": []}, "sign": {"type": "Lettering", "text": ""}}),
        &[("$.route.stops[0]", Skipped), ("$.sign.text", Filled)],
    );
    let odd = json!({"route": {"wings": 2}, "sign": {"text": "a"}});
    assert_read(
        odd.clone(),
        odd,
        &[("$.route", Unrecognized), ("$.sign.type", Unrecognized)],
    );
}

#[test]
fn a_long_number_keeps_its_digits_as_text_and_is_reported_where_it_cannot() {
    let cabin = read(r#"{"guests": ["\"1", 12345678901234567890123, 1.50], "deck": 1}"#).unwrap();
    assert_eq!(cabin.guests, ["\"1", "12345678901234567890123", "1.50"]);

    for (fare, is_rounded) in [
        ("1234567890123456.78", true),
        ("9007199254740993", true),
        ("0.10000000000000000001", true),
        ("0.10000000000000001", false),
        ("0.30000000000000004", false),
        ("19.990000000000000000", false),
    ] {
        let cabin = read(format!(r#"{{"guests": [], "deck": 1, "fare": {fare}}}"#)).unwrap();
        let found = Vec::from_iter(
            cabin
                .deviations()
                .iter()
                .map(|it| (it.kind(), it.original())),
        );
        assert_eq!(
            found,
            Vec::from_iter(is_rounded.then_some((Rounded, Some(fare)))),
            "{fare}"
        );
    }
}

#[test]
fn what_is_no_cabin_is_not_made_into_one() {
    for body in [
        "{}",
        "null",
        "[]",
        r#"{"guests": []"#,
        r#"{"status": "ok"}"#,
        r#"{"guests": "none"}"#,
        r#"{"deck": 1, "cards": 52, "jokers": 2}"#,
        r#"{"deck": 1, "error": "closed"}"#,
        r#"{"guests": null, "message": "Unauthorized"}"#,
    ] {
        assert!(read(body).is_err(), "{body}");
    }
    assert!(Lenient::<Route>::from_slice(br#"{"error": "closed"}"#).is_err());
    assert!(Lenient::<Vec<Cabin>>::from_slice(br#"[{"errorCode": "X"}]"#).is_err());
    assert!(Lenient::<Vec<Cabin>>::from_slice(br#"[{"message": "Unauthorized"}]"#).is_err());
    assert!(Lenient::<Vec<Cabin>>::from_slice(br#"[{"cards": 52}, {"deck": 1}]"#).is_ok());
    assert!(Lenient::<Route>::from_slice(br#"{"message": "Forbidden"}"#).is_err());
    let by_name = Lenient::<BTreeMap<String, Cabin>>::from_slice;
    assert!(by_name(br#"{"error": {"code": 1}}"#).is_err());
    assert!(by_name(br#"{"error": {"guests": [], "deck": 1}}"#).is_ok());
}

#[test]
fn its_required_members_vouch_for_a_reply_with_many_new_ones() {
    assert_read(
        json!({"a": 1, "b": 2, "c": 3, "clean": "maybe"}),
        json!({"a": 1, "b": 2, "c": 3}),
        &[("$.clean", Skipped)],
    );
}

#[test]
fn a_new_member_that_names_an_error_does_not_cost_a_whole_reply() {
    assert_read(
        json!({"lastError": "flooded", "clean": "maybe"}),
        json!({"lastError": "flooded"}),
        &[("$.clean", Skipped)],
    );
}

#[test]
fn plain_serde_stays_strict() {
    let error = serde_json::from_value::<Cabin>(json!({"guests": [null], "deck": 1})).unwrap_err();
    assert!(
        error.to_string().starts_with("$.guests[0]: invalid type"),
        "{error}"
    );
}

/// Each level doubles the readings of the innermost value, so this ends only if none is repeated.
#[test]
fn unions_in_unions_are_judged_once() {
    let nested = |innermost| (0..100).fold(innermost, |inner, _| json!({"then": inner}));
    let sound = nested(json!({"miles": 1}));
    let mut route = &serde_json::from_value::<Route>(sound.clone()).unwrap();
    while let Route::Sea(by_sea) = route {
        route = by_sea.then.as_ref().unwrap();
    }
    assert!(matches!(route, Route::Land(it) if it.miles == Some(1)));

    let cabin = read(json!({"guests": [], "deck": 1, "route": nested(json!({"miles": "1"}))}));
    let cabin = cabin.unwrap();
    assert_eq!((json!(cabin.route), cabin.deviations().len()), (sound, 1));

    let sign = |below| json!({"below": below, "text": "a", "type": "Lettering"});
    let signs = (0..100).fold(json!({"type": "Neon"}), |below, _| sign(below));
    assert_eq!(
        json!(serde_json::from_value::<Sign>(signs.clone()).unwrap()),
        signs
    );
}

#[tokio::test]
async fn a_call_lists_its_deviations_and_warns_once_of_each_path() {
    let cabin =
        json!({"guests": [null, "Ana", null], "deck": "2", "notes": {"ana@example.com": []}});
    let (_server, client) = start([Reply::json(200, &cabin), Reply::json(200, &cabin)]);
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("deviations.log");
    let mut options = std::fs::File::options();
    let log = Arc::new(
        options
            .read(true)
            .write(true)
            .create(true)
            .truncate(true)
            .open(path)
            .unwrap(),
    );
    // With only a scoped subscriber, other threads would switch call sites off for good.
    let _ = tracing::subscriber::set_global_default(tracing_subscriber::registry());
    let subscriber = tracing_subscriber::fmt().with_writer(log.clone()).finish();
    let _guard = tracing::subscriber::set_default(subscriber);

    for _ in 0..2 {
        let reply = client.replies().get_cabin().await.unwrap();
        assert_eq!(reply.guests, ["Ana"]);
        assert_eq!(
            Vec::from_iter(reply.deviations().iter().map(ToString::to_string)),
            [
                "$.deck: is a string, expected a 64-bit integer; converted",
                "$.guests[0]: is null, expected a string; left out",
                "$.guests[2]: is null, expected a string; left out",
                "$.notes[\"ana@example.com\"]: is an array, expected a string; left out",
            ]
        );
    }
    let mut text = String::new();
    (&*log)
        .rewind()
        .and_then(|()| (&*log).read_to_string(&mut text))
        .unwrap();
    let warnings = Vec::from_iter(text.lines().filter(|line| line.contains("WARN")));
    assert_eq!(warnings.len(), 3, "{text}");
    for (warning, path) in warnings.iter().zip(["$.deck", "$.guests[*]", "$.notes[*]"]) {
        assert!(
            warning.contains("getCabin") && warning.contains(path),
            "{text}"
        );
    }
}

#[tokio::test]
async fn a_strict_client_makes_deviations_errors_and_keeps_the_body() {
    let (server, _) = start([Reply::json(200, r#"{"guests": [null], "deck": "2"}"#)]);
    let client = Client::builder()
        .base_url(server.url())
        .strict_replies(true);
    let error = client
        .build()
        .unwrap()
        .replies()
        .get_cabin()
        .await
        .unwrap_err();
    assert!(error.is_decode());
    let text = error.to_string();
    assert!(
        text.contains("$.guests[0]: is null, expected a string (and 1 more)"),
        "{text}"
    );
    assert_eq!(error.body(), br#"{"guests": [null], "deck": "2"}"#);
}
