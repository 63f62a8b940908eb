//! What the document says of a type, as data.

pub mod fields;
pub mod limit;
pub mod pattern;
pub mod shape;
