//! What the document says of a type, as data.

pub mod fields;
pub mod limit;
#[cfg(feature = "_patterns")]
pub mod pattern;
pub mod shape;
