//! A stand-in for the API, at the seam where the network would be.

mod answer;
mod operation;
mod raw_answer;
mod request;
mod rule;
mod service;

use std::sync::{Arc, Mutex};

pub use answer::Answer;
pub(crate) use operation::mockable;
pub use operation::{HasBody, Mockable};
pub use raw_answer::RawAnswer;
pub use request::Request;
pub use rule::Rule;

use self::request::Record;
use self::rule::Script;
use super::client::ClientBuilder;
use super::describe::Operation;
use super::{Client, lock};

/// No name under `.invalid` ever resolves.
const BASE_URL: &str = "https://mock.invalid";

/// Answers calls as you tell it to, and records their requests.
///
/// Its clients encode, check, retry, page and batch as any other does. They open no socket, and
/// skip the waits for retries and rate limits. Clones share answers and requests.
#[derive(Clone, Default)]
pub struct Mock(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// In the order in which they were made.
    scripts: Vec<Script>,
    requests: Vec<Arc<Record>>,
}

impl Mock {
    /// A mock with no answers yet. A call that finds none fails, and the error names its operation.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds answers for an operation. `C` is the type that its method returns, from the product's
    /// `calls` module.
    ///
    /// Answers are given in order, and the last one repeats until another is added.
    pub fn on<C: Mockable>(&self) -> Rule<C> {
        Rule::new(self.clone(), None)
    }

    /// A client with the default settings, whose requests all come here.
    #[allow(clippy::missing_panics_doc, reason = "the default settings are valid")]
    pub fn client(&self) -> Client {
        (self.builder().build()).expect("the default settings are valid")
    }

    /// Like [`client`](Self::client), for a client with your own settings and layers.
    ///
    /// Credentials are optional. The mock hands out OAuth 2 tokens by itself, and does not record that.
    pub fn builder(&self) -> ClientBuilder {
        let mut builder = Client::builder().transport(service::transport(self.clone()));
        builder.is_mock = true;
        builder.base_url(BASE_URL)
    }

    /// Every request so far, in order. Each attempt of a call is one, answered or not.
    pub fn requests(&self) -> Vec<Request> {
        let state = lock(&self.0);
        state.requests.iter().map(Request::new).collect()
    }

    /// The requests of one operation, whose bodies can be read as its type.
    pub fn requests_to<C: Mockable>(&self) -> Vec<Request<C>> {
        let state = lock(&self.0);
        let own = (state.requests.iter()).filter(|record| is_same(record.operation, C::OPERATION));
        own.map(Request::new).collect()
    }
}

/// Documents repeat `operationId`s, so the routes must agree too. `RawCall` has none, and takes any.
fn is_same(one: &Operation, other: &Operation) -> bool {
    let is_any_route = one.method.is_empty() || other.method.is_empty();
    one.id == other.id && (is_any_route || (one.method, one.path) == (other.method, other.path))
}

debug_only!(Mock, |mock| { requests: mock.requests() });
