//! The credentials of one attempt: chosen for its operation, fetched if need be, and put in place.

use std::mem;
use std::sync::Arc;

use http::header::AUTHORIZATION;
use tokio::time::timeout;

use super::cache::{Cache, Fetch, Lease};
use super::credentials::{Choice, Credential, Credentials, Proof};
use super::token::{MakeCall, Token, TokenSource};
use super::{Auth, Given};
use crate::runtime::describe::Operation;
use crate::runtime::error::Error;
use crate::runtime::request::{Defaults, Head, Request, Secrets};

/// Where a client's credentials come from.
pub struct Authenticator {
    given: Vec<Given>,
    defaults: Arc<Defaults>,
    /// Whether any of them comes from the caller's function, and so may change.
    is_provided: bool,
    cache: Cache<Credentials>,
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
    pub fn new(auth: Option<Auth>, defaults: &Arc<Defaults>) -> Result<Self, Error> {
        let given = auth.map_or_else(Vec::new, |auth| auth.0);
        let is_provided = given.iter().any(|one| matches!(one, Given::Provider(_)));
        let fixed = (!is_provided).then(|| Credentials::new(&given, defaults));
        Ok(Self {
            cache: Cache::new(fixed.transpose()?),
            defaults: Arc::clone(defaults),
            given,
            is_provided,
        })
    }

    pub async fn authorize(
        &self,
        operation: &Operation,
        call: MakeCall<'_>,
    ) -> Result<Authorization, Error> {
        let mut is_renewed = false;
        loop {
            let credentials = self.cache.get(|| self.provide()).await?;
            let mut authorization = Authorization {
                choice: credentials.value.choose(operation)?,
                credentials,
                is_provided: self.is_provided,
                token: None,
            };
            let Some(source) = authorization.token_source() else {
                return Ok(authorization);
            };
            match source.token(call).await {
                Ok(token) => {
                    authorization.token = Some(token);
                    return Ok(authorization);
                }
                // The client secret may have been rotated, so the function is asked again.
                Err(error) if self.is_provided && !error.is_transient() => {
                    authorization.credentials.refuse();
                    if mem::replace(&mut is_renewed, true) {
                        return Err(error);
                    }
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Asks the caller's functions, and puts what each gives in its place among the others.
    fn provide(&self) -> Fetch<Credentials> {
        let (given, defaults) = (self.given.clone(), Arc::clone(&self.defaults));
        let time_allowed = defaults.timeout;
        let resolve = async move {
            let mut all = Vec::new();
            for given in given {
                match given {
                    Given::Provider(provider) => {
                        all.extend((provider.0)().await.map_err(Error::provider)?.0);
                    }
                    given => all.push(given),
                }
            }
            Ok((Credentials::new(&all, &defaults)?, None))
        };
        Box::pin(async move {
            (timeout(time_allowed, resolve).await)
                .unwrap_or_else(|_| Err(Error::timeout(time_allowed)))
                .map_err(|error| error.while_fetching("credentials"))
        })
    }
}

impl Authorization {
    fn chosen(&self) -> impl DoubleEndedIterator<Item = &Credential> {
        self.credentials.value.chosen(self.choice)
    }

    /// Of several credentials for `Authorization`, the first is the one that is sent.
    fn token_source(&self) -> Option<&TokenSource> {
        self.chosen()
            .find_map(|credential| match &credential.proof {
                Proof::Header(name, _) if name == AUTHORIZATION => Some(None),
                Proof::Token(source) => Some(Some(source)),
                _ => None,
            })?
    }

    /// Takes note of a 401, and says whether the next attempt would have other credentials.
    pub fn refuse(&self, renewals: &mut Renewals) -> bool {
        let may_change = self.is_provided && self.chosen().next().is_some();
        match &self.token {
            Some(token) if !mem::replace(&mut renewals.token, true) => token.refuse(),
            _ if may_change && !mem::replace(&mut renewals.credentials, true) => {
                self.credentials.refuse();
            }
            _ => return false,
        }
        true
    }

    /// The secrets of `request` and of all the client's credentials, not only those that are sent.
    pub fn secrets(&self, request: &Arc<Request>) -> Secrets {
        Secrets {
            request: Arc::clone(request),
            credentials: Arc::clone(&self.credentials.value.secrets),
            token: (self.token.as_ref()).map(|token| Arc::clone(&token.value.secret)),
        }
    }

    /// Adds the credentials, except where the call itself gives a header of that name.
    pub fn apply(&self, request: &Request, head: &mut Head) -> Result<(), Error> {
        // Going backwards leaves the first of several for one header in place.
        for credential in self.chosen().rev() {
            let (name, value) = match (&credential.proof, &self.token) {
                (Proof::Header(name, value), _) => (name.clone(), value),
                (Proof::Token(_), Some(token)) => (AUTHORIZATION, &token.value.header),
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
