//! One attempt: a request, the redirects that it leads to, and the reply.

use std::mem;
use std::pin::pin;
use std::sync::Arc;

use bytes::Bytes;
use http::{HeaderMap, HeaderName, Method, StatusCode};
use reqwest::Url;

use super::Sender;
use super::body::{decompressed, read_whole};
use super::network::Followed;
use super::redirect;
use super::task::Timer;
use crate::runtime::auth::Authorization;
use crate::runtime::error::{Error, retry_after};
use crate::runtime::pacing::Permit;
use crate::runtime::reply::{Origin, Reply};
use crate::runtime::request::{Head, Request};

const MOST_REDIRECTS: u32 = 10;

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
    pub async fn run(mut self, permit: Option<Permit>) -> Result<Reply, Error> {
        let (request, stack) = (&self.request, &self.sender.stack);
        let (mut target, mut body, mut hops) = (None, &request.body, 0);
        // Once true it stays so: another origin must not be able to steer an authorized request.
        let mut has_left_origin = false;
        // Whether a server on the way may have carried the request out before it redirected.
        let mut redirected = false;
        let response = loop {
            let head = self.head(target, has_left_origin).map_err(Error::invalid)?;
            let method = head.method().clone();
            let sending = stack.send(request, self.number, head, body, self.timer);
            let (response, is_repeated) = sending.await.map_err(|error| {
                let error = error.hiding(&self.authorization.secrets.texts());
                error.maybe_carried_out(self.earlier_may_have_acted)
            })?;
            let status = response.status().as_u16();
            // If the caller's HTTP client has followed redirects, nobody knows where they led.
            let is_astray = response.extensions().get::<Followed>().is_some();
            let is_declared = request.operation.redirects.contains(&status);
            let next = redirect::follow(method, body, &response)
                .filter(|_| !is_astray && !is_declared && hops < MOST_REDIRECTS);
            redirected |= is_astray || (next.is_some() && matches!(status, 302 | 303));
            self.earlier_may_have_acted |= is_repeated || redirected;
            let Some((method, url, next_body)) = next else {
                break response;
            };
            tracing::debug!(status, "following a redirect");
            has_left_origin |= url.origin() != response.url().origin();
            (target, body, hops) = (Some((method, url)), next_body, hops + 1);
        };
        // The ban comes first, since giving back the permit may let the next call go.
        if response.status() == StatusCode::TOO_MANY_REQUESTS
            && let Some(wait) = retry_after(response.headers())
        {
            self.sender.pacer.ban(request.operation, wait);
        }
        drop(permit);
        let reply = self.receive(response, redirected).await;
        reply.map_err(|error| error.maybe_carried_out(self.earlier_may_have_acted))
    }

    /// The head of the request, or of one to where a redirect leads.
    fn head(&self, target: Option<(Method, Url)>, has_left_origin: bool) -> Result<Head, String> {
        let mut head = self.request.head(target)?;
        if !has_left_origin {
            self.authorization.apply(&self.request, &mut head)?;
        }
        head.headers_mut().extend(self.request.headers.clone());
        if has_left_origin {
            *head.headers_mut() = redirect::harmless(head.headers());
        }
        Ok(head)
    }

    async fn receive(&self, response: reqwest::Response, redirected: bool) -> Result<Reply, Error> {
        let mut response = decompressed(response);
        let (request, operation) = (&self.request, self.request.operation);
        let cap = self.sender.max_reply_size;
        let status = response.status();
        let mut headers = mem::take(response.headers_mut());
        let secrets = self.authorization.secrets.clone();
        secrets.mark_sensitive(&mut headers);
        self.note_deprecation(&headers);
        let succeeded = status.is_success() || operation.redirects.contains(&status.as_u16());
        let origin = Box::new(Origin {
            request: Arc::clone(request),
            earlier_may_have_acted: self.earlier_may_have_acted,
            attempts: self.number,
            status,
            headers,
            cap,
            redirected,
            secrets,
        });
        let is_streamed = (operation.streamed.iter()).any(|range| range.contains(&status.as_u16()));
        if succeeded && (is_streamed || request.is_streamed) {
            return Ok(Reply::new(origin, Bytes::new(), Some(Box::new(response))));
        }
        let (body, outcome) = (self.timer.run(pin!(read_whole(&mut response, cap))).await)
            .unwrap_or_else(|timeout| (Bytes::new(), Err(timeout)));
        match outcome {
            // The status says more than any trouble with the body.
            _ if !succeeded => {
                let secrets = origin.secrets.texts();
                Err(Error::refusal(status, origin.headers, body, &secrets))
            }
            Ok(()) => Ok(Reply::new(origin, body, None)),
            Err(error) => Err(origin.explain(error, body)),
        }
    }

    fn note_deprecation(&self, headers: &HeaderMap) {
        let text = |name| headers.get(name)?.to_str().ok();
        let (deprecation, sunset) = (text(&DEPRECATION), text(&SUNSET));
        let operation = self.request.operation.id;
        let leniency = &self.request.defaults.leniency;
        if deprecation.or(sunset).is_some() && leniency.is_new(operation, "deprecation") {
            tracing::warn!(
                operation,
                deprecation,
                sunset,
                "the operation is deprecated"
            );
        }
    }
}
