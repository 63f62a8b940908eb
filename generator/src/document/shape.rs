//! The shapes that the values of keys have, and how a value is coerced to one.

use serde_json::{Number, Value};

/// What the value of a key must be.
#[derive(Clone, Copy)]
pub enum Shape {
    Text,
    Flag,
    Number,
    Count,
    Texts,
    Any,
}

impl Shape {
    /// The value in this shape. YAML makes it easy to quote too much or too little.
    pub fn fit(self, value: &Value) -> Option<Value> {
        match (self, value) {
            (Self::Any, _) | (Self::Flag, Value::Bool(_)) | (Self::Number, Value::Number(_)) => {
                Some(value.clone())
            }
            (Self::Text, _) => scalar_text(value).map(Value::String),
            (Self::Flag, Value::String(text)) => match text.to_ascii_lowercase().as_str() {
                "true" | "yes" => Some(true.into()),
                "false" | "no" => Some(false.into()),
                _ => None,
            },
            (Self::Number, Value::String(text)) => text.parse::<Number>().ok().map(Value::Number),
            (Self::Count, _) => {
                let number = Self::Number.fit(value)?;
                let whole = number
                    .as_f64()
                    .filter(|number| *number >= 0.0 && number.fract() == 0.0);
                let count = number.as_u64().or(whole.map(|number| number as u64))?;
                Some(usize::try_from(count).unwrap_or(usize::MAX).into())
            }
            (Self::Texts, Value::Array(items)) => {
                items.iter().map(|item| Self::Text.fit(item)).collect()
            }
            (Self::Texts, Value::String(_)) => Some(vec![value.clone()].into()),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Flag => "true or false",
            Self::Number => "a number",
            Self::Count => "a whole number, zero or more",
            Self::Texts => "a list of names",
            Self::Any => "a value",
        }
    }
}

pub fn scalar_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
