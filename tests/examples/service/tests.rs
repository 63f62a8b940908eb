//! The service's tests. They need no account, no socket and no JSON.

use axum::Router;
use axum::body::to_bytes;
use axum::http::Request;
use infobip::mock::Mock;
use infobip::people::calls::BatchPeopleDelete;
use infobip::people::{BatchDeleteRequest, BatchDeleteResponse, IdentityQuery};
use infobip::sms::calls::SendMessages;
use infobip::sms::{
    DeliveryReport, DeliveryReports, InboundMessage, InboundMessages, MessageStatus, SendRequest,
    SendResponse, SentMessage,
};
use infobip::webhook::{Algorithm, Verifier};
use tower::ServiceExt;

const PHONE: &str = "447700900123";

fn verifier(secret: &str) -> Verifier {
    Verifier::new(Algorithm::Sha256, secret)
}

fn service() -> (Router, Mock) {
    let mock = Mock::new();
    (crate::app::router(mock.client(), verifier("secret")), mock)
}

async fn ask(app: &Router, request: Request<String>) -> (u16, String) {
    let response = app.clone().oneshot(request).await.unwrap();
    let status = response.status().as_u16();
    let body = to_bytes(response.into_body(), usize::MAX).await.unwrap();
    (status, String::from_utf8_lossy(&body).into())
}

fn send() -> Request<String> {
    let request = Request::post(format!("/people/{PHONE}/messages"));
    request.body("Your loaf is ready.".into()).unwrap()
}

fn status() -> Request<String> {
    Request::get("/messages/m1").body(String::new()).unwrap()
}

fn erase() -> Request<String> {
    let request = Request::delete(format!("/people/{PHONE}"));
    request.body(String::new()).unwrap()
}

fn sent(group: &str) -> SendResponse {
    let status = MessageStatus::new().with_group_name(group);
    SendResponse::new([SentMessage::new().with_message_id("m1").with_status(status)])
}

fn delivered(secret: &str) -> Request<String> {
    let report = DeliveryReport::new()
        .with_message_id("m1")
        .with_status(MessageStatus::new().with_name("DELIVERED_TO_HANDSET"));
    let reports = DeliveryReports::new().with_results([report]);
    let signer = verifier(secret).signer();
    signer.request("/reports", &reports).unwrap()
}

#[tokio::test]
async fn a_message_is_sent_and_only_a_signed_report_changes_its_status() {
    let (app, mock) = service();
    mock.on::<SendMessages>().reply(sent("PENDING"));

    assert_eq!(ask(&app, send()).await, (200, "m1".into()));
    assert_eq!(
        mock.requests_to::<SendMessages>()[0].body().unwrap(),
        SendRequest::text("Bakery", PHONE, "Your loaf is ready.")
    );

    assert_eq!(ask(&app, delivered("a guess")).await.0, 401);
    assert_eq!(ask(&app, status()).await.1, "pending");
    assert_eq!(ask(&app, delivered("secret")).await.0, 200);
    assert_eq!(ask(&app, status()).await.1, "delivered");
}

#[tokio::test]
async fn a_person_who_answers_stop_gets_no_more_messages() {
    let (app, mock) = service();
    let (mut stop, mut messages) = (InboundMessage::new(), InboundMessages::new());
    (stop.from, stop.text) = (Some(PHONE.into()), Some("Stop".into()));
    messages.results = Some(vec![stop]);
    let request = verifier("secret").signer().request("/reports", &messages);

    assert_eq!(ask(&app, request.unwrap()).await.0, 200);
    assert_eq!(ask(&app, send()).await.0, 403);
    assert!(mock.requests().is_empty());
}

#[tokio::test]
async fn a_rejected_message_is_a_failure() {
    let (app, mock) = service();
    mock.on::<SendMessages>().reply(sent("REJECTED"));

    assert_eq!(ask(&app, send()).await.0, 502);
    assert_eq!(ask(&app, status()).await.0, 404);
}

#[tokio::test]
async fn a_message_is_not_sent_again_after_a_lost_connection() {
    let (app, mock) = service();
    mock.on::<SendMessages>()
        .disconnect()
        .reply(sent("PENDING"));

    let (status, text) = ask(&app, send()).await;
    assert_eq!(status, 502);
    assert!(text.contains("may have been carried out"), "{text}");
    assert_eq!(mock.requests().len(), 1);
}

#[tokio::test]
async fn a_person_is_erased_in_spite_of_throttling() {
    let (app, mock) = service();
    mock.on::<BatchPeopleDelete>()
        .status(429)
        .reply(BatchDeleteResponse::new());

    assert_eq!(ask(&app, erase()).await.0, 204);
    assert_eq!(
        mock.requests_to::<BatchPeopleDelete>()[1].body().unwrap(),
        BatchDeleteRequest::new().with_people([IdentityQuery::phone(PHONE).into()])
    );
}

#[tokio::test]
async fn an_erasure_that_never_gets_through_is_a_failure() {
    let (app, mock) = service();
    mock.on::<BatchPeopleDelete>().status(503);

    assert_eq!(ask(&app, erase()).await.0, 502);
}
