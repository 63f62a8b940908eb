//! Values that YAML makes it easy to quote too much or too little.

use serde_json::{Number, Value};

pub fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

pub fn as_flag(value: &Value) -> Option<bool> {
    match value.as_str().map(str::to_ascii_lowercase).as_deref() {
        Some("true" | "yes") => Some(true),
        Some("false" | "no") => Some(false),
        _ => value.as_bool(),
    }
}

pub fn as_number(value: &Value) -> Option<Number> {
    let quoted = || value.as_str()?.parse().ok();
    value.as_number().cloned().or_else(quoted)
}

/// A whole number, which may be written as `3.0`.
pub fn as_integer(value: &Value) -> Option<Number> {
    let number = as_number(value)?;
    match number.as_f64().filter(|_| number.is_f64()) {
        Some(float) => (float.fract() == 0.0 && float.abs() < 2e15).then(|| (float as i64).into()),
        None => Some(number),
    }
}

/// The items of a list, or any other value alone.
pub fn as_list(value: &Value) -> &[Value] {
    (value.as_array()).map_or(std::slice::from_ref(value), Vec::as_slice)
}
