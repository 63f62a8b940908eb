//! Reads the keywords of one schema as 3.0 has them. Documents mix the two, so every schema
//! comes through here.

use serde_json::{Map, Number, Value};

use super::node::Node;
use super::parsed::{Constraints, Kind};
use super::reader::{Reader, is_extension};
use super::shape::{Shape, scalar_text};

/// The keywords that hold no schema.
#[derive(Default)]
pub struct PlainKeywords {
    /// What `openapiv3::SchemaData` reads.
    pub annotations: Map<String, Value>,
    /// What `openapiv3::AnySchema` reads.
    pub assertions: Map<String, Value>,
    /// 3.0 has no list of types.
    pub kinds: Option<Vec<Kind>>,
    pub values: Option<Vec<Value>>,
    /// Only the constraints of numbers, which `openapiv3` would round to `f64`.
    pub constraints: Constraints,
}

impl<'a> Reader<'a> {
    pub(super) fn plain_keywords(&mut self, node: &Node<'a>) -> PlainKeywords {
        let mut found = PlainKeywords {
            annotations: self.fields(node, |key| match key {
                "title" | "description" => Some(Shape::Text),
                "nullable" | "deprecated" | "readOnly" | "writeOnly" => Some(Shape::Flag),
                "default" => Some(Shape::Any),
                _ => None,
            }),
            ..PlainKeywords::default()
        };
        let keywords = node.value.as_object().into_iter().flatten();
        let flags = keywords.filter(|(key, value)| is_extension(key) && **value == true);
        found
            .annotations
            .extend(flags.map(|(key, value)| (key.clone(), value.clone())));
        if self.ignores_siblings(node) {
            return found;
        }

        let required_is_flag = node.read("required").is_some_and(Value::is_boolean);
        found.assertions = self.fields(node, |key| match key {
            "format" | "pattern" => Some(Shape::Text),
            "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties"
            | "maxProperties" => Some(Shape::Count),
            "uniqueItems" => Some(Shape::Flag),
            "required" if !required_is_flag => Some(Shape::Texts),
            _ => None,
        });
        self.read_type(node, &mut found);
        self.read_values(node, &mut found);
        if let Some(format) = content_format(node) {
            found.assertions.entry("format").or_insert(format.into());
            found.kinds.get_or_insert_with(|| vec![Kind::String]);
        }
        let constraints = &mut found.constraints;
        (constraints.minimum, constraints.exclusive_minimum) =
            self.bound(node, "minimum", "exclusiveMinimum");
        (constraints.maximum, constraints.exclusive_maximum) =
            self.bound(node, "maximum", "exclusiveMaximum");
        constraints.multiple_of = self.number(node, "multipleOf");
        if constraints
            .multiple_of
            .take_if(|step| step.as_f64() <= Some(0.0))
            .is_some()
        {
            self.warn(node, "`multipleOf` must be above zero; it is ignored");
        }
        found
    }

    /// In 3.0 a reference stands for the whole schema. Annotations beside it are kept all the
    /// same, since they cannot make a valid value wrong.
    pub(super) fn ignores_siblings(&self, node: &Node<'a>) -> bool {
        self.is_3_0 && node.value.get("$ref").is_some()
    }

