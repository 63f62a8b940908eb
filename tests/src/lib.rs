//! What the tests share: a loopback server, and crates generated on the spot.

pub mod scratch;
pub mod server;
