//! One alternative of a choice, which may become a variant of a union.

use itertools::Itertools;

use super::site::Site;
use super::subschemas::{Subschema, Subschemas};
use crate::document::{Discriminator, Kind as JsonKind};
use crate::model::Guard;

#[derive(Clone, Default)]
pub struct Branch<'a> {
    /// Its tag or, without tags, words that describe it.
    pub key: String,
    /// The definition that it refers to.
    pub definition: Option<&'a str>,
    /// Whether it is that definition and no more, so that its type is that definition's.
    pub is_whole: bool,
    pub schemas: Subschemas<'a>,
    /// Where it stands in its `oneOf` or `anyOf`.
    pub member: Site<'a>,
    /// That of its union, where tags alone cannot tell the branches apart.
    pub discriminator: Option<&'a Discriminator>,
    /// Only a branch without a tag has any.
    pub guards: Vec<Guard>,
}

impl<'a> Branch<'a> {
    /// The branch for what stands `alone` in a choice, or is the definition with this `key`.
    ///
    /// ```yaml
    /// properties: { id: { type: string } }
    /// oneOf: [{ $ref: Cat }, { $ref: Dog }]
    /// ```
    ///
    /// If `Cat` declares `id` too, the branch is `Cat` itself. If not, it needs a type of its own,
    /// with the fields of both.
    pub fn new(shared: &Subschemas<'a>, alone: Subschemas<'a>, key: Option<&'a str>) -> Self {
        let sole = alone.references().exactly_one().ok();
        let definition = key.or(sole.filter(|_| !alone.own().any(Subschema::is_structural)));
        let declares = |key: &String| alone.any(|schema| schema.properties.contains_key(key));
        let adds_nothing = |part: &Subschema<'a>| {
            alone.contains(part.schema)
                || (part.schema.properties.keys().all(declares) && part.choice().is_none())
        };
        let is_whole = definition.is_some() && shared.parts.iter().all(adds_nothing);
        Self {
            definition,
            is_whole,
            member: alone.site.clone(),
            schemas: if is_whole { alone } else { shared.and(&alone) },
            ..Self::default()
        }
    }

    /// The branch for one type of `type: [string, integer]`.
    pub fn of_kind(kind: JsonKind, shared: &Subschemas<'a>) -> Self {
        let mut branch = Self::default();
        branch.schemas.parts.clone_from(&shared.parts);
        branch.schemas.resolve_all();
        branch.schemas.only = Some(kind);
        branch
    }

    /// Its JSON type, if it has just one.
    pub fn kind(&self) -> Option<JsonKind> {
        let is_nested = (self.schemas.parts.iter()).any(|part| part.choice().is_some());
        match self.schemas.kinds().as_deref() {
            Some(&[kind]) if !is_nested => Some(kind),
            _ => self.schemas.only,
        }
    }
}

/// Whether a branch adds rules, such as which properties are required, and no type or field.
pub fn only_constrains(branch: &Subschemas, shared: &Subschemas) -> bool {
    !branch.has_entries()
        && !branch.parts.iter().any(Subschema::is_polymorphic)
        && (branch.kinds().is_none() || (shared.has_properties() && branch.is(JsonKind::Object)))
}
