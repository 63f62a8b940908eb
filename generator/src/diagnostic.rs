//! Errors and warnings, each with its file, place and cause.

use std::fmt::{self, Display};
use std::path::Path;

/// Something wrong with an input.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    file: String,
    place: String,
    message: String,
}

impl Diagnostic {
    pub(crate) fn new(file: impl Display, place: impl Display, message: impl Display) -> Self {
        Self {
            file: file.to_string(),
            place: place.to_string(),
            message: message.to_string(),
        }
    }

    /// One that is about a file or a folder as a whole.
    pub(crate) fn about(path: &Path, message: impl Display) -> Self {
        Self::new(path.display(), "", message)
    }

    /// The file, or the option, that it is about.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// A JSON pointer, a line and column, a configuration key, or nothing.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// The cause. It may quote the input, and only `Display` escapes control characters.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = vec![self.file(), self.place(), self.message()];
        parts.retain(|part| !part.is_empty());
        // A document's text must not steer the terminal, or turn the line's direction.
        let turns = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        parts.join(": ").chars().try_for_each(|c| match c {
            _ if c.is_control() || turns(c) => write!(f, "{}", c.escape_default()),
            _ => write!(f, "{c}"),
        })
    }
}

/// The faults that stopped a run.
#[derive(Debug)]
pub struct Error {
    faults: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Error {
    pub(crate) fn new(faults: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self {
            faults: faults.into_iter().collect(),
            warnings: Vec::new(),
        }
    }

    /// Fails with these faults, unless there are none.
    pub(crate) fn if_any(faults: impl IntoIterator<Item = Diagnostic>) -> Result<(), Self> {
        let error = Self::new(faults);
        error.faults.is_empty().then_some(()).ok_or(error)
    }

    /// Every fault that was found.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.faults
    }

    /// The warnings up to the point where the run stopped. One of them may be the cause.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

/// Gives the warnings of `run`, in order and each once, with its result or in its error.
pub(crate) fn gathering_warnings<T>(
    run: impl FnOnce(&mut Vec<Diagnostic>) -> Result<T, Error>,
) -> Result<(T, Vec<Diagnostic>), Error> {
    let mut warnings = Vec::new();
    let result = run(&mut warnings);
    warnings.sort();
    warnings.dedup();
    match result {
        Ok(value) => Ok((value, warnings)),
        Err(error) => Err(Error { warnings, ..error }),
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new([diagnostic])
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.diagnostics().iter().map(ToString::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}
