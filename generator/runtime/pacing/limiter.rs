//! The queue of calls before an operation's rate limits.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, timeout, timeout_at};

use super::gate::Gate;
use crate::runtime::{Error, lock};

pub struct Limiter {
    epoch: Instant,
    gates: Mutex<Vec<Gate>>,
    /// Held by the call at the front, and handed on in order. It counts the requests sent.
    front: tokio::sync::Mutex<usize>,
    waiting: AtomicUsize,
    answered: Notify,
}

/// Leave to send one request. It is dropped when the server has answered, or never will.
pub struct Permit<'a> {
    limiter: &'a Limiter,
    number: usize,
}

impl Limiter {
    pub fn new(gates: Vec<Gate>) -> Self {
        Self {
            epoch: Instant::now(),
            gates: Mutex::new(gates),
            front: tokio::sync::Mutex::new(0),
            waiting: AtomicUsize::new(0),
            answered: Notify::new(),
        }
    }

    /// Waits for a turn. A call that is dropped or refused here uses up nothing.
    pub async fn acquire(&self, deadline: Instant) -> Result<Permit<'_>, Error> {
        let ahead = self.waiting.fetch_add(1, Ordering::Relaxed);
        let _waiting = Waiting(&self.waiting);
        self.check_in_time(ahead, deadline)?;
        let turn = async {
            let mut sent = self.front.lock().await;
            while let Some(wait) = self.pass() {
                self.check_in_time(0, deadline)?;
                tracing::debug!(?wait, "waiting for the rate limit");
                // A reply may open the gate sooner. Either way it is asked again.
                let _ = timeout(wait, self.answered.notified()).await;
            }
            let number = *sent;
            *sent += 1;
            Ok(Permit {
                limiter: self,
                number,
            })
        };
        (timeout_at(deadline, turn).await)
            .unwrap_or_else(|_| Err(Error::paced(self.shortest_wait(0))))
    }

    fn now(&self) -> f64 {
        self.epoch.elapsed().as_secs_f64()
    }

    /// Counts a request if every gate is open, or else says how long to wait.
    fn pass(&self) -> Option<Duration> {
        let mut gates = lock(&self.gates);
        let now = self.now();
        let opens_at = gates.iter().map(Gate::opens_at).fold(now, f64::max);
        if opens_at > now {
            // A wait that rounds to nothing would spin under a paused clock.
            return Some(duration(opens_at - now).max(Duration::from_micros(1)));
        }
        for gate in gates.iter_mut() {
            gate.record(now);
        }
        None
    }

    fn shortest_wait(&self, ahead: usize) -> Duration {
        let now = self.now();
        let gates = lock(&self.gates);
        let soonest = gates.iter().map(|gate| gate.soonest(now, ahead));
        duration(soonest.fold(now, f64::max) - now)
    }

    fn check_in_time(&self, ahead: usize, deadline: Instant) -> Result<(), Error> {
        let wait = self.shortest_wait(ahead);
        if wait > deadline.saturating_duration_since(Instant::now()) {
            return Err(Error::paced(wait));
        }
        Ok(())
    }
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let now = self.limiter.now();
        for gate in lock(&self.limiter.gates).iter_mut() {
            gate.answered(self.number, now);
        }
        self.limiter.answered.notify_one();
    }
}

struct Waiting<'a>(&'a AtomicUsize);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
