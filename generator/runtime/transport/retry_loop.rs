//! One call: its waits, its attempts and its deadline.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::time::{Instant, sleep, timeout};
use tracing::Instrument;
use tracing::field::Empty;

use super::Sender;
use super::exchange::Exchange;
use super::retry::TIMER_TICK;
use super::task::{Timer, in_background};
use crate::runtime::after;
use crate::runtime::auth::{Authorization, Renewals};
use crate::runtime::error::Error;
use crate::runtime::pacing::Permit;
use crate::runtime::reply::Reply;
use crate::runtime::request::Request;

/// The default deadline leaves this much for waits and retries, on top of one attempt.
const TIME_FOR_WAITS: Duration = Duration::from_secs(90);
/// How long a request that waits out bans does so at most.
const LONGEST_AWAITED_BAN: Duration = Duration::from_secs(15 * 60);
/// No attempt begins in the last tenth of a call's time, or this long before its end if that is
/// less. It would probably be cut short, and nobody would know whether it was carried out.
const LAST_MOMENTS: Duration = Duration::from_secs(2);

pub(in crate::runtime) fn send(
    sender: Arc<Sender>,
    mut request: Box<Request>,
) -> BoxFuture<'static, Result<Reply, Error>> {
    request.finish();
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
        let mut call = RetryLoop::new(&sender, &request);
        let outcome = pin!(call.run()).instrument(span.clone()).await;
        let status = match &outcome {
            Ok(reply) => Some(reply.status()),
            Err(error) => error.status().map(u16::from),
        };
        span.record("status", status)
            .record("attempts", call.attempts);
        outcome.map_err(|error| {
            (error.maybe_carried_out(call.may_have_acted)).in_call(operation, call.attempts)
        })
    })
}

/// What an attempt needs before it may begin.
type Clearance = (Authorization, Option<Permit>);

struct RetryLoop<'a> {
    sender: &'a Arc<Sender>,
    request: &'a Arc<Request>,
    time_allowed: Duration,
    deadline: Instant,
    /// The waits that a mock's client has skipped. They count as time that has passed.
    skipped: Duration,
    attempts: u32,
    /// Whether any attempt so far may have had an effect.
    may_have_acted: bool,
}

impl<'a> RetryLoop<'a> {
    fn new(sender: &'a Arc<Sender>, request: &'a Arc<Request>) -> Self {
        let time_allowed =
            (request.deadline).unwrap_or(request.timeout.saturating_add(TIME_FOR_WAITS));
        Self {
            sender,
            request,
            time_allowed,
            deadline: after(Instant::now(), time_allowed),
            skipped: Duration::ZERO,
            attempts: 0,
            may_have_acted: false,
        }
    }

    fn now(&self) -> Instant {
        after(Instant::now(), self.skipped)
    }

    async fn run(&mut self) -> Result<Reply, Error> {
        let (sender, request) = (self.sender, self.request);
        request.check()?;
        if tokio::runtime::Handle::try_current().is_err() {
            return Err(Error::config("a call must be awaited in a Tokio runtime"));
        }
        let mut clearance = self.clear_first_attempt().await?;
        // Time in the queue for the first attempt does not count against the time for retries.
        let retries_end = after(self.now(), sender.retry.max_elapsed);
        let (mut failures, mut renewals) = (0, Renewals::default());
        loop {
            let (authorization, permit) = clearance;
            let timer = Timer::start(request.timeout.min(self.deadline - self.now()));
            self.attempts += 1;
            let exchange = Exchange {
                sender: Arc::clone(sender),
                request: Arc::clone(request),
                authorization: authorization.clone(),
                number: self.attempts,
                earlier_may_have_acted: self.may_have_acted,
                timer,
            };
            let attempt = Box::pin(exchange.run(permit));
            let error = match in_background(attempt, sender.stack.is_custom).await {
                Ok(reply) => return Ok(reply),
                Err(error) => error,
            };
            if request.defaults.is_mock && error.is_timeout() {
                self.wait(timer.time_left()).await;
            }

            self.may_have_acted |= error.may_have_been_carried_out();
            let is_renewed = error.is_unauthorized() && authorization.refuse(&mut renewals);
            let may_double = self.may_have_acted && !request.operation.repeatable;
            if may_double || request.body.is_consumed() {
                return Err(error);
            }
            let mut latest = self.latest_start();
            if !is_renewed {
                failures += 1;
                latest = latest.min(retries_end);
                let time_left = latest.checked_duration_since(self.now());
                let Some(delay) = sender.retry.backoff(failures, &error, time_left) else {
                    return Err(error);
                };
                tracing::debug!(%error, ?delay, "retrying");
                self.wait(delay).await;
            }
            clearance = match self.clear(latest).await {
                // If there is no time for a retry, the failure that called for it says more.
                Err(late) if late.is_out_of_time() => return Err(error),
                outcome => outcome?,
            };
        }
    }

