//! What a client does when a reply differs from the document.

use std::collections::HashSet;
use std::sync::Mutex;

use super::Reply;
use crate::runtime::wire::Deviation;
use crate::runtime::{Error, lock};

/// A type that holds itself has paths without end.
const MAX_WARNINGS: usize = 10_000;

/// What a client and its clones share about deviations.
#[derive(Default)]
pub(in crate::runtime) struct Leniency {
    is_strict: bool,
    /// The operations and paths that have been warned of.
    warned: Mutex<HashSet<(&'static str, String)>>,
}

impl Leniency {
    pub fn new(is_strict: bool) -> Self {
        Self {
            is_strict,
            ..Self::default()
        }
    }

    /// Warns of the deviations at paths that are new for `operation`.
    pub fn warn(&self, operation: &'static str, deviations: &[Deviation]) {
        for deviation in deviations {
            let (path, kind) = (deviation.general_path(), deviation.kind());
            if self.is_new(operation, path) {
                tracing::warn!(
                    operation,
                    path,
                    ?kind,
                    "the reply differs from the document"
                );
            }
        }
    }

    fn is_new(&self, operation: &'static str, path: &str) -> bool {
        let mut warned = lock(&self.warned);
        warned.len() < MAX_WARNINGS && warned.insert((operation, path.to_owned()))
    }
}

impl Reply {
    /// Warns of the deviations that are new, or fails if the client is strict.
    pub(in crate::runtime) fn report(&self, deviations: &[Deviation]) -> Result<(), Error> {
        let (leniency, operation) = (&self.origin.leniency, self.origin.request.operation.id);
        if let [first, rest @ ..] = deviations
            && leniency.is_strict
        {
            return Err(self.undecodable(&match rest.len() {
                0 => first.fault(),
                more => format!("{} (and {more} more)", first.fault()),
            }));
        }
        leniency.warn(operation, deviations);
        Ok(())
    }
}
