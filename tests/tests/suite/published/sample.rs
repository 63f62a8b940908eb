//! Makes up values that fit the document's schemas.

use regress::Regex;
use serde_json::{Map, Value, json};

/// Texts to try against a pattern or a length.
const TEXTS: &[&str] = &[
    "1",
    "123456",
    "sample",
    "sample.pdf",
    "123456789",
    "15550100123",
    "HR",
    "EUR",
    "TR",
    "out",
    "#FFFFFF",
    "X-Sample",
    "https://example.com/sample.pdf",
];

/// Optional properties are left out from this depth on.
const FULL_DEPTH: usize = 5;
/// A value that must go deeper than this holds itself.
const MOST_DEPTH: usize = 12;

#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub document: &'a Value,
    /// Whether objects get their optional properties too.
    pub full: bool,
}

impl<'a> Sampler<'a> {
    /// `None` if no value is found.
    pub fn value(self, schema: &'a Value) -> Option<Value> {
        self.at(0, &[schema])
    }

    /// Whether `schema` describes a file, or a list of files.
    pub fn is_file(self, schema: &'a Value) -> bool {
        let parts = self.parts(&[schema]);
        let is_list_of_files = keyword(&parts, "items").is_some_and(|items| self.is_file(items));
        is_list_of_files || keyword(&parts, "format").is_some_and(|format| format == "binary")
    }

