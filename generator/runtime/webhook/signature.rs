//! HMACs, and the ways in which a header spells one.

use std::marker::PhantomData;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hmac::{KeyInit, Mac, SimpleHmac};

/// The hash function of an HMAC.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// HMAC-MD5.
    Md5,
    /// HMAC-SHA-1.
    Sha1,
    /// HMAC-SHA-224.
    Sha224,
    /// HMAC-SHA-256.
    Sha256,
    /// HMAC-SHA-384.
    Sha384,
    /// HMAC-SHA-512.
    Sha512,
}

impl Algorithm {
    pub(super) fn hmac(self) -> &'static dyn Hmac {
        match self {
            Self::Md5 => &PhantomData::<SimpleHmac<md5::Md5>>,
            Self::Sha1 => &PhantomData::<SimpleHmac<sha1::Sha1>>,
            Self::Sha224 => &PhantomData::<SimpleHmac<sha2::Sha224>>,
            Self::Sha256 => &PhantomData::<SimpleHmac<sha2::Sha256>>,
            Self::Sha384 => &PhantomData::<SimpleHmac<sha2::Sha384>>,
            Self::Sha512 => &PhantomData::<SimpleHmac<sha2::Sha512>>,
        }
    }
}

/// An HMAC with its hash function erased. A message is given in parts, to spare copying the body.
pub(super) trait Hmac {
    fn sign(&self, secret: &[u8], message: &[&[u8]]) -> Option<Vec<u8>>;

    /// Hashes the message once, and compares each tag in constant time.
    fn matches_any(&self, secret: &[u8], message: &[&[u8]], tags: &[Vec<u8>]) -> bool;
}

impl<M: Mac + KeyInit + Clone> Hmac for PhantomData<M> {
    fn sign(&self, secret: &[u8], message: &[&[u8]]) -> Option<Vec<u8>> {
        Some(hash::<M>(secret, message)?.finalize().into_bytes().to_vec())
    }

    fn matches_any(&self, secret: &[u8], message: &[&[u8]], tags: &[Vec<u8>]) -> bool {
        hash::<M>(secret, message)
            .is_some_and(|mac| tags.iter().any(|tag| mac.clone().verify_slice(tag).is_ok()))
    }
}

fn hash<M: Mac + KeyInit>(secret: &[u8], message: &[&[u8]]) -> Option<M> {
    let mac = M::new_from_slice(secret).ok()?;
    Some(message.iter().fold(mac, M::chain_update))
}

/// The bytes of a signature in hex or Base64, with or without a label such as `sha256=`.
pub(super) fn decode(signature: &[u8]) -> Option<Vec<u8>> {
    let text = without_label(signature.trim_ascii());
    hex::decode(text).or_else(|_| STANDARD.decode(text)).ok()
}

/// An `=` ends a label unless it is Base64's padding, which is within the last two bytes.
fn without_label(signature: &[u8]) -> &[u8] {
    match signature.iter().position(|&byte| byte == b'=') {
        Some(end) if end + 2 < signature.len() => &signature[end + 1..],
        _ => signature,
    }
}
