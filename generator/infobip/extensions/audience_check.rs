//! Keeps plain personal data out of an audience's requests.

use super::AudienceUser;
use crate::runtime::wire::{Inspector, is_digest};

const NOT_A_HASH: &str = "must be a SHA-256 hash, as 64 lower-case hex digits";

pub(super) fn only_hashes(user: &AudienceUser, inspector: &mut Inspector) {
    if user.phone.is_none() && user.email.is_none() {
        inspector.violation("needs a hashed phone, a hashed email or both");
    }
    for (key, value) in [("phone", &user.phone), ("email", &user.email)] {
        if value.as_deref().is_some_and(|value| !is_digest(value)) {
            inspector.violation_at(key, NOT_A_HASH);
        }
    }
    // A user that was read from JSON keeps the properties that the document lacks, and sends them.
    for (key, value) in &user.additional_properties {
        if !value.as_str().is_some_and(is_digest) {
            inspector.violation_at(key, NOT_A_HASH);
        }
    }
}
