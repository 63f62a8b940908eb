//! OAuth 2 tokens by the client credentials grant.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use futures_util::future::{BoxFuture, FutureExt, WeakShared};
use http::HeaderValue;
use http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE};
use reqwest::Url;
use serde_json::Value;
use tokio::time::{Instant, sleep, timeout};

use crate::runtime::client::Shared;
use crate::runtime::request::{FORM, escape};
use crate::runtime::transport::{after, read_whole};
use crate::runtime::{Client, Error, lock};

/// A token is renewed when a quarter of its life is left, but no earlier than this.
const LONGEST_MARGIN: Duration = Duration::from_secs(60);

pub struct Token {
    pub secret: String,
    pub header: HeaderValue,
    renew_at: Option<Instant>,
    refused: AtomicBool,
}

impl Token {
    pub fn is_fresh(&self) -> bool {
        !self.refused.load(Ordering::Relaxed) && self.renew_at.is_none_or(|at| Instant::now() < at)
    }

    /// Marks this token and not its source, so that late refusals spare its successor.
    pub fn refuse(&self) {
        self.refused.store(true, Ordering::Relaxed);
    }
}

pub struct TokenSource {
    url: Url,
    form: String,
    basic: Option<HeaderValue>,
    secrets: Vec<String>,
    state: Mutex<State>,
}

type Outcome = Result<Arc<Token>, Error>;

#[derive(Default)]
struct State {
    token: Option<Arc<Token>>,
    /// Any call that waits for it drives it, so one that is dropped or no longer polled holds up no
    /// other. It is given up with the last of them.
    fetch: Option<WeakShared<BoxFuture<'static, Outcome>>>,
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
            state: Mutex::default(),
        }
    }

    pub fn secrets(&self) -> &[String] {
        &self.secrets
    }

    /// Calls that waited for a fetch share its outcome, whether that is a token or an error.
    pub async fn token(self: &Arc<Self>, client: &Client) -> Outcome {
        let fetch = {
            let mut state = lock(&self.state);
            if let Some(token) = state.token.as_ref().filter(|token| token.is_fresh()) {
                return Ok(Arc::clone(token));
            }
            let running = state.fetch.as_ref().and_then(WeakShared::upgrade);
            let fetch =
                running.unwrap_or_else(|| Arc::clone(self).renew(client.clone()).boxed().shared());
            state.fetch = fetch.downgrade();
            fetch
        };
        fetch.await
    }

    async fn renew(self: Arc<Self>, client: Client) -> Outcome {
        let outcome = self.fetch_with_retries(&client.shared).await;
        *lock(&self.state) = State {
            token: outcome.clone().ok(),
            fetch: None,
        };
        outcome
    }

    async fn fetch_with_retries(&self, client: &Shared) -> Outcome {
        let mut backoff = client.retry.backoff();
        loop {
            let error = match timeout(client.timeout, self.fetch(client)).await {
                Ok(Ok(token)) => return Ok(Arc::new(token)),
                Ok(Err(error)) => error,
                Err(_) => Error::timeout(client.timeout),
            };
            match backoff.next_delay(&error) {
                Some(delay) if error.is_transient() => sleep(delay).await,
                _ => return Err(error.while_fetching_token()),
            }
        }
    }

    async fn fetch(&self, client: &Shared) -> Result<Token, Error> {
        tracing::debug!("fetching an OAuth 2 token");
        let started = Instant::now();
        let mut headers = client.headers.clone();
        headers.insert(ACCEPT, HeaderValue::from_static("application/json"));
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(FORM));
        if let Some(basic) = &self.basic {
            headers.insert(AUTHORIZATION, basic.clone());
        }
        // A wrapped body cannot be copied, so no HTTP client can take it along a redirect.
        let form = reqwest::Body::wrap(self.form.clone());
        let request = client
            .http
            .post(self.url.clone())
            .headers(headers)
            .body(form);
        let mut response = request.send().await.map_err(Error::network)?;
        let (body, outcome) = read_whole(&mut response, client.max_reply_size).await;
        if !response.status().is_success() {
            let headers = response.headers().clone();
            return Err(Error::refusal(
                response.status(),
                headers,
                body,
                &self.secrets,
            ));
        }
        outcome?;
        parse(&body, started).ok_or_else(|| Error::config("the reply has no usable `access_token`"))
    }
}

fn parse(body: &[u8], started: Instant) -> Option<Token> {
    let reply: Value = serde_json::from_slice(body).ok()?;
    let secret = reply
        .get("access_token")?
        .as_str()
        .filter(|it| !it.is_empty())?;
    let life = (reply.get("expires_in"))
        .and_then(|seconds| seconds.as_f64().or_else(|| seconds.as_str()?.parse().ok()))
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    Some(Token {
        secret: secret.to_owned(),
        header: authorization("Bearer", secret)?,
        renew_at: life.map(|life| after(started, life - LONGEST_MARGIN.min(life / 4))),
        refused: AtomicBool::new(false),
    })
}

fn authorization(kind: &str, secret: &str) -> Option<HeaderValue> {
    let mut value = HeaderValue::try_from(format!("{kind} {secret}")).ok()?;
    value.set_sensitive(true);
    Some(value)
}
