//! What a `Content-Type` says about a body.

use std::borrow::Cow;

use bytes::Bytes;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use http::HeaderMap;
use http::header::CONTENT_TYPE;

pub const FORM: &str = "application/x-www-form-urlencoded";

/// A media type without its parameters, in lower case.
pub fn essence(media_type: &str) -> String {
    let essence = media_type.split(';').next().unwrap_or_default();
    essence.trim().to_ascii_lowercase()
}

pub fn is_json(media_type: &str) -> bool {
    let essence = essence(media_type);
    essence.ends_with("/json") || essence.ends_with("+json")
}

fn content_type(headers: &HeaderMap) -> &str {
    let text = headers.get(CONTENT_TYPE).map(|value| value.to_str());
    text.and_then(Result::ok).unwrap_or_default()
}

/// Without its parameters, in lower case. It is empty if the reply names none.
pub fn media_type(headers: &HeaderMap) -> String {
    essence(content_type(headers))
}

/// That of a byte-order mark, or else the `charset`, or else UTF-8.
fn encoding(headers: &HeaderMap, body: &[u8]) -> &'static Encoding {
    let labelled = || {
        let parameters = content_type(headers).split(';');
        let mut parameters = parameters.filter_map(|parameter| parameter.trim().split_once('='));
        let (_, label) = parameters.find(|(name, _)| name.eq_ignore_ascii_case("charset"))?;
        Encoding::for_label_no_replacement(label.trim_matches('"').as_bytes())
    };
    let marked = Encoding::for_bom(body).map(|(encoding, _)| encoding);
    marked.or_else(labelled).unwrap_or(UTF_8)
}

/// Bytes that its charset does not have become U+FFFD.
pub fn text<'a>(headers: &HeaderMap, body: &'a [u8]) -> Cow<'a, str> {
    encoding(headers, body).decode_with_bom_removal(body).0
}

/// JSON as UTF-8. Servers often call UTF-8 Latin-1, so JSON that is valid as it is stays so.
pub fn json(headers: &HeaderMap, body: &Bytes) -> Bytes {
    let encoding = encoding(headers, body);
    let is_wide = [UTF_16LE, UTF_16BE].contains(&encoding);
    if encoding == UTF_8 || (!is_wide && str::from_utf8(body).is_ok()) {
        return body.clone();
    }
    text(headers, body).into_owned().into()
}
