//! A successful reply, and the ways to read it.

mod deviations;
mod download;
mod evidence;
mod response;

use std::sync::Arc;
use std::time::Duration;
use std::{fmt, mem};

use bytes::Bytes;
use http::{HeaderMap, StatusCode};

pub(super) use deviations::Leniency;
pub use download::Download;
pub use evidence::reports_error;
pub use response::Response;

use super::Error;
use super::describe::Operation;
use super::error::secrets::Secrets;
use super::transport::remaining_compression;
use super::wire::{self, Deviation, Lenient, Wire};

pub type Decoder<T> = fn(&mut Reply) -> Result<T, Error>;

pub struct Reply {
    pub(super) origin: Origin,
    body: Bytes,
    /// In place of the body, for a status that is streamed.
    unread: Option<Box<reqwest::Response>>,
    /// Those of the latest reading as JSON.
    deviations: Vec<Deviation>,
}

/// Where a body came from, and the bounds on reading it.
#[derive(Clone)]
pub(super) struct Origin {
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
            .in_call(self.operation, self.attempts)
    }
}

impl Reply {
    pub(super) fn buffered(origin: Origin, body: Bytes) -> Self {
        Self {
            origin,
            body,
            unread: None,
            deviations: Vec::new(),
        }
    }

    pub(super) fn streamed(origin: Origin, response: reqwest::Response) -> Self {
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
            self.deviations,
        ))
    }

    pub(super) fn undecodable(&self, cause: &dyn fmt::Display) -> Error {
        (self.origin).explain(
            Error::decode(&cause.to_string(), &self.origin.secrets.texts()),
            self.body.clone(),
        )
    }

    fn content(&self) -> Result<&[u8], Error> {
        if let Some(encoding) = remaining_compression(&self.origin.headers)
            && !self.body.is_empty()
        {
            return Err(self.undecodable(&format!("it is compressed with {encoding}")));
        }
        match self.unread {
            Some(_) => Err(self.undecodable(&"this status is declared as a download")),
            None => Ok(&self.body),
        }
    }

    /// The body without a byte-order mark, which some servers send and JSON forbids.
    pub(super) fn json_text(&self) -> Result<&[u8], Error> {
        let body = self.content()?;
        Ok(body
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(body)
            .trim_ascii_end())
    }

    pub fn status(&self) -> u16 {
        self.origin.status.as_u16()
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
                let read = read.map_err(|cause| self.unreadable(&cause))?;
                self.deviations = read.deviations;
                return Ok(read.value);
            }
        };
        stand_in.ok_or_else(|| self.undecodable(&"the body is empty"))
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
        Ok(())
    }

    pub fn text(&mut self) -> Result<String, Error> {
        Ok(String::from_utf8_lossy(self.content()?).into())
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>, Error> {
        Ok(self.content()?.to_vec())
    }

    pub fn download(&mut self) -> Result<Download, Error> {
        let ready = mem::take(&mut self.body);
        Ok(Download::new(
            self.origin.clone(),
            ready,
            self.unread.take(),
        ))
    }
}

impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply")
            .field("status", &self.origin.status)
            .finish_non_exhaustive()
    }
}
