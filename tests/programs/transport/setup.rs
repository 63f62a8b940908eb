//! Building a client.

use std::time::Duration;

use depot::{Auth, Client, Pacing, Retry, reqwest};
use futures_util::FutureExt;

use crate::server::{Reply, Server};
use crate::support::{KEY, Log, builder, client, millis, parcel};

#[test]
fn a_base_url_is_taken_as_people_paste_it() {
    for (pasted, meant) in [
        ("depot.invalid", "https://depot.invalid/v1"),
        (" depot.invalid/\n", "https://depot.invalid/v1"),
        ("localhost:8443", "https://localhost:8443/v1"),
        ("HTTP://Depot.invalid", "http://depot.invalid/v1"),
        (
            "https://depot.invalid/gateway/",
            "https://depot.invalid/gateway",
        ),
    ] {
        let client = Client::builder().base_url(pasted).build().unwrap();
        assert_eq!(client.base_url(), meant);
    }
}

#[test]
fn a_setting_that_cannot_work_is_refused_without_being_repeated() {
    let valid = || Client::builder().base_url("depot.invalid");
    for (builder, cause) in [
        (Client::builder(), "no base URL"),
        (valid().base_url(""), "not valid"),
        (valid().base_url("/v1"), "no host"),
        (valid().base_url("ftp://depot.invalid"), "https://"),
        (
            valid().base_url("https://me:hush@depot.invalid"),
            "credentials",
        ),
        (valid().base_url("depot.invalid?key=hush"), "query"),
        (valid().auth(Auth::api_key(" ")), "empty"),
        (
            valid().auth(Auth::api_key("hush\r\nx: y")),
            "control character",
        ),
        (valid().auth(Auth::api_key_for("hush", "k")), "QueryKey"),
        (
            valid().auth(Auth::api_key_for("CookieKey", "hush; a=b")),
            "`;`",
        ),
        (valid().auth(Auth::basic("a:b", "hush")), "`:`"),
        (valid().header("x-trace", "hush\n"), "x-trace"),
        (valid().pacing(Pacing::share(0.0)), "share"),
        (valid().pacing(Pacing::share(f64::NAN)), "share"),
        (
            valid().pacing(Pacing::off().with_limit("window", 0, millis(1))),
            "one request",
        ),
    ] {
        assert!(!format!("{builder:?}").contains("hush"));
        let error = builder.build().unwrap_err();
        assert!(
            error.is_config() && error.to_string().contains(cause),
            "{error}"
        );
        assert!(!format!("{error:?}").contains("hush"), "{error:?}");
    }
}

#[tokio::test]
async fn a_calls_headers_win_over_the_clients() {
    let server = Server::script([parcel()]);
    client(&server).parcels().get_parcel("7").await.unwrap();
    let client = builder(&server)
        .user_agent("mine/1")
        .header("x-a", "1")
        .header("x-b", "1");
    let call = client.build().unwrap().parcels().get_parcel("7");
    call.header("X-B", "2").await.unwrap();

    let [plain, custom] = &server.requests()[..] else {
        panic!()
    };
    let user_agent = concat!("depot/", env!("CARGO_PKG_VERSION"));
    assert_eq!(plain.header("user-agent"), Some(user_agent));
    assert_eq!(plain.header("accept"), Some("application/json"));
    assert_eq!(custom.header("user-agent"), Some("mine/1"));
    assert_eq!(
        (custom.header("x-a"), custom.header("x-b")),
        (Some("1"), Some("2"))
    );
}

#[tokio::test]
async fn the_callers_own_http_client_is_used_and_still_times_out() {
    let server = Server::script([Reply::stall()]);
    let headers = [("x-own".parse().unwrap(), "yes".parse().unwrap())];
    let own = reqwest::Client::builder().default_headers(headers.into_iter().collect());
    let client = builder(&server).http_client(own.build().unwrap());
    let client = client
        .timeout(millis(500))
        .retry(Retry::off())
        .build()
        .unwrap();

    assert!(
        client
            .parcels()
            .get_parcel("7")
            .await
            .unwrap_err()
            .is_timeout()
    );
    let request = server.only_request();
    assert_eq!(
        (request.header("x-own"), request.header("x-key")),
        (Some("yes"), Some(KEY))
    );
}

