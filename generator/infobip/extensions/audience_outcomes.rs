//! What an audience's reply says of a batch: counts, and no more.

use serde_json::Value;

use crate::runtime::batch::{Outcome, Reason, Sent, Verdict};
use crate::runtime::reports_error;
use crate::runtime::wire::{self, Wire};

pub(super) fn judge_counts<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    let reply = wire::to_value(reply).unwrap_or_default();
    match counts(&reply) {
        _ if reports_error(&reply, &[]) => Verdict::unknown("the reply reports an error"),
        Some((received, invalid)) => weigh(sent.count(), received, invalid),
        None => Verdict::unknown("the reply does not say how many entries were received"),
    }
}

fn counts(reply: &Value) -> Option<(usize, usize)> {
    let count = |value: &Value| usize::try_from(value.as_u64()?).ok();
    let invalid = reply.get("numInvalidEntries").map_or(Some(0), count);
    Some((count(&reply["numReceived"])?, invalid?))
}

fn weigh(sent: usize, received: usize, invalid: usize) -> Verdict {
    let message =
        format!("of {sent} entries, the reply counts {received} received and {invalid} invalid");
    if received > sent || invalid > sent {
        return Verdict::unknown(message);
    }
    // Nothing says whether invalid entries count as received. They don't if that adds up.
    let done = if received + invalid == sent {
        received
    } else {
        received.saturating_sub(invalid)
    };
    let reason = Reason::new(message, None);
    match (done, invalid) {
        (done, _) if done == sent => Verdict::All(Outcome::Done),
        (_, failed) if failed == sent => Verdict::All(Outcome::Failed(reason)),
        (0, 0) => Verdict::All(Outcome::Unknown(reason)),
        (done, failed) => Verdict::Counts {
            done,
            failed,
            reason,
        },
    }
}
