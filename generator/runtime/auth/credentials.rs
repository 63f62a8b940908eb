//! Credentials matched with the API's schemes, and the choice among them for an operation.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use http::header::{HeaderName, HeaderValue};
use reqwest::Url;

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

/// The schemes whose credentials are sent. `None` stands for all credentials.
pub type Choice = Option<&'static [&'static str]>;

pub struct Credential {
    /// The names of the schemes that it satisfies.
    schemes: Vec<&'static str>,
    /// What kind it is, for errors.
    label: String,
    pub proof: Proof,
    secrets: Vec<String>,
}

/// What goes into a request.
pub enum Proof {
    Header(HeaderName, HeaderValue),
    /// An escaped `name=value`.
    Query(String),
    Cookie(String),
    Token(TokenSource),
    /// The API has no place for this kind of credential.
    Nowhere,
}

impl Credentials {
    pub fn new(given: &[Given], defaults: &Arc<Defaults>) -> Result<Self, Error> {
        let credential = |one: &Given| match one {
            Given::ApiKey { scheme, key } => api_key(scheme.as_deref(), key, given.len() == 1),
            Given::Basic { username, password } => basic(username, password),
            Given::Bearer(token) => bearer(token),
            Given::OAuth2 { id, secret, scopes } => oauth2(id, secret, scopes, defaults),
            Given::Provider(_) => Err(Error::config(
                "`Auth::from_fn` must not give another function",
            )),
        };
        let all: Vec<_> = given.iter().map(credential).collect::<Result<_, _>>()?;
        let secrets = all.iter().flat_map(|one| one.secrets.clone()).collect();
        Ok(Self { all, secrets })
    }

    /// With no credentials at all a call goes without: a proxy or a header may supply them.
    pub fn choose(&self, operation: &Operation) -> Result<Choice, Error> {
        if self.all.is_empty() || operation.security.is_empty() {
            return Ok(None);
        }
        // An alternative ranks by the earliest of its credentials, if the client has them all.
        let rank = |names: &[&str]| {
            (names.iter()).try_fold(usize::MAX, |rank, name| Some(rank.min(self.index(name)?)))
        };
        let best = (operation.security.iter())
            .filter_map(|&names| Some((rank(names)?, names)))
            .min_by_key(|&(rank, _)| rank);
        best.map(|(_, names)| Some(names))
            .ok_or_else(|| self.mismatch(operation))
    }

    pub fn chosen(&self, choice: Choice) -> impl DoubleEndedIterator<Item = &Credential> {
        let all = if choice.is_none() { &self.all[..] } else { &[] };
        let named =
            (choice.unwrap_or_default().iter()).filter_map(|name| self.all.get(self.index(name)?));
        all.iter().chain(named)
    }

    fn index(&self, scheme: &str) -> Option<usize> {
        (self.all.iter()).position(|credential| credential.schemes.contains(&scheme))
    }

    fn mismatch(&self, operation: &Operation) -> Error {
        let accepted: Vec<String> = (operation.security.iter())
            .map(|names| names.join(" with "))
            .collect();
        let held: Vec<&str> = self.all.iter().map(|one| one.label.as_str()).collect();
        Error::config(format!(
            "the operation does not accept {}; it authenticates by {}",
            held.join(" or "),
            accepted.join(" or "),
        ))
    }
}

fn schemes_where(accepts: fn(&Scheme) -> bool) -> Vec<&'static str> {
    let accepted = SERVICE.schemes.iter().filter(|(_, scheme)| accepts(scheme));
    accepted.map(|(name, _)| *name).collect()
}

/// People paste a key with its line end, and with the prefix that an example showed.
fn bare<'a>(secret: &'a str, prefix: &str, what: &str) -> Result<&'a str, Error> {
    let secret = secret.trim();
    let secret = match secret.strip_prefix(prefix) {
        Some(rest) if prefix.ends_with(' ') => rest,
        _ => secret,
    };
    if secret.is_empty() {
        Err(Error::config(format!("the {what} is empty")))
    } else if secret.contains(char::is_control) {
        Err(Error::config(format!("the {what} has a control character")))
    } else {
        Ok(secret)
    }
}

fn header(name: &str, value: &str) -> Result<Proof, Error> {
    let (name, value) = parse_header(name, value).map_err(Error::config)?;
    Ok(Proof::Header(name, value))
}

