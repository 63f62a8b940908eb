//! Telling one of a product's webhooks from another.
//!
//! Nothing in a request says which webhook it is, and payloads whose members are all optional read
//! well as each other. An inbound "STOP" that is taken for a delivery report is lost.

use std::any::TypeId;

use super::forms::{forms_of, item_schema, member_schemas};
use crate::runtime::wire::{RawJson, Schema, Wire};

/// How many levels of objects are compared, and how many members of each.
const DEPTH: usize = 3;
const MEMBERS: usize = 64;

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
    best_of(json, T::schema(), &others.collect::<Vec<_>>())
}

fn best_of(json: RawJson<'_>, own: Schema, others: &[&Payload]) -> Option<&'static str> {
    if others.is_empty() {
        return None;
    }
    let members = sample(json, DEPTH);
    let votes = others.iter().map(|other| {
        let mut votes = Votes::default();
        votes.count(&members, &[own], &[(other.schema)()]);
        (votes, other.name)
    });
    let plain = votes.filter(|(votes, _)| votes.are_for_other());
    plain
        .max_by_key(|(votes, _)| votes.other)
        .map(|(_, name)| name)
}

/// The name of a member, and the members below it.
struct Node(String, Vec<Node>);

/// The names in a value. A list stands for its first item.
fn sample(json: RawJson<'_>, depth: usize) -> Vec<Node> {
    let json = json.items(1).pop().unwrap_or(json);
    if depth == 0 || !json.is_object() {
        return Vec::new();
    }
    let members = json.members().into_iter().take(MEMBERS);
    (members.map(|(key, value)| Node(key, sample(value, depth - 1)))).collect()
}

/// How many members both types declare, and how many only one of them does.
#[derive(Default)]
struct Votes {
    both: usize,
    own: usize,
    other: usize,
}

impl Votes {
    fn count(&mut self, members: &[Node], own: &[Schema], other: &[Schema]) {
        let (own, other) = (objects(own), objects(other));
        if own.iter().any(|form| matches!(form, Schema::Any)) {
            return;
        }
        for Node(key, below) in members {
            let (own, other) = (member_schemas(&own, key), member_schemas(&other, key));
            match (own.is_empty(), other.is_empty()) {
                (false, false) => self.both += 1,
                (false, true) => self.own += 1,
                (true, false) => self.other += 1,
                (true, true) => {}
            }
            self.count(below, &own, &other);
        }
    }

    /// A few new members, which a newer version of the same payload may declare, are not enough.
    fn are_for_other(&self) -> bool {
        self.other >= 2 && self.other > 2 * self.own && 3 * self.other >= self.both
    }
}

/// The forms of the schemas, and those of their items where they are lists.
fn objects(schemas: &[Schema]) -> Vec<Schema> {
    let mut forms: Vec<_> = schemas.iter().copied().flat_map(forms_of).collect();
    forms.extend(item_schema(&forms).into_iter().flat_map(forms_of));
    forms
}
