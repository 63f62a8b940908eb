//! Which redirects are safe to follow, and what may go along.

use http::header::{ACCEPT, ACCEPT_LANGUAGE, IF_RANGE, LOCATION, RANGE, USER_AGENT};
use http::{HeaderMap, Method};
use reqwest::Url;

use crate::runtime::request::Body;

/// The method, URL and body of the next request, if `response` is a redirect that is safe to follow.
pub fn follow<'b>(
    method: Method,
    body: &'b Body,
    response: &reqwest::Response,
) -> Option<(Method, Url, &'b Body)> {
    let reads = method == Method::GET || method == Method::HEAD;
    let (method, body) = match response.status().as_u16() {
        307 | 308 => (method, body),
        // Turning a write into a GET would report success for something that was never done.
        301 | 302 if reads => (method, body),
        303 if reads => (method, &Body::None),
        303 => (Method::GET, &Body::None),
        _ => return None,
    };
    let from = response.url();
    let location = str::from_utf8(response.headers().get(LOCATION)?.as_bytes()).ok()?;
    let url = from.join(location).ok()?;
    let keeps_tls = url.scheme() == "https" || (url.scheme(), from.scheme()) == ("http", "http");
    // A body may hold secrets too.
    let keeps_secrets = url.origin() == from.origin() || matches!(body, Body::None);
    (keeps_tls && keeps_secrets && !body.is_consumed()).then_some((method, url, body))
}

/// The headers that another origin may see. Any other might be a secret.
pub fn harmless(headers: &HeaderMap) -> HeaderMap {
    [ACCEPT, ACCEPT_LANGUAGE, IF_RANGE, RANGE, USER_AGENT]
        .into_iter()
        .filter_map(|name| Some((name.clone(), headers.get(name)?.clone())))
        .collect()
}
