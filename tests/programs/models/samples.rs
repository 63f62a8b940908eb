//! Reads, checks and writes the samples that the test put beside the crate.

use infobip::Violation;
use infobip::runtime::wire::{self, Wire};
use serde_json::Value;

struct Trip {
    written: Value,
    is_typed: bool,
    violations: Vec<Violation>,
}

type Tripper = fn(&Value) -> serde_json::Result<Trip>;

const TYPES: &[(&str, Tripper)] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/types.in"));

fn trip<T: Wire>(json: &Value) -> serde_json::Result<Trip> {
    let value: T = wire::decode(json.to_string().as_bytes())?;
    let text = String::from_utf8(wire::encode(&value)?).unwrap();
    let written: Value = serde_json::from_str(&text)?;
    // Parsing drops a key that was written twice.
    assert_eq!(written.to_string().len(), text.len(), "{text}");
    let shown = format!("{value:?}");
    Ok(Trip {
        written,
        is_typed: !shown.contains("Unrecognized("),
        violations: wire::check(&value, Some(&[]), "$"),
    })
}

/// Why `claim` is not true, if it is not.
fn objection(claim: &str, value: &Value, trip: &serde_json::Result<Trip>) -> Option<String> {
    match (claim, trip) {
        ("Refused", _) => trip.is_ok().then(|| "was read".into()),
        (_, Err(error)) => Some(format!("was refused: {error}")),
        ("Kept", Ok(trip)) => (trip.written != *value).then(|| format!("became {}", trip.written)),
        ("Typed", Ok(trip)) => (!trip.is_typed).then(|| "is unrecognized".into()),
        ("WithinLimits", Ok(trip)) => trip.violations.first().map(|it| format!("breaks {it}")),
        ("BeyondLimits", Ok(trip)) => trip.violations.is_empty().then(|| "passed".into()),
        _ => panic!("{claim} is not a claim"),
    }
}

#[test]
fn every_claim_about_a_sample_is_true() {
    let text = std::fs::read_to_string("tests/samples.json").unwrap();
    let samples: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert!(!samples.is_empty());
    let mut faults = Vec::new();
    for sample in &samples {
        let (_, trip) = TYPES.iter().find(|it| sample["type"] == it.0).unwrap();
        let (label, value) = (&sample["label"], &sample["value"]);
        let trip = trip(value);
        let mut claims = sample["claims"].as_array().unwrap().iter();
        let fault = claims.find_map(|claim| objection(claim.as_str().unwrap(), value, &trip));
        faults.extend(fault.map(|fault| format!("{label} {fault}\n    given {value}")));
    }
    // The shortest are the easiest to understand.
    faults.sort_by_key(String::len);
    let shown = faults[..faults.len().min(40)].join("\n");
    assert!(
        shown.is_empty(),
        "{} of {}:\n{shown}",
        faults.len(),
        samples.len()
    );
}
