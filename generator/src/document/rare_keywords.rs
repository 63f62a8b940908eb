//! The keywords that Rust types cannot express, or only in part.
//!
//! The type is made wide enough for every valid value, and the keyword is kept as a rule.

use serde_json::Value;

use super::definitions::Definitions;
use super::node::Node;
use super::parsed::{Constraints, Kind, Schema};
use super::rule::rule_of;

/// These may declare properties of their own.
const CONDITIONAL: &[&str] = &["if", "dependentSchemas", "dependencies"];
const DYNAMIC: &[&str] = &["$dynamicRef", "$recursiveRef"];

impl<'a> Definitions<'a> {
    /// Reads the keyword `key` of `node`, once `schema` and `limits` have all the common ones.
    pub fn rare_keyword(
        &mut self,
        node: &Node<'a>,
        key: &str,
        field: &Node<'a>,
        schema: &mut Schema,
        limits: &mut Constraints,
    ) {
        let has = |key: &&str| node.value.get(key).is_some();
        let is_typed = match key {
            // In 3.0 these two are flags.
            "exclusiveMinimum" | "exclusiveMaximum" if field.value == false => true,
            "exclusiveMinimum" => {
                limits.exclusive_minimum = limits.minimum.take();
                true
            }
            "exclusiveMaximum" => {
                limits.exclusive_maximum = limits.maximum.take();
                true
            }
            "contentEncoding" | "contentMediaType" => {
                if let Some(format) = content_format(node.value) {
                    schema.format.get_or_insert(format.into());
                    schema.kinds.get_or_insert(vec![Kind::String]);
                }
                true
            }
            "prefixItems" => self.tuple(field, node.get("items"), schema, limits),
            "items" => self.tuple(field, node.get("additionalItems"), schema, limits),
            "additionalItems" if node.value["items"].is_array() => false,
            "patternProperties" => self.patterns(node, field, schema),
            "unevaluatedProperties" => {
                let is_alone =
                    !has(&"patternProperties") && !CONDITIONAL.iter().chain(DYNAMIC).any(has);
                is_alone && self.unevaluated(field, schema)
            }
            // Names are text in any case.
            "propertyNames" if field.entries().iter().all(|(key, _)| *key == "type") => true,
            "then" | "else" if has(&"if") => false,
            // `minContains: 0` makes this a weaker rule, so it must not pass for the usual one.
            "contains" if node.value["minContains"] == 0 => {
                schema.rules.push(rule_of("minContains", field));
                true
            }
            _ => {
                warn_of_untyped(key, field);
                false
            }
        };
        if !is_typed {
            schema.rules.push(rule_of(key, field));
        }
    }

    /// A list with a schema for each position, and `rest` for those after. It is typed only
    /// if all are alike, as in `prefixItems: [{ type: number }, { type: number }], items: false`.
    fn tuple(
        &mut self,
        prefix: &Node<'a>,
        rest: Option<Node>,
        schema: &mut Schema,
        limits: &mut Constraints,
    ) -> bool {
        let positions = prefix.items();
        let Some(first) = positions.first() else {
            return true;
        };
        let (length, rest) = (positions.len() as u64, rest.map(|rest| rest.value));
        if rest == Some(&Value::Bool(false)) {
            limits.max_items = Some(limits.max_items.unwrap_or(length).min(length));
        }
        let is_uniform = positions.iter().all(|other| other.value == first.value)
            && (limits.max_items.is_some_and(|most| most <= length) || rest == Some(first.value));
        schema.items = Some(Box::new(if is_uniform {
            self.schema(first)
        } else {
            prefix.warn(
                "a list with a type for each position has no Rust type; its items are kept as JSON",
            );
            Schema::default()
        }));
        is_uniform
    }

    /// `patternProperties` gives a typed map only if no undeclared property can have another
    /// schema, as in `patternProperties: { '^x-': { type: string } }, additionalProperties: false`.
    fn patterns(&mut self, owner: &Node<'a>, node: &Node<'a>, schema: &mut Schema) -> bool {
        let patterns = node.entries();
        let Some((_, first)) = patterns.first() else {
            return true;
        };
        let others = (owner.get("additionalProperties")).or(owner.get("unevaluatedProperties"));
        let covers_all = others
            .is_some_and(|rest| rest.value == false || rest.value == first.value)
            || (patterns.iter()).any(|(pattern, _)| matches!(*pattern, "" | ".*" | "^.*$" | "^.*"));
        let is_uniform = covers_all && patterns.iter().all(|(_, other)| other.value == first.value);
        schema.closed = false;
        schema.additional = Some(Box::new(if is_uniform {
            node.warn("the names of these properties are not checked against their patterns");
            self.schema(first)
        } else {
            node.warn(
                "`patternProperties` has no Rust type; undeclared properties are kept as JSON",
            );
            Schema::default()
        }));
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
                rest.warn("`unevaluatedProperties` is not checked; undeclared properties are kept as JSON");
                return false;
            }
            _ if is_composed => {}
            _ => schema.additional = Some(Box::new(self.schema(rest))),
        }
        true
    }
}

fn warn_of_untyped(key: &str, field: &Node) {
    let consequence = match key {
        "not" | "contains" | "propertyNames" | "dependentRequired" | "unevaluatedItems" => {
            "is not checked; it is left to the server"
        }
        _ if CONDITIONAL.contains(&key) => {
            "has no Rust type; it is not checked, and properties that only it declares are kept as JSON"
        }
        _ if DYNAMIC.contains(&key) => "is not followed; the value is kept as JSON",
        _ => return field.unknown(key),
    };
    field.warn(format!("`{key}` {consequence}"));
}

/// The 3.0 format that says what `contentEncoding` and `contentMediaType` say.
fn content_format(schema: &Value) -> Option<&'static str> {
    let text = |key| schema[key].as_str();
    match (text("contentEncoding"), text("contentMediaType")) {
        (Some("base64"), _) => Some("byte"),
        (Some("binary"), _) => Some("binary"),
        // JSON in a string is still text.
        (None, Some(media_type)) if !media_type.contains("json") => Some("binary"),
        _ => None,
    }
}
