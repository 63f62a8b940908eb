//! The types that models are made of, and how each is read and written.

#[cfg(feature = "_base64")]
pub mod base64;
pub mod collections;
pub mod json;
pub mod nullable;
pub mod scalars;
#[cfg(feature = "_time")]
pub mod time;
