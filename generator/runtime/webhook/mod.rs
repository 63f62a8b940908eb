//! Webhooks: checking that one is genuine, and reading its payload.

#[cfg(feature = "axum")]
mod extractor;
mod form;
mod rejection;
#[cfg(feature = "signatures")]
mod signature;
#[cfg(feature = "signatures")]
#[cfg(feature = "_client")]
mod signer;
#[cfg(feature = "signatures")]
mod timestamp;
mod typing;
#[cfg(feature = "signatures")]
mod verifier;

use std::any::type_name;
use std::borrow::Cow;
use std::sync::LazyLock;

use http::HeaderMap;
use http::header::CONTENT_TYPE;

#[cfg(feature = "axum")]
pub use extractor::{Unverified, Verified};
pub use rejection::{InvalidSignature, Rejection};
#[cfg(feature = "signatures")]
pub use signature::Algorithm;
#[cfg(feature = "signatures")]
#[cfg(feature = "_client")]
pub use signer::Signer;
#[cfg(feature = "signatures")]
pub use verifier::Verifier;

use super::charset::is_json;
use super::leniency::Leniency;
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
    let is_text = match schema {
        // Some senders label JSON as text, so for a union the body decides.
        Schema::Untagged(_) => {
            content_type.starts_with("text/")
                && !matches!(body.trim_ascii_start(), [b'{' | b'[', ..])
        }
        _ => matches!(schema, Schema::Text) && !is_json(content_type),
    };
    let json = if is_text {
        (str::from_utf8(body).map_err(|_| "it is not UTF-8 text")?).into()
    } else if let Some(fields) = form::fields(content_type, body) {
        typing::to_json(&fields?, schema, files)
    } else {
        return Ok(body.into());
    };
    Ok(json.to_string().into_bytes().into())
}
