//! What a number lookup's reply says of each number.

use std::collections::HashMap;

use serde_json::Value;

use crate::runtime::batch::{Outcome, Reason, Sent, Verdict};
use crate::runtime::wire::Wire;

/// A number is done if the reply has a result for it, whether or not the phone can be reached.
pub(super) fn judge_lookup<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    let (Ok(numbers), Ok(reply)) = (sent.entries(), serde_json::to_value(reply)) else {
        return Verdict::unknown("the reply cannot be read");
    };
    let Some(results) = reply["results"].as_array() else {
        return Verdict::unknown("the reply is not a list of results");
    };
    let results: HashMap<_, _> = (results.iter().map(|one| (digits(&one["to"]), one))).collect();
    let outcome = |number| {
        let Some(status) = results.get(&digits(number)).map(|result| &result["status"]) else {
            return Outcome::unlisted();
        };
        let reason = Reason::new(status["description"].as_str().unwrap_or("no result"), None);
        match status["groupName"].as_str() {
            Some("REJECTED") => Outcome::Failed(reason),
            Some("PENDING" | "EXPIRED") | None => Outcome::Unknown(reason),
            _ => Outcome::Done,
        }
    };
    Verdict::Each(numbers.iter().map(outcome).collect())
}

fn digits(number: &Value) -> String {
    let text = number.as_str().unwrap_or_default();
    text.chars().filter(char::is_ascii_alphanumeric).collect()
}
