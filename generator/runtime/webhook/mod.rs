//! Webhooks: checking that one is genuine, and reading its payload.

#[cfg(feature = "axum")]
pub mod extractor;
mod form;
mod rejection;
#[cfg(feature = "signatures")]
pub mod signatures;
mod typing;

use std::any::type_name;
use std::sync::LazyLock;

use http::header::{CONTENT_TYPE, HeaderMap, HeaderValue};

pub use rejection::Rejection;

use super::charset::{self, is_json};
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
    let (body, mut files) = (body.as_ref(), Files::default());
    let header = headers.get(CONTENT_TYPE).map(HeaderValue::to_str);
    let content_type = header.and_then(Result::ok).unwrap_or("application/json");
    let json = to_json(content_type, body, T::schema(), &mut files).map_err(Rejection::payload)?;
    let json = json.map_or_else(|| charset::json(headers, &body.to_vec().into()), Into::into);
    let payload = files.during(|| Lenient::<T>::from_slice(&json));
    let payload = payload.map_err(Rejection::payload)?;
    LENIENCY.warn(type_name::<T>(), payload.deviations());
    Ok(payload)
}

/// Every kind of body becomes JSON, so that all are read and judged alike. `None` if it is JSON already.
fn to_json(
    content_type: &str,
    body: &[u8],
    schema: Schema,
    files: &mut Files,
) -> Result<Option<String>, String> {
    let text = || str::from_utf8(body).map_err(|_| "it is not UTF-8 text");
    let json = match schema {
        Schema::Text if !is_json(content_type) => Some(text()?.into()),
        // Some senders label JSON as text, and others, curl among them, as a form.
        _ if matches!(body.trim_ascii_start(), [b'{' | b'[', ..]) => None,
        Schema::Untagged(_) if content_type.starts_with("text/") => Some(text()?.into()),
        _ => form::fields(content_type, body)?.map(|form| typing::to_json(&form, schema, files)),
    };
    Ok(json.map(|json| json.to_string()))
}
