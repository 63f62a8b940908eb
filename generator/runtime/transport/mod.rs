//! The life of a call: credentials, pacing, attempts and retries. Nothing here is generic.
//!
//! A call waits in its caller's task, so one that is not polled sends nothing more. Each attempt
//! runs in the background, so its reply is read in time whether or not the call is polled.

mod background;
mod body;
mod exchange;
pub(super) mod middleware;
mod network;
mod redirect;
mod retry;
pub(super) mod stack;

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::time::{Instant, sleep, timeout_at};
use tracing::Instrument;
use tracing::field::Empty;

pub(super) use background::in_background;
pub(super) use body::{read_whole, remaining_compression, unpacked};
use exchange::Exchange;
use retry::Backoff;
pub use retry::Retry;

use super::auth::{Authorization, Renewals};
use super::pacing::Permit;
use super::request::Request;
use super::{Error, Reply};

/// The default deadline leaves this much for waits and retries, on top of one attempt.
const TIME_FOR_WAITS: Duration = Duration::from_secs(90);
/// The default deadline moves for a ban that ends within this time of the call's start.
const LONGEST_AWAITED_BAN: Duration = Duration::from_secs(15 * 60);
/// No attempt begins in the last tenth of a call's time, or this long before its end if that is
/// less. It would probably be cut short, and nobody would know whether it was carried out.
const LAST_MOMENTS: Duration = Duration::from_secs(2);
/// Tokio rounds a timer up to the next millisecond.
const TIMER_TICK: Duration = Duration::from_millis(1);
/// Stands for any longer time, which a clock might not hold.
const DECADE: Duration = Duration::from_secs(10 * 365 * 24 * 60 * 60);

pub(super) fn after(start: Instant, duration: Duration) -> Instant {
    start + duration.min(DECADE)
}

pub(super) fn send(request: Box<Request>) -> BoxFuture<'static, Result<Reply, Error>> {
    let request = Arc::<Request>::from(request);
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
    request: &'a Arc<Request>,
    started: Instant,
    time_allowed: Duration,
    deadline: Instant,
    /// The end of the time for retries, while a retry is waiting.
    retry_by: Option<Instant>,
    attempts: u32,
    /// Whether any attempt so far may have had an effect.
    maybe_carried_out: bool,
}

impl<'a> Progress<'a> {
    fn new(request: &'a Arc<Request>) -> Self {
        let time_allowed =
            (request.deadline).unwrap_or(request.timeout.saturating_add(TIME_FOR_WAITS));
        let started = Instant::now();
        Self {
            request,
            started,
            time_allowed,
            deadline: after(started, time_allowed),
            retry_by: None,
            attempts: 0,
            maybe_carried_out: false,
        }
    }

    async fn run(&mut self) -> Result<Reply, Error> {
        let request = self.request;
        request.check()?;
        let mut head = Some(request.head().map_err(Error::invalid)?);
        let mut backoff = None;
        let mut renewals = Renewals::default();
        let mut last_error: Option<Error> = None;
        loop {
            let (authorization, permit, now) = match self.prepare().await {
                Ok(prepared) => prepared,
                // If there is no time for a retry, the failure that called for it says more.
                Err(late) if late.is_out_of_time() => return Err(last_error.unwrap_or(late)),
                Err(error) => return Err(error),
            };
            drop(last_error.take());
            // Time in the queue for the first attempt does not count against the time for retries.
            let backoff = backoff.get_or_insert_with(|| request.client.shared.retry.backoff(now));
            let head = (head.take().map_or_else(|| request.head(), Ok)).map_err(Error::invalid)?;
            self.attempts += 1;
            let ends = after(now, request.timeout).min(self.deadline);
            let exchange = Exchange {
                request: Arc::clone(request),
                authorization: authorization.clone(),
                permit,
                number: self.attempts,
                time_allowed: ends - now,
                ends,
            };
            let is_custom = request.client.shared.stack.is_custom();
            let error = match in_background(Box::pin(exchange.run(head)), is_custom).await {
                Ok(reply) => return Ok(reply),
                Err(error) => error,
            };

            if request.client.shared.is_mock && error.is_timeout() {
                self.skip(ends.saturating_duration_since(Instant::now()), backoff);
            }
            self.maybe_carried_out |= error.may_have_been_carried_out();
            let is_renewed = error.is_unauthorized() && authorization.refuse(&mut renewals);
            if request.body.is_consumed()
                || (self.maybe_carried_out && !request.operation.repeatable)
            {
                return Err(error);
            }
            self.retry_by = (!is_renewed).then_some(backoff.ends);
            if !is_renewed {
                let delay = backoff.next_delay(&error);
                let in_time = |&delay: &_| after(Instant::now(), delay) <= self.latest_start();
                let Some(delay) = delay.filter(in_time) else {
                    return Err(error);
                };
                tracing::debug!(%error, ?delay, "retrying");
                if request.client.shared.is_mock {
                    self.skip(delay, backoff);
                } else {
                    sleep(delay).await;
                }
            }
            last_error = Some(error);
        }
    }

