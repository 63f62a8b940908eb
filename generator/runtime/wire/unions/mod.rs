//! Reading a union: by its tag, or as the branch that fits best.

#[cfg(feature = "_unions")]
pub mod choice;
#[cfg(feature = "_unions")]
pub mod fit;
#[cfg(feature = "_unions")]
pub mod list;
#[cfg(feature = "_unions")]
pub mod tagged;
pub mod tape;
#[cfg(feature = "_unions")]
pub mod untagged;
