//! One batch, from its request to its result.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::future::BoxFuture;
use tokio::runtime::Handle;
use tokio::task::JoinHandle;

use super::batcher::{Batcher, Plan};
use super::results::{Batch, Entry};
use super::{Reason, Sent, Verdict};
use crate::runtime::reply::Decoder;
use crate::runtime::{Error, Reply};

/// A batch that is under way.
///
/// Its call is a task of its own, so that a caller who is slow to ask for the next result does not
/// make it time out. The entries stay here, so that they outlive whatever becomes of the task.
pub(super) struct Flight<T, R> {
    start: usize,
    entries: Vec<T>,
    /// For each entry, why it was kept back.
    refusals: Vec<Option<Reason>>,
    sent: Sent,
    decode: Decoder<R>,
    /// `None` if no entry was fit to send.
    task: Option<Task>,
}

enum Task {
    Spawned(JoinHandle<Result<Reply, Error>>),
    /// There is no runtime to spawn on, which the call itself reports.
    Inline(BoxFuture<'static, Result<Reply, Error>>),
}

impl<T, R> Flight<T, R> {
    pub fn launch(batcher: &Batcher<T, R>, start: usize, entries: Vec<T>) -> Self {
        let (list, mut refusals) = (&batcher.plan.list, Vec::with_capacity(entries.len()));
        let (body, sent) = list.write(entries.iter().filter_map(|entry| {
            let json = (batcher.encode)(entry);
            refusals.push(json.as_ref().err().cloned());
            json.ok()
        }));
        let call = batcher.plan.call.clone();
        let (client, mut request, decode) = call.json_bytes(list.media_type, body).into_parts();
        request.waits_out_bans = true;
        let task = (sent.count() > 0).then(|| {
            let sending = client.send(request);
            match Handle::try_current() {
                Ok(runtime) => Task::Spawned(runtime.spawn(sending)),
                Err(_) => Task::Inline(sending),
            }
        });
        Self {
            start,
            entries,
            refusals,
            sent,
            decode,
            task,
        }
    }

    /// Gives the batch once its call has ended. It must not be polled after that.
    pub fn poll(&mut self, plan: &Plan<R>, cx: &mut Context<'_>) -> Poll<Batch<T, R>> {
        let ended = match &mut self.task {
            Some(Task::Spawned(task)) => Some(ready!(Pin::new(task).poll(cx))),
            Some(Task::Inline(call)) => Some(Ok(ready!(Pin::new(call).poll(cx)))),
            None => None,
        };
        let (verdict, result) = match ended {
            Some(Ok(reply)) => {
                let (verdict, result) =
                    Verdict::of_reply(reply, self.decode, &self.sent, plan.judge);
                (verdict, Some(result))
            }
            Some(Err(lost)) => (Verdict::unknown(lost.to_string()), None),
            None => (Verdict::Each(Vec::new()), None),
        };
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

impl<T, R> Drop for Flight<T, R> {
    fn drop(&mut self) {
        if let Some(Task::Spawned(task)) = &self.task {
            task.abort();
        }
    }
}
