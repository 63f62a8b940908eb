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

use indexmap::IndexMap;

use super::branch::Branch;
use super::schema::Lowerer;
use super::site::Edge;
use super::subschemas::{Subschema, Subschemas, text_of};
use crate::document::{Discriminator, Kind as JsonKind};
use crate::model::Guard;

/// A branch that a discriminator can pick, after the tag that the mapping gives it.
type Child<'a> = (Option<&'a String>, Branch<'a>);

impl<'a> Lowerer<'a> {
    /// The branches of the choice that `owner` offers, given those that it lists. If their tags
    /// tell them apart, each has its tag as its key, and the tag's property comes first.
    pub fn discriminate(
        &self,
        owner: &Subschema<'a>,
        mut listed: Vec<Branch<'a>>,
        shared: &Subschemas<'a>,
    ) -> (Option<String>, Vec<Branch<'a>>) {
        let Some(discriminator @ Discriminator { property, mapping }) = owner.discriminator()
        else {
            return (None, listed);
        };
        let children = self.children(discriminator, &listed, shared);
        // A descendant that a parent's mapping leaves out may simply never be sent.
        let may_skip = listed.is_empty() && !mapping.is_empty();
        if let Some(tagged) = self.tagged(property, &children, shared, may_skip) {
            return (Some(property.clone()), tagged);
        }
        if owner.choice().is_none() {
            listed = children.into_iter().map(|(_, child)| child).collect();
        }
        for branch in &mut listed {
            branch.discriminator = Some(discriminator);
        }
        (None, listed)
    }

    /// Those in the mapping, then the other listed branches or, without a list, the descendants.
    fn children(
        &self,
        Discriminator { property, mapping }: &'a Discriminator,
        listed: &[Branch<'a>],
        shared: &Subschemas<'a>,
    ) -> Vec<Child<'a>> {
        let parent = shared.site.definition();
        let of_definition = |key: &'a str| {
            let member = Subschema::of_definition(self.document, key)?;
            let mut branch = Branch::new(shared, member.gather(), Some(key));
            // A parent that the same tag picks stands for itself, not for its children.
            let lists_none = branch.schemas.own().all(|part| part.choice().is_none());
            if self.inheritance.tag(key) == Some(property) && (parent == Some(key) || lists_none) {
                branch.schemas.resolve_all();
                branch.is_whole = false;
            }
            Some(branch)
        };
        let mut others = listed.to_vec();
        if let (Some(parent), []) = (parent, listed) {
            let descendants = self.inheritance.descendants(parent, property);
            others.extend(descendants.into_iter().filter_map(of_definition));
        }
        let mapped: HashSet<_> = mapping.values().map(|key| Some(key.as_str())).collect();
        others.retain(|branch| !mapped.contains(&branch.definition));
        (mapping.iter())
            .filter_map(|(tag, key)| Some((Some(tag), of_definition(key)?)))
            .chain(others.into_iter().map(|branch| (None, branch)))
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
        let (mut tagged, inherited) = (IndexMap::new(), shared.inner(Edge::Property(property)));
        for (tag, branch) in children {
            let schemas = &branch.schemas;
            let declared = schemas.inner(Edge::Property(property));
            let is_object = schemas.kinds().is_none() || schemas.is(JsonKind::Object);
            let kinds = declared.kinds().unwrap_or(vec![JsonKind::String]);
            let is_text = kinds.contains(&JsonKind::String) || kinds == [JsonKind::Object];
            let mut outermost = schemas.own().chain(schemas.parts.first());
            let is_nested = outermost.any(|part| part.choice().is_some());
            if !is_object || !is_text || (tag.is_none() && is_nested && declared.parts.is_empty()) {
                return None;
            }
            let implied = || self.implied_tags(branch, &declared, &inherited);
            let tags = tag.map_or_else(implied, |tag| vec![tag.clone()]);
            if !tags.is_empty() && tags.iter().all(|tag| !tagged.contains_key(tag)) {
                tagged.extend(tags.into_iter().map(|tag| (tag, branch.clone())));
            } else if !may_skip {
                return None;
            }
        }
        let branches = tagged.into_iter().map(|(key, own)| Branch { key, ..own });
        (branches.len() > 0).then(|| branches.collect())
    }

    /// The tags of a child that no mapping names: the values that it narrows the property to, or
    /// else its name. There are none if the parent's `enum` rules that name out. `own` and `parent`
    /// apply to the property in the child and in the parent.
    fn implied_tags(&self, child: &Branch, own: &Subschemas, parent: &Subschemas) -> Vec<String> {
        let name = child.definition.and_then(|key| self.name_of(key));
        let Some(values) = own.values() else {
            return name.into_iter().collect();
        };
        let tags: Vec<_> = values.iter().copied().map(text_of).collect();
        match name {
            Some(name) if tags.contains(&name) => vec![name],
            _ if tags.len() > 1 && parent.values() == Some(values) => Vec::new(),
            _ => tags,
        }
    }

    /// A child is known by its tag also in a union that has no discriminator of its own.
    pub fn tag_guard(&self, branch: &Branch<'a>) -> Option<Guard> {
        let inherited = || (branch.schemas).last(|schema| schema.discriminator.as_deref());
        let Discriminator { property, mapping } = branch.discriminator.or_else(inherited)?;
        let key = branch.definition?;
        let has_children = !self.inheritance.descendants(key, property).is_empty();
        if has_children || self.inheritance.tag(key).is_some() {
            return None;
        }
        let tags: Vec<_> = mapping.iter().filter(|(_, child)| *child == key).collect();
        let own = branch.schemas.inner(Edge::Property(property));
        let tag = match tags[..] {
            [(tag, _)] => tag.clone(),
            [] if own.values().is_none() && own.is(JsonKind::String) => self.name_of(key)?,
            _ => return None,
        };
        Some(Guard::Fixed(property.clone(), tag))
    }
}
