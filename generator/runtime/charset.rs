//! What a `Content-Type` says about a body.

use std::borrow::Cow;

use bytes::Bytes;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use http::HeaderMap;
use http::header::CONTENT_TYPE;

pub use super::terms::{essence, is_json};

pub const FORM: &str = "application/x-www-form-urlencoded";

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
    Encoding::for_bom(body).map_or_else(|| named(content_type(headers)), |(marked, _)| marked)
}

/// The `charset` of a media type, or else UTF-8.
pub fn named(media_type: &str) -> &'static Encoding {
    // Some senders of webhooks leave out the semicolon.
    let (_, rest) = media_type.split_once([';', ' ']).unwrap_or_default();
    let pieces = rest.split(';').chain(rest.split([';', ' ']));
    let parameters = pieces.filter_map(|piece| piece.trim().split_once('='));
    let mut labels = parameters.filter(|(name, _)| name.eq_ignore_ascii_case("charset"));
    let known = |label: &str| Encoding::for_label_no_replacement(label.trim_matches('"').as_ref());
    labels.find_map(|(_, label)| known(label)).unwrap_or(UTF_8)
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
