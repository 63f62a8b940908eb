//! Walking a value, to check a request.

use std::collections::BTreeMap;
use std::fmt;

use crate::runtime::wire::input::path::Segment;
use crate::runtime::wire::{Field, Fields, Limit, Wire, tag_of};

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

    /// Every rule of the document that `model` breaks. A call checks this before it sends.
    pub fn all_in(model: &impl Wire) -> Vec<Self> {
        check(model, Some(&[]), "$")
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

/// Every rule that `value` breaks, with paths that start at `root`. Without `limits`, its own or
/// those of its fields, only [`Object::check`](crate::runtime::wire::Object::check) is left.
pub fn check<T: Wire>(value: &T, limits: Option<&'static [Limit]>, root: &str) -> Vec<Violation> {
    let mut inspector = Inspector {
        checks_limits: limits.is_some(),
        violations: Vec::new(),
    };
    value.inspect(&mut inspector, limits.unwrap_or_default());
    inspector.prefix(0, &root);
    inspector.violations
}

/// What a walk has found so far.
#[derive(Debug)]
pub struct Inspector {
    checks_limits: bool,
    violations: Vec<Violation>,
}

impl Inspector {
    /// Reports a fault in the value that is being inspected.
    pub fn violation(&mut self, message: impl Into<String>) {
        self.violations.push(Violation::new("", message));
    }

    /// Reports a fault in one of its properties.
    pub fn violation_at(&mut self, key: &str, message: impl Into<String>) {
        let path = Segment::Key(key).to_string();
        self.violations.push(Violation::new(path, message));
    }

    pub fn object<T: Wire>(&mut self, object: &T) {
        object.fields(&mut Properties {
            inspector: self,
            count: 0,
        });
    }

    #[inline]
    pub(crate) fn heeds(&self, limits: &[Limit], limit: Limit) -> bool {
        self.checks_limits && limits.contains(&limit)
    }

    #[inline]
    pub(crate) fn apply(&mut self, limits: &[Limit], broken: impl Fn(Limit) -> Option<String>) {
        let all = self.checks_limits;
        let heeded = limits.iter().filter(|&&limit| all || limit == Limit::HASH);
        for message in heeded.copied().filter_map(broken) {
            self.violation(message);
        }
    }

    #[inline]
    pub(crate) fn inner<T: Wire>(
        &mut self,
        segment: Segment<'_>,
        value: &T,
        limits: &'static [Limit],
    ) {
        let earlier = self.violations.len();
        value.inspect(self, limits);
        if self.violations.len() > earlier {
            self.prefix(earlier, &segment);
        }
    }

    /// Inspects a map, or the rest of an object that has `declared` other properties.
    pub(crate) fn map<T: Wire>(
        &mut self,
        map: &BTreeMap<String, T>,
        declared: usize,
        limits: &'static [Limit],
    ) {
        let count = declared + map.len();
        self.apply(limits, |limit| limit.broken_by_properties(count));
        for (key, value) in map {
            self.inner(Segment::Key(key), value, Limit::of_items(limits));
            if self.heeds(limits, Limit::Closed) {
                self.violation_at(key, "is not a property of this object");
            }
        }
    }

    #[cold]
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
    #[inline]
    fn present<T: Wire>(&mut self, field: &'static Field, value: &T) {
        if field.is_read_only() {
            return;
        }
        self.count += 1;
        self.inspector
            .inner(Segment::Key(field.key), value, field.limits);
    }

    #[inline]
    fn absent(&mut self, field: &'static Field) {
        if self.inspector.heeds(field.limits, Limit::NeededInRequests) {
            self.inspector.violation_at(field.key, "is required");
        }
    }

    fn tagged<T: Wire>(&mut self, key: &'static str, tags: &'static [&'static str], value: &T) {
        if tag_of(value, key).is_some_and(|own| !tags.contains(&own.as_str())) {
            let message = format!("is not the tag of its variant, {:?}", tags[0]);
            self.inspector.violation_at(key, message);
        }
        value.inspect(self.inspector, &[]);
    }

    fn other<T: Wire>(&mut self, key: &str, value: &T) {
        self.inspector.inner(Segment::Key(key), value, &[]);
    }

    #[inline]
    fn others<T: Wire>(&mut self, others: &BTreeMap<String, T>, limits: &'static [Limit]) {
        if !(others.is_empty() && limits.is_empty()) {
            self.inspector.map(others, self.count, limits);
        }
    }
}
