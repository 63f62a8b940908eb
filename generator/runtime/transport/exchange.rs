//! One attempt: a request, the redirects that it leads to, and the reply.

use std::mem;
use std::pin::pin;

use bytes::Bytes;
use http::HeaderMap;
use http::header::{AUTHORIZATION, RANGE};
use tokio::time::{Instant, timeout_at};

use super::foreign;
use super::redirect::Trail;
use crate::runtime::auth::{Credential, Proof, Token};
use crate::runtime::reply::Origin;
use crate::runtime::request::{Body, Head, Request};
use crate::runtime::{Error, Reply, lock};

pub struct Exchange<'a> {
    pub request: &'a Request,
    pub credentials: &'a [&'a Credential],
    pub token: Option<&'a Token>,
    pub attempt: u32,
    pub started: Instant,
    pub ends: Instant,
}

impl Exchange<'_> {
    pub async fn run(&self, mut head: Head) -> Result<Reply, Error> {
        let mut trail = Trail::new(self.request.operation, &self.request.body);
        self.authorize(&mut head)?;
        loop {
            let body = if trail.keeps_body() {
                &self.request.body
            } else {
                &Body::None
            };
            let method = head.method.clone();
            let (response, followed) = (self.send(head, body).await)
                .map_err(|error| error.maybe_carried_out(trail.may_have_acted()))?;
            if followed {
                trail.lose();
            }
            let Some((method, url)) = trail.follow(method, &response) else {
                let reply = self.receive(response, trail.may_have_acted()).await;
                return reply.map_err(|error| error.maybe_carried_out(trail.may_have_acted()));
            };
            tracing::debug!(status = response.status().as_u16(), "following a redirect");
            head = self.request.head().map_err(Error::invalid)?;
            (head.method, head.url) = (method, url);
            if trail.left_origin() {
                head.headers.extend(self.request.headers.clone());
                head.headers = super::redirect::harmless(&head.headers);
            } else {
                self.authorize(&mut head)?;
            }
        }
    }

    /// Adds the credentials, except where the call itself gives a header of that name.
    fn authorize(&self, head: &mut Head) -> Result<(), Error> {
        // Backwards, so that the first of several for one header stays.
        for credential in self.credentials.iter().rev() {
            let (name, value) = match (&credential.proof, self.token) {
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
            if !self.request.has_header_argument(&name) {
                head.headers.insert(name, value.clone());
            }
        }
        head.headers.extend(self.request.headers.clone());
        Ok(())
    }

    fn timed_out(&self) -> Error {
        Error::timeout(self.ends - self.started)
    }

    /// The response, and whether the HTTP client followed a redirect by itself to get it.
    async fn send(&self, head: Head, body: &Body) -> Result<(reqwest::Response, bool), Error> {
        let client = &self.request.client.shared;
        let http = &client.http;
        let mut sent = false;
        let exchange = async {
            let request = body.attach(head, http).await.map_err(Error::invalid)?;
            sent = true;
            if client.http_is_foreign {
                return Box::pin(foreign::execute(http, request)).await;
            }
            Ok((http.execute(request).await.map_err(Error::network)?, false))
        };
        let outcome = timeout_at(self.ends, pin!(exchange)).await;
        outcome.unwrap_or_else(|_| Err(self.timed_out().maybe_carried_out(sent)))
    }

    async fn receive(
        &self,
        mut response: reqwest::Response,
        redirected: bool,
    ) -> Result<Reply, Error> {
        let operation = self.request.operation;
        let cap = self.request.client.shared.max_reply_size;
        let status = response.status();
        let headers = mem::take(response.headers_mut());
        self.note_deprecation(&headers);
        let succeeded = status.is_success() || operation.redirects.contains(&status.as_u16());
        let origin = Origin {
            operation,
            attempts: self.attempt,
            status,
            headers,
            cap,
            timeout: self.request.timeout,
            redirected,
            asked_for_range: self.request.has_header(&RANGE),
            secrets: self.secrets(),
        };
        if succeeded
            && operation
                .streamed
                .iter()
                .any(|it| it.contains(&status.as_u16()))
        {
            return Ok(Reply::streamed(origin, response));
        }
        let (body, outcome) = timeout_at(self.ends, read_whole(&mut response, cap))
            .await
            .unwrap_or_else(|_| (Bytes::new(), Err(self.timed_out())));
        match outcome {
            // The status says more than any trouble with the body.
            _ if !succeeded => Err(Error::refusal(
                status,
                origin.headers,
                body,
                &origin.secrets,
            )),
            Ok(()) => Ok(Reply::buffered(origin, body)),
            Err(error) => Err(error.with_reply(status, origin.headers, body)),
        }
    }

    fn secrets(&self) -> Vec<String> {
        (self.credentials.iter())
            .flat_map(|credential| credential.secrets.iter().cloned())
            .chain(self.token.map(|token| token.secret.clone()))
            .chain(self.request.secrets())
            .collect()
    }

    fn note_deprecation(&self, headers: &HeaderMap) {
        let (deprecation, sunset) = (headers.get("deprecation"), headers.get("sunset"));
        let operation = self.request.operation.id;
        if deprecation.or(sunset).is_some()
            && lock(&self.request.client.shared.deprecated).insert(operation)
        {
            let deprecation = deprecation.and_then(|value| value.to_str().ok());
            let sunset = sunset.and_then(|value| value.to_str().ok());
            tracing::warn!(
                operation,
                deprecation,
                sunset,
                "the operation is deprecated"
            );
        }
    }
}

/// What arrived of a body, up to `cap` bytes, and whether that is all of it.
pub async fn read_whole(
    response: &mut reqwest::Response,
    cap: usize,
) -> (Bytes, Result<(), Error>) {
    let mut body = Vec::new();
    let outcome = loop {
        match response.chunk().await {
            Ok(Some(chunk)) if chunk.len() > cap - body.len() => {
                body.extend_from_slice(&chunk[..cap - body.len()]);
                break Err(Error::too_large(cap));
            }
            Ok(Some(chunk)) => body.extend_from_slice(&chunk),
            Ok(None) => break Ok(()),
            Err(cause) => break Err(Error::network(cause)),
        }
    };
    (body.into(), outcome)
}
