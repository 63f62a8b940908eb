//! From `oneOf`, `anyOf` and discriminators to unions, and how their variants are told apart.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use super::facets::{Facet, Facets, Spent, text_of};
use super::schema::{Lowerer, strings};
use super::site::{Site, Step};
use crate::document::{Discriminator, Kind as JsonKind};
use crate::model::{Guard, Ty, Union, Variant};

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
    is_whole: bool,
    pub(super) facets: Facets<'a>,
    /// Where it stands in its `oneOf` or `anyOf`.
    member: Option<Site<'a>>,
    /// That of its union, where tags alone cannot tell the branches apart.
    discriminator: Option<&'a Discriminator>,
    only: Option<JsonKind>,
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

    pub(super) fn kind(&self) -> Option<JsonKind> {
        let is_nested = self.facets.0.iter().any(|it| it.choice().is_some());
        match self.facets.kinds().as_deref() {
            Some(&[kind]) if !is_nested => Some(kind),
            _ => self.only,
        }
    }
}

impl<'a> Lowerer<'a> {
    /// Takes the next choice that `facets` offer, and marks it spent. Also says if null is in it.
    pub(super) fn choice(
        &mut self,
        facets: &mut Facets<'a>,
        site: &Site<'a>,
    ) -> Option<(Choice<'a>, bool)> {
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
            return Some((Choice::Ignored, false));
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
        let nullable = members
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
            return Some((Choice::Ignored, false));
        }

