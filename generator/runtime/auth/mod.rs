//! Credentials as the caller gives them.

mod authenticator;
mod cache;
mod credentials;
mod token;

#[cfg(test)]
mod tests;

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::future::{BoxFuture, FutureExt, TryFutureExt};

pub(super) use authenticator::{Authenticator, Authorization, Renewals};
#[cfg(feature = "mock")]
pub(super) use token::FETCH_TOKEN;

use super::error::BoxError;

/// Credentials for a [`Client`](crate::Client). `Debug` shows only their kind.
///
/// A call whose operation accepts none of them fails before it is sent.
#[derive(Debug, Clone)]
pub struct Auth(Vec<Given>);

#[derive(Clone)]
enum Given {
    ApiKey { scheme: Option<String>, key: String },
    Basic { username: String, password: String },
    Bearer(String),
    OAuth2(Grant),
    Provider(Arc<AssertUnwindSafe<Box<Provider>>>),
}

/// What a client says of itself in order to get an OAuth 2 token.
#[derive(Clone)]
struct Grant {
    id: String,
    secret: String,
    scopes: Vec<String>,
}

/// It is held in `AssertUnwindSafe`, which keeps `Auth` usable with `catch_unwind`.
type Provider = dyn Fn() -> BoxFuture<'static, Result<Auth, BoxError>> + Send + Sync;

impl Auth {
    /// An API key. Any prefix that the API wants before it is added for you.
    pub fn api_key(key: impl Into<String>) -> Self {
        let key = key.into();
        Self(vec![Given::ApiKey { scheme: None, key }])
    }

    /// A key for one of several schemes, by the name that the API's document gives the scheme.
    pub fn api_key_for(scheme: impl Into<String>, key: impl Into<String>) -> Self {
        let (scheme, key) = (Some(scheme.into()), key.into());
        Self(vec![Given::ApiKey { scheme, key }])
    }

    /// HTTP Basic.
    pub fn basic(username: impl Into<String>, password: impl Into<String>) -> Self {
        let (username, password) = (username.into(), password.into());
        Self(vec![Given::Basic { username, password }])
    }

    /// A bearer token that you obtained yourself. It is never renewed.
    pub fn bearer(token: impl Into<String>) -> Self {
        Self(vec![Given::Bearer(token.into())])
    }

    /// OAuth 2 client credentials.
    ///
    /// A token is fetched when first needed and shared by all calls. It is renewed before it
    /// expires, and once when a call is answered with 401.
    pub fn oauth2(client_id: impl Into<String>, client_secret: impl Into<String>) -> Self {
        Self::oauth2_with_scopes(client_id, client_secret, [""; 0])
    }

    /// Like [`oauth2`](Self::oauth2), and asks for these scopes.
    pub fn oauth2_with_scopes(
        client_id: impl Into<String>,
        client_secret: impl Into<String>,
        scopes: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let (id, secret) = (client_id.into(), client_secret.into());
        let scopes = scopes.into_iter().map(Into::into).collect();
        Self(vec![Given::OAuth2(Grant { id, secret, scopes })])
    }

    /// Credentials of any kind that your own function fetches, from a vault for example.
    ///
    /// It is asked when a call first needs them, and again after a 401. The call is then sent once
    /// more. Concurrent calls share one answer, which must come within the client's timeout.
    pub fn from_fn<F, E>(provider: impl Fn() -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<Self, E>> + Send + 'static,
        E: Into<BoxError> + 'static,
    {
        let provider: Box<Provider> = Box::new(move || provider().map_err(Into::into).boxed());
        Self(vec![Given::Provider(Arc::new(AssertUnwindSafe(provider)))])
    }

    /// Both sets of credentials. A call sends only what its operation needs, and prefers `self`.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl fmt::Debug for Given {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ApiKey { .. } => "ApiKey",
            Self::Basic { .. } => "Basic",
            Self::Bearer(_) => "Bearer",
            Self::OAuth2(_) => "OAuth2",
            Self::Provider(_) => "FromFn",
        })
    }
}

/// People paste a key with its line end, and with the prefix that an example showed.
fn bare<'a>(secret: &'a str, prefix: &str, what: &str) -> Result<&'a str, String> {
    let secret = secret.trim();
    let rest = secret.strip_prefix(prefix);
    match rest.filter(|_| prefix.ends_with(' ')).unwrap_or(secret) {
        "" => Err(format!("the {what} is empty")),
        bad if bad.contains(char::is_control) => Err(format!("the {what} has a control character")),
        secret => Ok(secret),
    }
}
