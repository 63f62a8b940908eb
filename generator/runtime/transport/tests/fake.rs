//! A transport that answers from memory, by Tokio's clock.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::bytes::Bytes;
use crate::http::{HeaderMap, HeaderName, Request, Response};
use crate::middleware::{Attempt, Body, BoxError};
use crate::{Client, ClientBuilder};
use tokio::time::{Instant, sleep};

/// It does not resolve, so a request that missed the transport would go nowhere.
pub const BASE_URL: &str = "http://fake.invalid";

#[derive(Debug, Clone)]
pub struct Arrival {
    /// How many requests came before it.
    pub number: usize,
    /// Counted from the making of the fake.
    pub at: Duration,
    pub attempt: Attempt,
    /// Such as `GET /a?b=c`.
    pub line: String,
    pub headers: HeaderMap,
    pub body: Bytes,
    pub answer: Answer,
}

#[derive(Debug, Clone, Default)]
pub struct Answer {
    /// `None` is an error of the transport.
    pub status: Option<u16>,
    pub headers: HeaderMap,
    pub delay: Duration,
    chunks: Vec<Bytes>,
}

impl Answer {
    pub fn status(status: u16) -> Self {
        Self {
            status: Some(status),
            ..Self::default()
        }
    }

    pub fn ok() -> Self {
        Self::status(200)
    }

    pub fn ban(seconds: u64) -> Self {
        Self::status(429).header("retry-after", &seconds.to_string())
    }

    pub fn never() -> Self {
        Self::ok().after(Duration::from_secs(86_400))
    }

    pub fn lost() -> Self {
        Self::default()
    }

    pub fn after(mut self, delay: Duration) -> Self {
        self.delay = delay;
        self
    }

    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        (self.headers).insert(HeaderName::from_static(name), value.parse().unwrap());
        self
    }

    pub fn body(self, body: impl AsRef<[u8]>) -> Self {
        self.body_in_chunks(body, usize::MAX)
    }

    pub fn body_in_chunks(mut self, body: impl AsRef<[u8]>, size: usize) -> Self {
        let chunks = body.as_ref().chunks(size);
        self.chunks = chunks.map(Bytes::copy_from_slice).collect();
        self
    }

    async fn give(self) -> Result<Response<Body>, BoxError> {
        if !self.delay.is_zero() {
            sleep(self.delay).await;
        }
        let chunks = futures_util::stream::iter(self.chunks.into_iter().map(Ok::<_, BoxError>));
        let status = self.status.ok_or("the connection was lost")?;
        let mut response = (Response::builder().status(status)).body(Body::wrap_stream(chunks))?;
        *response.headers_mut() = self.headers;
        Ok(response)
    }
}

pub struct Fake {
    builder: ClientBuilder,
    arrivals: Arc<Mutex<Vec<Arrival>>>,
    start: Instant,
}

impl Fake {
    pub fn new(mut answer: impl FnMut(&Arrival) -> Answer + Send + 'static) -> Self {
        let (arrivals, start) = (Arc::new(Mutex::new(Vec::new())), Instant::now());
        let record = Arc::clone(&arrivals);
        let service = tower::service_fn(move |request: Request<Body>| {
            let mut arrivals = record.lock().unwrap();
            let target = request.uri().path_and_query().unwrap();
            let mut arrival = Arrival {
                number: arrivals.len(),
                at: start.elapsed(),
                attempt: *request.extensions().get().unwrap(),
                line: format!("{} {target}", request.method()),
                headers: request.headers().clone(),
                body: Bytes::copy_from_slice(request.body().as_bytes().unwrap_or_default()),
                answer: Answer::default(),
            };
            arrival.answer = answer(&arrival);
            arrivals.push(arrival.clone());
            arrival.answer.give()
        });
        let builder = Client::builder().base_url(BASE_URL).transport(service);
        Self {
            builder,
            arrivals,
            start,
        }
    }

    /// Gives these answers in order, and the last one from then on.
    pub fn script<const N: usize>(answers: [Answer; N]) -> Self {
        Self::new(move |arrival| answers[arrival.number.min(N - 1)].clone())
    }

    pub fn builder(&self) -> ClientBuilder {
        self.builder.clone()
    }

    pub fn client(&self) -> Client {
        self.builder().build().unwrap()
    }

    pub fn arrivals(&self) -> Vec<Arrival> {
        self.arrivals.lock().unwrap().clone()
    }

    pub fn times(&self) -> Vec<Duration> {
        self.arrivals().iter().map(|arrival| arrival.at).collect()
    }

    pub fn count(&self) -> usize {
        self.arrivals.lock().unwrap().len()
    }

    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }
}
