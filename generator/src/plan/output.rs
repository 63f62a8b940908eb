//! What a call returns, from the successes that its operation declares.

use indexmap::IndexSet;

use super::switch::{self, Switch};
use crate::merge::Merged;
use crate::model::{Operation, Payload, Reply};
use crate::text::essence;

const ANY_SUCCESS: (u16, u16) = (200, 299);

pub struct Output {
    /// With one case, every success is read as it. With more, the status picks one.
    pub cases: Vec<Case>,
    pub accept: String,
    /// The media types whose text is read as the string that its JSON would be.
    pub texts: Vec<String>,
    /// Statuses that are handed to the caller and not followed.
    pub redirects: Vec<u16>,
    pub bodiless: Vec<u16>,
    pub streamed: Vec<(u16, u16)>,
    pub switch: Option<Switch>,
}

pub struct Case {
    /// The first and last status that it stands for.
    pub statuses: (u16, u16),
    /// The one of them that a mock answers with.
    pub usual_status: u16,
    pub payload: Payload,
}

pub fn of(operation: &Operation, merged: &Merged) -> Output {
    let successes = successes(operation);
    let exact = |test: fn(u16, &Payload) -> bool| {
        let exact = successes.iter().filter(|((first, last), _)| first == last);
        let matching = exact.filter(|((status, _), reply)| test(*status, &reply.payload));
        matching.map(|((status, _), _)| *status).collect()
    };
    let media_types = (successes.iter()).filter_map(|(_, reply)| reply.media_type.as_deref());
    let cases = cases(&successes, merged);
    let downloads = cases
        .iter()
        .filter(|case| case.payload == Payload::Download);
    let media_types: Vec<_> = media_types.collect::<IndexSet<_>>().into_iter().collect();
    Output {
        accept: match media_types.join(", ") {
            // Errors still come as JSON.
            types if types.is_empty() => "application/json".into(),
            types if types.contains("json") || types.contains("*/*") => types,
            types => format!("{types}, */*;q=0.8"),
        },
        texts: texts(operation, &cases, merged),
        switch: switch::of(operation, &merged.api.schemas),
        redirects: exact(|status, _| status >= 300),
        bodiless: exact(|_, payload| *payload == Payload::Empty),
        streamed: downloads.map(|case| case.statuses).collect(),
        cases,
    }
}

fn texts(operation: &Operation, cases: &[Case], merged: &Merged) -> Vec<String> {
    let mut types = cases
        .iter()
        .filter_map(|case| Some(case.payload.ty()?.non_null()));
    let reads_text = types.any(|ty| ty.is_string() || merged.api.schemas.is_text(ty));
    let replies = (operation.other_replies()).filter(|reply| reply.framing.is_none());
    let texts = replies.filter(|reply| reads_text && reply.payload == Payload::Text);
    let media_types = texts.map(|reply| essence(reply.media_type()));
    // XML and YAML wrap the string in a notation of their own.
    media_types
        .filter(|name| !name.ends_with("xml") && !name.ends_with("yaml"))
        .collect()
}

/// Exact statuses first, so that they win over a range.
fn successes(operation: &Operation) -> Vec<((u16, u16), &Reply)> {
    let statuses = |status: &str| match status.parse() {
        Ok(code @ 200..400) => Some((code, code)),
        _ => status.eq_ignore_ascii_case("2XX").then_some(ANY_SUCCESS),
    };
    let mut successes: Vec<_> = (operation.plain_replies())
        .filter_map(|reply| Some((statuses(&reply.status)?, reply)))
        .collect();
    if successes.is_empty() {
        let default = (operation.plain_replies()).find(|reply| reply.status == "default");
        successes.extend(default.map(|reply| (ANY_SUCCESS, reply)));
    }
    // A file may be served from elsewhere, and then the redirect is only a step on the way.
    if successes
        .iter()
        .any(|(_, reply)| reply.payload == Payload::Download)
    {
        successes.retain(|((first, _), _)| *first < 300 || *first == 304);
    }
    successes.sort_by_key(|&((first, last), _)| (first != last, first));
    successes
}

/// Successes that all have the same Rust type, or no body, are one case.
fn cases(successes: &[((u16, u16), &Reply)], merged: &Merged) -> Vec<Case> {
    let is_declared = |status| {
        successes
            .iter()
            .any(|(range, _)| *range == (status, status))
    };
    let case = |&(statuses, response): &((u16, u16), &Reply)| {
        let payload = match &response.payload {
            Payload::Json(ty) => Payload::Json(merged.canonical(ty)),
            Payload::OptionalJson(ty) => Payload::OptionalJson(merged.canonical(ty)),
            other => other.clone(),
        };
        // A status that is declared by itself is not read as the range that holds it.
        let undeclared = (statuses.0..=statuses.1).find(|&status| !is_declared(status));
        Case {
            statuses,
            usual_status: undeclared.unwrap_or(statuses.0),
            payload,
        }
    };
    let cases: Vec<_> = successes.iter().map(case).collect();
    let payloads = || cases.iter().map(|case| &case.payload);
    let mut bodies = payloads().filter(|payload| **payload != Payload::Empty);
    let first = bodies.next().cloned().unwrap_or_default();
    if bodies.any(|other| *other != first) {
        return cases;
    }
    let usual = cases.iter().find(|case| case.payload == first);
    let usual_status = usual.map_or(ANY_SUCCESS.0, |case| case.usual_status);
    let payload = match first {
        Payload::Json(ty) if payloads().any(|payload| *payload == Payload::Empty) => {
            Payload::OptionalJson(ty.non_null().clone())
        }
        other => other,
    };
    vec![Case {
        statuses: ANY_SUCCESS,
        usual_status,
        payload,
    }]
}
