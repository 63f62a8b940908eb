//! A secret that is fetched when first needed, shared by all calls, and renewed before it expires.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::{BoxFuture, FutureExt, Shared, WeakShared};
use tokio::runtime::{self, Handle};
use tokio::time::{Instant, timeout};
use tracing::Instrument;

use crate::runtime::error::Error;
use crate::runtime::{after, lock};

/// A secret is renewed when a quarter of its life is left, but no earlier than this.
const LONGEST_MARGIN: Duration = Duration::from_secs(60);
/// A call waits this long at most for an early renewal, and then goes with the old secret.
const WAIT_FOR_RENEWAL: Duration = Duration::from_millis(250);

pub struct Lease<T> {
    pub value: T,
    expires_at: Option<Instant>,
    is_refused: AtomicBool,
}

impl<T> Lease<T> {
    fn is_valid(&self) -> bool {
        !self.is_refused.load(Ordering::Relaxed)
            && self.expires_at.is_none_or(|end| Instant::now() < end)
    }

    /// Marks this lease and not its cache, so that late refusals spare its successor.
    pub fn refuse(&self) {
        self.is_refused.store(true, Ordering::Relaxed);
    }
}

/// Gives a secret, and how long it lives if that is known.
pub type Fetch<T> = BoxFuture<'static, Result<(T, Option<Duration>), Error>>;
type Leasing<T> = BoxFuture<'static, Result<Arc<Lease<T>>, Error>>;

pub struct Cache<T>(Arc<Mutex<State<T>>>);

struct State<T> {
    lease: Option<Arc<Lease<T>>>,
    renew_at: Option<Instant>,
    /// The fetches under way. Each runtime has its own, since another runtime may be idle.
    fetches: HashMap<runtime::Id, WeakShared<Leasing<T>>>,
}

impl<T> State<T> {
    fn store(&mut self, value: T, life: Option<Duration>) -> Arc<Lease<T>> {
        let now = Instant::now();
        self.renew_at = life.map(|life| after(now, life - LONGEST_MARGIN.min(life / 4)));
        Arc::clone(self.lease.insert(Arc::new(Lease {
            value,
            expires_at: life.map(|life| after(now, life)),
            is_refused: AtomicBool::new(false),
        })))
    }
}

impl<T: Send + Sync + 'static> Cache<T> {
    pub fn new(initial: Option<T>) -> Self {
        let mut state = State {
            lease: None,
            renew_at: None,
            fetches: HashMap::new(),
        };
        if let Some(value) = initial {
            state.store(value, None);
        }
        Self(Arc::new(Mutex::new(state)))
    }

    /// Calls that wait for a fetch share its outcome, whether that is a value or an error.
    pub async fn get(&self, fetch: impl FnOnce() -> Fetch<T>) -> Result<Arc<Lease<T>>, Error> {
        let (old, half_left) = {
            let mut state = lock(&self.0);
            let old = state.lease.clone().filter(|lease| lease.is_valid());
            let is_due = state.renew_at.is_some_and(|at| at <= Instant::now());
            let expires_at = match old {
                Some(lease) if !is_due => return Ok(lease),
                _ => old.as_ref().and_then(|lease| lease.expires_at),
            };
            // Other calls go on with the old secret. If this renewal fails, the next one is due
            // halfway to its end.
            let half_left = expires_at.map_or(Duration::ZERO, |end| (end - Instant::now()) / 2);
            state.renew_at = Some(Instant::now() + half_left);
            (old, half_left)
        };
        let mut fetching = self.join_or_start(fetch);
        let Some(old) = old else {
            return fetching.await;
        };
        match timeout(half_left.min(WAIT_FOR_RENEWAL), &mut fetching).await {
            Ok(Ok(new)) => Ok(new),
            _ if old.is_valid() => Ok(old),
            Ok(failure) => failure,
            Err(_) => fetching.await,
        }
    }

    fn join_or_start(&self, fetch: impl FnOnce() -> Fetch<T>) -> Shared<Leasing<T>> {
        let (mut state, runtime) = (lock(&self.0), Handle::current().id());
        if let Some(running) = state.fetches.get(&runtime).and_then(WeakShared::upgrade) {
            return running;
        }
        let cache = Arc::clone(&self.0);
        let storing = fetch().map(move |outcome| {
            let mut state = lock(&cache);
            state.fetches.clear();
            outcome.map(|(value, life)| state.store(value, life))
        });
        let fetching = storing.boxed().shared();
        (state.fetches).extend(fetching.downgrade().map(|weak| (runtime, weak)));
        drop(state);
        // The first poll is here, so that the caller's code sees the caller's task-local values.
        // A task then takes the fetch to its end, even if every call gives up waiting.
        if fetching.clone().now_or_never().is_none() {
            tokio::spawn(fetching.clone().map(drop).in_current_span().boxed());
        }
        fetching
    }
}
