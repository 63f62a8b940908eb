//! The client, and what its clones share.

mod builder;
mod env;

use std::sync::Arc;

pub use builder::ClientBuilder;
use futures_util::future::BoxFuture;

use super::error::Error;
use super::reply::Reply;
use super::request::{Defaults, Request};
use super::transport::{self, Sender};

/// The way in to the API.
///
/// Make one and clone it: clones are cheap, and share connections, tokens and rate limits.
#[derive(Clone)]
pub struct Client {
    pub(super) defaults: Arc<Defaults>,
    sender: Arc<Sender>,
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
        self.defaults.base_url.as_str()
    }

    pub(super) fn send(&self, request: Box<Request>) -> BoxFuture<'static, Result<Reply, Error>> {
        transport::send(Arc::clone(&self.sender), request)
    }
}

debug_only!(Client, |client| { base_url: client.base_url() });
