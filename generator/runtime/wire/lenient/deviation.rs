//! One place where a reply differs from the document.

use std::fmt;

/// A place where a reply or a webhook differs from the document, and what was done about it.
///
/// Neither `Display` nor `Debug` shows the value, which may be personal or secret. Both show the
/// path, and so the keys of any map on the way.
#[derive(Clone, PartialEq, Eq)]
pub struct Deviation {
    pub(super) path: String,
    /// The path without indexes and the keys of maps, such as `$.results[*].price`.
    pub(crate) general_path: String,
    pub(super) kind: DeviationKind,
    pub(super) found: &'static str,
    pub(super) expected: &'static str,
    pub(super) original: Option<String>,
    /// The fault further inside that made the value unreadable, without `path` at its start.
    pub(super) cause: Option<String>,
}

/// What was done about a [`Deviation`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeviationKind {
    /// A required text, list or map was missing, `null` or unreadable, and is empty. No number, flag,
    /// enum or time is ever filled in.
    Filled,
    /// A value had another spelling, such as `"false"` for `false`, or one object for a list of it.
    Converted,
    /// An item of a list, an entry of a map or an optional member was unreadable, and is left out.
    Skipped,
    /// A number had more digits than its type holds.
    Rounded,
    /// A value fits no variant of its union, and is kept whole in `Unrecognized`.
    Unrecognized,
    /// A text had a broken character, such as half an emoji, which is now U+FFFD.
    BrokenText,
}

impl Deviation {
    /// Where it is in the JSON that was received, such as `$.results[3].bulkId`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What was done about it.
    pub fn kind(&self) -> DeviationKind {
        self.kind
    }

    /// The JSON that was replaced or left out, with all its digits. A missing member has none.
    pub fn original(&self) -> Option<&str> {
        self.original.as_deref()
    }

    /// Whether the model lacks something that the JSON had, or has something that the JSON lacked.
    pub(crate) fn is_loss(&self) -> bool {
        matches!(self.kind, DeviationKind::Filled | DeviationKind::Skipped)
    }

    /// The same deviation in a larger JSON, where the value that was read has these paths.
    pub(crate) fn within(self, path: &str, general_path: &str) -> Self {
        Self {
            path: self.path.replacen('$', path, 1),
            general_path: self.general_path.replacen('$', general_path, 1),
            ..self
        }
    }

    /// The path and the difference, without what was done about it.
    pub(crate) fn fault(&self) -> String {
        if let Some(cause) = &self.cause {
            return format!("{}{cause}", self.path);
        }
        let fault = match self.kind {
            DeviationKind::Rounded => "has more digits than its type holds",
            DeviationKind::Unrecognized => "fits no variant",
            DeviationKind::BrokenText => "has a broken character",
            _ => &format!("is {}, expected {}", self.found, self.expected),
        };
        format!("{}: {fault}", self.path)
    }
}

impl fmt::Display for Deviation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let done = match self.kind {
            DeviationKind::Filled => "filled in",
            DeviationKind::Converted => "converted",
            DeviationKind::Skipped if self.cause.is_some() => &format!("{} left out", self.path),
            DeviationKind::Skipped => "left out",
            DeviationKind::Rounded => "rounded",
            DeviationKind::Unrecognized => "kept as plain JSON",
            DeviationKind::BrokenText => "replaced",
        };
        write!(f, "{}; {done}", self.fault())
    }
}

debug_only!(Deviation, |deviation| {
    path: deviation.path,
    kind: deviation.kind,
});
