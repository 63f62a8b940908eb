//! HMACs, and the ways in which a header spells one.

#[cfg(feature = "_client")]
mod signer;
mod timestamp;
mod verifier;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hmac::{KeyInit, Mac, SimpleHmac};

#[cfg(feature = "_client")]
pub use self::signer::Signer;
pub use self::verifier::Verifier;
pub use super::rejection::InvalidSignature;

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

/// The HMAC of a message, and whether any of the tags that it was compared with is that.
pub(super) type Outcome = Option<(Vec<u8>, bool)>;

impl Algorithm {
    /// The message is given in parts, to spare copying the body. It is hashed once, and each of
    /// `tags` is compared in constant time.
    pub(super) fn hmac(self, secret: &[u8], message: &[&[u8]], tags: &[Vec<u8>]) -> Outcome {
        let hmac = match self {
            Self::Md5 => hmac::<SimpleHmac<md5::Md5>>,
            Self::Sha1 => hmac::<SimpleHmac<sha1::Sha1>>,
            Self::Sha224 => hmac::<SimpleHmac<sha2::Sha224>>,
            Self::Sha256 => hmac::<SimpleHmac<sha2::Sha256>>,
            Self::Sha384 => hmac::<SimpleHmac<sha2::Sha384>>,
            Self::Sha512 => hmac::<SimpleHmac<sha2::Sha512>>,
        };
        hmac(secret, message, tags)
    }
}

fn hmac<M: Mac + KeyInit + Clone>(secret: &[u8], message: &[&[u8]], tags: &[Vec<u8>]) -> Outcome {
    let mac = M::new_from_slice(secret).ok()?;
    let mac = message.iter().fold(mac, M::chain_update);
    let matches = tags.iter().any(|tag| mac.clone().verify_slice(tag).is_ok());
    Some((mac.finalize().into_bytes().to_vec(), matches))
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
