//! Reading a phone number as people write it.

use super::hashing::IdentifierError;
use super::numbering::{Fit, Plan, Reading};

/// The zero of each script whose ten digits are read.
const ZEROS: [char; 21] = [
    '0', '\u{660}', '\u{6f0}', '\u{7c0}', '\u{966}', '\u{9e6}', '\u{a66}', '\u{ae6}', '\u{b66}',
    '\u{be6}', '\u{c66}', '\u{ce6}', '\u{d66}', '\u{de6}', '\u{e50}', '\u{ed0}', '\u{f20}',
    '\u{1040}', '\u{17e0}', '\u{1810}', '\u{ff10}',
];

/// Gives a phone's country code and national number, in ASCII digits alone. That is what is
/// hashed, and how People keeps a phone.
///
/// A number is international if it starts with `+` or `00`. Otherwise it is read as dialled in
/// `region`, an ISO 3166 code such as `"GB"`, or with no region as starting with its country code.
/// A trunk prefix is dropped where the country has one. Letters and extensions are refused.
pub fn normalize_phone(text: &str, region: Option<&str>) -> Result<String, IdentifierError> {
    let home = region.map(|region| Plan::of_region(region).ok_or(IdentifierError::UnknownRegion));
    let home = home.transpose()?;
    let as_written = read(text, home);
    // People put "(0)" even before numbers that are never dialled with one.
    let reading = match text.split_once("(0)") {
        Some((before, after)) if before.contains(char::is_numeric) => {
            unambiguous(as_written, read(&format!("{before}{after}"), home))
        }
        _ => as_written,
    };
    reading.map(|reading| reading.digits)
}

type Attempt = Result<Reading, IdentifierError>;

fn read(text: &str, home: Option<&Plan>) -> Attempt {
    let (has_plus, digits) = digits(text)?;
    match (home, digits.strip_prefix("00")) {
        _ if has_plus => international(&digits),
        (Some(home), _) => dialled_in(home, &digits),
        (None, Some(digits)) => international(digits),
        (None, None) => bare(&digits),
    }
}

fn international(digits: &str) -> Attempt {
    let (plan, national) = Plan::of_number(digits).ok_or(IdentifierError::NoCountryCode)?;
    plan.read(national).ok_or(IdentifierError::ImpossibleNumber)
}

/// Bare digits may be a national number that only looks as if it began with a country code, so
/// they must be in a range that is known to be in use.
fn bare(digits: &str) -> Attempt {
    let reading = international(digits)?;
    let is_sure = reading.fit == Fit::InUse;
    is_sure
        .then_some(reading)
        .ok_or(IdentifierError::ImpossibleNumber)
}

fn dialled_in(home: &Plan, digits: &str) -> Attempt {
    let mut best = home.read(digits).ok_or(IdentifierError::ImpossibleNumber);
    if digits.starts_with(home.code()) {
        // Where there is a trunk prefix, a national number would have started with it.
        best = if home.has_trunk_prefix() {
            better(international(digits), best)
        } else {
            better(best, international(digits))
        };
    }
    match dialled_abroad(home, digits) {
        Some(ambiguous @ Err(IdentifierError::AmbiguousNumber)) => ambiguous,
        Some(abroad) => better(abroad, best),
        None => best,
    }
}

/// Some regions' own prefixes start with 00, such as Korea's 008, so a number may have two readings.
fn dialled_abroad(home: &Plan, digits: &str) -> Option<Attempt> {
    let common = digits.strip_prefix("00").map(international);
    let local = home.strip_exit_prefix(digits).map(international);
    match (common, local) {
        (Some(common), Some(local)) => Some(unambiguous(common, local)),
        (common, local) => common.or(local),
    }
}

/// The reading that fits its plan best, or an error if two numbers fit equally.
fn unambiguous(first: Attempt, second: Attempt) -> Attempt {
    match (&first, &second) {
        (Ok(a), Ok(b)) if a.fit == b.fit && a.digits != b.digits => {
            Err(IdentifierError::AmbiguousNumber)
        }
        _ => better(first, second),
    }
}

/// The reading that fits its plan best, or the first if they are equal.
fn better(first: Attempt, second: Attempt) -> Attempt {
    let fit = |attempt: &Attempt| attempt.as_ref().ok().map(|reading| reading.fit);
    if fit(&second) > fit(&first) {
        second
    } else {
        first
    }
}

/// Whether the number starts with a plus, and its digits in ASCII.
fn digits(text: &str) -> Result<(bool, String), IdentifierError> {
    let mut has_plus = false;
    let mut digits = String::with_capacity(16);
    for c in text.chars() {
        match c {
            '+' | '＋' if !has_plus && digits.is_empty() => has_plus = true,
            _ if is_separator(c) => {}
            _ => digits.push(ascii_digit(c).ok_or(IdentifierError::UnexpectedCharacter)?),
        }
    }
    if digits.is_empty() {
        return Err(IdentifierError::Empty);
    }
    Ok((has_plus, digits))
}

fn ascii_digit(c: char) -> Option<char> {
    let value = |&zero| char::from_digit(u32::from(c).checked_sub(u32::from(zero))?, 10);
    ZEROS.iter().find_map(value)
}

/// `,`, `;`, `#`, `*` and `~` are missing on purpose: an extension or a second number follows them.
fn is_separator(c: char) -> bool {
    let is_dash = matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−' | '－' | 'ー');
    let is_mark = matches!(
        c,
        '.' | '/' | '\\' | '_' | ':' | '·' | '•' | '・' | '．' | '／'
    );
    let is_bracket = matches!(
        c,
        '(' | ')' | '[' | ']' | '{' | '}' | '（' | '）' | '［' | '］'
    );
    let is_quote = matches!(c, '\'' | '"' | '\u{2018}'..='\u{201f}');
    is_dash || is_mark || is_bracket || is_quote || c.is_whitespace() || is_invisible(c)
}

/// Soft hyphens, zero-width spaces and direction marks, which come along with copied text.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}
