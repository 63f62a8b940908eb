//! The queue of calls before an operation's rate limits.
//!
//! A call takes its permit in its own poll and sends at once, so nothing is ever reserved for a call
//! that is not polled. A dispatcher task wakes the first call when a request may go. If that call
//! does not respond, it is passed over, and takes its old place again when it is next polled.

use std::collections::{BTreeMap, HashMap};
use std::future::poll_fn;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::runtime::{self, Handle};
use tokio::sync::Notify;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::gate::Gate;
use crate::runtime::error::Error;
use crate::runtime::lock;

/// How long a call that was woken has to take its permit before it is passed over.
const TIME_TO_RESPOND: Duration = Duration::from_millis(2);

pub struct Limiter {
    epoch: Instant,
    state: Mutex<State>,
    /// Tells the dispatchers that a request may go sooner than they thought.
    changed: Notify,
}

/// Times are seconds since the epoch.
#[derive(Default)]
struct State {
    gates: Vec<Gate>,
    banned_until: f64,
    sent: usize,
    /// The waiting calls by their tickets, which are given out in order.
    queue: BTreeMap<u64, Waker>,
    tickets: u64,
    /// Each runtime with waiting calls has its own dispatcher, since another may be standing still.
    dispatchers: HashMap<runtime::Id, JoinHandle<()>>,
}

/// Permission to send one request now. It is dropped when the server has answered, or never will.
pub struct Permit {
    limiter: Arc<Limiter>,
    ticket: u64,
    number: usize,
}

impl Limiter {
    pub fn new(gates: Vec<Gate>) -> Arc<Self> {
        Arc::new(Self {
            epoch: Instant::now(),
            state: Mutex::new(State {
                gates,
                ..State::default()
            }),
            changed: Notify::new(),
        })
    }

    /// Waits for a turn, and fails as soon as it is clear that none comes by `latest`.
    /// A call that is dropped or refused here uses up nothing.
    pub async fn acquire(self: &Arc<Self>, latest: Instant) -> Result<Permit, Error> {
        let ticket = {
            let (mut state, now) = (lock(&self.state), self.now());
            state.tickets += 1;
            let ticket = state.tickets;
            if let Some(permit) = self.try_pass(&mut state, ticket, now) {
                return Ok(permit);
            }
            let wait = state.shortest_wait(now, state.queue.len());
            if wait > latest.saturating_duration_since(Instant::now()) {
                return Err(Error::paced(wait));
            }
            tracing::debug!(?wait, "waiting for the rate limit");
            ticket
        };
        Box::pin(self.wait(ticket, latest)).await
    }

    async fn wait(self: &Arc<Self>, ticket: u64, latest: Instant) -> Result<Permit, Error> {
        let _guard = QueueGuard(self, ticket);
        let mut expiry = pin!(sleep_until(latest));
        poll_fn(|context| {
            let (mut state, now) = (lock(&self.state), self.now());
            let time_left = latest.checked_duration_since(Instant::now());
            if time_left.is_some()
                && let Some(permit) = self.try_pass(&mut state, ticket, now)
            {
                return Poll::Ready(Ok(permit));
            }
            let wait = state.shortest_wait(now, 0);
            if time_left.is_none_or(|left| wait > left) || expiry.as_mut().poll(context).is_ready()
            {
                let error = (!wait.is_zero()).then(|| Error::paced(wait));
                return Poll::Ready(Err(error.unwrap_or_else(Error::out_of_time)));
            }
            state.queue.insert(ticket, context.waker().clone());
            let runtime = Handle::current().id();
            if (state.dispatchers.get(&runtime)).is_none_or(JoinHandle::is_finished) {
                let dispatcher = tokio::spawn(dispatch(Arc::clone(self), runtime).boxed());
                state.dispatchers.insert(runtime, dispatcher);
            }
            Poll::Pending
        })
        .await
    }

