//! Which schemas are one Rust type.
//!
//! Schemas with the same name and shape are one type: Infobip repeats `Platform` under dozens of
//! hashes. Schemas that were one type in the last run stay one for as long as a single type can serve
//! them all, since programs pass the same Rust value to any of them.

mod claims;
mod combine;
mod equivalence;

use std::collections::{BTreeSet, HashSet};
use std::ops::Index;

use indexmap::IndexSet;
use itertools::Itertools;
use rayon::prelude::*;

use self::claims::{Claim, Claims};
use self::combine::{Definition, combine};
use self::equivalence::equivalence;
use crate::config::{Config, split_pin};
use crate::lock::LockedType;
use crate::matching::Matches;
use crate::model::{
    Api, Direction, Kind, ModuleId, Origin, SchemaDef, SchemaId, Struct, Ty, reachable,
};
use crate::modules::ModuleNames;
use crate::text::Case;

/// A Rust type, which stands for one schema or several.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub usize);

pub struct Merged<'a> {
    pub api: &'a Api,
    pub types: Vec<MergedType<'a>>,
    type_of: Vec<usize>,
}

pub struct MergedType<'a> {
    /// The first gives the type its name and its docs.
    pub schemas: Vec<SchemaId>,
    pub module: ModuleId,
    /// What serves all of its schemas. The types in it are [canonical](Merged::canonical).
    pub kind: Kind,
    /// The required properties that stay optional in Rust, since an earlier crate had them so.
    pub kept_optional: BTreeSet<String>,
    /// The name that a pin or the lock gives it.
    pub claimed_name: Option<String>,
    /// Whether that name is one of the lock's that the rules may still replace.
    pub is_provisional: bool,
    /// Its members and signatures in the last run.
    pub locked: Option<&'a LockedType>,
}

pub fn merge<'a>(
    api: &'a Api,
    modules: &[ModuleNames],
    matches: &Matches<'a>,
    config: &'a Config,
) -> Merged<'a> {
    let speller = config.speller();
    let ids = || api.schemas.ids();
    let name = |schema: &SchemaDef| speller.spell(&bare_name(&schema.origin), Case::Pascal);
    let names: Vec<_> = api.schemas.0.par_iter().map(name).collect();
    let alike = equivalence(&names, ids().map(|id| Some(&matches[id].shape)));
    let homes = homes(api, &alike);

    let classes = alike.into_iter().zip(homes.clone()).collect();
    let mut claims = Claims::new(api, modules, matches, config, classes);
    // A type that a pin has renamed, or that has parted from its twins, takes its members along.
    let locked = |claim: Option<&Claim<'_>>, schemas: &[SchemaId]| {
        let path = claim.map(|claim| format!("{}::{}", modules[claim.module.0].name, claim.name));
        let by_path = path.and_then(|path| matches.lock.types.get(&path));
        let by_schema = || schemas.iter().find_map(|&id| matches[id].earlier);
        let entry = by_path.or_else(|| Some(by_schema()?.locked));
        entry.filter(|entry| entry.is_recorded())
    };
    let requests = api.roots().filter(|root| root.2 == Direction::Sent);
    let sent = api.schemas.reachable(requests.map(|root| root.0));
    let define = |id| {
        let locked = claims.of(id).and_then(|claim| locked(Some(claim), &[id]));
        Definition::new(&api.schemas[id].kind, locked, sent.contains(&id))
    };
    let definitions: Vec<_> = ids().map(define).collect();
    while claims.split(&definitions) {}

    // Schemas with one claim are one type. The others are if their modules, names and shapes agree.
    let labels = ids().map(|id| claims.of(id).ok_or((homes[id.0], &names[id.0])));
    let shapes = ids().map(|id| claims.of(id).is_none().then_some(&matches[id].shape));
    let type_of = equivalence(labels, shapes);

    // Types are numbered in the order in which their schemas come.
    let mut groups: Vec<Vec<SchemaId>> = Vec::new();
    // The order of the schemas goes by their hashes, so the one that was first stays so.
    let was_first = |id: SchemaId| matches[id].earlier.is_some_and(|old| old.fingerprint.first);
    for id in ids() {
        match groups.get_mut(type_of[id.0]) {
            Some(schemas) if was_first(id) && !was_first(schemas[0]) => schemas.insert(0, id),
            Some(schemas) => schemas.push(id),
            None => groups.push(vec![id]),
        }
    }
    let firsts: Vec<_> = groups.iter().map(|schemas| schemas[0]).collect();
    let types = groups.into_iter().map(|schemas| {
        let mut shared = definitions[schemas[0].0].clone();
        for id in &schemas[1..] {
            shared = combine(&shared, &definitions[id.0], |_, _| true).unwrap_or(shared);
        }
        for leaf in shared
            .kind
            .to_mut()
            .uses_mut()
            .into_iter()
            .map(Ty::leaf_mut)
        {
            *leaf = leaf.with_named(|id| firsts[type_of[id.0]]);
        }
        let claim = claims.of(schemas[0]);
        let is_claimed = |path| claim.is_some_and(|claim| split_pin(path).1 == claim.name);
        let mut earlier = schemas.iter().filter_map(|&id| matches[id].earlier);
        let is_open = earlier.clone().next().is_some()
            && earlier.all(|old| old.locked.provisional && is_claimed(old.path));
        MergedType {
            is_provisional: is_open && schemas.iter().all(|&id| matches[id].pin.is_none()),
            module: claim.map_or(homes[schemas[0].0], |claim| claim.module),
            kind: shared.kind.into_owned(),
            kept_optional: shared.kept_optional,
            claimed_name: claim.map(|claim| claim.name.into()),
            locked: locked(claim, &schemas),
            schemas,
        }
    });
    Merged {
        api,
        types: types.collect(),
        type_of,
    }
}

