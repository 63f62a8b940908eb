//! The bytes of a `multipart/form-data` body (RFC 7578).
//!
//! reqwest writes these only by way of an HTTP client, which a caller's transport does not have,
//! and it leaves the closing delimiter out of a body with no parts.

use std::pin::Pin;

use futures_util::{StreamExt, TryStreamExt, stream};
use http::HeaderMap;
use http::header::CONTENT_TYPE;
use http_body::Body as _;

use super::{content, header_value};
use crate::runtime::upload::Upload;

/// The body for one attempt, and its length if that is known. Its boundary goes into `headers`.
pub async fn open(
    fields: Vec<(String, Upload)>,
    headers: &mut HeaderMap,
) -> Result<(reqwest::Body, Option<u64>), String> {
    let boundary = format!("{:032x}", fastrand::u128(..));
    let media_type = format!("multipart/form-data; boundary={boundary}");
    headers.insert(CONTENT_TYPE, header_value("content-type", &media_type)?);
    let mut pieces = Vec::new();
    for (name, content) in fields {
        let head = format!("--{boundary}\r\n{}\r\n\r\n", head(&name, &content)?);
        pieces.extend([
            Upload::from_bytes(head),
            content,
            Upload::from_bytes("\r\n"),
        ]);
    }
    pieces.push(Upload::from_bytes(format!("--{boundary}--\r\n")));
    let (mut streams, mut length) = (Vec::new(), Some(0));
    for piece in pieces {
        let (mut body, size) = content::open(&piece).await?;
        streams.push(stream::poll_fn(move |context| {
            Pin::new(&mut body).poll_frame(context)
        }));
        length = length.zip(size).map(|(length, size)| length + size);
    }
    let frames = stream::iter(streams).flatten();
    let chunks = frames.map_ok(|frame| frame.into_data().unwrap_or_default());
    Ok((reqwest::Body::wrap_stream(chunks), length))
}

fn head(name: &str, content: &Upload) -> Result<String, String> {
    let mut head = format!("Content-Disposition: form-data; name={}", quoted(name));
    if let Some(file_name) = content.name() {
        head += &format!("; filename={}", quoted(file_name));
    }
    match content.media_type() {
        Some(bad) if !bad.contains('/') || bad.contains(char::is_control) => {
            Err(format!("{bad:?} is not a media type, in `{name}`"))
        }
        Some(media_type) => Ok(format!("{head}\r\nContent-Type: {media_type}")),
        None => Ok(head),
    }
}

/// Escapes what could end a quoted name, the way browsers do. Other scripts stay as UTF-8.
fn quoted(name: &str) -> String {
    let escaped = name.chars().map(|character| match character {
        '\0'..='\x1f' | '\x7f' | '"' | '\\' => format!("%{:02X}", u32::from(character)),
        _ => character.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
