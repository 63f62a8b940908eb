//! What is done when a reply or a webhook differs from the document.

use std::collections::HashSet;
use std::sync::Mutex;

use crate::runtime::lock;
use crate::runtime::wire::Deviation;

/// A type that holds itself has paths without end.
const MAX_WARNINGS: usize = 10_000;

/// What a client and its clones share about deviations.
#[derive(Default)]
pub struct Leniency {
    is_strict: bool,
    /// The operations that have been warned of, each with a path or another subject.
    warned: Mutex<HashSet<(&'static str, String)>>,
}

impl Leniency {
    pub fn new(is_strict: bool) -> Self {
        let warned = Mutex::default();
        Self { is_strict, warned }
    }

    /// Whether nobody has been warned of this `subject` yet, which from now on they have.
    pub fn is_new(&self, operation: &'static str, subject: &str) -> bool {
        lock(&self.warned).insert((operation, subject.to_owned()))
    }

    /// Warns of the deviations at paths that are new for `operation`.
    pub fn warn(&self, operation: &'static str, deviations: &[Deviation]) {
        for deviation in deviations {
            let (path, kind) = (&*deviation.general_path, deviation.kind());
            let has_room = lock(&self.warned).len() < MAX_WARNINGS;
            if has_room && self.is_new(operation, path) {
                tracing::warn!(
                    operation,
                    path,
                    ?kind,
                    "the reply differs from the document"
                );
            }
        }
    }

    /// Like [`warn`](Self::warn), but a strict client gets the first fault instead.
    pub fn admit(&self, operation: &'static str, deviations: &[Deviation]) -> Result<(), String> {
        match deviations {
            [only] if self.is_strict => return Err(only.fault()),
            [first, rest @ ..] if self.is_strict => {
                return Err(format!("{} (and {} more)", first.fault(), rest.len()));
            }
            _ => self.warn(operation, deviations),
        }
        Ok(())
    }
}
