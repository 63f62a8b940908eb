//! OAuth 2 client credentials.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use depot::parcels::Parcel;
use depot::{Auth, Client};
use futures_util::FutureExt;
use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::server::{Reply, Server};
use crate::support::{builder, millis, parcel, redirect};

/// Issues `t1`, `t2` and so on, and accepts tokens from number `oldest_valid` on.
fn issuer(expires_in: Value, oldest_valid: &Arc<AtomicUsize>) -> Server {
    let (issued, oldest_valid) = (AtomicUsize::new(0), Arc::clone(oldest_valid));
    Server::start(move |request| {
        if request.target == "/token" {
            let token = format!("t{}", issued.fetch_add(1, SeqCst) + 1);
            let grant = json!({"access_token": token, "expires_in": expires_in});
            return Reply::json(200, grant).after(millis(20));
        }
        let number = request
            .header("authorization")
            .unwrap()
            .strip_prefix("Bearer t");
        if number.unwrap().parse::<usize>().unwrap() < oldest_valid.load(SeqCst) {
            // Some refusals arrive long after the new token.
            return Reply::empty(401).after(millis(request.number as u64 % 4 * 40));
        }
        parcel()
    })
}

fn client(server: &Server) -> Client {
    builder(server)
        .auth(Auth::oauth2("me", "s&cret"))
        .build()
        .unwrap()
}

fn fetches(server: &Server) -> usize {
    server
        .lines()
        .iter()
        .filter(|line| *line == "POST /token")
        .count()
}

async fn ship_100(client: &Client) -> Vec<Result<(), depot::Error>> {
    let calls =
        (0..100).map(|id| tokio::spawn(client.parcels().ship_parcel(Parcel::new(id)).send()));
    let outcomes = join_all(calls).await.into_iter();
    outcomes.map(|outcome| outcome.unwrap().map(drop)).collect()
}

