//! What a strict reading noticed on its way, and accepted.
//!
//! serde has no way to pass this up. Only if something was noted is a reply looked at again.

use std::cell::Cell;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Note {
    Nothing,
    /// A number came as an `f64`, so it may have lost digits.
    Float,
    /// A scalar was converted or rounded, or a union's value fits no variant.
    Deviation,
}

thread_local! {
    static GRAVEST: Cell<Note> = const { Cell::new(Note::Nothing) };
}

#[inline]
pub(super) fn note(note: Note) {
    GRAVEST.set(GRAVEST.get().max(note));
}

/// The gravest note since the last call.
pub(super) fn take() -> Note {
    GRAVEST.replace(Note::Nothing)
}
