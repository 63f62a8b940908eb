//! A successful reply, and the ways to read it.

mod download;
mod response;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::{fmt, mem};

use bytes::Bytes;
use http::header::{ACCEPT, CONTENT_ENCODING, RANGE};
use http::{HeaderMap, StatusCode};

pub use download::Download;
pub use response::Response;

use super::classifier::{self, Expected, Head, Verdict};
use super::error::{BoxError, Kind};
use super::request::{Request, Secrets};
use super::wire::{self, Deviation, Lenient, Wire};
use super::{Error, charset};

pub type Decoder<T> = fn(&mut Reply) -> Result<T, Error>;
/// An extension's own test of a decoded reply, such as whether any recipient of a send was accepted.
pub type Check<T> = fn(&Response<T>) -> Result<(), BoxError>;

/// In place of the body, for a status that is streamed.
type Unread = Option<Box<reqwest::Response>>;

pub struct Reply {
    /// Boxed, since a reply is moved many times on its way to the caller.
    pub(super) origin: Box<Origin>,
    /// The body as it came.
    received: Bytes,
    /// The body as it is read as JSON.
    body: Bytes,
    unread: Unread,
    /// Those of the latest reading as JSON.
    deviations: Vec<Deviation>,
    /// Why it does not show that all of the work is done, though it is what was asked for.
    pub(super) doubt: Option<&'static str>,
}

/// Where a body came from, and the bounds on reading it.
#[derive(Clone)]
pub(super) struct Origin {
    pub request: Arc<Request>,
    /// Whether an earlier attempt or redirect of the call may have had an effect.
    pub earlier_may_have_acted: bool,
    pub attempts: u32,
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub cap: usize,
    /// Whether a 302 or 303 led here, so that the reply is not the operation's own.
    pub redirected: bool,
    /// What to hide when the server's words are quoted.
    pub secrets: Secrets,
}

impl Origin {
    pub fn classify(&self, body: &[u8], expected: Expected) -> Verdict {
        let accept = self.request.headers.get(ACCEPT);
        let own_accept = accept.and_then(|value| value.to_str().ok());
        let head = Head {
            operation: self.request.operation,
            status: self.status,
            headers: &self.headers,
            accept: own_accept.unwrap_or(self.request.operation.accept),
            asked_for_range: self.request.has_header(&RANGE),
            redirected: self.redirected,
        };
        classifier::classify(&head, body, expected)
    }

    /// The error for a reply that shows no success. `what` says how, and the server's own message
    /// follows it.
    pub fn unexpected(&self, what: &str, body: Bytes) -> Error {
        let json = charset::json(&self.headers, &body);
        self.explain(Error::unexpected(what, &json, &self.secrets.texts()), body)
    }

    /// The error for a body that the classifier has refused.
    pub fn refused(&self, what: &str, body: Bytes) -> Error {
        let what = match charset::media_type(&self.headers).as_str() {
            "" | "application/json" => format!("the reply {what}"),
            media_type => format!("the reply, in `{media_type}`, {what}"),
        };
        self.unexpected(&what, body)
    }

    pub fn explain(&self, error: Error, body: Bytes) -> Error {
        (error.with_reply(self.status, self.headers.clone(), body))
            .hiding(&self.secrets.texts())
            .maybe_carried_out(self.earlier_may_have_acted)
            .in_call(self.request.operation, self.attempts)
    }
}

impl Reply {
    pub(super) fn new(origin: Box<Origin>, received: Bytes, unread: Unread) -> Self {
        Self {
            body: charset::json(&origin.headers, &received),
            origin,
            received,
            unread,
            deviations: Vec::new(),
            doubt: None,
        }
    }

    /// Reads the body, and lets an extension's check decline it. The response takes the headers.
    pub(super) fn decode<T>(
        &mut self,
        decode: Decoder<T>,
        check: Option<Check<T>>,
    ) -> Result<Response<T>, Error> {
        let body = decode(self)?;
        self.report(&self.deviations)?;
        let response = Response {
            status: self.origin.status,
            headers: mem::take(&mut self.origin.headers),
            body,
            body_bytes: self.received.clone(),
            deviations: mem::take(&mut self.deviations),
            subjects: self.origin.request.subjects.clone(),
        };
        let Some(Err(cause)) = check.map(|check| check(&response)) else {
            return Ok(response);
        };
        self.origin.headers = response.headers;
        let error = Error::new(Kind::Declined, cause.to_string()).with_source(cause);
        let may_have_acted = self.origin.earlier_may_have_acted || self.origin.redirected;
        Err((self.origin.explain(error, response.body_bytes)).unless_unsent(!may_have_acted))
    }

    /// Asks the classifier, and fails if the reply shows no success.
    pub(super) fn check(&mut self, expected: Expected) -> Result<Verdict, Error> {
        let verdict = self.origin.classify(&self.body, expected);
        match verdict {
            Verdict::Failure(what) => return Err(self.origin.refused(what, self.received.clone())),
            Verdict::Unconfirmed(doubt) => self.doubt = Some(doubt),
            Verdict::Success | Verdict::Incomplete => {}
        }
        Ok(verdict)
    }

    /// Warns of the deviations that are new, or fails if the client is strict.
    pub(super) fn report(&self, deviations: &[Deviation]) -> Result<(), Error> {
        let request = &self.origin.request;
        let admitted = (request.defaults.leniency).admit(request.operation.id, deviations);
        admitted.map_err(|fault| self.undecodable(&fault))
    }

