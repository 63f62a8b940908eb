//! What Cargo and crates.io allow as a name.

use super::{is_one_of, unfit_for_modules};

/// The features that every crate has.
pub const BUILT_IN_FEATURES: [&str; 4] = ["default", "full", "blocking", "chrono"];
/// Crates that a client cannot be named after, since it or its users need them.
const WELL_KNOWN: &str =
    "std core alloc test proc_macro serde serde_json tokio reqwest http bytes tracing";
const LONGEST_NAME: usize = 64;

/// By the rule of crates.io, which is stricter than Cargo's.
pub fn is_feature_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(is_allowed)
}

pub fn is_crate_name(name: &str) -> bool {
    is_feature_name(name) && !name.starts_with(|c: char| c.is_ascii_digit())
}

pub fn checked_crate_name(name: &str) -> Result<String, String> {
    let ident = name.replace('-', "_");
    let cause = if !is_crate_name(name) || name.len() > LONGEST_NAME {
        &format!(
            "not a crate name: use up to {LONGEST_NAME} letters, digits, `-` and `_`, a letter first"
        )
    } else if is_one_of(WELL_KNOWN, &ident) || unfit_for_modules().any(|taken| taken == ident) {
        "a keyword, or a crate that the client needs"
    } else {
        return Ok(name.into());
    };
    Err(format!("{name:?} is {cause}"))
}
