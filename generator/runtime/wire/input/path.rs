//! JSON paths, built from the inside out as a fault travels up, so that success costs nothing.

use std::fmt::Display;

use serde::de::Error;

#[derive(Clone, Copy)]
pub(crate) enum Segment<'a> {
    Key(&'a str),
    Index(usize),
}

impl Display for Segment<'_> {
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

/// Puts `segment` at the front of the path in `error`'s message.
#[cold]
pub(crate) fn within<E: Error>(segment: Segment<'_>, error: E) -> E {
    let message = error.to_string();
    E::custom(match message.strip_prefix('$') {
        Some(rest) => format!("${segment}{rest}"),
        None => format!("${segment}: {}", without_value(&message)),
    })
}

/// Gives an error at the very top its path too.
#[cold]
pub(crate) fn rooted(error: serde_json::Error) -> serde_json::Error {
    let message = error.to_string();
    if message.starts_with('$') {
        return error;
    }
    Error::custom(format!("$: {}", without_value(&message)))
}

/// serde quotes a value of the wrong type, as in `invalid type: string "…", expected an array`.
/// It may be personal or secret.
fn without_value(message: &str) -> String {
    let parts = message.rsplit_once(", expected ");
    let parts = parts.and_then(|(found, rest)| Some((found.split_once(['"', '`'])?.0, rest)));
    match parts {
        Some((found, expected)) => format!("{}, expected {expected}", found.trim_end()),
        None => message.into(),
    }
}
