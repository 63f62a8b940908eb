//! A value as parameters, forms and multipart bodies see it.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use crate::runtime::upload::{Files, Upload};
use crate::runtime::wire::{self, Schema, Wire};

/// JSON that keeps its members in the schema's order, and that can hold files.
#[derive(Clone)]
pub enum Shape {
    Null,
    /// A string.
    Scalar(String),
    /// A number or a boolean, as JSON spells it.
    Literal(String),
    File(Upload),
    List(Vec<Shape>),
    Object(Vec<(String, Shape)>),
}

impl Shape {
    /// It is made from the model's JSON, so every media type sends the same members.
    pub fn from_json(json: serde_json::Result<Vec<u8>>) -> Result<Self, String> {
        let shape = json.and_then(|json| serde_json::from_slice(&json));
        shape.map_err(|cause| cause.to_string())
    }

    /// For a multipart body, where a file stays a file.
    pub fn with_files<B: Wire>(model: &B) -> Result<Self, String> {
        let (json, files) = Files::default().during(|| wire::encode(model));
        let mut shape = Self::from_json(json)?;
        shape.restore(&files, B::schema());
        Ok(shape)
    }

    /// Puts each file in the place of its placeholder.
    fn restore(&mut self, files: &Files, schema: Schema) {
        match self {
            Self::Scalar(text) => {
                if let Some(file) = files.get(text) {
                    *self = Self::File(file);
                }
            }
            Self::List(items) => {
                let schema = schema.item().unwrap_or(Schema::Any);
                items
                    .iter_mut()
                    .for_each(|item| item.restore(files, schema));
            }
            Self::Object(members) => members.retain_mut(|(key, value)| {
                let schema = schema.member(key).unwrap_or(Schema::Any);
                value.restore(files, schema);
                // Any part under this name would be taken for a file, so no files are no parts.
                !(value.is_empty_list() && matches!(schema.item(), Some(Schema::File)))
            }),
            _ => {}
        }
    }

    /// Whether it is null, or an empty list or object. RFC 6570 calls such a value undefined.
    pub fn is_absent(&self) -> bool {
        match self {
            Self::Object(members) => members.is_empty(),
            other => other.is_null() || other.is_empty_list(),
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn is_empty_list(&self) -> bool {
        matches!(self, Self::List(items) if items.is_empty())
    }

    pub fn is_nested(&self) -> bool {
        matches!(self, Self::List(_) | Self::Object(_))
    }

    pub fn holds_file(&self) -> bool {
        match self {
            Self::List(items) => items.iter().any(Self::holds_file),
            Self::Object(members) => members.iter().any(|(_, value)| value.holds_file()),
            other => matches!(other, Self::File(_)),
        }
    }

    /// The text of each item, or of each key and its value.
    pub fn pieces(&self) -> Vec<String> {
        match self {
            Self::List(items) => items.iter().map(Self::text).collect(),
            Self::Object(members) => (members.iter())
                .flat_map(|(key, value)| [key.clone(), value.text()])
                .collect(),
            other => vec![other.text()],
        }
    }

    /// The value as one text, with nothing escaped.
    pub fn delimited(&self, delimiter: &str) -> String {
        self.pieces().join(delimiter)
    }

    /// A string without its quotes, and null as nothing. What has no other spelling is JSON.
    pub fn text(&self) -> String {
        match self {
            Self::Null => String::new(),
            Self::Scalar(text) => text.clone(),
            other => other.json(),
        }
    }

    /// Only a multipart body holds files, and it never writes one as JSON.
    pub fn json(&self) -> String {
        let quoted = |text: &str| Value::from(text).to_string();
        match self {
            Self::Null | Self::File(_) => "null".into(),
            Self::Scalar(text) => quoted(text),
            Self::Literal(json) => json.clone(),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::json).collect();
                format!("[{}]", items.join(","))
            }
            Self::Object(members) => {
                let member =
                    |(key, value): &(String, Self)| format!("{}:{}", quoted(key), value.json());
                let members: Vec<_> = members.iter().map(member).collect();
                format!("{{{}}}", members.join(","))
            }
        }
    }
}

impl From<String> for Shape {
    fn from(text: String) -> Self {
        Self::Scalar(text)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeVisitor)
    }
}

struct ShapeVisitor;

macro_rules! visit_literals {
    ($($method:ident: $ty:ty),*) => {$(
        fn $method<E>(self, value: $ty) -> Result<Shape, E> {
            Ok(Shape::Literal(value.to_string()))
        }
    )*};
}

impl<'de> Visitor<'de> for ShapeVisitor {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    // Rust writes `0.0000001` where serde_json has `1e-7`, which fewer servers read.
    visit_literals!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64);

    fn visit_unit<E>(self) -> Result<Shape, E> {
        Ok(Shape::Null)
    }

    fn visit_str<E>(self, text: &str) -> Result<Shape, E> {
        Ok(Shape::Scalar(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Shape, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.collect::<Result<_, _>>().map(Shape::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Shape, A::Error> {
        let members = std::iter::from_fn(|| map.next_entry().transpose());
        let members: Vec<(String, Shape)> = members.collect::<Result<_, _>>()?;
        Ok(match &members[..] {
            // A decimal comes this way once any crate turns on serde_json's `arbitrary_precision`.
            [(key, Shape::Scalar(digits))]
                if key == "$serde_json::private::Number"
                    && digits.parse::<serde_json::Number>().is_ok() =>
            {
                Shape::Literal(digits.clone())
            }
            _ => Shape::Object(members),
        })
    }
}
