//! Setting a run up.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::body::{self, Encoded, ListBody};
use super::{Judge, Reason};
use crate::runtime::wire::Wire;
use crate::runtime::{Call, Param};

/// Enough to keep up 5 calls a second when each takes more than a second.
const CONCURRENCY: usize = 8;
/// Keeps memory bounded where a document's limit is huge.
const LARGEST_DEFAULT_SIZE: usize = 10_000;

/// Splits any number of entries of type `T` into calls that each reply with an `R`.
///
/// A method whose name ends in `_in_batches` returns one. Give it the entries with
/// [`send`](Self::send), then take the [`Batches`](super::exports::Batches) one by one, or wait for all of them.
///
/// The calls are paced and retried like any other. An entry that breaks a limit of the schema is
/// kept back and fails alone.
#[must_use = "nothing is sent until it is given entries"]
pub struct Batcher<T, R> {
    pub(super) plan: Plan<R>,
    pub(super) encode: Arc<dyn Fn(&T) -> Encoded + Send + Sync>,
}

/// All that does not depend on the type of the entries.
pub(super) struct Plan<R> {
    pub call: Call<R>,
    pub list: ListBody,
    pub judge: Option<Judge<R>>,
    pub size: usize,
    pub concurrency: usize,
    pub start: usize,
}

impl<T: Wire, R: Send + 'static> Batcher<T, R> {
    #[doc(hidden)]
    pub fn new(call: Call<R>, list: ListBody, judge: Option<Judge<R>>) -> Self {
        let limits = call.limits_to_check(list.entry_limits);
        Self {
            encode: Arc::new(move |entry| body::encode(entry, limits)),
            plan: Plan {
                call,
                list,
                judge,
                size: list.limit.clamp(1, LARGEST_DEFAULT_SIZE),
                concurrency: CONCURRENCY,
                start: 0,
            },
        }
    }
}

impl<T, R: Send + 'static> Batcher<T, R> {
    /// Sets a parameter of every call, for an extension that gives a batch form its setters.
    #[doc(hidden)]
    pub fn param<V: Wire>(mut self, param: Param, value: &V) -> Self {
        self.plan.call = self.plan.call.param(param, value, &[]);
        self
    }

    /// Sets the number of entries in a call, between 1 and the operation's limit. By default it is
    /// that limit, or 10,000 if that is less.
    pub fn batch_size(mut self, entries: usize) -> Self {
        self.plan.size = entries.min(self.plan.list.limit).max(1);
        self
    }

    /// Sets how many batches are under way at once: 8 by default, and at least 1. With 1, the
    /// server sees the entries in the order of the input.
    pub fn concurrency(mut self, batches: usize) -> Self {
        self.plan.concurrency = batches.max(1);
        self
    }

    /// Skips the entries before `position`. Give it the whole input again, so that positions
    /// keep their meaning.
    pub fn resume_from(mut self, position: usize) -> Self {
        self.plan.start = position;
        self
    }

    /// Sets the time allowed for each attempt at a batch.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.plan.call = self.plan.call.timeout(timeout);
        self
    }

    /// Sets the time allowed for each batch, with its waits and retries.
    pub fn deadline(mut self, deadline: Duration) -> Self {
        self.plan.call = self.plan.call.deadline(deadline);
        self
    }

    /// Takes the caller's own items, such as the lines of a file, and makes an entry of each.
    ///
    /// Results then hold the items. One that cannot be converted fails alone, with the error as
    /// its reason.
    pub fn convert_with<Item, Converted, Fault>(
        self,
        convert: impl Fn(&Item) -> Result<Converted, Fault> + Send + Sync + 'static,
    ) -> Batcher<Item, R>
    where
        T: 'static,
        Converted: Into<T>,
        Fault: fmt::Display,
    {
        let Self { plan, encode } = self;
        let encode = Arc::new(move |item: &Item| match convert(item) {
            Ok(entry) => encode(&entry.into()),
            Err(fault) => Err(Reason::new(fault.to_string(), None)),
        });
        Batcher { plan, encode }
    }
}

debug_only!(Batcher<T, R>, |batcher| {
    batch_size: batcher.plan.size,
    concurrency: batcher.plan.concurrency,
    resume_from: batcher.plan.start,
});