/// What the document calls a schema, or where it stands.
fn bare_name(origin: &Origin) -> String {
    let by_place = || format!("{} {}", origin.root_name(), origin.steps.join(" "));
    origin.title.clone().unwrap_or_else(by_place)
}

/// The module of each schema. A shared schema whose key has no hash, such as `ApiError`, is meant for
/// the whole API, so a product's equal copy of it goes to `common` too.
fn homes(api: &Api, alike: &[usize]) -> Vec<ModuleId> {
    let is_global = |SchemaDef { module, origin, .. }: &SchemaDef| {
        *module == ModuleId::COMMON && !origin.is_inline() && origin.bare_id == origin.id
    };
    let roots = api.schemas.ids().filter(|&id| is_global(&api.schemas[id]));
    let global = api.schemas.reachable(roots);
    let classes: HashSet<_> = global.into_iter().map(|id| alike[id.0]).collect();
    let mut homes: Vec<_> = api.schemas.iter().map(|schema| schema.module).collect();
    for at in alike.iter().positions(|class| classes.contains(class)) {
        homes[at] = ModuleId::COMMON;
    }
    homes
}

impl<'a> Index<TypeId> for Merged<'a> {
    type Output = MergedType<'a>;

    fn index(&self, id: TypeId) -> &Self::Output {
        &self.types[id.0]
    }
}

impl<'a> Merged<'a> {
    pub fn ids(&self) -> impl Iterator<Item = TypeId> + use<> {
        (0..self.types.len()).map(TypeId)
    }

    pub fn type_of(&self, schema: SchemaId) -> TypeId {
        TypeId(self.type_of[schema.0])
    }

    /// `ty` with the first schema of the type that it mentions, so that `==` compares Rust types.
    pub fn canonical(&self, ty: &Ty) -> Ty {
        ty.with_named(|id| self[self.type_of(id)].schemas[0])
    }

    pub fn origin(&self, id: TypeId) -> &'a Origin {
        &self.api.schemas[self[id].schemas[0]].origin
    }

    pub fn uses(&self, id: TypeId) -> impl Iterator<Item = TypeId> {
        self[id].kind.uses().map(|used| self.type_of(used))
    }

    pub fn kind(&self, ty: &Ty) -> Option<&Kind> {
        match ty {
            Ty::Named(id) => Some(&self[self.type_of(*id)].kind),
            _ => None,
        }
    }

    pub fn as_struct(&self, ty: &Ty) -> Option<&Struct> {
        match self.kind(ty.non_null())? {
            Kind::Struct(object) => Some(object),
            _ => None,
        }
    }

    /// The types that some request holds.
    pub fn sent(&self) -> IndexSet<TypeId> {
        let roots = self.api.roots().filter(|root| root.2 == Direction::Sent);
        reachable(roots.map(|root| self.type_of(root.0)), |id| self.uses(id))
    }

    /// The types that a webhook or the reply of a plain call holds.
    pub fn received(&self) -> IndexSet<TypeId> {
        let roots = (self.api.plain_roots()).filter(|root| root.2 == Direction::Received);
        reachable(roots.map(|root| self.type_of(root.0)), |id| self.uses(id))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::Fixture;

    /// How many types `A.Price` and `B.Price` make, if they were one in the last run or were not.
    fn types(second: &str, were_one: bool) -> usize {
        let origins = json!({ "A.Price": { "shape": "0" }, "B.Price": { "shape": "0" } });
        let lock = if were_one {
            json!({ "types": { "common::Price": { "origins": origins } } })
        } else {
            json!({})
        };
        let first = "{ properties: { amount: { type: number } } }";
        let yaml = format!("components: {{ schemas: {{ A.Price: {first}, B.Price: {second} }} }}");
        Fixture::new(&yaml, lock).merged().types.len()
    }

    #[test]
    fn the_schema_that_gave_a_type_its_order_goes_on_doing_so() {
        let origins =
            json!({ "A.Pair": { "shape": "0" }, "B.Pair": { "shape": "0", "first": true } });
        let lock = json!({ "types": { "common::Pair": { "origins": origins } } });
        let yaml = "components: { schemas: { A.Pair: { properties: { a: {}, b: {} } }, B.Pair: { properties: { b: {}, a: {} } } } }";
        let fixture = Fixture::new(yaml, lock);
        let merged = fixture.merged();
        assert_eq!(
            merged.types[0]
                .kind
                .members()
                .iter()
                .map(|member| member.0)
                .collect::<Vec<_>>(),
            ["b", "a", "*"]
        );
    }

    #[test]
    fn schemas_are_one_type_if_they_are_equal_or_were_one_and_still_fit() {
        let equal = "{ properties: { amount: { type: number } } }";
        let wider = "{ properties: { amount: { type: number }, currency: { type: string } } }";
        let other = "{ properties: { amount: { type: string } } }";
        assert_eq!(
            [equal, wider, other].map(|second| types(second, false)),
            [1, 2, 2]
        );
        assert_eq!(
            [equal, wider, other].map(|second| types(second, true)),
            [1, 1, 2]
        );
    }
}