        if let ([(_, member)], None) = (members.as_slice(), discriminator) {
            return Some((
                Choice::Single([&facets.0[..], std::slice::from_ref(member)].concat()),
                nullable,
            ));
        }
        let mut branches: Vec<_> = members
            .into_iter()
            .map(|(alone, member)| self.branch(facets, alone, &member))
            .collect();
        if let Some(discriminator) = discriminator {
            let tagged = self.tagged(discriminator, &branches, facets, site);
            if tagged.as_ref().is_some_and(|it| !it.is_empty()) {
                return Some((
                    Choice::Union(Some(discriminator.property.clone()), tagged?),
                    nullable,
                ));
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
        let is_limited = |branch: &Branch| {
            let mut added = branch.facets.schemas().filter(|it| it.bounds.is_some());
            added.any(|schema| !facets.any(|shared| std::ptr::eq(shared, schema)))
        };
        let are_all_limited = branches.iter().all(is_limited);
        let choice = collapsed(branches);
        // A branch without limits allows any value, so then nothing is lost.
        if are_all_limited && matches!(choice, Choice::Scalar(_)) {
            let message = "its branches are of one type, and their limits are not checked";
            self.warn(&site.origin().place, message);
        }
        Some((choice, nullable))
    }

    /// A branch, with the fields that all the branches share.
    fn branch(&self, shared: &Facets<'a>, alone: Facets<'a>, member: &Facet<'a>) -> Branch<'a> {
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

    /// Every branch that a discriminator can pick, with the tag that its mapping gives it.
    fn children(
        &self,
        discriminator: &'a Discriminator,
        listed: &[Branch<'a>],
        shared: &Facets<'a>,
        site: &Site<'a>,
    ) -> Vec<(Option<String>, Branch<'a>)> {
        let of_definition = |key: &'a str| {
            let member = Facet::of_definition(self.document, key)?;
            let mut branch = self.branch(shared, self.families.facets(key), &member);
            // A parent that the same tag picks stands for itself, not for its children.
            let is_parent = self
                .families
                .discriminator(key)
                .is_some_and(|it| it.property == discriminator.property);
            if is_parent
                && (site.definition() == Some(key)
                    || branch.facets.own().all(|it| it.choice().is_none()))
            {
                branch
                    .facets
                    .0
                    .iter_mut()
                    .for_each(|facet| facet.spent = Spent::ALL);
                branch.is_whole = false;
            }
            Some(branch)
        };
        let mapping = discriminator.mapping.iter();
        let mut children: Vec<_> = mapping
            .filter_map(|(tag, key)| Some((Some(tag.clone()), of_definition(key)?)))
            .collect();
        let mapped: HashSet<_> = discriminator.mapping.values().map(String::as_str).collect();
        let unmapped = listed
            .iter()
            .filter(|it| it.definition.is_none_or(|key| !mapped.contains(key)));
        children.extend(unmapped.map(|branch| (None, branch.clone())));
        if let Some(parent) = site.definition().filter(|_| listed.is_empty()) {
            let heirs = self
                .families
                .descendants(parent, &discriminator.property)
                .into_iter();
            children.extend(
                heirs
                    .filter(|key| !mapped.contains(key))
                    .filter_map(of_definition)
                    .map(|it| (None, it)),
            );
        }
        children
    }

    /// The branches by tag, or `None` if tags cannot tell them apart.
    fn tagged(
        &mut self,
        discriminator: &'a Discriminator,
        listed: &[Branch<'a>],
        shared: &Facets<'a>,
        site: &Site<'a>,
    ) -> Option<Vec<Branch<'a>>> {
        let property = &discriminator.property;
        let mut taken = HashSet::new();
        let mut tagged = Vec::new();
        for (tag, branch) in self.children(discriminator, listed, shared, site) {
            let tag_kinds = self.gather(&branch.facets.property(property)).kinds();
            let is_object = branch
                .facets
                .kinds()
                .is_none_or(|kinds| kinds == [JsonKind::Object]);
            let is_text = tag_kinds
                .is_none_or(|it| it.contains(&JsonKind::String) || it == [JsonKind::Object]);
            let is_nested = branch
                .facets
                .own()
                .chain(branch.facets.0.first())
                .any(|it| it.choice().is_some())
                && branch.facets.property(property).is_empty();
            if !is_object || !is_text || (tag.is_none() && is_nested) {
                return None;
            }
            let tags = match tag {
                Some(tag) => vec![tag],
                None => {
                    self.families
                        .implied_tags(&branch.facets, branch.definition, shared, property)
                }
            };
            let is_distinct = !tags.is_empty() && tags.iter().all(|tag| !taken.contains(tag));
            if is_distinct {
                taken.extend(tags.iter().cloned());
                tagged.extend(tags.into_iter().map(|key| Branch {
                    key,
                    ..branch.clone()
                }));
            } else if !listed.is_empty() || discriminator.mapping.is_empty() {
                return None;
            }
        }
        Some(tagged)
    }

    pub(super) fn union(
        &mut self,
        tag: Option<String>,
        mut branches: Vec<Branch<'a>>,
        site: &Site<'a>,
    ) -> Union {
        let guards: Vec<_> = branches
            .iter()
            .map(|it| {
                if tag.is_some() {
                    Vec::new()
                } else {
                    self.guards(it)
                }
            })
            .collect();
        if tag.is_none() {
            self.describe(&mut branches, &guards);
        }
        let mut variants = Vec::new();
        let mut seen = HashMap::<Ty, Vec<usize>>::new();
        for (branch, guards) in branches.into_iter().zip(guards) {
            branch
                .member
                .iter()
                .for_each(|member| member.label(&branch.key));
            let mut value = match branch.definition.filter(|_| branch.is_whole) {
                Some(key) => self.definition(key),
                None => {
                    self.lower_facets(&branch.facets, &self.site_of(&branch, site), branch.only)
                }
            };
            value.ty = value.ty.non_null().clone();
            let twins = seen.entry(value.ty.clone()).or_default();
            match twins.first().filter(|_| tag.is_none()) {
                // One variant serves both, so it may only keep the limits that both have.
                Some(&twin) => {
                    let Variant {
                        value: kept,
                        guards: kept_guards,
                        ..
                    } = &mut variants[twin];
                    kept.limits.retain(|limit| value.limits.contains(limit));
                    kept_guards.retain(|guard| guards.contains(guard));
                }
                None => {
                    twins.push(variants.len());
                    variants.push(Variant {
                        key: branch.key,
                        value,
                        guards,
                        name: String::new(),
                    });
                }
            }
        }
        // Among equal fits the first wins, and a float would swallow an integer's digits.
        variants.sort_by_key(|variant| matches!(variant.value.ty.leaf(), Ty::Float));
        Union { tag, variants }
    }

    fn site_of(&self, branch: &Branch<'a>, union: &Site<'a>) -> Site<'a> {
        let is_parent =
            branch.facets.0.iter().all(|it| it.spent == Spent::ALL) && branch.only.is_none();
        match branch
            .definition
            .filter(|_| is_parent)
            .and_then(|key| Facet::of_definition(self.document, key))
        {
            Some(parent) => parent.site.inside(Step::Variant("base".into())),
            None => union.inside(Step::Variant(branch.key.clone())),
        }
    }

    fn guards(&self, branch: &Branch<'a>) -> Vec<Guard> {
        let properties = branch.facets.properties();
        let mut guards = match branch.kind() {
            None => return Vec::new(),
            Some(JsonKind::Array) => return vec![Guard::IsList],
            Some(JsonKind::Object) if !properties.is_empty() => vec![Guard::IsObject],
            Some(JsonKind::Object) if self.settings.document.bare_object_is_any => {
                return Vec::new();
            }
            Some(JsonKind::Object) => vec![Guard::IsMap],
            Some(_) => return vec![Guard::IsScalar],
        };
        let declared = |key: &str| self.gather(properties.get(key).map_or(&[], Vec::as_slice));
        let required = branch.facets.required().into_iter();
        let always = required.filter(|key| !declared(key).any(|it| it.read_only || it.write_only));
        guards.extend(always.map(|key| Guard::Has(key.into())));
        for &key in properties.keys() {
            // Enums are open, so only a constant rules a value out.
            if let Some([value]) = declared(key).values().as_deref()
                && !value.is_object()
                && !value.is_array()
            {
                guards.push(Guard::Fixed(key.into(), text_of(value)));
            }
        }
        let tag = self.tag_guard(branch).filter(|tag| !guards.contains(tag));
        guards.extend(tag);
        guards
    }

    /// A child is known by its tag also in a union that has no discriminator of its own.
    fn tag_guard(&self, branch: &Branch<'a>) -> Option<Guard> {
        let inherited = || branch.facets.last(|schema| schema.discriminator.as_deref());
        let Discriminator { property, mapping } = branch.discriminator.or_else(inherited)?;
        let key = branch.definition?;
        if self.families.discriminator(key).is_some()
            || !self.families.descendants(key, property).is_empty()
        {
            return None;
        }
        let tags: Vec<_> = mapping.iter().filter(|(_, child)| *child == key).collect();
        let declared = self.gather(&branch.facets.property(property));
        let is_free_text =
            declared.values().is_none() && declared.kinds() == Some(vec![JsonKind::String]);
        let tag = match tags[..] {
            [(tag, _)] => tag.clone(),
            [] if is_free_text => {
                crate::naming::without_hash(&self.document.schemas.get(key)?.name)
            }
            _ => return None,
        };
        Some(Guard::Fixed(property.clone(), tag))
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
