//! Keys that have a hash in them. This is the only code that knows their form.
//!
//! Infobip's document is merged from many, and keeps their schemas apart by a hash of where each
//! comes from: `<64 hex digits>.Person`. That hash is the namespace, and the rest is the name.

/// A shorter run of hex digits may be a word or a number that means something.
const SHORTEST_HASH: usize = 32;
const SHA256_DIGITS: usize = 64;

/// The hash that `text` starts with, and the separator after it.
pub fn namespace_of(text: &str) -> Option<&str> {
    let namespace = text.strip_suffix(&without_hash(text));
    namespace.filter(|it| !it.is_empty())
}

/// `text` without any hash, and without the separator that follows one.
pub fn without_hash(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let run = rest.bytes().take_while(u8::is_ascii_hexdigit).count();
        if run < SHORTEST_HASH {
            let (taken, after) = rest.split_at(run.max(first.len_utf8()));
            kept.push_str(taken);
            rest = after;
            continue;
        }
        // A name that follows at once may itself begin with hex letters.
        let runs_on = rest[run..].starts_with(char::is_alphanumeric) && run > SHA256_DIGITS;
        let after = &rest[if runs_on { SHA256_DIGITS } else { run }..];
        rest = after.strip_prefix(['.', '_', '-']).unwrap_or(after);
    }
    kept
}
