//! Which redirects are followed, and with what.

use depot::parcels::Parcel;
use depot::{Auth, Client};

use crate::routes::{Route, on_every_route};
use crate::server::{Reply, Server};
use crate::support::{KEY, parcel, redirect};

#[tokio::test]
async fn a_declared_redirect_is_the_reply() {
    on_every_route(async |route| {
        let server = Server::script([redirect(302, "/carrier")]);
        let reply = route
            .client(&server)
            .parcels()
            .track_parcel("7")
            .await
            .unwrap();
        assert_eq!((reply.status().as_u16(), server.count()), (302, 1));
        assert_eq!(reply.headers()["location"], "/carrier");
    })
    .await;
}

#[tokio::test]
async fn credentials_follow_within_the_origin() {
    on_every_route(async |route| {
        for status in [301, 302, 303, 307, 308] {
            let server = Server::script([redirect(status, "moved"), parcel()]);
            assert_eq!(
                route
                    .client(&server)
                    .parcels()
                    .get_parcel("7")
                    .await
                    .unwrap()
                    .id,
                7
            );
            assert_eq!(server.lines()[1], "GET /v1/parcels/moved");
            assert_eq!(server.requests()[1].header("x-key"), Some(KEY));
        }
    })
    .await;
}

#[tokio::test]
async fn no_secret_follows_to_another_origin_or_comes_back_from_one() {
    on_every_route(async |route| {
        let auth = Auth::api_key(KEY)
            .and(Auth::api_key_for("CookieKey", KEY))
            .and(Auth::api_key_for("QueryKey", KEY));
        for in_query in [false, true] {
            let elsewhere = Server::start(|request| redirect(302, request.query("back").unwrap()));
            let away = elsewhere.url();
            let server = Server::start(move |request| match request.number {
                0 => redirect(
                    307,
                    format!("{away}/?back=http://{}/", request.header("host").unwrap()),
                ),
                _ => Reply::empty(204),
            });
            let client = route
                .builder(&server)
                .auth(auth.clone())
                .header("x-client", KEY);
            let doors = client.build().unwrap().doors();
            if in_query {
                doors.query_key().header("range", "bytes=1-").await.unwrap();
            } else {
                doors
                    .two_keys()
                    .header("range", "bytes=1-")
                    .header("x-call", KEY)
                    .await
                    .unwrap();
            }
            assert!(format!("{:?}", server.requests()[0]).contains(KEY));
            for request in [&elsewhere.only_request(), &server.requests()[1]] {
                assert!(!format!("{request:?}").contains(KEY), "{request:?}");
                assert_eq!(request.header("range"), Some("bytes=1-"));
            }
        }
    })
    .await;
}

