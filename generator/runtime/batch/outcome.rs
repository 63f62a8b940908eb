//! What became of an entry, and of many.

use std::fmt;
use std::ops::AddAssign;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeStruct, Serializer};

/// What became of one entry.
///
/// It is serialized as `{"outcome": "failed", "message": "…", "status": 400}`. The other outcomes are
/// `done`, `not_found`, `unknown` and `unattributed`, and what one lacks is `null`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It was carried out.
    Done,
    /// There was nothing to delete: it never existed, or an earlier attempt deleted it.
    NotFound,
    /// It was not carried out.
    Failed(Reason),
    /// It may or may not have been carried out.
    Unknown(Reason),
    /// The reply says how many of the batch failed, but not which. A [`Summary`] goes by those
    /// counts.
    Unattributed(Reason),
}

impl Outcome {
    /// That of an entry which a reply should list, and does not.
    pub(crate) fn unlisted() -> Self {
        Self::Unknown(Reason::new("the reply says nothing of this entry", None))
    }

    /// Whether nothing is left to do for the entry: it is done, or there was nothing to delete.
    pub fn is_success(&self) -> bool {
        self.reason().is_none()
    }

    /// Why the entry is not a success.
    pub fn reason(&self) -> Option<&Reason> {
        match self {
            Self::Done | Self::NotFound => None,
            Self::Failed(why) | Self::Unknown(why) | Self::Unattributed(why) => Some(why),
        }
    }

    pub(super) fn reason_mut(&mut self) -> Option<&mut Reason> {
        match self {
            Self::Done | Self::NotFound => None,
            Self::Failed(why) | Self::Unknown(why) | Self::Unattributed(why) => Some(why),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Done => f.write_str("done"),
            Self::NotFound => f.write_str("not found"),
            Self::Failed(reason) => write!(f, "failed: {reason}"),
            Self::Unknown(reason) => write!(f, "unknown: {reason}"),
            Self::Unattributed(reason) => write!(f, "may have failed: {reason}"),
        }
    }
}

/// Every outcome has the same members, so that it also fits a row of a table.
impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = match self {
            Self::Done => "done",
            Self::NotFound => "not_found",
            Self::Failed(_) => "failed",
            Self::Unknown(_) => "unknown",
            Self::Unattributed(_) => "unattributed",
        };
        let mut record = serializer.serialize_struct("Outcome", 3)?;
        record.serialize_field("outcome", name)?;
        record.serialize_field("message", &self.reason().map(Reason::message))?;
        record.serialize_field("status", &self.reason().and_then(|reason| reason.status))?;
        record.end()
    }
}

/// Why an entry failed, or why its fate is not known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reason {
    /// Shared, since a whole batch may have the same one.
    pub(super) message: Arc<str>,
    pub(super) status: Option<u16>,
}

impl Reason {
    pub(crate) fn new(message: impl Into<Arc<str>>, status: Option<u16>) -> Self {
        let message = message.into();
        Self { message, status }
    }

    /// The cause, in the server's words if it gave any.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The HTTP status that the server gave the entry, or its whole batch.
    pub fn status(&self) -> Option<http::StatusCode> {
        http::StatusCode::from_u16(self.status?).ok()
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// How many entries came to each end. Every entry is counted once.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Carried out.
    pub done: usize,
    /// Not there to be deleted.
    pub not_found: usize,
    /// Not carried out.
    pub failed: usize,
    /// May or may not have been carried out.
    pub unknown: usize,
}

impl Summary {
    /// The number of entries.
    pub fn total(&self) -> usize {
        self.done + self.not_found + self.failed + self.unknown
    }

    /// Whether no entry is failed or unknown.
    pub fn is_success(&self) -> bool {
        self.failed == 0 && self.unknown == 0
    }
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        self.done += other.done;
        self.not_found += other.not_found;
        self.failed += other.failed;
        self.unknown += other.unknown;
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} done, ", self.done)?;
        if self.not_found > 0 {
            write!(f, "{} not found, ", self.not_found)?;
        }
        write!(f, "{} failed, {} unknown", self.failed, self.unknown)
    }
}
