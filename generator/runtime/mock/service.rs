//! A mock as the transport of a client.

use super::Mock;
use super::request::Record;
use crate::runtime::auth::FETCH_TOKEN;
use crate::runtime::request::Request as Call;
use crate::runtime::transport::{Classified, Transport, read_whole};
use crate::runtime::{Error, lock};
use futures_util::TryFutureExt;
use http::{Request, Response};
use reqwest::Body;
use std::sync::Arc;

const TOKEN: &str = r#"{"access_token": "mock-token", "token_type": "Bearer"}"#;

/// Its errors keep their kind, so a missing answer is not retried as a transport's failure would be.
pub fn transport(mock: Mock) -> Transport {
    Transport::from_fn(move |request| {
        Box::pin(serve(mock.clone(), request).map_err(|error| Classified(error).into()))
    })
}

async fn serve(mock: Mock, request: Request<Body>) -> Result<Response<Body>, Error> {
    let (mut head, body) = request.into_parts();
    let text = "the mock cannot tell the operation, since a layer dropped the request's extensions";
    let call: Arc<Call> = (head.extensions.remove()).ok_or_else(|| Error::config(text))?;
    if std::ptr::eq(call.operation, &FETCH_TOKEN) {
        return Ok(Response::new(TOKEN.into()));
    }
    let (bytes, outcome) = read_whole(&mut Response::new(body).into(), usize::MAX).await;
    outcome?;
    let record = Arc::new(Record::new(&call, Request::from_parts(head, bytes)));
    lock(&mock.0).requests.push(Arc::clone(&record));
    mock.answer(&record)?.play(&call)
}
