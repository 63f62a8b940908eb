//! The seam at which a caller's tower layers and services take each request.

use std::any::Any;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};

use bytes::{Buf, Bytes};
use futures_util::future::BoxFuture;
use http::{Request, Response};
use http_body::{Frame, SizeHint};
use reqwest::Body;
use tower_service::Service;

use super::tracker::{Stage, Tracker};
use crate::runtime::error::BoxError;
use crate::runtime::lock;

/// What a request is for. Layers and transports find it with `request.extensions().get()`.
#[derive(Debug, Clone, Copy)]
pub struct Attempt {
    pub(crate) operation_id: &'static str,
    pub(crate) number: u32,
}

impl Attempt {
    /// The `operationId`. It is `raw` for a raw call, and `oauth2-token` for fetching a token.
    pub fn operation_id(&self) -> &'static str {
        self.operation_id
    }

    /// Counted from 1 within a call. The redirects of an attempt share its number.
    pub fn number(&self) -> u32 {
        self.number
    }
}

/// The service that a layer wraps: the later layers, and then the network or your own transport.
///
/// It is always ready. A request waits in its future until the service inside is ready.
#[derive(Clone)]
pub struct Transport(Arc<dyn Fn(Request<Body>) -> Answering + Send + Sync>);

type Answering = BoxFuture<'static, Result<Response<Body>, BoxError>>;

impl Transport {
    /// A request enters `stage` when the service takes it.
    ///
    /// All requests go through one instance of the service, so it need not be `Clone` or `Sync`.
    /// The lock is held until the service has taken the request, and not while it answers.
    pub(crate) fn new<S, B>(service: S, stage: Stage) -> Self
    where
        S: Service<Request<Body>, Response = Response<B>> + Send + 'static,
        S::Error: Into<BoxError>,
        S::Future: Send,
        B: http_body::Body<Error: Into<BoxError>> + Send + 'static,
    {
        let service = Arc::new(tokio::sync::Mutex::new(service));
        Self::from_fn(move |request| {
            let service = Arc::clone(&service);
            Box::pin(async move {
                let tracker: Tracker = request.extensions().get().cloned().unwrap_or_default();
                tracker.enter(Stage::Waiting);
                let mut service = service.lock().await;
                poll_fn(|context| service.poll_ready(context).map_err(Into::into)).await?;
                tracker.enter(stage);
                let response = service.call(request);
                drop(service);
                Ok(response.await.map_err(Into::into)?.map(erase))
            })
        })
    }

    pub(crate) fn from_fn(
        send: impl Fn(Request<Body>) -> Answering + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(send))
    }

    pub(super) fn send(&self, request: Request<Body>) -> Answering {
        (self.0)(request)
    }
}

impl<B> Service<Request<B>> for Transport
where
    B: http_body::Body<Error: Into<BoxError>> + Send + 'static,
{
    type Response = Response<Body>;
    type Error = BoxError;
    type Future = Answering;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), BoxError>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<B>) -> Self::Future {
        self.send(request.map(erase))
    }
}

debug_only!(Transport, |_| {});

/// Makes a [`Body`] of any body. One that is a `Body` already stays as it is, so that
/// `Body::as_bytes` works in every layer.
fn erase<B: http_body::Body<Error: Into<BoxError>> + Send + 'static>(mut body: B) -> Body {
    match (&mut body as &mut dyn Any).downcast_mut::<Body>() {
        Some(body) => std::mem::take(body),
        None => Body::wrap(SyncBody(Mutex::new(Box::pin(body)))),
    }
}

/// `Body` needs its content to be `Sync`, which axum's body is not.
struct SyncBody<B>(Mutex<Pin<Box<B>>>);

impl<B: http_body::Body> http_body::Body for SyncBody<B> {
    type Data = Bytes;
    type Error = B::Error;

    fn poll_frame(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, B::Error>>> {
        let body = (self.get_mut().0.get_mut()).unwrap_or_else(PoisonError::into_inner);
        (body.as_mut().poll_frame(context))
            .map_ok(|frame| frame.map_data(|mut data| data.copy_to_bytes(data.remaining())))
    }

    fn is_end_stream(&self) -> bool {
        lock(&self.0).is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        lock(&self.0).size_hint()
    }
}
