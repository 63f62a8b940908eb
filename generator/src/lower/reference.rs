//! When a schema is no type of its own, and only refers to a definition.

use indexmap::IndexSet;

use super::schema::Lowerer;
use super::site::Link;
use super::subschemas::{Resolved, Subschema, Subschemas};
use crate::document::Kind as JsonKind;

impl<'a> Lowerer<'a> {
    /// The definition that `schemas` merely refer to, perhaps with words and constraints added.
    ///
    /// ```yaml
    /// allOf: [{ $ref: Pet }, { description: The owner's first. }]  # Pet
    /// allOf: [{ $ref: Pet }, { $ref: Dog }]                        # Dog, if that extends Pet
    /// allOf: [{ $ref: Pet }, { required: [name] }]                 # None: it is a new type
    /// ```
    pub fn sole_reference(&self, schemas: &Subschemas<'a>) -> Option<&'a str> {
        let keys: IndexSet<_> = schemas.references().collect();
        let last = *keys.last()?;
        if let Link::Definition(key, own) = *schemas.site
            && (key == last || (own.is_component && self.inheritance.is_child(key, schemas)))
        {
            return None;
        }
        let extends_the_rest = |key: &&str| {
            let inherited = Subschemas::of_definition(self.document, key);
            keys.iter().all(|other| inherited.includes(other))
        };
        let fullest = match keys.len() {
            _ if schemas.own().any(Subschema::is_structural) => None,
            1 => Some(last),
            _ => keys.iter().copied().rfind(extends_the_rest),
        };
        fullest.or_else(|| self.overrides_with_scalar(schemas, last).then_some(last))
    }

    /// The declarations of a value that count. Where a child narrows it to a parent with a
    /// discriminator, the earlier ones do not: merged with them, it would be a union no more.
    ///
    /// ```yaml
    /// Crate: { properties: { item: { $ref: Thing } } }
    /// ToyCrate: { allOf: [{ $ref: Crate }], properties: { item: { $ref: Toy } } }
    /// ```
    pub fn without_overridden<'d>(&self, all: &'d [Subschema<'a>]) -> &'d [Subschema<'a>] {
        let narrows_to_union = |&at: &usize| {
            let own = all[at].gather();
            let key = self.sole_reference(&own);
            let is_union = |part: &Subschema| part.through == key && part.discriminator().is_some();
            own.parts.iter().any(is_union)
                && key.is_some_and(|key| !Subschemas::gather(&all[..at]).includes(key))
        };
        &all[(1..all.len()).rfind(narrows_to_union).unwrap_or(0)..]
    }

    /// Whether the last declaration of a property is a reference to the scalar `key`, which then
    /// replaces what a parent declared.
    ///
    /// ```yaml
    /// Pet: { properties: { size: { enum: [small, large] } } }
    /// Dog: { allOf: [{ $ref: Pet }], properties: { size: { $ref: DogSize } } }
    /// ```
    fn overrides_with_scalar(&self, schemas: &Subschemas<'a>, key: &str) -> bool {
        let is_reference = |part: &&Subschema| part.schema.reference.is_some();
        let after_references = schemas.own().rev().take_while(|part| !is_reference(part));
        let mut overriding = schemas.own().filter(is_reference).chain(after_references);
        let last = schemas.own().next_back().map(|part| part.resolved);
        let is_branch = matches!(last, None | Some(Resolved::OneOf | Resolved::All));
        let is_scalar = |kind: &JsonKind| !matches!(kind, JsonKind::Object | JsonKind::Array);
        let kinds = || Subschemas::of_definition(self.document, key).kinds();
        !is_branch
            && !overriding.any(Subschema::is_structural)
            && kinds().is_some_and(|kinds| kinds.iter().all(is_scalar))
    }
}
