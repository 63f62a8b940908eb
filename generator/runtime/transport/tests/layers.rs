//! A caller's tower layers and transports.

use std::convert::Infallible;
use std::error::Error as _;
use std::io;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};

use crate::bytes::Bytes;
use crate::http::{Request, Response};
use crate::middleware::{Attempt, Body, BoxError, Transport};
use crate::runtime::describe::Operation;
use crate::runtime::{Call, Reply};
use crate::{Auth, Client, Retry, Upload, reqwest};
use futures_util::{StreamExt, stream};
use http_body_util::BodyExt;
use infobip_tests::server::{self, Server};
use tower::layer::layer_fn;
use tower::util::MapRequestLayer;
use tower::{ServiceExt, service_fn};

use super::fake::{Answer, BASE_URL, Fake};
use super::{READ, WRITE, call, millis};

fn appending(
    value: &'static str,
) -> MapRequestLayer<impl Fn(Request<Body>) -> Request<Body> + Clone> {
    MapRequestLayer::new(move |mut request: Request<Body>| {
        request
            .headers_mut()
            .append("x-layer", value.parse().unwrap());
        request
    })
}

#[tokio::test]
async fn the_first_layer_is_the_outermost() {
    let fake = Fake::script([Answer::ok()]);
    let builder = fake.builder().layer(appending("a")).layer(appending("b"));
    call(&builder.build().unwrap(), &READ).send().await.unwrap();
    let headers = &fake.arrivals()[0].headers;
    assert!(headers.get_all("x-layer").iter().eq(["a", "b"]));
}

