//! Telling one of a product's webhooks from another.
//!
//! Nothing in a request says which webhook it is, and payloads whose members are all optional read
//! well as each other. An inbound "STOP" that is taken for a delivery report is lost.

use std::any::TypeId;
use std::cell::LazyCell;

use super::forms::{forms_of, item_schema, member_schemas};
use crate::runtime::wire::{RawJson, Schema, Wire};

/// How many levels of objects are compared, and how many members in all.
const DEPTH: usize = 3;
const MEMBERS: usize = 256;

/// The type of a webhook's payload.
pub struct Payload {
    name: &'static str,
    id: fn() -> TypeId,
    schema: fn() -> Schema,
}

impl Payload {
    pub const fn of<T: Wire>(name: &'static str) -> Self {
        Self {
            name,
            id: TypeId::of::<T>,
            schema: T::schema,
        }
    }
}

/// The name of another payload of `T`'s product that `json` plainly is.
pub fn better_fit<T: Wire>(json: RawJson<'_>, products: &[&[Payload]]) -> Option<&'static str> {
    let is_own = |payload: &Payload| (payload.id)() == TypeId::of::<T>();
    let products = products.iter().filter(|product| product.iter().any(is_own));
    let others = products.flat_map(|product| product.iter().filter(|payload| !is_own(payload)));
    let paths = LazyCell::new(|| {
        let mut paths = Vec::new();
        collect_paths(json, &[], &mut paths);
        let with_own = |path: Vec<String>| Some((declares(T::schema(), &path)?, path));
        paths.into_iter().filter_map(with_own).collect::<Vec<_>>()
    });
    let scores = others.filter_map(|other| {
        let (mut both, mut own_only, mut other_only) = (0, 0, 0);
        for (is_own, path) in paths.iter() {
            match (is_own, declares((other.schema)(), path) == Some(true)) {
                (true, true) => both += 1,
                (true, false) => own_only += 1,
                (false, true) => other_only += 1,
                (false, false) => {}
            }
        }
        // A few new members, which a newer version of the same payload may declare, are not enough.
        let is_plain = other_only >= 2 && other_only > 2 * own_only && 3 * other_only >= both;
        is_plain.then_some((other_only, other.name))
    });
    scores.max().map(|(_, name)| name)
}

/// The keys that lead to each member. A list stands for its first item.
fn collect_paths(json: RawJson<'_>, parent: &[String], paths: &mut Vec<Vec<String>>) {
    let json = json.items(1).pop().unwrap_or(json);
    if parent.len() < DEPTH && json.is_object() {
        for (key, value) in json.first_members(MEMBERS.saturating_sub(paths.len())) {
            let path = [parent, &[key]].concat();
            collect_paths(value, &path, paths);
            paths.push(path);
        }
    }
}

/// Whether a schema declares the member at `path`. Plain JSON on the way says neither.
fn declares(schema: Schema, path: &[String]) -> Option<bool> {
    let mut schemas = vec![schema];
    for key in path {
        let mut forms: Vec<_> = schemas.into_iter().flat_map(forms_of).collect();
        forms.extend(item_schema(&forms).into_iter().flat_map(forms_of));
        if forms.iter().any(|form| matches!(form, Schema::Any)) {
            return None;
        }
        schemas = member_schemas(&forms, key);
    }
    Some(!schemas.is_empty())
}
