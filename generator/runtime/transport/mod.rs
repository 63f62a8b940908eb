//! Sending a request: credentials, pacing, attempts and retries. Nothing here is generic.
//!
//! A call waits in its caller's task, so one that is not polled sends nothing more. Each attempt
//! runs in a task of its own, so its reply is read in time whether or not the call is polled.

mod body;
mod exchange;
mod middleware;
mod network;
mod redirect;
mod retry;
mod retry_loop;
mod stack;
pub(super) mod task;
mod tracker;

#[cfg(test)]
mod tests;

pub(super) use body::read_whole;
pub use middleware::{Attempt, Transport};
pub(super) use network::Network;
pub use retry::Retry;
pub(super) use retry_loop::send;
pub(super) use stack::{Classified, Layer, Stack};
pub(super) use tracker::Stage;

use super::auth::Authenticator;
use super::pacing::Pacer;

/// What a client and its clones share in order to send requests.
pub(super) struct Sender {
    pub stack: Stack,
    pub authenticator: Authenticator,
    pub retry: Retry,
    pub pacer: Pacer,
    pub max_reply_size: usize,
}
