//! A value as parameters, forms and multipart bodies see it.
//!
//! Each of them is made from the model's JSON, so all media types send the same members, in the
//! same order and with the same digits.

use crate::runtime::wire::RawJson;

/// JSON with its outermost level taken apart.
pub struct Shape<'a> {
    pub json: RawJson<'a>,
    /// The members of an object, or the items of a list under their indexes.
    pub members: Vec<(String, RawJson<'a>)>,
}

impl<'a> Shape<'a> {
    pub fn new(json: RawJson<'a>) -> Self {
        let members = json.first_members(usize::MAX);
        Self { json, members }
    }

    pub fn parse(json: &'a [u8]) -> Self {
        Self::new(RawJson::new(str::from_utf8(json).unwrap_or_default()))
    }

    /// Whether it is null, or an empty list or object. RFC 6570 calls such a value undefined.
    pub fn is_absent(&self) -> bool {
        self.json.is_null() || (is_nested(self.json) && self.members.is_empty())
    }

    /// The text of each item, or of each key and its value.
    pub fn pieces(&self) -> Vec<String> {
        if !is_nested(self.json) {
            return vec![text(self.json)];
        }
        let pieces = self.members.iter().flat_map(|(key, value)| {
            let key = self.json.is_object().then(|| key.clone());
            key.into_iter().chain([text(*value)])
        });
        pieces.collect()
    }
}

pub fn is_nested(json: RawJson<'_>) -> bool {
    json.is_list() || json.is_object()
}

/// A string without its quotes, and null as nothing. What has no other spelling is JSON.
pub fn text(json: RawJson<'_>) -> String {
    let written = json.as_str();
    match written.parse::<f64>() {
        // Rust writes `0.0000001` where serde_json has `1e-7`, which fewer servers read.
        // A decimal that no `f64` holds keeps its own spelling.
        Ok(number) if format!("{number:e}") == written.replace('+', "") => number.to_string(),
        _ if json.is_null() => String::new(),
        _ => json.text().unwrap_or_else(|| written.into()),
    }
}
