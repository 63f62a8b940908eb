//! Sending through a caller's own HTTP client, which may follow redirects by itself.
//!
//! reqwest takes keys and bodies along to other origins, and brings `Authorization` back on a second
//! hop. It cannot be told otherwise for one request, but it hands a redirect back if following it
//! needs a body that it cannot copy. That leaves those that become a GET: 303, and a POST's 301 and 302.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};

use bytes::Bytes;
use http_body::{Body, Frame, SizeHint};

use crate::runtime::Error;

/// The response, and whether the client followed a redirect to get it.
pub async fn execute(
    http: &reqwest::Client,
    mut request: reqwest::Request,
) -> Result<(reqwest::Response, bool), Error> {
    request.url_mut().set_fragment(None);
    let url = request.url().clone();
    let written = Arc::new(AtomicBool::new(false));
    let body = Uncopyable {
        body: request.body_mut().take().unwrap_or_default(),
        written: Arc::clone(&written),
    };
    *request.body_mut() = Some(reqwest::Body::wrap(body));
    // A failure to connect may be to where the server sent the client, after it had acted.
    let response = (http.execute(request).await).map_err(|cause| {
        Error::network(cause).maybe_carried_out(written.load(Ordering::Relaxed))
    })?;
    let followed = *response.url() != url;
    Ok((response, followed))
}

struct Uncopyable {
    body: reqwest::Body,
    /// Whether a connection has begun to write the request.
    written: Arc<AtomicBool>,
}

impl Body for Uncopyable {
    type Data = Bytes;
    type Error = reqwest::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<reqwest::Result<Frame<Bytes>>>> {
        Pin::new(&mut self.body).poll_frame(context)
    }

    /// A connection asks this before it writes the head, even if there is no body.
    fn is_end_stream(&self) -> bool {
        self.written.store(true, Ordering::Relaxed);
        self.body.is_end_stream()
    }

    /// A body that is known to be empty would count as copied.
    fn size_hint(&self) -> SizeHint {
        if self.body.is_end_stream() {
            SizeHint::default()
        } else {
            self.body.size_hint()
        }
    }
}
