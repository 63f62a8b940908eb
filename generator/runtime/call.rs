//! One call, from its arguments to its future. This is the only code that is generic over replies.

use std::fmt;
use std::future::pending;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::future::BoxFuture;
use http::header::ACCEPT;

use super::describe::{Operation, Param, Part};
use super::reply::{Check, Decoder};
#[cfg(feature = "_events")]
use super::request::Switch;
use super::request::{Body, Format, Request};
use super::upload::Files;
use super::wire::{self, Limit, Wire};
use super::{Client, Download, Error, Reply, Response, Text, Upload};

type Limits = &'static [Limit];

/// A request that has not been sent, and the way to read its reply.
///
/// A value that cannot be sent is remembered and reported when the call is awaited.
#[must_use]
pub struct Call<T> {
    pub(super) client: Client,
    pub(super) request: Box<Request>,
    pub(super) decode: Decoder<T>,
    check: Option<Check<T>>,
}

impl<T> Call<T> {
    pub fn new(client: &Client, operation: &'static Operation, decode: Decoder<T>) -> Self {
        Self {
            client: client.clone(),
            request: Request::new(&client.defaults, operation),
            decode,
            check: None,
        }
    }

    pub fn param<V: Wire>(mut self, param: Param, value: &V, limits: &'static [Limit]) -> Self {
        let violations = wire::check(value, self.limits_to_check(limits), param.name);
        self.request.set(param, value, violations);
        self
    }

    pub fn json<B: Wire>(self, media_type: Text, body: Option<&B>, limits: Limits) -> Self {
        self.model(Format::Json(media_type), body, limits)
    }

    #[cfg(feature = "_forms")]
    pub fn form<B: Wire>(self, body: Option<&B>, parts: &'static [Part]) -> Self {
        self.model(Format::Form(parts), body, &[])
    }

    #[cfg(feature = "_forms")]
    pub fn multipart<B: Wire>(self, body: Option<&B>, parts: &'static [Part]) -> Self {
        let format = Format::Multipart(parts, B::schema, Files::default());
        self.model(format, body, &[])
    }

    fn model<B: Wire>(mut self, format: Format, body: Option<&B>, limits: Limits) -> Self {
        if let Some(body) = body {
            let violations = wire::check(body, self.limits_to_check(limits), "$");
            self.request.set_body(Body::model(format, body), violations);
        }
        self
    }

    pub fn raw(mut self, media_type: &'static str, body: Option<&Upload>) -> Self {
        if let Some(upload) = body {
            let body = Body::Raw(media_type, upload.clone());
            self.request.set_body(Ok(body), Vec::new());
        }
        self
    }

    /// Names the member of the body that asks for a stream.
    #[cfg(feature = "_events")]
    pub fn switch(mut self, key: Text, needs_turning_off: bool, media_type: Text) -> Self {
        let value = needs_turning_off.then_some(false);
        self.request.switch = Some(Switch {
            key,
            value,
            media_type,
        });
        self
    }

    #[cfg(feature = "_events")]
    pub fn switch_on(mut self) -> Self {
        if let Some(switch) = &mut self.request.switch {
            switch.value = Some(true);
        }
        self
    }

    /// Lets an extension decline the decoded reply.
    pub fn checked(mut self, check: Check<T>) -> Self {
        self.check = Some(check);
        self
    }

    /// Notes what an input is about, such as its recipients, for the check to compare the reply with.
    pub fn about<V>(mut self, input: Option<&V>, list: fn(&V, &mut Vec<String>)) -> Self {
        if let Some(input) = input {
            let mut subjects = Vec::new();
            list(input, &mut subjects);
            self.request.subjects = Some(subjects.into());
        }
        self
    }

