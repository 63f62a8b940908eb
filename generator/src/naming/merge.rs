//! Making one type of schemas that have the same name and shape.
//!
//! Schemas that were one type in the last run stay one for as long as a single type can serve
//! both, since their users pass the same Rust value to either.

use std::collections::{BTreeMap, HashMap};

use super::claims::{Claim, Claims, Rank};
use super::shape::{Shape, combined, equivalence};
use super::{Case, Namer, without_hash};
use crate::model::{Api, Direction, Kind, ModuleId, Origin, Root, Ty, TypeDef, TypeId, Types};

impl Namer<'_> {
    /// Returns the claim of each type that remains.
    pub(super) fn merge(&self, api: &mut Api, mut claims: Claims) -> Vec<Option<Claim>> {
        let names: Vec<_> = api
            .types
            .0
            .iter()
            .map(|def| self.speller.spell(&bare_name(def.origin()), Case::Pascal))
            .collect();
        let shapes: Vec<_> = api.types.0.iter().map(|def| Shape::of(&def.kind)).collect();
        let alike = equivalence(names.iter(), &shapes.iter().map(Some).collect::<Vec<_>>());

        join_global_types(&mut api.types, &alike);
        adopt_claims(&api.types, &alike, &mut claims);
        self.keep_optional(api, &claims);
        while split_claimants(&api.types, &alike, &mut claims) {}
        for (def, claim) in api.types.0.iter_mut().zip(&claims.of) {
            def.module = claim.as_ref().map_or(def.module, |claim| claim.module);
        }

        let labels = api
            .types
            .0
            .iter()
            .zip(&claims.of)
            .zip(&names)
            .map(|((def, claim), name)| claim.as_ref().ok_or((def.module, name)));
        let unclaimed: Vec<_> = shapes
            .iter()
            .zip(&claims.of)
            .map(|(shape, claim)| claim.is_none().then_some(shape))
            .collect();
        let classes = equivalence(labels, &unclaimed);
        let firsts = collapse(api, &classes);
        firsts
            .into_iter()
            .map(|id| claims.of[id.0].take())
            .collect()
    }

    /// That a reply now always has a field is no reason to break its readers, nor to part from
    /// a twin. Nor is a later operation that sends the type: it checks the field before sending.
    fn keep_optional(&self, api: &mut Api, claims: &Claims) {
        let sent = api.reachable(Direction::Sent);
        for (id, claim) in api.types.ids().zip(&claims.of) {
            let Some(claim) = claim else { continue };
            let path = format!("{}::{}", api.module(claim.module).name, claim.name);
            let promises = self.promises(&path, &api.types[id]);
            if let (Kind::Struct(object), Some(locked)) = (&mut api.types[id].kind, promises) {
                let has_senders = locked.sent && sent.contains(&id);
                for field in object.fields.iter_mut().filter(|it| it.required) {
                    field.kept_optional = !locked.required.contains(&field.key)
                        && (!has_senders || locked.kept_optional.contains(&field.key));
                }
            }
        }
    }
}

/// What the document calls a schema, or where it stands.
fn bare_name(origin: &Origin) -> String {
    let (Root::Schema { name, .. } | Root::Endpoint { name }) = &origin.root;
    origin
        .title
        .clone()
        .unwrap_or_else(|| format!("{name} {}", origin.steps.join(" ")))
}

/// A shared schema whose key has no hash is meant for the whole API, so a product's copy is it.
fn join_global_types(types: &mut Types, alike: &[usize]) {
    let is_global = |def: &TypeDef| {
        def.module == ModuleId::COMMON
            && !def.origin().is_inline()
            && without_hash(&def.origin().id) == def.origin().id
    };
    let mut global: Vec<_> = types.ids().filter(|&id| is_global(&types[id])).collect();
    let mut classes = std::collections::HashSet::new();
    while let Some(id) = global.pop() {
        if classes.insert(alike[id.0]) {
            global.extend(types[id].kind.uses());
        }
    }
    for id in types.ids().filter(|id| classes.contains(&alike[id.0])) {
        types[id].module = ModuleId::COMMON;
    }
}

/// A newcomer that equals a type with a name shares that name.
fn adopt_claims(types: &Types, alike: &[usize], claims: &mut Claims) {
    let mut by_class = HashMap::new();
    for (id, claim) in types.ids().zip(&claims.of) {
        if let Some(claim) = claim {
            by_class
                .entry((alike[id.0], types[id].module))
                .or_insert_with(|| claim.clone());
        }
    }
    for (id, claim) in types
        .ids()
        .zip(&mut claims.of)
        .filter(|(_, claim)| claim.is_none())
    {
        *claim = by_class.get(&(alike[id.0], types[id].module)).cloned();
    }
}

/// Takes the claim from each type that can no longer share its name. True if there was any,
/// since the types that use it may then have to part too.
fn split_claimants(types: &Types, alike: &[usize], claims: &mut Claims) -> bool {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (id, claim) in types.ids().zip(&claims.of) {
        if let Some(claim) = claim {
            groups.entry(claim).or_default().push(id);
        }
    }
    let same = |a: TypeId, b: TypeId| match (&claims.of[a.0], &claims.of[b.0]) {
        (None, None) => alike[a.0] == alike[b.0] && types[a].module == types[b].module,
        (a, b) => a == b,
    };
    let has_lost_claim =
        |id: TypeId| claims.of[id.0].is_none() && claims.rank[id.0] != Rank::Newcomer;
    let mut losers = Vec::new();
    for mut group in groups.into_values().filter(|group| group.len() > 1) {
        group.sort_by_key(|id| {
            (
                claims.rank[id.0],
                types[*id].kind.uses().any(has_lost_claim),
            )
        });
        let mut shared = types[group[0]].kind.clone();
        for &id in &group[1..] {
            match combined(types, &shared, id, same) {
                Some(wider) => shared = wider,
                None => losers.push(id),
            }
        }
    }
    for id in &losers {
        claims.of[id.0] = None;
    }
    !losers.is_empty()
}

/// Leaves one type for each class. Returns the id that each had before.
fn collapse(api: &mut Api, classes: &[usize]) -> Vec<TypeId> {
    let mut merged = Types::default();
    let mut firsts = Vec::new();
    // Classes are numbered in the order of their first members.
    for (id, &class) in api.types.ids().zip(classes) {
        let Some(kept) = merged.0.get_mut(class) else {
            let def = &mut api.types[id];
            let kind = std::mem::replace(&mut def.kind, Kind::Alias(Ty::Json));
            let origins = std::mem::take(&mut def.origins);
            merged.add(TypeDef {
                origins,
                kind,
                docs: std::mem::take(&mut def.docs),
                module: def.module,
                name: String::new(),
            });
            firsts.push(id);
            continue;
        };
        if let Some(wider) = combined(&api.types, &kept.kind, id, |_, _| true) {
            kept.kind = wider;
        }
        let def = &mut api.types[id];
        kept.origins.append(&mut def.origins);
        kept.docs.description = kept.docs.description.take().or(def.docs.description.take());
    }
    api.types = merged;
    let renumber = |id: &mut TypeId| id.0 = classes[id.0];
    api.schemas.values_mut().for_each(renumber);
    for leaf in api.uses_mut().map(Ty::leaf_mut) {
        if let Ty::Named(id) = leaf {
            renumber(id);
        }
    }
    firsts
}
