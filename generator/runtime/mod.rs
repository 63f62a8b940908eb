//! The hand-written half of the crate. Users need only [`exports`]; the rest serves generated code.
//!
//! It comes in parts, and a crate has those that its document needs. A feature whose name begins with
//! `_` stands for a part, and is turned on by the products that use it.
#![allow(
    dead_code,
    unused_imports,
    unused_macros,
    unused_variables,
    reason = "the crate may lack the part or the operation that uses it"
)]

/// `Debug` that shows only the members listed here. The others may hold secrets, or say nothing.
macro_rules! debug_only {
    ($name:ident $(<$($of:ident $(: $bound:path)?),+>)?, |$this:pat_param| { $($label:ident: $value:expr),* $(,)? }) => {
        impl$(<$($of $(: $bound)?),+>)? std::fmt::Debug for $name$(<$($of),+>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let ($this, mut shown) = (self, f.debug_struct(stringify!($name)));
                $(shown.field(stringify!($label), &$value);)*
                shown.finish_non_exhaustive()
            }
        }
    };
}

/// Makes a wrapper of a `T` deref to the field that holds it.
macro_rules! derefs_to {
    ($name:ident, $field:ident) => {
        impl<T> std::ops::Deref for $name<T> {
            type Target = T;

            fn deref(&self) -> &T {
                &self.$field
            }
        }

        impl<T> std::ops::DerefMut for $name<T> {
            fn deref_mut(&mut self) -> &mut T {
                &mut self.$field
            }
        }
    };
}

#[cfg(feature = "_client")]
mod auth;
#[cfg(feature = "_batches")]
pub mod batch;
#[cfg(feature = "blocking")]
pub mod blocking;
#[cfg(feature = "_client")]
mod call;
#[cfg(feature = "_http")]
pub(crate) mod charset;
pub mod classifier;
#[cfg(feature = "_client")]
mod client;
pub mod describe;
#[cfg(feature = "_client")]
mod error;
#[cfg(feature = "_events")]
pub mod events;
#[cfg(feature = "_http")]
mod leniency;
#[cfg(feature = "mock")]
pub mod mock;
#[cfg(feature = "_client")]
mod pacing;
#[cfg(feature = "_paging")]
mod paging;
#[cfg(feature = "_client")]
mod raw;
#[cfg(feature = "_client")]
mod reply;
#[cfg(feature = "_client")]
mod request;
mod terms;
#[cfg(feature = "_client")]
mod transport;
#[cfg(feature = "_uploads")]
mod upload;
#[cfg(feature = "_webhooks")]
mod webhook;
pub mod wire;

#[cfg(feature = "_client")]
pub(crate) use self::call::call;
pub use self::describe::Param;
#[cfg(feature = "_client")]
pub use self::{
    call::Call,
    exports::{Client, Download, Error, Response, Sending, Upload},
    reply::Reply,
};

/// What the crate's root offers.
pub mod exports {
    #[cfg(feature = "_batches")]
    #[doc(inline)]
    pub use super::batch::exports as batch;
    #[cfg(feature = "_events")]
    pub use super::events::{Event, Events};
    #[cfg(feature = "_paging")]
    pub use super::paging::{Bookmark, Items, Pages};
    #[cfg(feature = "_uploads")]
    pub use super::upload::Upload;
    #[cfg(feature = "_base64")]
    pub use super::wire::Base64;
    #[cfg(feature = "_time")]
    pub use super::wire::{Date, ParseTimeError, Timestamp};
    pub use super::wire::{Deviation, DeviationKind, Lenient, Nullable, Violation};
    #[cfg(feature = "_client")]
    pub use super::{
        auth::Auth,
        call::Sending,
        client::{Client, ClientBuilder},
        error::Error,
        pacing::Pacing,
        raw::RawCall,
        reply::{Download, Response},
        transport::Retry,
    };
    #[cfg(feature = "_uploads")]
    #[doc(no_inline)]
    pub use ::bytes;
    #[cfg(feature = "_http")]
    #[doc(no_inline)]
    pub use ::http;
    #[cfg(feature = "_time")]
    #[doc(no_inline)]
    pub use ::jiff;
    #[cfg(feature = "_client")]
    #[doc(no_inline)]
    pub use ::reqwest;
    #[doc(no_inline)]
    pub use ::serde_json;

    /// The types that a tower layer or a transport of your own works with.
    #[cfg(feature = "_client")]
    pub mod middleware {
        pub use crate::runtime::error::BoxError;
        pub use crate::runtime::transport::{Attempt, Transport};
        #[doc(no_inline)]
        pub use reqwest::Body;
    }

    /// A client whose calls you answer, for testing your own code. It needs the feature `mock`.
    #[cfg(feature = "mock")]
    pub mod mock {
        pub use crate::runtime::mock::{Answer, HasBody, Mock, Mockable, Request, Rule};
    }

    /// Reading a webhook and, with the feature `signatures`, checking that it came from the service.
    #[cfg(feature = "_webhook_module")]
    pub mod webhook {
        #[cfg(feature = "axum")]
        pub use crate::runtime::webhook::extractor::{Unverified, Verified};
        #[cfg(feature = "signatures")]
        #[cfg(feature = "_client")]
        pub use crate::runtime::webhook::signatures::Signer;
        #[cfg(feature = "signatures")]
        pub use crate::runtime::webhook::signatures::{Algorithm, InvalidSignature, Verifier};
        #[cfg(feature = "_webhooks")]
        pub use crate::runtime::webhook::{Rejection, read};
    }
}

/// What the `terms` hold text in.
type Text = &'static str;

/// A time that the clock might not hold counts as ten years.
#[cfg(feature = "_client")]
fn after(start: tokio::time::Instant, time: std::time::Duration) -> tokio::time::Instant {
    start + time.min(std::time::Duration::from_secs(10 * 365 * 24 * 60 * 60))
}

/// Text without its case and punctuation.
fn letters(text: &str) -> String {
    let kept = text.chars().filter(|letter| letter.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}

/// Locks state that no panic can leave half-changed.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(|poisoned| poisoned.into_inner())
}
