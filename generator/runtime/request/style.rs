//! OpenAPI's styles: how a value is written in a path, a query, a form, a header or a cookie.

use std::any::TypeId;

use jiff::fmt::rfc2822::DateTimePrinter;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};

use super::shape::Shape;
use crate::runtime::describe::{Location, Param, Style};
use crate::runtime::wire::{self, Date, Timestamp, Wire};

const ALL_BUT_UNRESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// `allowReserved` still escapes `#`, `&`, `+` and brackets, which would change what a query says.
const ALL_BUT_RESERVED: &AsciiSet = &ALL_BUT_UNRESERVED
    .remove(b':')
    .remove(b'/')
    .remove(b'?')
    .remove(b'@')
    .remove(b'!')
    .remove(b'$')
    .remove(b'(')
    .remove(b')')
    .remove(b'*')
    .remove(b',')
    .remove(b';')
    .remove(b'=');

/// In a path, `allowReserved` still escapes `?`, `#` and `%`, so that the value stays in the path.
const NOT_IN_PATHS: &AsciiSet = &ALL_BUT_RESERVED.add(b'?').remove(b'&').remove(b'+');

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
    utf8_percent_encode(text, ALL_BUT_UNRESERVED).to_string()
}

/// RFC 6570's reserved expansion, in which an escape such as `%2F` passes as it is.
fn escape_once(text: &str, set: &'static AsciiSet) -> String {
    let mut pieces = text.split('%');
    let mut escaped = utf8_percent_encode(pieces.next().unwrap_or_default(), set).to_string();
    for piece in pieces {
        let digits = piece.bytes().take(2).filter(u8::is_ascii_hexdigit);
        escaped += if digits.count() == 2 { "%" } else { "%25" };
        escaped.extend(utf8_percent_encode(piece, set));
    }
    escaped
}

/// The value of a parameter, ready to be written in its style.
pub fn argument<V: Wire>(param: &Param, value: &V) -> Result<Shape, String> {
    let is_time = [TypeId::of::<Timestamp>(), TypeId::of::<Date>()].contains(&TypeId::of::<V>());
    prepare(param, Shape::from_json(wire::encode(value))?, is_time)
}

fn prepare(param: &Param, mut value: Shape, is_time: bool) -> Result<Shape, String> {
    let is_header = param.location == Location::Header;
    let is_date_header = || (DATE_HEADERS.iter()).any(|name| name.eq_ignore_ascii_case(param.name));
    match &mut value {
        json if param.json => return Ok(Shape::Scalar(json.json())),
        // Text that is no timestamp was received from the server, and goes back as it came.
        Shape::Scalar(text) if is_time && is_header && is_date_header() => {
            if let Ok(moment) = text.parse::<Timestamp>().and_then(|time| time.to_jiff()) {
                let date = DateTimePrinter::new().timestamp_to_rfc9110_string(&moment);
                *text = date.map_err(|cause| cause.to_string())?;
            }
        }
        // RFC 6570 leaves nulls out.
        Shape::List(items) => items.retain(|item| !item.is_null()),
        Shape::Object(members) => members.retain(|(_, value)| !value.is_null()),
        _ => {}
    }
    // A quoted item, such as an entity tag, may hold a comma.
    if is_header && !value.delimited("").contains('"') {
        refuse_delimiter(&value, ",")?;
    }
    check(param, &value)?;
    Ok(value)
}

/// What stands between the items of a value that is not exploded.
pub fn delimiter(style: Style) -> &'static str {
    match style {
        Style::SpaceDelimited => " ",
        Style::PipeDelimited => "|",
        _ => ",",
    }
}

/// A space or a pipe between items is escaped just as one inside an item is. A comma is not.
pub fn check(param: &Param, value: &Shape) -> Result<(), String> {
    match delimiter(param.style) {
        delimiter if delimiter != "," && !param.explode => refuse_delimiter(value, delimiter),
        _ => Ok(()),
    }
}

pub fn refuse_delimiter(value: &Shape, delimiter: &str) -> Result<(), String> {
    if value.is_nested() && value.pieces().iter().any(|piece| piece.contains(delimiter)) {
        return Err(format!(
            "an item holds the delimiter {delimiter:?}, so the server would read it as two"
        ));
    }
    Ok(())
}

