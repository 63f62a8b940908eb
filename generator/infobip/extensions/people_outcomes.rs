//! What People's batch replies say of each entry.
//!
//! Persons and companies have the same replies under different types, so these read JSON. An entry
//! is done only if no failure in the reply can be its own.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::runtime::batch::{Outcome, Reason, Sent, Verdict};
use crate::runtime::wire::Wire;

/// Finds the failures that a reply lists.
type Failures = fn(&Value) -> Vec<&Value>;

/// The reply lists only failures, by their index.
pub(super) fn judge_create<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    judge(reply, |reply| match failures(reply).first() {
        None => Verdict::All(Outcome::Done),
        Some(_) => by_index(vec![Outcome::Done; sent.count()], reply, failures),
    })
}

/// The reply lists every entry by its index, with a status.
pub(super) fn judge_create_companies<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    judge(reply, |reply| by_index(unlisted(sent), reply, failures))
}

/// The reply lists successes and failures apart, by their index.
pub(super) fn judge_upsert<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    let errors: Failures = |reply| list(reply, "errors").collect();
    judge(reply, |reply| by_index(unlisted(sent), reply, errors))
}

/// The reply lists only failures, by their query. Nobody to update is a failure.
pub(super) fn judge_update<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    judge(reply, |reply| by_query(sent, reply, failed))
}

/// The reply lists only failures, by their query. Nobody to delete is no failure.
pub(super) fn judge_delete<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    judge(reply, |reply| by_query(sent, reply, absent_or_failed))
}

/// Reads a reply that has the documented form: a list, or nothing at all. Counts alone would not do.
fn judge<R: Wire>(reply: &R, read: impl Fn(&Value) -> Verdict) -> Verdict {
    let reply = serde_json::to_value(reply).unwrap_or_default();
    if reply == json!({}) || reply.get("results").or(reply.get("errors")).is_some() {
        return read(&reply);
    }
    Verdict::unknown("the reply is not a list of results")
}

fn unlisted(sent: &Sent) -> Vec<Outcome> {
    vec![Outcome::unlisted(); sent.count()]
}

/// Marks the entries that `reply` has a result for as done, and then those of `failures` as failed.
fn by_index(mut outcomes: Vec<Outcome>, reply: &Value, failures: Failures) -> Verdict {
    let mut mark = |result: &Value, outcome| {
        let index = usize::try_from(result["index"].as_u64()?).ok()?;
        outcomes.get_mut(index).map(|place| *place = outcome)
    };
    for result in list(reply, "results") {
        // Only the result of an upsert has a word for its status.
        if let None | Some("CREATED" | "UPDATED" | "NOT_MODIFIED") = result["status"].as_str() {
            mark(result, Outcome::Done);
        }
    }
    let mut unmatched = failures(reply);
    unmatched.retain(|failure| mark(failure, failed(failure)).is_none());
    doubting(outcomes, unmatched.pop())
}

fn by_query(sent: &Sent, reply: &Value, outcome: fn(&Value) -> Outcome) -> Verdict {
    // For each person, the failures that the reply lists and the positions of the entries.
    let mut people = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
    for failure in failures(reply) {
        people.entry(identity(failure)).or_default().0.push(failure);
    }
    if people.is_empty() {
        return Verdict::All(Outcome::Done);
    }
    // If the entries cannot be read, no failure matches, and all of them are in doubt.
    let entries = sent.entries().unwrap_or_default();
    for (position, entry) in entries.iter().enumerate() {
        let person = people.entry(identity(entry));
        person.and_modify(|(_, positions)| positions.push(position));
    }
    let (mut outcomes, mut unmatched) = (vec![Outcome::Done; sent.count()], None);
    for (failures, positions) in people.into_values() {
        unmatched = unmatched.or(positions.is_empty().then(|| failures[0]));
        let entries: Vec<_> = positions.iter().map(|&at| &entries[at]).collect();
        for (&position, outcome) in positions.iter().zip(share(&failures, &entries, outcome)) {
            outcomes[position] = outcome;
        }
    }
    doubting(outcomes, unmatched)
}

