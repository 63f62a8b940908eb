//! What reading a document has found wrong, and how much it has read.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::limits::MAX_OBJECTS;
use crate::diagnostic::{Diagnostic, Error};

/// A key that a tool put on every schema would drown all other warnings.
const MAX_PLACES_OF_A_KEY: usize = 10;

/// Every node of the document shares it, so that any of them can report a flaw of its own.
#[derive(Default)]
pub struct Report {
    pub findings: RefCell<Findings>,
    objects: Cell<usize>,
}

/// These are sets, because a shared object is read once for each use.
#[derive(Default)]
pub struct Findings {
    pub warnings: BTreeSet<Diagnostic>,
    pub errors: BTreeSet<Diagnostic>,
    /// The warnings about each key that is not understood.
    pub unknown_keys: BTreeMap<String, BTreeSet<Diagnostic>>,
    /// The places of keys that mean something only there, so that they are not reported as unknown.
    pub understood: HashSet<String>,
    /// The text of each reference that leads nowhere.
    pub dangling: HashSet<String>,
    /// The reply headers that have had their one warning, in lower case.
    pub typed_headers: HashSet<String>,
}

impl Report {
    /// Counts more objects, and says whether reading is still within the limit.
    pub fn count(&self, objects: usize) -> bool {
        self.objects.set(self.objects() + objects);
        self.objects() < MAX_OBJECTS
    }

    pub fn objects(&self) -> usize {
        self.objects.get()
    }

    pub fn finish(self, file: &str, warnings: &mut Vec<Diagnostic>) -> Result<(), Error> {
        let is_over_limit = !self.count(0);
        let mut findings = self.findings.into_inner();
        if is_over_limit {
            let message = format!(
                "there are more objects than the limit of {MAX_OBJECTS}, counting each use of a shared one, and long text as several"
            );
            findings.errors.insert(Diagnostic::new(file, "", message));
        }
        for mut places in findings.unknown_keys.into_values() {
            places.retain(|warning| !findings.understood.contains(warning.place()));
            let more = places.len().saturating_sub(MAX_PLACES_OF_A_KEY);
            warnings.extend(places.into_iter().take(MAX_PLACES_OF_A_KEY));
            if let Some(last) = warnings.last_mut().filter(|_| more > 0) {
                let message = format!("{}, here and in {more} more places", last.message());
                *last = Diagnostic::new(last.file(), last.place(), message);
            }
        }
        warnings.extend(findings.warnings);
        if findings.errors.is_empty() {
            Ok(())
        } else {
            Err(Error::new(findings.errors))
        }
    }
}
