//! A successful reply, and the ways to read it.

mod classifier;
mod deviations;
mod download;
mod response;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::{fmt, mem};

use bytes::Bytes;
use http::header::{ACCEPT, CONTENT_ENCODING, RANGE};
use http::{HeaderMap, StatusCode};

use classifier::Head;
pub(super) use classifier::{Expected, Verdict};
pub(super) use deviations::Leniency;
pub use download::Download;
pub use response::{Check, Response};

use super::request::{Request, Secrets};
use super::wire::{self, Class, Deviation, Lenient, Wire};
use super::{Error, charset};

pub type Decoder<T> = fn(&mut Reply) -> Result<T, Error>;

pub struct Reply {
    /// Boxed, since a reply is moved many times on its way to the caller.
    pub(super) origin: Box<Origin>,
    /// The body as it came.
    received: Bytes,
    /// The body as it is read as JSON.
    body: Bytes,
    /// In place of the body, for a status that is streamed.
    unread: Option<Box<reqwest::Response>>,
    /// Those of the latest reading as JSON.
    deviations: Vec<Deviation>,
    /// Why it does not show that all of the work is done, though it is what was asked for.
    pub(super) doubt: Option<String>,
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
    pub leniency: Arc<Leniency>,
}

impl Origin {
    pub fn classify(&self, body: &[u8], expected: Expected) -> Verdict {
        let own_accept = self
            .request
            .headers
            .get(ACCEPT)
            .and_then(|value| value.to_str().ok());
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

    pub fn explain(&self, error: Error, body: Bytes) -> Error {
        (error.with_reply(self.status, self.headers.clone(), body))
            .hiding(&self.secrets.texts())
            .maybe_carried_out(self.earlier_may_have_acted)
            .in_call(self.request.operation, self.attempts)
    }
}

impl Reply {
    pub(super) fn buffered(origin: Box<Origin>, received: Bytes) -> Self {
        Self {
            body: charset::json(&origin.headers, &received),
            origin,
            received,
            unread: None,
            deviations: Vec::new(),
            doubt: None,
        }
    }

    pub(super) fn streamed(origin: Box<Origin>, response: reqwest::Response) -> Self {
        Self {
            unread: Some(Box::new(response)),
            ..Self::buffered(origin, Bytes::new())
        }
    }

    pub(super) fn decode<T>(mut self, decode: Decoder<T>) -> Result<Response<T>, Error> {
        let value = decode(&mut self)?;
        self.respond(value)
    }

    /// Like [`decode`](Self::decode), and then lets an extension's check decline the reply.
    pub(super) fn decode_checked<T>(
        self,
        decode: Decoder<T>,
        check: Check<T>,
    ) -> Result<Response<T>, Error> {
        let (origin, body) = (self.origin.clone(), self.received.clone());
        let mut response = self.decode(decode)?;
        response.subjects = check.subjects;
        (check.run)(&response).map_err(|cause| {
            let may_have_acted = origin.earlier_may_have_acted || origin.redirected;
            origin
                .explain(Error::declined(cause), body)
                .unless_unsent(!may_have_acted)
        })?;
        Ok(response)
    }

    /// Hands out the value that was read from it.
    pub(super) fn respond<T>(self, body: T) -> Result<Response<T>, Error> {
        self.report(&self.deviations)?;
        Ok(Response {
            status: self.origin.status,
            headers: self.origin.headers,
            body,
            body_bytes: self.received,
            deviations: self.deviations,
            subjects: Vec::new(),
        })
    }

    /// Asks the classifier, and fails unless the reply is what was expected.
    pub(super) fn check(&mut self, expected: Expected) -> Result<(), Error> {
        self.accept(self.origin.classify(&self.body, expected))
    }

    fn accept(&mut self, verdict: Verdict) -> Result<(), Error> {
        match verdict {
            Verdict::Success => {}
            Verdict::Unconfirmed(doubt) => self.doubt = Some(doubt),
            Verdict::Incomplete => {
                return Err(self.undecodable(&format!("$: {}", Class::Incomplete)));
            }
            Verdict::Failure(what) => return Err(self.unexpected(&what)),
        }
        Ok(())
    }

    pub(super) fn unexpected(&self, what: &str) -> Error {
        self.origin.unexpected(what, self.received.clone())
    }

