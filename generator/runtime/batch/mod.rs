//! Sending a list of any length to an operation that takes a limited number of entries.

mod batcher;
mod batches;
mod body;
mod flight;
mod judge;
mod outcome;
mod results;
#[cfg(test)]
mod tests;

pub use self::body::{ListBody, Sent};
pub use self::exports::{Batcher, Outcome, Reason};
pub use self::judge::{Judge, Verdict};

/// What the crate's `batch` module offers.
pub mod exports {
    pub use super::batcher::Batcher;
    pub use super::batches::Batches;
    pub use super::outcome::{Outcome, Reason, Summary};
    pub use super::results::{Batch, Entry, Report};
}
