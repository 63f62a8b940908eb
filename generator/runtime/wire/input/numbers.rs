//! Numbers as serde_json hands them over, and whether they keep their digits.

use serde_json::Number;

/// Once any crate turns on serde_json's `arbitrary_precision`, a number is a map with this key.
pub(crate) const NUMBER_KEY: &str = "$serde_json::private::Number";

/// Up to here, an `f64` holds every whole number exactly.
const EXACT: f64 = 9_007_199_254_740_992.0;
/// An `f64` gives back any number with this many digits.
const SAFE_DIGITS: usize = 15;
/// This many digits tell any two `f64` apart.
const ENOUGH_DIGITS: usize = 17;

/// A visitor's methods for numbers, which all call its `number`.
macro_rules! visit_numbers {
    () => {
        #[inline]
        fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
            self.number(number.into())
        }

        fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
            self.number(number.into())
        }

        fn visit_u128<E: Error>(self, number: u128) -> Result<Self::Value, E> {
            self.number(Number::from_u128(number).ok_or_else(|| E::custom("number out of range"))?)
        }

        fn visit_i128<E: Error>(self, number: i128) -> Result<Self::Value, E> {
            self.number(Number::from_i128(number).ok_or_else(|| E::custom("number out of range"))?)
        }

        fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
            use $crate::runtime::wire::input::notes::{Note, note};
            note(Note::Float);
            match Number::from_f64(number) {
                Some(number) => self.number(number),
                None => self.visit_unit(),
            }
        }
    };
}

pub(crate) use visit_numbers;

/// The integer that `number` is, if it is certain to be one.
#[inline]
pub(crate) fn whole(number: f64) -> Option<i64> {
    let truncated = number as i64;
    (number.abs() <= EXACT && truncated as f64 == number).then_some(truncated)
}

/// Whether it is an integer that an `f64` may not hold.
#[inline]
pub(crate) fn is_long_integer(number: &Number) -> bool {
    !number.is_f64() && number.as_f64().is_some_and(|float| float.abs() >= EXACT)
}

/// The text of a number, unless parsing may have changed its digits.
pub(crate) fn exact_text(number: &Number) -> Option<String> {
    let text = number.to_string();
    let keeps_all = Number::from_u128(u128::MAX).is_some();
    let is_short = !text.contains('e') && digits(&text).len() <= SAFE_DIGITS;
    let is_small = number.as_f64().is_some_and(|float| float.abs() < EXACT);
    (keeps_all || !number.is_f64() || (is_short && is_small)).then_some(text)
}

/// The significant digits of a number.
fn digits(number: &str) -> String {
    let mantissa = number.split(['e', 'E']).next().unwrap_or_default();
    mantissa.replace(['-', '.'], "").trim_matches('0').into()
}

/// Whether the number that is written `literal` loses digits as an `f64`.
pub(crate) fn rounds(literal: &str) -> bool {
    if literal.len() <= SAFE_DIGITS {
        return false;
    }
    let Ok(float) = literal.parse::<f64>() else {
        return false;
    };
    let given = digits(literal);
    // Some services print an `f64` with more digits than it needs, as in 0.10000000000000001.
    let is_printed = literal.contains('.')
        && (1..=ENOUGH_DIGITS).contains(&given.len())
        && digits(&format!("{float:.*e}", given.len() - 1)) == given;
    !is_printed && digits(&format!("{float:e}")) != given
}

/// Whether it loses digits as a [`Number`], which holds 64-bit integers too.
pub(crate) fn is_rounded(literal: &str) -> bool {
    let parsed = || literal.parse::<Number>();
    rounds(literal) && parsed().is_ok_and(|number| digits(&number.to_string()) != digits(literal))
}

fn is_part_of_number(byte: &u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-')
}

/// The number at the start of `json`.
fn literal(json: &[u8]) -> &str {
    let length = json.iter().position(|byte| !is_part_of_number(byte));
    str::from_utf8(&json[..length.unwrap_or(json.len())]).unwrap_or_default()
}

/// Whether a number in `json` may lose digits when it is parsed. It skips most bytes, and so can
/// take text in a string for a number.
pub(crate) fn may_round(json: &[u8]) -> bool {
    let mut start = 0;
    while let Some(window) = json.get(start..=start + SAFE_DIGITS) {
        if let Some(other) = window.iter().rposition(|byte| !is_part_of_number(byte)) {
            start += other + 1;
            continue;
        }
        let number = literal(&json[start..]);
        let starts_value = |byte: &u8| byte.is_ascii_whitespace() || b":,[".contains(byte);
        let is_integer = number.parse::<i64>().is_ok() || number.parse::<u64>().is_ok();
        if json[..start].last().is_none_or(starts_value) && !is_integer && rounds(number) {
            return true;
        }
        start += number.len();
    }
    false
}

/// Each number of valid JSON, as it is written.
pub(crate) fn literals(json: &[u8]) -> impl Iterator<Item = &str> {
    let (mut at, mut in_string) = (0, false);
    std::iter::from_fn(move || {
        loop {
            match json.get(at)? {
                b'\\' => at += 1,
                b'"' => in_string = !in_string,
                b'-' | b'0'..=b'9' if !in_string => {
                    let number = literal(&json[at..]);
                    at += number.len();
                    return Some(number);
                }
                _ => {}
            }
            at += 1;
        }
    })
}