/// Shares the `failures` that are listed for one person among the `entries` that name that person.
/// Their order in the reply means nothing.
fn share(failures: &[&Value], entries: &[&Value], outcome: fn(&Value) -> Outcome) -> Vec<Outcome> {
    let listed: Vec<_> = failures.iter().copied().map(outcome).collect();
    let count = entries.len();
    let worst = listed.iter().find(|outcome| !outcome.is_success());
    let is_uniform = listed.windows(2).all(|pair| pair[0] == pair[1]);
    if count == 1 || (is_uniform && listed.len() >= count) {
        return vec![worst.cloned().unwrap_or(Outcome::NotFound); count];
    }

    // Each failure goes to the last free entry that is spelt as it is, since of equal deletions
    // it is the first that finds the person.
    let mut shared = vec![Outcome::Done; count];
    let is_placed = failures.iter().zip(&listed).all(|(failure, outcome)| {
        let mut free = (0..count).filter(|&at| shared[at] == Outcome::Done);
        let place = free.rfind(|&at| spelling(entries[at]) == spelling(failure));
        place.map(|at| shared[at] = outcome.clone()).is_some()
    });
    // The server may have respelt one entry as another, or worked through equal ones in any order.
    // That must not turn a failure into a success.
    let spellings: BTreeSet<_> = entries.iter().copied().map(spelling).collect();
    if is_placed && (worst.is_none() || (failures.len() == count && spellings.len() == count)) {
        return shared;
    }
    let reason = worst.and_then(Outcome::reason).cloned();
    let reason = reason.unwrap_or_else(|| Reason::new("it names nobody", Some(409)));
    let message = format!("one of {count} entries with this query failed: {reason}");
    vec![Outcome::Unknown(Reason::new(message, reason.status().map(Into::into))); count]
}

fn spelling(holder: &Value) -> Option<&str> {
    holder["query"]["identifier"].as_str()
}

/// A failure that belongs to no entry could be that of any which seems done.
fn doubting(mut outcomes: Vec<Outcome>, unmatched: Option<&Value>) -> Verdict {
    if let Some(reason) = unmatched.map(reason) {
        let message = format!("the reply lists a failure that matches no entry: {reason}");
        let doubt = Outcome::Unknown(Reason::new(message, None));
        let done = outcomes.iter_mut().filter(|was| **was == Outcome::Done);
        done.for_each(|outcome| outcome.clone_from(&doubt));
    }
    Verdict::Each(outcomes)
}

/// The query of an entry or a result, in a form that survives the server's respelling it.
fn identity(holder: &Value) -> BTreeMap<&str, String> {
    let kind = holder["query"]["type"].as_str().unwrap_or_default();
    let members = holder["query"].as_object().into_iter().flatten();
    let members = members.filter_map(|(key, value)| {
        let text = (value.as_str()).map_or_else(|| value.to_string(), String::from);
        let text = match (kind, key.as_str()) {
            _ if value.is_null() || text.is_empty() => return None,
            ("ID" | "EXTERNAL_ID" | "PHONE" | "EMAIL", "sender") => return None,
            ("PHONE", "identifier") => text.matches(char::is_alphanumeric).collect(),
            ("EMAIL", "identifier") => text.trim().to_lowercase(),
            _ => text,
        };
        Some((key.as_str(), text))
    });
    members.collect()
}

/// The items under `key`. The document declares some of these lists as a single object.
fn list<'a>(holder: &'a Value, key: &str) -> std::slice::Iter<'a, Value> {
    match &holder[key] {
        Value::Null => [].iter(),
        Value::Array(items) => items.iter(),
        single => std::slice::from_ref(single).iter(),
    }
}

fn failures(reply: &Value) -> Vec<&Value> {
    let has_errors = |result| list(result, "errors").len() > 0;
    let is_done = |result| matches!(status(result), Some(200 | 201 | 204)) && !has_errors(result);
    list(reply, "results").filter(|one| !is_done(one)).collect()
}

fn failed(failure: &Value) -> Outcome {
    match status(failure) {
        Some(202) => Outcome::Unknown(reason(failure)),
        _ => Outcome::Failed(reason(failure)),
    }
}

/// People gives 409 for every conflict, so only the message shows that there is nobody to delete.
fn absent_or_failed(failure: &Value) -> Outcome {
    let says_so = |message: &str| {
        let message = message.to_lowercase();
        let subject = message.trim_end_matches('.').strip_suffix("does not exist");
        let subject = subject.map(|words| words.split_whitespace().find(|word| *word != "the"));
        message.contains("no person matching")
            || matches!(subject, Some(None | Some("person" | "company")))
    };
    let messages = messages(failure);
    if status(failure) == Some(409) && !messages.is_empty() && messages.into_iter().all(says_so) {
        return Outcome::NotFound;
    }
    failed(failure)
}

fn status(result: &Value) -> Option<u16> {
    u16::try_from(result["status"].as_u64()?).ok()
}

fn messages(failure: &Value) -> Vec<&str> {
    let parts = list(failure, "errors").chain(list(failure, "details"));
    let parts = std::iter::once(failure).chain(parts);
    parts.filter_map(|part| part["message"].as_str()).collect()
}

fn reason(failure: &Value) -> Reason {
    let messages = messages(failure);
    let message = match status(failure) {
        _ if !messages.is_empty() => messages.join("; "),
        Some(status) => format!("status {status}, with no message"),
        None => "listed as a failure, with no message".to_owned(),
    };
    Reason::new(message, status(failure))
}
