//! The arithmetic of one rate limit. Times are seconds since the limiter was made.
//!
//! A server counts a request when it arrives, which is some time between its sending and its
//! reply. Counting from the sending would overrun the limit whenever an earlier request travelled
//! more slowly than a later one, and counting from the reply would waste a slow server's time.
//! So a request counts from its reply, or from the end of an allowance if that comes first.

use std::collections::VecDeque;

/// The allowance as a part of the limit's period. It bounds what pacing costs in throughput.
const ALLOWANCE: f64 = 0.07;
/// The first burst also has to open its connections.
const FIRST_ALLOWANCE: f64 = 0.5;

pub struct Gate {
    rule: Rule,
    /// How many requests may go at once.
    burst: usize,
    /// How long it takes to earn a whole burst.
    period: f64,
    /// The requests that still count one by one, oldest first.
    recent: VecDeque<Sent>,
    /// How many were sent before those.
    retired: usize,
}

enum Rule {
    Window,
    /// With the time at which the bucket would be full again if only retired requests counted.
    Bucket {
        full_at: f64,
    },
}

#[derive(Clone, Copy)]
struct Sent {
    at: f64,
    arrived_by: f64,
}

impl Gate {
    /// A fraction is rounded down, since the shares of several processes must not add up to more
    /// than the limit. Less than one request stretches the window.
    pub fn window(requests: f64, seconds: f64) -> Self {
        Self::new(Rule::Window, whole(requests), seconds / requests.min(1.0))
    }

    pub fn bucket(capacity: f64, per_second: f64) -> Self {
        let burst = whole(capacity);
        let period = burst as f64 / per_second;
        Self::new(Rule::Bucket { full_at: 0.0 }, burst, period)
    }

    fn new(rule: Rule, burst: usize, period: f64) -> Self {
        Self {
            rule,
            burst,
            period,
            recent: VecDeque::new(),
            retired: 0,
        }
    }

    /// When the next request may go, unless a reply brings that forward.
    pub fn opens_at(&self) -> f64 {
        self.opening(|sent| sent.arrived_by)
    }

    /// The soonest that a request could go with `ahead` others before it, if none goes before `start`.
    pub fn soonest(&self, now: f64, start: f64, ahead: usize) -> f64 {
        let first = self.opening(|sent| sent.at.max(sent.arrived_by.min(now)));
        let queue = match self.rule {
            Rule::Window => (ahead / self.burst) as f64 * self.period,
            Rule::Bucket { .. } if first > start => ahead as f64 * self.interval(),
            Rule::Bucket { .. } => ahead.saturating_sub(self.burst) as f64 * self.interval(),
        };
        first.max(start) + queue
    }

    fn opening(&self, arrival: impl Fn(&Sent) -> f64) -> f64 {
        // How many of the recent requests have a whole burst, less the next request, after them.
        let beyond_burst = (self.recent.len() + 1).saturating_sub(self.burst);
        let mut limiting = self.recent.iter().take(beyond_burst).rev();
        match self.rule {
            Rule::Window => (limiting.next()).map_or(0.0, |sent| arrival(sent) + self.period),
            Rule::Bucket { full_at } => {
                let owed = (self.recent.len() + 1) as f64 * self.interval() - self.period;
                (limiting.zip(1..))
                    .map(|(sent, tokens)| arrival(sent) + f64::from(tokens) * self.interval())
                    .fold(full_at + owed, f64::max)
            }
        }
    }

    fn interval(&self) -> f64 {
        self.period / self.burst as f64
    }

    /// Counts a request. Requests are numbered from 0.
    pub fn record(&mut self, now: f64) {
        let interval = self.interval();
        while let Some(&oldest) = self.recent.front() {
            match &mut self.rule {
                Rule::Window if oldest.arrived_by + self.period <= now => {}
                Rule::Bucket { full_at } if oldest.arrived_by <= now => {
                    *full_at = full_at.max(oldest.arrived_by) + interval;
                }
                _ => break,
            }
            self.recent.pop_front();
            self.retired += 1;
        }
        let allowance = match (self.retired + self.recent.len()) / self.burst {
            0 => FIRST_ALLOWANCE,
            _ => ALLOWANCE,
        };
        let (at, arrived_by) = (now, now + allowance * self.period);
        self.recent.push_back(Sent { at, arrived_by });
    }

    pub fn answered(&mut self, number: usize, now: f64) {
        let index = number.checked_sub(self.retired);
        if let Some(sent) = index.and_then(|index| self.recent.get_mut(index)) {
            sent.arrived_by = sent.arrived_by.min(now);
        }
    }
}

/// At least 1. The nudge keeps 100 × 0.29 from becoming 28.
fn whole(count: f64) -> usize {
    ((count + 1e-9) as usize).max(1)
}
