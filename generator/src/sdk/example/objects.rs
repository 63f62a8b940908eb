//! The example of a struct: `new` with its arguments, then a setter for each field worth showing.

use heck::ToSnakeCase;
use serde_json::{Map, Value};

use super::code::Expr;
use super::scalars;
use super::slot::Slot;
use super::values::Builder;
use crate::model::{Access, Ty};
use crate::sdk::{Field, Presence, Struct, Type};
use crate::text::{is_snake_name, singular};

/// How many optional fields are made up for a struct that the document has no example of.
const MADE_UP_FIELDS: usize = 4;
/// Optional fields that a real request seldom lacks.
const USUAL_FIELDS: [&str; 6] = ["from", "name", "sender", "subject", "text", "title"];
/// A `new` with this many arguments says most of what matters, and few setters follow it.
const MANY_ARGUMENTS: usize = 3;
const FEW_SETTERS: usize = 2;

type Given<'a> = Option<&'a Map<String, Value>>;

impl<'a> Builder<'a> {
    pub fn object(&mut self, ty: &Type, object: &'a Struct, slot: Slot) -> Option<Expr> {
        let given = slot.given.and_then(Value::as_object);
        self.misfits += usize::from(slot.given.is_some() && given.is_none());
        self.misfits += misfit_keys(object, given);
        let slot_of = |field: &'a Field| {
            let tag = slot.tag.filter(|tag| tag.0 == field.key).map(|tag| tag.1);
            let own = Slot::new(&field.key, &field.value, Some(&field.docs));
            let index = slot.index;
            Slot { index, ..own }.with(tag.or_else(|| given?.get(&field.key)))
        };
        let mut arguments = Vec::new();
        for field in object.arguments.iter().map(|&at| &object.fields[at]) {
            let value = self.value(&field.value.ty, slot_of(field))?;
            arguments.push(with_name_of(field, value));
        }

        // `new()` alone would show nothing, and `minProperties` may ask for more.
        let least = (scalars::bounds(&object.constraints).0).max(self.detail.min(1));
        let least = least.saturating_sub(arguments.len());
        let few = (arguments.len() >= MANY_ARGUMENTS).then_some(FEW_SETTERS);
        let most = self.detail.min(few.unwrap_or(usize::MAX));
        let fields =
            settable(object).filter(|field| field.required || Some(&*field.key) != self.switch);
        let (required, optional): (Vec<_>, Vec<_>) = fields.partition(|field| field.required);
        let telling = telling(&optional, given);
        let spare = optional.into_iter();
        let spare = spare.filter(|field| !telling.iter().any(|other| other.key == field.key));
        let most = least.max(required.len() + most);
        // Each field, with the count of setters at which it is no longer wanted.
        let spare = spare.take(least + MADE_UP_FIELDS);
        let candidates = (required.iter().map(|&field| (field, usize::MAX)))
            .chain(telling.iter().map(|&field| (field, most)))
            .chain(spare.map(|field| (field, least)));

        let mut value = self.member(ty, "new", Some(arguments));
        for (field, enough) in candidates {
            if value.methods.len() >= enough {
                break;
            }
            let (slot, misfits) = (slot_of(field), self.misfits);
            let argument = self.value(field.value.ty.non_null(), slot);
            // An optional number, text or piece of JSON that does not fit is left out, not replaced.
            let is_scalar = |given: &Value| !given.is_object() && !given.is_array();
            let is_plain = slot.given.is_some_and(is_scalar) || slot.lacks_objects(&field.value.ty);
            match argument {
                None if field.required => return None,
                Some(argument) if field.required || !is_plain || self.misfits == misfits => {
                    let argument = with_name_of(field, argument);
                    value = value.then(&format!("with_{}", field.name), vec![argument]);
                }
                _ => {}
            }
        }
        let name = Some(ty.name.to_snake_case()).filter(|name| is_snake_name(name));
        Some(value.named(name.as_deref().unwrap_or("value")))
    }
}

/// How many arguments the example lacks, and how many of its properties the struct cannot have.
fn misfit_keys(object: &Struct, given: Given) -> usize {
    let Some(given) = given else { return 0 };
    let arguments = object.arguments.iter().map(|&at| &object.fields[at]);
    let missing = arguments.filter(|field| !given.contains_key(&field.key));
    let foreign = given.iter().filter(|&(key, value)| {
        let field = object.fields.iter().find(|own| own.key == *key);
        field.is_none_or(|field| field.plan.preset.iter().any(|preset| value != preset))
    });
    missing.count() + foreign.count()
}

/// The fields that `new` leaves to setters, without those that a caller should not set.
fn settable(object: &Struct) -> impl Iterator<Item = &Field> {
    let fields = object.fields.iter().enumerate();
    let fields = fields.filter(|(at, _)| object.has_setters && !object.arguments.contains(at));
    fields.map(|pair| pair.1).filter(|field| {
        field.plan.presence != Presence::Required
            && field.plan.preset.is_none()
            && field.access != Access::ReadOnly
            && (field.required || !field.docs.deprecated)
    })
}

/// The optional fields that the example sets, in its order. Without an example, a few likely ones.
fn telling<'a>(optional: &[&'a Field], given: Given) -> Vec<&'a Field> {
    let fields = || optional.iter().copied();
    let Some(given) = given else {
        let is_likely = |field: &&Field| {
            !field.docs.hints.examples.is_empty() || USUAL_FIELDS.contains(&&*field.key)
        };
        return fields().filter(is_likely).take(MADE_UP_FIELDS).collect();
    };
    let set = given.iter().filter(|(_, value)| !is_blank(value));
    set.filter_map(|(key, _)| fields().find(|field| field.key == *key))
        .collect()
}

/// Whether it says no more than an absent value does.
fn is_blank(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty(),
        other => other.is_null() || other == "",
    }
}

/// Names the outermost structs in `value` after the field: `messages` holds a `message`. The singular
/// of an irregular plural is no word, so it counts only if the item's type has it in its name.
fn with_name_of(field: &Field, mut value: Expr) -> Expr {
    value.rename(&|own| match field.value.ty.non_null() {
        Ty::List(_) | Ty::Map(_) => {
            singular(&field.name).filter(|name| is_snake_name(name) && own.contains(name))
        }
        _ => Some(field.name.clone()),
    });
    value
}