#[tokio::test]
async fn a_write_is_sent_on_only_by_307_or_308_and_only_within_the_origin() {
    on_every_route(async |route| {
        let elsewhere = Server::script([parcel()]);
        for (reply, second) in [
            (redirect(307, "/b"), Some(("POST /b", r#"{"id":7}"#))),
            (redirect(308, "/b"), Some(("POST /b", r#"{"id":7}"#))),
            (redirect(303, "/b"), Some(("GET /b", ""))),
            (redirect(301, "/b"), None),
            (redirect(302, "/b"), None),
            (redirect(307, elsewhere.url()), None),
        ] {
            let server = Server::script([reply, parcel()]);
            let outcome = route
                .client(&server)
                .parcels()
                .ship_parcel(Parcel::new(7))
                .await;
            let seen = server
                .requests()
                .get(1)
                .map(|it| (it.line(), it.text().to_owned()));
            assert_eq!(seen, second.map(|(line, body)| (line.into(), body.into())));
            assert_eq!(outcome.is_ok(), second.is_some());
        }
        assert_eq!(elsewhere.count(), 0);
    })
    .await;
}

#[tokio::test]
async fn a_failure_after_303_does_not_repeat_the_write() {
    on_every_route(async |route| {
        let (refusing, busy) = (Server::refusing([]), Server::script([Reply::empty(429)]));
        for target in [refusing.url(), busy.url()] {
            let server = Server::script([redirect(303, target)]);
            let error = route
                .client(&server)
                .parcels()
                .ship_parcel(Parcel::new(7))
                .await
                .unwrap_err();
            assert_eq!(
                (error.may_have_been_carried_out(), server.count()),
                (true, 1)
            );
        }
    })
    .await;
}

#[tokio::test]
async fn a_loop_or_a_target_that_is_not_http_is_an_error() {
    on_every_route(async |route| {
        for (reply, count) in [
            (redirect(302, "/again"), 11),
            (redirect(302, "mailto:x"), 1),
            (Reply::empty(302), 1),
        ] {
            let server = Server::script([reply]);
            let error = route
                .client(&server)
                .parcels()
                .get_parcel("7")
                .await
                .unwrap_err();
            assert_eq!(
                (error.status().unwrap().as_u16(), server.count()),
                (302, count)
            );
        }
    })
    .await;
}

/// With an HTTP client that follows redirects, as reqwest's does by default.
fn following(route: Route, server: &Server, auth: Auth) -> Client {
    let http = depot::reqwest::Client::builder().tls_certs_only([]);
    let builder = route.builder(server).http_client(http.build().unwrap());
    builder.auth(auth).build().unwrap()
}

#[tokio::test]
async fn no_secret_follows_through_the_callers_own_client() {
    on_every_route(async |route| {
        for auth in [Auth::bearer(KEY), Auth::api_key(KEY)] {
            for status in [301, 302, 307, 308] {
                // On a second hop reqwest would put `Authorization` back.
                let elsewhere = Server::script([redirect(302, "/next"), parcel()]);
                let server = Server::script([redirect(status, elsewhere.url())]);
                let parcels = following(route, &server, auth.clone()).parcels();
                parcels.get_parcel("7").await.unwrap();
                parcels
                    .replace_parcel("7", Parcel::new(7))
                    .await
                    .unwrap_err();
                let first = &server.requests()[0];
                assert!(format!("{first:?}").contains(KEY));
                assert_eq!(first.header("transfer-encoding"), None);
                assert_eq!(server.requests()[1].header("content-length"), Some("8"));
                assert_eq!(elsewhere.lines(), ["GET /", "GET /next"]);
                for request in elsewhere.requests() {
                    assert!(!format!("{request:?}").contains(KEY), "{request:?}");
                }
            }
        }
    })
    .await;
}

#[tokio::test]
async fn the_callers_own_client_takes_no_authorization_along_a_303() {
    on_every_route(async |route| {
        let elsewhere = Server::script([parcel()]);
        let server = Server::script([redirect(303, elsewhere.url())]);
        let parcels = following(route, &server, Auth::bearer(KEY)).parcels();
        parcels.ship_parcel(Parcel::new(7)).await.unwrap();
        assert_eq!(elsewhere.only_request().header("authorization"), None);
    })
    .await;
}

#[tokio::test]
async fn the_callers_own_client_hands_back_a_declared_redirect() {
    on_every_route(async |route| {
        let server = Server::script([redirect(302, "/carrier")]);
        let parcels = following(route, &server, Auth::api_key(KEY)).parcels();
        let reply = parcels.track_parcel("7").await.unwrap();
        assert_eq!((reply.status().as_u16(), server.count()), (302, 1));
    })
    .await;
}

#[tokio::test]
async fn a_failure_after_a_303_that_the_callers_own_client_followed_does_not_repeat_the_write() {
    on_every_route(async |route| {
        let (refusing, busy) = (Server::refusing([]), Server::script([Reply::empty(429)]));
        for target in [refusing.url(), busy.url()] {
            let server = Server::script([redirect(303, target)]);
            let parcels = following(route, &server, Auth::api_key(KEY)).parcels();
            let with_body = parcels.ship_parcel(Parcel::new(7)).await.unwrap_err();
            let without = parcels.weigh_parcel("7").await.unwrap_err();
            assert!(with_body.may_have_been_carried_out() && without.may_have_been_carried_out());
            assert_eq!(server.count(), 2);
        }
        // A server that was never reached is still tried again.
        let parcels = following(route, &refusing, Auth::api_key(KEY)).parcels();
        let error = parcels.ship_parcel(Parcel::new(7)).await.unwrap_err();
        assert_eq!(
            (error.may_have_been_carried_out(), error.attempts()),
            if route.sees_connections() {
                (false, 5)
            } else {
                (true, 1)
            }
        );
    })
    .await;
}
