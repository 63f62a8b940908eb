//! What a program sets reaches the wire in the declared form, or the call is refused.

use std::collections::BTreeMap;

use ferry::api::{Cabin, CabinMultipart, Claim, InboundText, Proof, ProofMultipart, Vessel};
use ferry::http::HeaderMap;
use ferry::{Nullable, Timestamp, Upload, webhook};
use serde_json::json;

use crate::server::{Reply, Request, Server};
use crate::support::api;

const NONE: [&str; 0] = [];

fn accepting() -> Server {
    Server::script([Reply::empty(204)])
}

/// Each part from its name on, with `|` for a line break and escapes for bytes outside ASCII.
fn parts(request: &Request) -> Vec<String> {
    let (_, boundary) = request
        .header("content-type")
        .unwrap()
        .split_once("boundary=")
        .unwrap();
    let body = request.body.escape_ascii().to_string();
    let body = body.replace(r"\r\n", "|").replace(r#"\""#, "'");
    let body = body.strip_suffix(&format!("--{boundary}--|")).unwrap();
    let opening = format!("--{boundary}|Content-Disposition: form-data; name=");
    body.split(&opening).skip(1).map(String::from).collect()
}

#[tokio::test]
async fn clearing_a_value_shows_in_a_form() {
    let server = accepting();
    let mut cabin = Cabin::new().with_guests(NONE).with_decks(NONE);
    (cabin.notes, cabin.slogan) = (Some(BTreeMap::new()), Nullable::Null);
    api(&server).update_cabin_as_form(cabin).await.unwrap();
    assert_eq!(
        server.only_request().text(),
        "guests=&slogan=&notes=&decks="
    );
}

#[tokio::test]
async fn clearing_a_value_shows_in_a_multipart_body_but_no_file_is_made_up() {
    let server = accepting();
    let mut cabin = CabinMultipart::new().with_guests(NONE);
    (cabin.photos, cabin.slogan) = (Some(Vec::new()), Nullable::Null);
    api(&server).update_cabin_as_multipart(cabin).await.unwrap();
    assert_eq!(
        parts(&server.only_request()),
        ["'guests'|||", "'slogan'|||"]
    );
}

#[tokio::test]
async fn a_body_with_nothing_set_states_its_length() {
    let server = accepting();
    let api = api(&server);
    api.update_cabin_as_form(Cabin::new()).await.unwrap();
    api.update_cabin_as_multipart(CabinMultipart::new())
        .await
        .unwrap();
    api.update_cabin(Cabin::new()).await.unwrap();
    let sent = server.requests();
    for request in &sent {
        let length = request.body.len().to_string();
        assert_eq!(request.header("content-length"), Some(&*length));
    }
    assert_eq!((sent[0].text(), sent[2].text()), ("", "{}"));
    assert_eq!(parts(&sent[1]), NONE);
}

#[tokio::test]
async fn a_value_that_is_declared_as_json_is_json() {
    let server = accepting();
    let api = api(&server);
    api.update_cabin_as_form(Cabin::new().with_caption("42"))
        .await
        .unwrap();
    api.file_claim(Claim::new().with_labels(["For Ann", "42"]))
        .await
        .unwrap();
    api.file_claim(Claim::new().with_labels(NONE))
        .await
        .unwrap();
    let sent = server.requests();
    assert_eq!(sent[0].text(), "caption=%2242%22");
    let label = |json| format!("'labels'|Content-Type: application/json||{json}|");
    assert_eq!(parts(&sent[1]), [label("'For Ann'"), label("'42'")]);
    assert_eq!(parts(&sent[2]), [label("[]")]);
}

#[tokio::test]
async fn a_style_wins_over_a_content_type() {
    let server = accepting();
    let cabin = CabinMultipart::new()
        .with_notes([("view", "sea")])
        .with_decks(["a", "b"]);
    api(&server).update_cabin_as_multipart(cabin).await.unwrap();
    assert_eq!(
        parts(&server.only_request()),
        ["'notes[view]'||sea|", "'decks'||a|b|"]
    );
}

#[tokio::test]
async fn a_file_inside_an_object_keeps_its_bytes() {
    let server = accepting();
    let scan = Upload::from_bytes(*b"\xff\x00").with_name("a.png");
    let claim = Claim::new().with_proofs([ProofMultipart::new(scan).with_pressing(true)]);
    api(&server).file_claim(claim).await.unwrap();
    assert_eq!(
        parts(&server.only_request()),
        [
            "'proofs[0][pressing]'||true|",
            r"'proofs[0][scan]'; filename='a.png'|Content-Type: image/png||\xff\x00|",
        ]
    );
}

#[tokio::test]
async fn a_file_under_a_range_of_media_types_has_its_own() {
    let server = Server::script([Reply::json(200, json!({"scan": "text"}))]);
    let scan = Upload::from_bytes("pixels").with_name("a.png");
    let proof: Proof = api(&server).put_scan(scan).await.unwrap().into_inner();
    assert_eq!(proof.scan, "text");
    assert_eq!(
        server.only_request().header("content-type"),
        Some("image/png")
    );
}

#[tokio::test]
async fn a_value_that_cannot_be_written_as_declared_is_refused() {
    let server = accepting();
    let api = api(&server);
    let plan = || Vessel::new().with_name("Tern");
    for (outcome, name) in [
        (
            api.update_cabin_as_form(Cabin::new().with_decks(["a|b"]))
                .await,
            "`decks`",
        ),
        (
            api.update_cabin_as_form(Cabin::new().with_plan(plan()))
                .await,
            "`plan`",
        ),
        (
            api.update_cabin_as_multipart(CabinMultipart::new().with_decks(["a|b"]))
                .await,
            "`decks`",
        ),
        (
            api.update_cabin_as_multipart(CabinMultipart::new().with_plan(plan()))
                .await,
            "`plan`",
        ),
        (
            api.list_cabins().with_decks(["upper deck"]).await,
            "`decks`",
        ),
        (api.list_cabins().with_x_decks(["a,b"]).await, "`X-Decks`"),
    ] {
        let error = outcome.unwrap_err();
        assert!(
            error.is_invalid_request() && error.to_string().contains(name),
            "{error}"
        );
    }
    assert_eq!(server.count(), 0);
}

/// `list_cabins` takes no argument, since the form that it declares can hold nothing.
#[tokio::test]
async fn a_conditional_header_is_an_http_date() {
    let server = accepting();
    let time: Timestamp = "2026-01-02T04:04:05+01:00".parse().unwrap();
    let call = api(&server)
        .list_cabins()
        .with_if_modified_since(time.clone());
    call.with_x_since(time).await.unwrap();
    let request = server.only_request();
    assert_eq!(
        request.header("if-modified-since"),
        Some("Fri, 02 Jan 2026 03:04:05 GMT")
    );
    assert_eq!(request.header("x-since"), Some("2026-01-02T03:04:05Z"));
    assert_eq!(request.header("content-type"), None);
}

#[tokio::test]
async fn an_escape_passes_where_reserved_characters_are_allowed() {
    let server = accepting();
    api(&server)
        .list_cabins()
        .with_next("a%2Fb/100% %zz%2")
        .await
        .unwrap();
    assert_eq!(
        server.only_request().target,
        "/cabins?next=a%2Fb/100%25%20%25zz%252"
    );
}

fn received(form: &str) -> Result<ferry::Lenient<InboundText>, webhook::Rejection> {
    let mut headers = HeaderMap::new();
    let media_type = "application/x-www-form-urlencoded; charset=UTF-8";
    headers.insert("content-type", media_type.parse().unwrap());
    webhook::read(&headers, form)
}

#[test]
fn a_webhook_that_is_a_form_is_read_into_its_type() {
    for (form, json) in [
        (
            "sender=%2B15550100&words=two+loaves&parts=2",
            json!({"sender": "+15550100", "words": "two loaves", "parts": 2}),
        ),
        (
            "sender=007&words=true&parts=&urgent=true&seats=4&new=1",
            json!({"sender": "007", "words": "true", "urgent": true, "seats": [4], "new": "1"}),
        ),
        (
            "sender=&words=&seats=4&seats=5&vessels[10][name]=b&vessels[9][name]=1",
            json!({"sender": "", "words": "", "seats": [4, 5], "vessels": [{"name": "1"}, {"name": "b"}]}),
        ),
        (
            r#"{"sender": "a", "words": "JSON under the wrong label"}"#,
            json!({"sender": "a", "words": "JSON under the wrong label"}),
        ),
    ] {
        let text = received(form).unwrap();
        assert_eq!(serde_json::to_value(&*text).unwrap(), json);
        assert!(text.deviations().is_empty(), "{form}");
    }
}

#[test]
fn a_form_is_read_in_its_charset() {
    let media_type = "application/x-www-form-urlencoded;Charset=ISO-8859-1";
    let mut headers = HeaderMap::new();
    headers.insert("content-type", media_type.parse().unwrap());
    let text = webhook::read::<InboundText>(&headers, b"sender=%E9+%2B&&words=\xe9=").unwrap();
    assert_eq!([&text.sender, &text.words], ["é +", "é="]);
}

#[test]
fn a_form_is_judged_as_json_is() {
    let odd = received("sender=a&words=b&parts=many").unwrap();
    assert_eq!((odd.parts, odd.deviations().len()), (None, 1));
    assert_eq!(received("login=required").unwrap_err().status(), 400);
    let deep = format!("sender=a&words=b&c{}=d", "[e]".repeat(100_000));
    assert_eq!(received(&deep).unwrap().additional_properties.len(), 1);
    let repeated = received("sender=a&words=b&thread=1&thread=2").unwrap();
    assert!(repeated.thread.is_none() && !repeated.deviations().is_empty());
    let wide = received(&"sender=a&".repeat(10_001)).unwrap_err();
    assert!(
        wide.to_string().contains("more than 10000 fields"),
        "{wide}"
    );
}

#[test]
fn one_enum_takes_json_forms_and_text() {
    let form = "application/x-www-form-urlencoded";
    for (media_type, body, start, json) in [
        (
            form,
            "sender=7&words=hi&parts=2",
            "InboundText(",
            json!({"sender": "7", "words": "hi", "parts": 2}),
        ),
        (
            form,
            "sender=7&day=1&parts=2",
            "TextCount(",
            json!({"sender": 7, "day": "1", "parts": "2"}),
        ),
        (
            "application/json",
            r#"{"event": "left"}"#,
            "Departure(",
            json!({"event": "left"}),
        ),
        (
            "text/plain",
            r#"{"event": "towed"}"#,
            "Arrival(",
            json!({"event": "towed"}),
        ),
        (
            "text/plain",
            "Back at noon",
            "NoteLeftPayload(",
            json!("Back at noon"),
        ),
    ] {
        let mut headers = HeaderMap::new();
        headers.insert("content-type", media_type.parse().unwrap());
        let read = webhook::read::<ferry::api::Webhook>(&headers, body).unwrap();
        assert!(format!("{:?}", *read).starts_with(start), "{read:?}");
        assert_eq!((json!(*read), read.deviations()), (json, &[][..]));
    }
}
