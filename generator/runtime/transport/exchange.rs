//! One attempt: a request, the redirects that it leads to, and the reply.

use std::mem;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant as RealInstant};

use bytes::Bytes;
use http::header::RANGE;
use http::{HeaderMap, HeaderName, StatusCode};
use tokio::time::{Instant, sleep_until};

use super::background::Timer;
use super::body::{read_whole, unpacked};
use super::middleware::Attempt;
use super::network::Followed;
use super::redirect::{self, Trail};
use super::stack::{Departure, Repeated};
use crate::runtime::auth::Authorization;
use crate::runtime::error::retry_after;
use crate::runtime::error::secrets::{Secrets, mark_sensitive};
use crate::runtime::pacing::Permit;
use crate::runtime::reply::Origin;
use crate::runtime::request::{Body, Head, Request};
use crate::runtime::{Error, Reply, lock};

static DEPRECATION: HeaderName = HeaderName::from_static("deprecation");
static SUNSET: HeaderName = HeaderName::from_static("sunset");

/// It owns all that it needs, since it runs in the background.
pub struct Exchange {
    pub request: Arc<Request>,
    pub authorization: Authorization,
    pub permit: Option<Permit>,
    pub number: u32,
    pub time_allowed: Duration,
    pub ends: Instant,
}

impl Exchange {
    pub async fn run(mut self, mut head: Head) -> Result<Reply, Error> {
        let sleep = pin!(sleep_until(self.ends));
        let mut timer = Timer::new(sleep);
        let request = &*self.request;
        let mut trail = Trail::new(request.operation, &request.body);
        self.authorization.apply(request, &mut head)?;
        let mut is_repeated = false;
        let response = loop {
            let body = if trail.keeps_body() {
                &request.body
            } else {
                &Body::None
            };
            let method = head.method.clone();
            let response = self.send(head, body, &mut timer).await.map_err(|error| {
                (error.maybe_carried_out(is_repeated || trail.may_have_acted()))
                    .hiding(&self.secrets().texts())
            })?;
            is_repeated |= response.extensions().get::<Repeated>().is_some();
            if response.extensions().get::<Followed>().is_some() {
                trail.lose();
            }
            let Some((method, url)) = trail.follow(method, &response) else {
                break response;
            };
            tracing::debug!(status = response.status().as_u16(), "following a redirect");
            head = request.head().map_err(Error::invalid)?;
            (head.method, head.url) = (method, url);
            if trail.left_origin() {
                head.headers.extend(request.headers.clone());
                head.headers = redirect::harmless(&head.headers);
            } else {
                self.authorization.apply(request, &mut head)?;
            }
        };
        // The ban comes first, since giving back the permit may let the next call go.
        if response.status() == StatusCode::TOO_MANY_REQUESTS
            && let Some(wait) = retry_after(response.headers())
        {
            request.client.shared.pacer.ban(request, wait);
        }
        drop(self.permit.take());
        let redirected = trail.may_have_acted();
        let reply = self.receive(response, redirected, &mut timer).await;
        reply.map_err(|error| error.maybe_carried_out(is_repeated || redirected))
    }

    async fn send(
        &self,
        head: Head,
        body: &Body,
        timer: &mut Timer<'_>,
    ) -> Result<reqwest::Response, Error> {
        let stack = &self.request.client.shared.stack;
        let attempt = Attempt {
            operation_id: self.request.operation.id,
            number: self.number,
        };
        // Only TLS can agree on HTTP/2.
        let encrypted_since = (head.url.scheme() == "https").then(RealInstant::now);
        let mut departure = Departure::default();
        let outcome = {
            let sending = pin!(async {
                let request = body.attach(head, || stack.network.http()).await;
                let request = request.map_err(Error::invalid)?;
                let mocked = Some(&self.request).filter(|it| it.client.shared.is_mock);
                stack.send(request, attempt, mocked, &mut departure).await
            });
            timer.run(sending).await
        };
        outcome.unwrap_or_else(|| {
            let may_have_left = !departure.is_ruled_out();
            if let Some(since) = encrypted_since.filter(|_| may_have_left) {
                stack.network.reconnect_if_silent(since.elapsed());
            }
            Err(Error::timeout(self.time_allowed).maybe_carried_out(may_have_left))
        })
    }

    async fn receive(
        &self,
        response: reqwest::Response,
        redirected: bool,
        timer: &mut Timer<'_>,
    ) -> Result<Reply, Error> {
        let mut response = unpacked(response);
        let operation = self.request.operation;
        let cap = self.request.client.shared.max_reply_size;
        let status = response.status();
        let mut headers = mem::take(response.headers_mut());
        mark_sensitive(&mut headers, || self.authorization.secrets());
        self.note_deprecation(&headers);
        let succeeded = status.is_success() || operation.redirects.contains(&status.as_u16());
        let origin = Box::new(Origin {
            operation,
            attempts: self.number,
            status,
            headers,
            cap,
            timeout: self.request.timeout,
            redirected,
            asked_for_range: self.request.has_header(&RANGE),
            secrets: self.secrets(),
            leniency: self.request.client.shared.leniency.clone(),
        });
        let is_streamed = (operation.streamed.iter()).any(|it| it.contains(&status.as_u16()));
        if succeeded && (is_streamed || self.request.is_streamed) {
            return Ok(Reply::streamed(origin, response));
        }
        let (body, outcome) = (timer.run(pin!(read_whole(&mut response, cap))).await)
            .unwrap_or_else(|| (Bytes::new(), Err(Error::timeout(self.time_allowed))));
        match outcome {
            // The status says more than any trouble with the body.
            _ if !succeeded => Err(Error::refusal(
                status,
                origin.headers,
                body,
                &origin.secrets.texts(),
            )),
            Ok(()) => Ok(Reply::buffered(origin, body)),
            Err(error) => Err(origin.explain(error, body)),
        }
    }

    fn secrets(&self) -> Secrets {
        Secrets::of_call(&self.request, &self.authorization)
    }

    fn note_deprecation(&self, headers: &HeaderMap) {
        let (deprecation, sunset) = (headers.get(&DEPRECATION), headers.get(&SUNSET));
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
