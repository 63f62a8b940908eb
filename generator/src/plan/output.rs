//! What a call returns, from the successes that its operation declares.

use indexmap::IndexSet;

use crate::model::{Case, Operation, Output, Payload, Response};

const ANY_SUCCESS: (u16, u16) = (200, 299);

pub fn of(operation: &Operation) -> Output {
    let mut successes = successes(operation);
    // A file may be served from elsewhere, and then the redirect is only a step on the way.
    if successes
        .iter()
        .any(|(_, it)| it.payload == Payload::Download)
    {
        successes.retain(|((first, _), _)| *first < 300 || *first == 304);
    }
    let exact = |test: &dyn Fn(u16, &Payload) -> bool| {
        let matching = successes
            .iter()
            .filter(|((first, last), it)| first == last && test(*first, &it.payload));
        matching.map(|((status, _), _)| *status).collect()
    };
    let media_types: IndexSet<_> = successes
        .iter()
        .filter_map(|(_, it)| it.media_type.as_deref())
        .collect();
    let cases = cases(&successes);
    let downloads = cases
        .iter()
        .filter(|case| case.payload == Payload::Download);
    Output {
        accept: match Vec::from_iter(media_types).join(", ") {
            // Errors still come as JSON.
            types if types.is_empty() => "application/json".into(),
            types if types.contains("json") || types.contains("*/*") => types,
            types => format!("{types}, */*;q=0.8"),
        },
        redirects: exact(&|status, _| status >= 300),
        bodiless: exact(&|_, payload| *payload == Payload::Empty),
        streamed: downloads.map(|case| case.statuses).collect(),
        cases,
    }
}

/// Exact statuses first, so that they win over a range.
fn successes(operation: &Operation) -> Vec<((u16, u16), &Response)> {
    let statuses = |status: &str| match status.parse() {
        Ok(code @ 200..400) => Some((code, code)),
        _ => status.eq_ignore_ascii_case("2XX").then_some(ANY_SUCCESS),
    };
    let declared = operation.responses.iter();
    let mut successes: Vec<_> = declared
        .filter_map(|(status, it)| Some((statuses(status)?, it)))
        .collect();
    if successes.is_empty() {
        successes.extend(
            operation
                .responses
                .get("default")
                .map(|it| (ANY_SUCCESS, it)),
        );
    }
    successes.sort_by_key(|&((first, last), _)| (first != last, first));
    successes
}

fn cases(successes: &[((u16, u16), &Response)]) -> Vec<Case> {
    let case = |statuses, payload| Case {
        statuses,
        payload,
        name: String::new(),
    };
    let has_empty = successes.iter().any(|(_, it)| it.payload == Payload::Empty);
    let mut bodies = successes
        .iter()
        .map(|(_, it)| &it.payload)
        .filter(|it| **it != Payload::Empty);
    let first = bodies.next().cloned().unwrap_or_default();
    if bodies.any(|other| *other != first) {
        return successes
            .iter()
            .map(|(statuses, it)| case(*statuses, it.payload.clone()))
            .collect();
    }
    let payload = match first {
        Payload::Json(ty) if has_empty => Payload::OptionalJson(ty.non_null().clone()),
        other => other,
    };
    vec![case(ANY_SUCCESS, payload)]
}
