//! An answer as the network would give it.

use bytes::Bytes;
use http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use http::{Response, StatusCode};
use reqwest::Body;

use crate::runtime::describe::Operation;
use crate::runtime::error::Kind;
use crate::runtime::request::{Request, parse_header};
use crate::runtime::wire::{self, Wire};
use crate::runtime::{Download, Error};

/// An `Answer` without its operation's type.
#[derive(Clone)]
pub enum RawAnswer {
    Response(Response<Bytes>),
    Disconnect,
    ConnectError,
    Timeout,
    /// A mistake in the test, and what it is.
    Invalid(String),
}

/// The writers of bodies. Each is the inverse of a reader of `Reply`.
impl RawAnswer {
    pub fn empty(self, (): (), _: &Operation) -> Self {
        self
    }

    pub fn json(self, value: impl Wire, operation: &Operation) -> Self {
        match wire::encode(&value) {
            Ok(json) => (self.bytes(json, operation)).header("content-type", "application/json"),
            Err(cause) => Self::unwritable(&cause),
        }
    }

    pub fn optional_json(self, value: Option<impl Wire>, operation: &Operation) -> Self {
        match value {
            Some(value) => self.json(value, operation),
            None => self.status(operation.bodiless.first().copied().unwrap_or(204)),
        }
    }

    /// Keeps the status, which is what tells the variants of a reply apart.
    pub fn json_if_any(self, value: Option<impl Wire>, operation: &Operation) -> Self {
        (value.into_iter()).fold(self, |answer, value| answer.json(value, operation))
    }

    pub fn text(self, text: String, operation: &Operation) -> Self {
        (self.bytes(text.into(), operation)).of_declared_type(operation, "text/plain")
    }

    pub fn file(self, file: Vec<u8>, operation: &Operation) -> Self {
        (self.bytes(file, operation)).of_declared_type(operation, "application/octet-stream")
    }

    /// For a variant that holds a file. Only a call makes a `Download`, and it can be read only once.
    pub fn download(self, _: Download, _: &Operation) -> Self {
        Self::Invalid("give a file as `Answer::status(200).with_body(bytes)`".into())
    }

    pub fn bytes(self, body: Vec<u8>, _: &Operation) -> Self {
        self.change(|response| {
            (response.headers_mut()).insert(CONTENT_LENGTH, body.len().into());
            *response.body_mut() = body.into();
            Ok(())
        })
    }
}

impl RawAnswer {
    pub fn new(status: u16) -> Self {
        Self::Response(Response::default()).status(status)
    }

    pub fn unwritable(cause: &serde_json::Error) -> Self {
        Self::Invalid(format!("its body cannot be written: {cause}"))
    }

    pub(super) fn status(self, status: u16) -> Self {
        self.change(|response| {
            let parsed = StatusCode::from_u16(status);
            *response.status_mut() = parsed.map_err(|_| format!("{status} is not a status"))?;
            Ok(())
        })
    }

    pub(super) fn header(self, name: &str, value: &str) -> Self {
        self.change(|response| {
            let (name, value) = parse_header(name, value)?;
            let replaced = response.headers_mut().try_insert(name, value);
            replaced.map(drop).map_err(|cause| cause.to_string())
        })
    }

    /// Sets the first media type that the operation accepts, but for JSON and ranges.
    fn of_declared_type(self, operation: &Operation, fallback: &str) -> Self {
        let mut accepted = operation.accept.split(", ");
        let declared = accepted.find(|range| !range.contains('*') && !range.contains("json"));
        self.header(CONTENT_TYPE.as_str(), declared.unwrap_or(fallback))
    }

    fn change(self, change: impl FnOnce(&mut Response<Bytes>) -> Result<(), String>) -> Self {
        match self {
            Self::Response(mut response) => {
                change(&mut response).map_or_else(Self::Invalid, |()| Self::Response(response))
            }
            Self::Invalid(_) => self,
            _ => Self::Invalid("a failed connection has no status, header or body".into()),
        }
    }

    /// What the network would give for it.
    pub(super) fn play(self, call: &Request) -> Result<Response<Body>, Error> {
        const DROPPED: &str = "the exchange broke off: the mock dropped the connection";
        match self {
            Self::Response(response) => Ok(response.map(Body::from)),
            Self::Disconnect => Err(Error::new(Kind::Interrupted, DROPPED).maybe_carried_out(true)),
            Self::ConnectError => Err(Error::new(Kind::Connect, "cannot connect to the mock")),
            Self::Timeout => Err(Error::timeout(call.timeout).maybe_carried_out(true)),
            Self::Invalid(cause) => Err(Error::config(format!(
                "the mock's answer for `{}` cannot be used: {cause}",
                call.operation.id
            ))),
        }
    }
}
