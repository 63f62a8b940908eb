//! The branches that a discriminator picks, and their tags.
//!
//! ```yaml
//! Pet:
//!   oneOf: [{ $ref: Cat }, { $ref: Dog }]
//!   discriminator: { propertyName: kind, mapping: { cat: Cat } }
//! ```
//!
//! `Cat` has the tag `cat`, and `Dog` its own name. Without the `oneOf`, the branches would be
//! those in the mapping and each schema that has `Pet` in its `allOf`.

use std::collections::HashSet;

use super::branch::Branch;
use super::schema::Lowerer;
use super::site::{Edge, Site};
use super::subschemas::{Subschema, Subschemas, text_of};
use crate::document::{Discriminator, Kind as JsonKind};
use crate::model::Guard;

/// A branch that a discriminator can pick, after the tag that the mapping gives it.
type Child<'a> = (Option<&'a String>, Branch<'a>);

impl<'a> Lowerer<'a> {
    /// The branches of the choice that `owner` offers, given those that it lists. If their tags
    /// tell them apart, each has its tag as its key, and the tag's property comes first.
    pub(super) fn discriminate(
        &self,
        owner: &Subschema<'a>,
        listed: Vec<Branch<'a>>,
        shared: &Subschemas<'a>,
        site: &Site<'a>,
    ) -> (Option<String>, Vec<Branch<'a>>) {
        let Some(discriminator) = owner.discriminator() else {
            return (None, listed);
        };
        let children = self.children(discriminator, &listed, shared, site);
        // A descendant that a parent's mapping leaves out may simply never be sent.
        let may_skip = listed.is_empty() && !discriminator.mapping.is_empty();
        let tagged = self.tagged(&discriminator.property, &children, shared, may_skip);
        if let Some(tagged) = tagged.filter(|it| !it.is_empty()) {
            return (Some(discriminator.property.clone()), tagged);
        }
        let mut branches = match owner.choice() {
            Some(_) => listed,
            None => children.into_iter().map(|(_, it)| it).collect(),
        };
        for branch in &mut branches {
            branch.discriminator = Some(discriminator);
        }
        (None, branches)
    }

    /// Those in the mapping, then the other listed branches or, without a list, the descendants.
    fn children(
        &self,
        Discriminator { property, mapping }: &'a Discriminator,
        listed: &[Branch<'a>],
        shared: &Subschemas<'a>,
        site: &Site<'a>,
    ) -> Vec<Child<'a>> {
        let of_definition = |key: &str| {
            let member = Subschema::of_definition(self.document, key)?;
            let mut branch = self.branch(shared, self.gather_definition(key), &member);
            // A parent that the same tag picks stands for itself, not for its children.
            let own = self.inheritance.discriminator(key);
            let lists_none = branch.schemas.own().all(|it| it.choice().is_none());
            if own.is_some_and(|it| it.property == *property)
                && (site.definition() == Some(key) || lists_none)
            {
                branch.schemas = branch.schemas.with_all_resolved();
                branch.is_whole = false;
            }
            Some(branch)
        };
        let mapped: HashSet<_> = mapping.values().map(String::as_str).collect();
        let parent = site.definition().filter(|_| listed.is_empty());
        let descendants = parent.map(|it| self.inheritance.descendants(it, property));
        let descendants = descendants.into_iter().flatten();
        let descendants = descendants.filter(|key| !mapped.contains(key));
        let is_unmapped = |it: &&Branch| it.definition.is_none_or(|key| !mapped.contains(key));
        let unmapped = listed.iter().filter(is_unmapped).cloned();
        let unmapped = unmapped.chain(descendants.filter_map(of_definition));
        (mapping.iter())
            .filter_map(|(tag, key)| Some((Some(tag), of_definition(key)?)))
            .chain(unmapped.map(|branch| (None, branch)))
            .collect()
    }

    /// A branch for each tag, or `None` if tags cannot tell the children apart: one is no object,
    /// its tag is no string, it is a further choice with no tag of its own, or two share a tag.
    fn tagged(
        &self,
        property: &'a str,
        children: &[Child<'a>],
        shared: &Subschemas<'a>,
        may_skip: bool,
    ) -> Option<Vec<Branch<'a>>> {
        let mut taken = HashSet::new();
        let mut tagged = Vec::new();
        for (tag, branch) in children {
            let (schemas, declared) = (&branch.schemas, self.property(&branch.schemas, property));
            let is_object = schemas.kinds().is_none_or(|it| it == [JsonKind::Object]);
            let is_text = (declared.kinds())
                .is_none_or(|it| it.contains(&JsonKind::String) || it == [JsonKind::Object]);
            let mut outermost = schemas.own().chain(schemas.0.first());
            let is_nested = outermost.any(|it| it.choice().is_some()) && declared.0.is_empty();
            if !is_object || !is_text || (tag.is_none() && is_nested) {
                return None;
            }
            let tags = match tag {
                Some(tag) => vec![tag.to_string()],
                None => self.implied_tags(branch, shared, property),
            };
            if !tags.is_empty() && tags.iter().all(|tag| !taken.contains(tag)) {
                taken.extend(tags.iter().cloned());
                tagged.extend(tags.into_iter().map(|key| Branch {
                    key,
                    ..branch.clone()
                }));
            } else if !may_skip {
                return None;
            }
        }
        Some(tagged)
    }

    /// The tags of a child that no mapping names: the values that it narrows the property to,
    /// or else its own name. There are none if the parent's `enum` rules that name out.
    fn implied_tags(
        &self,
        child: &Branch<'a>,
        parent: &Subschemas<'a>,
        property: &'a str,
    ) -> Vec<String> {
        let allowed = |schemas| {
            let values = self.property(schemas, property).values()?;
            Some(values.into_iter().map(text_of).collect::<Vec<_>>())
        };
        let name = child.definition.and_then(|key| self.name_of(key));
        match (allowed(&child.schemas), name) {
            (Some(own), Some(name)) if own.contains(&name) => vec![name],
            (Some(own), _) if own.len() > 1 && allowed(parent).as_ref() == Some(&own) => Vec::new(),
            (Some(own), _) => own,
            (None, name) => Vec::from_iter(name),
        }
    }

    /// A child is known by its tag also in a union that has no discriminator of its own.
    pub(super) fn tag_guard(&self, branch: &Branch<'a>) -> Option<Guard> {
        let inherited = || branch.schemas.last(|it| it.discriminator.as_deref());
        let Discriminator { property, mapping } = branch.discriminator.or_else(inherited)?;
        let key = branch.definition?;
        if self.inheritance.discriminator(key).is_some()
            || !self.inheritance.descendants(key, property).is_empty()
        {
            return None;
        }
        let tags: Vec<_> = mapping.iter().filter(|(_, child)| *child == key).collect();
        let declared = self.property(&branch.schemas, property);
        let tag = match tags[..] {
            [(tag, _)] => tag.clone(),
            [] if declared.values().is_none() && declared.is(JsonKind::String) => {
                self.name_of(key)?
            }
            _ => return None,
        };
        Some(Guard::Fixed(property.clone(), tag))
    }

    /// All that applies to one property of an object.
    pub(super) fn property(&self, object: &Subschemas<'a>, key: &'a str) -> Subschemas<'a> {
        self.gather(&object.inner(&Edge::Property(key)))
    }
}
