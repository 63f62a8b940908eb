//! Comparing the fields, values and variants of two named types.

use super::Differ;
use super::change::{Breaks, Fate, Kind, Place, fates};
use crate::model::{self, Access, Direction, Field, SchemaId, Struct, Ty, Typed, Union, Variant};
use crate::sdk::{self, Presence};
use crate::text::{code, escaped};

/// The Rust types of an old schema and of a new one.
type Rust<'a> = [&'a sdk::Kind; 2];

/// The key of a value or a variant, and what a variant holds.
type Choice<'a> = (&'a str, Option<&'a Typed>);

impl Differ<'_> {
    pub(super) fn members(&mut self, place: &Place, old: SchemaId, new: SchemaId) {
        use model::Kind::{Alias, Enum, Struct, Union, Wrapper};
        let rust = [&self.old.type_of(old).kind, &self.new.type_of(new).kind];
        let before = &self.old.api.schemas[old].kind;
        let after = &self.new.api.schemas[new].kind;
        match (before, after) {
            (Struct(old), Struct(new)) => self.fields(place, rust, [old, new]),
            (Union(old), Union(new)) => {
                let tags = [old, new].map(|union| union.tag.as_deref().map(code));
                let breaks = place.replaced();
                self.compare(place, Kind::Encoding, breaks, "discriminator", tags);
                self.choices(place, rust, [before, after]);
            }
            (Wrapper(old), Wrapper(new)) => self.typed(place, Breaks::CODE, old, new),
            (Alias(old), Alias(new)) => self.ty(place, Breaks::CODE, old, new),
            (Enum(old), Enum(new)) if old.is_text() == new.is_text() => {
                self.choices(place, rust, [before, after]);
            }
            // The name stays, for the type that it now stands for.
            (_, &Alias(Ty::Named(target))) if target != new => self.members(place, old, target),
            _ => {
                let text = format!("changed from {} to {}", noun(before), noun(after));
                self.note(place, Kind::Type, Breaks::CODE | place.replaced(), &text);
                self.lost.extend(before.uses());
            }
        }
    }

    fn fields(&mut self, place: &Place, rust: Rust<'_>, [old, new]: [&Struct; 2]) {
        let lists = [old, new].map(|own| own.fields.iter().map(|field| (&field.key, field)));
        for (key, fate) in fates(lists) {
            let forms = rust.map(|kind| form(kind, key));
            match fate {
                Fate::Added(field) => {
                    let place = &field_place(place, rust[1], &[field]);
                    let is_argument = forms.map(|form| matches!(form, Some((_, true))));
                    let breaks = place.narrowed().when(field.is_needed_in_requests())
                        | Breaks::CODE.when(is_argument == [false, true]);
                    self.value_added(place, breaks, field.required, &field.value.ty);
                }
                Fate::Removed(field) => {
                    let place = &field_place(place, rust[0], &[field]);
                    self.removed(place, Breaks::CODE.when(forms[1].is_none()), &field.value);
                }
                Fate::Kept(..) if forms.contains(&None) => {}
                Fate::Kept(old, new) => {
                    let in_code = Breaks::CODE.when(forms[0] != forms[1]);
                    self.field(&field_place(place, rust[0], &[old, new]), in_code, old, new);
                }
            }
        }
        let others = place.member(".", "additional_properties");
        self.ty(&others, Breaks::CODE, &old.others, &new.others);
        self.constraints(place, 1, [&old.constraints, &new.constraints]);
    }

    fn field(&mut self, place: &Place, in_code: Breaks, old: &Field, new: &Field) {
        self.requirement(place, in_code, old.required, new.required);
        self.typed(place, Breaks::CODE, &old.value, &new.value);
        self.docs(place, &old.docs, &new.docs);

        if old.access != new.access {
            let if_needed = (place.narrowed()).when(new.required && old.access == Access::ReadOnly);
            let (breaks, text) = match new.access {
                Access::ReadOnly => (place.narrowed(), "is now read-only"),
                Access::WriteOnly => (place.widened(), "is now write-only"),
                Access::Both => (if_needed, "is now both sent and received"),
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

    fn choices(&mut self, place: &Place, rust: Rust<'_>, kinds: [&model::Kind; 2]) {
        let place_in = |rust: &sdk::Kind, key| place.member("::", rust.name_of(key).unwrap_or(key));
        for (_, fate) in fates([0, 1].map(|side| choices(rust[side], kinds[side]).into_iter())) {
            match fate {
                // Enums and unions are open, so even a crate that lacks it reads it.
                Fate::Added((key, _)) => {
                    self.added(&place_in(rust[1], key), &format!(" ({})", code(key)));
                }
                Fate::Removed((key, held)) => {
                    let in_code = Breaks::CODE.when(rust[1].name_of(key).is_none());
                    let breaks = in_code | place.narrowed();
                    let text = format!("removed ({})", code(key));
                    self.note(&place_in(rust[0], key), Kind::Removed, breaks, &text);
                    self.lost.extend(held.and_then(|value| value.ty.named()));
                }
                Fate::Kept((key, Some(old)), (_, Some(new))) => {
                    self.typed(&place_in(rust[0], key), Breaks::CODE, old, new);
                }
                Fate::Kept(..) => {}
            }
        }
    }
}

/// The values of an enum or the variants of a union, each by what it is recognised by.
fn choices<'a>(rust: &'a sdk::Kind, kind: &'a model::Kind) -> Vec<(&'a str, Choice<'a>)> {
    match kind {
        model::Kind::Enum(all) => all.iter().map(|own| (&**own, (&**own, None))).collect(),
        model::Kind::Union(Union { tag, variants }) => {
            let variants = variants.iter().map(|Variant { key, value, .. }| {
                // Without a tag, a variant's key is its schema's name, which is not on the wire.
                let name = rust.name_of(key).filter(|_| tag.is_none());
                (name.unwrap_or(key), (key.as_str(), Some(value)))
            });
            variants.collect()
        }
        _ => Vec::new(),
    }
}

/// How a Rust type holds the field `key`, and whether `new` takes it.
fn form(rust: &sdk::Kind, key: &str) -> Option<(Presence, bool)> {
    let sdk::Kind::Struct(object) = rust else {
        return None;
    };
    let at = object.fields.iter().position(|own| own.key == key)?;
    let is_argument = object.arguments.contains(&at);
    Some((object.fields[at].plan.presence, is_argument))
}

/// A read-only field is not sent even when its struct is, and a write-only one is not received.
fn field_place(place: &Place, rust: &sdk::Kind, forms: &[&Field]) -> Place {
    let barred = match place.direction {
        Some(Direction::Sent) => Access::ReadOnly,
        _ => Access::WriteOnly,
    };
    let (key, travels) = (&forms[0].key, forms.iter().any(|own| own.access != barred));
    Place {
        direction: place.direction.filter(|_| travels),
        ..place.member(".", &escaped(rust.name_of(key).unwrap_or(key)))
    }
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
