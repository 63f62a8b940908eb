//! Credentials matched with the API's schemes, and the choice among them for an operation.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use http::header::{HeaderName, HeaderValue};

use super::token::TokenSource;
use super::{Given, bare};
use crate::runtime::describe::{Location, Operation, Scheme};
use crate::runtime::error::Error;
use crate::runtime::request::{Defaults, escape, parse_header};
use crate::service::SERVICE;

pub struct Credentials {
    /// In the order that the caller gave them.
    all: Vec<Credential>,
    /// Text to keep out of errors, should a server repeat it.
    pub secrets: Arc<[String]>,
}

struct Credential {
    /// The names of the schemes that it satisfies.
    schemes: Vec<&'static str>,
    /// What kind it is, for errors.
    label: String,
    /// `None` if the API has no place for it.
    proof: Option<Proof>,
    /// Each form in which it is sent.
    secrets: Vec<String>,
}

/// What goes into a request.
#[derive(Clone)]
pub enum Proof {
    Header(HeaderName, HeaderValue),
    /// An escaped `name=value`.
    Query(String),
    Cookie(String),
    /// A token that has yet to be fetched.
    Token(Arc<TokenSource>),
}

impl Credentials {
    pub fn new(given: &[Given], defaults: &Arc<Defaults>) -> Result<Self, Error> {
        let read = |one| Credential::new(one, given.len() == 1, defaults).map_err(Error::config);
        let all: Vec<_> = given.iter().map(read).collect::<Result<_, _>>()?;
        let secrets = all.iter().flat_map(|one| one.secrets.clone()).collect();
        Ok(Self { all, secrets })
    }

    /// What to send. With no credentials at all a call goes without: a proxy or a header may
    /// supply them.
    pub fn choose(&self, operation: &Operation) -> Result<Vec<Proof>, Error> {
        if self.all.is_empty() || operation.security.is_empty() {
            let proofs = self.all.iter().filter_map(|one| one.proof.clone());
            return Ok(proofs.collect());
        }
        let index = |name| self.all.iter().position(|one| one.schemes.contains(name));
        // An alternative ranks by the earliest of its credentials, if the client has them all.
        let best = (operation.security.iter())
            .filter_map(|names| names.iter().map(index).collect::<Option<Vec<_>>>())
            .min_by_key(|indexes| indexes.iter().copied().min().unwrap_or(usize::MAX));
        let indexes = best.ok_or_else(|| self.mismatch(operation))?.into_iter();
        let proofs = indexes.filter_map(|index| self.all[index].proof.clone());
        Ok(proofs.collect())
    }

    fn mismatch(&self, operation: &Operation) -> Error {
        let accepted = operation.security.iter().map(|names| names.join(" with "));
        let accepted = accepted.collect::<Vec<_>>().join(" or ");
        let held: Vec<&str> = self.all.iter().map(|one| one.label.as_str()).collect();
        let held = held.join(" or ");
        let text = format!("the operation does not accept {held}; it authenticates by {accepted}");
        Error::config(text)
    }
}

impl Credential {
    fn new(given: &Given, is_alone: bool, defaults: &Arc<Defaults>) -> Result<Self, String> {
        let (label, proof, secrets) = match given {
            Given::ApiKey { scheme, key } => return Self::key(scheme.as_deref(), key, is_alone),
            Given::Basic { username, .. } if username.contains(':') => {
                return Err("a user name for Basic cannot have a `:`".into());
            }
            Given::Basic { username, password } => {
                let encoded = STANDARD.encode(format!("{username}:{password}"));
                let proof = header("authorization", &format!("Basic {encoded}"))?;
                let secrets = vec![encoded, password.clone()];
                ("a user name and password", proof, secrets)
            }
            Given::Bearer(token) => {
                let token = bare(token, "Bearer ", "bearer token")?;
                let proof = header("authorization", &format!("Bearer {token}"))?;
                ("a bearer token", proof, vec![token.into()])
            }
            Given::OAuth2(grant) => {
                let (source, secrets) = TokenSource::new(defaults, grant)?;
                let proof = Proof::Token(Arc::new(source));
                ("OAuth 2 client credentials", proof, secrets)
            }
            Given::Provider(_) => Err("`Auth::from_fn` must not give another function")?,
        };
        Ok(Self {
            schemes: schemes_where(|scheme| match given {
                Given::Basic { .. } => matches!(scheme, Scheme::Basic),
                _ => matches!(scheme, Scheme::Bearer | Scheme::OAuth2 { .. }),
            }),
            label: label.into(),
            proof: Some(proof),
            secrets,
        })
    }

    fn key(wanted: Option<&str>, key: &str, is_alone: bool) -> Result<Self, String> {
        for &(id, scheme) in SERVICE.schemes {
            if let Scheme::ApiKey {
                location,
                name,
                prefix,
            } = scheme
                && wanted.is_none_or(|wanted| wanted == id)
            {
                let key = bare(key, prefix, "API key")?;
                return Ok(Self {
                    schemes: vec![id],
                    label: format!("an API key ({id})"),
                    proof: Some(placed(location, name, &format!("{prefix}{key}"))?),
                    secrets: vec![key.into()],
                });
            }
        }
        if wanted.is_some() {
            let known = schemes_where(|scheme| matches!(scheme, Scheme::ApiKey { .. }));
            return Err(format!("the scheme of an API key is not one of {known:?}"));
        }
        // An API with no scheme for a key often declares `Authorization` as a plain parameter, or says
        // nothing at all. So the key goes into that header as it is, unless other credentials fill it.
        let key = key.trim();
        let proof = (is_alone && !key.is_empty()).then(|| header("authorization", key));
        if proof.is_none() {
            tracing::warn!("the API has no scheme for an API key");
        }
        // A word before the key, such as `Token`, is no secret.
        let secret = key.split_once(' ').map_or(key, |(_, rest)| rest.trim());
        Ok(Self {
            schemes: Vec::new(),
            label: "an API key".into(),
            proof: proof.transpose()?,
            secrets: vec![secret.into()],
        })
    }
}

fn schemes_where(accepts: impl Fn(&Scheme) -> bool) -> Vec<&'static str> {
    let accepted = SERVICE.schemes.iter().filter(|(_, scheme)| accepts(scheme));
    accepted.map(|(name, _)| *name).collect()
}

fn placed(location: Location, name: &str, key: &str) -> Result<Proof, String> {
    match location {
        Location::Query => Ok(Proof::Query(format!("{}={}", escape(name), escape(key)))),
        Location::Cookie if key.contains(';') => Err("a key in a cookie cannot have a `;`".into()),
        Location::Cookie => Ok(Proof::Cookie(format!("{name}={key}"))),
        Location::Header | Location::Path => header(name, key),
    }
}

fn header(name: &str, value: &str) -> Result<Proof, String> {
    parse_header(name, value).map(|(name, value)| Proof::Header(name, value))
}
