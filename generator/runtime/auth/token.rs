//! OAuth 2 tokens by the client credentials grant.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures_util::future::{BoxFuture, FutureExt};
use http::{HeaderValue, Method};
use reqwest::Url;

use super::cache::{Cache, Lease};
use crate::runtime::describe::Operation;
use crate::runtime::error::{Error, outline};
use crate::runtime::reply::Reply;
use crate::runtime::request::{Body, Defaults, FORM, Request, escape, parse_header};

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
    /// Also gives the forms in which the client secret is sent.
    pub fn new(
        defaults: &Arc<Defaults>,
        url: Url,
        [id, secret]: [&str; 2],
        scopes: &[String],
        in_body: bool,
    ) -> (Self, Vec<String>) {
        let mut request = Request::new(defaults, &FETCH_TOKEN);
        let (id, escaped) = (escape(id), escape(secret));
        let encoded = STANDARD.encode(format!("{id}:{escaped}"));
        let mut form = String::from("grant_type=client_credentials");
        if in_body {
            form += &format!("&client_id={id}&client_secret={escaped}");
        } else {
            request.set_header("authorization", &format!("Basic {encoded}"));
        }
        if !scopes.is_empty() {
            form += &format!("&scope={}", escape(&scopes.join(" ")));
        }
        request.set_header("accept", "application/json");
        request.set_header("content-type", FORM);
        request.body = Body::Bytes(FORM, form.into());
        request.target = Some((Method::POST, url));
        // The fetch may serve a call that has more time than the client gives.
        request.deadline.take_if(|time| *time < defaults.timeout);
        let cache = Cache::new(None);
        (Self { request, cache }, vec![secret.into(), encoded])
    }

    pub async fn token(&self, call: MakeCall<'_>) -> Result<Arc<Lease<Token>>, Error> {
        let fetch = || {
            let read = |reply: Result<Reply, Error>| {
                let token = reply.and_then(|reply| {
                    let text = "the reply has no usable `access_token`";
                    parse(reply.json_text()?).ok_or_else(|| Error::config(text))
                });
                token.map_err(|error| error.while_fetching("an OAuth 2 token"))
            };
            call(self.request.clone()).map(read).boxed()
        };
        self.cache.get(fetch).await
    }
}

fn parse(json: &[u8]) -> Option<(Token, Option<Duration>)> {
    let reply = outline(json);
    let secret = reply["access_token"].as_str()?;
    let (_, header) = parse_header("authorization", &format!("Bearer {secret}")).ok()?;
    let seconds = &reply["expires_in"];
    let life = (seconds.as_f64().or_else(|| seconds.as_str()?.parse().ok()))
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let secret: Arc<str> = secret.into();
    (!secret.is_empty()).then_some((Token { secret, header }, life))
}
