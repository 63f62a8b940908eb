//! How well a branch of a union fits a value.

use std::ops::AddAssign;

use crate::runtime::wire::Limit;

/// What counts against a schema that can read a value. Each count outweighs all those below it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Penalty {
    /// Long integers that would be held as `f64`.
    pub rounded: usize,
    /// Values that would be held as plain JSON, or as an unrecognized variant.
    pub untyped: usize,
    /// Values that would be read as another JSON type.
    pub coercions: usize,
    /// Limits only break a tie, since replies are not held to them.
    pub violations: usize,
}

impl Penalty {
    pub fn untyped(untyped: usize) -> Self {
        Self {
            untyped,
            ..Self::default()
        }
    }

    pub fn violations(limits: &[Limit], broken: impl Fn(Limit) -> Option<String>) -> Self {
        Self {
            violations: limits.iter().copied().filter_map(broken).count(),
            ..Self::default()
        }
    }
}

impl AddAssign for Penalty {
    fn add_assign(&mut self, other: Self) {
        self.rounded += other.rounded;
        self.untyped += other.untyped;
        self.coercions += other.coercions;
        self.violations += other.violations;
    }
}

/// A branch and its penalty. Of two choices, the lesser is the better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Choice {
    pub penalty: Penalty,
    pub branch: usize,
    /// Whether the guards admitted another branch too.
    pub has_rivals: bool,
}