    fn read_type(&mut self, node: &Node<'a>, found: &mut PlainKeywords) {
        node.read("type");
        // Not through `read`, since `type: null` means something.
        let names = match node.value.get("type") {
            None => return,
            Some(Value::Array(names)) => &names[..],
            Some(name) => std::slice::from_ref(name),
        };
        let mut kinds = Vec::new();
        for name in names {
            // Unquoted in YAML, the name `null` is the value.
            let name = name
                .as_str()
                .map_or_else(|| name.to_string(), str::to_ascii_lowercase);
            let kind = match name.as_str() {
                "boolean" => Kind::Boolean,
                "integer" => Kind::Integer,
                "number" => Kind::Number,
                "string" => Kind::String,
                "array" => Kind::Array,
                "object" => Kind::Object,
                "null" => {
                    found.annotations.insert("nullable".into(), true.into());
                    continue;
                }
                "file" => {
                    self.warn(
                        node,
                        "`type: file` is Swagger 2; it is read as a binary string",
                    );
                    found.assertions.insert("format".into(), "binary".into());
                    Kind::String
                }
                _ => {
                    return self.warn(
                        node,
                        format!("`{name}` is not a JSON type; any value is accepted"),
                    );
                }
            };
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        found.kinds = (!names.is_empty()).then_some(kinds);
    }

    fn read_values(&mut self, node: &Node<'a>, found: &mut PlainKeywords) {
        node.read("const");
        node.read("enum");
        let written = match (node.value.get("const"), node.value.get("enum")) {
            (Some(value), _) => std::slice::from_ref(value),
            (None, Some(Value::Array(values))) if !values.is_empty() => values,
            (None, Some(_)) => return self.warn(node, "`enum` lists no values; it is ignored"),
            (None, None) => return,
        };
        // Some tools put on a list the values of its items, or repeat them there.
        if found.kinds.as_deref() == Some(&[Kind::Array]) && written.iter().all(Value::is_string) {
            if node.value["items"]["enum"].is_null() {
                self.warn(
                    node,
                    "`enum` belongs in the list's `items`; it is read as if it were there",
                );
                found.values = Some(written.to_vec());
            }
            return;
        }
        if written.contains(&Value::Null) {
            found.annotations.insert("nullable".into(), true.into());
        }
        let mut values = indexmap::IndexSet::new();
        for value in written.iter().filter(|value| !value.is_null()) {
            let Some(fitted) = fit_value(value, found.kinds.as_deref()) else {
                return self.warn(
                    node,
                    "`enum` has a value that cannot be of the schema's type; the list is ignored",
                );
            };
            if std::mem::discriminant(&fitted) != std::mem::discriminant(value) {
                self.warn(
                    node,
                    "`enum` has values of another type; they are read as the schema's type",
                );
            }
            values.insert(fitted);
        }
        if values.is_empty() {
            found.kinds.get_or_insert_default();
        }
        found.values = Some(values.into_iter().collect());
    }

    /// The inclusive and the exclusive bound. The second is a flag in 3.0 and a number in 3.1.
    fn bound(
        &mut self,
        node: &Node<'a>,
        inclusive: &str,
        exclusive: &str,
    ) -> (Option<Number>, Option<Number>) {
        let bound = self.number(node, inclusive);
        match node.read(exclusive) {
            Some(Value::Bool(true)) => (None, bound),
            Some(Value::Bool(false)) | None => (bound, None),
            _ => (bound, self.number(node, exclusive)),
        }
    }

    fn number(&mut self, node: &Node<'a>, key: &str) -> Option<Number> {
        self.field(node, key, Shape::Number)?.as_number().cloned()
    }
}

/// The 3.0 format that says what `contentEncoding` and `contentMediaType` say.
fn content_format(schema: &Node) -> Option<&'static str> {
    match (
        schema.read("contentEncoding").and_then(Value::as_str),
        schema.read("contentMediaType").and_then(Value::as_str),
    ) {
        (Some("base64"), _) => Some("byte"),
        (Some("binary"), _) => Some("binary"),
        // JSON in a string is still text.
        (None, Some(media_type)) if !media_type.contains("json") => Some("binary"),
        _ => None,
    }
}

/// A value of an `enum` as one of the schema's types, where the meaning is plain.
fn fit_value(value: &Value, kinds: Option<&[Kind]>) -> Option<Value> {
    let whole = |value: &Value| match value.as_f64() {
        Some(_) if !value.is_f64() => Some(value.clone()),
        Some(number) if number.fract() == 0.0 && number.abs() < 2e15 => {
            Some((number as i64).into())
        }
        _ => None,
    };
    let Some(kinds) = kinds else {
        return Some(value.clone());
    };
    let exact = kinds.iter().find_map(|kind| match (kind, value) {
        (Kind::Integer, _) => whole(value),
        (Kind::Boolean, Value::Bool(_))
        | (Kind::Number, Value::Number(_))
        | (Kind::String, Value::String(_))
        | (Kind::Array, Value::Array(_))
        | (Kind::Object, Value::Object(_)) => Some(value.clone()),
        _ => None,
    });
    exact.or_else(|| {
        kinds.iter().find_map(|kind| match kind {
            Kind::String => scalar_text(value).map(Value::String),
            Kind::Boolean => Shape::Flag.fit(value),
            Kind::Number => Shape::Number.fit(value),
            Kind::Integer => whole(&Shape::Number.fit(value)?),
            Kind::Array | Kind::Object => None,
        })
    })
}