    pub fn property(self, schema: &'a Value, name: &str) -> Option<&'a Value> {
        let parts = self.parts(&[schema]);
        parts.iter().find_map(|part| part["properties"].get(name))
    }

    pub fn branches(self, schema: &'a Value) -> &'a [Value] {
        let branches = keyword(&self.parts(&[schema]), "oneOf");
        branches
            .and_then(Value::as_array)
            .map_or(&[], Vec::as_slice)
    }

    /// Every schema that a value must fit: `schemas`, and what they refer to.
    pub fn parts(self, schemas: &[&'a Value]) -> Vec<&'a Value> {
        let mut parts: Vec<&Value> = Vec::new();
        let mut pending: Vec<_> = schemas.iter().rev().copied().collect();
        while let Some(schema) = pending.pop() {
            if parts.iter().any(|seen| std::ptr::eq(*seen, schema)) {
                continue;
            }
            parts.push(schema);
            pending.extend(schema["$ref"].as_str().map(|target| self.follow(target)));
            pending.extend(schema["allOf"].as_array().into_iter().flatten());
            pending.extend(
                ["oneOf", "anyOf"]
                    .iter()
                    .filter_map(|key| schema[key].get(0)),
            );
        }
        parts
    }

    pub fn follow(self, reference: &str) -> &'a Value {
        self.document.pointer(&reference[1..]).unwrap()
    }

    /// Adds the subtype that each discriminator stands for, and gives the tags that say so.
    fn choose_subtypes(self, parts: &mut Vec<&'a Value>) -> Map<String, Value> {
        let mut tags = Map::new();
        let mut index = 0;
        while let Some(part) = parts.get(index) {
            index += 1;
            let discriminator = &part["discriminator"];
            let mapping = discriminator["mapping"].as_object().into_iter().flatten();
            let subtypes: Vec<_> = mapping
                .map(|(tag, to)| (tag, self.follow(to.as_str().unwrap())))
                .collect();
            let is_chosen = |subtype| parts.iter().any(|it| std::ptr::eq(*it, subtype));
            let chosen = subtypes
                .iter()
                .find(|it| is_chosen(it.1))
                .or(subtypes.first());
            if let Some((tag, subtype)) = chosen {
                let property = discriminator["propertyName"].as_str().unwrap();
                tags.entry(property).or_insert(json!(tag));
                *parts = self.parts(&[&parts[..], &[subtype]].concat());
            }
        }
        tags
    }

    fn at(self, depth: usize, schemas: &[&'a Value]) -> Option<Value> {
        if depth > MOST_DEPTH {
            return None;
        }
        let mut parts = self.parts(schemas);
        let tags = self.choose_subtypes(&mut parts);
        let get = |key| keyword(&parts, key);
        if let Some(value) = get("const").or(get("enum").and_then(|values| self.pick(values))) {
            return Some(value.clone());
        }
        let kind = get("type").map(|kind| kind.get(0).unwrap_or(kind));
        match kind.and_then(Value::as_str) {
            Some("boolean") => Some(json!(true)),
            Some("integer" | "number") => {
                let bound = |key| get(key).and_then(Value::as_f64).map(|it| it.ceil() as i64);
                let least = bound("minimum").or(bound("exclusiveMinimum").map(|it| it + 1));
                Some(json!(
                    least
                        .unwrap_or(1)
                        .max(1)
                        .min(bound("maximum").unwrap_or(i64::MAX))
                ))
            }
            Some("array") => {
                let items: Vec<_> = parts.iter().filter_map(|part| part.get("items")).collect();
                let least = get("minItems").and_then(Value::as_u64).unwrap_or(0);
                match self.at(depth + 1, &items) {
                    Some(item) => Some(json!(vec![item; least.max(1) as usize])),
                    None => (least == 0).then(|| json!([])),
                }
            }
            Some("string") => text(&parts).map(Value::from),
            None if get("properties").is_none() => text(&parts).map(Value::from),
            _ => self.object(depth, &parts, tags),
        }
    }

    fn pick(self, values: &Value) -> Option<&Value> {
        let values = values.as_array()?;
        if self.full {
            values.last()
        } else {
            values.first()
        }
    }

    fn object(
        self,
        depth: usize,
        parts: &[&'a Value],
        mut object: Map<String, Value>,
    ) -> Option<Value> {
        let required = parts.iter().filter_map(|part| part["required"].as_array());
        let required: Vec<_> = required.flatten().filter_map(Value::as_str).collect();
        let declared = parts
            .iter()
            .filter_map(|part| part["properties"].as_object());
        let optional = declared.flat_map(|it| it.keys().map(String::as_str));
        let optional = optional.filter(|_| self.full && depth < FULL_DEPTH);
        for name in required.iter().copied().chain(optional) {
            let schemas: Vec<_> = parts
                .iter()
                .filter_map(|it| it["properties"].get(name))
                .collect();
            let is_required = required.contains(&name);
            if object.contains_key(name) || (!is_required && is_unusable(&self.parts(&schemas))) {
                continue;
            }
            match self.at(depth + 1, &schemas) {
                Some(value) => drop(object.insert(name.into(), value)),
                None if is_required => return None,
                None => {}
            }
        }
        Some(object.into())
    }
}

fn keyword<'a>(parts: &[&'a Value], key: &str) -> Option<&'a Value> {
    parts.iter().find_map(|part| part.get(key))
}

/// Whether a property is read-only, or is a list or an object that must also equal a text.
fn is_unusable(parts: &[&Value]) -> bool {
    let is_nested = keyword(parts, "type").is_some_and(|kind| kind == "array" || kind == "object");
    keyword(parts, "readOnly") == Some(&json!(true))
        || (is_nested && keyword(parts, "enum").is_some())
}

fn text(parts: &[&Value]) -> Option<String> {
    let get = |key| keyword(parts, key);
    let formatted = match get("format").and_then(Value::as_str) {
        Some("date-time") => Some("2030-01-02T03:04:05.678Z"),
        Some("date") => Some("2030-01-02"),
        Some("duration") => Some("PT1H"),
        Some("uuid") => Some("0e0c8f3a-5d52-4b7e-9a41-6f1d2c3b4a59"),
        Some("uri" | "url") => Some("https://example.com/sample.pdf"),
        Some("email") => Some("sample@example.com"),
        Some("byte" | "base64") => Some("c2FtcGxl"),
        _ => None,
    };
    let length = |key| get(key).and_then(Value::as_u64).map(|it| it as usize);
    let lengths = length("minLength").unwrap_or(0)..=length("maxLength").unwrap_or(usize::MAX);
    let pattern = get("pattern").and_then(Value::as_str);
    let pattern =
        pattern.and_then(|it| Regex::with_flags(it, "u").or_else(|_| Regex::new(it)).ok());
    let padded = "1".repeat(*lengths.start());
    let texts = formatted.into_iter().chain(TEXTS.iter().copied());
    let mut texts = texts
        .chain([&*padded])
        .chain(get("example").and_then(Value::as_str));
    let fits = |text: &&str| {
        lengths.contains(&text.len()) && pattern.as_ref().is_none_or(|it| it.find(text).is_some())
    };
    texts.find(fits).map(String::from)
}