#[tokio::test(start_paused = true)]
async fn by_default_an_attempt_has_30_seconds() {
    let server = Server::script([Reply::stall()]);
    let http = reqwest::Client::new();
    let client = builder(&server).http_client(http).build().unwrap();
    let error = client.parcels().weigh_parcel("7").await.unwrap_err();
    assert!(
        error.to_string().contains("timed out after 30.0s"),
        "{error}"
    );
}

#[tokio::test]
async fn a_call_can_have_longer_than_the_client_gives() {
    let server = Server::script([parcel().after(millis(100))]);
    let client = builder(&server)
        .timeout(millis(1))
        .deadline(millis(1))
        .build()
        .unwrap();
    let call = client.parcels().get_parcel("7");
    assert_eq!(
        call.timeout(Duration::MAX)
            .deadline(Duration::MAX)
            .await
            .unwrap()
            .id,
        7
    );
}

#[tokio::test]
async fn a_call_is_lazy_and_can_be_spawned() {
    let server = Server::script([parcel()]);
    drop(client(&server).parcels().get_parcel("1").send());
    let call = client(&server).parcels().get_parcel("2").send();
    tokio::spawn(call).await.unwrap().unwrap();
    assert_eq!(server.lines(), ["GET /v1/parcels/2"]);
}

#[test]
fn a_call_outside_tokio_is_an_error() {
    let server = Server::script([parcel()]);
    let outcome = client(&server)
        .parcels()
        .get_parcel("7")
        .send()
        .now_or_never();
    assert!(outcome.unwrap().unwrap_err().to_string().contains("Tokio"));
}

#[test]
fn a_blocking_call_is_retried_like_any_other() {
    let server = Server::script([Reply::empty(503), parcel()]);
    let reply = client(&server).parcels().get_parcel("7").send_blocking();
    assert_eq!((reply.unwrap().id, server.count()), (7, 2));
}

#[tokio::test]
async fn a_blocking_call_works_inside_async_code() {
    let server = Server::script([parcel()]);
    let parcels = client(&server).parcels();
    // More calls than a task's budget of steps.
    for _ in 0..200 {
        assert_eq!(parcels.get_parcel("7").send_blocking().unwrap().id, 7);
    }
}

#[tokio::test]
async fn a_call_has_a_span_without_its_values() {
    let (log, _guard) = Log::capture();
    let server = Server::script([Reply::empty(503), parcel()]);
    let client = builder(&server).auth(Auth::api_key(KEY).and(Auth::api_key_for("QueryKey", KEY)));
    let client = client.build().unwrap();
    client.parcels().get_parcel("private-id").await.unwrap();
    client.doors().query_key().await.unwrap();

    let log = log.text();
    let span =
        r#"call{operation="getParcel" method="GET" path="/parcels/{id}" status=200 attempts=2}"#;
    assert!(log.contains(span) && log.contains("retrying"), "{log}");
    assert!(!log.contains(KEY) && !log.contains("private-id"), "{log}");
}

#[tokio::test]
async fn a_deprecated_operation_warns_once() {
    for name in ["deprecation", "sunset"] {
        let (log, _guard) = Log::capture();
        let server = Server::script([parcel(), parcel().header(name, "@1800000000")]);
        let client = client(&server);
        let warnings = || log.text().matches("WARN").count();
        client.parcels().get_parcel("7").await.unwrap();
        assert_eq!(warnings(), 0);
        client.parcels().get_parcel("7").await.unwrap();
        client.clone().parcels().get_parcel("8").await.unwrap();
        assert_eq!(warnings(), 1);
        assert!(log.text().contains(&format!(r#"{name}="@1800000000""#)));
        client.parcels().cancel_parcel("7").await.unwrap();
        assert_eq!(warnings(), 2);
    }
}
