//! Walking a value, to check a request or to judge how well a union's branch fits.

use std::collections::BTreeMap;
use std::fmt;

use super::path::Step;
use super::{Fields, Limit, Wire};

/// A rule that a request breaks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Violation {
    path: String,
    message: String,
}

impl Violation {
    pub(crate) fn new(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            message: message.into(),
        }
    }

    /// Where the fault is: a JSON path such as `$.data[3].phone`, or a parameter's name.
    /// In a violation that the server reports, it is whatever the server wrote.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What is wrong there.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.message)
    }
}

/// Every limit that `value` breaks, with paths that start at `root`.
pub fn check<T: Wire>(value: &T, limits: &'static [Limit], root: &str) -> Vec<Violation> {
    let mut inspector = Inspector::default();
    value.inspect(&mut inspector, limits);
    inspector.prefix(0, &root);
    inspector.violations
}

/// What a walk has found so far.
#[derive(Debug, Default)]
pub struct Inspector {
    pub(super) violations: Vec<Violation>,
    /// How many values are held as plain JSON, or as an unrecognized variant.
    pub(super) untyped: usize,
    /// How many properties the schema accounts for.
    pub(super) declared: usize,
}

impl Inspector {
    /// Reports a fault in the value that is being inspected.
    pub fn violation(&mut self, message: impl Into<String>) {
        self.violations.push(Violation::new("", message));
    }

    /// Reports a fault in one of its properties.
    pub fn violation_at(&mut self, key: &str, message: impl Into<String>) {
        let path = Step::Key(key).to_string();
        self.violations.push(Violation::new(path, message));
    }

    pub fn value<T: Wire>(&mut self, value: &T, limits: &'static [Limit]) {
        value.inspect(self, limits);
    }

    pub fn object<T: Wire>(&mut self, object: &T) {
        object.fields(&mut Properties {
            inspector: self,
            count: 0,
        });
    }

    pub fn variant(&mut self, is_unrecognized: bool) {
        self.untyped += usize::from(is_unrecognized);
    }

    pub(super) fn apply(&mut self, limits: &[Limit], broken: impl Fn(Limit) -> Option<String>) {
        for message in limits.iter().copied().filter_map(broken) {
            self.violation(message);
        }
    }

    pub(super) fn inner<T: Wire>(&mut self, step: Step<'_>, value: &T, limits: &'static [Limit]) {
        let earlier = self.violations.len();
        value.inspect(self, limits);
        self.prefix(earlier, &step);
    }

    pub(super) fn list(&mut self, items: usize, limits: &[Limit]) {
        self.apply(limits, |limit| limit.broken_by_items(items));
    }

    /// Inspects a map, or the rest of an object that has `declared` other properties.
    pub(super) fn map<T: Wire>(
        &mut self,
        map: &BTreeMap<String, T>,
        declared: usize,
        limits: &'static [Limit],
    ) {
        self.apply(limits, |limit| {
            limit.broken_by_properties(declared + map.len())
        });
        for (key, value) in map {
            let untyped = self.untyped;
            self.inner(Step::Key(key), value, Limit::of_items(limits));
            self.declared += usize::from(self.untyped == untyped);
            if limits.contains(&Limit::Closed) {
                self.violation_at(key, "is not a property of this object");
            }
        }
    }

    fn prefix(&mut self, from: usize, prefix: &dyn fmt::Display) {
        for violation in self.violations.iter_mut().skip(from) {
            violation.path = format!("{prefix}{}", violation.path);
        }
    }
}

struct Properties<'a> {
    inspector: &'a mut Inspector,
    count: usize,
}

impl Fields for Properties<'_> {
    fn required<T: Wire>(
        &mut self,
        _: &str,
        key: &'static str,
        value: &T,
        limits: &'static [Limit],
    ) {
        self.count += 1;
        self.inspector.declared += 1;
        self.inspector.inner(Step::Key(key), value, limits);
    }

    fn absent(&mut self, key: &'static str, limits: &'static [Limit]) {
        if limits.contains(&Limit::Required) {
            self.inspector.violation_at(key, "is required");
        }
    }

    fn other<T: Wire>(&mut self, key: &str, value: &T) {
        self.inspector.inner(Step::Key(key), value, &[]);
    }

    fn others<T: Wire>(&mut self, others: &BTreeMap<String, T>, limits: &'static [Limit]) {
        self.inspector.map(others, self.count, limits);
    }
}
