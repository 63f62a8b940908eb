//! The `Link` header of RFC 8288.

use http::HeaderMap;
use http::header::LINK;

/// The target of the link whose relation is `next`.
pub fn next(headers: &HeaderMap) -> Option<String> {
    headers.get_all(LINK).iter().find_map(|header| {
        let header = String::from_utf8_lossy(header.as_bytes());
        split(&header, ',').find_map(|link| {
            let (target, parameters) = link.trim().strip_prefix('<')?.split_once('>')?;
            let relations = split(parameters, ';').find_map(|parameter| {
                let (name, value) = parameter.split_once('=')?;
                name.trim().eq_ignore_ascii_case("rel").then_some(value)
            })?;
            let mut relations = relations.split(['"', ' ', '\t']);
            let is_next = relations.any(|relation| relation.eq_ignore_ascii_case("next"));
            is_next.then(|| target.trim().to_owned())
        })
    })
}

/// Splits at each `separator` that is neither in quotes nor in angle brackets.
fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut closer, mut is_escaped) = (None, false);
    text.split(move |character| {
        match (closer, character) {
            _ if is_escaped => is_escaped = false,
            (Some('"'), '\\') => is_escaped = true,
            (None, '"') => closer = Some('"'),
            (None, '<') => closer = Some('>'),
            (None, _) => return character == separator,
            (Some(awaited), _) if awaited == character => closer = None,
            (Some(_), _) => {}
        }
        false
    })
}
