//! An audience's module also offers what its hashes are made from.

#[doc(inline)]
pub use crate::{IdentifierError, normalize_email, normalize_phone};
