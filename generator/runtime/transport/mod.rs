//! The life of a call: credentials, pacing, attempts and retries. Nothing here is generic.

mod exchange;
mod foreign;
mod redirect;
mod retry;

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::time::{Instant, sleep, timeout_at};
use tracing::Instrument;
use tracing::field::Empty;

use exchange::Exchange;
pub(super) use exchange::read_whole;
pub use retry::Retry;

use super::auth::{Credential, Proof, Token};
use super::request::{Head, Request};
use super::{Error, Reply};

/// The default deadline leaves this much for waits and retries, on top of one attempt.
const PATIENCE: Duration = Duration::from_secs(90);
/// Stands for any longer time, which a clock might not hold.
const DECADE: Duration = Duration::from_secs(10 * 365 * 24 * 60 * 60);

pub(super) fn after(start: Instant, duration: Duration) -> Instant {
    start + duration.min(DECADE)
}

pub(super) fn send(request: Box<Request>) -> BoxFuture<'static, Result<Reply, Error>> {
    Box::pin(async move {
        let operation = request.operation;
        let span = tracing::info_span!(
            "call",
            operation = operation.id,
            method = operation.method,
            path = operation.path,
            status = Empty,
            attempts = Empty,
        );
        let mut progress = Progress::new(&request);
        let outcome = pin!(progress.run()).instrument(span.clone()).await;
        let status =
            (outcome.as_ref()).map_or_else(|it| it.status().map(u16::from), |it| Some(it.status()));
        span.record("status", status)
            .record("attempts", progress.attempts);
        outcome.map_err(|error| {
            (error.maybe_carried_out(progress.maybe_carried_out))
                .in_call(operation, progress.attempts)
        })
    })
}

struct Progress<'a> {
    request: &'a Request,
    time_allowed: Duration,
    deadline: Instant,
    credentials: Vec<&'a Credential>,
    token: Option<Arc<Token>>,
    attempts: u32,
    /// Whether any attempt so far may have had an effect.
    maybe_carried_out: bool,
}

impl<'a> Progress<'a> {
    fn new(request: &'a Request) -> Self {
        let time_allowed = (request.deadline).unwrap_or(request.timeout.saturating_add(PATIENCE));
        Self {
            request,
            time_allowed,
            deadline: after(Instant::now(), time_allowed),
            credentials: Vec::new(),
            token: None,
            attempts: 0,
            maybe_carried_out: false,
        }
    }

    async fn run(&mut self) -> Result<Reply, Error> {
        let request = self.request;
        let client = &*request.client.shared;
        request.check()?;
        let mut head = Some(request.head().map_err(Error::invalid)?);
        self.credentials = client.credentials.choose(request.operation)?;
        if tokio::runtime::Handle::try_current().is_err() {
            return Err(Error::config("a call must be awaited in a Tokio runtime"));
        }
        let limiter = client.pacer.limiter(request.operation);
        let mut backoff = None;
        let mut renewed = false;
        let mut last_error = None;
        loop {
            self.fetch_token().await?;
            let mut permit = None;
            if let Some(limiter) = &limiter {
                let was_fresh = self.has_fresh_token();
                // If there is no time for a retry, the failure that called for it says more.
                let turn = limiter.acquire(self.deadline).await;
                permit = Some(turn.map_err(|late| last_error.take().unwrap_or(late))?);
                if was_fresh && !self.has_fresh_token() {
                    self.fetch_token().await?;
                }
            }
            // Time in the queue for the first attempt is not time spent on retries.
            let backoff = backoff.get_or_insert_with(|| client.retry.backoff());
            let head = head.take().map_or_else(|| request.head(), Ok);
            let outcome = self.attempt(head.map_err(Error::invalid)?).await;
            drop(permit);
            let error = match outcome {
                Ok(reply) => return Ok(reply),
                Err(error) => error,
            };

            self.maybe_carried_out |= error.may_have_been_carried_out();
            let refused = self
                .token
                .as_ref()
                .filter(|_| error.is_unauthorized() && !renewed);
            if let Some(token) = refused {
                token.refuse();
            }
            if request.body.is_spent() || (self.maybe_carried_out && !request.operation.repeatable)
            {
                return Err(error);
            }
            if refused.is_some() {
                renewed = true;
                continue;
            }
            let delay = backoff.next_delay(&error).filter(|_| error.is_transient());
            let Some(delay) = delay.filter(|&it| after(Instant::now(), it) < self.deadline) else {
                return Err(error);
            };
            tracing::debug!(%error, ?delay, "retrying");
            last_error = Some(error);
            sleep(delay).await;
        }
    }

    fn has_fresh_token(&self) -> bool {
        self.token.as_ref().is_some_and(|token| token.is_fresh())
    }

    async fn fetch_token(&mut self) -> Result<(), Error> {
        // Of several credentials for `Authorization`, the first is the one that is sent.
        let first = self.credentials.iter().find(|it| match &it.proof {
            Proof::Header(name, _) => name == http::header::AUTHORIZATION,
            proof => matches!(proof, Proof::Token(_)),
        });
        if let Some(Proof::Token(source)) = first.map(|it| &it.proof) {
            let request = self.request;
            // The fetch is shared, so it has the client's timeouts. A hastier call stops waiting.
            let now = Instant::now();
            let ends = if request.timeout < request.client.shared.timeout {
                after(now, request.timeout).min(self.deadline)
            } else {
                self.deadline
            };
            let late = |_| Error::timeout(ends - now).while_fetching_token();
            let token = timeout_at(ends, Box::pin(source.token(&request.client))).await;
            self.token = Some(token.map_err(late)??);
        }
        Ok(())
    }

    async fn attempt(&mut self, head: Head) -> Result<Reply, Error> {
        let now = Instant::now();
        if now >= self.deadline {
            return Err(Error::timeout(self.time_allowed));
        }
        self.attempts += 1;
        let exchange = Exchange {
            request: self.request,
            credentials: &self.credentials,
            token: self.token.as_deref(),
            attempt: self.attempts,
            started: now,
            ends: after(now, self.request.timeout).min(self.deadline),
        };
        exchange.run(head).await
    }
}
