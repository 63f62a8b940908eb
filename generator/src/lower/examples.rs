//! What the document offers towards an example of a value.

use serde_json::Value;

use super::schema::Lowerer;
use super::site::Edge;
use super::subschemas::Subschemas;
use crate::document::Kind;
use crate::model::Hints;

/// How many lists and maps are looked into. One may hold itself.
const MOST_LEVELS: usize = 3;

impl<'a> Lowerer<'a> {
    /// For want of an example of its own, a list has a list of one of its items'.
    pub(super) fn hints(&self, schemas: &Subschemas<'a>) -> Hints {
        let own = schemas.last(|it| (!it.examples.is_empty()).then(|| it.examples.clone()));
        let of_item = || {
            let items = self.gather(&schemas.inner(&Edge::Item));
            let item = items.last(|item| {
                item.examples
                    .first()
                    .or(item.values.as_ref().and_then(|values| values.keys().next()))
            })?;
            Some(vec![Value::Array(vec![item.clone()])])
        };
        let inner = |outer: &Subschemas<'a>| {
            let inner = [Edge::Item, Edge::MapValue].map(|edge| outer.inner(&edge));
            let inner = inner.into_iter().find(|it| !it.is_empty())?;
            Some(self.gather(&inner))
        };
        let levels = std::iter::successors(inner(schemas), inner);
        let innermost = levels.take(MOST_LEVELS).last();
        let innermost = innermost.as_ref().unwrap_or(schemas);
        Hints {
            examples: own.or_else(of_item).unwrap_or_default(),
            format: innermost.format().map(Into::into),
            is_object: innermost.is(Kind::Object),
        }
    }
}
