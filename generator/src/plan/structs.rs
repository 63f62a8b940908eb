//! How each struct holds its fields, and what its constructor takes.

use std::collections::HashSet;

use itertools::Itertools;

use crate::merge::{Merged, MergedType, TypeId};
use crate::model::{Access, Field, Kind, Ty, Typed, on_cycles};

#[derive(Default)]
pub struct StructPlan {
    pub fields: Vec<FieldPlan>,
    /// The fields that `new` takes, in order.
    pub arguments: Vec<usize>,
    /// Whether some request holds it.
    pub is_sent: bool,
    pub has_setters: bool,
}

pub struct FieldPlan {
    pub presence: Presence,
    /// Optional in Rust although it is required, since an earlier crate had it so or replies may lack it.
    pub kept_optional: bool,
    /// The value that `new` gives it.
    pub preset: Option<String>,
    pub boxed: bool,
}

/// How a field holds its value. The runtime's `object!` has the same three.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Required,
    Optional,
    Nullable,
}

pub fn of(merged: &Merged, replies_lack_required: bool) -> Vec<StructPlan> {
    let (sent, received) = (merged.sent(), merged.received());
    let (tags, boxes) = (tags(merged), boxes(merged));
    let plan = |id: TypeId| {
        let (ty, is_sent) = (&merged[id], sent.contains(&id));
        let Kind::Struct(object) = &ty.kind else {
            return StructPlan::default();
        };
        // Setters are for making requests. More than half of them would be on structs that no program
        // sends, and cost compile time for nothing.
        let had_setters = ty.locked.is_some_and(|locked| locked.setters);
        let has_setters = is_sent || !received.contains(&id) || had_setters;
        let may_lack = replies_lack_required && !has_setters;
        let fields = object.fields.iter().map(|field| {
            let kept_optional = ty.kept_optional.contains(&field.key)
                || (may_lack
                    && has_no_empty_value(field, merged)
                    && !tags.contains(&(id, &field.key)));
            let is_required = field.required && field.access == Access::Both && !kept_optional;
            FieldPlan {
                presence: match field.value.ty {
                    _ if is_required => Presence::Required,
                    Ty::Nullable(_) => Presence::Nullable,
                    _ => Presence::Optional,
                },
                kept_optional,
                preset: preset(field, ty, merged).cloned(),
                boxed: boxes.contains(&(id, &field.key)),
            }
        });
        let fields: Vec<_> = fields.collect();
        StructPlan {
            arguments: arguments(&object.fields, &fields, ty),
            fields,
            is_sent,
            has_setters,
        }
    };
    merged.ids().map(plan).collect()
}

/// Each variant of a union, with the key of the tag by which it is found. It cannot lack that.
fn tags<'a>(merged: &'a Merged) -> HashSet<(TypeId, &'a String)> {
    let tagged = merged.types.iter().flat_map(|ty| ty.kind.tagged());
    (tagged.map(|(child, property, _)| (merged.type_of(child), property))).collect()
}

/// Whether it is a required number, flag, enum or time. None is made up for a reply that lacks one,
/// so its struct can be read from such a reply only if the field is an `Option`.
fn has_no_empty_value(field: &Field, merged: &Merged) -> bool {
    let ty = &field.value.ty;
    let is_scalar = ty.is_number() || matches!(ty, Ty::Bool | Ty::Timestamp | Ty::Date);
    field.required && (is_scalar || matches!(merged.kind(ty), Some(Kind::Enum(_))))
}

/// `new` stays as the last run had it, where the document still allows.
fn preset<'a>(field: &'a Field, owner: &'a MergedType, merged: &Merged) -> Option<&'a String> {
    let (key, ty) = (&field.key, field.value.ty.non_null());
    let can_hold = |text: &&String| match merged.kind(ty) {
        Some(Kind::Enum(values)) => values.is_text() && values.contains(text),
        _ => *ty == Ty::String,
    };
    let earlier = owner.locked.and_then(|locked| locked.presets.get(key));
    let preset = field.preset.as_ref().or(earlier.filter(can_hold));
    preset.filter(|_| owner.locked.is_none_or(|old| !old.arguments.contains(key)))
}

/// Two strings that swapped places would still compile, so the lock's order comes first.
fn arguments(fields: &[Field], plans: &[FieldPlan], owner: &MergedType) -> Vec<usize> {
    let earlier = owner.locked.iter().flat_map(|locked| &locked.arguments);
    let kept = earlier.filter_map(|key| fields.iter().position(|field| field.key == *key));
    let needed = fields.iter().zip(plans).positions(|(field, plan)| {
        field.is_needed_in_requests()
            && plan.preset.is_none()
            && !owner.kept_optional.contains(&field.key)
    });
    kept.chain(needed).unique().collect()
}

