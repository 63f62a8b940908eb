//! A run: reading the input, keeping batches under way, and handing them back in order.

use std::collections::VecDeque;
use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::{Stream, stream};

use super::batcher::Batcher;
use super::flight::Flight;
use super::outcome::{Outcome, Summary};
use super::results::{Batch, Report};

/// The batches of a run, in the order of the input. It is also a [`Stream`].
///
/// Dropping it abandons the calls that are under way, which may still be carried out. To end early
/// and know the fate of every entry, call [`stop`](Self::stop) and take the remaining batches.
#[must_use = "nothing is sent until `next` or `finish` is awaited"]
pub struct Batches<S, T, R> {
    batcher: Batcher<T, R>,
    /// `None` once it has ended or the run is stopped.
    input: Option<Pin<Box<S>>>,
    /// How many entries have been read, skipped ones included.
    read: usize,
    /// The last entries that were read, which are not yet a full batch.
    filling: Vec<T>,
    flights: VecDeque<Flight<T>>,
    summary: Summary,
}

impl<T, R: Send + 'static> Batcher<T, R> {
    /// Sends the entries of an iterator, which is read no faster than they go out.
    pub fn send<I>(self, entries: I) -> Batches<impl Stream<Item = I::Item>, T, R>
    where
        I: IntoIterator<Item: Into<T>>,
    {
        self.send_stream(stream::iter(entries))
    }

    /// Sends the entries of a stream. A batch goes out once it is full or the stream has ended.
    pub fn send_stream<S>(self, entries: S) -> Batches<S, T, R>
    where
        S: Stream<Item: Into<T>>,
    {
        Batches {
            batcher: self,
            input: Some(Box::pin(entries)),
            read: 0,
            filling: Vec::new(),
            flights: VecDeque::new(),
            summary: Summary::default(),
        }
    }
}

impl<S, T, R> Batches<S, T, R>
where
    S: Stream<Item: Into<T>>,
    R: Send + 'static,
{
    /// Waits for the next batch. Cancelling the wait loses nothing.
    pub async fn next(&mut self) -> Option<Batch<T, R>> {
        poll_fn(|context| self.poll_batch(context)).await
    }

    /// Runs to the end, and keeps the entries that are not done.
    pub async fn finish(mut self) -> Report<T> {
        let (mut failures, mut not_found) = (Vec::new(), Vec::new());
        while let Some(batch) = self.next().await {
            for entry in batch.into_entries() {
                match entry.outcome {
                    Outcome::Done => {}
                    Outcome::NotFound => not_found.push(entry),
                    _ => failures.push(entry),
                }
            }
        }
        Report {
            summary: self.summary,
            failures,
            not_found,
            resume_point: self.resume_point(),
        }
    }

    /// Like [`next`](Self::next), for a program that is not async. The only error is that the
    /// thread of blocking calls cannot be started.
    #[cfg(feature = "blocking")]
    pub fn next_blocking(&mut self) -> Result<Option<Batch<T, R>>, crate::Error> {
        crate::runtime::blocking::block_on(self.next())
    }

    /// Like [`finish`](Self::finish), for a program that is not async. The only error is that
    /// the thread of blocking calls cannot be started.
    #[cfg(feature = "blocking")]
    pub fn finish_blocking(self) -> Result<Report<T>, crate::Error> {
        crate::runtime::blocking::block_on(self.finish())
    }

    /// Reads no more of the input. The entries that were already read are still sent, and their
    /// batches still arrive.
    pub fn stop(&mut self) {
        self.input = None;
    }

    /// The counts of the batches that have been handed out.
    pub fn summary(&self) -> Summary {
        self.summary
    }

    /// What to give [`Batcher::resume_from`] to go on from here. Every entry before it has been
    /// handed out with its outcome, failures included, and none after it has.
    pub fn resume_point(&self) -> usize {
        self.batcher.plan.start + self.summary.total()
    }

    fn poll_batch(&mut self, context: &mut Context<'_>) -> Poll<Option<Batch<T, R>>> {
        if let Some(first) = self.flights.front_mut()
            && let Poll::Ready(batch) = first.poll(&self.batcher.plan, context)
        {
            self.flights.pop_front();
            self.summary += batch.summary;
            return Poll::Ready(Some(batch));
        }
        if self.flights.len() < self.batcher.plan.concurrency {
            ready!(self.poll_fill(context));
            if !self.filling.is_empty() {
                let entries = std::mem::take(&mut self.filling);
                let start = self.read - entries.len();
                let flight = Flight::launch(&self.batcher, start, entries);
                self.flights.push_back(flight);
                // One batch a turn, so that its call starts while the next is being prepared.
                context.waker().wake_by_ref();
            }
        }
        if self.flights.is_empty() {
            return Poll::Ready(None);
        }
        Poll::Pending
    }

    /// Reads until a batch is full or the input has ended.
    fn poll_fill(&mut self, context: &mut Context<'_>) -> Poll<()> {
        while self.filling.len() < self.batcher.plan.size
            && let Some(input) = &mut self.input
        {
            let Some(entry) = ready!(input.as_mut().poll_next(context)) else {
                self.input = None;
                break;
            };
            if self.read >= self.batcher.plan.start {
                self.filling.push(entry.into());
            }
            self.read += 1;
        }
        Poll::Ready(())
    }
}

// The input is pinned in a box of its own, and nothing else is ever pinned.
impl<S, T, R> Unpin for Batches<S, T, R> {}

impl<S, T, R> Stream for Batches<S, T, R>
where
    S: Stream<Item: Into<T>>,
    R: Send + 'static,
{
    type Item = Batch<T, R>;

    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.get_mut().poll_batch(context)
    }
}

impl<S, T, R> fmt::Debug for Batches<S, T, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batches")
            .field("batcher", &self.batcher)
            .field("under_way", &self.flights.len())
            .field("summary", &self.summary)
            .finish_non_exhaustive()
    }
}