    /// `None` if the client checks no limits, unless the value must be a hash.
    pub fn limits_to_check(&self, limits: &'static [Limit]) -> Option<&'static [Limit]> {
        (self.request.defaults.check_limits || limits.contains(&Limit::HASH)).then_some(limits)
    }

    pub fn timeout(mut self, timeout: Duration) -> Self {
        (self.request.timeout, self.request.is_timeout_chosen) = (timeout, true);
        self
    }

    pub fn deadline(mut self, deadline: Duration) -> Self {
        self.request.deadline = Some(deadline);
        self
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.request.set_header(name, value);
        self
    }

    /// Asks for `media_type`, unless the call has an `Accept` header of its own.
    pub fn accept(self, media_type: &str) -> Self {
        if self.request.headers.contains_key(ACCEPT) {
            self
        } else {
            self.header(ACCEPT.as_str(), media_type)
        }
    }

    /// Sends it, and reads the reply in another way than the plain call.
    pub fn send_for<U>(self, decode: Decoder<U>) -> Sending<U> {
        Sending {
            unsent: Some((self.client, self.request)),
            reply: Box::pin(pending()),
            decode,
            check: None,
        }
    }

    pub fn send_for_download(mut self, decode: Decoder<Download>) -> Sending<Download> {
        self.request.is_streamed = true;
        self.send_for(decode)
    }

    pub fn send(self) -> Sending<T> {
        let (decode, check) = (self.decode, self.check);
        Sending {
            check,
            ..self.send_for(decode)
        }
    }
}

impl<T> Clone for Call<T> {
    fn clone(&self) -> Self {
        Self {
            client: self.client.clone(),
            request: self.request.clone(),
            ..*self
        }
    }
}

impl<T> fmt::Debug for Call<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.request.fmt(f)
    }
}

/// The future of a call. Dropping it gives the call up.
#[must_use = "a call does nothing until it is awaited"]
pub struct Sending<T> {
    /// It is sent at the first poll.
    unsent: Option<(Client, Box<Request>)>,
    reply: BoxFuture<'static, Result<Reply, Error>>,
    decode: Decoder<T>,
    check: Option<Check<T>>,
}

impl<T> Sending<T> {
    /// Gives the body of any success as it arrives, whatever the document declares.
    pub fn raw(mut self) -> Sending<Download> {
        if let Some((_, request)) = &mut self.unsent {
            request.is_streamed = true;
        }
        Sending {
            unsent: self.unsent,
            reply: self.reply,
            decode: |reply| Ok(reply.take_body(None)),
            check: None,
        }
    }

    /// Blocks the thread until the call is over.
    ///
    /// # Errors
    ///
    /// As for awaiting it.
    #[cfg(feature = "blocking")]
    pub fn blocking(self) -> Result<Response<T>, Error> {
        super::blocking::block_on(self)?
    }
}

impl<T> Future for Sending<T> {
    type Output = Result<Response<T>, Error>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        if let Some((client, request)) = self.unsent.take() {
            self.reply = client.send(request);
        }
        let mut reply = ready!(self.reply.as_mut().poll(context))?;
        Poll::Ready(reply.decode(self.decode, self.check))
    }
}

debug_only!(Sending<T>, |_| {});

/// Gives a wrapper of [`Call`] the methods that every call has.
macro_rules! call {
    ($name:ident, $output:ty) => {
        impl $name {
            /// For the `mockable!` of this call, which is in another module.
            #[cfg(feature = "mock")]
            pub(crate) const MOCKED: &'static $crate::runtime::describe::Operation =
                Self::OPERATION;

            /// Sends the call. Awaiting the call itself does the same.
            #[inline]
            pub fn send(self) -> $crate::runtime::Sending<$output> {
                self.0.send()
            }

            /// Sends the call and blocks the thread until it is over.
            #[cfg(feature = "blocking")]
            #[inline]
            pub fn send_blocking(
                self,
            ) -> ::std::result::Result<$crate::runtime::Response<$output>, $crate::runtime::Error>
            {
                self.0.send().blocking()
            }

            /// Sets the time for each attempt.
            #[inline]
            pub fn timeout(self, timeout: ::std::time::Duration) -> Self {
                Self(self.0.timeout(timeout))
            }

            /// Sets the time for the whole call, with its waits and retries.
            #[inline]
            pub fn deadline(self, deadline: ::std::time::Duration) -> Self {
                Self(self.0.deadline(deadline))
            }

            /// Sets a header, in place of any that has this name.
            #[inline]
            pub fn header(self, name: &str, value: &str) -> Self {
                Self(self.0.header(name, value))
            }
        }

        impl ::std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Debug::fmt(&self.0, f)
            }
        }

        impl ::std::future::IntoFuture for $name {
            type Output =
                ::std::result::Result<$crate::runtime::Response<$output>, $crate::runtime::Error>;
            type IntoFuture = $crate::runtime::Sending<$output>;

            #[inline]
            fn into_future(self) -> Self::IntoFuture {
                self.0.send()
            }
        }
    };
}

pub(crate) use call;