    async fn wait(&mut self, time: Duration) {
        if self.request.defaults.is_mock {
            self.skipped = self.skipped.saturating_add(time);
        } else {
            sleep(time).await;
        }
    }

    /// When an attempt must begin at the latest.
    fn latest_start(&self) -> Instant {
        let reserve = (self.time_allowed / 10).min(self.request.timeout);
        self.deadline - reserve.min(LAST_MOMENTS)
    }

    /// For a request that waits out bans, the default deadline counts from the end of the ban.
    async fn clear_first_attempt(&mut self) -> Result<Clearance, Error> {
        let is_patient = self.request.waits_out_bans && self.request.deadline.is_none();
        let mut patience = LONGEST_AWAITED_BAN;
        loop {
            let wait = match self.clear(self.latest_start()).await {
                Err(late) if is_patient && late.is_out_of_time() => {
                    (late.retry_after().filter(|&wait| wait <= patience)).ok_or(late)?
                }
                outcome => return outcome,
            };
            self.wait(wait).await;
            patience -= wait;
            self.deadline = after(self.now(), self.time_allowed);
        }
    }

    /// Waits for credentials and a permit. It fails if the attempt could not begin by `latest`.
    async fn clear(&self, latest: Instant) -> Result<Clearance, Error> {
        let request = self.request;
        // Credentials come first, so that a call without them takes no place in the queue.
        let mut authorization = self.authorize().await?;
        let mut permit = None;
        if !request.defaults.is_mock
            && let Some(limiter) = self.sender.pacer.limiter(request.operation, false)
        {
            let queued = Instant::now();
            let mut granted = limiter.acquire(latest).await?;
            if queued.elapsed() > TIMER_TICK {
                // A token may have expired in the meantime.
                let asked = Instant::now();
                authorization = self.authorize().await?;
                // A permit is for sending at once, or requests would bunch up behind a renewal.
                if asked.elapsed() > TIMER_TICK {
                    granted = granted.renew(latest).await?;
                }
            }
            permit = Some(granted);
        }
        let now = self.now();
        if request.timeout.is_zero() || now >= self.deadline || now > latest {
            return Err(Error::out_of_time());
        }
        Ok((authorization, permit))
    }

    async fn authorize(&self) -> Result<Authorization, Error> {
        let request = self.request;
        // A fetch is shared, so it has the client's timeouts. A hastier call stops waiting.
        let mut time_allowed = self.deadline - self.now();
        if request.timeout < request.defaults.timeout {
            time_allowed = time_allowed.min(request.timeout);
        }
        let send = |request| send(Arc::clone(self.sender), request);
        let authorizing = (self.sender.authenticator).authorize(request, &send);
        (timeout(time_allowed, authorizing).await)
            .unwrap_or_else(|_| Err(Error::timeout(time_allowed).while_fetching("credentials")))
    }
}
