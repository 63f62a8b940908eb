//! Today's schemas and those of the lock, sketched for `trace`.

use std::collections::{BTreeSet, HashSet, VecDeque};

use super::EarlierSchema;
use super::trace::{self, ANY_BRANCH, NEWCOMER, Sketch, Trace};
use crate::document::Key;
use crate::lock::{Lock, UsedAt};
use crate::model::{Api, Kind, SchemaId};
use crate::modules::ModuleNames;

pub fn of_lock(lock: &Lock) -> Vec<EarlierSchema<'_>> {
    let all = lock.types.iter().flat_map(|(path, locked)| {
        (locked.origins.iter()).map(move |(id, fingerprint)| EarlierSchema {
            id,
            fingerprint,
            path,
            locked,
        })
    });
    all.collect()
}

/// `earlier_keys` has, for each endpoint, its key in the lock.
pub fn trace(
    api: &Api,
    modules: &[ModuleNames],
    digests: &[String],
    earlier: &[EarlierSchema],
    earlier_keys: &[Option<&String>],
) -> Trace {
    let old = earlier.iter().map(|schema| Sketch {
        is_inline: schema.fingerprint.inline,
        is_retired: schema.fingerprint.retired,
        module: schema.path.split("::").next().unwrap_or_default(),
        shape: Some(&schema.fingerprint.shape),
        members: (schema.locked.members.keys())
            .chain(schema.locked.variants.keys())
            .map(String::as_str)
            .collect(),
        uses: (schema.fingerprint.used_at.iter())
            .map(|(owner, member)| (&owner[..], &member[..]))
            .collect(),
        ..Sketch::new(schema.id, Key::of(schema.id))
    });
    let new = api.schemas.0.iter().zip(digests).map(|(schema, digest)| {
        let origin = &schema.origin;
        let key = Key {
            namespace: origin.namespace.clone(),
            bare: origin.bare_id.clone(),
        };
        Sketch {
            is_inline: origin.is_inline(),
            module: &modules[schema.module.0].name,
            shape: Some(digest),
            members: lasting_members(&schema.kind),
            ..Sketch::new(&origin.id, key)
        }
    });
    let mut new: Vec<_> = new.collect();

    let uses = api.endpoints().map(|endpoint| endpoint.uses().collect());
    let uses: Vec<Vec<_>> = uses.collect();
    for (key, uses) in earlier_keys.iter().zip(&uses) {
        let owner = key.map_or(NEWCOMER, String::as_str);
        for used in uses {
            if let Some(id) = used.ty.named() {
                new[id.0].uses.push((owner, &used.role));
            }
        }
    }
    for schema in api.schemas.iter() {
        let owner = schema.origin.id.as_str();
        let is_untagged = matches!(&schema.kind, Kind::Union(union) if union.tag.is_none());
        for (member, ty) in schema.kind.members() {
            if let Some(id) = ty.named() {
                let uses = &mut new[id.0].uses;
                uses.push((owner, member));
                uses.extend(is_untagged.then_some((owner, ANY_BRANCH)));
            }
        }
    }
    trace::trace(&old.collect::<Vec<_>>(), &new)
}

/// The keys of a union without tags are left out, since they change with the names of its schemas.
fn lasting_members(kind: &Kind) -> BTreeSet<&str> {
    match kind {
        Kind::Struct(object) => object.fields.iter().map(|field| &*field.key).collect(),
        Kind::Enum(values) => values.iter().map(String::as_str).collect(),
        Kind::Union(union) if union.tag.is_some() => {
            union.variants.iter().map(|variant| &*variant.key).collect()
        }
        _ => BTreeSet::new(),
    }
}

/// For each schema, the use that is nearest to an operation, by which the next run can find it.
pub fn nearest_uses(api: &Api) -> Vec<Option<UsedAt>> {
    let of_endpoints = api.endpoints().flat_map(|endpoint| {
        (endpoint.uses())
            .filter_map(|used| Some((used.ty.named()?, Some((endpoint.key.clone(), used.role)))))
    });
    let mut pending: VecDeque<_> = of_endpoints.collect();
    // What no operation reaches is entered by the schemas that nothing uses, and then by any that is left.
    let used: HashSet<_> = api.schemas.uses().collect();
    let (inner, outer): (Vec<SchemaId>, Vec<_>) =
        api.schemas.ids().partition(|id| used.contains(id));
    let mut rest = outer.into_iter().chain(inner).map(|id| (id, None));

    let mut found = vec![None; api.schemas.len()];
    while let Some((id, used_at)) = pending.pop_front().or_else(|| rest.next()) {
        if found[id.0].is_none() {
            found[id.0] = Some(used_at);
            let (owner, members) = (&api.schemas[id].origin.id, api.schemas[id].kind.members());
            let uses = members.iter().filter_map(|&(member, ty)| {
                Some((ty.named()?, Some((owner.clone(), member.into()))))
            });
            pending.extend(uses);
        }
    }
    found.into_iter().map(Option::flatten).collect()
}
