//! Reads schemas. Documents mix the keywords of OpenAPI 3.0 and 3.1, so both are read everywhere.

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::Value;

use super::definitions::Definitions;
use super::examples::examples;
use super::lenient::as_text;
use super::node::{Node, is_about_the_wire, is_extension};
use super::parsed::{Constraint, Constraint::*, Discriminator, Schema};
use super::rule::rule_of;
use super::values::{ANY, fold_constants, read_type, read_values};

impl<'a> Definitions<'a> {
    pub fn schema(&mut self, node: &Node<'a>) -> Schema {
        self.shared_schema(node, false)
    }

    /// A schema where it is used. One that has other users too, because a reference leads to it or
    /// to the parameter or body around it, becomes a definition, so that it gives one type.
    pub fn shared_schema(&mut self, node: &Node<'a>, is_shared: bool) -> Schema {
        if !((is_shared || self.is_shared(node, node)) && needs_name(node.value)) {
            return self.schema_in_place(node);
        }
        Schema {
            reference: Some(self.define(node)),
            ..Schema::default()
        }
    }

    pub fn schema_in_place(&mut self, node: &Node<'a>) -> Schema {
        match node.value {
            _ if !node.report.count(1) => {}
            Value::Object(_) => return self.keywords(node, node.entries()),
            Value::Bool(false) => return Schema::of_kinds(&[]),
            Value::Bool(true) | Value::Null => {}
            Value::Array(items) if items.is_empty() => {}
            _ => node.warn(format!("expected a schema, found {}; {ANY}", node.kind())),
        }
        Schema::default()
    }

    /// The schema that these `keywords` of `node` make.
    pub fn keywords(&mut self, node: &Node<'a>, keywords: Vec<Node<'a>>) -> Schema {
        // In 3.0 a reference stands for the whole schema. Annotations beside it are kept all the
        // same, since they cannot make a valid value wrong.
        let is_reference = self.is_3_0 && node.value.get("$ref").is_some();
        let mut schema = Schema::default();
        // These wait for the others, on which their meaning depends.
        let (mut values, mut rest) = (None, Vec::new());

        for field in keywords {
            let limits = &mut schema.constraints;
            let min_count = || field.count().map(|count| count.min(u32::MAX.into()));
            match field.key {
                "$ref" => {
                    let target = field.resolve("any value is accepted in its place");
                    schema.reference = target.map(|target| self.define(&target));
                }
                // For these two, null is a value and not a blank.
                "type" if !is_reference => read_type(node, field.value, &mut schema),
                "const" if !is_reference => values = Some(std::slice::from_ref(field.value)),
                _ if field.value.is_null() => {}

                "title" => schema.title = field.text(),
                "description" => schema.description = field.text(),
                "default" => schema.default = Some(Box::new(field.copy())),
                "example" | "examples" => schema.examples = examples(node),
                "nullable" => schema.nullable |= field.is_true(),
                "deprecated" => schema.deprecated = field.is_true(),
                "readOnly" => schema.read_only = field.is_true(),
                "writeOnly" => schema.write_only = field.is_true(),
                key if is_extension(key) && field.value == true => schema.flags.push(key.into()),
                _ if is_reference => warn_of_sibling(&field),

                "format" => schema.format = schema.format.or(field.text()),
                "enum" if values.is_some() => {}
                "enum" => values = Some(field.value.as_array().map_or(&[], Vec::as_slice)),
                "pattern" => limits.extend(field.text().map(Pattern)),
                "minLength" => limits.extend(min_count().map(MinLength)),
                "maxLength" => limits.extend(field.count().map(MaxLength)),
                "exclusiveMinimum" | "exclusiveMaximum" if field.value.is_boolean() => {}
                "minimum" | "exclusiveMinimum" | "maximum" | "exclusiveMaximum" => {
                    limits.extend(bound(&field).into_iter().flatten());
                }
                "multipleOf" => match field.number().and_then(|step| step.as_f64()) {
                    Some(..=0.0) => node.warn("`multipleOf` must be above zero; it is ignored"),
                    step => limits.extend(step.map(MultipleOf)),
                },
                "minItems" => limits.extend(min_count().map(MinItems)),
                "maxItems" => limits.extend(field.count().map(MaxItems)),
                "uniqueItems" => limits.extend(field.is_true().then_some(UniqueItems)),
                "minProperties" => limits.extend(min_count().map(MinProperties)),
                "maxProperties" => limits.extend(field.count().map(MaxProperties)),

                // The object around it sees to this.
                "required" if field.value.is_boolean() => {}
                "required" => schema.required = [field.texts(), schema.required].concat(),
                "properties" => self.properties(&field, &mut schema),
                "additionalProperties" if field.value == false => schema.closed = true,
                "additionalProperties" => schema.additional = Some(Box::new(self.schema(&field))),
                "items" if field.value.is_array() => rest.push(field),
                "items" => schema.items = Some(Box::new(self.schema(&field))),
                "allOf" => schema.all_of = self.schemas(&field),
                "oneOf" => schema.one_of = self.branches(&field, &mut schema),
                "anyOf" => schema.any_of = self.branches(&field, &mut schema),
                "discriminator" => schema.discriminator = self.discriminator(&field).map(Box::new),
                key if is_about_the_wire(key) => rest.push(field),
                _ => {}
            }
        }
        if let Some(values) = values {
            read_values(node, values, &mut schema);
        }
        for field in rest {
            self.rare_keyword(&field, &mut schema);
        }
        fold_constants(&mut schema);
        schema.constraints = strictest(schema.constraints);
        schema.required = schema.required.into_iter().unique().collect();
        schema
    }

