//! What the readers of nested values must tell each other, since serde passes no state along.

use std::cell::Cell;

/// What a strict reading noticed on its way, and accepted. Only then is a reply looked at again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Note {
    Nothing,
    /// A number came as an `f64`, so it may have lost digits.
    Float,
    /// A scalar was converted or rounded, or a union's value fits no variant.
    Deviation,
}

thread_local! {
    static GRAVEST: Cell<Note> = const { Cell::new(Note::Nothing) };
    /// Whether the value that is being read could have been another branch of a union.
    pub static HAS_RIVALS: Cell<bool> = const { Cell::new(false) };
}

#[inline]
pub fn note(note: Note) {
    GRAVEST.set(GRAVEST.get().max(note));
}

/// The gravest note since the last call.
pub fn take() -> Note {
    GRAVEST.replace(Note::Nothing)
}