    pub(super) fn unexpected(&self, what: &str) -> Error {
        self.origin.unexpected(what, self.received.clone())
    }

    pub(super) fn undecodable(&self, cause: &dyn fmt::Display) -> Error {
        let error = Error::decode(&cause.to_string(), &self.origin.secrets.texts());
        self.origin.explain(error, self.received.clone())
    }

    /// Fails if the `Content-Encoding` names a compression that the transport has left in place.
    pub(super) fn check_uncompressed(&self) -> Result<(), Error> {
        const COMPRESSIONS: [&str; 5] = ["br", "compress", "deflate", "gzip", "zstd"];
        let header = self.origin.headers.get(CONTENT_ENCODING);
        let encoding = header.and_then(|value| value.to_str().ok()).unwrap_or("");
        let is_compression = |name: &str| COMPRESSIONS.contains(&&*name.trim().to_lowercase());
        let has_body = self.unread.is_some() || !self.body.is_empty();
        if has_body && encoding.split(',').any(is_compression) {
            return Err(self.undecodable(&format!("it is compressed with {encoding}")));
        }
        Ok(())
    }

    pub(super) fn json_text(&self) -> Result<&[u8], Error> {
        if self.unread.is_some() {
            return Err(self.undecodable(&"this status is declared as a download"));
        }
        self.check_uncompressed()?;
        Ok(classifier::trimmed(&self.body))
    }

    pub fn status(&self) -> u16 {
        self.origin.status.as_u16()
    }

    /// Without its parameters, in lower case. It is empty if the reply names none.
    pub fn media_type(&self) -> String {
        charset::media_type(&self.origin.headers)
    }

    /// Whether an empty body can only be one that was lost: a GET is made for its body.
    fn needs_body(&self) -> bool {
        self.origin.request.operation.method == "GET" && self.origin.status == StatusCode::OK
    }

    /// A model is not made up for a body that is missing: `{}` could mean "nothing failed".
    pub fn json<T: Wire>(&mut self) -> Result<T, Error> {
        let has_no_content =
            matches!(self.status(), 204 | 205) || self.origin.request.operation.method == "HEAD";
        let stand_in = match self.json_text()? {
            [] if self.needs_body() => None,
            [] if has_no_content => wire::decode(b"null").or_else(|_| wire::decode(b"{}")).ok(),
            [] => wire::decode(b"null").ok(),
            _ => return self.model(),
        };
        self.check(Expected::Decoded)?;
        stand_in.ok_or_else(|| self.undecodable(&"the body is empty"))
    }

    fn model<T: Wire>(&mut self) -> Result<T, Error> {
        let read = Lenient::read(classifier::trimmed(&self.body), self.origin.cap);
        let verdict = self.check(Expected::after(&read))?;
        let read = read.and_then(|read| verdict.admit(read));
        let read = read.map_err(|cause| self.undecodable(&cause))?;
        self.deviations = read.deviations;
        Ok(read.value)
    }

    /// Reads the data of one event of a stream.
    pub fn json_event<T: Wire>(&mut self, data: Bytes) -> Result<(T, Vec<Deviation>), Error> {
        (self.received, self.body) = (data.clone(), data);
        let value = self.model()?;
        self.report(&self.deviations)?;
        Ok((value, mem::take(&mut self.deviations)))
    }

    /// Lets a hand-written function put the body in the form that its type has. It is not given an
    /// error, which it could make look like data.
    pub fn reshape(&mut self, reshape: fn(&[u8]) -> Option<Vec<u8>>) -> &mut Self {
        if self.check(Expected::Nothing).is_ok()
            && let Some(body) = self.json_text().ok().and_then(reshape)
        {
            self.body = body.into();
        }
        self
    }

    /// Makes a body in one of these media types read as a JSON string of its text.
    pub fn or_text(&mut self, media_types: &[&str]) -> &mut Self {
        if media_types.contains(&self.media_type().as_str()) {
            let text = charset::text(&self.origin.headers, &self.received);
            self.body = serde_json::Value::from(text).to_string().into();
        }
        self
    }

    pub fn optional_json<T: Wire>(&mut self) -> Result<Option<T>, Error> {
        let is_bodiless = (self.origin.request.operation.bodiless).contains(&self.status());
        if is_bodiless || (self.json_text()?.is_empty() && !self.needs_body()) {
            return self.empty().map(|()| None);
        }
        self.json().map(Some)
    }

    pub fn empty(&mut self) -> Result<(), Error> {
        self.check(Expected::Nothing).map(drop)
    }

    pub fn text(&mut self) -> Result<String, Error> {
        self.json_text()?;
        self.check(Expected::Text)?;
        Ok(charset::text(&self.origin.headers, &self.received).into())
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>, Error> {
        self.json_text()?;
        self.check(Expected::Anything)?;
        Ok(self.received.to_vec())
    }

    pub fn download(&mut self) -> Result<Download, Error> {
        Ok(self.take_body(Some(Expected::File)))
    }

    /// The body as it arrives. Its start is held to `expected` once it has come.
    pub(super) fn take_body(&mut self, expected: Option<Expected>) -> Download {
        Download {
            origin: self.origin.clone(),
            ready: mem::take(&mut self.received),
            rest: Ok(self.unread.take()),
            progress: download::Progress::Open,
            unjudged: expected,
        }
    }
}
