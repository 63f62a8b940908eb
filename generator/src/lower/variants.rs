//! From branches to the variants of a union, and the guards that tell those without tags apart.

use std::collections::HashMap;

use super::choice::Branch;
use super::facets::{Facet, Spent, text_of};
use super::schema::Lowerer;
use super::site::{Site, Step};
use crate::document::Kind as JsonKind;
use crate::model::{Guard, Ty, Union, Variant};

impl<'a> Lowerer<'a> {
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
}
