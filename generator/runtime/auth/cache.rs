//! A secret that is fetched when first needed, shared by all calls, and fetched again when stale.

use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use futures_util::future::{BoxFuture, FutureExt, WeakShared};
use tokio::time::Instant;

use crate::runtime::transport::in_background;
use crate::runtime::{Error, lock};

pub struct Lease<T> {
    value: T,
    renew_at: Option<Instant>,
    refused: AtomicBool,
}

impl<T> Lease<T> {
    pub fn new(value: T, renew_at: Option<Instant>) -> Arc<Self> {
        Arc::new(Self {
            value,
            renew_at,
            refused: AtomicBool::new(false),
        })
    }

    pub fn is_fresh(&self) -> bool {
        !self.refused.load(Ordering::Relaxed) && self.renew_at.is_none_or(|at| Instant::now() < at)
    }

    /// Marks this lease and not its cache, so that late refusals spare its successor.
    pub fn refuse(&self) {
        self.refused.store(true, Ordering::Relaxed);
    }
}

impl<T> Deref for Lease<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

pub type Fetched<T> = Result<Arc<Lease<T>>, Error>;

pub struct Cache<T>(Arc<Mutex<State<T>>>);

struct State<T> {
    lease: Option<Arc<Lease<T>>>,
    /// It is given up with the last call that waits for it.
    fetch: Option<WeakShared<BoxFuture<'static, Fetched<T>>>>,
}

impl<T: Send + Sync + 'static> Cache<T> {
    pub fn new() -> Self {
        let (lease, fetch) = (None, None);
        Self(Arc::new(Mutex::new(State { lease, fetch })))
    }

    /// Calls that waited for a fetch share its outcome, whether that is a value or an error.
    pub async fn get(&self, fetch: impl FnOnce() -> BoxFuture<'static, Fetched<T>>) -> Fetched<T> {
        let shared = {
            let mut state = lock(&self.0);
            if let Some(lease) = state.lease.as_ref().filter(|lease| lease.is_fresh()) {
                return Ok(Arc::clone(lease));
            }
            let running = state.fetch.as_ref().and_then(WeakShared::upgrade);
            let shared = running.unwrap_or_else(|| {
                let (state, fetch) = (Arc::clone(&self.0), fetch());
                let fetch_and_store = async move {
                    let outcome = fetch.await;
                    let (lease, fetch) = (outcome.clone().ok(), None);
                    *lock(&state) = State { lease, fetch };
                    outcome
                };
                in_background(fetch_and_store.boxed(), true)
                    .boxed()
                    .shared()
            });
            state.fetch = shared.downgrade();
            shared
        };
        shared.await
    }
}
