//! Faults, judged by how many requests the server received.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use depot::parcels::Parcel;
use depot::{Client, Error, Retry};
use futures_util::future::join_all;

use super::{SEES_CONNECTIONS, builder, client, route};
use crate::server::{Reply, Server};
use crate::support::{Log, millis, parcel};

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
async fn meet(fault: &Reply, kind: &str) -> (Result<(), Error>, usize) {
    let success = match kind {
        "GET that hands out once" => Reply::json(200, "{}"),
        _ => parcel(),
    };
    let server = Server::script([fault.clone(), success]);
    // Loading the system's certificates would hold up the calls that run beside this one.
    let http = depot::reqwest::Client::builder().tls_certs_only([]);
    let client = builder(&server).http_client(http.build().unwrap());
    let client = client.timeout(millis(1000)).build().unwrap();
    (call(&client, kind).await, server.count())
}

#[tokio::test]
async fn an_unsafe_call_never_arrives_twice() {
    join_all(UNSAFE.map(async |kind| {
        for fault in doubtful_faults() {
            let (outcome, count) = meet(&fault, kind).await;
            assert_eq!(count, 1, "{kind} {fault:?}");
            let error = outcome.unwrap_err();
            assert!(
                error.may_have_been_carried_out() && error.is_transient(),
                "{error}"
            );
        }
    }))
    .await;
}

#[tokio::test]
async fn a_safe_call_is_repeated() {
    join_all(SAFE.map(async |kind| {
        for fault in doubtful_faults() {
            let (outcome, count) = meet(&fault, kind).await;
            assert_eq!((outcome.is_ok(), count), (true, 2), "{kind} {fault:?}");
        }
    }))
    .await;
}

#[tokio::test]
async fn any_call_is_repeated_after_429_and_none_after_another_refusal() {
    for kind in SAFE.into_iter().chain(UNSAFE) {
        let (outcome, count) = meet(&Reply::empty(429), kind).await;
        assert_eq!((outcome.is_ok(), count), (true, 2), "{kind}");
        for status in [400, 401, 404, 409] {
            let (outcome, count) = meet(&Reply::empty(status), kind).await;
            assert_eq!(
                (outcome.unwrap_err().may_have_been_carried_out(), count),
                (false, 1)
            );
        }
    }
}

#[tokio::test]
async fn a_storm_of_429_delivers_each_message_once() {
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
    let parcels = client(&server).parcels();
    let replies = join_all((0..50).map(|id| parcels.ship_parcel(Parcel::new(id)).send())).await;
    assert!(replies.into_iter().map(|reply| reply.unwrap().id).eq(0..50));
    assert_eq!(server.count(), 200);
}

#[tokio::test]
async fn by_default_there_are_five_attempts_with_growing_waits() {
    let server = Server::script([Reply::empty(429)]);
    let client = route(Client::builder().base_url(server.url()));
    let client = client.build().unwrap();
    let error = call(&client, "POST").await.unwrap_err();
    assert!(error.is_rate_limited() && !error.may_have_been_carried_out());
    assert_eq!((error.attempts(), server.count()), (5, 5));
    for (pair, least) in server.requests().windows(2).zip([125, 250, 500, 1000]) {
        assert!(pair[1].at - pair[0].at >= millis(least));
    }
}

#[tokio::test]
async fn waits_are_jittered() {
    let (log, _guard) = Log::capture();
    let server = Server::script([Reply::empty(429)]);
    let retry = Retry::default().with_backoff(millis(8), millis(8));
    let client = builder(&server).retry(retry).build().unwrap();
    call(&client, "GET").await.unwrap_err();
    let log = log.text();
    let delays = log
        .split("delay=")
        .skip(1)
        .map(|rest| rest.split("ms").next().unwrap());
    let delays: Vec<f64> = delays.map(|text| text.parse().unwrap()).collect();
    assert!(
        delays.iter().all(|delay| (4.0..=8.0).contains(delay)),
        "{delays:?}"
    );
    assert!(
        delays.windows(2).any(|pair| pair[0] != pair[1]),
        "{delays:?}"
    );
}

