//! The branches that a discriminator picks, and their tags.

use std::collections::HashSet;

use super::choice::Branch;
use super::facets::{Facet, Facets, Spent};
use super::schema::Lowerer;
use super::site::Site;
use crate::document::{Discriminator, Kind as JsonKind};
use crate::model::Guard;

impl<'a> Lowerer<'a> {
    /// Every branch that a discriminator can pick, with the tag that its mapping gives it.
    pub(super) fn children(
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
    pub(super) fn tagged(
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

    /// A child is known by its tag also in a union that has no discriminator of its own.
    pub(super) fn tag_guard(&self, branch: &Branch<'a>) -> Option<Guard> {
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
