//! What reading a document has found wrong, and how much it has read.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::limits::MAX_OBJECTS;
use crate::diagnostic::{Diagnostic, Error};

/// A key that a tool put on every schema would drown all other warnings.
const MAX_PLACES_OF_A_KEY: usize = 10;

/// Every node of the document shares it, so that any of them can report a flaw of its own.
/// It holds sets, because a shared object is read once for each use.
#[derive(Default)]
pub struct Report {
    pub objects: Cell<usize>,
    pub warnings: RefCell<BTreeSet<Diagnostic>>,
    pub errors: RefCell<BTreeSet<Diagnostic>>,
    /// The warnings about each key that is not understood.
    pub unknown_keys: RefCell<BTreeMap<String, BTreeSet<Diagnostic>>>,
    /// The places of keys that mean something only there, so that they are not reported as unknown.
    pub understood: RefCell<HashSet<String>>,
    /// The text of each reference that leads nowhere.
    pub dangling: RefCell<HashSet<String>>,
    /// The reply headers that have had their one warning, in lower case.
    pub typed_headers: RefCell<HashSet<String>>,
}

impl Report {
    /// Counts more objects, and says whether reading is still within the limit.
    pub fn count(&self, objects: usize) -> bool {
        self.objects.set(self.objects.get() + objects);
        self.objects.get() < MAX_OBJECTS
    }

    pub fn finish(self, warnings: &mut Vec<Diagnostic>) -> Result<(), Error> {
        for mut places in self.unknown_keys.take().into_values() {
            places.retain(|warning| !self.understood.borrow().contains(warning.place()));
            let more = places.len().saturating_sub(MAX_PLACES_OF_A_KEY);
            warnings.extend(places.into_iter().take(MAX_PLACES_OF_A_KEY));
            if let Some(last) = warnings.last_mut().filter(|_| more > 0) {
                let message = format!("{}, here and in {more} more places", last.message());
                *last = Diagnostic::new(last.file(), last.place(), message);
            }
        }
        warnings.extend(self.warnings.take());
        Error::if_any(self.errors.take())
    }
}
