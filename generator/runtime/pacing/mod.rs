//! Keeping calls within the API's rate limits.

mod gate;
mod limiter;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gate::Gate;
pub(super) use limiter::{Limiter, Permit};

use super::describe::{Operation, Rate};
use super::request::Request;
use super::{Error, lock};

/// How a client keeps to rate limits. By default it uses all of each limit that the API declares.
///
/// Each operation has its own limiter, which the client's clones share. Calls wait their turn in
/// order, and one that could not start before its deadline fails at once. Whatever the
/// setting, a 429 with `Retry-After` holds all calls of its operation for that long.
#[derive(Debug, Clone)]
#[must_use]
pub struct Pacing {
    /// Of the declared limits. `None` ignores them.
    share: Option<f64>,
    overrides: HashMap<String, Option<(u32, Duration)>>,
}

impl Default for Pacing {
    fn default() -> Self {
        Self::share(1.0)
    }
}

impl Pacing {
    /// Ignores the declared limits.
    pub fn off() -> Self {
        Self {
            share: None,
            ..Self::default()
        }
    }

    /// Uses this part of each declared limit: 0.25 if four processes share an account.
    pub fn share(share: f64) -> Self {
        Self {
            share: Some(share),
            overrides: HashMap::new(),
        }
    }

    /// Allows an operation `requests` in any stretch of time `per`, whatever the share.
    ///
    /// `operation` is its `operationId`. Case and punctuation do not count.
    pub fn with_limit(mut self, operation: &str, requests: u32, per: Duration) -> Self {
        self.overrides.insert(key(operation), Some((requests, per)));
        self
    }

    /// Never delays this operation.
    pub fn without_limit(mut self, operation: &str) -> Self {
        self.overrides.insert(key(operation), None);
        self
    }

    fn gates(&self, operation: &Operation) -> Vec<Gate> {
        match (self.overrides.get(&key(operation.id)), self.share) {
            (Some(&Some((requests, per))), _) => {
                vec![Gate::window(requests.into(), per.as_secs_f64())]
            }
            (Some(None), _) | (None, None) => Vec::new(),
            (None, Some(share)) => (operation.rates.iter())
                .filter_map(|rate| declared_gate(*rate, share))
                .collect(),
        }
    }
}

/// A declared limit of nothing at all is taken for a slip, not obeyed for ever.
fn declared_gate(rate: Rate, share: f64) -> Option<Gate> {
    match rate {
        Rate::Window { requests, seconds } => {
            (requests > 0).then(|| Gate::window(requests as f64 * share, seconds as f64))
        }
        Rate::Bucket {
            capacity,
            per_second,
        } => (per_second > 0.0).then(|| Gate::bucket(capacity as f64 * share, per_second * share)),
    }
}

/// An `operationId` without its case and punctuation.
fn key(operation: &str) -> String {
    (operation.chars().filter(|it| it.is_alphanumeric()))
        .flat_map(char::to_lowercase)
        .collect()
}

/// No ban holds longer, so that one senseless header does not end an operation for good.
const LONGEST_BAN: Duration = Duration::from_secs(60 * 60);

/// An operation's id, method and path. The id keeps a raw call apart from the operation on its path.
type Route = [&'static str; 3];

/// The limiters of a client, each made when its operation is first called.
pub(super) struct Pacer {
    pacing: Pacing,
    limiters: Mutex<HashMap<Route, Option<Arc<Limiter>>>>,
    /// Until then, an operation without a rate limit has no limiter to look up.
    has_seen_ban: AtomicBool,
}

impl Pacer {
    pub fn new(pacing: Pacing) -> Result<Self, Error> {
        if let Some(share) = pacing.share.filter(|&it| !(it > 0.0 && it <= 1.0)) {
            let text =
                format!("the share of a rate limit must be above 0 and at most 1, not {share}");
            return Err(Error::config(text));
        }
        if (pacing.overrides.values().flatten()).any(|&(requests, _)| requests == 0) {
            return Err(Error::config(
                "a rate limit must allow at least one request",
            ));
        }
        Ok(Self {
            pacing,
            limiters: Mutex::default(),
            has_seen_ban: AtomicBool::new(false),
        })
    }

    pub fn limiter(&self, request: &Request) -> Option<Arc<Limiter>> {
        let operation = request.operation;
        if request.client.shared.is_mock {
            return None;
        }
        let undeclared = self.pacing.share.is_none() || operation.rates.is_empty();
        if undeclared
            && self.pacing.overrides.is_empty()
            && !self.has_seen_ban.load(Ordering::Relaxed)
        {
            return None;
        }
        lock(&self.limiters)
            .entry([operation.id, operation.method, operation.path])
            .or_insert_with(|| {
                let gates = self.pacing.gates(operation);
                (!gates.is_empty()).then(|| Arc::new(Limiter::new(gates)))
            })
            .clone()
    }

    /// Holds all calls of the request's operation for `wait`.
    pub fn ban(&self, request: &Request, wait: Duration) {
        let operation = request.operation;
        self.has_seen_ban.store(true, Ordering::Relaxed);
        let limiter = Arc::clone(
            lock(&self.limiters)
                .entry([operation.id, operation.method, operation.path])
                .or_default()
                .get_or_insert_with(|| Arc::new(Limiter::new(self.pacing.gates(operation)))),
        );
        limiter.ban(wait.min(LONGEST_BAN));
    }
}
