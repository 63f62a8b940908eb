//! The credentials of one attempt: chosen for its operation, fetched if need be, and put in place.

use std::mem;
use std::sync::Arc;

use http::header::AUTHORIZATION;
use tokio::time::timeout;

use super::cache::{Cache, Fetch, Lease};
use super::credentials::{Credentials, Proof};
use super::token::{MakeCall, Token};
use super::{Auth, Given};
use crate::runtime::error::{BoxError, Error};
use crate::runtime::request::{Defaults, Head, Request, Secrets, add_cookie, add_query};

/// Where a client's credentials come from.
pub struct Authenticator {
    given: Vec<Given>,
    /// Whether any of them comes from the caller's function, and so may change.
    is_provided: bool,
    cache: Cache<Credentials>,
}

#[derive(Clone)]
pub struct Authorization {
    proofs: Vec<Proof>,
    /// Those of the request, and of all the client's credentials, sent or not.
    pub secrets: Secrets,
    /// The credentials, if the caller's function could give others.
    provided: Option<Arc<Lease<Credentials>>>,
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
            given,
            is_provided,
        })
    }

    pub async fn authorize(
        &self,
        request: &Arc<Request>,
        call: MakeCall<'_>,
    ) -> Result<Authorization, Error> {
        let mut is_renewed = false;
        loop {
            let credentials = self.cache.get(|| self.provide(&request.defaults)).await?;
            let proofs = credentials.value.choose(request.operation)?;
            // Of several credentials for `Authorization`, the first is the one that is sent.
            let first = proofs.iter().find(|proof| match proof {
                Proof::Header(name, _) => name == AUTHORIZATION,
                other => matches!(other, Proof::Token(_)),
            });
            let token = match first {
                Some(Proof::Token(source)) => source.token(call).await.map(Some),
                _ => Ok(None),
            };
            // The client secret may have been rotated, so the function is asked again.
            if self.is_provided && token.as_ref().is_err_and(|error| !error.is_transient()) {
                credentials.refuse();
                if !mem::replace(&mut is_renewed, true) {
                    continue;
                }
            }
            let token = token?;
            return Ok(Authorization {
                secrets: Secrets {
                    request: Arc::clone(request),
                    credentials: Arc::clone(&credentials.value.secrets),
                    token: token.as_ref().map(|token| Arc::clone(&token.value.secret)),
                },
                provided: (self.is_provided && !proofs.is_empty()).then_some(credentials),
                proofs,
                token,
            });
        }
    }

    /// Asks the caller's functions, and puts what each gives in its place among the others.
    fn provide(&self, defaults: &Arc<Defaults>) -> Fetch<Credentials> {
        let (given, defaults) = (self.given.clone(), Arc::clone(defaults));
        let time_allowed = defaults.timeout;
        let failed = |cause: BoxError| Error::config(cause.to_string()).with_source(cause);
        let resolve = async move {
            let mut all = Vec::new();
            for given in given {
                all.extend(match given {
                    Given::Provider(provider) => (provider.0)().await.map_err(failed)?.0,
                    given => vec![given],
                });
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
    /// Takes note of a 401, and says whether the next attempt would have other credentials.
    pub fn refuse(&self, renewals: &mut Renewals) -> bool {
        match (&self.token, &self.provided) {
            (Some(token), _) if !mem::replace(&mut renewals.token, true) => token.refuse(),
            (_, Some(given)) if !mem::replace(&mut renewals.credentials, true) => given.refuse(),
            _ => return false,
        }
        true
    }

    /// Adds the credentials, except where the call itself gives a header of that name.
    pub fn apply(&self, request: &Request, head: &mut Head) -> Result<(), String> {
        // Going backwards leaves the first of several for one header in place.
        for proof in self.proofs.iter().rev() {
            match (proof, &self.token) {
                (Proof::Header(name, value), _) if !request.has_header_argument(name) => {
                    head.headers_mut().insert(name, value.clone());
                }
                (Proof::Token(_), Some(token)) if !request.has_header_argument(&AUTHORIZATION) => {
                    head.headers_mut()
                        .insert(AUTHORIZATION, token.value.header.clone());
                }
                (Proof::Query(pair), _) => add_query(head.url_mut(), pair),
                (Proof::Cookie(pair), _) => add_cookie(head.headers_mut(), pair)?,
                (Proof::Header(..) | Proof::Token(_), _) => {}
            }
        }
        Ok(())
    }
}
