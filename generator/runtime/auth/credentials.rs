//! Credentials matched with the API's schemes, and the choice among them for an operation.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use http::header::{HeaderName, HeaderValue};

use super::Given;
use super::token::TokenSource;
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
        let mut secrets = Vec::new();
        let all = (given.iter())
            .map(|one| credential(one, given.len() == 1, defaults, &mut secrets))
            .collect::<Result<_, _>>()
            .map_err(Error::config)?;
        let secrets = secrets.into();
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

/// Adds each form in which the credential is sent to `secrets`.
fn credential(
    given: &Given,
    is_alone: bool,
    defaults: &Arc<Defaults>,
    secrets: &mut Vec<String>,
) -> Result<Credential, String> {
    let (label, proof) = match given {
        Given::ApiKey { scheme, key } => return api_key(scheme.as_deref(), key, is_alone, secrets),
        Given::Basic { username, .. } if username.contains(':') => {
            return Err("a user name for Basic cannot have a `:`".into());
        }
        Given::Basic { username, password } => {
            let encoded = STANDARD.encode(format!("{username}:{password}"));
            let proof = header("authorization", &format!("Basic {encoded}"))?;
            secrets.extend([encoded, password.clone()]);
            ("a user name and password", proof)
        }
        Given::Bearer(token) => {
            let token = bare(token, "Bearer ", "bearer token")?;
            secrets.push(token.into());
            let proof = header("authorization", &format!("Bearer {token}"))?;
            ("a bearer token", proof)
        }
        Given::OAuth2 { id, secret, scopes } => {
            let (id, secret) = (
                bare(id, "", "client ID")?,
                bare(secret, "", "client secret")?,
            );
            let source = TokenSource::new(defaults, id, secret, scopes, secrets)?;
            ("OAuth 2 client credentials", Proof::Token(Arc::new(source)))
        }
        Given::Provider(_) => return Err("`Auth::from_fn` must not give another function".into()),
    };
    let schemes = schemes_where(|scheme| match given {
        Given::Basic { .. } => matches!(scheme, Scheme::Basic),
        _ => matches!(scheme, Scheme::Bearer | Scheme::OAuth2 { .. }),
    });
    Ok(Credential {
        schemes,
        label: label.into(),
        proof: Some(proof),
    })
}

fn api_key(
    wanted: Option<&str>,
    key: &str,
    is_alone: bool,
    secrets: &mut Vec<String>,
) -> Result<Credential, String> {
    for &(id, scheme) in SERVICE.schemes {
        if let Scheme::ApiKey {
            location,
            name,
            prefix,
        } = scheme
            && wanted.is_none_or(|wanted| wanted == id)
        {
            let key = bare(key, prefix, "API key")?;
            secrets.push(key.into());
            return Ok(Credential {
                schemes: vec![id],
                label: format!("an API key ({id})"),
                proof: Some(placed(location, name, &format!("{prefix}{key}"))?),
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
    secrets.push(secret.into());
    Ok(Credential {
        schemes: Vec::new(),
        label: "an API key".into(),
        proof: proof.transpose()?,
    })
}

fn schemes_where(accepts: impl Fn(&Scheme) -> bool) -> Vec<&'static str> {
    let accepted = SERVICE.schemes.iter().filter(|(_, scheme)| accepts(scheme));
    accepted.map(|(name, _)| *name).collect()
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
