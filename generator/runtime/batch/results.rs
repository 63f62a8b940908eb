//! What a caller is handed: a batch at a time, or a report at the end.

use std::ops::Range;

use super::outcome::{Outcome, Summary};
use crate::{Error, Response};

/// One entry of the input, and what became of it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry<T> {
    /// Its place in the input, from 0.
    pub position: usize,
    /// The entry as it was given.
    pub value: T,
    /// What became of it.
    pub outcome: Outcome,
}

/// The result of one call, and of the entries that it was made for.
#[derive(Debug)]
#[must_use = "entries may have failed"]
pub struct Batch<T, R> {
    range: Range<usize>,
    pub(super) entries: Vec<Entry<T>>,
    pub(super) summary: Summary,
    /// `None` if no entry was fit to send.
    result: Option<Result<Response<R>, Error>>,
}

/// How a batch has ended: the outcome of each entry, their summary, and the result of its call, if any.
pub type Ending<R> = (Vec<Outcome>, Summary, Option<Result<Response<R>, Error>>);

impl<T, R> Batch<T, R> {
    pub(super) fn new(start: usize, values: Vec<T>, ending: Ending<R>) -> Self {
        let (outcomes, summary, result) = ending;
        let range = start..start + values.len();
        let entries = range.clone().zip(values).zip(outcomes);
        let entries = entries.map(|((position, value), outcome)| Entry {
            position,
            value,
            outcome,
        });
        Self {
            range,
            entries: entries.collect(),
            summary,
            result,
        }
    }

    /// The positions of the input that it covers. Each batch starts where the last one ended.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The counts of this batch alone.
    pub fn summary(&self) -> Summary {
        self.summary
    }

    /// Every entry, in the order of the input.
    pub fn entries(&self) -> &[Entry<T>] {
        &self.entries
    }

    /// The entries that are not known to have succeeded.
    pub fn failures(&self) -> impl Iterator<Item = &Entry<T>> {
        let entries = self.entries.iter();
        entries.filter(|entry| !entry.outcome.is_success())
    }

    /// Takes the entries back.
    pub fn into_entries(self) -> Vec<Entry<T>> {
        self.entries
    }

    /// The reply, if the call succeeded. An index in it counts only the entries that were sent.
    pub fn reply(&self) -> Option<&Response<R>> {
        self.result.as_ref()?.as_ref().ok()
    }

    /// The error, if the call as a whole failed, after any retries.
    pub fn error(&self) -> Option<&Error> {
        self.result.as_ref()?.as_ref().err()
    }
}

/// The result of a whole run.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "entries may have failed"]
pub struct Report<T> {
    /// The counts of the whole run.
    pub summary: Summary,
    /// The entries that are not known to have succeeded, in the order of the input. Those of
    /// batches that were already taken with `next` are not among them.
    pub failures: Vec<Entry<T>>,
    /// The entries that were not there to be deleted, likewise. They count as a success, but a
    /// misspelt identifier ends here too.
    pub not_found: Vec<Entry<T>>,
    /// The position of the first entry that was not dealt with.
    pub resume_point: usize,
}
