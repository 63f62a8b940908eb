//! The hand-written half of the crate. Users need only [`exports`]; the rest serves generated code.

mod auth;
pub mod batch;
#[cfg(feature = "blocking")]
pub mod blocking;
mod call;
mod charset;
pub mod classifier;
mod client;
pub mod describe;
mod error;
pub mod events;
#[cfg(feature = "mock")]
pub mod mock;
mod pacing;
mod paging;
mod raw;
mod reply;
mod request;
mod transport;
mod upload;
mod webhook;
pub mod wire;

pub use call::Call;
pub(crate) use call::call;
pub use describe::Param;
pub use exports::{Client, Download, Error, Items, Pages, Response, Sending, Upload};
pub use reply::Reply;

/// What the crate's root offers.
pub mod exports {
    pub use super::auth::Auth;
    #[doc(inline)]
    pub use super::batch::exports as batch;
    pub use super::call::Sending;
    pub use super::client::{Client, ClientBuilder};
    pub use super::error::Error;
    pub use super::pacing::Pacing;
    pub use super::paging::{Bookmark, Items, Pages};
    pub use super::raw::RawCall;
    pub use super::reply::{Download, Response};
    pub use super::transport::Retry;
    pub use super::upload::Upload;
    pub use super::wire::{
        Date, Deviation, DeviationKind, Lenient, Nullable, ParseTimeError, Timestamp, Violation,
    };
    #[doc(no_inline)]
    pub use {::bytes, ::http, ::jiff, ::reqwest, ::serde_json};

    /// The types that a tower layer or a transport of your own works with.
    pub mod middleware {
        pub use crate::runtime::error::BoxError;
        pub use crate::runtime::transport::middleware::{Attempt, Transport};
        #[doc(no_inline)]
        pub use reqwest::Body;
    }

    /// A client whose calls you answer, for testing your own code. It needs the feature `mock`.
    #[cfg(feature = "mock")]
    pub mod mock {
        pub use crate::runtime::mock::{Answer, HasBody, Mock, Mockable, Request, Rule};
    }

    /// Checking that a webhook came from the service, and reading it.
    pub mod webhook {
        #[cfg(feature = "axum")]
        pub use crate::runtime::webhook::Verified;
        pub use crate::runtime::webhook::{
            Algorithm, InvalidSignature, Rejection, Signer, Verifier, read,
        };
    }
}

/// A time that the clock might not hold counts as ten years.
fn after(start: tokio::time::Instant, time: std::time::Duration) -> tokio::time::Instant {
    start + time.min(std::time::Duration::from_secs(10 * 365 * 24 * 60 * 60))
}

/// Locks state that no panic can leave half-changed.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
