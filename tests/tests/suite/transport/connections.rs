//! What only real connections show.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier, mpsc};
use std::thread;

use futures_util::{StreamExt, stream};
use infobip::http::Response;
use infobip::{Client, ClientBuilder, Retry, reqwest};
use infobip_tests::server::{Reply, Server};

use super::tls::{AUTHORITY, Http2Server};
use super::{WRITE, call, millis, seconds};

/// Takes this many connections, and hands each over with its number once a request's head is in.
fn listen(
    count: usize,
    answer: impl Fn(usize, TcpStream) + Send + Sync + 'static,
) -> ClientBuilder {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let answer = Arc::new(answer);
    thread::spawn(move || {
        for (number, stream) in listener.incoming().take(count).enumerate() {
            let (stream, answer) = (stream.unwrap(), Arc::clone(&answer));
            thread::spawn(move || {
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                lines.take_while(|line| !line.is_empty()).for_each(drop);
                answer(number, stream);
            });
        }
    });
    Client::builder().base_url(url).retry(Retry::off())
}

async fn replies_outlive_a_slow_loop_body(blocks_the_thread: bool) {
    let all_sent = Barrier::new(8);
    let builder = listen(8, move |number, mut stream| {
        all_sent.wait();
        let head = "HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n2\r\nwh\r\n";
        stream.write_all(head.as_bytes()).unwrap();
        thread::sleep(millis(if number == 0 { 0 } else { 100 }));
        stream.write_all(b"2\r\nol\r\n1\r\ne\r\n0\r\n\r\n").unwrap();
    });
    let client = builder.timeout(seconds(2)).build().unwrap();
    let calls = stream::iter(0..8).map(|_| call(&client, &WRITE).send());
    let mut replies = calls.buffer_unordered(8);
    assert_eq!(*replies.next().await.unwrap().unwrap(), "whole");
    if blocks_the_thread {
        thread::sleep(millis(2200));
    } else {
        tokio::time::sleep(millis(2200)).await;
    }
    let rest: Vec<_> = replies.map(|it| it.unwrap().into_inner()).collect().await;
    assert_eq!(rest, ["whole"; 7]);
}

#[tokio::test]
async fn chunked_replies_outlive_a_loop_body_that_waits_past_the_timeout() {
    replies_outlive_a_slow_loop_body(false).await;
}

#[tokio::test]
async fn chunked_replies_outlive_a_loop_body_that_blocks_past_the_timeout() {
    replies_outlive_a_slow_loop_body(true).await;
}

#[test]
fn a_runtime_that_runs_only_in_block_on_sends_nothing_to_a_closed_connection() {
    let turn = Arc::new(Barrier::new(2));
    let (servers_turn, (closed, is_closed)) = (Arc::clone(&turn), mpsc::channel());
    let builder = listen(40, move |_, mut stream| {
        (stream.write_all(b"HTTP/1.1 204 No Content\r\n\r\n")).unwrap();
        servers_turn.wait();
        drop(stream);
        closed.send(()).unwrap();
    });
    let client = builder.build().unwrap();
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.enable_all().build().unwrap();
    for _ in 0..40 {
        runtime.block_on(call(&client, &WRITE).send()).unwrap();
        turn.wait();
        is_closed.recv().unwrap();
        thread::sleep(millis(10));
    }
}

#[tokio::test]
async fn a_silent_http2_connection_is_replaced() {
    let server = Http2Server::start(async |number, mut connection| {
        while let Some(Ok((request, mut reply))) = connection.accept().await {
            if number == 0 && request.headers().contains_key("x-fall-silent") {
                std::future::pending::<()>().await;
            }
            reply.send_response(Response::new(()), true).unwrap();
        }
    });
    let builder = server.builder().root_certificates(AUTHORITY);
    let client = builder.retry(Retry::off()).build().unwrap();
    call(&client, &WRITE).send().await.unwrap();
    let unanswered = call(&client, &WRITE).header("x-fall-silent", "yes");
    let error = unanswered.timeout(millis(500)).send().await.unwrap_err();
    assert!(error.is_timeout() && error.may_have_been_carried_out());
    call(&client, &WRITE).send().await.unwrap();
    assert_eq!(server.connections(), 2);
}

#[tokio::test]
async fn a_refused_http2_stream_is_sent_once_for_each_attempt_and_is_not_carried_out() {
    static STREAMS: AtomicUsize = AtomicUsize::new(0);
    let server = Http2Server::start(async |_, mut connection| {
        while let Some(Ok((_, mut reply))) = connection.accept().await {
            STREAMS.fetch_add(1, Ordering::SeqCst);
            reply.send_reset(h2::Reason::REFUSED_STREAM);
        }
    });
    let quick = Retry::default().with_backoff(millis(1), millis(1));
    for (retry, count) in [(Retry::off(), 1), (quick, 5)] {
        let builder = server.builder().root_certificates(AUTHORITY);
        let client = builder.retry(retry).build().unwrap();
        let bare = call(&client, &WRITE);
        for call in [
            bare.clone(),
            bare.json("application/json", Some(&serde_json::json!({})), &[]),
        ] {
            let error = call.send().await.unwrap_err();
            assert!(!error.may_have_been_carried_out(), "{error}");
            assert_eq!(STREAMS.swap(0, Ordering::SeqCst), count);
        }
    }
}

#[tokio::test]
async fn a_timeout_before_there_is_a_connection_is_not_carried_out() {
    // The system accepts the connection, and nobody answers the TLS handshake.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let builder = Client::builder().base_url(listener.local_addr().unwrap().to_string());
    let builder = builder.timeout(millis(200)).retry(Retry::off());
    let layered = builder.clone().layer(tower::layer::util::Identity::new());
    for client in [builder.build(), layered.build()] {
        let error = call(&client.unwrap(), &WRITE).send().await.unwrap_err();
        assert!(error.is_timeout() && !error.may_have_been_carried_out());
    }
}

#[tokio::test]
async fn a_proxys_407_ends_the_call_with_its_cause() {
    let target = Server::refusing([]);
    for (scheme, cause) in [("https", "proxy authorization required"), ("http", "407")] {
        let proxy = Server::script([Reply::empty(407)]);
        let http = reqwest::Client::builder().proxy(reqwest::Proxy::all(proxy.url()).unwrap());
        let builder = Client::builder().base_url(target.url().replace("http", scheme));
        let client = builder.http_client(http.build().unwrap()).build().unwrap();
        let error = call(&client, &WRITE).send().await.unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert!(!error.is_transient() && !error.may_have_been_carried_out());
        assert_eq!((error.attempts(), proxy.count()), (1, 1));
    }
}

#[test]
fn a_runtime_that_is_idle_or_has_ended_holds_up_no_other() {
    let server = Server::script([Reply::empty(204)]);
    let builder = Client::builder().base_url(server.url()).retry(Retry::off());
    let client = builder.build().unwrap();
    let used_runtime = || {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_all().build().unwrap();
        // The second call shows that the connection is back in the pool.
        for _ in 0..2 {
            runtime.block_on(call(&client, &WRITE).send()).unwrap();
        }
        runtime
    };
    let idle = used_runtime();
    drop(used_runtime());
    let _also_idle = used_runtime();
    call(&client, &WRITE).send().blocking().unwrap();
    idle.block_on(call(&client, &WRITE).send()).unwrap();
    assert_eq!(server.count(), 8);
}
