//! The named values in the body of a form or of `multipart/form-data`.

use std::convert::Infallible;

use bytes::Bytes;
use encoding_rs::Encoding;
use futures_util::{FutureExt, stream};
use percent_encoding::percent_decode;

use crate::runtime::charset::{self, FORM, essence};
use crate::runtime::upload::Upload;

/// A field costs far more memory than its few bytes in the body, so their number is bounded.
const MAX_FIELDS: usize = 10_000;

/// A name, and the bytes under it with the file name and the media type of their part.
pub type Field = (String, Upload);

/// The content as text, in the charset of its media type.
pub fn text(content: &Upload) -> String {
    let charset = charset::named(content.media_type().unwrap_or_default());
    let (text, _) = charset.decode_without_bom_handling(content.bytes().unwrap_or_default());
    text.into()
}

/// `None` if the body is neither kind of form.
///
/// A signature covers the body and not its `Content-Type`. So the body itself must agree with that
/// header, or else a replay under another one could pass off text from inside an email as fields.
pub fn fields(content_type: &str, body: &[u8]) -> Result<Option<Vec<Field>>, String> {
    let fields = match &*essence(content_type) {
        FORM => pairs(charset::named(content_type), body.trim_ascii_end())?,
        // The whole body is at hand, so the parser never waits.
        "multipart/form-data" => (parts(content_type, body).now_or_never())
            .ok_or("the multipart body is cut short")??,
        _ => return Ok(None),
    };
    if fields.len() > MAX_FIELDS {
        return Err(format!("it has more than {MAX_FIELDS} fields"));
    }
    Ok(Some(fields))
}

fn pairs(charset: &'static Encoding, body: &[u8]) -> Result<Vec<Field>, String> {
    if body.windows(3).any(|bytes| bytes == b"\n--") {
        return Err("it is labelled as a form, but is a multipart body".into());
    }
    let unescape = |text: Option<&[u8]>| {
        let words = text.unwrap_or_default().split(|&byte| byte == b'+');
        let bytes: Vec<_> = percent_decode(&words.collect::<Vec<_>>().join(&b' ')).collect();
        charset.decode_without_bom_handling(&bytes).0.into_owned()
    };
    let pairs = body.split(|&byte| byte == b'&');
    let fields = pairs.filter(|pair| !pair.is_empty()).map(|pair| {
        let mut halves = pair.splitn(2, |&byte| byte == b'=');
        let name = unescape(halves.next());
        (name, Upload::from_bytes(unescape(halves.next())))
    });
    Ok(fields.take(MAX_FIELDS + 1).collect())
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
