//! Comparing the fields, values and variants of two named types.

use super::Differ;
use super::change::{Breaks, Fate, Kind, Place, fates};
use super::inputs::added;
use crate::model::{self, Access, Direction, Field, SchemaId, Struct, Ty, Union};
use crate::sdk::{self, Type};
use crate::text::{code, escaped};

/// The Rust types of an old schema and of a new one.
#[derive(Clone, Copy)]
struct Rust<'a> {
    old: &'a Type,
    new: &'a Type,
}

impl Differ<'_> {
    pub(super) fn members(&mut self, place: &Place, old: SchemaId, new: SchemaId) {
        use model::Kind::{Alias, Enum, Struct, Union, Wrapper};
        let rust = Rust {
            old: self.old.type_of(old),
            new: self.new.type_of(new),
        };
        match (&self.old.schema(old).kind, &self.new.schema(new).kind) {
            (Struct(old), Struct(new)) => self.fields(place, rust, old, new),
            (Union(old), Union(new)) => self.variants(place, rust, old, new),
            (Wrapper(old), Wrapper(new)) => self.typed(place, Breaks::CODE, old, new),
            (Alias(old), Alias(new)) => self.ty(place, Breaks::CODE, old, new),
            (Enum(old), Enum(new)) if old.is_text() == new.is_text() => {
                for fate in fates(&old.values, &new.values, |value| *value) {
                    match fate {
                        Fate::Added(value) => self.choice_added(place, rust, value),
                        Fate::Removed(value) => self.choice_removed(place, rust, value),
                        Fate::Kept(..) => {}
                    }
                }
            }
            // The name stays, for the type that it now stands for.
            (_, &Alias(Ty::Named(target))) if target != new => self.members(place, old, target),
            (old, new) => {
                let text = format!("changed from {} to {}", noun(old), noun(new));
                self.note(place, Kind::Type, Breaks::CODE | place.replaced(), text);
                self.lost.extend(old.uses());
            }
        }
    }

    fn fields(&mut self, place: &Place, rust: Rust<'_>, old: &Struct, new: &Struct) {
        for fate in fates(&old.fields, &new.fields, |field| &field.key) {
            match fate {
                Fate::Added(field) => {
                    let place = field_place(place, rust.new, &[field]);
                    let is_needed = field.is_needed_in_requests();
                    let breaks = place.narrowed().when(is_needed)
                        | Breaks::CODE
                            .when(is_argument(rust.new, field) && !is_argument(rust.old, field));
                    let text = added(field.required, &self.new.spell(&field.value.ty));
                    self.note(&place, Kind::Added, breaks, text);
                }
                Fate::Removed(field) => {
                    let place = field_place(place, rust.old, &[field]);
                    let breaks = Breaks::CODE.when(held(rust.new, field).is_none());
                    self.removed(&place, breaks | place.replaced(), Some(&field.value.ty));
                }
                Fate::Kept(old, new) => {
                    self.field(&field_place(place, rust.old, &[old, new]), rust, old, new);
                }
            }
        }
        let others = place.member(".", "additional_properties");
        self.ty(&others, Breaks::CODE, &old.others, &new.others);
        self.constraints(place, 1, &old.constraints, &new.constraints);
    }

    fn field(&mut self, place: &Place, rust: Rust<'_>, old: &Field, new: &Field) {
        let (Some(before), Some(after)) = (held(rust.old, old), held(rust.new, new)) else {
            return;
        };
        let keeps_form = before.plan.presence == after.plan.presence
            && is_argument(rust.old, old) == is_argument(rust.new, new);
        let in_code = Breaks::CODE.when(!keeps_form);

        self.requirement(place, in_code, old.required, new.required);
        self.typed(place, Breaks::CODE, &old.value, &new.value);
        self.docs(place, &old.docs, &new.docs);

        if old.access != new.access {
            let is_now_needed = new.required && old.access == Access::ReadOnly;
            let (breaks, text) = match new.access {
                Access::ReadOnly => (place.narrowed(), "is now read-only"),
                Access::WriteOnly => (place.widened(), "is now write-only"),
                Access::Both => (
                    place.narrowed().when(is_now_needed),
                    "is now both sent and received",
                ),
            };
            self.note(place, Kind::Behaviour, breaks | in_code, text);
        }
        // The fixed value of an enum shows in its values.
        if new.value.ty.named().is_none() {
            let breaks = place.narrowed() | place.widened().when(old.preset.is_some());
            let breaks = breaks.when(new.preset.is_some());
            let values = [old, new].map(|field| field.preset.as_deref().map(code));
            self.compare(place, Kind::Limit, breaks, "fixed value", values);
        }
    }

    fn variants(&mut self, place: &Place, rust: Rust<'_>, old: &Union, new: &Union) {
        let tags = [old, new].map(|union| union.tag.as_deref().map(code));
        self.compare(
            place,
            Kind::Encoding,
            place.replaced(),
            "discriminator",
            tags,
        );
        // Without a tag, a variant's key is its schema's name, which is not on the wire.
        let [before, after] = [(rust.old, old), (rust.new, new)].map(|(rust, union)| {
            union.variants.iter().map(move |variant| {
                let name = rust
                    .kind
                    .name_of(&variant.key)
                    .filter(|_| union.tag.is_none());
                (name.unwrap_or(&variant.key), variant)
            })
        });
        for fate in fates(before, after, |(name, _)| *name) {
            match fate {
                Fate::Added((_, variant)) => self.choice_added(place, rust, &variant.key),
                Fate::Removed((_, variant)) => {
                    self.choice_removed(place, rust, &variant.key);
                    self.lost.extend(variant.value.ty.named());
                }
                Fate::Kept((_, old), (_, new)) => {
                    let place = choice_place(place, rust.old, &old.key);
                    self.typed(&place, Breaks::CODE, &old.value, &new.value);
                }
            }
        }
    }

    /// Enums and unions are open, so even a crate that lacks it reads it.
    fn choice_added(&mut self, place: &Place, rust: Rust<'_>, key: &str) {
        let place = choice_place(place, rust.new, key);
        self.added(&place, &format!(" ({})", code(key)));
    }

    fn choice_removed(&mut self, place: &Place, rust: Rust<'_>, key: &str) {
        let place = choice_place(place, rust.old, key);
        let breaks = place.narrowed() | Breaks::CODE.when(rust.new.kind.name_of(key).is_none());
        let text = format!("removed ({})", code(key));
        self.note(&place, Kind::Removed, breaks, text);
    }
}

