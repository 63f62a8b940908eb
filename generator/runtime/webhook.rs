//! HMAC signatures over the raw body of a webhook.

use std::fmt;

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

/// Checks the signatures of webhooks with a shared secret.
#[derive(Clone)]
pub struct Verifier {
    algorithm: Algorithm,
    secret: Vec<u8>,
}

impl Verifier {
    /// A verifier for the algorithm and secret that the service was given.
    pub fn new(algorithm: Algorithm, secret: impl AsRef<[u8]>) -> Self {
        let secret = secret.as_ref().to_vec();
        Self { algorithm, secret }
    }

    /// Checks in constant time that `signature` is the HMAC of `body`.
    ///
    /// `body` must be the bytes as they arrived. `signature` is the header's value: hex or Base64,
    /// with or without a label such as `sha256=`. The label never chooses the algorithm.
    ///
    /// # Errors
    ///
    /// If the signature is malformed or does not match, or if the secret is empty: anyone could
    /// sign with that.
    pub fn verify(
        &self,
        body: impl AsRef<[u8]>,
        signature: impl AsRef<[u8]>,
    ) -> Result<(), InvalidSignature> {
        self.verify_bytes(body.as_ref(), signature.as_ref())
    }

    fn verify_bytes(&self, body: &[u8], signature: &[u8]) -> Result<(), InvalidSignature> {
        if self.secret.is_empty() {
            return Err(InvalidSignature("cannot be checked with an empty secret"));
        }
        let text = without_label(signature.trim_ascii());
        let tag = hex::decode(text)
            .or_else(|_| STANDARD.decode(text))
            .map_err(|_| InvalidSignature("is neither hex nor Base64"))?;
        let matches = match self.algorithm {
            Algorithm::Md5 => matches::<SimpleHmac<md5::Md5>>,
            Algorithm::Sha1 => matches::<SimpleHmac<sha1::Sha1>>,
            Algorithm::Sha224 => matches::<SimpleHmac<sha2::Sha224>>,
            Algorithm::Sha256 => matches::<SimpleHmac<sha2::Sha256>>,
            Algorithm::Sha384 => matches::<SimpleHmac<sha2::Sha384>>,
            Algorithm::Sha512 => matches::<SimpleHmac<sha2::Sha512>>,
        };
        if matches(&self.secret, body, &tag) {
            Ok(())
        } else {
            Err(InvalidSignature("does not match the body"))
        }
    }
}

fn matches<M: Mac + KeyInit>(secret: &[u8], body: &[u8], tag: &[u8]) -> bool {
    M::new_from_slice(secret).is_ok_and(|mac| mac.chain_update(body).verify_slice(tag).is_ok())
}

/// An `=` ends a label unless it is Base64's padding, which is within the last two bytes.
fn without_label(signature: &[u8]) -> &[u8] {
    match signature.iter().position(|&byte| byte == b'=') {
        Some(end) if end + 2 < signature.len() => &signature[end + 1..],
        _ => signature,
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier")
            .field("algorithm", &self.algorithm)
            .finish_non_exhaustive()
    }
}

/// A webhook that must not be trusted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InvalidSignature(&'static str);

impl fmt::Display for InvalidSignature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the webhook's signature {}", self.0)
    }
}

impl std::error::Error for InvalidSignature {}
