//! Limits, bans and compression under the generated methods.

use std::convert::Infallible;
use std::io::Read;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use infobip::http::{Method, Request, Response};
use infobip::middleware::Body;
use infobip::people::IdentityQuery;
use infobip::two_fa::VerifyPinRequest;
use infobip::{Client, ClientBuilder, Pacing};
use infobip_tests::server::{Reply, Server};
use tokio::time::{Instant, timeout};

use super::{millis, seconds};

/// A client whose request number `banned` gets a ban of ten minutes, and all others `body`. The
/// function gives the times at which they came.
fn answering(
    body: &'static str,
    banned: Option<usize>,
) -> (ClientBuilder, impl Fn() -> Vec<Duration>) {
    let (times, start) = (Arc::new(Mutex::new(Vec::new())), Instant::now());
    let record = Arc::clone(&times);
    let service = tower::service_fn(move |_: Request<Body>| {
        let mut times = record.lock().unwrap();
        let mut response = Response::builder().header("content-type", "application/json");
        if banned == Some(times.len()) {
            response = response.status(429).header("retry-after", 600);
        }
        times.push(start.elapsed());
        std::future::ready(Ok::<_, Infallible>(
            response.body(Body::from(body)).unwrap(),
        ))
    });
    let builder = Client::builder().base_url("http://fake.invalid");
    (builder.transport(service), move || {
        times.lock().unwrap().clone()
    })
}

#[tokio::test(start_paused = true)]
async fn one_phones_limit_holds_up_no_other() {
    let (builder, times) = answering(r#"{"pinId": "b", "verified": true}"#, Some(0));
    let two_fa = builder.build().unwrap().two_fa();
    let verify = |pin_id| two_fa.verify_pin(pin_id, VerifyPinRequest::new("1234"));
    let error = verify("a").await.unwrap_err();
    assert_eq!(error.retry_after(), Some(seconds(600)));
    verify("b").await.unwrap();
    assert_eq!(times(), [Duration::ZERO; 2]);
}

#[tokio::test(start_paused = true)]
async fn an_erasure_waits_out_a_ban() {
    let (builder, times) = answering(r#"{"results": []}"#, Some(1));
    let batches = builder
        .build()
        .unwrap()
        .people()
        .batch_people_delete_in_batches();
    let entries = (1..=10_000).map(IdentityQuery::id);
    let summary = batches.concurrency(1).send(entries).finish().await.summary;
    assert!(times()[2] - times()[1] >= seconds(600));
    // Only the batch that met the ban fails, since the wait is past its bounds on retries.
    assert_eq!((summary.done, summary.failed), (9000, 1000));
}

#[tokio::test(start_paused = true)]
async fn a_limit_is_set_by_the_name_of_a_method() {
    let (builder, times) = answering(r#"{"persons": []}"#, None);
    let limited = |name| (builder.clone()).pacing(Pacing::off().with_limit(name, 1, seconds(10)));
    assert!(limited("list_peple").build().unwrap_err().is_config());
    let client = limited("list_people").build().unwrap();
    for _ in 0..2 {
        client.people().list_people().await.unwrap();
    }
    assert!(times()[1] >= seconds(10));
}

#[tokio::test(start_paused = true)]
async fn a_list_whose_wait_was_given_up_goes_on_and_so_does_a_look_up() {
    let (builder, times) = answering(r#"{"persons": [{"id": 1}]}"#, None);
    let people = builder.build().unwrap().people();
    for _ in 0..5 {
        people.list_people().await.unwrap();
    }
    let mut items = people.list_people().items();
    timeout(millis(200), items.next()).await.unwrap_err();
    people.list_people().await.unwrap();
    assert_eq!(items.next().await.unwrap().unwrap().id, Some(1));
    assert!(times()[6] < millis(1100), "{:?}", times());
}

#[tokio::test]
async fn a_compressed_reply_is_read_over_the_network() {
    let (json, mut body) = (&br#"{"id": 7}"#[..], Vec::new());
    let mut encoder = flate2::read::GzEncoder::new(json, flate2::Compression::fast());
    encoder.read_to_end(&mut body).unwrap();
    let reply = Reply::bytes(200, "application/json", body).header("content-encoding", "gzip");
    let server = Server::script([reply]);
    let client = Client::builder().base_url(server.url()).build().unwrap();
    let reply = client.raw_call(Method::GET, "/a").await.unwrap();
    assert_eq!(&reply[..], json);
    assert!(!reply.headers().contains_key("content-encoding"));
}
