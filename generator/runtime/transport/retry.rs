//! How often and how soon to try again.

use std::time::Duration;

use crate::runtime::error::Error;

/// Tokio rounds a timer up to the next millisecond.
pub const TIMER_TICK: Duration = Duration::from_millis(1);

/// The bounds on retries.
///
/// Any call is retried after 429 or a failure to connect. After 5xx, a timeout or a broken
/// connection, only operations that are safe to repeat are. No setting changes that.
#[derive(Debug, Clone)]
#[must_use]
pub struct Retry {
    max_attempts: u32,
    first_delay: Duration,
    max_delay: Duration,
    pub(super) max_elapsed: Duration,
}

impl Default for Retry {
    fn default() -> Self {
        Self {
            max_attempts: 5,
            first_delay: Duration::from_millis(250),
            max_delay: Duration::from_secs(8),
            max_elapsed: Duration::from_secs(60),
        }
    }
}

impl Retry {
    /// No retries. Refused credentials that can be renewed still are, once.
    pub fn off() -> Self {
        Self::default().with_max_attempts(1)
    }

    /// Sets the most attempts, counting the first, which is always made. The default is 5.
    pub fn with_max_attempts(mut self, attempts: u32) -> Self {
        self.max_attempts = attempts;
        self
    }

    /// Sets the delay, which doubles from `first` up to `max`: by default from 250 ms to 8 s.
    ///
    /// Each wait is between half of the delay and all of it, and never less than `Retry-After`.
    pub fn with_backoff(mut self, first: Duration, max: Duration) -> Self {
        self.first_delay = first;
        self.max_delay = max;
        self
    }

    /// Sets how long after the first attempt another may still begin. The default is 60 s.
    pub fn with_max_elapsed(mut self, elapsed: Duration) -> Self {
        self.max_elapsed = elapsed;
        self
    }

    /// How long to wait after this many failures, or `None` if the last one is final or the bounds
    /// are reached. The retry must begin within `time_left`.
    pub(super) fn backoff(
        &self,
        failures: u32,
        last: &Error,
        time_left: Option<Duration>,
    ) -> Option<Duration> {
        let doubled = (self.first_delay).saturating_mul(2_u32.saturating_pow(failures - 1));
        let half = doubled.min(self.max_delay) / 2;
        // The jitter goes on top of `Retry-After`, or all who were told to wait would return at once.
        let least = last.retry_after().unwrap_or_default().max(half);
        // The jitter takes at most half of the spare time, so that a timer which fires a little
        // late does not cost the retry.
        let spare = time_left?.checked_sub(least)?.saturating_sub(TIMER_TICK) / 2;
        (last.is_transient() && failures < self.max_attempts)
            .then(|| least + half.min(spare).mul_f64(fastrand::f64()))
    }
}
