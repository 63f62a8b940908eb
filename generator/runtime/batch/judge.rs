//! From the end of a call to the outcome of each entry.

use std::cell::LazyCell;

use http::StatusCode;

use super::outcome::Summary;
use super::{Outcome, Reason, Sent};
use crate::runtime::classifier::Expected;
use crate::runtime::error::secrets::hide;
use crate::runtime::reply::Decoder;
use crate::runtime::{Error, Reply, Response};

/// Reads from a reply what became of the entries that were sent.
///
/// It is asked only once the classifier has found that the batch has been worked through. For a
/// 207, `All(Done)` is not believed: the reply must list the entries, and the verdict be `Each`.
pub type Judge<R> = fn(&Sent, &R) -> Verdict;

/// What a reply says of the entries that were sent.
#[derive(Debug)]
pub enum Verdict {
    /// The same for all of them.
    All(Outcome),
    /// One outcome for each, in their order.
    Each(Vec<Outcome>),
    /// How many succeeded and failed, but not which. The rest are unknown.
    Counts {
        done: usize,
        failed: usize,
        reason: Reason,
    },
}

impl Verdict {
    /// Nothing can be said of any entry.
    pub fn unknown(message: impl Into<String>) -> Self {
        Self::All(Outcome::Unknown(Reason::new(message.into(), None)))
    }

    /// What a reply shows of the entries that were sent, and the reply as the caller gets it.
    pub(super) fn of_reply<R>(
        reply: Result<Reply, Error>,
        decode: Decoder<R>,
        sent: &Sent,
        judge: Option<Judge<R>>,
    ) -> (Self, Result<Response<R>, Error>) {
        let mut reply = match reply {
            Ok(reply) => reply,
            Err(error) => return (Self::of_error(&error), Err(error)),
        };
        // Without a judge nobody reads the reply, so an error that it declares would go unseen.
        let unread = judge.map_or_else(|| reply.check(Expected::Nothing).err(), |_| None);
        let result = reply.decode(decode, None);
        let mut verdict = match (&result, &unread, reply.doubt) {
            (Err(error), ..) | (_, Some(error), _) => Self::of_error(error),
            (.., Some(doubt)) => Self::unknown(match reply.unexpected(doubt).message() {
                Some(message) => format!("the reply {doubt}: {message}"),
                None => format!("the reply {doubt}"),
            }),
            (Ok(response), None, None) => Self::of_response(response, sent, judge),
        };
        if let Self::All(Outcome::Unknown(reason)) = &mut verdict {
            reason.status = Some(reply.status());
        }
        // A judge quotes the server, which may repeat a secret.
        let secrets = LazyCell::new(|| reply.origin.secrets.texts());
        let hide = |reason: &mut Reason| reason.message = hide(&reason.message, &secrets).into();
        match &mut verdict {
            Self::All(outcome) => outcome.reason_mut().into_iter().for_each(hide),
            Self::Each(all) => (all.iter_mut().filter_map(Outcome::reason_mut)).for_each(hide),
            Self::Counts { reason, .. } => hide(reason),
        }
        (verdict, result)
    }

    fn of_response<R>(response: &Response<R>, sent: &Sent, judge: Option<Judge<R>>) -> Self {
        // What is missing could be a failure.
        let mut deviations = response.deviations().iter();
        if let Some(loss) = deviations.find(|deviation| deviation.is_loss()) {
            return Self::unknown(format!("the reply is incomplete at {}", loss.fault()));
        }
        match judge.map_or(Self::All(Outcome::Done), |judge| judge(sent, response)) {
            Self::All(Outcome::Done) if response.status() == StatusCode::MULTI_STATUS => {
                Self::unknown("the reply is a 207, which may list failures: see the batch's reply")
            }
            verdict => verdict,
        }
    }

    fn of_error(error: &Error) -> Self {
        let reason = Reason::new(error.to_string(), error.status().map(u16::from));
        Self::All(if error.may_have_been_carried_out() {
            Outcome::Unknown(reason)
        } else {
            Outcome::Failed(reason)
        })
    }

    /// The outcome of each entry of a batch, and their summary. `refusals` has an item for each:
    /// why it was kept back, or `None` if it was sent.
    pub(super) fn apply(self, refusals: Vec<Option<Reason>>) -> (Vec<Outcome>, Summary) {
        let mut of_sent = (0..).map(|index| match &self {
            Self::All(outcome) => outcome.clone(),
            Self::Each(listed) => listed.get(index).cloned().unwrap_or_else(Outcome::unlisted),
            Self::Counts { reason, .. } => Outcome::Unattributed(reason.clone()),
        });
        let outcome = |refusal: Option<_>| refusal.map(Outcome::Failed).or_else(|| of_sent.next());
        let outcomes: Vec<_> = refusals.into_iter().filter_map(outcome).collect();

        let mut summary = Summary::default();
        for outcome in &outcomes {
            match outcome {
                Outcome::Done => summary.done += 1,
                Outcome::NotFound => summary.not_found += 1,
                Outcome::Failed(_) => summary.failed += 1,
                Outcome::Unknown(_) | Outcome::Unattributed(_) => summary.unknown += 1,
            }
        }
        // The counts explain entries that are otherwise unknown, and never more than there are.
        if let Self::Counts { done, failed, .. } = self {
            let failed = failed.min(summary.unknown);
            let done = done.min(summary.unknown - failed);
            summary.failed += failed;
            summary.done += done;
            summary.unknown -= failed + done;
        }
        (outcomes, summary)
    }
}
