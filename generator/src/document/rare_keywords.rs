//! The keywords that Rust types cannot express, or only in part.
//!
//! The type is made wide enough for every valid value, and the keyword is kept as a rule.

use serde_json::Value;

use super::definitions::Definitions;
use super::node::Node;
use super::parsed::{Constraint::MaxItems, Kind, Schema};
use super::rule::rule_of;

/// These may declare properties of their own.
const CONDITIONAL: &[&str] = &["if", "dependentSchemas", "dependencies"];
const DYNAMIC: &[&str] = &["$dynamicRef", "$recursiveRef"];

const AS_JSON: &str = "undeclared properties are kept as JSON";

impl<'a> Definitions<'a> {
    /// Reads a keyword, once `schema` has all the common ones.
    pub fn rare_keyword(&mut self, field: &Node<'a>, schema: &mut Schema) {
        let siblings = field.owner().value;
        let has = |key: &&str| siblings.get(key).is_some();
        let is_typed = match field.key {
            "contentEncoding" | "contentMediaType" => {
                if let Some(format) = content_format(siblings) {
                    schema.format.get_or_insert(format.into());
                    schema.kinds.get_or_insert(vec![Kind::String]);
                }
                true
            }
            "prefixItems" => self.tuple(field, &siblings["items"], schema),
            "items" => self.tuple(field, &siblings["additionalItems"], schema),
            "additionalItems" if siblings["items"].is_array() => false,
            "patternProperties" => self.patterns(field, schema),
            "unevaluatedProperties" => {
                let mut rivals = CONDITIONAL.iter().chain(DYNAMIC);
                !has(&"patternProperties") && !rivals.any(has) && self.unevaluated(field, schema)
            }
            // Names are text in any case.
            "propertyNames" if field.entries().iter().all(|own| own.key == "type") => true,
            "then" | "else" if has(&"if") => false,
            // `minContains: 0` makes this a weaker rule, so it must not pass for the usual one.
            "contains" if siblings["minContains"] == 0 => {
                return schema.rules.push(rule_of("minContains", field));
            }
            _ => {
                warn_of_untyped(field);
                false
            }
        };
        (schema.rules).extend((!is_typed).then(|| rule_of(field.key, field)));
    }

    /// A list with a schema for each position, and `rest` for those after. It is typed only
    /// if all are alike, as in `prefixItems: [{ type: number }, { type: number }], items: false`.
    fn tuple(&mut self, prefix: &Node<'a>, rest: &Value, schema: &mut Schema) -> bool {
        let positions = prefix.items();
        let (Some(first), length) = (positions.first(), positions.len() as u64) else {
            return true;
        };
        (schema.constraints).extend((rest == false).then_some(MaxItems(length)));
        let ends_there = |rule: &_| matches!(rule, MaxItems(most) if *most <= length);
        let is_uniform = (positions.iter())
            .all(|own| own.value == first.value && !own.value.is_null())
            && (schema.constraints.iter().any(ends_there) || rest == first.value);
        let why =
            "a list with a type for each position has no Rust type; its items are kept as JSON";
        let item = (is_uniform.then(|| self.schema(first))).or_else(|| prefix.skip(why));
        schema.items = Some(Box::new(item.unwrap_or_default()));
        is_uniform
    }

    /// `patternProperties` gives a typed map only if no undeclared property can have another
    /// schema, as in `patternProperties: { '^x-': { type: string } }, additionalProperties: false`.
    fn patterns(&mut self, node: &Node<'a>, schema: &mut Schema) -> bool {
        let (owner, patterns) = (node.owner(), node.entries());
        let Some(first) = patterns.first() else {
            return true;
        };
        let rest = (owner.get("additionalProperties")).or(owner.get("unevaluatedProperties"));
        let fits_all = |pattern: &Node| matches!(pattern.key, "" | ".*" | "^.*$" | "^.*");
        let is_alike = !rest.value.is_null() && rest.value == first.value;
        let covers_all = rest.value == false || is_alike || patterns.iter().any(fits_all);
        let value = if covers_all && patterns.iter().all(|other| other.value == first.value) {
            node.warn("the names of these properties are not checked against their patterns");
            self.schema(first)
        } else {
            node.warn(format!("`patternProperties` has no Rust type; {AS_JSON}"));
            Schema::default()
        };
        (schema.closed, schema.additional) = (false, Some(Box::new(value)));
        false
    }

    /// Reads it as `additionalProperties`, where it means the same.
    fn unevaluated(&mut self, rest: &Node<'a>, schema: &mut Schema) -> bool {
        let lists = [&schema.all_of, &schema.one_of, &schema.any_of];
        let is_composed = schema.reference.is_some() || lists.iter().any(|list| !list.is_empty());
        match rest.value {
            _ if schema.closed || schema.additional.is_some() => {}
            Value::Bool(false) => schema.closed = true,
            Value::Object(_) if is_composed => {
                rest.warn(format!("`unevaluatedProperties` is not checked; {AS_JSON}"));
                return false;
            }
            _ if is_composed => {}
            _ => schema.additional = Some(Box::new(self.schema(rest))),
        }
        true
    }
}

fn warn_of_untyped(field: &Node) {
    let consequence = match field.key {
        "not" | "contains" | "propertyNames" | "dependentRequired" | "unevaluatedItems" => {
            "is not checked; it is left to the server"
        }
        key if CONDITIONAL.contains(&key) => {
            "has no Rust type; it is not checked, and properties that only it declares are kept as JSON"
        }
        key if DYNAMIC.contains(&key) => "is not followed; the value is kept as JSON",
        _ => return field.unknown(),
    };
    field.warn(format!("`{}` {consequence}", field.key));
}

/// The 3.0 format that says what `contentEncoding` and `contentMediaType` say.
fn content_format(schema: &Value) -> Option<&'static str> {
    match schema["contentEncoding"].as_str() {
        Some("base64") => Some("byte"),
        Some("binary") => Some("binary"),
        // JSON in a string is still text.
        None if !schema["contentMediaType"].as_str()?.contains("json") => Some("binary"),
        _ => None,
    }
}
