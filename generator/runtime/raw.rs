//! Calls to routes that the document does not have.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::{LazyLock, Mutex};

use http::Method;
use serde::Serialize;

use super::describe::{Operation, Param};
use super::request::Body;
use super::{Call, Client, Reply, Upload, call, lock};

impl Client {
    /// Calls a route that this crate has no method for, and gives the bytes of the reply.
    ///
    /// The call has the client's credentials, errors and retry rules. `path` follows the base URL,
    /// and shows in errors and traces, so its values are given apart: see [`RawCall::path`].
    pub fn raw_call(&self, method: Method, path: &'static str) -> RawCall {
        let operation = operation(method.as_str(), path, false);
        RawCall(Call::new(self, operation, Reply::bytes))
    }
}

/// A call from [`Client::raw_call`], to adjust and await.
#[derive(Clone)]
#[must_use = "a call does nothing until it is awaited"]
pub struct RawCall(Call<Vec<u8>>);

call!(RawCall, Vec<u8>);

#[cfg(feature = "mock")]
mod mock {
    use crate::runtime::describe::Operation;
    use crate::runtime::mock::mockable;

    impl super::RawCall {
        /// With no route, it stands for all raw calls.
        pub(super) const OPERATION: &'static Operation = &Operation {
            id: "raw",
            ..Operation::DEFAULT
        };
    }

    mockable!(super::RawCall, Vec<u8>, 200, bytes);
}

impl RawCall {
    /// Puts a value, escaped, in the place of `{name}` in the path.
    pub fn path(mut self, name: &'static str, value: impl Display) -> Self {
        let request = &mut self.0.request;
        if !request.operation.path.contains(&format!("{{{name}}}")) {
            request.fail(format!("the path has no `{{{name}}}`"));
        }
        request.set_text(Param::path(name), &value.to_string());
        self
    }

    /// Adds a value to the query. A name may be given more than once.
    pub fn query(mut self, name: &'static str, value: impl Display) -> Self {
        self.0.request.append(name, value.to_string());
        self
    }

    /// Sends a value as JSON.
    pub fn json(mut self, body: &(impl Serialize + ?Sized)) -> Self {
        let body = serde_json::to_vec(body).map(|json| Body::json("application/json", json));
        self.0.request.set_body(body, Vec::new());
        self
    }

    /// Sends bytes, a file or a stream, with the upload's media type.
    pub fn body(self, body: Upload) -> Self {
        Self(self.0.raw("*/*", Some(&body)))
    }

    /// Says whether sending the call twice is harmless, so that it may be retried when its outcome
    /// is in doubt. By default it is not, since even a GET may send a message or hand out a record once.
    pub fn repeatable(mut self, repeatable: bool) -> Self {
        let Operation { method, path, .. } = *self.0.request.operation;
        self.0.request.operation = operation(method, path, repeatable);
        self
    }
}

/// Describes a route once and for good. Paths are static, so a program has only so many.
fn operation(method: &str, path: &'static str, repeatable: bool) -> &'static Operation {
    type Key = (String, &'static str, bool);
    static KNOWN: LazyLock<Mutex<HashMap<Key, &Operation>>> = LazyLock::new(Mutex::default);
    let describe = || Operation {
        id: "raw",
        method: method.to_owned().leak(),
        path,
        repeatable,
        accept: "application/json, */*;q=0.8",
        ..Operation::DEFAULT
    };
    let mut known = lock(&KNOWN);
    let entry = known.entry((method.into(), path, repeatable));
    entry.or_insert_with(|| Box::leak(Box::new(describe())))
}
