//! From the end of a call to the outcome of each entry.

use http::StatusCode;

use super::outcome::Summary;
use super::{Outcome, Reason, Sent};
use crate::{Error, Response};

/// Reads from a successful reply what became of the entries that were sent.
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

    pub(super) fn of_call<R>(
        result: &Result<Response<R>, Error>,
        sent: &Sent,
        judge: Option<Judge<R>>,
    ) -> Self {
        match (result, judge) {
            (Err(error), _) => Self::of_error(error),
            (Ok(reply), Some(judge)) => judge(sent, reply),
            (Ok(reply), None) if reply.status() == StatusCode::MULTI_STATUS => {
                Self::unknown("the reply is a 207, which may list failures: see the batch's reply")
            }
            (Ok(_), None) => Self::All(Outcome::Done),
        }
    }

    fn of_error(error: &Error) -> Self {
        let status = error.status().map(|status| status.as_u16());
        let reason = Reason::new(error.to_string(), status);
        Self::All(if error.may_have_been_carried_out() {
            Outcome::Unknown(reason)
        } else {
            Outcome::Failed(reason)
        })
    }

    /// The outcome of each entry of a batch, and their summary. `refusals` has an item for each:
    /// why it was kept back, or `None` if it was sent.
    pub(super) fn apply(self, refusals: Vec<Option<Reason>>) -> (Vec<Outcome>, Summary) {
        let (listed, rest, done, failed) = match self {
            Self::All(outcome) => (Vec::new(), outcome, 0, 0),
            Self::Each(listed) => {
                let reason = Reason::new("the reply says nothing of this entry", None);
                (listed, Outcome::Unknown(reason), 0, 0)
            }
            Self::Counts {
                done,
                failed,
                reason,
            } => (Vec::new(), Outcome::Unattributed(reason), done, failed),
        };
        let mut listed = listed.into_iter();
        let outcomes = refusals.into_iter().map(|refusal| match refusal {
            Some(reason) => Outcome::Failed(reason),
            None => listed.next().unwrap_or_else(|| rest.clone()),
        });
        let outcomes: Vec<_> = outcomes.collect();

        let mut summary = Summary::default();
        outcomes.iter().for_each(|outcome| summary.count(outcome));
        // The counts explain entries that are otherwise unknown, and never more than there are.
        let failed = failed.min(summary.unknown);
        let done = done.min(summary.unknown - failed);
        summary.failed += failed;
        summary.done += done;
        summary.unknown -= failed + done;
        (outcomes, summary)
    }
}
