//! How each struct holds its fields, and what its constructor takes.

use std::collections::HashSet;

use indexmap::IndexSet;

use crate::merge::{Merged, MergedType, TypeId};
use crate::model::{Access, Field, Kind, Struct, Ty, Union, strong_components};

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
        let ty = &merged[id];
        let Kind::Struct(object) = &ty.kind else {
            return StructPlan::default();
        };
        let is_sent = sent.contains(&id);
        // Setters are for making requests. More than half of them would be on structs that no program
        // sends, and cost compile time for nothing.
        let had_setters = ty.locked.is_some_and(|locked| locked.setters);
        let has_setters = is_sent || !received.contains(&id) || had_setters;
        let fields = object.fields.iter().map(|property| {
            let boxed = boxes.contains(&(id, &property.key));
            let may_lack = replies_lack_required
                && !has_setters
                && has_no_empty_value(property, merged)
                && !tags.contains(&(id, &property.key));
            field(property, boxed, may_lack, ty, merged)
        });
        let fields: Vec<_> = fields.collect();
        StructPlan {
            arguments: arguments(object, &fields, ty),
            fields,
            is_sent,
            has_setters,
        }
    };
    merged.ids().map(plan).collect()
}

/// Each variant of a union, with the key of the tag by which it is found. It cannot lack that.
fn tags<'a>(merged: &'a Merged) -> HashSet<(TypeId, &'a String)> {
    let mut tags = HashSet::new();
    for id in merged.ids() {
        if let Kind::Union(Union { tag, variants }) = &merged[id].kind
            && let Some(tag) = tag
        {
            let held = variants.iter().filter_map(|own| own.value.ty.held());
            tags.extend(held.map(|schema| (merged.type_of(schema), tag)));
        }
    }
    tags
}

/// Whether it is a required number, flag, enum or time. None is made up for a reply that lacks one,
/// so its struct can be read from such a reply only if the field is an `Option`.
fn has_no_empty_value(field: &Field, merged: &Merged) -> bool {
    let ty = &field.value.ty;
    let is_scalar = matches!(
        ty,
        Ty::Bool | Ty::Int | Ty::UInt | Ty::Float | Ty::Decimal | Ty::Timestamp | Ty::Date
    );
    field.required && (is_scalar || matches!(merged.kind(ty), Some(Kind::Enum(_))))
}

fn field(
    field: &Field,
    boxed: bool,
    may_lack: bool,
    owner: &MergedType,
    merged: &Merged,
) -> FieldPlan {
    let (key, ty) = (&field.key, &field.value.ty);
    let kept_optional = may_lack || owner.kept_optional.contains(key);
    let presence = match ty {
        _ if field.required && field.access == Access::Both && !kept_optional => Presence::Required,
        Ty::Nullable(_) => Presence::Nullable,

        _ => Presence::Optional,
    };
    // `new` stays as the last run had it, where the document still allows.
    let can_hold = |text: &&String| match merged.kind(ty.non_null()) {
        Some(Kind::Enum(values)) => values.is_text() && values.contains(text),
        _ => *ty.non_null() == Ty::String,
    };
    let locked = owner.locked;
    let was_argument = locked.is_some_and(|locked| locked.arguments.contains(key));
    let earlier = locked.and_then(|locked| locked.presets.get(key));
    let preset = field.preset.as_ref().or(earlier.filter(can_hold));
    let preset = preset.filter(|_| !was_argument).cloned();
    FieldPlan {
        presence,
        kept_optional,
        preset,
        boxed,
    }
}

/// Two strings that swapped places would still compile, so the lock's order comes first.
fn arguments(object: &Struct, plans: &[FieldPlan], owner: &MergedType) -> Vec<usize> {
    let fields = &object.fields;
    let earlier = owner.locked.iter().flat_map(|locked| &locked.arguments);
    let kept = earlier.filter_map(|key| fields.iter().position(|field| field.key == *key));
    let needed = (0..fields.len()).filter(|&at| {
        fields[at].is_needed_in_requests()
            && plans[at].preset.is_none()
            && !owner.kept_optional.contains(&fields[at].key)
    });
    let all: IndexSet<_> = kept.chain(needed).collect();
    all.into_iter().collect()
}

/// The fields that are boxed, by their structs and keys. A struct that holds itself, as `Node` does with
/// `parent: {$ref: Node}`, needs a `Box` somewhere on the way.
fn boxes<'a>(merged: &'a Merged) -> HashSet<(TypeId, &'a String)> {
    // Each field that holds a type in place: its struct, its key and that type. Unions are left out,
    // since the structs in them are always boxed.
    let held = |ty: &Ty| ty.held().map(|id| merged.type_of(id));
    let (mut fields, mut wrapped) = (Vec::new(), vec![Vec::new(); merged.types.len()]);
    for id in merged.ids() {
        match &merged[id].kind {
            Kind::Struct(object) => {
                let edge = |field: &'a Field| Some((id, &field.key, held(&field.value.ty)?));
                fields.extend(object.fields.iter().filter_map(edge));
            }
            Kind::Wrapper(value) => wrapped[id.0].extend(held(&value.ty).map(|inner| inner.0)),
            _ => {}
        }
    }

    let mut boxes = HashSet::new();
    for &(id, key, inner) in &fields {
        let was_boxed = merged[id].locked.is_some_and(|old| old.boxed.contains(key));
        boxes.extend((was_boxed && merged[inner].kind.is_rust_struct()).then_some((id, key)));
    }
    // A new field that closes a cycle takes the box, so that no older field changes its type.
    for only_new_fields in [true, false] {
        fields.retain(|&(id, key, _)| !boxes.contains(&(id, key)));
        let mut edges = wrapped.clone();
        for (id, _, inner) in &fields {
            edges[id.0].push(inner.0);
        }
        let cycles = strong_components(&edges);
        for &(id, key, inner) in &fields {
            let is_new = (merged[id].locked).is_none_or(|old| !old.members.contains_key(key));
            if cycles[inner.0] == cycles[id.0] && (is_new || !only_new_fields) {
                boxes.insert((id, key));
            }
        }
    }
    boxes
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
