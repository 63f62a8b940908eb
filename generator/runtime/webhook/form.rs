//! The named values in the body of a form or of `multipart/form-data`.

use std::convert::Infallible;

use bytes::Bytes;
use encoding_rs::{Encoding, UTF_8};
use futures_util::{FutureExt, stream};

use crate::runtime::upload::Upload;

/// A field costs far more memory than its few bytes in the body, so their number is bounded.
const MAX_FIELDS: usize = 10_000;

pub struct Field {
    pub name: String,
    /// Its bytes, with the file name and the media type of its part.
    pub content: Upload,
    charset: &'static Encoding,
}

impl Field {
    pub fn bytes(&self) -> &[u8] {
        self.content.bytes().unwrap_or_default()
    }

    pub fn text(&self) -> String {
        self.charset
            .decode_without_bom_handling(self.bytes())
            .0
            .into()
    }
}

/// `None` if the body is neither kind of form.
///
/// A signature covers the body and not its `Content-Type`. So the body itself must agree with that
/// header, or else a replay under another one could pass off text from inside an email as fields.
pub fn fields(content_type: &str, body: &[u8]) -> Option<Result<Vec<Field>, String>> {
    let essence = content_type.split(';').next()?.trim().to_ascii_lowercase();
    let fields = match &*essence {
        // Some senders, curl among them, label JSON as a form.
        _ if matches!(body.trim_ascii_start(), [b'{' | b'[', ..]) => return None,
        "application/x-www-form-urlencoded" => pairs(body.trim_ascii_end()),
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
    let fields = form_urlencoded::parse(body).map(|(name, value)| Field {
        name: name.into(),
        content: Upload::from_bytes(value.into_owned()),
        charset: UTF_8,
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
        let media_type = part.content_type().cloned();
        let charset = (media_type.as_ref())
            .and_then(|media_type| media_type.get_param("charset"))
            .and_then(|label| Encoding::for_label(label.as_str().as_bytes()))
            .unwrap_or(UTF_8);
        let mut content = Upload::from(part.bytes().await.map_err(fault)?);
        if let Some(file_name) = file_name {
            content = content.with_name(file_name);
        }
        if let Some(media_type) = media_type {
            content = content.with_media_type(media_type.as_ref());
        }
        fields.push(Field {
            name,
            content,
            charset,
        });
    }
    Ok(fields)
}
