//! One attempt: a request, the redirects that it leads to, and the reply.

use std::mem;
use std::pin::pin;
use std::sync::Arc;

use bytes::Bytes;
use http::header::RANGE;
use http::{HeaderMap, HeaderName, StatusCode};

use super::Sender;
use super::body::{decompressed, read_whole};
use super::network::Followed;
use super::redirect::{self, Redirects};
use super::task::Timer;
use crate::runtime::auth::Authorization;
use crate::runtime::error::{Error, retry_after};
use crate::runtime::lock;
use crate::runtime::pacing::Permit;
use crate::runtime::reply::{Origin, Reply};
use crate::runtime::request::{Head, Request};

static DEPRECATION: HeaderName = HeaderName::from_static("deprecation");
static SUNSET: HeaderName = HeaderName::from_static("sunset");

/// An exchange owns all that it needs, since it runs in a task of its own.
pub struct Exchange {
    pub sender: Arc<Sender>,
    pub request: Arc<Request>,
    pub authorization: Authorization,
    pub number: u32,
    /// Whether a request of this call, before the one now under way, may have had an effect.
    pub earlier_may_have_acted: bool,
    pub timer: Timer,
}

impl Exchange {
    pub async fn run(mut self, mut head: Head, permit: Option<Permit>) -> Result<Reply, Error> {
        let (stack, request) = (&self.sender.stack, &self.request);
        let mut redirects = Redirects::new(request.operation, &request.body);
        self.authorization.apply(request, &mut head)?;
        let response = loop {
            let method = head.method.clone();
            let sending = stack.send(request, self.number, head, redirects.body(), self.timer);
            let (response, is_repeated) = sending.await.map_err(|error| {
                (error.maybe_carried_out(self.earlier_may_have_acted))
                    .hiding(&self.authorization.secrets(request).texts())
            })?;
            if response.extensions().get::<Followed>().is_some() {
                redirects.lose_track();
            }
            let next = redirects.follow(method, &response);
            self.earlier_may_have_acted |= is_repeated || redirects.may_have_acted;
            let Some((method, url)) = next else {
                break response;
            };
            tracing::debug!(status = response.status().as_u16(), "following a redirect");
            head = request.head().map_err(Error::invalid)?;
            (head.method, head.url) = (method, url);
            if redirects.has_left_origin {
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
            self.sender.pacer.ban(request.operation, wait);
        }
        drop(permit);
        let reply = self.receive(response, redirects.may_have_acted).await;
        reply.map_err(|error| error.maybe_carried_out(self.earlier_may_have_acted))
    }

    async fn receive(&self, response: reqwest::Response, redirected: bool) -> Result<Reply, Error> {
        let mut response = decompressed(response);
        let (request, operation) = (&self.request, self.request.operation);
        let cap = self.sender.max_reply_size;
        let status = response.status();
        let mut headers = mem::take(response.headers_mut());
        let secrets = self.authorization.secrets(request);
        secrets.mark_sensitive(&mut headers);
        self.note_deprecation(&headers);
        let succeeded = status.is_success() || operation.redirects.contains(&status.as_u16());
        let origin = Box::new(Origin {
            request: Arc::clone(request),
            earlier_may_have_acted: self.earlier_may_have_acted,
            operation,
            attempts: self.number,
            status,
            headers,
            cap,
            timeout: request.timeout,
            redirected,
            asked_for_range: request.has_header(&RANGE),
            secrets,
            leniency: Arc::clone(&self.sender.leniency),
        });
        let is_streamed = (operation.streamed.iter()).any(|range| range.contains(&status.as_u16()));
        if succeeded && (is_streamed || request.is_streamed) {
            return Ok(Reply::streamed(origin, response));
        }
        let (body, outcome) = (self.timer.run(pin!(read_whole(&mut response, cap))).await)
            .unwrap_or_else(|timeout| (Bytes::new(), Err(timeout)));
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

    fn note_deprecation(&self, headers: &HeaderMap) {
        let [deprecation, sunset] =
            [&DEPRECATION, &SUNSET].map(|name| headers.get(name)?.to_str().ok());
        let operation = self.request.operation.id;
        if deprecation.or(sunset).is_some() && lock(&self.sender.deprecated).insert(operation) {
            tracing::warn!(
                operation,
                deprecation,
                sunset,
                "the operation is deprecated"
            );
        }
    }
}
