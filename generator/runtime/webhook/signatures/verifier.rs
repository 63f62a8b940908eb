//! Checking that a webhook is genuine.

use std::time::Duration;

use http::HeaderMap;

use super::{Algorithm, InvalidSignature, decode, timestamp};
use crate::runtime::webhook::{Rejection, read};
use crate::runtime::wire::{Lenient, Wire};

/// Checks the signatures of webhooks with a shared secret. `Debug` shows no secret.
#[derive(Clone)]
pub struct Verifier {
    pub(super) algorithm: Algorithm,
    /// Without the empty ones: anyone could sign with those.
    pub(super) secrets: Vec<Vec<u8>>,
    pub(super) header: String,
    /// The header of a timestamp that is signed with the body, and how far off it may be.
    pub(super) timestamp: Option<(String, Duration)>,
    pub(super) separator: String,
}

impl Verifier {
    /// A verifier for the algorithm and secret that the service was given.
    pub fn new(algorithm: Algorithm, secret: impl AsRef<[u8]>) -> Self {
        let verifier = Self {
            algorithm,
            secrets: Vec::new(),
            header: "x-signature".into(),
            timestamp: None,
            separator: String::new(),
        };
        verifier.or_secret(secret)
    }

    /// Accepts this secret too, such as the old one while it is rotated. An empty one is ignored.
    #[must_use]
    pub fn or_secret(mut self, secret: impl AsRef<[u8]>) -> Self {
        let secret = secret.as_ref().to_vec();
        self.secrets.extend((!secret.is_empty()).then_some(secret));
        self
    }

    /// Names the header that has the signature. The default is `x-signature`.
    #[must_use]
    pub fn with_header(mut self, name: impl Into<String>) -> Self {
        self.header = name.into();
        self
    }

    /// Requires the signature to cover this header's timestamp followed by the body, and the
    /// timestamp to be within `tolerance` of now. That bounds the time for a replay.
    ///
    /// The timestamp is Unix time in seconds or milliseconds, or a date with its time.
    #[must_use]
    pub fn with_timestamp(mut self, header: impl Into<String>, tolerance: Duration) -> Self {
        self.timestamp = Some((header.into(), tolerance));
        self
    }

    /// Sets what is signed between the timestamp and the body, such as `.`. The default is nothing.
    #[must_use]
    pub fn with_separator(mut self, separator: impl Into<String>) -> Self {
        self.separator = separator.into();
        self
    }

    /// Verifies a request, and then does what [`read`] does.
    ///
    /// `body` must be the bytes as they arrived. A product's page lists the type of each webhook.
    ///
    /// # Errors
    ///
    /// If [`verify_request`](Self::verify_request) fails, or the body is not a `T` at all.
    pub fn receive<T: Wire>(
        &self,
        headers: &HeaderMap,
        body: impl AsRef<[u8]>,
    ) -> Result<Lenient<T>, Rejection> {
        self.verify_request(headers, body.as_ref())?;
        read(headers, body)
    }

    /// Verifies a request and reads nothing, for a payload that has no type.
    ///
    /// Of several signatures, in repeated headers or parted by commas, one must match.
    ///
    /// # Errors
    ///
    /// If a header is missing, [`verify`](Self::verify) would fail, or the timestamp is too far off.
    pub fn verify_request(
        &self,
        headers: &HeaderMap,
        body: impl AsRef<[u8]>,
    ) -> Result<(), InvalidSignature> {
        let body = body.as_ref();
        let missing =
            |name| InvalidSignature(format!("cannot be checked without the header {name:?}"));
        let signatures: Vec<_> = (headers.get_all(&self.header).iter())
            .flat_map(|value| value.as_bytes().split(|&byte| byte == b','))
            .collect();
        if signatures.is_empty() {
            return Err(missing(&self.header));
        }
        let Some((name, tolerance)) = &self.timestamp else {
            return self.check(&[body], &signatures);
        };
        let sent = headers.get(name).ok_or_else(|| missing(name))?.as_bytes();
        self.check(&[sent, self.separator.as_bytes(), body], &signatures)?;
        timestamp::check(sent, *tolerance).map_err(InvalidSignature)
    }

    /// Checks in constant time that `signature` is the HMAC of `body`.
    ///
    /// `body` must be the bytes as they arrived. `signature` is the header's value: hex or Base64,
    /// with or without a label such as `sha256=`. The label never chooses the algorithm.
    ///
    /// # Errors
    ///
    /// If the signature is malformed or does not match, or if the secret is empty: anyone could
    /// sign with that. Always, if the verifier requires a timestamp.
    pub fn verify(
        &self,
        body: impl AsRef<[u8]>,
        signature: impl AsRef<[u8]>,
    ) -> Result<(), InvalidSignature> {
        if self.timestamp.is_some() {
            let why = "covers a timestamp, so only `verify_request` can check it";
            return Err(InvalidSignature(why.into()));
        }
        self.check(&[body.as_ref()], &[signature.as_ref()])
    }

    fn check(&self, message: &[&[u8]], signatures: &[&[u8]]) -> Result<(), InvalidSignature> {
        let tags = signatures.iter().copied().filter_map(decode);
        let tags: Vec<_> = tags.collect();
        let mut outcomes =
            (self.secrets.iter()).filter_map(|secret| self.algorithm.hmac(secret, message, &tags));
        let fault = if self.secrets.is_empty() {
            "cannot be checked with an empty secret"
        } else if tags.is_empty() {
            "is neither hex nor Base64"
        } else if outcomes.any(|(_, matches)| matches) {
            return Ok(());
        } else {
            "does not match the body"
        };
        Err(InvalidSignature(fault.into()))
    }
}

debug_only!(Verifier, |verifier| {
    algorithm: verifier.algorithm,
    header: verifier.header,
    timestamp: verifier.timestamp,
});
