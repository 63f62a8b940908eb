//! The settings of a client.

use std::sync::Arc;
use std::time::Duration;

use http::{HeaderMap, Request, Response};
use reqwest::{Body, Certificate};
use tower_service::Service;

use super::{Client, env};
use crate::runtime::auth::{Auth, Authenticator};
use crate::runtime::error::{BoxError, Error};
use crate::runtime::leniency::Leniency;
use crate::runtime::pacing::{Pacer, Pacing};
use crate::runtime::request::{BaseUrl, Defaults, parse_header};
use crate::runtime::transport::{Layer, Network, Retry, Sender, Stack, Stage, Transport};
use crate::service::SERVICE;

/// Collects the settings of a [`Client`]. Mistakes are reported by [`build`](Self::build).
#[derive(Clone, Default)]
#[must_use]
pub struct ClientBuilder {
    base_url: Option<String>,
    token_url: Option<String>,
    auth: Option<Auth>,
    http: Option<reqwest::Client>,
    roots: Roots,
    transport: Option<Transport>,
    layers: Vec<Layer>,
    headers: Vec<(String, String)>,
    timeout: Option<Duration>,
    deadline: Option<Duration>,
    retry: Retry,
    pacing: Pacing,
    max_reply_size: Option<usize>,
    ignores_limits: bool,
    /// Whether the transport is a mock.
    pub(in crate::runtime) is_mock: bool,
    strict_replies: bool,
}

/// The PEM texts of the authorities that TLS is to trust besides the system's.
#[derive(Clone)]
struct Roots(Vec<Vec<u8>>);

impl Default for Roots {
    fn default() -> Self {
        // This cannot wait for `build`, since the caller may first make a client for `http_client`.
        if let Some(prepare_tls) = SERVICE.prepare_tls {
            prepare_tls();
        }
        Self(Vec::new())
    }
}

impl ClientBuilder {
    /// Starts from the environment, whose variables begin with the API's prefix.
    ///
    /// `…_BASE_URL` is optional. Credentials come from `…_API_KEY`, `…_BEARER_TOKEN`,
    /// `…_CLIENT_ID` with `…_CLIENT_SECRET`, and `…_USERNAME` with `…_PASSWORD`.
    ///
    /// # Errors
    ///
    /// If the API takes credentials and none are set, or only half of a pair is.
    pub fn from_env() -> Result<Self, Error> {
        Ok(Self {
            base_url: env::variable("BASE_URL")?,
            auth: env::auth()?,
            ..Self::default()
        })
    }

    /// Sets where calls go. A host without a scheme gets `https://`, and a path is kept.
    pub fn base_url(mut self, url: impl AsRef<str>) -> Self {
        self.base_url = Some(url.as_ref().to_owned());
        self
    }

    /// Sets the credentials.
    pub fn auth(mut self, auth: Auth) -> Self {
        self.auth = Some(auth);
        self
    }

    /// Sets where OAuth 2 tokens are fetched, in place of the URL that the API declares.
    pub fn token_url(mut self, url: impl AsRef<str>) -> Self {
        self.token_url = Some(url.as_ref().to_owned());
        self
    }

    /// Sets the time for each attempt, from connecting to the end of a buffered reply, and for each
    /// pause in a download. The default is 30 seconds, and one more for each 100 kB of an
    /// [`Upload`](crate::Upload) whose size is known.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Sets the time for each whole call, with its waits and retries. The default is the timeout
    /// plus 90 seconds.
    pub fn deadline(mut self, deadline: Duration) -> Self {
        self.deadline = Some(deadline);
        self
    }

    /// Sets how often and how soon a failed call is tried again.
    pub fn retry(mut self, retry: Retry) -> Self {
        self.retry = retry;
        self
    }

    /// Sets how calls are kept within the API's rate limits.
    pub fn pacing(mut self, pacing: Pacing) -> Self {
        self.pacing = pacing;
        self
    }

    /// Sets the most bytes of a reply that are held in memory, counted after any compression is
    /// undone. The default is 64 MiB.
    pub fn max_reply_size(mut self, bytes: usize) -> Self {
        self.max_reply_size = Some(bytes);
        self
    }

    /// Sets whether a request that breaks the API's declared limits is refused before it is sent.
    /// The default is `true`.
    pub fn check_limits(mut self, check: bool) -> Self {
        self.ignores_limits = !check;
        self
    }

    /// Sets whether a reply that differs from the document is an error. The default is `false`:
    /// it is read as far as it can be, and lists its [deviations](crate::Response::deviations).
    pub fn strict_replies(mut self, strict: bool) -> Self {
        self.strict_replies = strict;
        self
    }

    /// Replaces the `User-Agent`, which is this crate's name and version.
    pub fn user_agent(self, user_agent: impl AsRef<str>) -> Self {
        self.header("user-agent", user_agent)
    }

