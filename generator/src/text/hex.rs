//! Long runs of hex digits, such as a hash or a database's id, which say nothing in a name.

/// A shorter run may be a word or a number that means something.
const SHORTEST_RUN: usize = 32;
const SHA256_DIGITS: usize = 64;

/// `text` without any such run, and without the separator that follows one.
pub fn without_hex_runs(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let run = rest.bytes().take_while(u8::is_ascii_hexdigit).count();
        if run < SHORTEST_RUN {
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
