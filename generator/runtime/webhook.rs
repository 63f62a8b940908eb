//! Webhooks: checking that one is genuine, and reading its payload.

#[cfg(feature = "axum")]
mod extractor;
mod form;
mod rejection;
mod signature;
mod signer;
mod timestamp;
mod typing;

use std::any::type_name;
use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;
use std::time::Duration;

use http::HeaderMap;
use http::header::CONTENT_TYPE;

#[cfg(feature = "axum")]
pub use extractor::Verified;
pub use rejection::{InvalidSignature, Rejection};
pub use signature::Algorithm;
pub use signer::Signer;

use super::reply::Leniency;
use super::request::is_json;
use super::upload::Files;
use super::wire::{Lenient, Schema, Wire};

/// For the whole program, since a handler may make its verifier anew for each request.
static LENIENCY: LazyLock<Leniency> = LazyLock::new(Leniency::default);

/// Reads a webhook that is not signed, as leniently as a call reads a reply.
///
/// The body may be JSON, a form or `multipart/form-data`, as its `Content-Type` says.
///
/// # Errors
///
/// If the body is not a `T` at all.
pub fn read<T: Wire>(headers: &HeaderMap, body: impl AsRef<[u8]>) -> Result<Lenient<T>, Rejection> {
    let mut files = Files::default();
    let json =
        as_json(headers, body.as_ref(), T::schema(), &mut files).map_err(Rejection::payload)?;
    let payload = files.during(|| Lenient::<T>::from_slice(&json));
    let payload = payload.map_err(Rejection::payload)?;
    LENIENCY.warn(type_name::<T>(), payload.deviations());
    Ok(payload)
}

/// Every kind of body becomes JSON, so that all are read and judged alike.
fn as_json<'b>(
    headers: &HeaderMap,
    body: &'b [u8],
    schema: Schema,
    files: &mut Files,
) -> Result<Cow<'b, [u8]>, String> {
    let content_type = headers
        .get(CONTENT_TYPE)
        .and_then(|value| value.to_str().ok());
    let content_type = content_type.unwrap_or("application/json");
    let json = if matches!(schema, Schema::Text) && !is_json(content_type) {
        (str::from_utf8(body).map_err(|_| "it is not UTF-8 text")?).into()
    } else if let Some(fields) = form::fields(content_type, body) {
        typing::to_json(&fields?, schema, files)
    } else {
        return Ok(body.into());
    };
    Ok(json.to_string().into_bytes().into())
}

/// Checks the signatures of webhooks with a shared secret. `Debug` shows no secret.
#[derive(Clone)]
pub struct Verifier {
    algorithm: Algorithm,
    /// Without the empty ones: anyone could sign with those.
    secrets: Vec<Vec<u8>>,
    header: String,
    /// The header of a timestamp that is signed with the body, and how far off it may be.
    timestamp: Option<(String, Duration)>,
    separator: String,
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
        let tags = signatures.iter().copied().filter_map(signature::decode);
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

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier")
            .field("algorithm", &self.algorithm)
            .field("header", &self.header)
            .field("timestamp", &self.timestamp)
            .finish_non_exhaustive()
    }
}
