//! Webhooks as arguments of axum's handlers.

use axum_core::extract::{FromRef, FromRequest, Request};
use axum_core::response::{IntoResponse, Response};
use bytes::Bytes;
use http::HeaderMap;

use super::{Rejection, read, signatures::Verifier};
use crate::runtime::wire::{Lenient, Wire};

/// An axum extractor that does what [`Verifier::receive`] does, with the verifier in the router's
/// state.
///
/// It answers 401 to a bad signature and 400 to a payload that cannot be read. It answers 413 to a
/// body over axum's `DefaultBodyLimit`, which is 2 MiB unless you set it, and reads no further.
#[derive(Clone)]
pub struct Verified<T>(pub Lenient<T>);

impl<T: Wire, S: Send + Sync> FromRequest<S> for Verified<T>
where
    Verifier: FromRef<S>,
{
    type Rejection = Rejection;

    async fn from_request(request: Request, state: &S) -> Result<Self, Rejection> {
        let (headers, body) = headers_and_body(request).await?;
        Verifier::from_ref(state).receive(&headers, body).map(Self)
    }
}

/// An axum extractor for an account that does not sign, which does what [`read`] does. It answers
/// 400 and 413 as [`Verified`] does.
///
/// Anyone who knows the URL can send such a request, so protect it in another way.
#[derive(Clone)]
pub struct Unverified<T>(pub Lenient<T>);

impl<T: Wire, S: Send + Sync> FromRequest<S> for Unverified<T> {
    type Rejection = Rejection;

    async fn from_request(request: Request, _: &S) -> Result<Self, Rejection> {
        let (headers, body) = headers_and_body(request).await?;
        read(&headers, body).map(Self)
    }
}

async fn headers_and_body(request: Request) -> Result<(HeaderMap, Bytes), Rejection> {
    let headers = request.headers().clone();
    let body = Bytes::from_request(request, &()).await;
    let body = body.map_err(|cause| Rejection {
        status: cause.status(),
        text: format!("the webhook's body cannot be read: {cause}"),
    })?;
    Ok((headers, body))
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        // The handler never runs, so this is all that tells of a wrong secret or a lost report.
        let status = self.status.as_u16();
        tracing::warn!(status, reason = self.text, "a webhook was refused");
        (self.status, self.text).into_response()
    }
}

debug_only!(Verified<T: Wire>, |webhook| { payload: webhook.0 });
debug_only!(Unverified<T: Wire>, |webhook| { payload: webhook.0 });
