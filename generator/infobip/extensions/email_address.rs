//! Reading an email address as people write it.

use std::sync::LazyLock;

use regex::Regex;

use super::identifier::{IdentifierError, is_blank};

/// A word whose letters are all Latin, or none. A mixture is a look-alike letter, or a label that
/// was written against the address, as in `邮箱ann@example.com`.
///
/// Emoji, punctuation and loose accents belong to no script. They are left out with the ligatures
/// and full-width forms, since the address that was meant has other characters in their place.
static WORD_OF_ONE_SCRIPT: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let pattern = r"(?x)^(?:
        [ [\p{ASCII} \p{Latin}] -- [ªº \u{fb00}-\u{fb06} \u{ff00}-\u{ffef}] ]+
        | [ [\p{ASCII}--\p{Latin}] ー [
            [\p{Letter} \p{Mark} \p{Decimal_Number}]
            -- [\p{Latin} \p{Common} \p{Inherited} \p{Default_Ignorable_Code_Point} \u{ff00}-\u{ffef}]
        ] ]+
    )$";
    Regex::new(pattern).ok()
});

/// Gives an email address as it is hashed: trimmed and in lower case.
///
/// It must be one bare address, in any script, with a dot in its domain. These are refused:
///
/// | Written | Why |
/// |---|---|
/// | `ann@example.com（work）`, `📧ann@example.com` | Outside ASCII, only letters, their marks and digits are taken |
/// | `邮箱ann@example.com` | Latin and other letters in one word are a label or a look-alike |
/// | `ａｎｎ@example.com` | Full-width letters, ligatures and loose accents hash differently |
/// | `'ann@example.com`, `42\|ann@example.com` | A spreadsheet's mark, a bullet, or two cells |
/// | `ann@example.com2` | A top-level domain has no digit or hyphen, unless it starts with `xn--` |
pub fn normalize_email(text: &str) -> Result<String, IdentifierError> {
    let email = text.trim_matches(is_blank).to_lowercase();
    match email.split_once('@') {
        Some((name, domain)) if email.len() <= 254 && is_name(name) && is_domain(domain) => {
            Ok(email)
        }
        None if email.is_empty() => Err(IdentifierError::Empty),
        _ => Err(IdentifierError::InvalidEmail),
    }
}

fn is_name(name: &str) -> bool {
    // The standard allows a bar too, but that is far more often between the cells of a row.
    let is_word = |word| is_word_with(word, "!#$%&'*+-/=?^_`{}~");
    // A name may start so, but it is far more often a quote, a bullet or a spreadsheet's mark.
    let has_stray_start = name.starts_with(['\'', '`', '*', '-', '=', '#', '/', '?']);
    name.len() <= 64 && !has_stray_start && name.split('.').all(is_word)
}

fn is_domain(domain: &str) -> bool {
    let is_label = |label| is_word_with(label, "-") && label.trim_matches('-') == label;
    let is_top_level = |label: &str| {
        let has_only_letters = !label.contains(|c: char| c == '-' || c.is_numeric());
        label.len() > 1 && (has_only_letters || label.starts_with("xn--"))
    };
    let top_level = domain.rsplit_once('.').map(|(_, last)| last);
    top_level.is_some_and(is_top_level) && domain.split('.').all(is_label)
}

/// Whether `word` is made of letters, digits and `symbols`.
fn is_word_with(word: &str, symbols: &str) -> bool {
    let is_allowed = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || symbols.contains(c);
    let is_of_one_script = || WORD_OF_ONE_SCRIPT.iter().any(|regex| regex.is_match(word));
    !word.is_empty() && word.chars().all(is_allowed) && (word.is_ascii() || is_of_one_script())
}
