//! What Rust allows as a name.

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
