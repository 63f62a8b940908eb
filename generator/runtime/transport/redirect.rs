//! Which redirects are safe to follow, and what may go along.

use http::header::{ACCEPT, ACCEPT_LANGUAGE, IF_RANGE, LOCATION, RANGE, USER_AGENT};
use http::{HeaderMap, Method};
use reqwest::Url;

use crate::runtime::describe::Operation;
use crate::runtime::request::Body;

const MOST_HOPS: u32 = 10;

/// The redirects of one attempt so far.
pub struct Trail<'a> {
    operation: &'a Operation,
    body: Option<&'a Body>,
    hops: u32,
    left_origin: bool,
    may_have_acted: bool,
}

impl<'a> Trail<'a> {
    pub fn new(operation: &'a Operation, body: &'a Body) -> Self {
        Self {
            operation,
            body: Some(body).filter(|body| !matches!(body, Body::None)),
            hops: 0,
            left_origin: false,
            may_have_acted: false,
        }
    }

    pub fn keeps_body(&self) -> bool {
        self.body.is_some()
    }

    /// Once true it stays so: another origin must not be able to steer an authorized request.
    pub fn left_origin(&self) -> bool {
        self.left_origin
    }

    /// Whether a server on the way may have carried the request out before it redirected.
    pub fn may_have_acted(&self) -> bool {
        self.may_have_acted
    }

    /// Ends the trail, since the HTTP client has taken hops that are not known.
    pub fn lose(&mut self) {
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
        let reads = method == Method::GET || method == Method::HEAD;
        let (method, body) = match status {
            _ if self.operation.redirects.contains(&status) || self.hops == MOST_HOPS => {
                return None;
            }
            307 | 308 => (method, self.body),
            // Turning a write into a GET would report success for something that was never done.
            301 | 302 if reads => (method, self.body),
            303 if reads => (method, None),
            303 => (Method::GET, None),
            _ => return None,
        };
        let from = response.url();
        let location = str::from_utf8(response.headers().get(LOCATION)?.as_bytes()).ok()?;
        let url = from.join(location).ok()?;
        let leaves = url.origin() != from.origin();
        let keeps_tls =
            url.scheme() == "https" || (url.scheme(), from.scheme()) == ("http", "http");
        // A body may hold secrets too.
        if !keeps_tls || body.is_some_and(|body| leaves || body.is_consumed()) {
            return None;
        }
        self.body = body;
        self.hops += 1;
        self.left_origin |= leaves;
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