#[tokio::test(start_paused = true)]
async fn a_layer_sees_each_request_with_its_operation_attempt_and_credentials() {
    let fake = Fake::script([
        Answer::ok().body(r#"{"access_token": "t1"}"#),
        Answer::status(503),
        Answer::status(307).header("location", "/moved"),
        Answer::ok(),
    ]);
    let seen = Arc::new(Mutex::new(Vec::new()));
    let record = Arc::clone(&seen);
    let layer = MapRequestLayer::new(move |request: Request<Body>| {
        let attempt = request.extensions().get::<Attempt>().unwrap();
        let (id, number) = (attempt.operation_id(), attempt.number());
        let has_token =
            (request.headers().get("authorization")).is_some_and(|it| it == "Bearer t1");
        record.lock().unwrap().push((id, number, has_token));
        request
    });
    let builder = fake.builder().auth(Auth::oauth2("id", "secret"));
    let client = builder.layer(layer).build().unwrap();
    call(&client, &READ).send().await.unwrap();
    let expected = [
        ("oauth2-token", 1, false),
        ("read", 1, true),
        ("read", 2, true),
        ("read", 2, true),
    ];
    assert_eq!(*seen.lock().unwrap(), expected);
}

#[tokio::test]
async fn a_layer_wraps_the_callers_own_http_client() {
    let server = Server::script([server::Reply::empty(204)]);
    let http = reqwest::Client::builder().tls_certs_only([]);
    let headers = [("x-own".parse().unwrap(), "yes".parse().unwrap())];
    let http = http.default_headers(headers.into_iter().collect());
    let builder = Client::builder().base_url(server.url());
    let builder = builder.http_client(http.build().unwrap());
    let client = builder.layer(appending("a")).build().unwrap();
    call(&client, &WRITE).send().await.unwrap();
    let request = server.only_request();
    let headers = ["x-own", "x-layer"].map(|name| request.header(name));
    assert_eq!(headers, [Some("yes"), Some("a")]);
}

#[tokio::test]
async fn an_error_of_a_layer_counts_as_possibly_sent_and_is_the_source() {
    let fake = Fake::script([Answer::ok()]);
    let fail = async |_: Request<Body>| Err::<Response<Body>, _>(io::Error::other("circuit open"));
    let builder = fake.builder().layer(layer_fn(move |_| service_fn(fail)));
    let client = builder.build().unwrap();
    let error = call(&client, &WRITE).send().await.unwrap_err();
    assert!(error.may_have_been_carried_out() && error.attempts() == 1);
    assert!(error.to_string().contains("circuit open"), "{error}");
    assert!(error.source().unwrap().is::<io::Error>());
}

#[tokio::test]
async fn a_failure_to_connect_after_a_layers_own_retry_counts_as_possibly_sent() {
    for keeps_extensions in [true, false] {
        let (first, second) = (
            Server::script([server::Reply::empty(503)]),
            Server::refusing([]),
        );
        let fallback = second.url();
        let fail_over = layer_fn(move |inner: Transport| {
            let fallback = fallback.clone();
            service_fn(move |request: Request<Body>| {
                let mut again = Request::post(&fallback).body(Body::default()).unwrap();
                if keeps_extensions {
                    *again.extensions_mut() = request.extensions().clone();
                }
                let inner = inner.clone();
                async move {
                    inner.clone().oneshot(request).await?;
                    inner.oneshot(again).await
                }
            })
        });
        let builder = Client::builder().base_url(first.url()).layer(fail_over);
        let error = (call(&builder.build().unwrap(), &WRITE).send().await).unwrap_err();
        assert!(error.is_connect() && error.may_have_been_carried_out());
        assert_eq!(first.count(), 1);
    }
}

#[tokio::test(start_paused = true)]
async fn a_refusal_after_a_layers_own_retry_counts_as_possibly_sent() {
    let cases = [
        (429, true, false),
        (429, false, false),
        (429, false, true),
        (400, true, false),
    ];
    for (status, keeps_extensions, is_copy_first) in cases {
        let fake = Fake::script([Answer::status(503), Answer::status(status)]);
        let retry = layer_fn(move |inner: Transport| {
            service_fn(move |request: Request<Body>| {
                let mut again = Request::post(request.uri()).body(Body::default()).unwrap();
                let attempt: Attempt = *request.extensions().get().unwrap();
                again.extensions_mut().insert(attempt);
                if keeps_extensions {
                    *again.extensions_mut() = request.extensions().clone();
                }
                let (first, second) = if is_copy_first {
                    (again, request)
                } else {
                    (request, again)
                };
                let inner = inner.clone();
                async move {
                    inner.clone().oneshot(first).await?;
                    inner.oneshot(second).await
                }
            })
        });
        let client = fake.builder().layer(retry).build().unwrap();
        let error = call(&client, &WRITE).send().await.unwrap_err();
        assert!(error.may_have_been_carried_out(), "{status}");
        assert_eq!((error.attempts(), fake.count()), (1, 2));
    }
}

#[tokio::test]
async fn a_layer_sees_the_callers_task_local_values() {
    tokio::task_local!(static TENANT: &'static str);
    let seen = Arc::new(Mutex::new(None));
    let noted = Arc::clone(&seen);
    let noting = MapRequestLayer::new(move |request: Request<Body>| {
        *noted.lock().unwrap() = TENANT.try_with(|tenant| *tenant).ok();
        request
    });
    let fake = Fake::script([Answer::ok()]);
    let client = fake.builder().layer(noting).build().unwrap();
    TENANT
        .scope("bakery", call(&client, &READ).send())
        .await
        .unwrap();
    assert_eq!(*seen.lock().unwrap(), Some("bakery"));
}

#[tokio::test(start_paused = true)]
async fn bodies_stream_both_ways() {
    static ECHO: Operation = Operation {
        id: "echo",
        method: "POST",
        path: "/echo",
        streamed: &[200..=200],
        ..Operation::DEFAULT
    };
    let echo = service_fn(async |request: Request<Body>| {
        Ok::<_, Infallible>(Response::new(request.into_body().boxed_unsync()))
    });
    let builder = Client::builder().base_url(BASE_URL).transport(echo);
    let client = builder.layer(appending("a")).build().unwrap();
    // It has no end, so a client that buffered either body would never return.
    let endless = stream::iter(0_u8..).then(async |byte| {
        tokio::time::sleep(millis(1000)).await;
        Ok::<_, BoxError>(Bytes::from(vec![byte]))
    });
    let call = Call::new(&client, &ECHO, Reply::download);
    let call = call.raw(
        "application/octet-stream",
        Some(&Upload::from_stream(endless)),
    );
    let download = call.send().await.unwrap().into_inner().into_stream();
    let chunks: Vec<_> = download.take(3).map(Result::unwrap).collect().await;
    assert_eq!(chunks.concat(), [0, 1, 2]);
}

/// A service that is never ready: it is full, as a concurrency limit can be, or it is broken.
#[derive(Clone, Copy)]
struct Unready {
    is_broken: bool,
}

impl tower::Service<Request<Body>> for Unready {
    type Response = Response<Body>;
    type Error = BoxError;
    type Future = std::future::Pending<Result<Response<Body>, BoxError>>;

    fn poll_ready(&mut self, _: &mut Context) -> Poll<Result<(), BoxError>> {
        if self.is_broken {
            Poll::Ready(Err("circuit open".into()))
        } else {
            Poll::Pending
        }
    }

    fn call(&mut self, _: Request<Body>) -> Self::Future {
        panic!("called before it was ready")
    }
}

#[tokio::test(start_paused = true)]
async fn a_request_that_a_service_was_never_ready_for_is_not_carried_out() {
    for is_broken in [false, true] {
        let service = Unready { is_broken };
        let layer = layer_fn(move |_| service);
        let bare = || Fake::script([Answer::ok()]).builder().retry(Retry::off());
        for builder in [
            bare().transport(service),
            bare().layer(appending("a")).transport(service),
            bare().layer(layer),
            bare().layer(appending("a")).layer(layer),
        ] {
            let error = (call(&builder.build().unwrap(), &WRITE).send().await).unwrap_err();
            assert!(!error.may_have_been_carried_out(), "{error}");
            assert_eq!(error.is_timeout(), !is_broken, "{error}");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_layer_that_holds_a_request_may_have_sent_it_by_itself() {
    let hold = |_: Request<Body>| std::future::pending::<io::Result<Response<Body>>>();
    let builder = Fake::script([Answer::ok()]).builder();
    let client = builder.layer(layer_fn(move |_| service_fn(hold))).build();
    let error = call(&client.unwrap(), &WRITE).send().await.unwrap_err();
    assert!(error.is_timeout() && error.may_have_been_carried_out());
    assert_eq!(error.attempts(), 1);
}
