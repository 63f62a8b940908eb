//! The way of one request: through the caller's layers, to the network or the caller's transport.

use std::fmt;
use std::pin::pin;
use std::sync::Arc;
use std::time::Instant;

use reqwest::{Response, ResponseBuilderExt};

use super::middleware::{Attempt, Transport};
use super::network::Network;
use super::task::Timer;
use super::tracker::{Stage, Tracker};
use crate::runtime::error::Error;
use crate::runtime::request::{Body, Head, Request};

/// A caller's layer, with its types erased.
pub type Layer = Arc<dyn Fn(Transport) -> Transport + Send + Sync>;

pub struct Stack {
    /// `None` if the caller's transport takes its place.
    network: Option<Arc<Network>>,
    outermost: Transport,
    /// Whether requests pass through code of the caller's. Otherwise they go straight to the
    /// network, and skip the conversion to `http`'s types.
    pub is_custom: bool,
    /// Counts the requests that a layer made anew, without a tracker. Any call may be theirs.
    untracked: Tracker,
}

impl Stack {
    /// The first of `layers` is the outermost. The network is made only if there is no `transport`.
    pub fn new(
        network: impl FnOnce() -> Result<Network, Error>,
        transport: Option<Transport>,
        layers: &[Layer],
    ) -> Result<Self, Error> {
        let (network, last) = if let Some(transport) = transport {
            (None, transport)
        } else {
            let network = Arc::new(network()?);
            (Some(Arc::clone(&network)), as_transport(network))
        };
        let untracked = Tracker::default();
        let fallback = untracked.clone();
        let counting = Transport::from_fn(move |request| {
            request.extensions().get().unwrap_or(&fallback).count_send();
            last.send(request)
        });
        Ok(Self {
            is_custom: network.is_none() || !layers.is_empty(),
            network,
            outermost: layers.iter().rfold(counting, |inner, layer| layer(inner)),
            untracked,
        })
    }

    /// Sends one request of attempt `number`. It also says whether a layer may have sent it twice,
    /// in which case a refusal says nothing about the first time.
    pub async fn send(
        &self,
        call: &Arc<Request>,
        number: u32,
        head: Head,
        body: &Body,
        timer: Timer,
    ) -> Result<(Response, bool), Error> {
        // Only TLS can agree on HTTP/2.
        let encrypted_since = (head.url().scheme() == "https").then(Instant::now);
        let (tracker, untracked_before) = (Tracker::default(), self.untracked.sends());
        let sending = async {
            let request = body.attach(head).await.map_err(Error::invalid)?;
            match &self.network {
                Some(network) if !self.is_custom => network.send(request, &tracker).await,
                _ => Box::pin(self.send_through(call, number, request, &tracker)).await,
            }
        };
        // The request is dropped at the end of this statement, and its tracker with it.
        let outcome = timer.run(pin!(sending)).await;
        let is_unsent = tracker.is_given_up_unsent();
        let is_repeated = tracker.sends() > 1 || self.untracked.sends() != untracked_before;
        let outcome = outcome.unwrap_or_else(|timeout| {
            if let (Some(network), Some(since), false) = (&self.network, encrypted_since, is_unsent)
            {
                network.reconnect_if_silent(since.elapsed());
            }
            Err(timeout.maybe_carried_out(true))
        });
        let with_doubt = |error: Error| {
            error
                .unless_unsent(is_unsent)
                .maybe_carried_out(is_repeated)
        };
        Ok((outcome.map_err(with_doubt)?, is_repeated))
    }

    async fn send_through(
        &self,
        call: &Arc<Request>,
        number: u32,
        request: reqwest::Request,
        tracker: &Tracker,
    ) -> Result<Response, Error> {
        let url = request.url().clone();
        let mut request = http::Request::try_from(request).map_err(Error::network)?;
        let extensions = request.extensions_mut();
        extensions.insert(tracker.clone());
        extensions.insert(Attempt {
            operation_id: call.operation.id,
            number,
        });
        if call.defaults.is_mock {
            extensions.insert(Arc::clone(call));
        }
        let mut response = (self.outermost.send(request).await).map_err(|cause| {
            (cause.downcast::<Classified>()).map_or_else(Error::middleware, |ours| ours.0)
        })?;
        // Redirects are resolved against the URL, which reqwest keeps in a private extension.
        if let Some(extensions) = http::Response::builder().url(url).extensions_mut() {
            response.extensions_mut().extend(std::mem::take(extensions));
        }
        Ok(response.into())
    }
}

/// The network, as the service under the caller's layers.
fn as_transport(network: Arc<Network>) -> Transport {
    Transport::from_fn(move |mut request| {
        let network = Arc::clone(&network);
        Box::pin(async move {
            let tracker: Tracker = request.extensions_mut().remove().unwrap_or_default();
            tracker.enter(Stage::Waiting);
            let request = request.try_into().map_err(Error::network);
            let response = network.send(request.map_err(Classified)?, &tracker).await;
            Ok(response.map_err(Classified)?.into())
        })
    })
}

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
