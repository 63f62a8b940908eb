//! What Rust, Cargo and crates.io allow as a name.

use super::is_one_of;

/// Strict and reserved keywords, up to edition 2024, that can be raw identifiers.
const KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];
const NEVER_RAW: [&str; 4] = ["self", "Self", "crate", "super"];
/// Windows refuses these as names of files and folders.
const DEVICES: &str = "con prn aux nul com1 com2 com3 lpt1 lpt2 lpt3";
/// The folders of a product. clippy refuses a module that is named like its parent.
const FOLDERS: &str = "calls models";

/// The features that every crate has.
pub const BUILT_IN_FEATURES: [&str; 4] = ["default", "full", "blocking", "chrono"];
/// Crates that a client cannot be named after, since it or its users need them.
const WELL_KNOWN: &str =
    "std core alloc test proc_macro serde serde_json tokio reqwest http bytes tracing";
const LONGEST_NAME: usize = 64;

/// A name as code writes it.
pub fn escaped(name: &str) -> String {
    match name {
        _ if KEYWORDS.contains(&name) => format!("r#{name}"),
        _ if NEVER_RAW.contains(&name) => format!("{name}_"),
        _ => name.into(),
    }
}

/// Names that no module may have, since it is a file too.
pub fn unfit_for_modules() -> impl Iterator<Item = &'static str> {
    let files = DEVICES.split(' ').chain(FOLDERS.split(' '));
    KEYWORDS.into_iter().chain(NEVER_RAW).chain(files)
}

pub fn is_snake_name(name: &str) -> bool {
    let is_allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '_');
    let is_lower = name.starts_with(|c: char| c.is_ascii_lowercase());
    is_lower && name.chars().all(is_allowed) && !name.ends_with('_')
}

pub fn is_pascal_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && name != "Self"
}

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