/// The items joined by `separator`, or the members with `between` each key and its value.
fn join(value: &Shape, between: &str, separator: &str, escape: &dyn Fn(&str) -> String) -> String {
    let pieces: Vec<_> = value.pieces().iter().map(|piece| escape(piece)).collect();
    let width = if matches!(value, Shape::Object(_)) {
        2
    } else {
        1
    };
    let items: Vec<_> = pieces
        .chunks(width)
        .map(|item| item.join(between))
        .collect();
    items.join(separator)
}

pub fn header(param: &Param, value: &Shape) -> String {
    let between = if param.explode { "=" } else { "," };
    join(value, between, ",", &str::to_owned)
}

pub fn path(param: &Param, value: &Shape) -> String {
    let name = escape(param.name);
    let escape = |text: &str| {
        if param.allow_reserved {
            utf8_percent_encode(text, NOT_IN_PATHS).to_string()
        } else {
            escape(text)
        }
    };
    let exploded = |separator: &str| join(value, "=", separator, &escape);
    let plain = || join(value, ",", ",", &escape);
    match (param.style, param.explode, value) {
        (Style::Label, true, _) => format!(".{}", exploded(".")),
        (Style::Label, false, _) => format!(".{}", plain()),
        (Style::Matrix, _, Shape::Scalar(text)) if text.is_empty() => format!(";{name}"),
        (Style::Matrix, true, Shape::Object(_)) => format!(";{}", exploded(";")),
        (Style::Matrix, true, _) => format!(";{name}={}", exploded(&format!(";{name}="))),
        (Style::Matrix, false, _) => format!(";{name}={}", plain()),
        (_, true, _) => exploded(","),
        (_, false, _) => plain(),
    }
}

/// The escaped `name=value` pairs of a query, a form or a cookie.
pub fn pairs(name: &str, param: &Param, value: &Shape) -> Vec<String> {
    let escape_value = |text: &str| match param.style {
        Style::Cookie => utf8_percent_encode(text, NOT_IN_COOKIES).to_string(),
        // A form that is given as text is written already.
        Style::QueryString if param.explode && !value.is_nested() => {
            utf8_percent_encode(text, NOT_IN_QUERIES).to_string()
        }
        _ if param.allow_reserved => escape_once(text, ALL_BUT_RESERVED),
        _ => escape(text),
    };
    if param.style == Style::QueryString && !(param.explode && value.is_nested()) {
        return vec![join(value, ",", ",", &escape_value)];
    }
    if param.explode || param.style == Style::DeepObject {
        return (explode(name, param.style, value).iter())
            .map(|(name, value)| format!("{}={}", escape(name), escape_value(&value.text())))
            .collect();
    }
    let delimiter = utf8_percent_encode(delimiter(param.style), ALL_BUT_RESERVED).to_string();
    let joined = join(value, &delimiter, &delimiter, &escape_value);
    vec![format!("{}={joined}", escape(name))]
}

/// A name and a value for each item or member, with nothing escaped. An empty list or object is its
/// name with no value, as in OpenAPI's table of styles, so that clearing it shows on the wire.
pub fn explode<'v>(name: &str, style: Style, value: &'v Shape) -> Vec<(String, &'v Shape)> {
    let is_deep = style == Style::DeepObject;
    let nested = |key: &str, value| explode(&format!("{name}[{key}]"), style, value);
    match value {
        _ if value.is_absent() => vec![(name.to_owned(), &Shape::Null)],
        Shape::List(items) if is_deep => (items.iter().enumerate())
            .flat_map(|(index, item)| nested(&index.to_string(), item))
            .collect(),
        Shape::List(items) => items.iter().map(|item| (name.to_owned(), item)).collect(),
        Shape::Object(members) => (members.iter())
            .flat_map(|(key, value)| match value {
                _ if is_deep => nested(key, value),
                Shape::List(_) => explode(key, style, value),
                _ => vec![(key.clone(), value)],
            })
            .collect(),
        _ => vec![(name.to_owned(), value)],
    }
}
