//! The one error type, as callers see it.

mod causes;
mod envelope;
pub(super) mod secrets;

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use http::header::{DATE, RETRY_AFTER};
use http::{HeaderMap, StatusCode};
use serde::de::DeserializeOwned;

use self::envelope::Envelope;
use super::describe::Operation;
use super::wire::Violation;

/// An error of a layer or a transport.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;

/// Why a call failed, or a client could not be built.
///
/// Before sending a failed call again, ask
/// [`may_have_been_carried_out`](Self::may_have_been_carried_out).
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone, Default)]
struct Details {
    kind: Kind,
    /// What went wrong, as a clause. It holds no secret.
    text: String,
    operation: Option<&'static Operation>,
    status: Option<StatusCode>,
    headers: Option<HeaderMap>,
    body: Bytes,
    envelope: Envelope,
    /// How long pacing would have had to wait.
    wait: Option<Duration>,
    attempts: u32,
    may_have_been_carried_out: bool,
    /// Whether it was fetching a token or credentials that failed, and not the call's own.
    is_of_token: bool,
    source: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Config,
    InvalidRequest,
    Paced,
    /// The call's time ran out before an attempt could begin.
    OutOfTime,
    Connect,
    /// A failure to connect that another attempt would meet too, such as a bad certificate.
    Rejected,
    Timeout,
    Interrupted,
    Status,
    TooLarge,
    Decode,
    /// The status is a success, and the rest of the reply shows none.
    NoSuccess,
    /// The reply says that the service has turned all of the request down.
    Declined,
    File,
}

/// Violations beyond this many are counted in the message, not listed.
const LISTED_VIOLATIONS: usize = 5;

impl Error {
    /// The status of the reply, if one came. It may be a 2xx, if the reply shows no success or cannot be read.
    pub fn status(&self) -> Option<StatusCode> {
        self.0.status
    }

    /// The headers of the reply, if one came.
    pub fn headers(&self) -> Option<&HeaderMap> {
        self.0.headers.as_ref()
    }

    /// The body of the reply as it came, up to the client's cap. Empty if there was none.
    pub fn body(&self) -> &[u8] {
        &self.0.body
    }

    /// Reads the body as the type that the operation declares for this status, or as your own.
    ///
    /// # Errors
    ///
    /// If the body is something else, such as a proxy's HTML page.
    pub fn body_as<T: DeserializeOwned>(&self) -> Result<T, serde_json::Error> {
        serde_json::from_slice(self.body())
    }

    /// The service's own description of the error.
    pub fn message(&self) -> Option<&str> {
        self.0.envelope.message.as_deref()
    }

    /// The service's own code for the error.
    pub fn code(&self) -> Option<&str> {
        self.0.envelope.code.as_deref()
    }

    /// The values that are at fault, found by the service or by the check before sending.
    pub fn violations(&self) -> &[Violation] {
        &self.0.envelope.violations
    }

