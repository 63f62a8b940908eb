//! OAuth 2 tokens by the client credentials grant.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures_util::future::{BoxFuture, FutureExt, TryFutureExt};
use http::{HeaderValue, Method};
use reqwest::Url;

use super::cache::{Cache, Lease};
use super::{Grant, bare};
use crate::runtime::charset::FORM;
use crate::runtime::describe::{Operation, Scheme};
use crate::runtime::error::Error;
use crate::runtime::reply::Reply;
use crate::runtime::request::{Body, Defaults, Request, escape, parse_header};
use crate::runtime::wire::RawJson;
use crate::service::SERVICE;

/// Fetching a token is a call like any other, with the client's layers, retries and bans.
pub static FETCH_TOKEN: Operation = Operation {
    id: "oauth2-token",
    method: "POST",
    path: "(token URL)",
    // Its one alternative is to go without the client's credentials.
    security: &[&[]],
    repeatable: true,
    ..Operation::DEFAULT
};

/// Makes a call with the client that needs the token.
pub type MakeCall<'a> =
    &'a (dyn Fn(Box<Request>) -> BoxFuture<'static, Result<Reply, Error>> + Sync);

pub struct Token {
    pub secret: Arc<str>,
    pub header: HeaderValue,
}

pub struct TokenSource {
    request: Box<Request>,
    cache: Cache<Token>,
}

impl TokenSource {
    /// Also gives each form in which the client secret is sent.
    pub fn new(defaults: &Arc<Defaults>, grant: &Grant) -> Result<(Self, Vec<String>), String> {
        let id = escape(bare(&grant.id, "", "client ID")?);
        let secret = bare(&grant.secret, "", "client secret")?;
        let declared = SERVICE.schemes.iter().find_map(|scheme| match scheme.1 {
            Scheme::OAuth2 {
                token_url,
                credentials_in_body,
            } => Some((token_url, credentials_in_body)),
            _ => None,
        });
        let resolve = |url| defaults.base_url.token_url(url);
        let url = match (&defaults.token_url, declared) {
            (Some(chosen), _) => Url::parse(chosen).or_else(|_| resolve(chosen))?,
            (None, Some((url, _))) => resolve(url)?,
            (None, None) => return Err("the API declares no token URL, so set one".into()),
        };
        let mut request = Request::new(defaults, &FETCH_TOKEN);
        let escaped = escape(secret);
        let encoded = STANDARD.encode(format!("{id}:{escaped}"));
        let mut form = String::from("grant_type=client_credentials");
        if declared.is_some_and(|(_, in_body)| in_body) {
            form += &format!("&client_id={id}&client_secret={escaped}");
        } else {
            request.set_header("authorization", &format!("Basic {encoded}"));
        }
        if !grant.scopes.is_empty() {
            form += &format!("&scope={}", escape(&grant.scopes.join(" ")));
        }
        request.set_header("accept", "application/json");
        request.set_header("content-type", FORM);
        request.body = Body::Raw(FORM, form.into_bytes().into());
        request.target = Some((Method::POST, url));
        // The fetch may serve a call that has more time than the client gives.
        request.deadline.take_if(|time| *time < defaults.timeout);
        let cache = Cache::new(None);
        Ok((Self { request, cache }, vec![secret.into(), encoded]))
    }

    pub async fn token(&self, call: MakeCall<'_>) -> Result<Arc<Lease<Token>>, Error> {
        let unusable = || Error::config("the reply has no usable `access_token`");
        let read = move |reply: Result<Reply, _>| parse(reply?.json_text()?).ok_or_else(unusable);
        let explain = |error: Error| error.while_fetching("an OAuth 2 token");
        let fetch = || (call(self.request.clone()).map(read).map_err(explain)).boxed();
        self.cache.get(fetch).await
    }
}

fn parse(json: &[u8]) -> Option<(Token, Option<Duration>)> {
    let reply = RawJson::new(str::from_utf8(json).ok()?);
    let secret = reply.pointer("/access_token")?.text()?;
    let (_, header) = parse_header("authorization", &format!("Bearer {secret}")).ok()?;
    let seconds = reply.pointer("/expires_in").and_then(RawJson::text);
    let life = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds.parse().ok()?).ok());
    let secret: Arc<str> = secret.into();
    (!secret.is_empty()).then_some((Token { secret, header }, life))
}
