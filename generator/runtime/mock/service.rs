//! A mock as the transport of a client.

use std::sync::Arc;
use std::task::{Context, Poll};

use futures_util::future::{BoxFuture, TryFutureExt};
use http::{Request, Response};
use reqwest::Body;
use tower_service::Service;

use super::Mock;
use super::request::Record;
use crate::runtime::auth::FETCH_TOKEN;
use crate::runtime::request::Request as Call;
use crate::runtime::transport::read_whole;
use crate::runtime::transport::stack::Classified;
use crate::runtime::{Error, lock};

const TOKEN: &str = r#"{"access_token": "mock-token", "token_type": "Bearer"}"#;

pub struct MockService(pub Mock);

impl Service<Request<Body>> for MockService {
    type Response = Response<Body>;
    /// It keeps its kind, so a missing answer is not retried as a transport's failure would be.
    type Error = Classified;
    type Future = BoxFuture<'static, Result<Response<Body>, Classified>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Classified>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        Box::pin(serve(self.0.clone(), request).map_err(Classified))
    }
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
