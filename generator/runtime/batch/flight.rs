//! One batch, from its request to its result. Its entries stay with the run, so that they outlive
//! whatever becomes of its call.

use futures_util::future::{BoxFuture, OptionFuture};
use tokio::runtime::Handle;

use super::batcher::Plan;
use super::body::Encoded;
use super::judge::Verdict;
use super::results::Ending;
use crate::runtime::error::{Error, Kind};
use crate::runtime::reply::Reply;
use crate::runtime::request::Body;
use crate::runtime::transport::task::AbortOnDrop;

type Call = BoxFuture<'static, Result<Reply, Error>>;

/// A batch that is under way.
pub type Flight<R> = BoxFuture<'static, Ending<R>>;

pub fn launch<R: 'static>(plan: &Plan<R>, entries: impl Iterator<Item = Encoded>) -> Flight<R> {
    let (json, sent) = plan.list.write(entries);
    let mut request = plan.call.request.clone();
    request.set_body(Ok(Body::json(plan.list.media_type, json)), Vec::new());
    request.waits_out_bans = true;
    // There is no call if no entry is fit to send.
    let call = (sent.count() > 0).then(|| spawned(plan.call.client.send(request)));
    let (decode, judge) = (plan.call.decode, plan.judge);
    Box::pin(async move {
        let judged = |reply| Verdict::of_reply(reply, decode, &sent, judge);
        let (verdict, result) = OptionFuture::from(call).await.map(judged).unzip();
        let verdict = verdict.unwrap_or(Verdict::Each(Vec::new()));
        let (outcomes, summary) = verdict.apply(sent.refusals);
        (outcomes, summary, result)
    })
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
