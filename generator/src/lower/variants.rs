//! From branches to the variants of a union, and the guards that tell those without tags apart.

use std::collections::HashMap;

use super::branch::Branch;
use super::schema::Lowerer;
use super::site::{Edge, Site};
use super::subschemas::{Resolved, Subschema, Subschemas, text_of};
use crate::document::Kind as JsonKind;
use crate::model::{Guard, Kind, Ty, Union, Variant};

impl<'a> Lowerer<'a> {
    /// Each tag gets a variant. Without tags, branches of one Rust type share a variant, since
    /// nothing could tell them apart when they are read.
    pub fn union(&mut self, tag: Option<String>, mut all: Vec<Branch<'a>>, at: &Site<'a>) -> Kind {
        if tag.is_none() {
            (all.iter_mut()).for_each(|branch| branch.guards = self.guards(branch));
            self.describe(&mut all);
        }
        let (mut variants, mut by_type) = (Vec::new(), HashMap::new());
        for branch in all {
            branch.member.label(&branch.key);
            let (site, key, guards) = (self.site_of(&branch, at), branch.key, branch.guards);
            let mut value = match branch.definition.filter(|_| branch.is_whole) {
                Some(key) => self.definition(key),
                None => self.lower(&branch.schemas.at(site)),
            };
            value.ty = value.ty.non_null().clone();
            let first = *by_type.entry(value.ty.clone()).or_insert(variants.len());
            match variants.get_mut(first).filter(|_| tag.is_none()) {
                Some(kept) => widen(kept, Variant { key, value, guards }),
                None => variants.push(Variant { key, value, guards }),
            }
        }
        // Among equal fits the first wins, and a float would swallow an integer's digits.
        variants.sort_by_key(|variant| matches!(variant.value.ty.leaf(), Ty::Float));
        Kind::Union(Union { tag, variants })
    }

    /// A parent that is a variant of a union is named as its own "base".
    fn site_of(&self, branch: &Branch<'a>, union: &Site<'a>) -> Site<'a> {
        let is_parent = (branch.schemas.parts.iter()).all(|part| part.resolved == Resolved::All);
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
        let (schemas, settings) = (&branch.schemas, &self.settings.document);
        let mut guards = match branch.kind() {
            None => return Vec::new(),
            Some(JsonKind::Array) => return vec![Guard::IsList],
            Some(JsonKind::Object) if schemas.has_properties() => vec![Guard::IsObject],
            Some(JsonKind::Object) if settings.bare_object_is_any => return Vec::new(),
            Some(JsonKind::Object) => vec![Guard::IsMap],
            Some(_) => return vec![Guard::IsScalar],
        };
        for key in schemas.required() {
            let declared = schemas.inner(Edge::Property(key));
            if !declared.any(|schema| schema.read_only || schema.write_only) {
                guards.push(Guard::Has(key.into()));
            }
        }
        for (key, declarations) in schemas.properties() {
            // Enums are open, so only a constant rules a value out.
            if let Some(&[value]) = Subschemas::gather(&declarations).values().as_deref()
                && !(value.is_object() || value.is_array())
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
fn widen(kept: &mut Variant, Variant { value, guards, .. }: Variant) {
    let is_own = |rule: &mut _| !value.constraints.contains(rule);
    let own: Vec<_> = kept.value.constraints.extract_if(.., is_own).collect();
    // Neither branch's rule follows from the other's, so all are kept.
    let mut rest = [own, value.constraints, value.unchecked].concat();
    rest.retain(|rule| !kept.value.constraints.contains(rule));
    kept.value.unchecked.extend(rest);
    kept.guards.retain(|guard| guards.contains(guard));
}
