//! A stream that nobody polls holds up no other call, and loses no reply.

use std::time::Duration;

use futures_util::FutureExt;
use infobip::people::IdentityQuery;
use infobip::{Auth, Client, Retry};
use infobip_tests::server::{Reply, Server};
use serde_json::json;
use tokio::time::{sleep, timeout};

const TIMEOUT: Duration = Duration::from_secs(2);

/// A client that keeps to the rate limit, and whose calls get one attempt.
fn client(server: &Server) -> Client {
    let builder = Client::builder()
        .base_url(server.url())
        .auth(Auth::api_key(super::KEY));
    builder
        .retry(Retry::off())
        .timeout(TIMEOUT)
        .build()
        .unwrap()
}

#[tokio::test]
async fn lists_that_are_put_aside_hold_up_no_call() {
    let server = Server::script([Reply::json(200, json!({"persons": [{"id": 1}]}))]);
    let people = client(&server).people();
    let call = || people.list_people();
    // More than the five a second that the operation allows, so some are left in the queue.
    let mut lists: Vec<_> = (0..8).map(|_| call().items()).collect();
    for list in &mut lists {
        assert!(list.next().now_or_never().is_none());
    }
    timeout(TIMEOUT * 10, call().send()).await.unwrap().unwrap();
}

#[tokio::test]
async fn a_page_and_a_batch_that_arrived_are_read_long_after_their_timeout() {
    let server = Server::start(|request| {
        let body = match request.method.as_str() {
            "GET" => json!({"persons": [{"id": 1}]}),
            _ => json!({"results": []}),
        };
        Reply::json(200, body).after(TIMEOUT / 4)
    });
    let people = client(&server).people();
    let mut list = people.list_people().items();
    let mut batches = people
        .batch_people_delete_in_batches()
        .send([IdentityQuery::id(1)]);
    while server.count() < 2 {
        assert!(list.next().now_or_never().is_none() && batches.next().now_or_never().is_none());
        sleep(Duration::from_millis(1)).await;
    }
    sleep(TIMEOUT * 3 / 2).await;
    assert_eq!(list.next().await.unwrap().unwrap().id, Some(1));
    assert_eq!(batches.finish().await.summary.done, 1);
    assert_eq!(server.count(), 2);
}
