//! From branches to the variants of a union, and the guards that tell those without tags apart.

use std::collections::HashMap;

use super::branch::Branch;
use super::schema::Lowerer;
use super::site::{Edge, Site};
use super::subschemas::{Resolved, Subschema, text_of};
use crate::document::Kind as JsonKind;
use crate::model::{Guard, Ty, Union, Variant};

impl<'a> Lowerer<'a> {
    /// Each tag gets a variant. Without tags, branches of one Rust type share a variant, since
    /// nothing could tell them apart when they are read.
    pub(super) fn union(
        &mut self,
        tag: Option<String>,
        mut branches: Vec<Branch<'a>>,
        site: &Site<'a>,
    ) -> Union {
        let mut guards = vec![Vec::new(); branches.len()];
        if tag.is_none() {
            guards = branches.iter().map(|it| self.guards(it)).collect();
            self.describe(&mut branches, &guards);
        }
        let mut variants = Vec::new();
        let mut by_type = HashMap::new();
        for (branch, guards) in branches.into_iter().zip(guards) {
            branch.member.iter().for_each(|it| it.label(&branch.key));
            let mut value = match branch.definition.filter(|_| branch.is_whole) {
                Some(key) => self.definition(key),
                None => {
                    self.lower_gathered(&branch.schemas, &self.site_of(&branch, site), branch.only)
                }
            };
            value.ty = value.ty.non_null().clone();
            let first = *by_type.entry(value.ty.clone()).or_insert(variants.len());
            let variant = Variant {
                key: branch.key,
                value,
                guards,
            };
            match variants.get_mut(first).filter(|_| tag.is_none()) {
                Some(kept) => widen(kept, variant),
                None => variants.push(variant),
            }
        }
        // Among equal fits the first wins, and a float would swallow an integer's digits.
        variants.sort_by_key(|variant| matches!(variant.value.ty.leaf(), Ty::Float));
        Union { tag, variants }
    }

    /// A parent that is a variant of a union is named as its own "base".
    fn site_of(&self, branch: &Branch<'a>, union: &Site<'a>) -> Site<'a> {
        let is_parent = (branch.schemas.0.iter()).all(|it| it.resolved == Resolved::ALL);
        let parent = branch.definition.filter(|_| is_parent);
        match parent.and_then(|key| Subschema::of_definition(self.document, key)) {
            Some(parent) => parent.site.inside(Edge::Variant("base".into())),
            None => union.inside(Edge::Variant(branch.key.clone())),
        }
    }

    /// What a value must look like before it is worth reading as this branch.
    ///
    /// ```yaml
    /// required: [url]                                   # IsObject, Has("url")
    /// properties: { url: {}, type: { const: image } }   # Fixed("type", "image")
    /// ```
    fn guards(&self, branch: &Branch<'a>) -> Vec<Guard> {
        let properties = branch.schemas.properties();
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
        let declared = |key| self.property(&branch.schemas, key);
        let required = branch.schemas.required().into_iter();
        let always = required.filter(|key| !declared(key).any(|it| it.read_only || it.write_only));
        guards.extend(always.map(|key| Guard::Has(key.into())));
        for (key, declarations) in properties {
            // Enums are open, so only a constant rules a value out.
            if let Some([value]) = self.gather(&declarations).values().as_deref()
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
}

/// One variant serves two branches, so it may only check the rules that both have.
fn widen(kept: &mut Variant, other: Variant) {
    let constraints = std::mem::take(&mut kept.value.constraints).into_iter();
    let (shared, own): (Vec<_>, _) =
        constraints.partition(|rule| other.value.constraints.contains(rule));
    kept.value.constraints = shared;
    for rule in own
        .into_iter()
        .chain(other.value.constraints)
        .chain(other.value.unchecked)
    {
        // Neither branch's rule follows from the other's, so all are kept.
        if !kept.value.constraints.contains(&rule) {
            kept.value.unchecked.push(rule);
        }
    }
    kept.guards.retain(|guard| other.guards.contains(guard));
}
