//! From the end of a call to the outcome of each entry.

use http::StatusCode;
use serde_json::Value;

use super::outcome::Summary;
use super::{Outcome, Reason, Sent};
use crate::runtime::reply::Decoder;
use crate::runtime::{Error, Reply, Response, reports_error};

/// Reads from a reply what became of the entries that were sent.
///
/// It is asked only when the status says that the batch has been worked through. For a 207,
/// `All(Done)` is not believed: the reply must list the entries, and the verdict be `Each`.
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
        reply_keys: &[&str],
    ) -> (Self, Result<Response<R>, Error>) {
        let mut reply = match reply {
            Ok(reply) => reply,
            Err(error) => return (Self::of_error(&error), Err(error)),
        };
        let status = reply.origin.status;
        let said = reply.server_message();
        let doubt = doubt_in_head(&reply).or_else(|| match judge {
            Some(_) => None,
            None => doubt_in_body(&mut reply, reply_keys),
        });
        let result = reply.decode(decode);
        let verdict = match (doubt, &result) {
            (Some(doubt), _) => Self::unknown(doubt),
            (None, Err(error)) => Self::of_error(error),
            (None, Ok(reply)) => match reply.deviations().iter().find(|it| it.is_loss()) {
                // What is missing could be a failure.
                Some(loss) => Self::unknown(format!("the reply is incomplete at {}", loss.fault())),
                None => judge.map_or(Self::All(Outcome::Done), |judge| judge(sent, reply)),
            },
        };
        let verdict = match verdict {
            Self::All(Outcome::Done) if status == StatusCode::MULTI_STATUS => {
                Self::unknown("the reply is a 207, which may list failures: see the batch's reply")
            }
            other => other,
        };
        (verdict.quoting(status, said), result)
    }

    /// Adds the reply's status and the server's message to a doubt about the whole batch.
    fn quoting(self, status: StatusCode, said: Option<String>) -> Self {
        let Self::All(Outcome::Unknown(reason)) = self else {
            return self;
        };
        let message = match said.filter(|said| !reason.message().contains(said)) {
            Some(said) => format!("{reason}: {said}"),
            None => reason.to_string(),
        };
        Self::All(Outcome::Unknown(Reason::new(
            message,
            Some(status.as_u16()),
        )))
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

/// Why the way in which a reply came does not show that the batch has been worked through.
fn doubt_in_head(reply: &Reply) -> Option<String> {
    let (operation, status) = (reply.origin.operation, reply.origin.status);
    let is_final = match status {
        StatusCode::OK | StatusCode::MULTI_STATUS => true,
        StatusCode::CREATED => operation.method != "DELETE",
        // Where a body is expected, the outcomes are missing with it.
        StatusCode::NO_CONTENT => !operation.bodiless.is_empty(),
        _ => false,
    };
    if reply.origin.redirected {
        return Some("the reply came through a redirect, and may be about something else".into());
    }
    (!is_final).then(|| format!("the reply is a {status}, which does not say what was done"))
}

/// Why a body that no judge reads does not go with a success.
fn doubt_in_body(reply: &mut Reply, declared: &[&str]) -> Option<String> {
    if reply.json_text().ok()?.is_empty() {
        return None;
    }
    match reply.json() {
        Ok(body) if reports_error(&body, &[]) => Some("the reply reports an error".into()),
        Ok(Value::Object(body)) if !body.is_empty() && !declared.is_empty() => {
            let is_unrelated = !declared.iter().any(|key| body.contains_key(*key));
            is_unrelated.then(|| "the reply has none of its declared properties".into())
        }
        Ok(body) if declared.is_empty() && is_refusal(reply, &body) => {
            Some("the reply has a message where none is declared".into())
        }
        Ok(_) => None,
        Err(_) => (reply.origin.operation.accept.contains("json"))
            .then(|| "the reply is not JSON, and may be a proxy's".into()),
    }
}

/// A gateway may refuse with a 200 and a body such as `{"message": "Forbidden"}`.
fn is_refusal(reply: &Reply, body: &Value) -> bool {
    reply.server_message().is_some() || body["success"] == false
}
