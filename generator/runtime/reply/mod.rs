//! A successful reply, and the ways to read it.

pub(super) mod charset;
mod deviations;
mod download;
mod evidence;
mod response;

use std::sync::Arc;
use std::time::Duration;
use std::{fmt, mem};

use bytes::Bytes;
use http::{HeaderMap, StatusCode};
use serde::de::IgnoredAny;

pub(super) use deviations::Leniency;
pub use download::Download;
pub(super) use evidence::has_only_a_message;
pub use evidence::reports_error;
pub use response::Response;

use super::Error;
use super::describe::Operation;
use super::request::{Request, Secrets};
use super::wire::{self, Deviation, Lenient, Wire};

/// Many servers send JSON whatever they are asked for.
const JSON_INSTEAD: &str = "the reply is JSON, and not what was asked for";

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
}

/// Where a body came from, and the bounds on reading it.
#[derive(Clone)]
pub(super) struct Origin {
    pub request: Arc<Request>,
    /// Whether an earlier attempt or redirect of the call may have had an effect.
    pub earlier_may_have_acted: bool,
    pub operation: &'static Operation,
    pub attempts: u32,
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub cap: usize,
    pub timeout: Duration,
    /// Whether a 302 or 303 led here, so that the reply is not the operation's own.
    pub redirected: bool,
    /// Whether the request had a `Range` header.
    pub asked_for_range: bool,
    /// What to hide when the server's words are quoted.
    pub secrets: Secrets,
    pub leniency: Arc<Leniency>,
}

impl Origin {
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
        }
    }

    pub(super) fn streamed(origin: Box<Origin>, response: reqwest::Response) -> Self {
        Self {
            unread: Some(Box::new(response)),
            ..Self::buffered(origin, Bytes::new())
        }
    }

    pub(super) fn decode<T>(mut self, decode: Decoder<T>) -> Result<Response<T>, Error> {
        self.deviations.clear();
        let value = decode(&mut self)?;
        self.report(&self.deviations)?;
        Ok(Response::new(
            self.origin.status,
            self.origin.headers,
            value,
            self.received,
            self.deviations,
        ))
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

    /// The body without a byte-order mark, which some servers send and JSON forbids.
    pub(super) fn json_text(&self) -> Result<&[u8], Error> {
        self.check_readable()?;
        let body = &self.body[..];
        Ok(body
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(body)
            .trim_ascii_end())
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
        matches!(self.status(), 204 | 205) || self.origin.operation.method == "HEAD"
    }

    /// Whether an empty body can only be one that was lost: a GET is made for its body.
    fn needs_body(&self) -> bool {
        self.origin.operation.method == "GET" && self.origin.status == StatusCode::OK
    }

    /// A model is not made up for a body that is missing: `{}` could mean "nothing failed".
    pub fn json<T: Wire>(&mut self) -> Result<T, Error> {
        let stand_in = match self.json_text()? {
            [] if self.needs_body() => None,
            [] if self.has_no_content() => {
                wire::decode(b"null").or_else(|_| wire::decode(b"{}")).ok()
            }
            [] => wire::decode(b"null").ok(),
            json => {
                let read = Lenient::read(json, self.origin.cap);
                let read = read.map_err(|cause| self.not_json(&cause))?;
                self.deviations = read.deviations;
                return Ok(read.value);
            }
        };
        stand_in.ok_or_else(|| self.undecodable(&"the body is empty"))
    }

    /// Servers mislabel JSON, so the `Content-Type` counts only once the body has shown to be none.
    fn not_json(&self, cause: &serde_json::Error) -> Error {
        let media_type = self.media_type();
        let is_readable = serde_json::from_slice::<IgnoredAny>(&self.body).is_ok();
        if media_type.is_empty() || is_json(&media_type) || is_readable {
            return self.unreadable(cause);
        }
        self.undecodable(&format!("it is `{media_type}` and not JSON: {cause}"))
    }

    /// Reads the data of one event of a stream.
    pub fn json_event<T: Wire>(&mut self, data: Bytes) -> Result<(T, Vec<Deviation>), Error> {
        (self.received, self.body) = (data.clone(), data);
        let read = Lenient::read(&self.body, self.origin.cap);
        let read = read.map_err(|cause| self.unreadable(&cause))?;
        self.report(&read.deviations)?;
        Ok((read.value, read.deviations))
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
        if self.origin.operation.bodiless.contains(&self.status())
            || (self.json_text()?.is_empty() && !self.needs_body())
        {
            return Ok(None);
        }
        self.json().map(Some)
    }

    pub fn empty(&mut self) -> Result<(), Error> {
        if serde_json::from_slice(&self.body).is_ok_and(|it| evidence::is_only_an_error(&it)) {
            return Err(self.unexpected("the reply reports an error"));
        }
        Ok(())
    }

    pub fn text(&mut self) -> Result<String, Error> {
        self.check_readable()?;
        Ok(charset::text(&self.origin.headers, &self.received).into())
    }

    /// Text that was asked for in place of JSON.
    pub fn other_text(&mut self) -> Result<String, Error> {
        if is_json(&self.media_type()) {
            return Err(self.unexpected(JSON_INSTEAD));
        }
        self.text()
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>, Error> {
        self.check_readable()?;
        Ok(self.received.to_vec())
    }

    pub fn download(&mut self) -> Result<Download, Error> {
        let ready = mem::take(&mut self.received);
        Ok(Download::new(
            self.origin.clone(),
            ready,
            self.unread.take(),
        ))
    }

    /// A file that was asked for in place of JSON.
    pub fn other_file(&mut self) -> Result<Download, Error> {
        let mut download = self.download()?;
        download.refuses_json = true;
        Ok(download)
    }

    /// The body of any success, be it a file or not.
    pub fn raw(&mut self) -> Result<Download, Error> {
        self.download().map(Download::unchecked)
    }
}

/// The `Content-Encoding`, if it names a compression that the transport has left in place.
pub(super) fn remaining_compression(headers: &HeaderMap) -> Option<&str> {
    const COMPRESSIONS: [&str; 5] = ["br", "compress", "deflate", "gzip", "zstd"];
    let is_compression = |name: &str| COMPRESSIONS.contains(&&*name.trim().to_lowercase());
    let encoding = headers.get(http::header::CONTENT_ENCODING)?.to_str().ok()?;
    encoding.split(',').any(is_compression).then_some(encoding)
}

fn is_json(media_type: &str) -> bool {
    media_type.ends_with("/json") || media_type.ends_with("+json")
}

impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply")
            .field("status", &self.origin.status)
            .finish_non_exhaustive()
    }
}
