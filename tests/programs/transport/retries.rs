//! Faults, judged by how many requests the server received.

use std::collections::HashMap;
use std::sync::Mutex;

use depot::parcels::Parcel;
use depot::{Client, Error, Retry};
use futures_util::future::join_all;

use crate::routes::{Route, on_every_route};
use crate::server::{Reply, Server};
use crate::support::{millis, parcel};

const SAFE: [&str; 3] = ["GET", "PUT", "DELETE"];
const UNSAFE: [&str; 3] = ["POST", "PATCH", "GET that hands out once"];

async fn call(client: &Client, kind: &str) -> Result<(), Error> {
    let (parcels, body) = (client.parcels(), Parcel::new(7));
    match kind {
        "GET" => parcels.get_parcel("7").await.map(drop),
        "PUT" => parcels.replace_parcel("7", body).await.map(drop),
        "DELETE" => parcels.cancel_parcel("7").await.map(drop),
        "POST" => parcels.ship_parcel(body).await.map(drop),
        "PATCH" => parcels.amend_parcel("7", body).await.map(drop),
        _ => parcels.take_notice().await.map(drop),
    }
}

/// Faults after which nobody knows whether the server acted.
fn doubtful_faults() -> [Reply; 9] {
    [
        Reply::empty(408),
        Reply::empty(500),
        Reply::empty(503).header("retry-after", 0),
        Reply::json(502, "{}").cut_off(),
        Reply::reset_before_body(),
        Reply::reset(),
        Reply::stall(),
        parcel().cut_off(),
        parcel().stall_in_body(),
    ]
}

/// The outcome of a call that meets the fault and would succeed next time, and its requests.
async fn meet(route: Route, fault: &Reply, kind: &str) -> (Result<(), Error>, usize) {
    let success = match kind {
        "GET that hands out once" => Reply::json(200, "{}"),
        _ => parcel(),
    };
    let server = Server::script([fault.clone(), success]);
    // Loading the system's certificates would hold up the calls that run beside this one.
    let http = depot::reqwest::Client::builder().tls_certs_only([]);
    let client = route.builder(&server).http_client(http.build().unwrap());
    let client = client.timeout(millis(1000)).build().unwrap();
    (call(&client, kind).await, server.count())
}

#[tokio::test]
async fn an_unsafe_call_never_arrives_twice() {
    on_every_route(async |route| {
        join_all(UNSAFE.map(async |kind| {
            for fault in doubtful_faults() {
                let (outcome, count) = meet(route, &fault, kind).await;
                assert_eq!(count, 1, "{kind} {fault:?}");
                let error = outcome.unwrap_err();
                assert!(
                    error.may_have_been_carried_out() && error.is_transient(),
                    "{error}"
                );
            }
        }))
        .await;
    })
    .await;
}

#[tokio::test]
async fn a_safe_call_is_repeated() {
    on_every_route(async |route| {
        join_all(SAFE.map(async |kind| {
            for fault in doubtful_faults() {
                let (outcome, count) = meet(route, &fault, kind).await;
                assert_eq!((outcome.is_ok(), count), (true, 2), "{kind} {fault:?}");
            }
        }))
        .await;
    })
    .await;
}

#[tokio::test]
async fn any_call_is_repeated_after_429_and_none_after_another_refusal() {
    on_every_route(async |route| {
        for kind in SAFE.into_iter().chain(UNSAFE) {
            let (outcome, count) = meet(route, &Reply::empty(429), kind).await;
            assert_eq!((outcome.is_ok(), count), (true, 2), "{kind}");
            for status in [400, 401, 404, 409] {
                let (outcome, count) = meet(route, &Reply::empty(status), kind).await;
                assert_eq!(
                    (outcome.unwrap_err().may_have_been_carried_out(), count),
                    (false, 1)
                );
            }
        }
    })
    .await;
}

#[tokio::test]
async fn a_storm_of_429_delivers_each_message_once() {
    on_every_route(async |route| {
        let tries = Mutex::new(HashMap::new());
        let server = Server::start(move |request| {
            let mut tries = tries.lock().unwrap();
            let count = tries.entry(request.body.clone()).or_insert(0);
            *count += 1;
            match count {
                ..4 => Reply::empty(429),
                4 => Reply::json(201, request.text()),
                _ => Reply::empty(400),
            }
        });
        let parcels = route.client(&server).parcels();
        let replies = join_all((0..50).map(|id| parcels.ship_parcel(Parcel::new(id)).send())).await;
        assert!(replies.into_iter().map(|reply| reply.unwrap().id).eq(0..50));
        assert_eq!(server.count(), 200);
    })
    .await;
}

#[tokio::test]
async fn any_call_is_repeated_after_a_known_failure_to_connect() {
    on_every_route(async |route| {
        let server = Server::refusing([parcel()]);
        let error = call(&route.client(&server), "POST").await.unwrap_err();
        if !route.sees_connections() {
            assert!(error.may_have_been_carried_out() && error.attempts() == 1);
            return;
        }
        assert!(
            error.is_connect() && !error.may_have_been_carried_out(),
            "{error}"
        );
        assert!(error.to_string().contains(&server.url()), "{error}");
        assert_eq!((error.attempts(), error.status()), (5, None));

        let client = route
            .builder(&server)
            .retry(Retry::default())
            .build()
            .unwrap();
        let (outcome, ()) = tokio::join!(call(&client, "POST"), async {
            tokio::time::sleep(millis(50)).await;
            server.listen();
        });
        assert_eq!((outcome.is_ok(), server.count()), (true, 1));
    })
    .await;
}
