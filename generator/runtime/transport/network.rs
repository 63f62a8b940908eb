//! Sending a request with reqwest, exactly once, and knowing whether it was written.

use std::future::pending;
use std::pin::Pin;
use std::sync::Mutex;
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use bytes::Bytes;
use futures_util::FutureExt;
use http_body::{Body, Frame, SizeHint};
use reqwest::Certificate;
use tokio::runtime::{self, Handle};

use super::task::AbortOnDrop;
use super::tracker::{Stage, Tracker};
use crate::runtime::error::Error;
use crate::runtime::lock;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// An HTTP/2 connection that is silent for this long under a request is pinged, and is closed if
/// it stays silent for as long again.
const PING_INTERVAL: Duration = Duration::from_secs(30);
/// After a pause of this length the runtime may not have seen that a server closed a connection.
const PAUSE: Duration = Duration::from_millis(5);

pub struct Network {
    /// One for each Tokio runtime, and at least one. A connection is driven by the runtime that
    /// opened it, so a request from another would stall whenever that runtime is idle.
    pools: Mutex<Vec<Pool>>,
    /// The authorities that are trusted besides the system's. `None` for a caller's HTTP client,
    /// which may follow redirects by itself, and cannot be replaced.
    roots: Option<Vec<Certificate>>,
}

struct Pool {
    http: reqwest::Client,
    /// When the last reply began to arrive, or else when the pool was made.
    active_at: Instant,
    /// The runtime that uses it, and a task that ends only when that runtime shuts down.
    owner: Option<(runtime::Id, AbortOnDrop<()>)>,
}

impl Pool {
    fn new(http: reqwest::Client) -> Self {
        Self {
            http,
            active_at: Instant::now(),
            owner: None,
        }
    }

    fn live_owner(&self) -> Option<runtime::Id> {
        let (runtime, task) = self.owner.as_ref()?;
        (!task.0.is_finished()).then_some(*runtime)
    }
}

/// Marks a response to which the caller's HTTP client followed redirects by itself.
#[derive(Clone)]
pub struct Followed;

impl Network {
    pub fn new(callers: Option<reqwest::Client>, roots: Vec<Certificate>) -> Result<Self, Error> {
        let (http, roots) = match callers {
            Some(_) if !roots.is_empty() => {
                let text = "`root_certificates` cannot change an `http_client`: add them to it";
                return Err(Error::config(text));
            }
            Some(http) => (http, None),
            None => (trusting(&roots)?, Some(roots)),
        };
        let pools = Mutex::new(vec![Pool::new(http)]);
        Ok(Self { pools, roots })
    }

    /// Gives `use_pool` the pool of the current runtime.
    fn with_pool<T>(&self, use_pool: impl FnOnce(&mut Pool) -> T) -> Result<T, Error> {
        let (mut pools, runtime) = (lock(&self.pools), Handle::current().id());
        let owned_by = |owner| pools.iter().position(|pool| pool.live_owner() == owner);
        if let Some(index) = owned_by(Some(runtime)) {
            return Ok(use_pool(&mut pools[index]));
        }
        // A new pool loads the system's certificates, so one whose runtime has ended serves again.
        let mut pool = match (owned_by(None), &self.roots) {
            (Some(index), _) => pools.swap_remove(index),
            (None, Some(roots)) => Pool::new(trusting(roots)?),
            (None, None) => Pool::new(pools[0].http.clone()),
        };
        pool.owner = Some((runtime, AbortOnDrop(tokio::spawn(pending().boxed()))));
        let result = use_pool(&mut pool);
        pools.push(pool);
        Ok(result)
    }

    pub async fn send(
        &self,
        mut request: reqwest::Request,
        tracker: &Tracker,
    ) -> Result<reqwest::Response, Error> {
        let (http, active_at) = self.with_pool(|pool| (pool.http.clone(), pool.active_at))?;
        // A runtime that runs only inside `block_on` has to look at its sockets first, or the
        // request would be written to a connection that the server has closed. It does so on a
        // yield. There are two, since under layers the move to a task cuts the first one short.
        if active_at.elapsed() > PAUSE {
            tokio::task::yield_now().await;
            tokio::task::yield_now().await;
        }
        let url = self.roots.is_none().then(|| request.url().clone());
        let body = TrackedBody {
            body: request.body_mut().take().unwrap_or_default(),
            tracker: tracker.clone(),
        };
        *request.body_mut() = Some(reqwest::Body::wrap(body));
        let mut response = http.execute(request).await.map_err(|cause| {
            // A failure to connect may be to where the server sent the client, after it had acted.
            let was_redirected = cause.is_connect() && tracker.stage() == Stage::Sent;
            Error::network(cause).maybe_carried_out(was_redirected)
        })?;
        let _ = self.with_pool(|pool| pool.active_at = Instant::now());
        if url.is_some_and(|url| url != *response.url()) {
            response.extensions_mut().insert(Followed);
        }
        Ok(response)
    }

    /// Gives later requests new connections, if no reply at all has come for as long as `silence`.
    ///
    /// All HTTP/2 requests share one connection, which a timeout does not close.
    pub fn reconnect_if_silent(&self, silence: Duration) {
        let _ = self.with_pool(|pool| {
            if let Some(roots) = &self.roots
                && pool.active_at.elapsed() >= silence
                && let Ok(http) = trusting(roots)
            {
                tracing::debug!("the server is silent, so later requests use new connections");
                (pool.http, pool.active_at) = (http, Instant::now());
            }
        });
    }
}

fn trusting(roots: &[Certificate]) -> Result<reqwest::Client, Error> {
    reqwest::Client::builder()
        .tls_certs_merge(roots.iter().cloned())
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
struct TrackedBody {
    body: reqwest::Body,
    tracker: Tracker,
}

impl Body for TrackedBody {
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
        self.tracker.enter(Stage::Sent);
        self.body.is_end_stream()
    }

    /// reqwest would take a body that is known to be empty for one that it can copy.
    fn size_hint(&self) -> SizeHint {
        if self.body.is_end_stream() {
            SizeHint::default()
        } else {
            self.body.size_hint()
        }
    }
}
