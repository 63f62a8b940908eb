//! The seam at which a caller's tower layers and services take each request.

use std::any::Any;
use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};

use bytes::{Buf, Bytes};
use futures_util::future::BoxFuture;
use http::{Request, Response};
use http_body::{Frame, SizeHint};
use reqwest::Body;
use tower_service::Service;

use crate::runtime::lock;

/// An error of a layer or a transport.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;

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
pub struct Transport(Arc<dyn Erased>);

type Outcome = Result<Response<Body>, BoxError>;

trait Erased: Send + Sync {
    fn send<'a>(&'a self, request: Request<Body>, taken: &'a AtomicBool) -> BoxFuture<'a, Outcome>;
}

/// All requests go through one instance of the service, so it need not be `Clone` or `Sync`.
/// The lock is held until the service has taken the request, and not while it answers.
impl<S, B> Erased for tokio::sync::Mutex<S>
where
    S: Service<Request<Body>, Response = Response<B>, Error: Into<BoxError>, Future: Send> + Send,
    B: http_body::Body<Error: Into<BoxError>> + Send + 'static,
{
    fn send<'a>(&'a self, request: Request<Body>, taken: &'a AtomicBool) -> BoxFuture<'a, Outcome> {
        Box::pin(async move {
            let mut service = self.lock().await;
            poll_fn(|context| service.poll_ready(context).map_err(Into::into)).await?;
            taken.store(true, Ordering::SeqCst);
            let response = service.call(request);
            drop(service);
            Ok(response.await.map_err(Into::into)?.map(erase))
        })
    }
}

impl Transport {
    pub(crate) fn new<S, B>(service: S) -> Self
    where
        S: Service<Request<Body>, Response = Response<B>> + Send + 'static,
        S::Error: Into<BoxError>,
        S::Future: Send,
        B: http_body::Body<Error: Into<BoxError>> + Send + 'static,
    {
        Self(Arc::new(tokio::sync::Mutex::new(service)))
    }

    /// Sets `taken` when the service gets the request.
    pub(super) async fn send(&self, request: Request<Body>, taken: &AtomicBool) -> Outcome {
        self.0.send(request, taken).await
    }
}

impl<B> Service<Request<B>> for Transport
where
    B: http_body::Body<Error: Into<BoxError>> + Send + 'static,
{
    type Response = Response<Body>;
    type Error = BoxError;
    type Future = BoxFuture<'static, Outcome>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), BoxError>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<B>) -> Self::Future {
        let (transport, request) = (self.clone(), request.map(erase));
        Box::pin(async move { transport.send(request, &AtomicBool::new(false)).await })
    }
}

impl fmt::Debug for Transport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transport").finish_non_exhaustive()
    }
}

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