#[tokio::test]
async fn a_token_is_fetched_when_first_needed() {
    let server = issuer(Value::Null, &Arc::default());
    let auth = Auth::oauth2_with_scopes("me", "s&cret", ["read", "write"]);
    let client = builder(&server).auth(auth).build().unwrap();
    assert_eq!(server.count(), 0);
    client.parcels().get_parcel("1").await.unwrap();
    client.parcels().get_parcel("2").await.unwrap();

    assert_eq!(
        server.lines(),
        ["POST /token", "GET /v1/parcels/1", "GET /v1/parcels/2"]
    );
    let fetch = &server.requests()[0];
    assert_eq!(
        fetch.text(),
        "grant_type=client_credentials&scope=read%20write"
    );
    assert_eq!(fetch.header("content-length"), Some("48"));
    assert_eq!(
        fetch.header("content-type"),
        Some("application/x-www-form-urlencoded")
    );
    assert_eq!(
        fetch.header("authorization"),
        Some("Basic bWU6cyUyNmNyZXQ=")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_token_that_expires_under_100_calls_is_renewed_once() {
    let oldest_valid = Arc::default();
    let server = issuer(json!(3600), &oldest_valid);
    let client = client(&server);
    assert!(ship_100(&client).await.iter().all(Result::is_ok));
    assert_eq!((fetches(&server), server.count()), (1, 101));

    oldest_valid.store(2, SeqCst);
    assert!(ship_100(&client).await.iter().all(Result::is_ok));
    assert_eq!(fetches(&server), 2);
    let requests = server.requests();
    let accepted = requests
        .iter()
        .filter(|it| it.header("authorization") == Some("Bearer t2"));
    assert_eq!(accepted.count(), 100);
}

#[tokio::test]
async fn a_token_is_renewed_before_it_expires() {
    for expires_in in [json!(1), json!("1")] {
        let server = issuer(expires_in, &Arc::default());
        let client = client(&server);
        client.parcels().get_parcel("7").await.unwrap();
        tokio::time::sleep(millis(800)).await;
        client.parcels().get_parcel("7").await.unwrap();
        assert_eq!(server.count(), 4);
        assert_eq!(
            server.requests()[3].header("authorization"),
            Some("Bearer t2")
        );
    }
}

#[tokio::test]
async fn any_lifetime_gives_a_usable_token() {
    for expires_in in [
        json!(0),
        json!(-5),
        json!(u64::MAX),
        json!(1e300),
        json!("soon"),
    ] {
        let server = issuer(expires_in, &Arc::default());
        client(&server).parcels().get_parcel("7").await.unwrap();
        assert_eq!(server.count(), 2);
    }
}

#[tokio::test]
async fn a_second_401_is_final() {
    let server = issuer(json!(3600), &Arc::new(AtomicUsize::new(usize::MAX)));
    let error = client(&server).parcels().get_parcel("7").await.unwrap_err();
    assert!(error.is_unauthorized());
    assert_eq!((fetches(&server), server.count()), (2, 4));
}

#[tokio::test]
async fn waiting_calls_share_a_refusal_and_later_ones_try_again() {
    let refusal = r#"{"error": "invalid_client", "error_description": "s&cret is wrong"}"#;
    let server = Server::script([
        Reply::json(401, refusal).after(millis(50)),
        Reply::json(200, r#"{"access_token": "t"}"#),
        parcel(),
    ]);
    let client = client(&server);
    for outcome in ship_100(&client).await {
        assert_eq!(
            outcome.unwrap_err().to_string(),
            "POST /parcels: cannot fetch an OAuth 2 token: 401 Unauthorized: [hidden] is wrong"
        );
    }
    assert_eq!(server.count(), 1);
    client.parcels().get_parcel("7").await.unwrap();
}

#[tokio::test]
async fn a_failing_fetch_is_retried_and_the_call_was_not_sent() {
    let server = Server::script([Reply::reset(), Reply::empty(503)]);
    let error = client(&server)
        .parcels()
        .weigh_parcel("7")
        .await
        .unwrap_err();
    assert!(!error.may_have_been_carried_out());
    assert_eq!((fetches(&server), server.count()), (5, 5));
}

#[tokio::test]
async fn a_reply_without_a_token_is_no_success_and_is_not_shown() {
    let server = Server::script([Reply::json(200, r#"{"token": "hush"}"#)]);
    let error = client(&server).parcels().get_parcel("7").await.unwrap_err();
    assert!(error.to_string().contains("access_token") && !error.was_carried_out());
    assert!(!format!("{error:?}").contains("hush") && error.body().is_empty());
}

#[tokio::test]
async fn a_fetch_is_given_up_with_its_last_call() {
    let grant = Reply::json(200, r#"{"access_token": "t"}"#);
    let server = Server::script([Reply::stall(), Reply::stall(), grant, parcel()]);
    let parcels = client(&server).parcels();
    for hasty in [
        parcels.get_parcel("1").deadline(millis(500)),
        parcels.get_parcel("1").timeout(millis(500)),
    ] {
        assert!(hasty.await.unwrap_err().is_timeout());
    }
    assert_eq!(parcels.get_parcel("2").await.unwrap().id, 7);
    assert_eq!(fetches(&server), 3);
}

#[tokio::test]
async fn a_fetch_goes_on_when_the_call_that_began_it_is_dropped_or_put_aside() {
    for is_dropped in [true, false] {
        let server = issuer(json!(3600), &Arc::default());
        let parcels = client(&server).parcels();
        let mut first = parcels.get_parcel("1").send();
        let mut second = parcels.get_parcel("2").deadline(millis(10_000)).send();
        assert!((&mut first).now_or_never().is_none());
        assert!((&mut second).now_or_never().is_none());
        if is_dropped {
            drop(first);
        }
        assert_eq!(second.await.unwrap().id, 7);
        assert_eq!(fetches(&server), 1);
    }
}

#[tokio::test]
async fn a_token_url_that_is_not_found_says_nothing_of_the_resource() {
    for status in [404, 409] {
        let server = Server::script([Reply::empty(status)]);
        let error = client(&server)
            .parcels()
            .cancel_parcel("7")
            .await
            .unwrap_err();
        assert_eq!(error.status().unwrap(), status);
        assert!(!error.is_not_found() && !error.is_conflict());
    }
}

#[tokio::test]
async fn the_secret_follows_no_redirect_even_with_a_client_that_would() {
    let elsewhere = Server::script([parcel()]);
    let server = Server::script([redirect(307, elsewhere.url())]);
    let client = builder(&server).auth(Auth::oauth2("me", "secret"));
    let client = client
        .http_client(depot::reqwest::Client::new())
        .build()
        .unwrap();
    let error = client.parcels().get_parcel("7").await.unwrap_err();
    assert_eq!(
        (error.status().unwrap().as_u16(), elsewhere.count()),
        (307, 0)
    );
}

#[tokio::test]
async fn the_token_url_can_be_set() {
    let (issuer, server) = (
        issuer(Value::Null, &Arc::default()),
        Server::script([parcel()]),
    );
    let client = builder(&server).auth(Auth::oauth2("me", "secret"));
    let client = client.token_url(issuer.url() + "/token").build().unwrap();
    client.parcels().get_parcel("7").await.unwrap();
    assert_eq!(
        server.only_request().header("authorization"),
        Some("Bearer t1")
    );
}
