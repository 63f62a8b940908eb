//! Sending a request with reqwest, exactly once, and knowing whether it was written.

use std::pin::Pin;
use std::sync::Mutex;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use bytes::Bytes;
use http_body::{Body, Frame, SizeHint};
use reqwest::Certificate;

use super::stack::Departure;
use crate::runtime::{Error, lock};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// An HTTP/2 connection that is silent for this long under a request is pinged, and is closed if
/// it stays silent for as long again.
const PING_INTERVAL: Duration = Duration::from_secs(30);
/// After a pause of this length the runtime may not have seen that a server closed a connection.
const PAUSE: Duration = Duration::from_millis(5);

pub struct Network {
    pool: Mutex<Pool>,
    /// The authorities that are trusted besides the system's. `None` for a caller's HTTP client,
    /// which may follow redirects by itself, and cannot be replaced.
    roots: Option<Vec<Certificate>>,
}

struct Pool {
    http: reqwest::Client,
    /// When the last reply began to arrive, or else when the pool was made.
    active_at: Instant,
}

/// Marks a response to which the caller's HTTP client followed redirects by itself.
#[derive(Clone)]
pub struct Followed;

impl Network {
    pub fn new(roots: Vec<Certificate>) -> Result<Self, Error> {
        Ok(Self::with(trusting(&roots)?, Some(roots)))
    }

    pub fn of_caller(http: reqwest::Client) -> Self {
        Self::with(http, None)
    }

    /// For a client with a transport of the caller's, where reqwest only encodes multipart forms.
    /// It loads no certificates, which is slow and fails on a system that has none.
    pub fn unused() -> Result<Self, Error> {
        build(reqwest::Client::builder().tls_certs_only([]).no_proxy()).map(Self::of_caller)
    }

    fn with(http: reqwest::Client, roots: Option<Vec<Certificate>>) -> Self {
        let active_at = Instant::now();
        let pool = Mutex::new(Pool { http, active_at });
        Self { pool, roots }
    }

    pub fn http(&self) -> reqwest::Client {
        lock(&self.pool).http.clone()
    }

    pub async fn send(
        &self,
        mut request: reqwest::Request,
        departure: &mut Departure,
    ) -> Result<reqwest::Response, Error> {
        // A runtime that runs only inside `block_on` has to look at its sockets first, or the
        // request would be written to a connection that the server has closed. It does so on a
        // yield. There are two, since under layers the move to a background task cuts the first one
        // short.
        if lock(&self.pool).active_at.elapsed() > PAUSE {
            tokio::task::yield_now().await;
            tokio::task::yield_now().await;
        }
        let url = self.roots.is_none().then(|| request.url().clone());
        let body = Watched {
            body: request.body_mut().take().unwrap_or_default(),
            departure: departure.clone(),
        };
        *request.body_mut() = Some(reqwest::Body::wrap(body));
        let sending = self.http().execute(request);
        let mut response = sending.await.map_err(|cause| {
            // A failure to connect may be to where the server sent the client, after it had acted.
            let was_redirected = cause.is_connect() && departure.is_recorded();
            let error = Error::network(cause).maybe_carried_out(was_redirected);
            error.unless_unsent(departure.is_ruled_out())
        })?;
        lock(&self.pool).active_at = Instant::now();
        if url.is_some_and(|url| url != *response.url()) {
            response.extensions_mut().insert(Followed);
        }
        Ok(response)
    }

    /// Gives later requests new connections, if no reply at all has come for as long as `silence`.
    ///
    /// All HTTP/2 requests share one connection, which a timeout does not close.
    pub fn reconnect_if_silent(&self, silence: Duration) {
        let mut pool = lock(&self.pool);
        if let Some(roots) = &self.roots
            && pool.active_at.elapsed() >= silence
            && let Ok(http) = trusting(roots)
        {
            tracing::debug!("the server is silent, so later requests use new connections");
            let active_at = Instant::now();
            *pool = Pool { http, active_at };
        }
    }
}

fn trusting(roots: &[Certificate]) -> Result<reqwest::Client, Error> {
    build(reqwest::Client::builder().tls_certs_merge(roots.iter().cloned()))
}

fn build(builder: reqwest::ClientBuilder) -> Result<reqwest::Client, Error> {
    builder
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(CONNECT_TIMEOUT)
        .http2_keep_alive_interval(PING_INTERVAL)
        .http2_keep_alive_timeout(PING_INTERVAL)
        .build()
        .map_err(|cause| Error::config("cannot set up HTTP").with_source(cause))
}

/// A body that tells when a connection takes its request, and that reqwest cannot copy.
///
/// With a body that it can copy, reqwest repeats a request that HTTP/2 refused, and a caller's
/// client takes keys and bodies along redirects to other origins. Without one it follows only the
/// redirects that become a GET: 303, and a POST's 301 and 302.
struct Watched {
    body: reqwest::Body,
    departure: Departure,
}

impl Body for Watched {
    type Data = Bytes;
    type Error = reqwest::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<reqwest::Result<Frame<Bytes>>>> {
        Pin::new(&mut self.body).poll_frame(context)
    }

    /// A connection asks this before it writes the head, even if there is no body.
    fn is_end_stream(&self) -> bool {
        self.departure.record();
        self.body.is_end_stream()
    }

    /// A body that is known to be empty would count as copied.
    fn size_hint(&self) -> SizeHint {
        if self.body.is_end_stream() {
            SizeHint::default()
        } else {
            self.body.size_hint()
        }
    }
}
