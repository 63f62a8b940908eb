//! Audience users from plain phones and emails.
//!
//! A wrong hash matches nobody and nothing reports it, so whatever is in doubt is an error.

use std::fmt;

use sha2::{Digest, Sha256};

use super::AudienceUser;
use super::phone::{is_invisible, normalize_phone};

impl AudienceUser {
    /// Hashes an international number: with `+`, with `00`, or as bare digits that start with the
    /// country code. See [`normalize_phone`] for the rules.
    pub fn from_phone(phone: impl AsRef<str>) -> Result<Self, IdentifierError> {
        let phone = normalize_phone(phone.as_ref(), None)?;
        Ok(Self::new().with_phone(hash(&phone)))
    }

    /// Hashes a number as it is dialled in `region`, an ISO 3166 code such as `"GB"`. A number
    /// with `+` or `00` keeps its own country.
    pub fn from_national_phone(
        phone: impl AsRef<str>,
        region: impl AsRef<str>,
    ) -> Result<Self, IdentifierError> {
        let phone = normalize_phone(phone.as_ref(), Some(region.as_ref()))?;
        Ok(Self::new().with_phone(hash(&phone)))
    }

    /// Hashes an email address, trimmed and in lower case.
    pub fn from_email(email: impl AsRef<str>) -> Result<Self, IdentifierError> {
        Self::new().and_email(email)
    }

    /// Hashes both identifiers of one person, which makes a match more likely.
    pub fn from_phone_and_email(
        phone: impl AsRef<str>,
        email: impl AsRef<str>,
    ) -> Result<Self, IdentifierError> {
        Self::from_phone(phone)?.and_email(email)
    }

    /// Hashes an email address and adds it. `with_email` takes one that is hashed already.
    pub fn and_email(self, email: impl AsRef<str>) -> Result<Self, IdentifierError> {
        Ok(self.with_email(hash(&normalize_email(email.as_ref())?)))
    }
}

/// Why some text is not a phone or an email. It never holds the text, which is personal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum IdentifierError {
    /// There is nothing to hash.
    Empty,
    /// A phone has a letter, an extension or a symbol that is not punctuation.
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
}

impl fmt::Display for IdentifierError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "there is no phone or email",
            Self::UnexpectedCharacter => "the phone has a letter, an extension or a stray symbol",
            Self::NoCountryCode => "the phone needs a country code, or a region to be read in",
            Self::UnknownRegion => "the region is not a two-letter code such as GB",
            Self::ImpossibleNumber => "the phone does not fit the numbering plan of its country",
            Self::AmbiguousNumber => "the phone has two readings: write it as + and digits alone",
            Self::InvalidEmail => "the email is not one address of the form name@example.com",
        })
    }
}

impl std::error::Error for IdentifierError {}

fn hash(normal_form: &str) -> String {
    hex::encode(Sha256::digest(normal_form))
}

/// Gives an email address as it is hashed: trimmed and in lower case.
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
    let is_word = |word| is_word_with(word, "!#$%&'*+-/=?^_`{|}~");
    name.len() <= 64 && name.split('.').all(is_word)
}

fn is_domain(domain: &str) -> bool {
    let is_label = |label| is_word_with(label, "-") && label.trim_matches('-') == label;
    let has_ending = domain
        .rsplit_once('.')
        .is_some_and(|(_, last)| last.len() > 1 && last.contains(char::is_alphabetic));
    has_ending && domain.split('.').all(is_label)
}

/// Whether `word` is made of letters, digits and `symbols`, in any script.
fn is_word_with(word: &str, symbols: &str) -> bool {
    // Accents and vowel signs are not alphanumeric, so outside ASCII it lists what cannot occur.
    let is_allowed = |c: char| match c {
        '\u{2010}'..='\u{205e}' | '«' | '»' | '，' | '；' | '＠' | '．' | '。' => false,
        char::REPLACEMENT_CHARACTER => false,
        _ if c.is_ascii() => c.is_ascii_alphanumeric() || symbols.contains(c),
        _ => !is_blank(c) && !c.is_control(),
    };
    !word.is_empty() && word.chars().all(is_allowed)
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}
