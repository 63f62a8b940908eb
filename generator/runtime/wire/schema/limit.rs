//! The limits that a schema sets, and how a value breaks one.
//!
//! No message repeats the value, which may be personal or secret.

use std::collections::HashSet;

#[cfg(feature = "_patterns")]
use super::pattern::matches;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Limit {
    MinLength(usize),
    MaxLength(usize),
    /// A regular expression, which may match anywhere.
    Pattern(&'static str),
    /// A pattern as the document has it, and the expressions that must match, or must not, in its place.
    #[cfg(feature = "_patterns")]
    Translated(&'static str, &'static [(bool, &'static str)]),
    /// The bounds of an integer, inclusive.
    Minimum(i128),
    Maximum(i128),
    /// The bounds of a number.
    AtLeast(f64),
    AtMost(f64),
    Above(f64),
    Below(f64),
    MultipleOf(f64),
    MinItems(usize),
    MaxItems(usize),
    UniqueItems,
    MinProperties(usize),
    MaxProperties(usize),
    /// No undeclared property is allowed.
    Closed,
    /// The limits of each item of a list, or each value of a map.
    Items(&'static [Limit]),
    /// A request needs this field, though a reply lacks it.
    NeededInRequests,
    /// A new timestamp in this field is sent without its time.
    DateOnly,
    /// Requests leave this field out.
    ReadOnly,
    /// `Debug` hides this field.
    Secret,
}

impl Limit {
    /// A SHA-256 digest. It is checked even where limits are not, since a value that is no digest is
    /// most likely the very thing that was to be hashed.
    pub(crate) const HASH: Self = Self::Pattern("^[0-9a-f]{64}$");

    pub(crate) fn of_items(limits: &'static [Self]) -> &'static [Self] {
        let items = limits.iter().find_map(|limit| match limit {
            Self::Items(items) => Some(*items),
            _ => None,
        });
        items.unwrap_or_default()
    }

    pub(crate) fn broken_by_text(self, text: &str) -> Option<String> {
        match self {
            Self::MinLength(least) => too_few(text.chars().count(), least, "characters"),
            Self::MaxLength(most) => too_many(text.chars().count(), most, "characters"),
            // A batch checks millions of these, and the general matcher takes far longer.
            _ if self == Self::HASH && is_digest(text) => None,
            #[cfg(feature = "_patterns")]
            Self::Pattern(pattern) => mismatch(pattern, &[(true, pattern)], text),
            #[cfg(feature = "_patterns")]
            Self::Translated(pattern, rules) => mismatch(pattern, rules, text),
            _ => None,
        }
    }

    pub(crate) fn broken_by_integer(self, value: i128) -> Option<String> {
        match self {
            Self::Minimum(least) if value < least => Some(format!("must be at least {least}")),
            Self::Maximum(most) if value > most => Some(format!("must be at most {most}")),
            Self::MultipleOf(step) if step >= 1.0 && step.fract() == 0.0 => {
                (value % step as i128 != 0).then(|| format!("must be a multiple of {step}"))
            }
            _ => self.broken_by_number(value as f64),
        }
    }

    pub(crate) fn broken_by_number(self, value: f64) -> Option<String> {
        let rule = match self {
            Self::AtLeast(bound) if value < bound => format!("at least {bound}"),
            Self::AtMost(bound) if value > bound => format!("at most {bound}"),
            Self::Above(bound) if value <= bound => format!("more than {bound}"),
            Self::Below(bound) if value >= bound => format!("less than {bound}"),
            Self::MultipleOf(step) if !is_whole(value / step) => format!("a multiple of {step}"),
            _ => return None,
        };
        Some(format!("must be {rule}"))
    }

    pub(crate) fn broken_by_items(self, count: usize) -> Option<String> {
        match self {
            Self::MinItems(least) => too_few(count, least, "items"),
            Self::MaxItems(most) => too_many(count, most, "items"),
            _ => None,
        }
    }

    pub(crate) fn broken_by_properties(self, count: usize) -> Option<String> {
        match self {
            Self::MinProperties(least) => too_few(count, least, "properties"),
            Self::MaxProperties(most) => too_many(count, most, "properties"),
            _ => None,
        }
    }
}

#[cfg(feature = "_patterns")]
fn mismatch(pattern: &str, rules: &[(bool, &'static str)], text: &str) -> Option<String> {
    let is_broken =
        (rules.iter()).any(|&(must_match, regex)| matches(regex, text) == Some(!must_match));
    is_broken.then(|| format!("must match the pattern {pattern}"))
}

/// Whether the JSON of a list's items breaks `UniqueItems`.
pub(crate) fn has_repeats(mut items: &mut dyn Iterator<Item = Vec<u8>>) -> bool {
    let mut seen = HashSet::new();
    Iterator::any(&mut items, |item| !seen.insert(item))
}

pub fn is_digest(text: &str) -> bool {
    let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
    text.len() == 64 && text.bytes().all(is_digit)
}

fn too_few(count: usize, least: usize, things: &str) -> Option<String> {
    (count < least).then(|| format!("has {count} {things}, and the minimum is {least}"))
}

fn too_many(count: usize, most: usize, things: &str) -> Option<String> {
    (count > most).then(|| format!("has {count} {things}, and the maximum is {most}"))
}

/// Allows for rounding: in binary, 0.07 / 0.01 is not quite 7.
fn is_whole(quotient: f64) -> bool {
    (quotient - quotient.round()).abs() <= 4.0 * f64::EPSILON * quotient.abs()
}
