//! How the runtime makes errors.

use std::io;
use std::time::Duration;

use bytes::Bytes;
use http::header::LOCATION;
use http::{HeaderMap, StatusCode};

use super::envelope::{Envelope, excerpt};
use super::secrets::hide;
use super::{BoxError, Details, Error, Kind};
use crate::runtime::charset;
use crate::runtime::describe::Operation;
use crate::runtime::wire::Violation;

impl Error {
    pub(crate) fn new(kind: Kind, text: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            text: text.into(),
            ..Details::default()
        }))
    }

    pub(crate) fn config(text: impl Into<String>) -> Self {
        Self::new(Kind::Config, text)
    }

    pub(crate) fn invalid(text: impl Into<String>) -> Self {
        Self::new(Kind::InvalidRequest, text)
    }

    pub(crate) fn violating(violations: Vec<Violation>) -> Self {
        let mut error = Self::invalid("not sent, since the request breaks the API's limits");
        error.0.envelope.violations = violations;
        error
    }

    pub(crate) fn paced(wait: Duration) -> Self {
        let text = format!(
            "not sent, since keeping to the rate limit takes a wait of {wait:.1?}, \
             which is past the call's deadline"
        );
        let mut error = Self::new(Kind::Paced, text);
        error.0.wait = Some(wait);
        error
    }

    pub(crate) fn timeout(timeout: Duration) -> Self {
        Self::new(Kind::Timeout, format!("timed out after {timeout:.1?}"))
    }

    pub(crate) fn out_of_time() -> Self {
        let text = "not sent, since too little of the call's time is left";
        Self::new(Kind::OutOfTime, text)
    }

    /// Whether an attempt could not begin in time.
    pub(crate) fn is_out_of_time(&self) -> bool {
        matches!(self.0.kind, Kind::Paced | Kind::OutOfTime)
    }

    pub(crate) fn network(cause: reqwest::Error) -> Self {
        let origin = cause.url().map(|url| url.origin().ascii_serialization());
        // The URL may hold a key.
        let cause = cause.without_url();
        let is_unprocessed = chain(&cause).any(is_unprocessed);
        let server = origin.as_deref().unwrap_or("the server");
        let unreachable = &*format!("cannot connect to {server}");
        let (kind, what) = match cause.is_connect() {
            true if chain(&cause).any(is_rejection) => (Kind::Rejected, unreachable),
            true => (Kind::Connect, unreachable),
            _ if cause.is_timeout() => (Kind::Timeout, "timed out"),
            _ if cause.is_builder() => (Kind::InvalidRequest, "the request is not valid"),
            _ if is_unprocessed => (Kind::Interrupted, "the server did not take the request"),
            _ => (Kind::Interrupted, "the exchange broke off"),
        };
        let root = chain(&cause).last().map(ToString::to_string);
        let text = format!("{what}: {}", root.unwrap_or_default());
        let may_have_arrived = matches!(kind, Kind::Timeout | Kind::Interrupted);
        (Self::new(kind, text).with_source(cause))
            .maybe_carried_out(may_have_arrived && !is_unprocessed)
    }

    /// An error of a caller's layer or transport, which may have sent the request before it failed.
    pub(crate) fn middleware(cause: BoxError) -> Self {
        let text = format!("a layer or the transport failed: {cause}");
        (Self::new(Kind::Interrupted, text).with_source(cause)).maybe_carried_out(true)
    }

    /// A reply whose status is no success.
    pub(crate) fn refusal(
        status: StatusCode,
        headers: HeaderMap,
        body: Bytes,
        secrets: &[String],
    ) -> Self {
        let envelope = Envelope::read(&charset::json(&headers, &body), secrets);
        let mut text = status.as_str().to_owned();
        text.extend(status.canonical_reason().map(|reason| format!(" {reason}")));
        if !envelope.summary.is_empty() {
            text += &format!(": {}", envelope.summary);
        }
        text.extend((envelope.code.iter()).map(|code| format!(" [{}]", excerpt(code))));
        if status.is_redirection() && headers.contains_key(LOCATION) {
            text += "; the redirect was not followed, as it is endless or unsafe";
        }
        let mut error = Self::new(Kind::Status, text);
        error.0.envelope = envelope;
        error.with_reply(status, headers, body)
    }

    pub(crate) fn too_large(cap: usize) -> Self {
        let text = format!("the reply is over the client's `max_reply_size` of {cap} bytes");
        Self::new(Kind::TooLarge, text)
    }

    pub(crate) fn decode(cause: &str, secrets: &[String]) -> Self {
        let cause = excerpt(&hide(cause, secrets));
        let text = format!("its reply cannot be decoded: {cause}");
        Self::new(Kind::Decode, text)
    }

    /// A success whose status or body does not show what the call was made for.
    pub(crate) fn unexpected(what: &str, body: &[u8], secrets: &[String]) -> Self {
        let mut error = Self::new(Kind::NoSuccess, what);
        let envelope = Envelope::read(body, secrets);
        // Any other body may be somebody's data, which must not reach a log.
        if envelope.message.is_some() || body.trim_ascii_start().starts_with(b"<") {
            error.0.text += &format!(": {}", envelope.summary);
        }
        error.0.envelope = envelope;
        error
    }

    pub(crate) fn with_source(mut self, cause: impl Into<BoxError>) -> Self {
        self.0.source = Some(cause.into().into());
        self
    }

    pub(crate) fn with_reply(
        mut self,
        status: StatusCode,
        headers: HeaderMap,
        body: Bytes,
    ) -> Self {
        // Gateways also answer 408 when it is the service behind them that was slow.
        let declined = matches!(status.as_u16(), 301 | 307 | 308 | 400..=407 | 409..=499);
        self.0.may_have_been_carried_out = !declined;
        self.0.status = Some(status);
        self.0.headers = Some(headers);
        self.0.body = body;
        self
    }

    pub(crate) fn maybe_carried_out(mut self, maybe: bool) -> Self {
        self.0.may_have_been_carried_out |= maybe;
        self
    }

    pub(crate) fn unless_unsent(mut self, is_unsent: bool) -> Self {
        self.0.may_have_been_carried_out &= !is_unsent;
        self
    }

    /// Hides secrets in the text. A source that shows one cannot be changed, so it is dropped.
    pub(crate) fn hiding(mut self, secrets: &[String]) -> Self {
        self.0.text = hide(&self.0.text, secrets);
        let shows_one = |cause: &Cause| {
            let shown = format!("{cause} {cause:?}");
            hide(&shown, secrets) != shown
        };
        (self.0.source).take_if(|source| chain(&**source).any(shows_one));
        self
    }

    /// Whatever became of the request for a token or credentials, the call's own was not sent.
    pub(crate) fn while_fetching(mut self, what: &str) -> Self {
        self.0.text = format!("cannot fetch {what}: {}", self.0.text);
        self.0.may_have_been_carried_out = false;
        self.0.is_of_token = true;
        // A success of the token URL is not the call's, and its body may hold a token.
        if self.0.status.is_some_and(|status| status.is_success()) {
            self.0.status = None;
            (self.0.headers, self.0.body) = (None, Bytes::new());
        }
        self
    }

    pub(crate) fn in_call(mut self, operation: &'static Operation, attempts: u32) -> Self {
        self.0.operation = Some(operation);
        self.0.attempts = attempts;
        self
    }
}

