//! Calls to routes that the document does not have.

use crate::http::Method;
use crate::{Auth, Upload};
use serde_json::json;

use super::fake::{Answer, Fake};
use super::seconds;

#[tokio::test]
async fn a_raw_call_has_the_clients_credentials_and_escapes_its_values() {
    let fake = Fake::script([Answer::status(201).body("made")]);
    let client = fake.builder().auth(Auth::api_key("k1")).build().unwrap();
    let reply = (client.raw_call(Method::POST, "/lists/9/{list}/members"))
        .path("list", "a/b?c")
        .query("tag", "x&y")
        .query("size", 5)
        .query("tag", "z")
        .json(&json!({"id": 7}))
        .await
        .unwrap();
    assert_eq!((reply.status().as_u16(), &reply[..]), (201, &b"made"[..]));
    let sent = &fake.arrivals()[0];
    assert_eq!(
        sent.line,
        "POST /lists/9/a%2Fb%3Fc/members?size=5&tag=x%26y&tag=z"
    );
    assert_eq!(sent.headers["authorization"], "App k1");
    assert_eq!(sent.headers["content-type"], "application/json");
    assert_eq!(sent.body, r#"{"id":7}"#);
    assert_eq!(sent.attempt.operation_id(), "raw");
}

#[tokio::test]
async fn a_body_can_be_of_any_media_type() {
    let fake = Fake::script([Answer::ok()]);
    let table = Upload::from_bytes("a,b").with_media_type("text/csv");
    let call = fake.client().raw_call(Method::PUT, "/table");
    call.body(table).await.unwrap();
    let sent = &fake.arrivals()[0];
    assert_eq!(sent.headers["content-type"], "text/csv");
    assert_eq!(sent.body, "a,b");
}

#[tokio::test]
async fn a_refusal_is_the_usual_error() {
    let envelope = json!({"requestError": {"serviceException": {"text": "No such list"}}});
    let fake = Fake::script([Answer::status(404).body(envelope.to_string())]);
    let call = fake.client().raw_call(Method::GET, "/lists/{id}");
    let error = call.path("id", 7).await.unwrap_err();
    assert_eq!(
        error.to_string(),
        "GET /lists/{id}: 404 Not Found: No such list"
    );
}

#[tokio::test]
async fn a_path_value_that_is_missing_or_leads_elsewhere_is_refused() {
    let fake = Fake::script([Answer::ok()]);
    let call = || fake.client().raw_call(Method::DELETE, "/lists/{id}");
    let misspelt = call().path("id", 7).path("list", 8);
    for call in [
        call(),
        call().path("id", ""),
        call().path("id", ".."),
        misspelt,
    ] {
        assert!(call.await.unwrap_err().is_invalid_request());
    }
    assert_eq!(fake.count(), 0);
}

#[tokio::test(start_paused = true)]
async fn a_call_in_doubt_is_repeated_only_if_the_caller_says_that_is_harmless() {
    for (method, repeatable, count) in [
        (Method::GET, None, 1),
        (Method::DELETE, None, 1),
        (Method::POST, None, 1),
        (Method::PATCH, None, 1),
        (Method::GET, Some(true), 5),
        (Method::POST, Some(true), 5),
    ] {
        let fake = Fake::script([Answer::status(503)]);
        let mut call = fake.client().raw_call(method.clone(), "/new");
        if let Some(repeatable) = repeatable {
            call = call.repeatable(repeatable);
        }
        assert!(call.await.unwrap_err().may_have_been_carried_out());
        assert_eq!(fake.count(), count, "{method} {repeatable:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_ban_holds_one_route() {
    let fake = Fake::script([Answer::ban(90), Answer::ok()]);
    let client = fake.client();
    client.raw_call(Method::GET, "/a").await.unwrap_err();
    client.raw_call(Method::GET, "/b").await.unwrap();
    assert_eq!(fake.now(), seconds(0));
    client.raw_call(Method::GET, "/a").await.unwrap();
    assert!(fake.now() >= seconds(90));
}

#[tokio::test(start_paused = true)]
async fn a_raw_call_to_a_known_route_leaves_its_rate_limit_in_force() {
    let fake = Fake::script([Answer::ok()]);
    let pacing = crate::Pacing::share(0.01);
    let client = fake.builder().pacing(pacing).build().unwrap();
    client.raw_call(Method::POST, "/paced").await.unwrap();
    for _ in 0..2 {
        super::call(&client, &super::PACED).send().await.unwrap();
    }
    assert!(fake.now() >= seconds(10));
}