    pub(super) fn undecodable(&self, cause: &dyn fmt::Display) -> Error {
        (self.origin).explain(
            Error::decode(&cause.to_string(), &self.origin.secrets.texts()),
            self.received.clone(),
        )
    }

    fn check_readable(&self) -> Result<(), Error> {
        if let Some(encoding) = remaining_compression(&self.origin.headers)
            && !self.body.is_empty()
        {
            return Err(self.undecodable(&format!("it is compressed with {encoding}")));
        }
        match self.unread {
            Some(_) => Err(self.undecodable(&"this status is declared as a download")),
            None => Ok(()),
        }
    }

    pub(super) fn json_text(&self) -> Result<&[u8], Error> {
        self.check_readable()?;
        Ok(classifier::trimmed(&self.body))
    }

    pub fn status(&self) -> u16 {
        self.origin.status.as_u16()
    }

    /// Without its parameters, in lower case. It is empty if the reply names none.
    pub fn media_type(&self) -> String {
        charset::media_type(&self.origin.headers)
    }

    /// Whether the status or the method says that there is no body.
    fn has_no_content(&self) -> bool {
        matches!(self.status(), 204 | 205) || self.origin.request.operation.method == "HEAD"
    }

    /// Whether an empty body can only be one that was lost: a GET is made for its body.
    fn needs_body(&self) -> bool {
        self.origin.request.operation.method == "GET" && self.origin.status == StatusCode::OK
    }

    /// A model is not made up for a body that is missing: `{}` could mean "nothing failed".
    pub fn json<T: Wire>(&mut self) -> Result<T, Error> {
        let stand_in = match self.json_text()? {
            [] if self.needs_body() => None,
            [] if self.has_no_content() => {
                wire::decode(b"null").or_else(|_| wire::decode(b"{}")).ok()
            }
            [] => wire::decode(b"null").ok(),
            _ => return self.model(),
        };
        self.check(Expected::Decoded)?;
        stand_in.ok_or_else(|| self.undecodable(&"the body is empty"))
    }

    fn model<T: Wire>(&mut self) -> Result<T, Error> {
        let json = classifier::trimmed(&self.body);
        let read = Lenient::read(json, self.origin.cap);
        let expected = match &read {
            Ok(read) if wire::is_plainly_expected(read) => Expected::Decoded,
            _ => Expected::Model(T::schema()),
        };
        match self.origin.classify(json, expected) {
            Verdict::Incomplete => return Err(self.undecodable(&wire::first_fault::<T>(json))),
            verdict => self.accept(verdict)?,
        }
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
        if self
            .origin
            .request
            .operation
            .bodiless
            .contains(&self.status())
            || (self.json_text()?.is_empty() && !self.needs_body())
        {
            return self.empty().map(|()| None);
        }
        self.json().map(Some)
    }

    pub fn empty(&mut self) -> Result<(), Error> {
        self.check(Expected::Nothing)
    }

    pub fn text(&mut self) -> Result<String, Error> {
        self.check_readable()?;
        self.check(Expected::Text)?;
        Ok(charset::text(&self.origin.headers, &self.received).into())
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>, Error> {
        self.check_readable()?;
        self.check(Expected::Anything)?;
        Ok(self.received.to_vec())
    }

    pub fn download(&mut self) -> Result<Download, Error> {
        Ok(self.take_body(Some(Expected::File)))
    }

    /// The body of any success, be it a file or not.
    pub fn raw(&mut self) -> Result<Download, Error> {
        Ok(self.take_body(None))
    }

    /// The body as it arrives. Its start is held to `expected` once it has come.
    pub(super) fn take_body(&mut self, expected: Option<Expected>) -> Download {
        let (ready, rest) = (mem::take(&mut self.received), self.unread.take());
        Download::new(self.origin.clone(), ready, rest, expected)
    }
}

/// The `Content-Encoding`, if it names a compression that the transport has left in place.
pub(super) fn remaining_compression(headers: &HeaderMap) -> Option<&str> {
    const COMPRESSIONS: [&str; 5] = ["br", "compress", "deflate", "gzip", "zstd"];
    let is_compression = |name: &str| COMPRESSIONS.contains(&&*name.trim().to_lowercase());
    let encoding = headers.get(CONTENT_ENCODING)?.to_str().ok()?;
    encoding.split(',').any(is_compression).then_some(encoding)
}

impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply")
            .field("status", &self.origin.status)
            .finish_non_exhaustive()
    }
}
