//! A run: reading the input, keeping batches under way, and handing them back in order.

use std::collections::VecDeque;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::stream::{self, Skip, Stream, StreamExt};

use super::batcher::Batcher;
use super::flight::{self, Flight};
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
    input: Option<Skip<Pin<Box<S>>>>,
    /// The last entries that were read, which are not yet a full batch.
    filling: Vec<T>,
    /// The batches that are under way, each with its entries.
    flights: VecDeque<(Vec<T>, Flight<R>)>,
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
    pub fn send_stream<S: Stream<Item: Into<T>>>(self, entries: S) -> Batches<S, T, R> {
        Batches {
            input: Some(Box::pin(entries).skip(self.plan.start)),
            batcher: self,
            filling: Vec::new(),
            flights: VecDeque::new(),
            summary: Summary::default(),
        }
    }
}

impl<S: Stream<Item: Into<T>>, T, R: Send + 'static> Batches<S, T, R> {
    /// Waits for the next batch. Cancelling the wait loses nothing.
    pub async fn next(&mut self) -> Option<Batch<T, R>> {
        StreamExt::next(self).await
    }

    /// Runs to the end, and keeps the entries that are not done.
    pub async fn finish(mut self) -> Report<T> {
        let (mut failures, mut not_found) = (Vec::new(), Vec::new());
        while let Some(Batch { mut entries, .. }) = self.next().await {
            not_found.extend(entries.extract_if(.., |entry| entry.outcome == Outcome::NotFound));
            failures.extend(entries.extract_if(.., |entry| !entry.outcome.is_success()));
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

    /// Reads until a batch is full or the input has ended.
    fn poll_fill(&mut self, context: &mut Context<'_>) -> Poll<()> {
        while self.filling.len() < self.batcher.plan.size
            && let Some(input) = &mut self.input
        {
            match ready!(input.poll_next_unpin(context)) {
                Some(entry) => self.filling.push(entry.into()),
                None => self.input = None,
            }
        }
        Poll::Ready(())
    }
}

// The input is pinned in a box of its own, and nothing else is ever pinned.
impl<S, T, R> Unpin for Batches<S, T, R> {}

impl<S: Stream<Item: Into<T>>, T, R: Send + 'static> Stream for Batches<S, T, R> {
    type Item = Batch<T, R>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        if let Some((_, first)) = self.flights.front_mut()
            && let Poll::Ready(ending) = first.as_mut().poll(context)
            && let Some((entries, _)) = self.flights.pop_front()
        {
            let batch = Batch::new(self.resume_point(), entries, ending);
            self.summary += batch.summary;
            return Poll::Ready(Some(batch));
        }
        if self.flights.len() < self.batcher.plan.concurrency {
            ready!(self.poll_fill(context));
            if !self.filling.is_empty() {
                let entries = std::mem::take(&mut self.filling);
                let encoded = entries.iter().map(&*self.batcher.encode);
                let flight = flight::launch(&self.batcher.plan, encoded);
                self.flights.push_back((entries, flight));
                // One batch a turn, so that its call starts while the next is being prepared.
                context.waker().wake_by_ref();
            }
        }
        if self.flights.is_empty() {
            return Poll::Ready(None);
        }
        Poll::Pending
    }
}

debug_only!(Batches<S, T, R>, |batches| {
    batcher: batches.batcher,
    under_way: batches.flights.len(),
    summary: batches.summary,
});