    /// Acts as if `time` had passed, by bringing the call's bounds that much nearer.
    fn skip(&mut self, time: Duration, backoff: &mut Backoff<'_>) {
        let nearer = |bound: Instant| bound.checked_sub(time).unwrap_or(self.started);
        self.deadline = nearer(self.deadline);
        self.retry_by = self.retry_by.map(nearer);
        backoff.ends = nearer(backoff.ends);
    }

    /// When the next attempt must begin at the latest.
    fn latest_start(&self) -> Instant {
        let reserve = (self.time_allowed / 10).min(self.request.timeout);
        let latest = self.deadline - reserve.min(LAST_MOMENTS);
        self.retry_by.map_or(latest, |it| it.min(latest))
    }

    /// Waits until an attempt may begin, and gives its credentials, its permit and the time.
    async fn prepare(&mut self) -> Result<(Authorization, Option<Permit>, Instant), Error> {
        if tokio::runtime::Handle::try_current().is_err() {
            return Err(Error::config("a call must be awaited in a Tokio runtime"));
        }
        let pacer = &self.request.client.shared.pacer;
        let mut authorization = self.authorize().await?;
        let was_fresh = authorization.is_fresh();
        let mut permit = loop {
            let Some(limiter) = pacer.limiter(self.request) else {
                break None;
            };
            match limiter.acquire(self.latest_start()).await {
                Ok(permit) => break Some(permit),
                Err(_) if self.outlast(limiter.banned_until()) => {}
                Err(late) => return Err(late),
            }
        };
        if was_fresh && !authorization.is_fresh() {
            let renewal_began = Instant::now();
            authorization = self.authorize().await?;
            // A permit is for sending at once, or requests would bunch up behind a renewal.
            if let Some(held_up) = permit.take_if(|_| renewal_began.elapsed() > TIMER_TICK) {
                permit = Some(held_up.renew(self.latest_start()).await?);
            }
        }
        let now = Instant::now();
        if self.request.timeout.is_zero() || now >= self.deadline || now > self.latest_start() {
            return Err(Error::out_of_time());
        }
        Ok((authorization, permit, now))
    }

    /// Counts the default deadline from the end of a ban, and says whether that moved it.
    fn outlast(&mut self, ban: Option<Instant>) -> bool {
        let is_movable = self.request.deadline.is_none() && self.attempts == 0;
        let moved = (ban.filter(|&end| is_movable && end <= self.started + LONGEST_AWAITED_BAN))
            .map(|end| after(end, self.time_allowed))
            .filter(|&moved| moved > self.deadline);
        self.deadline = moved.unwrap_or(self.deadline);
        moved.is_some()
    }

    async fn authorize(&self) -> Result<Authorization, Error> {
        let request = self.request;
        let client = &request.client;
        if let Some(fixed) = client.shared.authenticator.fixed(request.operation)? {
            return Ok(fixed);
        }
        // A fetch is shared, so it has the client's timeouts. A hastier call stops waiting.
        let now = Instant::now();
        let ends = if request.timeout < client.shared.timeout {
            after(now, request.timeout).min(self.deadline)
        } else {
            self.deadline
        };
        let fetch = Box::pin(client.shared.authenticator.fetch(client, request.operation));
        (timeout_at(ends, fetch).await)
            .unwrap_or_else(|_| Err(Error::timeout(ends - now).while_fetching("credentials")))
    }
}
