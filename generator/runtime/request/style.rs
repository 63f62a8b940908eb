//! OpenAPI's styles: how a value is written in a path, a query, a form, a header or a cookie.

use percent_encoding::percent_encode_byte;

use super::shape::{Shape, is_nested, text};
use crate::runtime::describe::{Location, Param, Style};
use crate::runtime::wire::RawJson;

/// What `allowReserved` lets pass in a query. `#`, `&`, `+` and brackets would change what it says.
const RESERVED_IN_QUERIES: &str = ":/?@!$()*,;=";
/// What it lets pass in a path. With `?`, `#` or `%` the value could leave its place.
const RESERVED_IN_PATHS: &str = ":/@!$()*,;=&+";
/// All but `;`, which would end a cookie.
const SPARED_IN_COOKIES: &str = " !\"#$%&'()*+,/:<=>?@[\\]^`{|}";
/// For a query that is written already: all but `#`, which would end it.
const SPARED_IN_WRITTEN: &str = " !\"$%&'()*+,/:;<=>?@[\\]^`{|}";

pub fn escape(text: &str) -> String {
    escape_all_but("", text)
}

/// Percent-encodes what is neither unreserved nor `spared`.
fn escape_all_but(spared: &str, text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for byte in text.bytes() {
        let is_unreserved = byte.is_ascii_alphanumeric() || b"-._~".contains(&byte);
        if is_unreserved || spared.as_bytes().contains(&byte) {
            escaped.push(byte.into());
        } else {
            escaped += percent_encode_byte(byte);
        }
    }
    escaped
}

/// RFC 6570's reserved expansion, in which an escape such as `%2F` passes as it is.
fn escape_once(text: &str) -> String {
    let escape = |piece| escape_all_but(RESERVED_IN_QUERIES, piece);
    let mut pieces = text.split('%').map(escape);
    let first = pieces.next().unwrap_or_default();
    pieces.fold(first, |escaped, piece| {
        let digits = piece.bytes().take(2).filter(u8::is_ascii_hexdigit);
        escaped + if digits.count() == 2 { "%" } else { "%25" } + &piece
    })
}

/// The JSON of the text that is sent in the place of a parameter's value, if there is such a text.
pub fn respelled(param: &Param, json: &[u8], is_time: bool) -> Option<Vec<u8>> {
    let text = match param.location {
        _ if param.json => String::from_utf8_lossy(json).into_owned(),
        #[cfg(feature = "_time")]
        Location::Header if is_time => http_date(param.name, json)?,
        _ => return None,
    };
    serde_json::to_vec(&text).ok()
}

/// Text that is no timestamp was received from the server, and goes back as it came.
#[cfg(feature = "_time")]
fn http_date(header: &str, json: &[u8]) -> Option<String> {
    use jiff::fmt::rfc2822::DateTimePrinter;

    use crate::runtime::wire::Timestamp;

    /// The headers whose time is an HTTP date. A server must ignore any other spelling (RFC 9110).
    const DATE_HEADERS: [&str; 6] = [
        "date",
        "expires",
        "if-modified-since",
        "if-range",
        "if-unmodified-since",
        "last-modified",
    ];

    (DATE_HEADERS.iter()).find(|name| name.eq_ignore_ascii_case(header))?;
    let time: Timestamp = Shape::parse(json).json.text()?.parse().ok()?;
    let date = DateTimePrinter::new().timestamp_to_rfc9110_string(&time.to_jiff().ok()?);
    date.ok()
}

/// A parameter as it goes out: the pairs of a query or of cookies, or one text. It may be nothing.
pub fn parameter(param: &Param, value: &Shape<'_>) -> Result<Vec<String>, String> {
    match param.location {
        Location::Path => Ok(vec![path(param, value)?]),
        _ if value.is_absent() && param.required => {
            Err("it is required and is an empty list, so the call would go out without it".into())
        }
        _ if value.is_absent() => Ok(Vec::new()),
        Location::Header => Ok(vec![header(param, value)?]),
        Location::Query | Location::Cookie => pairs(param.name, param, value),
    }
}

/// A value that is not exploded, for a place where no escape tells a delimiter in an item from
/// those between the items.
pub fn delimited(value: &Shape<'_>, style: Style) -> Result<String, String> {
    let delimiter = match style {
        Style::SpaceDelimited => " ",
        Style::PipeDelimited => "|",
        _ => ",",
    };
    let pieces = value.pieces();
    if is_nested(value.json) && pieces.iter().any(|piece| piece.contains(delimiter)) {
        return Err(format!("{delimiter:?} in an item would split it in two"));
    }
    Ok(pieces.join(delimiter))
}

