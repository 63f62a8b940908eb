//! Reading a union: by its tag, or as the branch that fits best.

pub mod fit;
pub mod list;
pub mod macros;
mod replay;
pub mod tagged;
pub mod untagged;