    /// Sets a header on every call.
    pub fn header(mut self, name: impl AsRef<str>, value: impl AsRef<str>) -> Self {
        self.headers
            .push((name.as_ref().to_owned(), value.as_ref().to_owned()));
        self
    }

    /// Trusts the certificate authorities in this PEM text, besides those of the system.
    pub fn root_certificates(mut self, pem: impl AsRef<[u8]>) -> Self {
        self.roots.0.push(pem.as_ref().to_vec());
        self
    }

    /// Sends through your own client, for a proxy, a client certificate or a shared pool.
    ///
    /// Build it with `.redirect(reqwest::redirect::Policy::none())`. Otherwise it follows a 303, and
    /// a POST's 301 or 302, before this crate sees them, and may take credentials to other origins.
    /// Its connections are driven by the runtime that opened them, so use it on one runtime only.
    pub fn http_client(mut self, client: reqwest::Client) -> Self {
        self.http = Some(client);
        self
    }

    /// Wraps a tower layer around the sending of each request. The first one added is the outermost.
    ///
    /// A layer sees each attempt and each redirect, with its credentials, and finds an
    /// [`Attempt`](crate::runtime::exports::middleware::Attempt) in the request's extensions.
    /// Retries and pacing stay outside it. After an error of its own, the request counts as
    /// possibly carried out, unless the error came from `poll_ready`.
    pub fn layer<L, B>(mut self, layer: L) -> Self
    where
        L: tower_layer::Layer<Transport> + Send + Sync + 'static,
        L::Service: Service<Request<Body>, Response = Response<B>, Error: Into<BoxError>, Future: Send>
            + Send
            + 'static,
        B: http_body::Body<Error: Into<BoxError>> + Send + 'static,
    {
        let wrap = move |inner| Transport::new(layer.layer(inner), Stage::InLayer);
        self.layers.push(Arc::new(wrap));
        self
    }

    /// Sends all requests to a tower service in place of the network, such as an axum `Router`.
    ///
    /// After an error of the service, the request counts as possibly carried out, unless the error
    /// came from `poll_ready`.
    pub fn transport<S, B>(mut self, service: S) -> Self
    where
        S: Service<Request<Body>, Response = Response<B>, Error: Into<BoxError>, Future: Send>
            + Send
            + 'static,
        B: http_body::Body<Error: Into<BoxError>> + Send + 'static,
    {
        self.transport = Some(Transport::new(service, Stage::Sent));
        // Whatever takes a mock's place may be a real server, which must not be hurried.
        self.is_mock = false;
        self
    }

    /// Makes the client. Nothing is sent yet.
    ///
    /// # Errors
    ///
    /// If a setting cannot be used, or TLS cannot be set up.
    pub fn build(self) -> Result<Client, Error> {
        let base_url = BaseUrl::new(self.base_url.as_deref()).map_err(Error::config)?;
        let mut headers = HeaderMap::new();
        let user_agent = ("user-agent".into(), SERVICE.user_agent.into());
        for (name, value) in [user_agent].iter().chain(&self.headers) {
            let (name, value) = parse_header(name, value).map_err(Error::config)?;
            let too_many = |_| Error::config("there are too many headers");
            headers.try_insert(name, value).map_err(too_many)?;
        }
        let mut roots = Vec::new();
        for pem in &self.roots.0 {
            let found = Certificate::from_pem_bundle(pem).unwrap_or_default();
            if found.is_empty() {
                let text = "`root_certificates` takes the text of certificates in PEM form";
                return Err(Error::config(text));
            }
            roots.extend(found);
        }
        let network = || Network::new(self.http, roots);
        let defaults = Arc::new(Defaults {
            base_url,
            token_url: self.token_url,
            headers,
            timeout: self.timeout.unwrap_or(Duration::from_secs(30)),
            is_timeout_chosen: self.timeout.is_some(),
            deadline: self.deadline,
            check_limits: !self.ignores_limits,
            leniency: Leniency::new(self.strict_replies),
            is_mock: self.is_mock,
        });
        let sender = Arc::new(Sender {
            authenticator: Authenticator::new(self.auth, &defaults)?,
            pacer: Pacer::new(self.pacing, SERVICE.operations).map_err(Error::config)?,
            stack: Stack::new(network, self.transport, &self.layers)?,
            retry: self.retry,
            max_reply_size: self.max_reply_size.unwrap_or(64 << 20),
        });
        Ok(Client { defaults, sender })
    }
}

// Leaves out the URLs and headers, which have not been checked for secrets.
debug_only!(ClientBuilder, |builder| {
    auth: builder.auth,
    timeout: builder.timeout,
    deadline: builder.deadline,
    retry: builder.retry,
    pacing: builder.pacing,
});
