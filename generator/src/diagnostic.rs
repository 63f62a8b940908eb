//! Errors and warnings, each with its file, place and cause.

use std::fmt;

/// Something wrong with an input.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    file: String,
    /// A JSON pointer, a line and column, a configuration key, or nothing.
    place: String,
    message: String,
}

impl Diagnostic {
    pub(crate) fn new(
        file: impl fmt::Display,
        place: impl fmt::Display,
        message: impl fmt::Display,
    ) -> Self {
        Self {
            file: file.to_string(),
            place: place.to_string(),
            message: message.to_string(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [&self.file, &self.place, &self.message];
        for (index, part) in parts.iter().filter(|part| !part.is_empty()).enumerate() {
            f.write_str(if index == 0 { "" } else { ": " })?;
            // A document's text must not steer the terminal, or turn the line's direction.
            for c in part.chars() {
                if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
                {
                    write!(f, "{}", c.escape_default())?;
                } else {
                    write!(f, "{c}")?;
                }
            }
        }
        Ok(())
    }
}

/// The faults that stopped a run.
#[derive(Debug)]
pub struct Error(pub(crate) Vec<Diagnostic>);

impl Error {
    /// Every fault that was found.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(ToString::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}
