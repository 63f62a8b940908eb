//! Whole calls, on operations that the tests describe themselves.
//!
//! The client is given a [`fake`] transport and Tokio's paused clock, so a test waits for nothing.

mod compression;
mod fake;
mod layers;
mod mixed_calls;
mod pacing;
mod raw_calls;
mod retry_loop;
mod rotation;
mod secrets;
mod tokens;

use std::time::Duration;

use crate::Client;
use crate::runtime::describe::{Operation, Rate};
use crate::runtime::{Call, Reply};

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
