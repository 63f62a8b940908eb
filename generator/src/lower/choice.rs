//! What a `oneOf`, an `anyOf` or a discriminator comes to.

use indexmap::IndexSet;

use super::facets::{Facet, Facets, Spent};
use super::schema::{Lowerer, strings};
use super::site::Site;
use crate::document::{Discriminator, Kind as JsonKind};
use crate::model::Ty;

/// A choice, with null taken out of its branches.
pub struct Alternatives<'a> {
    pub choice: Choice<'a>,
    pub allows_null: bool,
}

impl Alternatives<'_> {
    const IGNORED: Self = Self {
        choice: Choice::Ignored,
        allows_null: false,
    };
}

/// What a choice among schemas comes to.
pub enum Choice<'a> {
    /// Its branches only add constraints, such as which properties are required.
    Ignored,
    Single(Vec<Facet<'a>>),
    Scalar(Ty),
    Strings(Vec<String>),
    /// With the property that holds the tag, if there is one.
    Union(Option<String>, Vec<Branch<'a>>),
}

#[derive(Clone)]
pub struct Branch<'a> {
    /// Its tag or, without tags, words that describe it.
    pub(super) key: String,
    /// The definition that it is.
    pub(super) definition: Option<&'a str>,
    /// Whether it is that definition and no more, so that its type is that definition's.
    pub(super) is_whole: bool,
    pub(super) facets: Facets<'a>,
    /// Where it stands in its `oneOf` or `anyOf`.
    pub(super) member: Option<Site<'a>>,
    /// That of its union, where tags alone cannot tell the branches apart.
    pub(super) discriminator: Option<&'a Discriminator>,
    pub(super) only: Option<JsonKind>,
}

impl<'a> Branch<'a> {
    pub fn of_kind(kind: JsonKind, facets: &Facets<'a>) -> Self {
        let spent = facets.0.iter().map(|it| Facet {
            spent: Spent::ALL,
            ..it.clone()
        });
        Self {
            key: String::new(),
            definition: None,
            is_whole: false,
            facets: Facets(spent.collect()),
            member: None,
            discriminator: None,
            only: Some(kind),
        }
    }

    fn adds_limits_to(&self, shared: &Facets<'a>) -> bool {
        let mut limiting = self.facets.schemas().filter(|it| it.bounds.is_some());
        limiting.any(|schema| !shared.any(|it| std::ptr::eq(it, schema)))
    }

    pub(super) fn kind(&self) -> Option<JsonKind> {
        let is_nested = self.facets.0.iter().any(|it| it.choice().is_some());
        match self.facets.kinds().as_deref() {
            Some(&[kind]) if !is_nested => Some(kind),
            _ => self.only,
        }
    }
}

impl<'a> Lowerer<'a> {
    /// Takes the next choice that `facets` offer, and marks it spent.
    pub(super) fn choice(
        &mut self,
        facets: &mut Facets<'a>,
        site: &Site<'a>,
    ) -> Option<Alternatives<'a>> {
        let index = facets.0.iter().rposition(Facet::is_polymorphic)?;
        let chooser = facets.0[index].clone();
        let discriminator = chooser
            .schema
            .discriminator
            .as_deref()
            .filter(|_| !chooser.spent.discriminator);
        let spent = &mut facets.0[index].spent;
        spent.discriminator = true;
        match chooser.choice() {
            Some(("oneOf", _)) => spent.one_of = true,
            _ => spent.any_of = true,
        }

        // A child inherits its parent's fields, not the choice of which child to be.
        let mut mapped = discriminator.into_iter().flat_map(|it| it.mapping.values());
        let listed = chooser
            .choice()
            .map(|(_, branches)| branches)
            .unwrap_or_default();
        let own_key = chooser.through.or(site.definition());
        let is_chosen = |key: &String| facets.includes(key) && own_key != Some(key);
        let is_inherited = chooser.through.is_some() && listed.is_empty();
        if is_inherited
            || mapped.any(is_chosen)
            || listed
                .iter()
                .filter_map(|it| it.reference.as_ref())
                .any(is_chosen)
        {
            return Some(Alternatives::IGNORED);
        }

        let members = match discriminator {
            Some(_) => chooser.members(),
            None => chooser.flat_members(),
        };
        let mut members: Vec<_> = members
            .into_iter()
            .map(|member| (self.gather(std::slice::from_ref(&member)), member))
            .collect();
        let is_anything = |alone: &Facets| {
            alone.kinds().or(facets.kinds()).is_none() && !alone.0.iter().any(Facet::is_structural)
        };
        let allows_null = members
            .iter()
            .any(|(alone, _)| alone.any(|schema| schema.nullable) || is_anything(alone));
        members.retain(|(alone, _)| !alone.is_only_null());
        let has_properties = facets.any(|schema| !schema.properties.is_empty());
        let only_constrains = |alone: &Facets| {
            let kinds = alone.kinds();
            !alone.any(|it| !it.properties.is_empty() || it.additional.is_some())
                && !alone.0.iter().any(Facet::is_polymorphic)
                && (kinds.is_none() || (has_properties && kinds == Some(vec![JsonKind::Object])))
        };
        if discriminator.is_none() && members.iter().all(|(alone, _)| only_constrains(alone)) {
            return Some(Alternatives::IGNORED);
        }

