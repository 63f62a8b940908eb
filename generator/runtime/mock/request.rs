//! A request as a mock received it.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use bytes::Bytes;
use http::{HeaderMap, Method, Uri};
use reqwest::Url;
use serde::de::Error;

use super::HasBody;
use crate::runtime::Upload;
use crate::runtime::describe::{Location, Operation};
use crate::runtime::request::{Body, Format, Request as Call};
use crate::runtime::wire::{self, Wire};

/// A request that reached a mock. `C` is its operation, where that is known.
pub struct Request<C = ()> {
    record: Arc<Record>,
    operation: PhantomData<fn() -> C>,
}

/// It does not hold the call, whose client would keep the mock alive for ever.
pub(super) struct Record {
    pub operation: &'static Operation,
    sent: http::Request<Bytes>,
    /// The body before it was written, since only JSON can be read back from the bytes.
    body: Body,
    /// Those of the path, and then those of the query.
    params: Vec<(String, String)>,
}

impl Record {
    pub fn new(call: &Call, mut sent: http::Request<Bytes>) -> Self {
        sent.extensions_mut().clear();
        let in_path = call.operation.path.split('{').skip(1).filter_map(|rest| {
            let (param, value) = call.argument(Location::Path, rest.split_once('}')?.0)?;
            Some((param.name.to_owned(), value.to_owned()))
        });
        let mut params: Vec<_> = in_path.collect();
        if let Ok(url) = Url::parse(&sent.uri().to_string()) {
            params.extend(url.query_pairs().into_owned());
        }
        Self {
            operation: call.operation,
            sent,
            body: call.body.clone(),
            params,
        }
    }
}

impl<C> Request<C> {
    pub(super) fn new(record: &Arc<Record>) -> Self {
        let (record, operation) = (Arc::clone(record), PhantomData);
        Self { record, operation }
    }

    /// The `operationId`.
    pub fn operation_id(&self) -> &'static str {
        self.record.operation.id
    }

    /// The method.
    pub fn method(&self) -> &Method {
        self.record.sent.method()
    }

    /// The URL, with its query.
    pub fn uri(&self) -> &Uri {
        self.record.sent.uri()
    }

    /// The headers, with any credentials.
    pub fn headers(&self) -> &HeaderMap {
        self.record.sent.headers()
    }

    /// A parameter of the path or the query, unescaped, by the name that the API gives it.
    /// Of one that is repeated, the first.
    pub fn param(&self, name: &str) -> Option<&str> {
        let (_, value) = self.record.params.iter().find(|(key, _)| key == name)?;
        Some(value)
    }

    /// The body as it was sent. Empty if there was none.
    pub fn bytes(&self) -> &[u8] {
        self.record.sent.body()
    }

    /// Reads the body as a model, or JSON as a `serde_json::Value`.
    ///
    /// # Errors
    ///
    /// If there is no body, or it is something else.
    pub fn body_as<T: Wire>(&self) -> Result<T, serde_json::Error> {
        let upload = Upload::from(self.record.sent.body().clone());
        match (&self.record.body, (&upload as &dyn Any).downcast_ref::<T>()) {
            (Body::Raw(..), Some(upload)) => Ok(upload.clone()),
            #[cfg(feature = "_forms")]
            (Body::Model(Format::Form(_), json), _) => wire::decode(json),
            #[cfg(feature = "_forms")]
            (Body::Model(Format::Multipart(.., files), json), _) => {
                files.clone().during(|| wire::decode(json))
            }
            _ if self.bytes().is_empty() => Err(Error::custom("the request has no body")),
            _ => wire::decode(self.bytes()),
        }
    }
}

impl<C: HasBody> Request<C> {
    /// Reads the body as the operation's own type, be it JSON, a form or a file.
    ///
    /// # Errors
    ///
    /// If the call left the body out, or a layer made something else of it.
    pub fn body(&self) -> Result<C::Body, serde_json::Error> {
        self.body_as()
    }
}

impl<C> Clone for Request<C> {
    fn clone(&self) -> Self {
        Self::new(&self.record)
    }
}

/// Leaves out the arguments, the headers and the body, which may hold secrets.
impl<C> fmt::Debug for Request<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operation = self.record.operation;
        write!(f, "{} {}", operation.method, operation.path)
    }
}
