//! The named values in the body of a form or of `multipart/form-data`.

use std::convert::Infallible;

use bytes::Bytes;
use encoding_rs::{Encoding, UTF_8};
use futures_util::{FutureExt, stream};

use crate::runtime::request::{FORM, essence};
use crate::runtime::upload::Upload;

/// A field costs far more memory than its few bytes in the body, so their number is bounded.
const MAX_FIELDS: usize = 10_000;

/// A name, and the bytes under it with the file name and the media type of their part.
pub type Field = (String, Upload);

/// The content in the charset of its media type.
pub fn text(content: &Upload) -> String {
    let parameters = content.media_type().unwrap_or_default().split(';');
    let mut labels = parameters.filter_map(|parameter| parameter.trim().strip_prefix("charset="));
    let charset = labels.find_map(|label| Encoding::for_label(label.trim_matches('"').as_bytes()));
    let bytes = content.bytes().unwrap_or_default();
    charset
        .unwrap_or(UTF_8)
        .decode_without_bom_handling(bytes)
        .0
        .into()
}

/// `None` if the body is neither kind of form.
///
/// A signature covers the body and not its `Content-Type`. So the body itself must agree with that
/// header, or else a replay under another one could pass off text from inside an email as fields.
pub fn fields(content_type: &str, body: &[u8]) -> Option<Result<Vec<Field>, String>> {
    let fields = match &*essence(content_type) {
        // Some senders, curl among them, label JSON as a form.
        _ if matches!(body.trim_ascii_start(), [b'{' | b'[', ..]) => return None,
        FORM => pairs(body.trim_ascii_end()),
        // The whole body is at hand, so the parser never waits.
        "multipart/form-data" => (parts(content_type, body).now_or_never())
            .unwrap_or_else(|| Err("the multipart body is cut short".into())),
        _ => return None,
    };
    Some(fields.and_then(|fields| match fields.len() {
        ..=MAX_FIELDS => Ok(fields),
        _ => Err(format!("it has more than {MAX_FIELDS} fields")),
    }))
}

fn pairs(body: &[u8]) -> Result<Vec<Field>, String> {
    if body.windows(3).any(|bytes| bytes == b"\n--") {
        return Err("it is labelled as a form, but is a multipart body".into());
    }
    let pairs = form_urlencoded::parse(body)
        .into_owned()
        .take(MAX_FIELDS + 1);
    Ok(pairs
        .map(|(name, text)| (name, Upload::from_bytes(text)))
        .collect())
}

async fn parts(content_type: &str, body: &[u8]) -> Result<Vec<Field>, String> {
    let fault = |cause: multer::Error| format!("the multipart body is not valid: {cause}");
    let boundary = multer::parse_boundary(content_type).map_err(fault)?;
    let mut lines = body.split(|&byte| byte == b'\n');
    let first = lines.find_map(|line| line.trim_ascii_end().strip_prefix(b"--"));
    let rest = first.and_then(|first| first.strip_prefix(boundary.as_bytes()));
    if !matches!(rest, Some(b"" | b"--")) {
        return Err("the multipart body does not begin with its boundary".into());
    }
    let chunks = stream::iter([Ok::<_, Infallible>(Bytes::copy_from_slice(body))]);
    let mut parts = multer::Multipart::new(chunks, boundary);
    let mut fields = Vec::new();
    while fields.len() <= MAX_FIELDS
        && let Some(part) = parts.next_field().await.map_err(fault)?
    {
        let name = part.name().unwrap_or_default().to_owned();
        let file_name = (part.file_name().filter(|name| !name.is_empty())).map(str::to_owned);
        let media_type = part.content_type().map(ToString::to_string);
        let mut content = Upload::from(part.bytes().await.map_err(fault)?);
        (content.name, content.media_type) = (file_name, media_type);
        fields.push((name, content));
    }
    Ok(fields)
}