    /// The `operationId` of the call.
    pub fn operation_id(&self) -> Option<&'static str> {
        self.0.operation.map(|operation| operation.id)
    }

    /// How many times sending was tried.
    pub fn attempts(&self) -> u32 {
        self.0.attempts
    }

    /// How long to wait before trying again, by the reply's `Retry-After` or by pacing.
    pub fn retry_after(&self) -> Option<Duration> {
        self.0.wait.or_else(|| retry_after(self.headers()?))
    }

    /// Whether the service may have acted on the request, in this attempt or an earlier one.
    ///
    /// If `false`, it certainly did not, and sending the call again cannot double anything.
    pub fn may_have_been_carried_out(&self) -> bool {
        self.0.may_have_been_carried_out
    }

    /// Whether the service reported success, and only reading its reply failed. A 2xx with an error
    /// envelope, a web page or something unrelated in its body reports none.
    pub fn was_carried_out(&self) -> bool {
        self.status().is_some_and(|status| status.is_success())
            && !matches!(self.0.kind, Kind::NoSuccess | Kind::Declined)
    }

    /// Whether a successful reply says that all of the request was turned down, as when every
    /// recipient of a send is rejected. The error's `source` has the reasons.
    pub fn is_rejected(&self) -> bool {
        self.0.kind == Kind::Declined
    }

    /// Whether the status is 401.
    pub fn is_unauthorized(&self) -> bool {
        self.status() == Some(StatusCode::UNAUTHORIZED)
    }

    /// Whether the status is 403.
    pub fn is_forbidden(&self) -> bool {
        self.status() == Some(StatusCode::FORBIDDEN)
    }

    /// Whether the status is 404, from the operation and not from the token URL.
    pub fn is_not_found(&self) -> bool {
        self.status() == Some(StatusCode::NOT_FOUND) && !self.0.is_of_token
    }

    /// Whether the status is 409, from the operation and not from the token URL.
    pub fn is_conflict(&self) -> bool {
        self.status() == Some(StatusCode::CONFLICT) && !self.0.is_of_token
    }

    /// Whether the status is 429, or pacing could not fit the call in before its deadline.
    pub fn is_rate_limited(&self) -> bool {
        self.0.kind == Kind::Paced || self.status() == Some(StatusCode::TOO_MANY_REQUESTS)
    }

    /// Whether the status is 5xx.
    pub fn is_server_error(&self) -> bool {
        self.status().is_some_and(|status| status.is_server_error())
    }

    /// Whether the timeout or the deadline passed.
    pub fn is_timeout(&self) -> bool {
        matches!(self.0.kind, Kind::Timeout | Kind::OutOfTime)
    }

    /// Whether no connection could be made.
    pub fn is_connect(&self) -> bool {
        matches!(self.0.kind, Kind::Connect | Kind::Rejected)
    }

    /// Whether a successful reply does not fit its type, shows no success, or is over the cap on replies.
    pub fn is_decode(&self) -> bool {
        matches!(self.0.kind, Kind::Decode | Kind::NoSuccess | Kind::TooLarge)
    }

    /// Whether the request was refused before sending, for a value that it holds.
    pub fn is_invalid_request(&self) -> bool {
        self.0.kind == Kind::InvalidRequest
    }

    /// Whether the client's settings or credentials cannot be used, at all or for this operation.
    pub fn is_config(&self) -> bool {
        self.0.kind == Kind::Config
    }

    /// Whether the same call might succeed later. That does not make it safe to repeat.
    pub fn is_transient(&self) -> bool {
        use Kind::{Connect, Interrupted, OutOfTime, Paced, Timeout};
        let status = self.status().map(|status| status.as_u16());
        match self.0.kind {
            Kind::Status => matches!(status, Some(408 | 429 | 500..600)),
            kind => matches!(kind, Paced | OutOfTime | Connect | Timeout | Interrupted),
        }
    }
}

/// `Retry-After` is a number of seconds or a date. Some servers put a Unix time there.
pub(super) fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = |name| headers.get(name)?.to_str().ok();
    let value = text(RETRY_AFTER)?.trim();
    let until = match value.parse::<f64>() {
        // As a wait this would be over 30 years. As a time it is between 2001 and 2286.
        Ok(seconds @ 1e9..1e10) => SystemTime::UNIX_EPOCH + Duration::from_secs_f64(seconds),
        Ok(millis @ 1e12..1e13) => SystemTime::UNIX_EPOCH + Duration::from_secs_f64(millis / 1e3),
        Ok(seconds) => {
            let too_long = || (seconds > 0.0).then_some(Duration::MAX);
            return Duration::try_from_secs_f64(seconds).ok().or_else(too_long);
        }
        Err(_) => httpdate::parse_http_date(value).ok()?,
    };
    // That time is by the server's clock, which ours may not agree with.
    let sent = text(DATE).and_then(|date| httpdate::parse_http_date(date).ok());
    let wait = until.duration_since(sent.unwrap_or_else(SystemTime::now));
    Some(wait.unwrap_or_default())
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = &self.0;
        if let Some(operation) = details.operation {
            write!(f, "{} {}: ", operation.method, operation.path)?;
        }
        let is_done = self.was_carried_out();
        match details.status {
            Some(status) if is_done => write!(f, "the call succeeded with {status}, but ")?,
            Some(status) if details.kind == Kind::NoSuccess => write!(f, "{status}, but ")?,
            _ => {}
        }
        f.write_str(&details.text)?;
        for (index, violation) in self.violations().iter().enumerate() {
            if index == LISTED_VIOLATIONS {
                write!(f, "; and {} more", self.violations().len() - index)?;
                break;
            }
            write!(f, "; {}", envelope::excerpt(&violation.to_string()))?;
        }
        if details.attempts > 1 {
            write!(f, " (after {} attempts)", details.attempts)?;
        }
        if details.may_have_been_carried_out && !is_done {
            f.write_str("; the request may have been carried out")?;
        }
        Ok(())
    }
}

// Leaves out the headers and the body, which may hold secrets.
debug_only!(Error, |error| {
    kind: error.0.kind,
    description: error.to_string(),
    status: error.0.status,
    source: error.0.source,
});

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}
