//! What People's batch replies say of each entry.
//!
//! Persons and companies have the same replies under different types, so these read JSON. An entry
//! is done only if no failure in the reply can be its own.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::runtime::batch::{Outcome, Reason, Sent, Verdict};
use crate::runtime::wire::{self, Wire};

/// The reply lists only failures, by their index.
pub(super) fn judge_create<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    judge(reply, &["results"], |reply| {
        Ok(match failures(reply).next() {
            None => Verdict::All(Outcome::Done),
            Some(_) => by_index(vec![Outcome::Done; sent.count()], failures(reply)),
        })
    })
}

/// The reply lists every entry by its index, with a status.
pub(super) fn judge_create_companies<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    judge(reply, &["results"], |reply| {
        let successes = list(reply, "results").filter(|result| !is_failure(result));
        Ok(by_index(done_if_listed(sent, successes), failures(reply)))
    })
}

/// The reply lists successes and failures apart, by their index.
pub(super) fn judge_upsert<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    judge(reply, &["results", "errors"], |reply| {
        // The result of a merge has no status.
        let successes = list(reply, "results").filter(|result| {
            let status = result["status"].as_str();
            matches!(status, None | Some("CREATED" | "UPDATED" | "NOT_MODIFIED"))
        });
        Ok(by_index(
            done_if_listed(sent, successes),
            list(reply, "errors"),
        ))
    })
}

/// The reply lists only failures, by their query. Nobody to update is a failure.
pub(super) fn judge_update<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    judge(reply, &["results"], |reply| by_query(sent, reply, failed))
}

/// The reply lists only failures, by their query. Nobody to delete is no failure.
pub(super) fn judge_delete<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    let outcome = |failure: &Value| match matches_nobody(failure) {
        true => Outcome::NotFound,
        false => failed(failure),
    };
    judge(reply, &["results"], |reply| by_query(sent, reply, outcome))
}

/// Reads a reply that has the documented form: one of `lists` or nothing at all, and no error.
fn judge<R: Wire>(
    reply: &R,
    lists: &[&str],
    read: impl Fn(&Value) -> serde_json::Result<Verdict>,
) -> Verdict {
    let verdict = wire::to_value(reply).and_then(|reply| {
        let has_form = reply.as_object().is_some_and(|properties| {
            properties.is_empty() || lists.iter().any(|key| properties.contains_key(*key))
        });
        match has_form {
            true => read(&reply),
            false => Ok(Verdict::unknown("the reply is not a list of results")),
        }
    });
    verdict.unwrap_or_else(|error| Verdict::unknown(error.to_string()))
}

fn done_if_listed<'a>(sent: &Sent, successes: impl Iterator<Item = &'a Value>) -> Vec<Outcome> {
    let unlisted = Reason::new("the reply says nothing of this entry", None);
    let mut outcomes = vec![Outcome::Unknown(unlisted); sent.count()];
    for success in successes {
        if let Some(outcome) = indexed(&mut outcomes, success) {
            *outcome = Outcome::Done;
        }
    }
    outcomes
}

fn by_index<'a>(mut outcomes: Vec<Outcome>, failures: impl Iterator<Item = &'a Value>) -> Verdict {
    let mut unmatched = None;
    for failure in failures {
        match indexed(&mut outcomes, failure) {
            Some(outcome) => *outcome = failed(failure),
            None => unmatched = Some(failure),
        }
    }
    doubting(outcomes, unmatched)
}

fn indexed<'a>(outcomes: &'a mut [Outcome], result: &Value) -> Option<&'a mut Outcome> {
    outcomes.get_mut(usize::try_from(result["index"].as_u64()?).ok()?)
}

fn by_query(
    sent: &Sent,
    reply: &Value,
    outcome: fn(&Value) -> Outcome,
) -> serde_json::Result<Verdict> {
    let mut listed = BTreeMap::<_, Vec<_>>::new();
    for failure in failures(reply) {
        listed.entry(identity(failure)).or_default().push(failure);
    }
    if listed.is_empty() {
        return Ok(Verdict::All(Outcome::Done));
    }

    let entries = sent.entries()?;
    let mut positions = BTreeMap::<_, Vec<_>>::new();
    for (position, entry) in entries.iter().enumerate() {
        positions.entry(identity(entry)).or_default().push(position);
    }
    let mut outcomes = vec![Outcome::Done; sent.count()];
    let mut unmatched = None;
    for (identity, failures) in listed {
        let Some(positions) = positions.get(&identity) else {
            unmatched = failures.first().copied();
            continue;
        };
        let entries: Vec<_> = positions.iter().map(|&it| &entries[it]).collect();
        for (&position, outcome) in positions.iter().zip(share(&failures, &entries, outcome)) {
            outcomes[position] = outcome;
        }
    }
    Ok(doubting(outcomes, unmatched))
}

