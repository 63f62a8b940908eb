//! Audience users from plain phones and emails.
//!
//! A wrong hash matches nobody and nothing reports it, so whatever is in doubt is an error.

use sha2::{Digest, Sha256};

use super::{AudienceUser, IdentifierError, normalize_email, normalize_phone};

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

fn hash(normal_form: &str) -> String {
    hex::encode(Sha256::digest(normal_form))
}
