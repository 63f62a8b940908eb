//! Calls a second on loopback. The client has one thread, and a server that does less has another.

use std::hint::black_box;
use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use futures_util::future::join_all;
use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use infobip::{Auth, Client, Pacing, reqwest};
use tokio::runtime::{Builder, Runtime};

use crate::derived::keeping::Person;
use crate::json::person;
use crate::{in_turns, timed, verdict};

const ROUNDS: usize = 41;
const CALLS_A_ROUND: usize = 1024;
const LEAST_RATIO: f64 = 0.95;

pub fn run() {
    let json = person(1).to_string();
    let url = start_server(json.clone().into());

    let client = Client::builder().base_url(&url).auth(Auth::api_key("key"));
    let people = client.pacing(Pacing::off()).build().unwrap().people();
    let body: infobip::people::Person = serde_json::from_str(&json).unwrap();
    // The generated method takes its body by value, so both sides make one for each call.
    let generated = async || {
        let reply = people.create_person(body.clone()).await.unwrap();
        assert_eq!(black_box(reply).id, Some(1));
    };

    let (http, endpoint) = (reqwest::Client::new(), format!("{url}/people/2/persons"));
    let body: Person = serde_json::from_str(&json).unwrap();
    let bare = async || {
        let request = http
            .post(&endpoint)
            .header("authorization", "App key")
            .header("content-type", "application/json")
            .body(serde_json::to_vec(&black_box(body.clone())).unwrap());
        let response = request.send().await.unwrap().error_for_status().unwrap();
        let reply: Person = serde_json::from_slice(&response.bytes().await.unwrap()).unwrap();
        assert_eq!(black_box(reply).id, Some(1));
    };

    println!(
        "\nCalls a second, each with {} bytes of JSON both ways",
        json.len()
    );
    println!(
        "  {:<18}{:>10}{:>14}{:>8}",
        "", "generated", "bare reqwest", "ratio"
    );
    let runtime = one_thread();
    let ratios = [1, 32].map(|at_once| {
        let rounds: [&dyn Fn() -> Duration; 2] =
            [&|| round(&runtime, at_once, &generated), &|| {
                round(&runtime, at_once, &bare)
            }];
        let [generated, bare] =
            in_turns(ROUNDS, rounds).map(|seconds| CALLS_A_ROUND as f64 / seconds);
        let name = format!("{at_once} at a time");
        println!(
            "  {name:<18}{generated:>10.0}{bare:>14.0}{:>8.2}",
            generated / bare
        );
        generated / bare
    });
    let is_met = ratios.iter().all(|ratio| *ratio >= LEAST_RATIO);
    println!(
        "  target for each ratio, at least {LEAST_RATIO:.2}: {}",
        verdict(is_met)
    );
}

fn round(runtime: &Runtime, at_once: usize, call: &impl AsyncFn()) -> Duration {
    timed(|| {
        runtime.block_on(join_all((0..at_once).map(|_| async {
            for _ in 0..CALLS_A_ROUND / at_once {
                call().await;
            }
        })));
    })
}

fn one_thread() -> Runtime {
    Builder::new_current_thread().enable_all().build().unwrap()
}

/// Answers every request with `reply`, until the process ends.
fn start_server(reply: Bytes) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || one_thread().block_on(serve(listener, reply)));
    url
}

async fn serve(listener: TcpListener, reply: Bytes) {
    let listener = tokio::net::TcpListener::from_std(listener).unwrap();
    loop {
        let (stream, _) = listener.accept().await.unwrap();
        stream.set_nodelay(true).unwrap();
        let reply = reply.clone();
        let service = service_fn(move |request| answer(request, reply.clone()));
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
    }
}

async fn answer(request: Request<Incoming>, reply: Bytes) -> hyper::Result<Response<Full<Bytes>>> {
    request.into_body().collect().await?;
    let response = Response::builder().header("content-type", "application/json");
    Ok(response.body(Full::new(reply)).unwrap())
}
