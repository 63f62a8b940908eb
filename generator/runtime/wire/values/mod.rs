//! The types that models are made of, and how each is read and written.

pub mod collections;
pub mod json;
pub mod nullable;
pub mod scalars;
pub mod time;