        if let ([(_, member)], None) = (members.as_slice(), discriminator) {
            let choice = Choice::Single([&facets.0[..], std::slice::from_ref(member)].concat());
            return Some(Alternatives {
                choice,
                allows_null,
            });
        }
        let mut branches: Vec<_> = members
            .into_iter()
            .map(|(alone, member)| self.branch(facets, alone, &member))
            .collect();
        if let Some(discriminator) = discriminator {
            let tagged = self.tagged(discriminator, &branches, facets, site);
            if let Some(tagged) = tagged.filter(|it| !it.is_empty()) {
                let choice = Choice::Union(Some(discriminator.property.clone()), tagged);
                return Some(Alternatives {
                    choice,
                    allows_null,
                });
            }
            if listed.is_empty() {
                branches = self
                    .children(discriminator, &[], facets, site)
                    .into_iter()
                    .map(|(_, it)| it)
                    .collect();
            }
        }
        for branch in &mut branches {
            branch.discriminator = discriminator;
        }
        let are_all_limited = branches.iter().all(|it| it.adds_limits_to(facets));
        let choice = collapsed(branches);
        // A branch without limits allows any value, so then nothing is lost.
        if are_all_limited && matches!(choice, Choice::Scalar(_)) {
            let message = "its branches are of one type, and their limits are not checked";
            self.warn(&site.origin().place, message);
        }
        Some(Alternatives {
            choice,
            allows_null,
        })
    }

    /// A branch, with the fields that all the branches share.
    pub(super) fn branch(
        &self,
        shared: &Facets<'a>,
        alone: Facets<'a>,
        member: &Facet<'a>,
    ) -> Branch<'a> {
        let referred = || {
            let mut keys = alone.own().filter_map(|it| it.schema.reference.as_deref());
            keys.next()
                .filter(|_| keys.next().is_none() && !alone.own().any(Facet::is_structural))
        };
        let top = member
            .site
            .definition()
            .and_then(|key| self.document.schemas.get_key_value(key));
        let definition = top.map(|(key, _)| key.as_str()).or_else(referred);
        let inherits = |facet: &Facet| alone.any(|schema| std::ptr::eq(schema, facet.schema));
        let adds_nothing = |facet: &Facet<'a>| {
            let declares = |key: &String| alone.any(|schema| schema.properties.contains_key(key));
            inherits(facet)
                || (facet.schema.properties.keys().all(declares) && facet.choice().is_none())
        };
        let is_whole = definition.is_some() && shared.0.iter().all(adds_nothing);
        let facets = if is_whole {
            alone
        } else {
            self.gather(&[&shared.0[..], std::slice::from_ref(member)].concat())
        };
        Branch {
            key: String::new(),
            definition,
            is_whole,
            facets,
            member: Some(member.site.clone()),
            discriminator: None,
            only: None,
        }
    }
}

/// Branches that are all of one scalar type need no union.
fn collapsed(branches: Vec<Branch<'_>>) -> Choice<'_> {
    let kinds: IndexSet<_> = branches.iter().map(Branch::kind).collect();
    let format = |it: &Branch<'_>| it.facets.last(|schema| schema.format.clone());
    let formats: IndexSet<_> = branches.iter().map(format).collect();
    let has_format = |name: &str| formats.contains(&Some(name.to_owned()));
    match (kinds.len(), kinds.first().copied().flatten()) {
        (0, _) => Choice::Ignored,
        (1, Some(JsonKind::Boolean)) => Choice::Scalar(Ty::Bool),
        (1, Some(JsonKind::Integer))
            if !branches
                .iter()
                .any(|it| super::limits::needs_unsigned(&it.facets)) =>
        {
            Choice::Scalar(Ty::Int)
        }
        (1, Some(JsonKind::Number)) => Choice::Scalar(Ty::Float),
        (1, Some(JsonKind::String)) if !has_format("binary") => {
            let values: Vec<_> = branches.iter().flat_map(|it| strings(&it.facets)).collect();
            if values.is_empty() {
                Choice::Scalar(Ty::String)
            } else {
                Choice::Strings(values)
            }
        }
        _ => Choice::Union(None, branches),
    }
}
