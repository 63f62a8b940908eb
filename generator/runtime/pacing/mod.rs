//! Keeping calls within the API's rate limits.

mod gate;
mod limiter;

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gate::Gate;
use limiter::Limiter;
pub(super) use limiter::Permit;

use super::describe::{Operation, Rate};
use super::{letters, lock};

/// How a client keeps to rate limits. By default it uses all of each limit that the API declares.
///
/// Each operation has its own limiter, which the client's clones share. Calls wait their turn in
/// order, and one that could not start before its deadline fails at once. Whatever the
/// setting, a 429 with `Retry-After` holds all calls of its operation for that long, unless the
/// operation has limits for each recipient.
#[derive(Debug, Clone)]
#[must_use]
pub struct Pacing {
    /// Of the declared limits. `None` ignores them.
    share: Option<f64>,
    overrides: Vec<(String, Override)>,
}

/// So many requests in so much time, or no limit at all.
type Override = Option<(u32, Duration)>;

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
            overrides: Vec::new(),
        }
    }

    /// Uses this part of each declared limit: 0.25 if four processes share an account.
    pub fn share(share: f64) -> Self {
        Self {
            share: Some(share),
            overrides: Vec::new(),
        }
    }

    /// Allows an operation `requests` in any stretch of time `per`, whatever the share.
    ///
    /// `operation` is the name of its method, or `product.method` if several products have that
    /// name, or its `operationId`. Case and punctuation do not count. With any other name,
    /// building the client fails.
    pub fn with_limit(mut self, operation: &str, requests: u32, per: Duration) -> Self {
        (self.overrides).push((operation.into(), Some((requests, per))));
        self
    }

    /// Never delays this operation.
    pub fn without_limit(mut self, operation: &str) -> Self {
        self.overrides.push((operation.into(), None));
        self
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

/// The ids that `name` stands for, among `operations` as [`Service`](super::describe::Service) has them.
fn ids_of(name: &str, operations: &[(&str, &'static str)]) -> Result<Vec<&'static str>, String> {
    let wanted = letters(name);
    let is_wanted = |name: &str| letters(name) == wanted;
    let ids = operations.iter().map(|&(_, id)| id);
    let ids = ids.chain(["raw", "oauth2-token"]);
    let ids: Vec<_> = ids.filter(|id| is_wanted(id)).collect();
    let (methods, ids_of_methods): (Vec<&str>, Vec<_>) = (operations.iter().copied())
        .filter(|(path, _)| is_wanted(path) || path.split('.').skip(1).any(is_wanted))
        .unzip();
    let fault = match methods.len() {
        _ if !ids.is_empty() => return Ok(ids),
        1 => return Ok(ids_of_methods),
        0 => "is neither the name of a method nor an `operationId`".into(),
        _ => format!("may be {}: give one of these", methods.join(" or ")),
    };
    Err(format!("a rate limit is set for {name:?}, which {fault}"))
}

/// No ban holds longer, so that one senseless header does not end an operation for good.
const LONGEST_BAN: Duration = Duration::from_secs(60 * 60);

/// An operation's id, method and path. The id keeps a raw call apart from the operation on its path.
type Route = [&'static str; 3];

/// The limiters of a client. An operation gets one when it first meets a limit or a ban.
pub(super) struct Pacer {
    share: Option<f64>,
    /// By `operationId`.
    overrides: HashMap<&'static str, Override>,
    limiters: Mutex<HashMap<Route, Arc<Limiter>>>,
}

impl Pacer {
    pub fn new(pacing: Pacing, operations: &[(&str, &'static str)]) -> Result<Self, String> {
        if !pacing.share.is_none_or(|share| share > 0.0 && share <= 1.0) {
            return Err("the share of a rate limit must be above 0 and at most 1".into());
        }
        let mut overrides = HashMap::new();
        for (name, limit) in pacing.overrides {
            if matches!(limit, Some((0, _))) {
                return Err("a rate limit must allow at least one request".into());
            }
            overrides.extend(ids_of(&name, operations)?.into_iter().map(|id| (id, limit)));
        }
        Ok(Self {
            share: pacing.share,
            overrides,
            limiters: Mutex::default(),
        })
    }

    fn gates(&self, operation: &Operation) -> Vec<Gate> {
        let declared = |&rate| declared_gate(rate, self.share?);
        match self.overrides.get(operation.id) {
            Some(&Some((requests, per))) => vec![Gate::window(requests.into(), per.as_secs_f64())],
            Some(None) => Vec::new(),
            None => operation.rates.iter().filter_map(declared).collect(),
        }
    }

    /// `None` if nothing has ever limited the operation, and `is_banned` does not do so now.
    pub fn limiter(&self, operation: &Operation, is_banned: bool) -> Option<Arc<Limiter>> {
        match lock(&self.limiters).entry([operation.id, operation.method, operation.path]) {
            Entry::Occupied(known) => Some(Arc::clone(known.get())),
            Entry::Vacant(slot) => {
                let gates = self.gates(operation);
                let is_needed = is_banned || !gates.is_empty();
                is_needed.then(|| Arc::clone(slot.insert(Limiter::new(gates))))
            }
        }
    }

    /// Holds all calls of `operation` for `wait`, unless the refusal may be about one recipient.
    pub fn ban(&self, operation: &Operation, wait: Duration) {
        if !operation.limited_per_recipient
            && let Some(limiter) = self.limiter(operation, true)
        {
            limiter.ban(wait.min(LONGEST_BAN));
        }
    }
}

#[cfg(test)]
mod tests;
