//! Bytes that travel as text.

use std::{fmt, io};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};

use crate::runtime::wire;
use crate::runtime::wire::macros::serde_impls;
use crate::runtime::wire::{Inspector, Limit, Schema, Wire};

/// Bytes, which are sent as Base64.
///
/// Bytes convert to it. Text does not, since it may be encoded already: give its `as_bytes()`, or use
/// [`from_encoded`](Self::from_encoded).
///
/// One that was received is written back exactly as it came. Text that is not Base64 does not fail a
/// reply: it is kept, and decoding it is the error. `==` and a schema's limits are about the text.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Base64(String);

impl Base64 {
    /// Takes text that is encoded already. It is sent as it is.
    pub fn from_encoded(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    /// The encoded text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The bytes. The text may have the alphabet for URLs, line breaks and no padding.
    ///
    /// # Errors
    ///
    /// `InvalidData` if the text is not Base64.
    pub fn decode(&self) -> io::Result<Vec<u8>> {
        let text = self.0.replace(['\r', '\n'], "");
        let text = text.replace('-', "+").replace('_', "/");
        let bytes = STANDARD_NO_PAD.decode(text.trim_end_matches('='));
        bytes.map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause))
    }
}

impl From<&[u8]> for Base64 {
    fn from(bytes: &[u8]) -> Self {
        Self(STANDARD.encode(bytes))
    }
}

impl<const N: usize> From<&[u8; N]> for Base64 {
    fn from(bytes: &[u8; N]) -> Self {
        bytes.as_slice().into()
    }
}

impl From<Vec<u8>> for Base64 {
    fn from(bytes: Vec<u8>) -> Self {
        bytes.as_slice().into()
    }
}

/// Shows only the length, since it may be a whole file.
impl fmt::Debug for Base64 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Base64({} characters)", self.0.len())
    }
}

serde_impls!(
    Base64,
    |deserializer| String::read(deserializer).map(Self),
    |self, serializer| serializer.serialize_str(&self.0)
);

impl Wire for Base64 {
    fn schema() -> Schema {
        Schema::Text
    }

    fn inspect(&self, inspector: &mut Inspector, limits: &'static [Limit]) {
        self.0.inspect(inspector, limits);
    }
}
