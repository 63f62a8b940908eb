//! The place that an example needs a value for.

use serde_json::Value;

use crate::model::{Constraint, Docs, Hints, Ty, Typed};

/// What the code around a value takes.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Position {
    /// The type itself.
    Exact,
    /// `impl Into`, if the type is convertible.
    Converted,
    /// As `Converted`, or any iterator for a list or a map.
    #[default]
    Argument,
}

/// What is known of a value, apart from its type.
#[derive(Clone, Copy, Default)]
pub struct Slot<'a> {
    /// The property or parameter that it is, or is inside of.
    pub key: &'a str,
    pub position: Position,
    pub constraints: &'a [Constraint],
    pub docs: Option<&'a Docs>,
    /// Those of the list or map that it is in, or else its own.
    pub hints: Option<&'a Hints>,
    pub description: Option<&'a str>,
    /// Its part of the example that is being followed.
    pub given: Option<&'a Value>,
    /// Its place in a list, by which made-up items differ.
    pub index: usize,
    /// The property and the tag of the variant that it is.
    pub tag: Option<(&'a str, &'a Value)>,
}

impl<'a> Slot<'a> {
    pub fn new(key: &'a str, value: &'a Typed, docs: Option<&'a Docs>) -> Self {
        Self {
            key,
            constraints: &value.constraints,
            docs,
            hints: docs.map(|docs| &docs.hints),
            description: docs.and_then(|docs| docs.description.as_deref()),
            ..Self::default()
        }
    }

    /// Whether its example has something else where the schema asks for objects. The type would take
    /// it, under the setting `bare_object_is_any`, but a strict reader would not.
    pub fn lacks_objects(&self, ty: &Ty) -> bool {
        fn lacks(ty: &Ty, value: &Value) -> bool {
            match (ty.non_null(), value) {
                (Ty::List(ty), Value::Array(items)) => items.iter().any(|value| lacks(ty, value)),
                (Ty::Map(ty), Value::Object(entries)) => {
                    entries.values().any(|value| lacks(ty, value))
                }
                (ty, value) => *ty == Ty::Json && !value.is_object(),
            }
        }
        self.hints.is_some_and(|hints| hints.is_object)
            && self.example().is_some_and(|value| lacks(ty, value))
    }

    pub fn with(self, given: Option<&'a Value>) -> Self {
        let given = given.filter(|value| !value.is_null());
        Self { given, ..self }
    }

    pub fn at(self, position: Position) -> Self {
        Self { position, ..self }
    }

    pub fn item(self, index: usize, given: Option<&'a Value>) -> Self {
        Self {
            constraints: Constraint::of_items(self.constraints),
            docs: None,
            index,
            ..self.with(given)
        }
    }

    /// The given value, or else its own example.
    pub fn example(&self) -> Option<&'a Value> {
        self.given.or_else(|| self.docs?.hints.examples.first())
    }
}