fn api_key(wanted: Option<&str>, key: &str, is_alone: bool) -> Result<Credential, Error> {
    let found = SERVICE
        .schemes
        .iter()
        .find_map(|&(id, scheme)| match scheme {
            Scheme::ApiKey {
                location,
                name,
                prefix,
            } if wanted.is_none_or(|wanted| wanted == id) => Some((id, location, name, prefix)),
            _ => None,
        });
    let Some((scheme, location, name, prefix)) = found else {
        if wanted.is_none() {
            return key_without_scheme(key.trim(), is_alone);
        }
        let known = schemes_where(|scheme| matches!(scheme, Scheme::ApiKey { .. }));
        let text = format!("the scheme given for an API key is not one of {known:?}");
        return Err(Error::config(text));
    };
    let key = bare(key, prefix, "API key")?;
    let value = format!("{prefix}{key}");
    let proof = match location {
        Location::Query => Proof::Query(format!("{}={}", escape(name), escape(&value))),
        Location::Cookie if value.contains(';') => {
            return Err(Error::config("an API key in a cookie cannot have a `;`"));
        }
        Location::Cookie => Proof::Cookie(format!("{name}={value}")),
        Location::Header | Location::Path => header(name, &value)?,
    };
    Ok(Credential {
        schemes: vec![scheme],
        label: format!("an API key ({scheme})"),
        proof,
        secrets: vec![key.into()],
    })
}

/// An API with no scheme for a key often declares `Authorization` as a plain parameter, or says
/// nothing at all. So the key goes into that header as it is, unless other credentials fill it.
fn key_without_scheme(key: &str, is_alone: bool) -> Result<Credential, Error> {
    let proof = if is_alone && !key.is_empty() {
        header("authorization", key)?
    } else {
        tracing::warn!("the API has no scheme for an API key");
        Proof::Nowhere
    };
    // A word before the key, such as `Token`, is no secret.
    let secret = key.split_once(' ').map_or(key, |(_, rest)| rest.trim());
    Ok(Credential {
        schemes: Vec::new(),
        label: "an API key".into(),
        proof,
        secrets: vec![secret.into()],
    })
}

fn basic(username: &str, password: &str) -> Result<Credential, Error> {
    if username.contains(':') {
        return Err(Error::config("a user name for Basic cannot have a `:`"));
    }
    let encoded = STANDARD.encode(format!("{username}:{password}"));
    Ok(Credential {
        schemes: schemes_where(|scheme| matches!(scheme, Scheme::Basic)),
        label: "a user name and password".into(),
        proof: header("authorization", &format!("Basic {encoded}"))?,
        secrets: vec![encoded, password.into()],
    })
}

fn takes_bearer(scheme: &Scheme) -> bool {
    matches!(scheme, Scheme::Bearer | Scheme::OAuth2 { .. })
}

fn bearer(token: &str) -> Result<Credential, Error> {
    let token = bare(token, "Bearer ", "bearer token")?;
    Ok(Credential {
        schemes: schemes_where(takes_bearer),
        label: "a bearer token".into(),
        proof: header("authorization", &format!("Bearer {token}"))?,
        secrets: vec![token.into()],
    })
}

fn oauth2(
    id: &str,
    secret: &str,
    scopes: &[String],
    defaults: &Arc<Defaults>,
) -> Result<Credential, Error> {
    let declared = SERVICE
        .schemes
        .iter()
        .find_map(|&(_, scheme)| match scheme {
            Scheme::OAuth2 {
                token_url,
                credentials_in_body,
            } => Some((token_url, credentials_in_body)),
            _ => None,
        });
    let url = match (&defaults.token_url, declared) {
        (Some(chosen), _) => Url::parse(chosen).or_else(|_| defaults.base_url.token_url(chosen))?,
        (None, Some((url, _))) => defaults.base_url.token_url(url)?,
        (None, None) => {
            let text = "the API declares no OAuth 2 client credentials flow: set a token URL";
            return Err(Error::config(text));
        }
    };
    let in_body = declared.is_some_and(|(_, in_body)| in_body);
    let client = [
        bare(id, "", "client ID")?,
        bare(secret, "", "client secret")?,
    ];
    let (source, secrets) = TokenSource::new(defaults, url, client, scopes, in_body);
    Ok(Credential {
        schemes: schemes_where(takes_bearer),
        label: "OAuth 2 client credentials".into(),
        proof: Proof::Token(source),
        secrets,
    })
}