type Cause = dyn std::error::Error + 'static;

/// An error and its causes. `io::Error::source` skips the error that it wraps, and this does not.
fn chain(error: &Cause) -> impl Iterator<Item = &Cause> {
    std::iter::successors(Some(error), |error| {
        match error.downcast_ref::<io::Error>() {
            Some(wrapper) => wrapper.get_ref().map(|inner| inner as &Cause),
            None => error.source(),
        }
    })
}

/// HTTP/2 guarantees that a refused stream, or one beyond a graceful shutdown, was not processed.
fn is_unprocessed(cause: &Cause) -> bool {
    let error = (cause.downcast_ref::<h2::Error>()).filter(|error| error.is_remote());
    error.is_some_and(|error| match error.reason() {
        Some(h2::Reason::NO_ERROR) => error.is_go_away(),
        reason => reason == Some(h2::Reason::REFUSED_STREAM) && !error.is_go_away(),
    })
}

/// Whether TLS or a proxy turned the connection down. rustls reports that as invalid data. The
/// errors of the system's TLS and of a proxy's tunnel have no type that could be named here.
fn is_rejection(cause: &Cause) -> bool {
    let text = cause.to_string();
    cause.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::InvalidData)
        || text.contains("certificate")
        || text.contains("proxy authorization required")
}
