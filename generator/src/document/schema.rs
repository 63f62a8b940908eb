//! Reads schemas.

use indexmap::IndexMap;
use openapiv3::{AnySchema, SchemaData};
use serde_json::Value;

use super::dialect::PlainKeywords;
use super::node::{Node, kind_of};
use super::parsed::{Constraints, Discriminator, Schema};
use super::reader::Reader;
use super::shape::scalar_text;
use super::unread::is_about_the_wire;

impl<'a> Reader<'a> {
    pub(super) fn schema(&mut self, node: &Node<'a>) -> Schema {
        self.schema_of(node, false)
    }

    /// A schema where it is used. One that has other users too, because a reference leads to it or
    /// to the parameter or body around it, becomes a definition, so that it gives one type.
    pub(super) fn schema_of(&mut self, node: &Node<'a>, is_shared: bool) -> Schema {
        if !((is_shared || self.is_target(node)) && needs_name(node.value)) {
            return self.schema_in_place(node);
        }
        Schema {
            reference: Some(self.define(node)),
            ..Schema::default()
        }
    }

    pub(super) fn schema_in_place(&mut self, node: &Node<'a>) -> Schema {
        match node.value {
            _ if !self.count_object() => Schema::default(),
            Value::Object(_) => self.keywords(node).unwrap_or_default(),
            Value::Bool(true) | Value::Null => Schema::default(),
            Value::Bool(false) => Schema {
                kinds: Some(Vec::new()),
                ..Schema::default()
            },
            Value::Array(items) if items.is_empty() => Schema::default(),
            other => {
                let found = kind_of(other);
                self.warn(
                    node,
                    format!("expected a schema, found {found}; any value is accepted"),
                );
                Schema::default()
            }
        }
    }

    fn keywords(&mut self, node: &Node<'a>) -> Option<Schema> {
        let PlainKeywords {
            annotations,
            assertions,
            kinds,
            values,
            constraints,
        } = self.plain_keywords(node);
        let data: SchemaData = self.parse(node, annotations)?;
        let any: AnySchema = self.parse(node, assertions)?;
        let count = |count: Option<usize>| count.map(|count| count as u64);
        let constraints = Constraints {
            min_length: count(any.min_length),
            max_length: count(any.max_length),
            pattern: any.pattern,
            min_items: count(any.min_items),
            max_items: count(any.max_items),
            unique_items: any.unique_items == Some(true),
            min_properties: count(any.min_properties),
            max_properties: count(any.max_properties),
            ..constraints
        };
        let mut schema = Schema {
            kinds,
            nullable: data.nullable,
            format: any.format,
            values,
            required: any.required,
            constraints: (constraints != Constraints::default()).then(|| Box::new(constraints)),
            title: data.title,
            description: data.description,
            default: data.default.map(Box::new),
            examples: self.examples(node),
            deprecated: data.deprecated,
            read_only: data.read_only,
            write_only: data.write_only,
            flags: data.extensions.into_keys().collect(),
            ..Schema::default()
        };
        if let Some(reference) = node.value.get("$ref") {
            let target = self.resolve(
                &node.child("$ref", reference),
                "any value is accepted in its place",
            );
            schema.reference = target.map(|target| self.define(&target));
        }
        if self.ignores_siblings(node) {
            self.report_siblings(node);
        } else {
            self.subschemas(node, &mut schema);
            self.widen(node, &mut schema);
        }
        Some(schema)
    }

    fn report_siblings(&mut self, node: &Node<'a>) {
        // Tools write these to repeat what the target says.
        let is_harmless =
            |key, value: &Value| matches!(key, "type" | "format") || value.is_boolean();
        for (key, sibling) in self.entries(Some(node.clone())) {
            if !(matches!(key, "$ref" | "title" | "default" | "nullable")
                || !is_about_the_wire(key)
                || is_harmless(key, sibling.value)
                || sibling.value.is_null())
            {
                self.warn(
                    &sibling,
                    "OpenAPI 3.0 ignores this beside `$ref`; put both in an `allOf`",
                );
            }
        }
    }

    fn subschemas(&mut self, node: &Node<'a>, schema: &mut Schema) {
        for (key, value) in node.value.as_object().into_iter().flatten() {
            let child = || node.child(key, value);
            match (key.as_str(), value) {
                (_, Value::Null) => {}
                ("properties", _) => self.properties(child(), schema),
                ("additionalProperties", Value::Bool(false)) => {
                    schema.closed = node.read(key).is_some()
                }
                ("additionalProperties", _) => {
                    schema.additional = Some(Box::new(self.schema(&child())))
                }
                ("items", _) if !value.is_array() => {
                    schema.items = Some(Box::new(self.schema(&child())))
                }
                ("allOf", _) => schema.all_of = self.schemas(child()),
                ("oneOf", _) => schema.one_of = self.schemas(child()),
                ("anyOf", _) => schema.any_of = self.schemas(child()),
                ("discriminator", _) => {
                    schema.discriminator = self.discriminator(&child()).map(Box::new)
                }
                _ => {}
            }
        }
        let required: indexmap::IndexSet<_> = schema.required.drain(..).collect();
        schema.required.extend(required);
    }

    fn schemas(&mut self, list: Node<'a>) -> Vec<Schema> {
        self.items(Some(list))
            .iter()
            .map(|node| self.schema(node))
            .collect()
    }

    fn properties(&mut self, properties: Node<'a>, schema: &mut Schema) {
        let entries = self.entries(Some(properties));
        schema.properties.reserve_exact(entries.len());
        for (name, node) in entries {
            if node.value["required"] == true {
                self.warn(&node, "`required: true` belongs in the object's `required` list; it is read as if it were there");
                schema.required.push(name.to_owned());
            }
            schema
                .properties
                .insert(name.to_owned(), self.schema(&node));
        }
    }

    fn discriminator(&mut self, node: &Node<'a>) -> Option<Discriminator> {
        // Swagger 2 gives the property's name alone.
        let Some(property) = scalar_text(node.value).or_else(|| self.text(node, "propertyName"))
        else {
            self.warn(
                node,
                "a discriminator needs a `propertyName`; it is ignored",
            );
            return None;
        };
        let components = self.files.root().at("/components/schemas");
        let mut mapping = IndexMap::new();
        for (tag, entry) in self.entries(node.get("mapping")) {
            let text = entry.value.as_str().unwrap_or_default();
            let named = components.as_ref().and_then(|it| it.get(text));
            match named.map_or_else(|| self.files.resolve(&entry, text), Ok) {
                Ok(target) if !text.is_empty() => {
                    mapping.insert(tag.to_owned(), self.define(&target));
                }
                _ => {
                    let message = format!(
                        "`{text}` is dangling: no schema has that name or place; this tag is left out of the mapping"
                    );
                    self.warn(&entry, message);
                }
            }
        }
        Some(Discriminator { property, mapping })
    }
}

/// Whether a schema gives a type of its own, unlike a plain string or a list of references.
fn needs_name(schema: &Value) -> bool {
    schema
        .as_object()
        .into_iter()
        .flatten()
        .any(|(key, value)| match key.as_str() {
            "properties" | "enum" | "const" | "allOf" | "oneOf" | "anyOf" | "discriminator" => true,
            "items" | "additionalProperties" => needs_name(value),
            _ => false,
        })
}