/// Shares the `failures` that are listed for one person among the `entries` that name that person.
/// Their order in the reply means nothing.
fn share(failures: &[&Value], entries: &[&Value], outcome: fn(&Value) -> Outcome) -> Vec<Outcome> {
    let listed: Vec<_> = failures.iter().map(|failure| outcome(failure)).collect();
    let worst = listed.iter().find(|it| !it.is_success());
    let is_uniform = listed.windows(2).all(|pair| pair[0] == pair[1]);
    if entries.len() == 1 || (is_uniform && listed.len() >= entries.len()) {
        return vec![worst.cloned().unwrap_or(Outcome::NotFound); entries.len()];
    }

    // Each failure goes to the last free entry that is spelt as it is, since of equal deletions
    // it is the first that finds the person.
    let mut shared = vec![Outcome::Done; entries.len()];
    let is_placed = failures.iter().zip(&listed).all(|(failure, outcome)| {
        let mut places = entries.iter().zip(&mut shared);
        let place =
            places.rfind(|(entry, it)| **it == Outcome::Done && is_spelt_as(entry, failure));
        place.map(|(_, it)| it.clone_from(outcome)).is_some()
    });
    // The server may have respelt one entry as another, or worked through equal ones in any order.
    // That must not turn a failure into a success.
    let is_certain = worst.is_none()
        || (failures.len() == entries.len()
            && (entries.iter().enumerate())
                .all(|(index, a)| !entries[..index].iter().any(|b| is_spelt_as(a, b))));
    if is_placed && is_certain {
        return shared;
    }
    let reason = worst.and_then(Outcome::reason).cloned();
    let reason = reason.unwrap_or_else(|| Reason::new("it names nobody", Some(409)));
    let count = entries.len();
    let message = format!("one of {count} entries with this query failed: {reason}");
    vec![Outcome::Unknown(Reason::new(message, reason.status().map(Into::into))); count]
}

fn is_spelt_as(a: &Value, b: &Value) -> bool {
    a["query"]["identifier"] == b["query"]["identifier"]
}

/// A failure that belongs to no entry could be that of any which seems done.
fn doubting(mut outcomes: Vec<Outcome>, unmatched: Option<&Value>) -> Verdict {
    if let Some(reason) = unmatched.map(reason) {
        let message = format!("the reply lists a failure that matches no entry: {reason}");
        let doubt = Outcome::Unknown(Reason::new(message, None));
        let done = outcomes.iter_mut().filter(|it| **it == Outcome::Done);
        done.for_each(|outcome| outcome.clone_from(&doubt));
    }
    Verdict::Each(outcomes)
}

/// The query of an entry or a result, in a form that survives the server's respelling it.
fn identity(holder: &Value) -> BTreeMap<String, String> {
    let fields = holder["query"].as_object().into_iter().flatten();
    let mut identity: BTreeMap<_, _> = fields
        .filter_map(|(key, value)| match value {
            Value::Null => None,
            Value::String(text) if text.is_empty() => None,
            Value::String(text) => Some((key.clone(), text.clone())),
            other => Some((key.clone(), other.to_string())),
        })
        .collect();
    let kind = holder["query"]["type"].as_str().unwrap_or_default();
    if matches!(kind, "ID" | "EXTERNAL_ID" | "PHONE" | "EMAIL") {
        identity.remove("sender");
    }
    match (kind, identity.get_mut("identifier")) {
        ("PHONE", Some(phone)) => phone.retain(char::is_alphanumeric),
        ("EMAIL", Some(email)) => *email = email.trim().to_lowercase(),
        _ => {}
    }
    identity
}

/// The items under `key`. The document declares some of these lists as a single object.
fn list<'a>(holder: &'a Value, key: &str) -> std::slice::Iter<'a, Value> {
    match &holder[key] {
        Value::Null => [].iter(),
        Value::Array(items) => items.iter(),
        single => std::slice::from_ref(single).iter(),
    }
}

fn failures(reply: &Value) -> impl Iterator<Item = &Value> {
    list(reply, "results").filter(|result| is_failure(result))
}

fn is_failure(result: &Value) -> bool {
    !matches!(status(result), Some(200 | 201 | 204)) || list(result, "errors").len() > 0
}

fn failed(failure: &Value) -> Outcome {
    match status(failure) {
        Some(202) => Outcome::Unknown(reason(failure)),
        _ => Outcome::Failed(reason(failure)),
    }
}

/// People gives 409 for every conflict, so only the message shows that there is nobody to delete.
fn matches_nobody(failure: &Value) -> bool {
    let says_so = |message: &str| {
        let message = message.to_lowercase();
        let subject = message.trim_end_matches('.').strip_suffix("does not exist");
        let subject = subject.map(|it| it.split_whitespace().find(|word| *word != "the"));
        message.contains("no person matching")
            || matches!(subject, Some(None | Some("person" | "company")))
    };
    let messages = messages(failure);
    status(failure) == Some(409) && !messages.is_empty() && messages.into_iter().all(says_so)
}

fn status(result: &Value) -> Option<u16> {
    u16::try_from(result["status"].as_u64()?).ok()
}

fn messages(failure: &Value) -> Vec<&str> {
    let parts = std::iter::once(failure)
        .chain(list(failure, "errors"))
        .chain(list(failure, "details"));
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
