//! Where the document says the same in another way, the model gets the form that the last run had.
//!
//! Every later run makes the same edits, since the lock records the model as it is after them.

use std::sync::Arc;

use super::{EarlierSchema, Matches};
use crate::document::Key;
use crate::lock::LockedType;
use crate::model::{Api, Kind, SchemaId, Ty};

pub enum Edit {
    /// The optional field at this position has become nullable, and stays an `Option`.
    DropNull(SchemaId, usize),
    /// A type has become an alias of a new schema. The two trade names, so that it stays a type.
    TradeNames(SchemaId, SchemaId),
    /// The inline schema with this id has given way to a reference to a type that has another name.
    /// The member of that owner gets a copy of the type.
    Copy(String, (Owner, String), SchemaId),
}

pub enum Owner {
    Schema(SchemaId),
    Operation(usize),
}

/// What `api` needs in order to give programs the types that they were written for.
pub fn edits(api: &Api, matches: &Matches) -> Vec<Edit> {
    let is_alias = |locked: &LockedType| locked.members.is_empty() && locked.variants.is_empty();
    let mut edits = Vec::new();
    for id in api.schemas.ids() {
        let Some(old) = matches[id].earlier.filter(|old| !old.fingerprint.retired) else {
            continue;
        };
        match api.schemas[id].kind {
            Kind::Struct(ref object) => {
                for (at, field) in object.fields.iter().enumerate() {
                    let is_nullable = matches!(field.value.ty, Ty::Nullable(_));
                    let may_lack = !field.required || !old.locked.sent;
                    if is_nullable && may_lack && old.locked.has_option(&field.key) {
                        edits.push(Edit::DropNull(id, at));
                    }
                }
            }
            Kind::Alias(Ty::Named(target)) if !is_alias(old.locked) => {
                let is_free = matches[target]
                    .earlier
                    .is_none_or(|old| is_alias(old.locked));
                let is_component =
                    |id: SchemaId| api.components.get(&api.schemas[id].origin.id) == Some(&id);
                let is_new = old.fingerprint.shape != matches[id].fingerprint.shape;
                if is_free && is_new && is_component(id) && is_component(target) {
                    edits.push(Edit::TradeNames(id, target));
                }
            }
            _ => {}
        }
    }
    let copies = matches.absorbed.iter();
    edits.extend(copies.filter_map(|&(gone, target)| copy(gone, target, api, matches)));
    edits
}

fn copy(gone: EarlierSchema, target: SchemaId, api: &Api, matches: &Matches) -> Option<Edit> {
    let old = gone.fingerprint;
    if !old.inline || old.retired || matches[target].earlier?.path == gone.path {
        return None;
    }
    let (key, member) = old.used_at.as_ref()?;
    let operation = (matches.operations.iter()).position(|found| found.earlier_key == Some(key));
    let is_owner = |id: &SchemaId| matches[*id].earlier.is_some_and(|old| old.id == key);
    let schema = || api.schemas.ids().find(is_owner).map(Owner::Schema);
    let owner = operation.map(Owner::Operation).or_else(schema)?;
    Some(Edit::Copy(gone.id.into(), (owner, member.clone()), target))
}

impl Edit {
    /// Says whether it changed anything.
    pub fn apply(self, api: &mut Api) -> bool {
        match self {
            Self::DropNull(id, at) => {
                if let Kind::Struct(object) = &mut api.schemas[id].kind {
                    let field = &mut object.fields[at];
                    field.value.ty = field.value.ty.non_null().clone();
                    Arc::make_mut(&mut field.docs).null_is_none = true;
                }
            }
            Self::TradeNames(alias, target) => {
                let [first, second] = [alias, target].map(|id| api.schemas[id].origin.clone());
                api.components
                    .extend([(first.id.clone(), target), (second.id.clone(), alias)]);
                (api.schemas[alias].origin, api.schemas[target].origin) = (second, first);
            }
            Self::Copy(id, (owner, member), target) => {
                let (mut copy, new) = (api.schemas[target].clone(), SchemaId(api.schemas.len()));
                let used = match owner {
                    Owner::Operation(at) => api.operations[at].use_mut(&member),
                    Owner::Schema(id) => {
                        let kind = &mut api.schemas[id].kind;
                        let at = kind.members().iter().position(|(key, _)| *key == member);
                        at.map(|at| kind.uses_mut().swap_remove(at))
                    }
                };
                let Some(ty) = used.filter(|ty| ty.named() == Some(target)) else {
                    return false;
                };
                *ty.leaf_mut() = Ty::Named(new);
                let Key { namespace, bare } = Key::of(&id);
                let origin = &mut copy.origin;
                (origin.id, origin.namespace, origin.bare_id) = (id, namespace, bare);
                origin.steps.push(member);
                api.schemas.add(copy);
            }
        }
        true
    }
}
