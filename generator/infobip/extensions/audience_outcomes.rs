//! What an audience's reply says of a batch: counts, and no more.

use serde_json::Value;

use crate::runtime::batch::{Outcome, Reason, Sent, Verdict};
use crate::runtime::wire::Wire;

pub(super) fn judge_counts<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    let reply = serde_json::to_value(reply).unwrap_or_default();
    let count = |value: &Value| usize::try_from(value.as_u64()?).ok();
    let invalid = |pointer| reply.pointer(pointer).map_or(Some(0), count);
    let (Some(received), Some(entries), Some(subscribers)) = (
        count(&reply["numReceived"]),
        invalid("/numInvalidEntries"),
        invalid("/subscriptionInfo/numSubscribersInvalidEntries"),
    ) else {
        return Verdict::unknown("the reply does not say how many entries were received");
    };
    // The invalid subscribers may or may not be among the invalid entries. So the larger count has
    // certainly failed, and only those who are in neither are done.
    let (sent, failed) = (sent.count(), entries.max(subscribers));
    let message =
        format!("of {sent} entries, the reply counts {received} received and {failed} invalid");
    if received > sent || failed > sent {
        return Verdict::unknown(message);
    }
    // Nothing says whether invalid entries count as received. They don't if that adds up.
    let mut done = received.saturating_sub(subscribers);
    if received + entries != sent {
        done = done.saturating_sub(entries);
    }
    let reason = Reason::new(message, None);
    match (done, failed) {
        _ if done == sent => Verdict::All(Outcome::Done),
        _ if failed == sent => Verdict::All(Outcome::Failed(reason)),
        (0, 0) => Verdict::All(Outcome::Unknown(reason)),
        _ => Verdict::Counts {
            done,
            failed,
            reason,
        },
    }
}
