//! What the document says of a type, as data.

#[cfg(feature = "_unions")]
pub mod choice;
pub mod fields;
pub mod forms;
pub mod limit;
#[cfg(feature = "_patterns")]
pub mod pattern;
pub mod shape;
