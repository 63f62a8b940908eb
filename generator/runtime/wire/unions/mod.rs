//! Reading a union: by its tag, or as the branch that fits best.

pub mod choice;
pub mod fit;
pub mod tagged;
pub mod tape;
pub mod untagged;
