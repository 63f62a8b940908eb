//! What phones and emails have in common.

use std::fmt;

/// Why some text is not a phone or an email. It never holds the text, which is personal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum IdentifierError {
    /// There is nothing to hash.
    Empty,
    /// A phone has a letter, an extension, a second number or a symbol that is not punctuation.
    UnexpectedCharacter,
    /// A phone does not start with a country code, and no region was stated.
    NoCountryCode,
    /// The region is not an ISO 3166 code of a place with phones.
    UnknownRegion,
    /// The country has no number of this length, or none that starts so.
    ImpossibleNumber,
    /// It can be read as either of two numbers.
    AmbiguousNumber,
    /// The text is not one email address.
    InvalidEmail,
    /// The text is written like a date, a time, or a decimal or negative number.
    NotAPhone,
}

impl fmt::Display for IdentifierError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "there is no phone or email",
            Self::UnexpectedCharacter => {
                "the phone has a letter, an extension, a second number or a stray symbol"
            }
            Self::NoCountryCode => "the phone needs a country code, or a region to be read in",
            Self::UnknownRegion => "the region is not a two-letter code such as GB",
            Self::ImpossibleNumber => "the phone does not fit the numbering plan of its country",
            Self::AmbiguousNumber => "the phone has two readings: write it as + and digits alone",
            Self::InvalidEmail => "the email is not one address of the form name@example.com",
            Self::NotAPhone => {
                "this is written like a date, a time or an amount, and not like a phone"
            }
        })
    }
}

impl std::error::Error for IdentifierError {}

/// Whether `c` is a space, or one of the soft hyphens, zero-width spaces and direction marks that
/// come along with copied text.
pub(super) fn is_blank(c: char) -> bool {
    let is_invisible = matches!(
        c,
        '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    );
    is_invisible || c.is_whitespace()
}
