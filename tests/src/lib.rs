//! What the tests share: a loopback server, and crates generated on the spot.

pub mod reference;
pub mod scratch;
pub mod server;
pub mod stand_in;

/// Compiles the Rust code of the manual.
#[cfg(doctest)]
mod docs {
    #[doc = include_str!("../../README.md")]
    mod readme {}
    #[doc = include_str!("../../docs/authentication.md")]
    mod authentication {}
    #[doc = include_str!("../../docs/batches.md")]
    mod batches {}
    #[doc = include_str!("../../docs/client.md")]
    mod client {}
    #[doc = include_str!("../../docs/errors.md")]
    mod errors {}
    #[doc = include_str!("../../docs/fallback.md")]
    mod fallback {}
    #[doc = include_str!("../../docs/hashing.md")]
    mod hashing {}
    #[doc = include_str!("../../docs/lost-replies.md")]
    mod lost_replies {}
    #[doc = include_str!("../../docs/mocks.md")]
    mod mocks {}
    #[doc = include_str!("../../docs/models.md")]
    mod models {}
    #[doc = include_str!("../../docs/paging.md")]
    mod paging {}
    #[doc = include_str!("../../docs/replies.md")]
    mod replies {}
    #[doc = include_str!("../../docs/requests.md")]
    mod requests {}
    #[doc = include_str!("../../docs/retries.md")]
    mod retries {}
    #[doc = include_str!("../../docs/sending.md")]
    mod sending {}
    #[doc = include_str!("../../docs/webhooks.md")]
    mod webhooks {}
}

/// The same for the last release's manual, which `.ci/promises` puts in place.
#[cfg(all(doctest, released_manual))]
#[doc = include_str!("../../target/promises/manual.md")]
mod released_manual {}
