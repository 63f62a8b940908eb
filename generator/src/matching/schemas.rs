//! Today's schemas and those of the lock, sketched for `trace`.

use std::collections::{BTreeSet, HashSet, VecDeque};

use itertools::Itertools;

use super::operations::EarlierEndpoint;
use super::trace::{ANY_BRANCH, NEWCOMER, Sketch, trace};
use super::{EarlierSchema, SchemaMatch};
use crate::config::Config;
use crate::document::Key;
use crate::lock::{Lock, LockedOrigin, UsedAt};
use crate::model::{Api, Kind, SchemaDef, SchemaId, Shape, Ty, Use};
use crate::modules::ModuleNames;

/// One match for each schema. Also each earlier schema that is gone, with a like one that stands in
/// its place.
pub fn matches<'a>(
    api: &Api,
    modules: &[ModuleNames],
    config: &'a Config,
    lock: &'a Lock,
    endpoints: &[EarlierEndpoint],
) -> (Vec<SchemaMatch<'a>>, Vec<(EarlierSchema<'a>, SchemaId)>) {
    let (mut found, mut new) = (Vec::new(), Vec::new());
    for (schema, used_at) in api.schemas.iter().zip(nearest_uses(api)) {
        let (origin, shape) = (&schema.origin, Shape::of(&schema.kind));
        let (namespace, bare) = (origin.namespace.clone(), origin.bare_id.clone());
        let digest = shape.digest(&api.schemas);
        new.push(Sketch {
            id: &origin.id,
            key: Key { namespace, bare },
            is_inline: origin.is_inline(),
            module: &modules[schema.module.0].name,
            shape: Some(digest.clone()),
            members: lasting_members(&schema.kind),
            ..Sketch::default()
        });
        found.push(SchemaMatch {
            earlier: None,
            pin: config.settings.names.types.get(&origin.id),
            shape,
            fingerprint: LockedOrigin {
                used_at,
                shape: digest,
                inline: origin.is_inline(),
                ..LockedOrigin::default()
            },
        });
    }
    add_uses(api, endpoints, &mut new);

    let (locked, old) = of_lock(lock);
    let (earlier, absorbed) = trace(&old, &new);
    for (schema, at) in found.iter_mut().zip(earlier) {
        schema.earlier = at.map(|at| locked[at]);
    }
    let absorbed = absorbed.iter().map(|&(at, id)| (locked[at], SchemaId(id)));
    (found, absorbed.collect())
}

fn of_lock(lock: &Lock) -> (Vec<EarlierSchema<'_>>, Vec<Sketch<'_>>) {
    let (mut schemas, mut sketches) = (Vec::new(), Vec::new());
    for (path, locked) in &lock.types {
        let members = locked.members.keys().chain(locked.variants.keys());
        for (id, fingerprint) in &locked.origins {
            schemas.push(EarlierSchema {
                id,
                fingerprint,
                path,
                locked,
            });
            sketches.push(Sketch {
                is_inline: fingerprint.inline,
                is_retired: fingerprint.retired,
                module: path.split("::").next().unwrap_or_default(),
                shape: Some(fingerprint.shape.clone()),
                members: members.clone().map(String::as_str).collect(),
                ..Sketch::new(id, &fingerprint.used_at)
            });
        }
    }
    (schemas, sketches)
}

/// An endpoint goes by the key that it had.
fn add_uses<'a>(api: &'a Api, endpoints: &[EarlierEndpoint<'a>], sketches: &mut [Sketch<'a>]) {
    let mut add = |ty: &Ty, owner, member| {
        if let Some(id) = ty.named() {
            sketches[id.0].uses.push((owner, member));
        }
    };
    for (endpoint, entry) in api.endpoints().zip(endpoints) {
        // A manifest of version 1 has no webhooks, so one that is not found is taken to have had its key.
        let key = (entry.map(|(key, _)| key)).or(endpoint.is_webhook.then_some(&endpoint.key));
        for used in endpoint.uses() {
            add(used.ty, key.map_or(NEWCOMER, |key| key), used.role.into());
        }
    }
    for SchemaDef { origin, kind, .. } in api.schemas.iter() {
        for (member, ty) in kind.members() {
            add(ty, &origin.id, member.into());
            if matches!(kind, Kind::Union(union) if union.tag.is_none()) {
                add(ty, &origin.id, ANY_BRANCH.into());
            }
        }
    }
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
fn nearest_uses(api: &Api) -> Vec<Option<UsedAt>> {
    let mut pending = VecDeque::new();
    for endpoint in api.endpoints() {
        let at = |used: Use| Some((used.ty.named()?, Some((endpoint.key.clone(), used.role))));
        pending.extend(endpoint.uses().filter_map(at));
    }
    // What no operation reaches is entered by the schemas that nothing uses, and then by any that is left.
    let used: HashSet<_> = api.schemas.uses().collect();
    let rest = (api.schemas.ids()).sorted_by_cached_key(|id| used.contains(id));
    let mut rest = rest.map(|id| (id, None));

    let mut found = vec![None; api.schemas.len()];
    while let Some((id, used_at)) = pending.pop_front().or_else(|| rest.next()) {
        if found[id.0].is_none() {
            found[id.0] = Some(used_at);
            for (member, ty) in api.schemas[id].kind.members() {
                let used_at = || Some((api.schemas[id].origin.id.clone(), member.into()));
                pending.extend(ty.named().map(|used| (used, used_at())));
            }
        }
    }
    found.into_iter().map(Option::flatten).collect()
}
