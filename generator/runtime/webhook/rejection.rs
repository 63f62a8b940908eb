//! Why a webhook is refused. No text here holds a secret or a signature.

use std::fmt;

use http::StatusCode;

/// A webhook that must not be trusted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InvalidSignature(pub(super) String);

impl fmt::Display for InvalidSignature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the webhook's signature {}", self.0)
    }
}

impl std::error::Error for InvalidSignature {}

/// Why a webhook gave no payload. With the feature `axum` it is a response too.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rejection {
    pub(super) status: StatusCode,
    pub(super) text: String,
}

impl Rejection {
    pub(super) fn payload(cause: impl fmt::Display) -> Self {
        Self {
            status: StatusCode::BAD_REQUEST,
            text: format!("the webhook's payload cannot be read: {cause}"),
        }
    }

    /// The status to answer with: 401 for the signature, 400 for the payload, 413 for its size.
    pub fn status(&self) -> StatusCode {
        self.status
    }
}

impl From<InvalidSignature> for Rejection {
    fn from(cause: InvalidSignature) -> Self {
        Self {
            status: StatusCode::UNAUTHORIZED,
            text: cause.to_string(),
        }
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Rejection {}
