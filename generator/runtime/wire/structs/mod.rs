//! Structs, which are read, compared and cloned as tuples of their fields.

pub mod object;
pub mod parts;
pub mod read;
pub mod seeds;
