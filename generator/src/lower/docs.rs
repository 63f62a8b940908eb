//! What the document says of a value, for its rustdoc and its example.

use serde_json::Value;

use super::schema::Lowerer;
use super::site::Edge;
use super::subschemas::Subschemas;
use crate::document::{Kind, Schema};
use crate::model::{Docs, Hints};

/// How many lists and maps are looked into. One may hold itself.
const MOST_LEVELS: usize = 3;

impl Lowerer<'_> {
    pub fn docs(&mut self, schemas: &Subschemas) -> Docs {
        let mut values = schemas.values().unwrap_or_default();
        // An enum shows its values itself, unless this use of it allows only some of its integers.
        let named = schemas.last(Schema::named_integers);
        let is_whole_enum = named.is_some_and(|named| named.len() == values.len());
        values.retain(|value| !value.is_string() && !is_whole_enum);
        let is_written = |text: &String| !text.trim().is_empty();
        let mut flags = schemas.own().flat_map(|part| &part.schema.flags);
        let early_access_key = self.settings.document.early_access_key.as_ref();
        self.count_docs(Docs {
            hints: hints(schemas),
            null_is_none: false,
            description: schemas.last(|schema| schema.description.clone().filter(is_written)),
            default: schemas.last(|schema| Some(schema.default.as_ref()?.to_string())),
            is_url: schemas.format().unwrap_or_default().starts_with("ur"),
            values: values.iter().map(ToString::to_string).collect(),
            deprecated: schemas.own().any(|part| part.schema.deprecated),
            early_access: flags.any(|flag| Some(flag) == early_access_key),
        })
    }
}

/// A list that has no example of its own gets a list of one of its items' examples.
pub fn hints<'a>(schemas: &Subschemas<'a>) -> Hints {
    let own = schemas.last(|schema| Some(&schema.examples).filter(|all| !all.is_empty()));
    let of_item = || {
        let item = schemas.inner(Edge::Item).last(|item| {
            let listed = || item.values.as_ref()?.keys().next();
            item.examples.first().or_else(listed)
        })?;
        Some(vec![Value::Array(vec![item.clone()])])
    };
    let inner = |outer: &Subschemas<'a>| {
        let inner = [Edge::Item, Edge::MapValue].map(|edge| outer.inner(edge));
        inner.into_iter().find(|inner| !inner.parts.is_empty())
    };
    let levels = std::iter::successors(inner(schemas), inner);
    let innermost = levels.take(MOST_LEVELS).last();
    let innermost = innermost.as_ref().unwrap_or(schemas);
    Hints {
        examples: own.cloned().or_else(of_item).unwrap_or_default(),
        format: innermost.format().map(Into::into),
        is_object: innermost.is(Kind::Object),
    }
}
