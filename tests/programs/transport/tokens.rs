//! The request for an OAuth 2 token, and where it goes.

use depot::Auth;

use crate::server::{Reply, Server};
use crate::support::{builder, parcel, redirect};

fn issuer() -> Server {
    Server::script([Reply::json(200, r#"{"access_token": "t1"}"#), parcel()])
}

#[tokio::test]
async fn a_token_is_fetched_when_first_needed() {
    let server = issuer();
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
    let (issuer, server) = (issuer(), Server::script([parcel()]));
    let client = builder(&server).auth(Auth::oauth2("me", "secret"));
    let client = client.token_url(issuer.url() + "/token").build().unwrap();
    client.parcels().get_parcel("7").await.unwrap();
    assert_eq!(
        server.only_request().header("authorization"),
        Some("Bearer t1")
    );
}
