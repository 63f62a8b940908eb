//! What the reply to a typed PIN means.

use super::VerifyPinResponse;

/// What the service says of a PIN that a person has typed, from [`VerifyPinResponse::verdict`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PinVerdict {
    /// It is the right PIN. No other verdict may let the person in.
    Verified,
    /// It is not the PIN that was sent. The reply's `attempts_remaining` says whether to ask again.
    Wrong,
    /// It is too old. Send a new one.
    Expired,
    /// It has been tried too often. Send a new one.
    NoAttemptsLeft,
    /// The reply contradicts itself, or has no reason that is known here. See its `pin_error`.
    Unknown,
}

impl VerifyPinResponse {
    /// Reads `verified` and `pin_error` together. A PIN is [`Verified`](PinVerdict::Verified) only if the
    /// reply says so and reports no error.
    pub fn verdict(&self) -> PinVerdict {
        match (self.verified, self.pin_error.as_deref()) {
            (Some(true), _) if self.has_no_error() => PinVerdict::Verified,
            (Some(true), _) => PinVerdict::Unknown,
            // The document lists no values. These are the ones that other clients have met.
            (_, Some("WRONG_PIN")) => PinVerdict::Wrong,
            (_, Some("TTL_EXPIRED" | "PIN_EXPIRED")) => PinVerdict::Expired,
            (_, Some("NO_MORE_PIN_ATTEMPTS")) => PinVerdict::NoAttemptsLeft,
            _ => PinVerdict::Unknown,
        }
    }

    /// It looks at the JSON, which also has an error envelope, or a `pinError` that is not text.
    fn has_no_error(&self) -> bool {
        let Ok(serde_json::Value::Object(members)) = serde_json::to_value(self) else {
            return false;
        };
        let is_error = |key: &str| key.to_lowercase().contains("error");
        let mut errors = members.iter().filter(|(key, _)| is_error(key));
        errors.all(|(_, error)| error.is_null() || error == "" || error == "NO_ERROR")
    }
}
