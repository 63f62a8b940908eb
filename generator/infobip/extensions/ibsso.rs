//! Infobip's session tokens.

use crate::Auth;

impl Auth {
    /// A session token from `POST /auth/1/session`. It is not renewed, and expires after an hour
    /// without use.
    pub fn ibsso(token: impl Into<String>) -> Self {
        Self::api_key_for("IBSSOTokenHeader", token)
    }
}
