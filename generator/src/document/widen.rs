//! JSON Schema that [`Schema`] cannot express. It is widened until every valid value fits.

use serde_json::Value;

use super::node::Node;
use super::parsed::Schema;
use super::reader::Reader;

/// Keywords that only refuse values, and so can be left to the server.
const UNCHECKED: &[&str] = &[
    "not",
    "contains",
    "propertyNames",
    "dependentRequired",
    "unevaluatedItems",
];

/// Keywords that may also declare properties.
const CONDITIONAL: &[&str] = &["if", "dependentSchemas", "dependencies"];

const DYNAMIC: &[&str] = &["$dynamicRef", "$recursiveRef"];

impl<'a> Reader<'a> {
    pub(super) fn widen(&mut self, node: &Node<'a>, schema: &mut Schema) {
        let mut may_have_more = false;
        let mut unevaluated = None;
        for (key, value) in node.value.as_object().into_iter().flatten() {
            let child = || node.child(key, value);
            match (key.as_str(), value) {
                ("prefixItems", Value::Array(_)) => self.tuple(&child(), node.get("items"), schema),
                ("items", Value::Array(_)) => {
                    self.tuple(&child(), node.get("additionalItems"), schema)
                }
                ("patternProperties", _) => self.patterns(node, &child(), schema),
                ("unevaluatedProperties", _) => unevaluated = Some(child()),
                ("propertyNames", Value::Object(names))
                    if names.keys().all(|key| key == "type") =>
                {
                    _ = node.read(key)
                }
                ("then" | "else", _) if node.value.get("if").is_some() => _ = node.read(key),
                (key, _) if UNCHECKED.contains(&key) => {
                    self.warn(
                        &child(),
                        format!("`{key}` is not checked; it is left to the server"),
                    );
                }
                (key, _) if CONDITIONAL.contains(&key) => {
                    may_have_more = true;
                    self.warn(&child(), format!("`{key}` has no Rust type; it is not checked, and properties that only it declares are kept as JSON"));
                }
                (key, _) if DYNAMIC.contains(&key) => {
                    may_have_more = true;
                    self.warn(
                        &child(),
                        format!("`{key}` is not followed; the value is kept as JSON"),
                    );
                }
                _ => {}
            }
        }

        let Some(rest) = unevaluated else { return };
        let is_composed = schema.reference.is_some()
            || [&schema.all_of, &schema.one_of, &schema.any_of]
                .iter()
                .any(|list| !list.is_empty());
        match rest.value {
            _ if may_have_more || schema.closed || schema.additional.is_some() => {}
            Value::Bool(false) => schema.closed = true,
            Value::Object(_) if is_composed => {
                self.warn(&rest, "`unevaluatedProperties` is not checked; undeclared properties are kept as JSON");
            }
            _ if is_composed => {}
            _ => schema.additional = Some(Box::new(self.schema(&rest))),
        }
    }

    /// A list with a schema for each position, and `rest` for those after. It is typed only
    /// if all are alike, as in `prefixItems: [{ type: number }, { type: number }], items: false`.
    fn tuple(&mut self, prefix: &Node<'a>, rest: Option<Node<'a>>, schema: &mut Schema) {
        let positions = self.items(Some(prefix.clone()));
        let Some(first) = positions.first() else {
            return;
        };
        let length = positions.len() as u64;
        let rest = rest.map(|rest| rest.value);
        if rest == Some(&Value::Bool(false)) {
            let most = &mut schema.constraints.get_or_insert_default().max_items;
            *most = Some(most.map_or(length, |most| most.min(length)));
        }
        let most = schema.constraints.as_ref().and_then(|it| it.max_items);
        let is_uniform = positions
            .iter()
            .all(|position| position.value == first.value)
            && (most.is_some_and(|most| most <= length) || rest == Some(first.value));
        schema.items = Some(Box::new(if is_uniform {
            self.schema(first)
        } else {
            self.warn(
                prefix,
                "a list with a type for each position has no Rust type; its items are kept as JSON",
            );
            Schema::default()
        }));
    }

    /// `patternProperties` gives a typed map only if no undeclared property can have another
    /// schema, as in `patternProperties: { '^x-': { type: string } }, additionalProperties: false`.
    fn patterns(&mut self, owner: &Node<'a>, node: &Node<'a>, schema: &mut Schema) {
        let patterns = self.entries(Some(node.clone()));
        let Some((_, first)) = patterns.first() else {
            return;
        };
        let others = owner
            .get("additionalProperties")
            .or_else(|| owner.get("unevaluatedProperties"));
        let matches_all = patterns
            .iter()
            .any(|(pattern, _)| matches!(*pattern, "" | ".*" | "^.*$" | "^.*"));
        let is_uniform = patterns
            .iter()
            .all(|(_, pattern)| pattern.value == first.value)
            && (matches_all
                || others
                    .is_some_and(|others| others.value == false || others.value == first.value));
        schema.closed = false;
        schema.additional = Some(Box::new(if is_uniform {
            self.warn(
                node,
                "the names of these properties are not checked against their patterns",
            );
            self.schema(first)
        } else {
            self.warn(
                node,
                "`patternProperties` has no Rust type; undeclared properties are kept as JSON",
            );
            Schema::default()
        }));
    }
}