    /// Counts a request, if one may go and no earlier call is waiting.
    fn try_pass(self: &Arc<Self>, state: &mut State, ticket: u64, now: f64) -> Option<Permit> {
        if state.first().is_some_and(|first| first < ticket) || state.opens_at() > now {
            return None;
        }
        for gate in &mut state.gates {
            gate.record(now);
        }
        state.sent += 1;
        Some(Permit {
            limiter: Arc::clone(self),
            ticket,
            number: state.sent - 1,
        })
    }

    /// Lets no request go for this long.
    pub fn ban(&self, wait: Duration) {
        let (mut state, now) = (lock(&self.state), self.now());
        state.banned_until = state.banned_until.max(now + wait.as_secs_f64());
        // Those that cannot wait so long find that out now.
        let waiting: Vec<Waker> = state.queue.values().cloned().collect();
        drop(state);
        waiting.into_iter().for_each(Waker::wake);
    }

    fn now(&self) -> f64 {
        self.epoch.elapsed().as_secs_f64()
    }
}

impl State {
    fn first(&self) -> Option<u64> {
        self.queue.keys().next().copied()
    }

    fn opens_at(&self) -> f64 {
        (self.gates.iter().map(Gate::opens_at)).fold(self.banned_until, f64::max)
    }

    fn shortest_wait(&self, now: f64, ahead: usize) -> Duration {
        let start = self.banned_until.max(now);
        let soonest = (self.gates.iter()).map(|gate| gate.soonest(now, start, ahead));
        duration(soonest.fold(start, f64::max) - now)
    }
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

impl Permit {
    /// Waits for another permit at this one's place in the queue.
    pub async fn renew(self, latest: Instant) -> Result<Self, Error> {
        let (limiter, ticket) = (Arc::clone(&self.limiter), self.ticket);
        drop(self);
        Box::pin(limiter.wait(ticket, latest)).await
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let (mut state, now) = (lock(&self.limiter.state), self.limiter.now());
        for gate in &mut state.gates {
            gate.answered(self.number, now);
        }
        if !state.queue.is_empty() {
            drop(state);
            self.limiter.changed.notify_waiters();
        }
    }
}

/// Takes a call out of the queue however its wait ends, and hands an open turn to the next.
struct QueueGuard<'a>(&'a Limiter, u64);

impl Drop for QueueGuard<'_> {
    fn drop(&mut self) {
        let Self(limiter, ticket) = *self;
        let mut state = lock(&limiter.state);
        let own = state.queue.remove(&ticket);
        let is_open = state.opens_at() <= limiter.now();
        let next = state.queue.values().next().filter(|_| is_open).cloned();
        let is_empty = state.queue.is_empty();
        drop((state, own));
        next.into_iter().for_each(Waker::wake);
        if is_empty {
            limiter.changed.notify_waiters();
        }
    }
}

/// Wakes the first waiting call whenever a request may go, until the queue is empty.
async fn dispatch(limiter: Arc<Limiter>, runtime: runtime::Id) {
    let (mut called, mut to_pass_over) = (None, 1_usize);
    loop {
        let changed = limiter.changed.notified();
        let mut to_wake = Vec::new();
        let wait = {
            let (mut state, now) = (lock(&limiter.state), limiter.now());
            if state.queue.is_empty() {
                state.dispatchers.remove(&runtime);
                return;
            }
            let wait = Some(state.opens_at() - now).filter(|&wait| wait > 0.0);
            if wait.is_none() && called == state.first() {
                // Twice as many go each time, so that thousands cost only a few rounds.
                // Those among them that are polled come straight back.
                let passed_over = std::iter::from_fn(|| state.queue.pop_first());
                to_wake.extend(passed_over.take(to_pass_over).map(|(_, waker)| waker));
                to_pass_over = to_pass_over.saturating_mul(2);
            } else {
                to_pass_over = 1;
            }
            called = state.first().filter(|_| wait.is_none());
            to_wake.extend(called.and_then(|first| state.queue.get(&first).cloned()));
            wait
        };
        to_wake.into_iter().for_each(Waker::wake);
        match wait {
            // A wait that rounds to nothing would spin under a paused clock.
            Some(wait) => {
                let _ = timeout(duration(wait).max(Duration::from_micros(1)), changed).await;
            }
            None => sleep(TIME_TO_RESPOND).await,
        }
    }
}
