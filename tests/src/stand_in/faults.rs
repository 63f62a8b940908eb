//! Which requests get through: the rate limit, and faults on demand.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use hyper::StatusCode;
use serde_json::Value;

/// What happens to a request in place of the usual. "Before" and "after" are of carrying it out.
#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    /// A 429.
    Throttle,
    /// A 400.
    Refuse,
    ErrorBefore,
    ErrorAfter,
    ResetBefore,
    ResetAfter,
    /// The request is carried out late.
    Delay(Duration),
    /// This reply is given, and nothing is carried out.
    Reply(StatusCode, Value),
}

#[derive(Debug, Default)]
pub struct Gate {
    /// The most calls to an operation within any one second.
    pub calls_per_second: Option<usize>,
    /// How long each reply takes.
    pub latency: Duration,
    /// What befalls the next requests, one each. `None` lets one through.
    pub script: VecDeque<Option<Fault>>,
    /// How many requests have come.
    pub requests: usize,
    /// How many of them were over the rate.
    pub over_rate: usize,
    /// When the others came, by operation.
    pub arrivals: BTreeMap<String, Vec<Instant>>,
}

impl Gate {
    pub(super) fn admit(&mut self, method: &str, path: &str, arrival: Instant) -> Option<Fault> {
        self.requests += 1;
        let arrivals = self.arrivals.entry(format!("{method} {path}")).or_default();
        // Bodies take different times to read, so requests are not admitted in order of arrival.
        let place = arrivals.partition_point(|&earlier| earlier <= arrival);
        arrivals.insert(place, arrival);
        if let Some(rate) = self.calls_per_second {
            let mut runs = arrivals[place.saturating_sub(rate)..].windows(rate + 1);
            if runs.any(|run| run[rate] - run[0] < Duration::from_secs(1)) {
                arrivals.remove(place);
                self.over_rate += 1;
                return Some(Fault::Throttle);
            }
        }
        self.script.pop_front().flatten()
    }
}
