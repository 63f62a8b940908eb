//! JSON paths, built from the inside out as a fault travels up, so that success costs nothing.

use std::fmt::Display;

use serde::de::Error;

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

impl Display for Step<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let is_plain =
            |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_');
        match *self {
            Self::Key(key) if is_plain(key) => write!(f, ".{key}"),
            Self::Key(key) => write!(f, "[{key:?}]"),
            Self::Index(index) => write!(f, "[{index}]"),
        }
    }
}

/// Puts `step` at the front of the path in `error`'s message.
#[cold]
pub(super) fn within<E: Error>(step: Step<'_>, error: E) -> E {
    let message = error.to_string();
    E::custom(match message.strip_prefix('$') {
        Some(rest) => format!("${step}{rest}"),
        None => format!("${step}: {message}"),
    })
}

/// Gives an error at the very top its path too.
#[cold]
pub(super) fn rooted(error: serde_json::Error) -> serde_json::Error {
    let message = error.to_string();
    if message.starts_with('$') {
        return error;
    }
    Error::custom(format!("$: {message}"))
}
