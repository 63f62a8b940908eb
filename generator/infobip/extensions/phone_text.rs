//! The characters of a phone number, before any numbering plan is asked.

use super::identifier::{IdentifierError, is_blank};

/// The zero of each script whose ten digits are read.
const ZEROS: [char; 21] = [
    '0', '\u{660}', '\u{6f0}', '\u{7c0}', '\u{966}', '\u{9e6}', '\u{a66}', '\u{ae6}', '\u{b66}',
    '\u{be6}', '\u{c66}', '\u{ce6}', '\u{d66}', '\u{de6}', '\u{e50}', '\u{ed0}', '\u{f20}',
    '\u{1040}', '\u{17e0}', '\u{1810}', '\u{ff10}',
];

/// Stands for each mark that may come before a second number or an extension, such as a slash.
pub(super) const BREAK: char = '/';

/// Respells a phone with ASCII digits, a leading `+`, and `.`, `-`, `:`, `(`, `)`, a space or
/// [`BREAK`] for its punctuation.
pub(super) fn simplify(text: &str) -> Result<String, IdentifierError> {
    let mut simple = String::with_capacity(24);
    for c in text.trim_matches(is_blank).chars() {
        if matches!(c, '+' | '＋') && !simple.contains(|c| matches!(c, '+' | '0'..='9')) {
            simple = "+".into();
        } else {
            let known = ascii_digit(c).or_else(|| punctuation(c));
            simple.push(known.ok_or(IdentifierError::UnexpectedCharacter)?);
        }
    }
    if !simple.contains(char::is_numeric) {
        return Err(IdentifierError::Empty);
    }
    Ok(simple.trim().into())
}

fn ascii_digit(c: char) -> Option<char> {
    let value = |&zero| char::from_digit(u32::from(c).checked_sub(u32::from(zero))?, 10);
    ZEROS.iter().find_map(value)
}

/// `,`, `;`, `#`, `*` and `~` are missing on purpose: an extension or a second number follows them.
fn punctuation(c: char) -> Option<char> {
    Some(match c {
        '.' | '．' => '.',
        ':' => ':',
        '-' | '\u{2010}'..='\u{2015}' | '−' | '－' | 'ー' => '-',
        '(' | '[' | '{' | '（' | '［' => '(',
        ')' | ']' | '}' | '）' | '］' => ')',
        '/' | '／' | '\\' | '_' | '·' | '•' | '・' | '\t' | '\n' | '\r' => BREAK,
        '\'' | '"' | '\u{2018}'..='\u{201f}' => ' ',
        _ if is_blank(c) => ' ',
        _ => return None,
    })
}

/// Drops the `.0` that a program adds when it takes a column of phones for floating-point numbers.
/// Any other decimal or negative number is an error: a spreadsheet makes -1234688 of +49-170-1234567.
pub(super) fn without_fraction(simple: &str) -> Result<&str, IdentifierError> {
    let is_integer = |whole: &str| is_digits(whole) && !whole.starts_with('0');
    let is_amount = match simple.rsplit_once('.') {
        None => simple.strip_prefix('-').is_some_and(is_digits),
        Some((whole, "0" | "00")) if is_integer(whole) => return Ok(whole),
        Some((_, "0")) => true,
        // Where there are more dots, as in 06.12.34.56.00, they group the digits.
        Some((whole, "00")) => !whole.contains('.'),
        Some((whole, end)) if end.len() <= 2 => is_digits(whole) && is_digits(end),
        // A database writes 4930123456.000, and a person a switchboard as 030123456.000.
        Some((whole, end)) => is_digits(whole) && whole.len() >= 4 && end.chars().all(|c| c == '0'),
    };
    if is_amount {
        return Err(IdentifierError::NotAPhone);
    }
    Ok(simple)
}

/// Whether the text has a time, or starts with a date such as 31.12.2024, 12/31/2024 or 2024-12-31.
/// `short_years` also counts 31.12.24, which is how some small countries write a phone.
pub(super) fn is_date_or_time(simple: &str, short_years: bool) -> bool {
    let is_time = simple.trim_matches([':', ' ']).contains(':');
    let within = |text: &str, last: u8| {
        text.len() <= 2 && is_digits(text) && text.parse().is_ok_and(|n| (1..=last).contains(&n))
    };
    let is_day_and_month = |a, b| within(a, 31) && within(b, 12) || within(a, 12) && within(b, 31);
    let is_year = |text: &str| text.len() == 4 && matches!(text.get(..2), Some("19" | "20"));
    let is_date = |mark| {
        let mut parts = simple.splitn(3, mark).map(str::trim);
        let (Some(a), Some(b), Some(rest)) = (parts.next(), parts.next(), parts.next()) else {
            return false;
        };
        let c = rest.split([' ', '.']).next().unwrap_or_default();
        let has_short_year = short_years && rest.len() == 2;
        is_day_and_month(a, b) && (is_year(c) || has_short_year)
            || is_year(a) && within(b, 12) && within(c, 31)
    };
    is_time || ['.', '-', BREAK].into_iter().any(is_date)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