/// The items joined by `separator`, or the members with `between` each key and its value.
fn join(
    value: &Shape<'_>,
    between: &str,
    separator: &str,
    escape: &dyn Fn(&str) -> String,
) -> String {
    let pieces: Vec<_> = value.pieces().iter().map(|piece| escape(piece)).collect();
    let items = pieces.chunks(if value.json.is_object() { 2 } else { 1 });
    let items: Vec<_> = items.map(|item| item.join(between)).collect();
    items.join(separator)
}

fn header(param: &Param, value: &Shape<'_>) -> Result<String, String> {
    let between = if param.explode { "=" } else { "," };
    let joined = join(value, between, ",", &str::to_owned);
    // A quoted item, such as an entity tag, may hold a comma.
    if !joined.contains('"') {
        delimited(value, Style::Simple)?;
    }
    Ok(joined)
}

fn path(param: &Param, value: &Shape<'_>) -> Result<String, String> {
    let name = escape(param.name);
    let spared = param.allow_reserved.then_some(RESERVED_IN_PATHS);
    let escape = |text: &str| escape_all_but(spared.unwrap_or_default(), text);
    let exploded = |separator: &str| join(value, "=", separator, &escape);
    let plain = || join(value, ",", ",", &escape);
    let text = match (param.style, param.explode) {
        _ if value.is_absent() => String::new(),
        (Style::Label, true) => format!(".{}", exploded(".")),
        (Style::Label, false) => format!(".{}", plain()),
        (Style::Matrix, _) if value.json.is_empty() => format!(";{name}"),
        (Style::Matrix, true) if value.json.is_object() => format!(";{}", exploded(";")),
        (Style::Matrix, true) => format!(";{name}={}", exploded(&format!(";{name}="))),
        (Style::Matrix, false) => format!(";{name}={}", plain()),
        (_, true) => exploded(","),
        (_, false) => plain(),
    };
    if text.trim_matches('/').is_empty() || text.split('/').any(|step| matches!(step, "." | "..")) {
        return Err("as nothing, `.` or `..` it would reach another endpoint".into());
    }
    Ok(text)
}

/// The escaped `name=value` pairs of a query, a form or a cookie.
pub fn pairs(name: &str, param: &Param, value: &Shape<'_>) -> Result<Vec<String>, String> {
    let commas = || join(value, ",", ",", &|text| escape_value(param, text));
    Ok(match (param.style, param.explode) {
        // A form that is given as text is written already.
        (Style::QueryString, true) if !is_nested(value.json) => {
            vec![escape_all_but(SPARED_IN_WRITTEN, &text(value.json))]
        }
        (Style::QueryString, false) => vec![commas()],
        (Style::DeepObject, _) | (_, true) => (explode(name, param.style, value).iter())
            .map(|(name, text)| pair(name, param, text))
            .collect(),
        // A space or a pipe between items is escaped just as one inside an item is. A comma is not.
        (style @ (Style::SpaceDelimited | Style::PipeDelimited), false) => {
            vec![pair(name, param, &delimited(value, style)?)]
        }
        (_, false) => vec![format!("{}={}", escape(name), commas())],
    })
}

pub fn pair(name: &str, param: &Param, text: &str) -> String {
    format!("{}={}", escape(name), escape_value(param, text))
}

fn escape_value(param: &Param, text: &str) -> String {
    match param.style {
        Style::Cookie => escape_all_but(SPARED_IN_COOKIES, text),
        _ if param.allow_reserved => escape_once(text),
        _ => escape(text),
    }
}

/// A name and a text for each item or member, with nothing escaped. An empty list or object is its
/// name with no text, as in OpenAPI's table of styles, so that clearing it shows on the wire.
pub fn explode(name: &str, style: Style, value: &Shape<'_>) -> Vec<(String, String)> {
    if value.members.is_empty() {
        return vec![(name.into(), value.pieces().concat())];
    }
    let leaves = |&(ref key, inner): &(String, RawJson<'_>)| match style {
        Style::DeepObject => explode(&format!("{name}[{key}]"), style, &Shape::new(inner)),
        _ if value.json.is_list() => vec![(name.into(), text(inner))],
        _ if inner.is_list() => explode(key, style, &Shape::new(inner)),
        _ => vec![(key.clone(), text(inner))],
    };
    value.members.iter().flat_map(leaves).collect()
}
