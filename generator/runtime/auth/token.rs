//! OAuth 2 tokens by the client credentials grant.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures_util::FutureExt;
use http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE};
use http::{HeaderValue, Method};
use reqwest::Url;
use serde_json::Value;
use tokio::time::{Instant, sleep, timeout};

use super::cache::{Cache, Fetched, Lease};
use crate::runtime::client::Shared;
use crate::runtime::error::secrets;
use crate::runtime::request::{FORM, escape};
use crate::runtime::transport::middleware::Attempt;
use crate::runtime::transport::stack::Departure;
use crate::runtime::transport::{after, read_whole, unpacked};
use crate::runtime::{Client, Error};

/// A token is renewed when a quarter of its life is left, but no earlier than this.
const LONGEST_MARGIN: Duration = Duration::from_secs(60);

pub struct Token {
    pub secret: String,
    pub header: HeaderValue,
}

pub struct TokenSource {
    url: Url,
    form: String,
    basic: Option<HeaderValue>,
    secrets: Vec<String>,
    cache: Cache<Token>,
}

impl TokenSource {
    pub fn new(url: Url, id: &str, secret: &str, scopes: &[String], in_body: bool) -> Self {
        let (id, escaped) = (escape(id), escape(secret));
        let encoded = STANDARD.encode(format!("{id}:{escaped}"));
        let mut form = String::from("grant_type=client_credentials");
        if in_body {
            form += &format!("&client_id={id}&client_secret={escaped}");
        }
        if !scopes.is_empty() {
            form += &format!("&scope={}", escape(&scopes.join(" ")));
        }
        Self {
            url,
            form,
            basic: authorization("Basic", &encoded).filter(|_| !in_body),
            secrets: vec![secret.into(), escaped, encoded],
            cache: Cache::new(),
        }
    }

    pub fn secrets(&self) -> &[String] {
        &self.secrets
    }

    pub async fn token(self: &Arc<Self>, client: &Client) -> Fetched<Token> {
        let fetch = || Arc::clone(self).fetch_with_retries(client.clone()).boxed();
        self.cache.get(fetch).await
    }

    async fn fetch_with_retries(self: Arc<Self>, client: Client) -> Fetched<Token> {
        let client = &*client.shared;
        let mut backoff = client.retry.backoff(Instant::now());
        let mut number = 0;
        loop {
            number += 1;
            let error = match timeout(client.timeout, self.fetch(client, number)).await {
                Ok(Ok(token)) => return Ok(token),
                Ok(Err(error)) => error,
                Err(_) => Error::timeout(client.timeout),
            };
            match backoff.next_delay(&error) {
                Some(delay) => sleep(delay).await,
                None => return Err(error.while_fetching("an OAuth 2 token")),
            }
        }
    }

    async fn fetch(&self, client: &Shared, number: u32) -> Fetched<Token> {
        tracing::debug!("fetching an OAuth 2 token");
        let started = Instant::now();
        let mut headers = client.headers.clone();
        headers.insert(ACCEPT, HeaderValue::from_static("application/json"));
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(FORM));
        if let Some(basic) = &self.basic {
            headers.insert(AUTHORIZATION, basic.clone());
        }
        let mut hidden = self.secrets.clone();
        hidden.extend(secrets::in_headers(&headers));
        let mut request = reqwest::Request::new(Method::POST, self.url.clone());
        *request.headers_mut() = headers;
        *request.body_mut() = Some(self.form.clone().into());
        let operation_id = "oauth2-token";
        let attempt = Attempt {
            operation_id,
            number,
        };
        let response = client
            .stack
            .send(request, attempt, None, &mut Departure::default())
            .await;
        let mut response = unpacked(response.map_err(|error| error.hiding(&hidden))?);
        let (body, outcome) = read_whole(&mut response, client.max_reply_size).await;
        if !response.status().is_success() {
            let mut headers = response.headers().clone();
            secrets::mark_sensitive(&mut headers, || hidden.iter().map(String::as_str));
            return Err(Error::refusal(response.status(), headers, body, &hidden));
        }
        outcome?;
        parse(&body, started).ok_or_else(|| Error::config("the reply has no usable `access_token`"))
    }
}

fn parse(body: &[u8], started: Instant) -> Option<Arc<Lease<Token>>> {
    let reply: Value = serde_json::from_slice(body).ok()?;
    let secret = reply
        .get("access_token")?
        .as_str()
        .filter(|it| !it.is_empty())?;
    let life = (reply.get("expires_in"))
        .and_then(|seconds| seconds.as_f64().or_else(|| seconds.as_str()?.parse().ok()))
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let token = Token {
        secret: secret.to_owned(),
        header: authorization("Bearer", secret)?,
    };
    let renew_at = life.map(|life| after(started, life - LONGEST_MARGIN.min(life / 4)));
    Some(Lease::new(token, renew_at))
}

fn authorization(kind: &str, secret: &str) -> Option<HeaderValue> {
    let mut value = HeaderValue::try_from(format!("{kind} {secret}")).ok()?;
    value.set_sensitive(true);
    Some(value)
}
