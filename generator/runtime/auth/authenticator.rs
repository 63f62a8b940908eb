//! The credentials of one attempt: chosen for its operation, fetched if need be, and put in place.

use std::mem;
use std::sync::Arc;

use futures_util::FutureExt;
use http::header::AUTHORIZATION;
use tokio::time::timeout;

use super::cache::{Cache, Fetched, Lease};
use super::credentials::{Choice, Credential, Credentials, Proof};
use super::token::{Token, TokenSource};
use super::{Auth, Given};
use crate::runtime::client::BaseUrl;
use crate::runtime::describe::Operation;
use crate::runtime::request::{Head, Request};
use crate::runtime::{Client, Error};

/// Where a client's credentials come from.
pub enum Authenticator {
    Fixed(Arc<Lease<Credentials>>),
    /// At least one of them comes from the caller's function.
    Provided {
        auth: Auth,
        token_url: Option<String>,
        cache: Cache<Credentials>,
    },
}

#[derive(Clone)]
pub struct Authorization {
    credentials: Arc<Lease<Credentials>>,
    is_provided: bool,
    choice: Choice,
    token: Option<Arc<Lease<Token>>>,
}

/// What a call has renewed after a 401. It renews each thing once.
#[derive(Default)]
pub struct Renewals {
    token: bool,
    credentials: bool,
}

impl Authenticator {
    pub fn new(auth: Option<Auth>, base: &BaseUrl, token_url: Option<&str>) -> Result<Self, Error> {
        Ok(match auth {
            Some(auth) if auth.0.iter().any(|it| matches!(it, Given::Provider(_))) => {
                Self::Provided {
                    auth,
                    token_url: token_url.map(String::from),
                    cache: Cache::new(),
                }
            }
            auth => Self::Fixed(Lease::new(Credentials::new(auth, base, token_url)?, None)),
        })
    }

    /// The authorization, if nothing has to be fetched for it.
    pub fn fixed(&self, operation: &Operation) -> Result<Option<Authorization>, Error> {
        let Self::Fixed(credentials) = self else {
            return Ok(None);
        };
        let authorization = Authorization::new(Arc::clone(credentials), false, operation)?;
        Ok(Some(authorization).filter(|it| it.token_source().is_none()))
    }

    pub async fn fetch(
        &self,
        client: &Client,
        operation: &Operation,
    ) -> Result<Authorization, Error> {
        let mut is_renewed = false;
        loop {
            let mut authorization = self.without_token(client, operation).await?;
            let Some(source) = authorization.token_source().cloned() else {
                return Ok(authorization);
            };
            match source.token(client).await {
                Ok(token) => {
                    authorization.token = Some(token);
                    return Ok(authorization);
                }
                // The client secret may have been rotated, so the function is asked again.
                Err(error) if authorization.is_provided && !error.is_transient() => {
                    authorization.credentials.refuse();
                    if mem::replace(&mut is_renewed, true) {
                        return Err(error);
                    }
                }
                Err(error) => return Err(error),
            }
        }
    }

    async fn without_token(
        &self,
        client: &Client,
        operation: &Operation,
    ) -> Result<Authorization, Error> {
        match self {
            Self::Fixed(credentials) => {
                Authorization::new(Arc::clone(credentials), false, operation)
            }
            Self::Provided {
                auth,
                token_url,
                cache,
            } => {
                let ask = || provide(auth.clone(), token_url.clone(), client.clone()).boxed();
                Authorization::new(cache.get(ask).await?, true, operation)
            }
        }
    }
}

/// Asks the caller's functions, and puts what each gives in its place among the others.
async fn provide(auth: Auth, token_url: Option<String>, client: Client) -> Fetched<Credentials> {
    let client = &client.shared;
    let resolve = async {
        let mut all = Vec::new();
        for given in auth.0 {
            match given {
                Given::Provider(provider) => {
                    all.extend((provider.0)().await.map_err(Error::provider)?.0);
                }
                given => all.push(given),
            }
        }
        Credentials::new(Some(Auth(all)), &client.base_url, token_url.as_deref())
    };
    let outcome = timeout(client.timeout, resolve).await;
    (outcome.unwrap_or_else(|_| Err(Error::timeout(client.timeout))))
        .map(|credentials| Lease::new(credentials, None))
        .map_err(|error| error.while_fetching("credentials"))
}

impl Authorization {
    fn new(
        credentials: Arc<Lease<Credentials>>,
        is_provided: bool,
        operation: &Operation,
    ) -> Result<Self, Error> {
        Ok(Self {
            choice: credentials.choose(operation)?,
            credentials,
            is_provided,
            token: None,
        })
    }

    fn chosen(&self) -> impl DoubleEndedIterator<Item = &Credential> {
        self.credentials.chosen(self.choice)
    }

    /// Of several credentials for `Authorization`, the first is the one that is sent.
    fn token_source(&self) -> Option<&Arc<TokenSource>> {
        self.chosen().find_map(|it| match &it.proof {
            Proof::Header(name, _) if name == AUTHORIZATION => Some(None),
            Proof::Token(source) => Some(Some(source)),
            _ => None,
        })?
    }

    pub fn is_fresh(&self) -> bool {
        self.credentials.is_fresh() && self.token.as_ref().is_none_or(|token| token.is_fresh())
    }

    /// Takes note of a 401, and says whether the next attempt would have other credentials.
    pub fn refuse(&self, renewals: &mut Renewals) -> bool {
        match &self.token {
            Some(token) if !renewals.token => {
                renewals.token = true;
                token.refuse();
            }
            _ if self.is_provided && !renewals.credentials => {
                renewals.credentials = true;
                self.credentials.refuse();
            }
            _ => return false,
        }
        true
    }

    /// The secrets of all the client's credentials, and not only of those that are sent.
    pub fn secrets(&self) -> impl Iterator<Item = &str> {
        let given = (self.credentials.chosen(None)).flat_map(|it| &it.secrets);
        (given.chain(self.token.as_ref().map(|token| &token.secret))).map(String::as_str)
    }

    /// Adds the credentials, except where the call itself gives a header of that name.
    pub fn apply(&self, request: &Request, head: &mut Head) -> Result<(), Error> {
        // Backwards, so that the first of several for one header stays.
        for credential in self.chosen().rev() {
            let (name, value) = match (&credential.proof, &self.token) {
                (Proof::Header(name, value), _) => (name.clone(), value),
                (Proof::Token(_), Some(token)) => (AUTHORIZATION, &token.header),
                (Proof::Query(pair), _) => {
                    head.add_query(pair);
                    continue;
                }
                (Proof::Cookie(pair), _) => {
                    head.add_cookie(pair).map_err(Error::config)?;
                    continue;
                }
                (Proof::Token(_), None) | (Proof::Nowhere, _) => continue,
            };
            if !request.has_header_argument(&name) {
                head.headers.insert(name, value.clone());
            }
        }
        head.headers.extend(request.headers.clone());
        Ok(())
    }
}