#[tokio::test]
async fn any_call_is_repeated_after_a_known_failure_to_connect() {
    let server = Server::refusing([parcel()]);
    let error = call(&client(&server), "POST").await.unwrap_err();
    if !SEES_CONNECTIONS {
        assert!(error.may_have_been_carried_out() && error.attempts() == 1);
        return;
    }
    assert!(
        error.is_connect() && !error.may_have_been_carried_out(),
        "{error}"
    );
    assert!(error.to_string().contains(&server.url()), "{error}");
    assert_eq!((error.attempts(), error.status()), (5, None));

    let client = builder(&server).retry(Retry::default()).build().unwrap();
    let (outcome, ()) = tokio::join!(call(&client, "POST"), async {
        tokio::time::sleep(millis(50)).await;
        server.listen();
    });
    assert_eq!((outcome.is_ok(), server.count()), (true, 1));
}

#[tokio::test]
async fn retry_after_is_obeyed_in_both_forms() {
    let in_seconds = Reply::empty(429).header("retry-after", 1);
    let by_date = Reply::empty(429)
        .header("date", "Sun, 06 Nov 1994 08:49:37 GMT")
        .header("retry-after", "Sun, 06 Nov 1994 08:49:38 GMT");
    join_all([in_seconds, by_date].map(async |refusal| {
        let server = Server::script([refusal, parcel()]);
        call(&client(&server), "POST").await.unwrap();
        let requests = server.requests();
        assert!(requests[1].at - requests[0].at >= millis(1000));
    }))
    .await;
}

#[tokio::test]
async fn a_retry_after_beyond_the_bounds_is_handed_to_the_caller() {
    for value in [
        "3600",
        "99999999999999999999999",
        "Fri, 01 Jan 9999 00:00:00 GMT",
    ] {
        let (outcome, count) = meet(&Reply::empty(429).header("retry-after", value), "GET").await;
        assert!(outcome.unwrap_err().retry_after().unwrap() >= Duration::from_secs(3600));
        assert_eq!(count, 1);
    }
}

#[tokio::test]
async fn a_retry_after_that_is_past_or_senseless_leaves_the_usual_wait() {
    for value in ["-1", "NaN", "soon", "", "Sun, 06 Nov 1994 08:49:37 GMT"] {
        let (outcome, count) = meet(&Reply::empty(429).header("retry-after", value), "GET").await;
        assert_eq!((outcome.is_ok(), count), (true, 2), "{value}");
    }
}

#[tokio::test]
async fn attempts_and_total_time_are_bounded() {
    let slow = Retry::default().with_backoff(Duration::from_secs(20), Duration::MAX);
    for (retry, deadline, count) in [
        (Retry::off(), Duration::MAX, 1),
        (
            Retry::default()
                .with_backoff(millis(0), millis(0))
                .with_max_attempts(40),
            Duration::MAX,
            40,
        ),
        (
            slow.clone().with_max_elapsed(Duration::from_secs(9)),
            Duration::MAX,
            1,
        ),
        (slow, Duration::from_secs(9), 1),
    ] {
        let server = Server::script([Reply::empty(500)]);
        let client = builder(&server)
            .retry(retry)
            .deadline(deadline)
            .build()
            .unwrap();
        assert!(call(&client, "GET").await.unwrap_err().is_server_error());
        assert_eq!(server.count(), count);
    }
}

#[tokio::test]
async fn the_deadline_cuts_an_attempt_short() {
    let server = Server::script([Reply::stall()]);
    let call = client(&server)
        .parcels()
        .get_parcel("7")
        .timeout(Duration::MAX);
    assert!(call.deadline(millis(500)).await.unwrap_err().is_timeout());
    assert_eq!(server.count(), 1);
}

#[tokio::test]
async fn doubt_about_one_attempt_outlives_the_refusal_of_the_next() {
    let server = Server::script([Reply::reset(), Reply::empty(404)]);
    let error = call(&client(&server), "DELETE").await.unwrap_err();
    assert_eq!(
        error.to_string(),
        "DELETE /parcels/{id}: 404 Not Found (after 2 attempts); \
         the request may have been carried out"
    );
    assert!(error.is_not_found() && error.may_have_been_carried_out());
}
