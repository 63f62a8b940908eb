//! What a mock does with one request.

use std::marker::PhantomData;

use super::operation::Mockable;
use super::raw_answer::RawAnswer;
use crate::runtime::wire::Wire;

/// An answer to the operation `C`: a reply, an error status, or a failure of the connection.
///
/// If a status, header or body cannot be used, the call that gets the answer fails and says why.
#[must_use]
pub struct Answer<C> {
    pub(super) raw: RawAnswer,
    operation: PhantomData<fn() -> C>,
}

impl<C: Mockable> Answer<C> {
    /// A success, with the status that the API declares for it.
    pub fn reply(reply: C::Reply) -> Self {
        Self::of(C::write(reply))
    }

    /// This status, with no body.
    pub fn status(status: u16) -> Self {
        Self::of(RawAnswer::new(status))
    }

    /// The connection is lost after the request was sent, so it may have been carried out.
    pub fn disconnect() -> Self {
        Self::of(RawAnswer::Disconnect)
    }

    /// No connection can be made, so the request was not carried out.
    pub fn connect_error() -> Self {
        Self::of(RawAnswer::ConnectError)
    }

    /// No reply comes within the call's timeout, which passes at once.
    pub fn timeout() -> Self {
        Self::of(RawAnswer::Timeout)
    }

    /// Replaces the status, such as 200 by 207.
    pub fn with_status(self, status: u16) -> Self {
        Self::of(self.raw.status(status))
    }

    /// Sets a header, such as `Retry-After`.
    pub fn with_header(self, name: &str, value: &str) -> Self {
        Self::of(self.raw.header(name, value))
    }

    /// Sets the body to a model, such as the operation's error type, or to a `serde_json::Value`.
    pub fn with_json(self, body: impl Wire) -> Self {
        Self::of(self.raw.json(body, C::OPERATION))
    }

    /// Sets the body to these bytes, whatever the operation declares.
    pub fn with_body(self, body: impl Into<Vec<u8>>) -> Self {
        Self::of(self.raw.bytes(body.into(), C::OPERATION))
    }

    pub(in crate::runtime) fn of(raw: RawAnswer) -> Self {
        let operation = PhantomData;
        Self { raw, operation }
    }
}

impl<C> Clone for Answer<C> {
    fn clone(&self) -> Self {
        let (raw, operation) = (self.raw.clone(), PhantomData);
        Self { raw, operation }
    }
}

debug_only!(Answer<C>, |_| {});