/// The fields that are boxed, by their structs and keys. A struct that holds itself, as `Node` does with
/// `parent: {$ref: Node}`, needs a `Box` somewhere on the way.
fn boxes<'a>(merged: &'a Merged) -> HashSet<(TypeId, &'a String)> {
    // Each field that holds a type in place: its struct, its key and that type. Unions are left out,
    // since the structs in them are always boxed.
    let held = |value: &Typed| Some(merged.type_of(value.ty.held()?));
    let (mut fields, mut wrapped) = (Vec::new(), Vec::new());
    for id in merged.ids() {
        let edge = |field: &'a Field| Some((id, &field.key, held(&field.value)?));
        match &merged[id].kind {
            Kind::Struct(object) => fields.extend(object.fields.iter().filter_map(edge)),
            Kind::Wrapper(value) => wrapped.extend(held(value).map(|inner| (id, inner))),
            _ => {}
        }
    }

    let kept = fields.extract_if(.., |&mut (id, key, inner)| {
        let was_boxed = merged[id].locked.is_some_and(|old| old.boxed.contains(key));
        was_boxed && merged[inner].kind.is_rust_struct()
    });
    let mut boxes = kept.collect_vec();
    // A new field that closes a cycle takes the box, so that no older field changes its type.
    for only_new_fields in [true, false] {
        let edges = fields.iter().map(|&(id, _, inner)| (id, inner));
        let loops = on_cycles(edges.chain(wrapped.clone()));
        boxes.extend(fields.extract_if(.., |&mut (id, key, inner)| {
            let is_new = || (merged[id].locked).is_none_or(|old| !old.members.contains_key(key));
            loops.contains(&(id, inner)) && (!only_new_fields || is_new())
        }));
    }
    boxes.into_iter().map(|(id, key, _)| (id, key)).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Presence::{Optional, Required};
    use crate::testing::Fixture;

    #[test]
    fn a_number_that_is_only_received_is_optional_where_replies_lack_required_members() {
        let yaml = "
paths:
  /books:
    post:
      requestBody: { content: { application/json: { schema: @Book@ } } }
      responses: { '200': { description: Stored, content: { application/json: { schema: @Receipt@ } } } }
components:
  schemas:
    Book: { required: [pages], properties: { pages: { type: integer } } }
    Receipt:
      required: [count, id]
      properties: { count: { type: integer }, id: { type: string }, book: @Book@ }";
        let receipt = json!({
            "origins": { "Receipt": {} },
            "members": { "count": "count", "id": "id", "book": "book" },
            "arguments": ["count", "id"],
            "required": ["count", "id"],
        });
        for lock in [json!({}), json!({ "types": { "api::Receipt": receipt } })] {
            let fixture = Fixture::new(yaml, lock);
            for (lacks, count) in [(true, Optional), (false, Required)] {
                let plans = super::of(&fixture.merged(), lacks);
                let with = |fields| {
                    plans
                        .iter()
                        .find(|plan| plan.fields.len() == fields)
                        .unwrap()
                };
                let (book, receipt) = (with(1), with(3));
                assert_eq!(book.fields[0].presence, Required);
                assert_eq!(receipt.fields[0].presence, count);
                assert_eq!(receipt.fields[1].presence, Required);
                assert_eq!(receipt.arguments, [0, 1]);
            }
        }
    }

    #[test]
    fn the_lock_decides_the_order_of_arguments_and_who_takes_the_box() {
        let yaml = "
components:
  schemas:
    Book: { required: [a, b], properties: { a: {}, b: {}, shelf: @Shelf@ } }
    Shelf: { properties: { first: @Book@ } }";
        let book = json!({
            "origins": { "Book": {} },
            "members": { "a": "a", "b": "b", "shelf": "shelf" },
            "arguments": ["b", "a"],
            "required": ["a", "b"],
        });
        let locked = json!({ "types": { "common::Book": book } });
        for (lock, arguments, is_boxed) in [(json!({}), [0, 1], true), (locked, [1, 0], false)] {
            let plans = super::of(&Fixture::new(yaml, lock).merged(), false);
            assert_eq!(plans[0].arguments, arguments);
            assert_eq!(plans[0].fields[2].boxed, is_boxed);
            assert!(plans[1].fields[0].boxed);
        }
    }
}
