//! The walks over a model's fields: writing it, checking it and showing it.

pub mod debug;
pub mod inspect;
pub mod write;