/// A schema's field as its Rust type has it.
fn held<'a>(rust: &'a Type, field: &Field) -> Option<&'a sdk::Field> {
    match &rust.kind {
        sdk::Kind::Struct(object) => object.fields.iter().find(|own| own.key == field.key),
        _ => None,
    }
}

fn is_argument(rust: &Type, field: &Field) -> bool {
    matches!(&rust.kind, sdk::Kind::Struct(object)
        if object.arguments.iter().any(|&index| object.fields[index].key == field.key))
}

/// A read-only field is not sent even when its struct is, and a write-only one is not received.
fn field_place(place: &Place, rust: &Type, forms: &[&Field]) -> Place {
    let travels = |direction: &Direction| {
        let barred = match direction {
            Direction::Sent => Access::ReadOnly,
            Direction::Received => Access::WriteOnly,
        };
        forms.iter().any(|field| field.access != barred)
    };
    let name = rust.kind.name_of(&forms[0].key).unwrap_or(&forms[0].key);
    Place {
        direction: place.direction.filter(travels),
        ..place.member(".", &escaped(name))
    }
}

fn choice_place(place: &Place, rust: &Type, key: &str) -> Place {
    place.member("::", rust.kind.name_of(key).unwrap_or(key))
}

fn noun(kind: &model::Kind) -> &'static str {
    match kind {
        model::Kind::Struct(_) => "a struct",
        model::Kind::Enum(values) if values.is_text() => "an enum of strings",
        model::Kind::Enum(_) => "an enum of integers",
        model::Kind::Union(_) => "a union",
        model::Kind::Wrapper(_) => "a collection of itself",
        model::Kind::Alias(_) => "an alias",
    }
}
