//! Makes every request of every operation, and finds whose fault each failure is.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use super::caller::Caller;
use super::prism::Prism;
use super::{cases, excuse};

#[derive(Debug, Default)]
pub struct Trial {
    /// The operations with a request that was accepted and a reply that was decoded.
    pub working: usize,
    pub accepted: usize,
    /// The proof for each request that fails through no fault of ours, by operation.
    pub excused: BTreeMap<String, Vec<String>>,
    /// The operations with no request that worked.
    pub failing: Vec<String>,
    /// The failures that only the generated code has.
    pub faults: Vec<String>,
}

/// `operations` are entries of the manifest's lock.
pub fn run<'a>(
    document: &Value,
    operations: impl Iterator<Item = (&'a String, &'a Value)>,
    prism: &Prism,
    program: &Path,
) -> Trial {
    let mut caller = Caller::start(program, &prism.url);
    let mut trial = Trial::default();
    for (key, operation) in operations {
        let (method, path) = key.split_once(' ').unwrap();
        let accepted_before = trial.accepted;
        for case in cases::of(document, method, path, &operation["arguments"]) {
            let Err(failure) = caller.call(&case, &operation["inputs"]) else {
                trial.accepted += 1;
                continue;
            };
            let excuse = excuse::find(document, &case, &failure, &prism.raw(&case));
            match excuse {
                Some(excuse) => trial
                    .excused
                    .entry(key.clone())
                    .or_default()
                    .push(format!("{}: {excuse}", case.name)),
                None => trial
                    .faults
                    .push(format!("{key}, {}: {}", case.name, failure.message)),
            }
        }
        if trial.accepted > accepted_before {
            trial.working += 1;
        } else {
            trial.failing.push(key.clone());
        }
    }
    trial
}
