//! Rate limits, against servers that enforce them without mercy.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use depot::{Client, Pacing, Retry};
use futures_util::future::join_all;

use super::builder;
use crate::server::{Reply, Server};
use crate::support::millis;

fn client(server: &Server, pacing: Pacing) -> Client {
    builder(server)
        .retry(Retry::off())
        .pacing(pacing)
        .build()
        .unwrap()
}

/// Answers 429 to more than `requests` in any stretch of time `per`.
fn strict_window(requests: usize, per: Duration) -> Server {
    let arrivals = Mutex::new(Vec::<Instant>::new());
    Server::start(move |request| {
        let mut arrivals = arrivals.lock().unwrap();
        arrivals.push(request.at);
        let recent = arrivals.iter().filter(|&&at| request.at - at < per);
        Reply::empty(if recent.count() > requests { 429 } else { 204 })
    })
}

#[tokio::test]
async fn clones_share_a_window() {
    let server = strict_window(10, millis(1000));
    let client = client(&server, Pacing::default());
    for outcome in join_all((0..30).map(|_| client.clone().paced().window().send())).await {
        outcome.unwrap();
    }
    assert_eq!(server.count(), 30);
}

#[tokio::test]
async fn the_server_would_refuse_calls_that_are_not_paced() {
    let server = strict_window(10, Duration::from_secs(3600));
    let paced = client(&server, Pacing::off()).paced();
    let outcomes = join_all((0..30).map(|_| paced.window().send())).await;
    assert_eq!(outcomes.iter().filter(|it| it.is_err()).count(), 20);
}

#[tokio::test]
async fn a_bucket_allows_a_burst_and_then_its_rate() {
    let bucket = Mutex::new((5.0, Instant::now()));
    let server = Server::start(move |_| {
        let (tokens, counted) = &mut *bucket.lock().unwrap();
        let now = Instant::now();
        *tokens = f64::min(5.0, *tokens + (now - *counted).as_secs_f64() * 10.0) - 1.0;
        *counted = now;
        Reply::empty(if *tokens < 0.0 { 429 } else { 204 })
    });
    let paced = client(&server, Pacing::default()).paced();
    for outcome in join_all((0..20).map(|_| paced.bucket().send())).await {
        outcome.unwrap();
    }
}

/// When each of many calls leaves the limiter, by a paused clock. No reply ever comes, which is
/// the case that costs the most.
async fn departures<F: Future>(count: usize, call: impl Fn(&Client) -> F) -> Vec<f64> {
    let server = Server::script([Reply::stall()]);
    let client = builder(&server).retry(Retry::off()).timeout(millis(5000));
    let client = client
        .http_client(depot::reqwest::Client::new())
        .build()
        .unwrap();
    let start = tokio::time::Instant::now();
    let ended = async |_| {
        call(&client).await;
        start.elapsed().as_secs_f64() - 5.0
    };
    join_all((0..count).map(ended)).await
}

#[tokio::test(start_paused = true)]
async fn slow_replies_cost_less_than_a_tenth_of_the_rate() {
    let window = departures(201, |client| client.paced().window().send()).await;
    assert!(
        window[9] < 0.01 && (20.0..20.0 / 0.9).contains(&window[200]),
        "{window:?}"
    );
    assert!(window.is_sorted());
    let bucket = departures(105, |client| client.paced().bucket().send()).await;
    assert!(
        bucket[4] < 0.01 && (10.0..10.0 / 0.9).contains(&bucket[104]),
        "{bucket:?}"
    );
}

/// How many of ten calls go before one would have to wait for long.
async fn allowed(pacing: Pacing) -> usize {
    let server = Server::script([Reply::empty(204)]);
    let paced = client(&server, pacing).paced();
    join_all((0..10).map(|_| paced.twice_an_hour().send())).await;
    server.count()
}

#[tokio::test]
async fn a_limit_can_be_shared_overridden_or_turned_off() {
    let day = Duration::from_secs(86_400);
    for (pacing, count) in [
        (Pacing::default(), 2),
        (Pacing::share(0.5), 1),
        (Pacing::share(0.9), 1),
        (Pacing::share(1e-300), 1),
        (Pacing::off(), 10),
        (Pacing::default().without_limit("twiceAnHour"), 10),
        (Pacing::default().without_limit("window"), 2),
        (Pacing::share(0.5).with_limit("twice_an_hour", 4, day), 4),
        (Pacing::off().with_limit("twiceAnHour", 3, Duration::MAX), 3),
    ] {
        assert_eq!(allowed(pacing.clone()).await, count, "{pacing:?}");
    }
}

#[tokio::test]
async fn a_wait_past_the_deadline_is_an_error_at_once() {
    let server = Server::script([Reply::empty(204)]);
    let paced = client(&server, Pacing::share(0.25)).paced();
    paced.twice_an_hour().await.unwrap();
    let error = paced.twice_an_hour().await.unwrap_err();
    assert!(error.is_rate_limited() && !error.may_have_been_carried_out());
    assert!(error.to_string().contains("deadline"), "{error}");
    assert!((7100..=7200).contains(&error.retry_after().unwrap().as_secs()));

    // Another operation has its own limiter.
    paced.window().await.unwrap();
    assert_eq!(server.count(), 2);
}

#[tokio::test]
async fn a_call_that_is_dropped_in_the_queue_uses_up_nothing() {
    let server = Server::script([Reply::empty(204)]);
    let paced = client(&server, Pacing::share(0.5)).paced();
    paced.twice_an_hour().await.unwrap();
    let patient = paced.twice_an_hour().deadline(Duration::MAX);
    tokio::time::timeout(millis(20), patient).await.unwrap_err();
    let wait = paced.twice_an_hour().await.unwrap_err().retry_after();
    assert!(wait.unwrap() <= Duration::from_secs(3600));
}

#[tokio::test]
async fn retries_are_paced_too() {
    let server = Server::script([Reply::empty(503)]);
    let client = builder(&server).build().unwrap();
    let error = client.paced().twice_an_hour().await.unwrap_err();
    assert!(
        error.is_server_error() && error.may_have_been_carried_out(),
        "{error}"
    );
    assert_eq!(server.count(), 2);
}
