//! A stand-in for Infobip: it keeps people and audiences, takes SMS and reports on them, enforces the
//! service's limits, and misbehaves on request. It shares no code with the SDK.

mod account;
mod faults;
mod sms;

use std::io;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};

pub use self::account::Account;
pub use self::faults::{Fault, Gate};
pub use self::sms::Sms;

/// The only key that the stand-in accepts.
pub const API_KEY: &str = "stand-in";

#[derive(Debug, Default)]
pub struct State {
    pub account: Account,
    pub gate: Gate,
    pub sms: Sms,
}

/// A server on a free loopback port. It stops when dropped.
#[derive(Debug)]
pub struct StandIn {
    url: String,
    state: Arc<Mutex<State>>,
    /// A runtime of its own, so that a busy or blocking client does not hold it up.
    runtime: Option<Runtime>,
}

impl StandIn {
    pub fn start() -> io::Result<Self> {
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let url = format!("http://{}", listener.local_addr()?);
        let state = Arc::default();
        let runtime = Builder::new_multi_thread().enable_all().build()?;
        runtime.spawn(accept(listener, Arc::clone(&state)));
        let runtime = Some(runtime);
        Ok(Self {
            url,
            state,
            runtime,
        })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn accept(listener: std::net::TcpListener, state: Arc<Mutex<State>>) -> io::Result<()> {
    let listener = TcpListener::from_std(listener)?;
    loop {
        let (stream, _) = listener.accept().await?;
        tokio::spawn(serve(stream, Arc::clone(&state)));
    }
}

async fn serve(mut stream: TcpStream, state: Arc<Mutex<State>>) -> io::Result<()> {
    let service = service_fn(|request| answer(request, &state));
    let connection = http1::Builder::new().serve_connection(TokioIo::new(&mut stream), service);
    if connection.await.is_err() {
        // Makes the close a reset.
        stream.set_zero_linger()?;
    }
    Ok(())
}

/// An error resets the connection.
async fn answer(
    request: Request<Incoming>,
    state: &Mutex<State>,
) -> io::Result<Response<Full<Bytes>>> {
    let arrival = Instant::now();
    let (head, body) = request.into_parts();
    let body = body.collect().await.map_err(io::Error::other)?.to_bytes();
    let (method, path) = (head.method.as_str(), head.uri.path());
    let key = head.headers.get("authorization");
    if key.is_none_or(|key| *key != format!("App {API_KEY}")) {
        return reply(refusal(StatusCode::UNAUTHORIZED, "Invalid API key"));
    }

    let (fault, latency) = {
        let gate = &mut lock(state).gate;
        (gate.admit(method, path, arrival), gate.latency)
    };
    let carry_out = || {
        let body = serde_json::from_slice(&body).unwrap_or_default();
        let mut state = lock(state);
        match (method, path) {
            ("POST", "/sms/3/messages") => state.sms.send(&body),
            ("GET", "/sms/3/reports") => state.sms.take_reports(head.uri.query()),
            _ => state.account.carry_out(method, path, &body),
        }
    };
    let broken = || refusal(StatusCode::INTERNAL_SERVER_ERROR, "Something broke");
    let reset = || io::Error::from(io::ErrorKind::ConnectionReset);
    let answer = match fault {
        None => carry_out(),
        Some(Fault::Throttle) => refusal(StatusCode::TOO_MANY_REQUESTS, "Slow down"),
        Some(Fault::Refuse) => refusal(StatusCode::BAD_REQUEST, "Refused"),
        Some(Fault::ErrorBefore) => broken(),
        Some(Fault::ErrorAfter) => {
            carry_out();
            broken()
        }
        Some(Fault::ResetBefore) => return Err(reset()),
        Some(Fault::ResetAfter) => {
            carry_out();
            return Err(reset());
        }
        Some(Fault::Delay(delay)) => {
            tokio::time::sleep(delay).await;
            carry_out()
        }
        Some(Fault::Reply(status, body)) => (status, body),
    };
    tokio::time::sleep(latency).await;
    reply(answer)
}

type Answer = (StatusCode, Value);

fn refusal(status: StatusCode, text: &str) -> Answer {
    let exception = json!({"messageId": status.as_str(), "text": text});
    (
        status,
        json!({"requestError": {"serviceException": exception}}),
    )
}

fn reply((status, body): Answer) -> io::Result<Response<Full<Bytes>>> {
    Response::builder()
        .status(status)
        .header("content-type", "application/json")
        .body(body.to_string().into())
        .map_err(io::Error::other)
}
