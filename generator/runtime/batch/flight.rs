//! One batch, from its request to its result.

use std::task::{Context, Poll, ready};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, OptionFuture};
use tokio::runtime::Handle;

use super::batcher::{Batcher, Plan};
use super::results::{Batch, Entry};
use super::{Reason, Sent, Verdict};
use crate::runtime::error::{Error, Kind};
use crate::runtime::reply::Reply;
use crate::runtime::request::Body;
use crate::runtime::transport::task::AbortOnDrop;

type Call = BoxFuture<'static, Result<Reply, Error>>;

/// A batch that is under way. Its entries stay here, so that they outlive whatever becomes of its call.
pub(super) struct Flight<T> {
    start: usize,
    entries: Vec<T>,
    /// For each entry, why it was kept back.
    refusals: Vec<Option<Reason>>,
    sent: Sent,
    /// There is none if no entry was fit to send.
    call: OptionFuture<Call>,
}

impl<T> Flight<T> {
    pub fn launch<R>(batcher: &Batcher<T, R>, start: usize, entries: Vec<T>) -> Self {
        let Plan { call, list, .. } = &batcher.plan;
        let mut refusals = Vec::with_capacity(entries.len());
        let (json, sent) = list.write(entries.iter().filter_map(|entry| {
            let json = (batcher.encode)(entry);
            refusals.push(json.as_ref().err().cloned());
            json.ok()
        }));
        let mut request = call.request.clone();
        request.set_body(Ok(Body::json(list.media_type, json)), Vec::new());
        request.waits_out_bans = true;
        let call = (sent.count() > 0)
            .then(|| spawned(call.client.send(request)))
            .into();
        Self {
            start,
            entries,
            refusals,
            sent,
            call,
        }
    }

    /// Gives the batch once its call has ended. It must not be polled after that.
    pub fn poll<R>(&mut self, plan: &Plan<R>, context: &mut Context<'_>) -> Poll<Batch<T, R>> {
        let reply = ready!(self.call.poll_unpin(context));
        let judge = |reply| Verdict::of_reply(reply, plan.call.decode, &self.sent, plan.judge);
        let (verdict, result) = reply.map(judge).unzip();
        let verdict = verdict.unwrap_or(Verdict::Each(Vec::new()));
        let (outcomes, summary) = verdict.apply(std::mem::take(&mut self.refusals));
        let range = self.start..self.start + self.entries.len();
        let entries = range.clone().zip(self.entries.drain(..)).zip(outcomes);
        let entries = entries.map(|((position, value), outcome)| Entry {
            position,
            value,
            outcome,
        });
        Poll::Ready(Batch {
            range,
            entries: entries.collect(),
            summary,
            result,
        })
    }
}

/// Runs a call as a task, so that it goes on while the caller is busy with an earlier batch.
fn spawned(call: Call) -> Call {
    // Without a runtime, the call itself reports that.
    let Ok(runtime) = Handle::try_current() else {
        return call;
    };
    let task = AbortOnDrop(runtime.spawn(call));
    Box::pin(async move {
        // Named whole, so that the block owns the guard and not only its handle.
        let mut task = task;
        (&mut task.0).await.unwrap_or_else(|lost| {
            Err(Error::new(Kind::Interrupted, lost.to_string()).maybe_carried_out(true))
        })
    })
}