    fn schemas(&mut self, list: &Node<'a>) -> Vec<Schema> {
        list.items().iter().map(|node| self.schema(node)).collect()
    }

    /// The branches of a choice. One that declares no fields may end up as no type, so it is a rule too.
    fn branches(&mut self, list: &Node<'a>, owner: &mut Schema) -> Vec<Schema> {
        let lacks_fields = |own: &Value| own["properties"].is_null() && own["allOf"].is_null();
        if (list.items().iter()).all(|branch| lacks_fields(branch.peek().value)) {
            owner.rules.push(rule_of(list.key, list));
        }
        let mut branches = self.schemas(list);
        for branch in branches.iter_mut().filter(|branch| branch.is_null()) {
            branch.kinds = Some(Vec::new());
        }
        branches
    }

    fn properties(&mut self, properties: &Node<'a>, schema: &mut Schema) {
        let entries = properties.entries();
        schema.properties.reserve_exact(entries.len());
        for node in entries {
            if node.value["required"] == true {
                node.warn("`required: true` belongs in the object's `required` list; it is read as if it were there");
                schema.required.push(node.key.into());
            }
            (schema.properties).insert(node.key.into(), self.schema(&node));
        }
    }

    fn discriminator(&mut self, node: &Node<'a>) -> Option<Discriminator> {
        // Swagger 2 gives the property's name alone.
        let (mut property, mut mapping) = (as_text(node.value), IndexMap::new());
        if property.is_none() {
            let mut fields = node.fields(&[]);
            property = fields.take("propertyName").text();
            for entry in fields.take("mapping").entries() {
                mapping.extend(self.mapped(&entry).map(|key| (entry.key.into(), key)));
            }
        }
        let property = property
            .or_else(|| node.skip("a discriminator needs a `propertyName`; it is ignored"))?;
        Some(Discriminator { property, mapping })
    }

    /// The key of the schema that an entry of a discriminator's mapping names or refers to.
    fn mapped(&mut self, entry: &Node<'a>) -> Option<String> {
        let text = entry.value.as_str().unwrap_or_default();
        match (self.components.get(text).given()).or_else(|| entry.locate(text).ok()?) {
            Some(target) if !text.is_empty() => Some(self.define(&target)),
            _ => entry.skip(format!(
                "`{text}` is dangling: no schema has that name or place; this tag is left out of the mapping"
            )),
        }
    }
}

/// A bound as it holds for integers, exact however large it is, and as it holds for fractions.
fn bound(field: &Node) -> Option<[Constraint; 2]> {
    let number = field.number()?;
    let (exact, float) = (number.as_i128(), number.as_f64()?);
    let [down, up] = [float.floor(), float.ceil()].map(|whole| exact.unwrap_or(whole as i128));
    // In 3.0 the exclusive keywords are flags.
    let is_set = |flag: &str| field.owner().value[flag] == true;
    Some(match field.key {
        "minimum" if !is_set("exclusiveMinimum") => [Minimum(up), AtLeast(float)],
        "maximum" if !is_set("exclusiveMaximum") => [Maximum(down), AtMost(float)],
        "minimum" | "exclusiveMinimum" => [Minimum(down.saturating_add(1)), Above(float)],
        _ => [Maximum(up.saturating_sub(1)), Below(float)],
    })
}

/// Sorts the rules. Where two keywords have given a bound of one kind, the narrower stays.
fn strictest(mut rules: Vec<Constraint>) -> Vec<Constraint> {
    rules.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    let narrowest = rules.into_iter().coalesce(|low, high| match (&low, &high) {
        (Minimum(_), Minimum(_)) => Ok(high),
        (Maximum(_), Maximum(_)) | (MaxItems(_), MaxItems(_)) => Ok(low),
        _ => Err((low, high)),
    });
    narrowest.collect()
}

fn warn_of_sibling(sibling: &Node) {
    // Tools write these to repeat what the target says.
    let is_harmless = matches!(sibling.key, "type" | "format") || sibling.value.is_boolean();
    if is_about_the_wire(sibling.key) && !is_harmless {
        sibling.warn("OpenAPI 3.0 ignores this beside `$ref`; put both in an `allOf`");
    }
}

/// Whether a schema gives a type of its own, unlike a plain string or a list of references.
fn needs_name(schema: &Value) -> bool {
    let mut keywords = schema.as_object().into_iter().flatten();
    keywords.any(|(key, value)| match key.as_str() {
        "properties" | "enum" | "const" | "allOf" | "oneOf" | "anyOf" | "discriminator" => true,
        "items" | "additionalProperties" => needs_name(value),
        _ => false,
    })
}
