//! OpenAPI's styles: how a value is written in a path, a query, a form, a header or a cookie.

use jiff::fmt::rfc2822::DateTimePrinter;
use percent_encoding::{AsciiSet, CONTROLS, percent_encode_byte, utf8_percent_encode};
use serde_json::Value;

use super::shape::{Shape, is_nested, text};
use crate::runtime::describe::{Location, Param, Style};
use crate::runtime::wire::Timestamp;

/// What `allowReserved` lets pass in a query. `#`, `&`, `+` and brackets would change what it says.
const RESERVED_IN_QUERIES: &str = ":/?@!$()*,;=";
/// What it lets pass in a path. With `?`, `#` or `%` the value could leave its place.
const RESERVED_IN_PATHS: &str = ":/@!$()*,;=&+";
/// What would end a cookie.
const NOT_IN_COOKIES: &AsciiSet = &CONTROLS.add(b';');
/// What would end a query.
const NOT_IN_QUERIES: &AsciiSet = &CONTROLS.add(b'#');

/// The headers whose time is an HTTP date. A server must ignore any other spelling (RFC 9110).
const DATE_HEADERS: [&str; 6] = [
    "date",
    "expires",
    "if-modified-since",
    "if-range",
    "if-unmodified-since",
    "last-modified",
];

pub fn escape(text: &str) -> String {
    escape_all_but("", text)
}

/// Percent-encodes what is neither unreserved nor `spared`.
fn escape_all_but(spared: &str, text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric()
            || b"-._~".contains(&byte)
            || spared.as_bytes().contains(&byte)
        {
            escaped.push(byte.into());
        } else {
            escaped += percent_encode_byte(byte);
        }
    }
    escaped
}

/// RFC 6570's reserved expansion, in which an escape such as `%2F` passes as it is.
fn escape_once(text: &str) -> String {
    let mut pieces = text
        .split('%')
        .map(|piece| escape_all_but(RESERVED_IN_QUERIES, piece));
    let first = pieces.next().unwrap_or_default();
    pieces.fold(first, |escaped, piece| {
        let digits = piece.bytes().take(2).filter(u8::is_ascii_hexdigit);
        escaped + if digits.count() == 2 { "%" } else { "%25" } + &piece
    })
}

/// The JSON of a parameter's value, or of the text that is sent in its place.
pub fn spelled(param: &Param, json: Vec<u8>, is_time: bool) -> Vec<u8> {
    let text = match param.location {
        _ if param.json => Some(String::from_utf8_lossy(&json).into()),
        Location::Header if is_time => http_date(param.name, &json),
        _ => None,
    };
    text.map_or(json, |text| Value::String(text).to_string().into())
}

/// Text that is no timestamp was received from the server, and goes back as it came.
fn http_date(header: &str, json: &[u8]) -> Option<String> {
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

/// What stands between the items of a value that is not exploded.
pub fn delimiter(style: Style) -> &'static str {
    match style {
        Style::SpaceDelimited => " ",
        Style::PipeDelimited => "|",
        _ => ",",
    }
}

/// The value as one text, for a place where no escape tells a delimiter in an item from the others.
pub fn delimited(value: &Shape<'_>, delimiter: &str) -> Result<String, String> {
    let pieces = value.pieces();
    if is_nested(value.json) && pieces.iter().any(|piece| piece.contains(delimiter)) {
        return Err(format!(
            "an item holds the delimiter {delimiter:?}, so it would be read as two"
        ));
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
        delimited(value, ",")?;
    }
    Ok(joined)
}

fn path(param: &Param, value: &Shape<'_>) -> Result<String, String> {
    let name = escape(param.name);
    let spared = if param.allow_reserved {
        RESERVED_IN_PATHS
    } else {
        ""
    };
    let escape = |text: &str| escape_all_but(spared, text);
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
        return Err(
            "empty, or with `.` or `..` as a segment, it would reach another endpoint".into(),
        );
    }
    Ok(text)
}

/// The escaped `name=value` pairs of a query, a form or a cookie.
pub fn pairs(name: &str, param: &Param, value: &Shape<'_>) -> Result<Vec<String>, String> {
    let escape_item = |text: &str| escape_value(param, text);
    let joined = match (param.style, param.explode) {
        // A form that is given as text is written already, so only what would end it is escaped.
        (Style::QueryString, true) if !is_nested(value.json) => {
            return Ok(vec![
                utf8_percent_encode(&text(value.json), NOT_IN_QUERIES).to_string(),
            ]);
        }
        (Style::QueryString, false) => return Ok(vec![join(value, ",", ",", &escape_item)]),
        (Style::DeepObject, _) | (_, true) => {
            let leaves = explode(name, param.style, value).into_iter();
            return Ok(leaves
                .map(|(name, text)| pair(&name, param, &text))
                .collect());
        }
        // A space or a pipe between items is escaped just as one inside an item is. A comma is not.
        (style @ (Style::SpaceDelimited | Style::PipeDelimited), false) => {
            escape_item(&delimited(value, delimiter(style))?)
        }
        (_, false) => join(value, ",", ",", &escape_item),
    };
    Ok(vec![format!("{}={joined}", escape(name))])
}

pub fn pair(name: &str, param: &Param, text: &str) -> String {
    format!("{}={}", escape(name), escape_value(param, text))
}

fn escape_value(param: &Param, text: &str) -> String {
    match param.style {
        Style::Cookie => utf8_percent_encode(text, NOT_IN_COOKIES).to_string(),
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
    let leaves = value
        .members
        .iter()
        .flat_map(|&(ref key, inner)| match style {
            Style::DeepObject => explode(&format!("{name}[{key}]"), style, &Shape::new(inner)),
            _ if value.json.is_list() => vec![(name.into(), text(inner))],
            _ if inner.is_list() => explode(key, style, &Shape::new(inner)),
            _ => vec![(key.clone(), text(inner))],
        });
    leaves.collect()
}
