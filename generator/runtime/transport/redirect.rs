//! Which redirects are safe to follow, and what may go along.

use http::header::{ACCEPT, ACCEPT_LANGUAGE, IF_RANGE, LOCATION, RANGE, USER_AGENT};
use http::{HeaderMap, Method};
use reqwest::Url;

use crate::runtime::describe::Operation;
use crate::runtime::request::Body;

const MOST_HOPS: u32 = 10;

/// The redirects of one attempt so far.
pub struct Redirects<'a> {
    operation: &'a Operation,
    body: &'a Body,
    hops: u32,
    /// Once true it stays so: another origin must not be able to steer an authorized request.
    pub has_left_origin: bool,
    /// Whether a server on the way may have carried the request out before it redirected.
    pub may_have_acted: bool,
}

impl<'a> Redirects<'a> {
    pub fn new(operation: &'a Operation, body: &'a Body) -> Self {
        Self {
            operation,
            body,
            hops: 0,
            has_left_origin: false,
            may_have_acted: false,
        }
    }

    /// The body of the next request.
    pub fn body(&self) -> &'a Body {
        self.body
    }

    /// Follows no more redirects, since the HTTP client has taken hops that are not known.
    pub fn lose_track(&mut self) {
        self.hops = MOST_HOPS;
        self.may_have_acted = true;
    }

    /// The next request, if `response` is a redirect to follow.
    pub fn follow(
        &mut self,
        method: Method,
        response: &reqwest::Response,
    ) -> Option<(Method, Url)> {
        let status = response.status().as_u16();
        if self.operation.redirects.contains(&status) || self.hops == MOST_HOPS {
            return None;
        }
        let reads = method == Method::GET || method == Method::HEAD;
        let (method, body) = match status {
            307 | 308 => (method, self.body),
            // Turning a write into a GET would report success for something that was never done.
            301 | 302 if reads => (method, self.body),
            303 if reads => (method, &Body::None),
            303 => (Method::GET, &Body::None),
            _ => return None,
        };
        let from = response.url();
        let location = str::from_utf8(response.headers().get(LOCATION)?.as_bytes()).ok()?;
        let url = from.join(location).ok()?;
        let leaves = url.origin() != from.origin();
        let keeps_tls =
            url.scheme() == "https" || (url.scheme(), from.scheme()) == ("http", "http");
        // A body may hold secrets too.
        if !keeps_tls || body.is_consumed() || (leaves && !matches!(body, Body::None)) {
            return None;
        }
        self.body = body;
        self.hops += 1;
        self.has_left_origin |= leaves;
        self.may_have_acted |= matches!(status, 302 | 303);
        Some((method, url))
    }
}

/// The headers that another origin may see. Any other might be a secret.
pub fn harmless(headers: &HeaderMap) -> HeaderMap {
    [ACCEPT, ACCEPT_LANGUAGE, IF_RANGE, RANGE, USER_AGENT]
        .into_iter()
        .filter_map(|name| Some((name.clone(), headers.get(name)?.clone())))
        .collect()
}
