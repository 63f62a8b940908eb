//! One alternative of a choice, which may become a variant of a union.

use super::site::Site;
use super::subschemas::Subschemas;
use crate::document::{Discriminator, Kind as JsonKind};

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
    pub member: Option<Site<'a>>,
    /// That of its union, where tags alone cannot tell the branches apart.
    pub discriminator: Option<&'a Discriminator>,
    /// For a branch of `type: [string, integer]`, the type that it stands for.
    pub only: Option<JsonKind>,
}

impl<'a> Branch<'a> {
    pub fn of_kind(kind: JsonKind, schemas: &Subschemas<'a>) -> Self {
        Self {
            schemas: schemas.clone().with_all_resolved(),
            only: Some(kind),
            ..Self::default()
        }
    }

    /// Its JSON type, if it has just one.
    pub fn kind(&self) -> Option<JsonKind> {
        let is_nested = self.schemas.0.iter().any(|it| it.choice().is_some());
        match self.schemas.kinds().as_deref() {
            Some(&[kind]) if !is_nested => Some(kind),
            _ => self.only,
        }
    }
}
