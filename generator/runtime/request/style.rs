//! OpenAPI's styles: how a value is written in a path, a query, a form, a header or a cookie.

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use crate::runtime::describe::{Param, Style};
use crate::runtime::wire::{self, Entry, Wire};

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

pub fn escape(text: &str) -> String {
    utf8_percent_encode(text, ALL_BUT_UNRESERVED).to_string()
}

/// A value as styles see it. Nulls are left out, as RFC 6570 has it.
#[derive(Clone)]
pub enum Shape {
    Scalar(String),
    List(Vec<Value>),
    /// In the schema's order.
    Object(Vec<(String, Value)>),
}

impl Shape {
    pub fn of<V: Wire>(param: Param, value: &V) -> serde_json::Result<Self> {
        if param.json {
            let json = wire::encode(value)?;
            return Ok(Self::Scalar(String::from_utf8_lossy(&json).into()));
        }
        Ok(match wire::to_value(value)? {
            json @ Value::Object(_) => Self::in_order(wire::entries(value)?, json),
            json => json.into(),
        })
    }

    fn in_order(entries: Vec<(String, Entry)>, json: Value) -> Self {
        let mut shape = Self::from(json);
        if let Self::Object(fields) = &mut shape {
            let order: std::collections::HashMap<&str, usize> = entries
                .iter()
                .map(|(name, _)| name.as_str())
                .zip(0..)
                .collect();
            fields.sort_by_key(|(name, _)| order.get(name.as_str()).copied());
        }
        shape
    }

    pub fn is_absent(&self) -> bool {
        match self {
            Self::Scalar(_) => false,
            Self::List(items) => items.is_empty(),
            Self::Object(fields) => fields.is_empty(),
        }
    }

    /// The items, or each key and value with `between` them, all joined by `separator`.
    fn join(&self, between: &str, separator: &str, escape: &dyn Fn(&str) -> String) -> String {
        let pieces: Vec<String> = match self {
            Self::Scalar(scalar) => return escape(scalar),
            Self::List(items) => items.iter().map(|item| escape(&text(item))).collect(),
            Self::Object(fields) => (fields.iter())
                .map(|(key, value)| format!("{}{between}{}", escape(key), escape(&text(value))))
                .collect(),
        };
        pieces.join(separator)
    }

    /// The value as one text, with nothing escaped.
    pub fn delimited(&self, delimiter: &str) -> String {
        self.join(delimiter, delimiter, &str::to_owned)
    }
}

impl From<Value> for Shape {
    fn from(json: Value) -> Self {
        match json {
            Value::Null => Self::List(Vec::new()),
            Value::Array(items) => {
                Self::List(items.into_iter().filter(|it| !it.is_null()).collect())
            }
            Value::Object(fields) => {
                Self::Object(fields.into_iter().filter(|(_, it)| !it.is_null()).collect())
            }
            Value::String(text) => Self::Scalar(text),
            scalar => Self::Scalar(text(&scalar)),
        }
    }
}

/// What no style can spell, such as a list in a list, is written as JSON.
pub fn text(value: &Value) -> String {
    match (value, value.as_f64()) {
        (Value::String(text), _) => text.clone(),
        // Rust writes `2` and `0.0000001` where JSON has `2.0` and `1e-7`.
        (_, Some(number)) if value.is_f64() => number.to_string(),
        _ => value.to_string(),
    }
}

pub fn header(param: &Param, value: &Shape) -> String {
    value.join(if param.explode { "=" } else { "," }, ",", &str::to_owned)
}

pub fn path(param: &Param, value: &Shape) -> String {
    let name = escape(param.name);
    let set = if param.allow_reserved {
        NOT_IN_PATHS
    } else {
        ALL_BUT_UNRESERVED
    };
    let escape = |text: &str| utf8_percent_encode(text, set).to_string();
    let exploded = |separator: &str| value.join("=", separator, &escape);
    let plain = || value.join(",", ",", &escape);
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
    let is_scalar = matches!(value, Shape::Scalar(_));
    let set = match param.style {
        Style::Cookie => NOT_IN_COOKIES,
        // A form that is given as text is written already.
        Style::QueryString if param.explode && is_scalar => NOT_IN_QUERIES,
        _ if param.allow_reserved => ALL_BUT_RESERVED,
        _ => ALL_BUT_UNRESERVED,
    };
    let escape_value = |text: &str| utf8_percent_encode(text, set).to_string();
    if param.style == Style::QueryString && (is_scalar || !param.explode) {
        return vec![value.join(",", ",", &escape_value)];
    }
    if param.explode || param.style == Style::DeepObject {
        return (explode(name, param.style, value).iter())
            .map(|(name, text)| format!("{}={}", escape(name), escape_value(text)))
            .collect();
    }
    let delimiter = match param.style {
        Style::SpaceDelimited => "%20",
        Style::PipeDelimited => "%7C",
        _ => ",",
    };
    let joined = value.join(delimiter, delimiter, &escape_value);
    vec![format!("{}={joined}", escape(name))]
}

/// A name and a text for each item or field, with nothing escaped.
pub fn explode(name: &str, style: Style, value: &Shape) -> Vec<(String, String)> {
    let deep = style == Style::DeepObject;
    let nested = |key: &dyn std::fmt::Display, value: &Value| {
        explode(&format!("{name}[{key}]"), style, &value.clone().into())
    };
    match value {
        Shape::Scalar(text) => vec![(name.to_owned(), text.clone())],
        Shape::List(items) if deep => (items.iter().enumerate())
            .flat_map(|(index, item)| nested(&index, item))
            .collect(),
        Shape::List(items) => items.iter().map(|it| (name.to_owned(), text(it))).collect(),
        Shape::Object(fields) => (fields.iter())
            .flat_map(|(key, value)| match value {
                _ if deep => nested(key, value),
                Value::Array(_) => explode(key, style, &value.clone().into()),
                _ => vec![(key.clone(), text(value))],
            })
            .collect(),
    }
}
