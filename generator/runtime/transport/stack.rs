//! The way of one request: through the caller's layers, to the network or the caller's transport.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::task::{Context, Poll};

use futures_util::future::BoxFuture;
use http::{Request, Response};
use reqwest::{Body, Certificate, ResponseBuilderExt};
use tower_service::Service;

use super::middleware::{Attempt, BoxError, Transport};
use super::network::Network;
use crate::runtime::Error;
use crate::runtime::request::Request as Call;

/// A caller's layer, with its types erased.
pub type Layer = Arc<dyn Fn(Transport) -> Transport + Send + Sync>;

pub struct Stack {
    pub network: Arc<Network>,
    /// `None` without layers and transport. Requests then skip the conversion to `http`'s types.
    custom: Option<Transport>,
    /// Counts the requests that a layer made anew. Nothing tells which call each is for.
    rebuilt: Passes,
}

/// Records whether a request may have left the client.
#[derive(Clone, Default)]
pub struct Departure(Arc<AtomicBool>);

impl Departure {
    pub fn record(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn is_recorded(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }

    /// Whether the request has not left and never will, since nothing else holds it any more.
    pub fn is_ruled_out(&mut self) -> bool {
        Arc::get_mut(&mut self.0).is_some_and(|has_left| !*has_left.get_mut())
    }
}

impl Stack {
    /// The first of `layers` is the outermost.
    pub fn new(
        http: Option<reqwest::Client>,
        roots: Vec<Certificate>,
        transport: Option<Transport>,
        layers: &[Layer],
    ) -> Result<Self, Error> {
        let network = Arc::new(match (http, &transport) {
            (Some(_), _) if !roots.is_empty() => {
                let text = "`root_certificates` cannot change an `http_client`: add them to it";
                return Err(Error::config(text));
            }
            (Some(http), _) => Network::of_caller(http),
            (None, Some(_)) => Network::unused()?,
            (None, None) => Network::new(roots)?,
        });
        let rebuilt = Passes::default();
        let custom = (transport.is_some() || !layers.is_empty()).then(|| {
            let base = match transport {
                Some(transport) if layers.is_empty() => transport,
                transport => Transport::new(Bottom {
                    network: Arc::clone(&network),
                    transport,
                    rebuilt: rebuilt.clone(),
                }),
            };
            layers.iter().rfold(base, |inner, layer| layer(inner))
        });
        Ok(Self {
            network,
            custom,
            rebuilt,
        })
    }

    /// Whether requests pass through a layer or a transport of the caller's.
    pub fn is_custom(&self) -> bool {
        self.custom.is_some()
    }

    /// `mocked` is the call that the request belongs to, if the transport is a mock.
    pub async fn send(
        &self,
        mut request: reqwest::Request,
        attempt: Attempt,
        mocked: Option<&Arc<Call>>,
        departure: &mut Departure,
    ) -> Result<reqwest::Response, Error> {
        request.url_mut().set_fragment(None);
        match &self.custom {
            None => self.network.send(request, departure).await,
            Some(custom) => {
                Box::pin(self.send_through(custom, request, attempt, mocked, departure)).await
            }
        }
    }

    async fn send_through(
        &self,
        transport: &Transport,
        request: reqwest::Request,
        attempt: Attempt,
        mocked: Option<&Arc<Call>>,
        departure: &Departure,
    ) -> Result<reqwest::Response, Error> {
        let url = request.url().clone();
        let mut request = Request::try_from(request).map_err(Error::network)?;
        let passes = Passes::default();
        request.extensions_mut().insert(attempt);
        if let Some(call) = mocked {
            request.extensions_mut().insert(Arc::clone(call));
        }
        request.extensions_mut().insert(passes.clone());
        let rebuilt_before = self.rebuilt.count();
        let outcome = transport.send(request, &departure.0).await;
        let is_repeated = passes.count() > 1 || self.rebuilt.count() != rebuilt_before;
        let mut response = outcome.map_err(|cause| match cause.downcast::<Classified>() {
            Ok(classified) => classified.0.maybe_carried_out(is_repeated),
            Err(cause) => Error::middleware(cause),
        })?;
        if is_repeated {
            response.extensions_mut().insert(Repeated);
        }
        // Redirects are resolved against the URL, which reqwest keeps in a private extension.
        if let Some(extensions) = Response::builder().url(url).extensions_mut() {
            response.extensions_mut().extend(std::mem::take(extensions));
        }
        Ok(response.into())
    }
}

/// How often the layers have passed a request on. After a layer's own retry, a failure to connect
/// or a refusal says nothing about the earlier tries.
#[derive(Clone, Default)]
struct Passes(Arc<AtomicU32>);

impl Passes {
    fn count(&self) -> u32 {
        self.0.load(Ordering::SeqCst)
    }
}

/// Marks a response to a request that a layer may have sent before.
#[derive(Clone)]
pub struct Repeated;

/// An error from below the caller's layers. If they pass it on unchanged, it keeps its kind and
/// what it says of whether the request was sent.
#[derive(Debug)]
pub struct Classified(pub Error);

impl fmt::Display for Classified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Classified {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source()
    }
}

/// The service under the caller's layers: the caller's transport, or else the network.
struct Bottom {
    network: Arc<Network>,
    transport: Option<Transport>,
    rebuilt: Passes,
}

impl Service<Request<Body>> for Bottom {
    type Response = Response<Body>;
    type Error = BoxError;
    type Future = BoxFuture<'static, Result<Response<Body>, BoxError>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), BoxError>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        let (network, transport) = (Arc::clone(&self.network), self.transport.clone());
        let passes = request.extensions().get().unwrap_or(&self.rebuilt);
        passes.0.fetch_add(1, Ordering::SeqCst);
        Box::pin(async move {
            let mut departure = Departure::default();
            match transport {
                Some(transport) => transport.send(request, &departure.0).await,
                None => {
                    let request = request.try_into().map_err(Error::network);
                    let response = network.send(request.map_err(Classified)?, &mut departure);
                    Ok(response.await.map_err(Classified)?.into())
                }
            }
        })
    }
}
