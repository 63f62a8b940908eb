//! The runtime between a call and the network, on operations that the tests describe themselves.
//!
//! Most tests give the client a [`fake`] transport and Tokio's paused clock, so they need no
//! socket and wait for nothing. Those in [`connections`] and [`tls`] are about real sockets.

mod compression;
mod connections;
mod fake;
mod gate;
mod mixed_calls;
mod pacer;
mod raw_calls;
mod retry_loop;
mod rotation;
mod seam;
mod secrets;
mod tls;

use std::time::Duration;

use infobip::Client;
use infobip::runtime::describe::{Operation, Rate};
use infobip::runtime::{Call, Reply};

static READ: Operation = Operation {
    id: "read",
    method: "GET",
    path: "/read",
    repeatable: true,
    ..Operation::DEFAULT
};

static WRITE: Operation = Operation {
    id: "write",
    method: "POST",
    path: "/write",
    ..Operation::DEFAULT
};

/// A write that is allowed ten times a second.
static PACED: Operation = Operation {
    id: "paced",
    method: "POST",
    path: "/paced",
    rates: &[Rate::Window {
        requests: 10,
        seconds: 1,
    }],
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
