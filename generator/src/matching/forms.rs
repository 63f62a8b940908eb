//! Where the document says the same in another way, the model gets the form that the last run had.
//!
//! Every later run makes the same edits, since the lock records the model as it is after them.

use std::sync::Arc;

use super::operations::{EarlierEndpoint, earlier_endpoints};
use super::{EarlierSchema, SchemaMatch, schemas};
use crate::config::Config;
use crate::document::Key;
use crate::lock::{Lock, LockedType};
use crate::model::{Api, Field, Kind, SchemaId, Ty};
use crate::modules;

/// How many levels of inline schemas keep their types when all of them move out to `components`.
const MOST_ROUNDS: usize = 8;

/// Gives programs the types that they were written for. One round is made for each level of inline
/// schemas, since a schema can get its copy only once its owner has.
pub fn keep_forms(api: &mut Api, config: &Config, lock: &Lock) {
    if lock.is_migrated || lock.types.is_empty() {
        return;
    }
    // What is worth a warning is met again when the modules are named for the crate.
    let modules = modules::name(api, config, lock, &mut Vec::new());
    let endpoints = earlier_endpoints(api, lock);
    for _ in 0..MOST_ROUNDS {
        let (found, absorbed) = schemas::matches(api, &modules, config, lock, &endpoints);
        let mut is_edited = false;
        for (id, schema) in api.schemas.ids().zip(&found) {
            if let Some(old) = schema.earlier.filter(|old| !old.fingerprint.retired) {
                is_edited |= drop_nulls(&mut api.schemas[id].kind, old.locked);
                let is_changed = old.fingerprint.shape != schema.fingerprint.shape;
                is_edited |= is_changed && trade_names(api, id, &found);
            }
        }
        for pair in absorbed {
            is_edited |= copy(api, pair, &found, &endpoints).is_some();
        }
        if !is_edited {
            return;
        }
    }
}

/// An optional field that has become nullable stays an `Option`. Says whether there was any.
fn drop_nulls(kind: &mut Kind, locked: &LockedType) -> bool {
    let Kind::Struct(object) = kind else {
        return false;
    };
    let is_due = |field: &&mut Field| {
        let may_lack = !field.required || !locked.sent;
        matches!(field.value.ty, Ty::Nullable(_)) && may_lack && locked.has_option(&field.key)
    };
    let mut due: Vec<_> = object.fields.iter_mut().filter(is_due).collect();
    for field in &mut due {
        field.value.ty = field.value.ty.non_null().clone();
        Arc::make_mut(&mut field.docs).null_is_none = true;
    }
    !due.is_empty()
}

/// Where a type has become an alias of a new schema, the two trade names, so that it stays a type.
/// Says whether they did.
fn trade_names(api: &mut Api, alias: SchemaId, found: &[SchemaMatch]) -> bool {
    let Kind::Alias(Ty::Named(target)) = api.schemas[alias].kind else {
        return false;
    };
    let has_members = |own: &LockedType| !(own.members.is_empty() && own.variants.is_empty());
    let was_type = |id: SchemaId| (found[id.0].earlier).is_some_and(|old| has_members(old.locked));
    let is_component = |id: &SchemaId| api.components.get(&api.schemas[*id].origin.id) == Some(id);
    let is_due = was_type(alias) && !was_type(target) && [alias, target].iter().all(is_component);
    if is_due {
        let [first, second] = [alias, target].map(|id| api.schemas[id].origin.clone());
        (api.components).extend([(first.id.clone(), target), (second.id.clone(), alias)]);
        (api.schemas[alias].origin, api.schemas[target].origin) = (second, first);
    }
    is_due
}

/// Where an inline schema has given way to a reference to a type that has another name, the member
/// that used it gets a copy of that type. Returns the copy.
fn copy(
    api: &mut Api,
    (gone, target): (EarlierSchema, SchemaId),
    found: &[SchemaMatch],
    endpoints: &[EarlierEndpoint],
) -> Option<SchemaId> {
    let old = gone.fingerprint;
    if !old.inline || old.retired || found[target.0].earlier?.path == gone.path {
        return None;
    }
    let ((key, member), new) = (old.used_at.as_ref()?, SchemaId(api.schemas.len()));
    let mut operations = api.operations.iter_mut().zip(endpoints);
    let used = match operations.find(|(_, entry)| entry.is_some_and(|old| old.0 == key)) {
        Some((operation, _)) => operation.use_mut(member)?,
        None => {
            let is_owner = |own: &SchemaMatch| own.earlier.is_some_and(|old| old.id == key);
            let kind = &mut api.schemas[SchemaId(found.iter().position(is_owner)?)].kind;
            let at = kind.members().iter().position(|(key, _)| key == member)?;
            kind.uses_mut().swap_remove(at)
        }
    };
    let used = Some(used).filter(|ty| ty.named() == Some(target))?;
    *used.leaf_mut() = Ty::Named(new);
    let (mut copy, Key { namespace, bare }) = (api.schemas[target].clone(), Key::of(gone.id));
    let origin = &mut copy.origin;
    (origin.id, origin.namespace, origin.bare_id) = (gone.id.into(), namespace, bare);
    origin.steps.push(member.clone());
    Some(api.schemas.add(copy))
}
