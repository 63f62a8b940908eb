//! What People's batch replies say of each entry.
//!
//! Persons and companies have the same replies under different types, so these read JSON. An entry
//! is done only if no failure in the reply can be its own.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::runtime::batch::{Outcome, Reason, Sent, Verdict};
use crate::runtime::wire::{self, Wire};

/// The status that an entry gets when nobody matches its query.
const NO_MATCH: u16 = 409;

/// The reply lists failures by their index.
pub(super) fn judge_create<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    judge(reply, |reply| {
        let mut outcomes = vec![Outcome::Done; sent.count()];
        let failures = list(reply, "results").filter(|result| is_failure(result));
        let stray = fail_by_index(&mut outcomes, failures);
        Ok(doubting(outcomes, stray))
    })
}

/// The reply lists failures by their query. Nobody to update is a failure.
pub(super) fn judge_update<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    judge(reply, |reply| by_query(sent, reply, |_| false))
}

/// The reply lists failures by their query. Nobody to delete is no failure.
pub(super) fn judge_delete<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    let is_absent = |reason: &Reason| reason.status().is_some_and(|it| it == NO_MATCH);
    judge(reply, |reply| by_query(sent, reply, is_absent))
}

/// The reply lists both successes and failures by their index.
pub(super) fn judge_upsert<R: Wire>(sent: &Sent, reply: &R) -> Verdict {
    judge(reply, |reply| {
        let unlisted = Reason::new("the reply says nothing of this entry", None);
        let mut outcomes = vec![Outcome::Unknown(unlisted); sent.count()];
        for result in list(reply, "results") {
            if let Some(outcome) = indexed(&mut outcomes, result) {
                *outcome = Outcome::Done;
            }
        }
        let stray = fail_by_index(&mut outcomes, list(reply, "errors"));
        Ok(doubting(outcomes, stray))
    })
}

fn judge<R: Wire>(reply: &R, read: impl Fn(&Value) -> serde_json::Result<Verdict>) -> Verdict {
    let verdict = wire::to_value(reply).and_then(|reply| read(&reply));
    verdict.unwrap_or_else(|error| Verdict::unknown(error.to_string()))
}

/// Returns the reason of a failure that belongs to no entry, if there is one.
fn fail_by_index<'a>(
    outcomes: &mut [Outcome],
    failures: impl Iterator<Item = &'a Value>,
) -> Option<Reason> {
    let mut stray = None;
    for failure in failures {
        match indexed(outcomes, failure) {
            Some(outcome) => *outcome = Outcome::Failed(reason(failure)),
            None => stray = Some(reason(failure)),
        }
    }
    stray
}

fn indexed<'a>(outcomes: &'a mut [Outcome], result: &Value) -> Option<&'a mut Outcome> {
    outcomes.get_mut(usize::try_from(result["index"].as_u64()?).ok()?)
}

fn by_query(
    sent: &Sent,
    reply: &Value,
    is_absent: fn(&Reason) -> bool,
) -> serde_json::Result<Verdict> {
    let mut failures = BTreeMap::<_, Vec<_>>::new();
    for failure in list(reply, "results").filter(|result| is_failure(result)) {
        let outcome = match reason(failure) {
            reason if is_absent(&reason) => Outcome::NotFound,
            reason => Outcome::Failed(reason),
        };
        failures.entry(identity(failure)).or_default().push(outcome);
    }
    if failures.is_empty() {
        return Ok(Verdict::All(Outcome::Done));
    }

    let mut positions = BTreeMap::<_, Vec<_>>::new();
    for (position, entry) in sent.entries()?.iter().enumerate() {
        positions.entry(identity(entry)).or_default().push(position);
    }
    let mut outcomes = vec![Outcome::Done; sent.count()];
    let mut stray = None;
    for (identity, listed) in failures {
        let Some(positions) = positions.get(&identity) else {
            let reason = listed.iter().find_map(Outcome::reason).cloned();
            stray = reason.or(stray).or(Some(Reason::new("not found", None)));
            continue;
        };
        for (&position, outcome) in positions.iter().zip(share(listed, positions.len())) {
            outcomes[position] = outcome;
        }
    }
    Ok(doubting(outcomes, stray))
}

/// Shares what is listed for a query among the `entries` that have that query.
fn share(listed: Vec<Outcome>, entries: usize) -> Vec<Outcome> {
    match listed.iter().find_map(Outcome::reason) {
        _ if listed.len() == entries => listed,
        // The first deleted the person, and the others found nobody.
        None => {
            let mut outcomes = vec![Outcome::Done; entries.saturating_sub(listed.len())];
            outcomes.resize(entries, Outcome::NotFound);
            outcomes
        }
        Some(reason) if entries == 1 => vec![Outcome::Failed(reason.clone())],
        Some(reason) => {
            let message = format!("one of {entries} entries with this query failed: {reason}");
            vec![Outcome::Unknown(Reason::new(message, reason.status().map(Into::into))); entries]
        }
    }
}

/// A failure that belongs to no entry could be that of any which seems done.
fn doubting(mut outcomes: Vec<Outcome>, stray: Option<Reason>) -> Verdict {
    if let Some(stray) = stray {
        let message = format!("the reply lists a failure that matches no entry: {stray}");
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

fn is_failure(result: &Value) -> bool {
    !matches!(status(result), Some(200..300)) || list(result, "errors").len() > 0
}

fn status(result: &Value) -> Option<u16> {
    u16::try_from(result["status"].as_u64()?).ok()
}

fn reason(failure: &Value) -> Reason {
    let parts = std::iter::once(failure)
        .chain(list(failure, "errors"))
        .chain(list(failure, "details"));
    let messages: Vec<_> = parts.filter_map(|part| part["message"].as_str()).collect();
    let message = match status(failure) {
        _ if !messages.is_empty() => messages.join("; "),
        Some(status) => format!("status {status}, with no message"),
        None => "listed as a failure, with no message".to_owned(),
    };
    Reason::new(message, status(failure))
}
