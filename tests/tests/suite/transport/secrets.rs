//! Secrets that a server or a layer repeats.

use std::fmt::Write;

use infobip::http::{Method, Request, Response};
use infobip::middleware::Body;
use infobip::{Auth, Client, Error, Retry};
use serde_json::json;

use super::fake::{Answer, BASE_URL, Fake};
use super::{WRITE, call};

const KEY: &str = "hush/hush+&=";

/// All that a program might print of an error.
fn shown(error: &Error) -> String {
    let mut text = format!("{:?} {:?}", error.message(), error.code());
    write!(text, "{:?} {:?}", error.violations(), error.headers()).unwrap();
    let first: &dyn std::error::Error = error;
    for cause in std::iter::successors(Some(first), |it| it.source()) {
        write!(text, "{cause} {cause:?}").unwrap();
    }
    text
}

#[track_caller]
fn assert_hidden(error: &Error) {
    let text = shown(error);
    assert!(
        text.contains("[hidden]") && !text.contains("hush"),
        "{text}"
    );
}

#[tokio::test]
async fn an_echoed_key_is_hidden_however_it_is_escaped() {
    for spelling in [
        KEY,
        r"hush\/hush+&=",
        r"hush\u002Fhush\u002b\u0026\u003d",
        "hush%2fhush%2B%26%3D",
        "hush&#x2F;hush&#43;&amp;=",
    ] {
        for body in [
            format!(r#"{{"message": "bad key {spelling}", "code": "{spelling}"}}"#),
            format!(r#"{{"unknown": ["{spelling}"]}}"#),
            format!(r#"{{"errors": {{"{spelling}": "not {spelling}"}}}}"#),
            format!("<html><p>App {spelling}</p></html>"),
            // The excerpt would end within the key.
            format!("{} {spelling}", "x".repeat(290)),
        ] {
            let fake = Fake::script([Answer::status(401).body(body).header("x-echo", spelling)]);
            let client = fake.builder().auth(Auth::api_key(KEY)).build().unwrap();
            assert_hidden(&call(&client, &WRITE).send().await.unwrap_err());
        }
    }
}

#[tokio::test]
async fn a_secret_in_a_header_a_query_or_a_body_is_hidden_too() {
    let fake = Fake::script([Answer::status(400).body(format!("not {KEY}"))]);
    let post = |client: Client| client.raw_call(Method::POST, "/a");
    let with_header = fake.builder().header("x-api-key", KEY).build().unwrap();
    for call in [
        post(with_header),
        post(fake.client()).header("authorization", &format!("Bearer {KEY}")),
        post(fake.client()).query("access_token", KEY),
        post(fake.client()).json(&json!({"users": [{"newPassword": KEY}]})),
        post(fake.client()).json(&json!({"secretKeys": {"value": KEY}})),
    ] {
        assert_hidden(&call.await.unwrap_err());
    }
}

#[tokio::test]
async fn a_password_outside_ascii_is_hidden_in_its_escapes() {
    for spelling in [r"hush\u00e9\ud83d\udd11", "hush%C3%A9%F0%9F%94%91"] {
        let fake = Fake::script([Answer::status(401).body(spelling)]);
        let client = fake.builder().auth(Auth::basic("me", "hushé🔑")).build();
        assert_hidden(&call(&client.unwrap(), &WRITE).send().await.unwrap_err());
    }
}

#[tokio::test]
async fn a_transports_error_that_quotes_the_request_shows_no_secret() {
    let quoting = tower::service_fn(async |request: Request<Body>| {
        let key = String::from_utf8_lossy(request.headers()["authorization"].as_bytes());
        Err::<Response<Body>, _>(format!("cannot send {request:?} with {key}"))
    });
    let builder = Client::builder().base_url(BASE_URL).transport(quoting);
    let builder = builder.auth(Auth::api_key(KEY)).retry(Retry::off());
    let call = call(&builder.build().unwrap(), &WRITE).header("x-session-token", "hush-too");
    assert_hidden(&call.send().await.unwrap_err());
}

#[tokio::test]
async fn a_success_that_cannot_be_read_shows_no_secret() {
    let fake = Fake::script([Answer::ok().body(json!(KEY).to_string())]);
    let client = fake.builder().auth(Auth::api_key(KEY)).build().unwrap();
    let call = client.people().create_a_new_person(None);
    let text = shown(&call.await.unwrap_err());
    assert!(!text.contains("hush"), "{text}");
}
