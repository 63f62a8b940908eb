//! The transport on real sockets, and under the generated methods.
//!
//! The tests of its logic stand beside it, in `generator/runtime/`.

mod connections;
mod products;
mod tls;

use std::time::Duration;

use infobip::Client;
use infobip::runtime::describe::Operation;
use infobip::runtime::{Call, Reply};

static WRITE: Operation = Operation {
    id: "write",
    method: "POST",
    path: "/write",
    ..Operation::DEFAULT
};

fn call(client: &Client, operation: &'static Operation) -> Call<String> {
    Call::new(client, operation, Reply::text)
}

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}
