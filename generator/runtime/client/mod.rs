//! The client, and what its clones share.

mod base_url;
mod builder;
mod env;

use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use http::HeaderMap;

pub(super) use base_url::BaseUrl;
pub use builder::ClientBuilder;

use super::Error;
use super::auth::Authenticator;
use super::pacing::Pacer;
use super::reply::Leniency;
use super::transport::Retry;
use super::transport::stack::Stack;

/// The way in to the API.
///
/// Make one and clone it: clones are cheap, and share connections, tokens and rate limits.
#[derive(Clone)]
pub struct Client {
    pub(super) shared: Arc<Shared>,
}

pub(super) struct Shared {
    pub stack: Stack,
    pub base_url: BaseUrl,
    pub authenticator: Authenticator,
    pub headers: HeaderMap,
    pub timeout: Duration,
    pub deadline: Option<Duration>,
    pub retry: Retry,
    pub pacer: Pacer,
    pub max_reply_size: usize,
    pub check_limits: bool,
    /// Whether a mock answers, so that no call waits.
    pub is_mock: bool,
    pub leniency: Arc<Leniency>,
    /// The operations whose deprecation has been logged.
    pub deprecated: Mutex<HashSet<&'static str>>,
}

impl Client {
    /// Starts from the default settings.
    pub fn builder() -> ClientBuilder {
        ClientBuilder::default()
    }

    /// A client with the base URL and credentials of [`ClientBuilder::from_env`].
    ///
    /// # Errors
    ///
    /// If no credentials are set, or a value cannot be used.
    pub fn from_env() -> Result<Self, Error> {
        ClientBuilder::from_env()?.build()
    }

    /// Where calls go, without a slash at the end.
    pub fn base_url(&self) -> &str {
        self.shared.base_url.as_str()
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("base_url", &self.base_url())
            .finish_non_exhaustive()
    }
}
