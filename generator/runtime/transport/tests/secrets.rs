//! Secrets that a server or a layer repeats.

use std::fmt::Write;

use crate::http::{Method, Request, Response};
use crate::middleware::Body;
use crate::{Auth, Client, Error, Retry};
use serde_json::json;

use super::fake::{Answer, BASE_URL, Fake};
use super::{WRITE, call};
use crate::runtime::{Call, Reply};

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
    let call = Call::new(&client, &WRITE, Reply::json::<i64>);
    let text = shown(&call.send().await.unwrap_err());
    assert!(!text.contains("hush"), "{text}");
}

#[tokio::test]
async fn a_key_is_hidden_wherever_the_text_is_cut() {
    let key = "hush/hush-and-a-long-tail";
    let mut bodies = vec![
        format!("bad key {}", &key[..6]),
        format!("bad key {}... is unknown", &key[..6]),
        format!("bad key {}****tail", &key[..6]),
        format!("bad key {} is unknown", &key[..16]),
    ];
    // Only the first 64 KiB of a body are read, and white space takes no room in the message.
    for (spelling, shown) in [key, "hush%2Fhush-and-a-long-tail"].into_iter().zip([5, 6]) {
        let text = " ".repeat((64 << 10) - shown) + spelling;
        bodies.extend([json!({"message": text}).to_string(), text]);
    }
    for body in bodies {
        let fake = Fake::script([Answer::status(401).body(body)]);
        let client = fake.builder().auth(Auth::api_key(key)).build().unwrap();
        let text = shown(&call(&client, &WRITE).send().await.unwrap_err());
        assert!(!text.contains("hush"), "{text}");
    }

    let fake = Fake::script([Answer::status(401).body(format!("bad key {key}"))]);
    let client = fake.builder().auth(Auth::api_key(key)).max_reply_size(15);
    assert_hidden(
        &call(&client.build().unwrap(), &WRITE)
            .send()
            .await
            .unwrap_err(),
    );
}

#[tokio::test]
async fn a_short_secret_is_hidden_and_longer_words_are_spared() {
    let echo = json!({"message": "4821 is not the test; see the latest tests"});
    let fake = Fake::script([Answer::status(400).body(echo.to_string())]);
    for pin in [json!("4821"), json!(4821)] {
        let call = fake.client().raw_call(Method::POST, "/verify");
        let error = call.json(&json!({"pin": pin, "password": "test"})).await;
        assert_eq!(
            error.unwrap_err().message(),
            Some("[hidden] is not the [hidden]; see the latest tests")
        );
    }
}

#[tokio::test]
async fn a_printed_request_shows_no_secret_header_however_it_was_set() {
    let fake = Fake::script([Answer::ok()]);
    for name in ["Authorization", "cookie", "x-api-key", "x-session-token"] {
        let client = fake.builder().header(name, KEY).build().unwrap();
        call(&client, &WRITE).send().await.unwrap();
        let own = call(&fake.client(), &WRITE).header(name, KEY);
        own.header("idempotency-key", "plain").send().await.unwrap();
    }
    let printed = format!("{:?}", fake.arrivals());
    assert!(
        !printed.contains("hush") && printed.contains("plain"),
        "{printed}"
    );
}
