//! What a call returns, from the successes that its operation declares.

use itertools::Itertools;

use super::switch::{self, Switch};
use crate::merge::Merged;
use crate::model::{Operation, Payload, Reply, Schemas, Ty};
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

/// The first and last status of a success, and its reply.
type Success<'a> = ((u16, u16), &'a Reply);

pub fn of(operation: &Operation, merged: &Merged) -> Output {
    let successes = successes(operation);
    let exact = |test: fn(u16, &Payload) -> bool| {
        let status = |&((first, last), reply): &Success| {
            (first == last && test(first, &reply.payload)).then_some(first)
        };
        successes.iter().filter_map(status).collect()
    };
    let media_types = (successes.iter()).filter_map(|(_, reply)| reply.media_type.as_deref());
    let cases = cases(&successes, merged);
    let downloads = cases.iter().filter(|own| own.payload == Payload::Download);
    Output {
        accept: match media_types.unique().join(", ") {
            // Errors still come as JSON.
            types if types.is_empty() => "application/json".into(),
            types if types.contains("json") || types.contains("*/*") => types,
            types => format!("{types}, */*;q=0.8"),
        },
        texts: texts(operation, &cases, &merged.api.schemas),
        switch: switch::of(operation, &merged.api.schemas),
        redirects: exact(|status, _| status >= 300),
        bodiless: exact(|_, payload| *payload == Payload::Empty),
        streamed: downloads.map(|case| case.statuses).collect(),
        cases,
    }
}

fn texts(operation: &Operation, cases: &[Case], schemas: &Schemas) -> Vec<String> {
    let types = cases.iter().filter_map(|case| case.payload.ty());
    let reads_text = (types.map(Ty::non_null)).any(|ty| ty.is_string() || schemas.is_text(ty));
    (operation.other_replies())
        .filter(|reply| reads_text && reply.framing.is_none() && reply.payload == Payload::Text)
        .map(|reply| essence(reply.media_type()))
        // XML and YAML wrap the string in a notation of their own.
        .filter(|name| !name.ends_with("xml") && !name.ends_with("yaml"))
        .collect()
}

/// Exact statuses come first, so that they win over a range. The replies are sorted by status.
fn successes(operation: &Operation) -> Vec<Success<'_>> {
    let exact = operation.plain_replies().filter_map(|reply| {
        let code = reply.status.parse().ok()?;
        (200..400).contains(&code).then_some(((code, code), reply))
    });
    let mut successes = exact.collect_vec();
    let declared = |status| operation.plain_replies().find(|own| own.status == status);
    let range = declared("2XX").or(declared("default").filter(|_| successes.is_empty()));
    successes.extend(range.map(|reply| (ANY_SUCCESS, reply)));
    // A file may be served from elsewhere, and then the redirect is only a step on the way.
    if (successes.iter()).any(|(_, reply)| reply.payload == Payload::Download) {
        successes.retain(|((first, _), _)| *first < 300 || *first == 304);
    }
    successes
}

/// Successes that all have the same Rust type, or no body, are one case.
fn cases(successes: &[Success], merged: &Merged) -> Vec<Case> {
    let case = |&(statuses, reply): &Success| {
        let mut payload = reply.payload.clone();
        if let Some(ty) = payload.ty_mut() {
            *ty = merged.canonical(ty);
        }
        // A status that is declared by itself is not read as the range that holds it.
        let is_free = |&status: &u16| successes.iter().all(|own| own.0 != (status, status));
        let free = (statuses.0..=statuses.1).find(is_free);
        Case {
            statuses,
            usual_status: free.unwrap_or(statuses.0),
            payload,
        }
    };
    let cases: Vec<_> = successes.iter().map(case).collect();
    let bodies = (cases.iter().filter(|case| case.payload != Payload::Empty)).collect_vec();
    if !bodies.iter().map(|case| &case.payload).all_equal() {
        return cases;
    }
    let usual = bodies.first().copied().or(cases.first());
    vec![Case {
        statuses: ANY_SUCCESS,
        usual_status: usual.map_or(ANY_SUCCESS.0, |case| case.usual_status),
        payload: match usual.map_or(&Payload::Empty, |case| &case.payload) {
            Payload::Json(ty) if bodies.len() < cases.len() => {
                Payload::OptionalJson(ty.non_null().clone())
            }
            other => other.clone(),
        },
    }]
}
