//! Comparing an operation's parameters and its body.

use super::Differ;
use super::change::{Breaks, Fate, Kind, Place, fates, listed};
use crate::model::{Operation, Parameter, RequestBody, Ty};
use crate::text::code;

impl Differ<'_> {
    pub(super) fn parameters(&mut self, place: &Place, old: &Operation, new: &Operation) {
        // A webhook has no method, so its parameters are in nobody's code.
        let in_code = Breaks::CODE.when(!new.is_webhook);
        // Each with its name and whether it is an argument, by what tells it from others on the wire.
        let lists = [(self.old, old), (self.new, new)].map(|(side, operation)| {
            let method = side.method(operation);
            (operation.inputs().zip(&operation.parameters)).map(move |(input, parameter)| {
                let name = method.map_or(&parameter.key, |method| method.names.input(input));
                let is_argument = method.is_some_and(|own| own.plan.arguments.contains(&input));
                (operation.input_id(input), (parameter, name, is_argument))
            })
        });
        for (_, fate) in fates(lists) {
            let (Fate::Kept(first, _) | Fate::Added(first) | Fate::Removed(first)) = fate;
            let (_, name, was_argument) = first;
            let place = &place.part(&format!("parameter {}", code(name)));
            match fate {
                Fate::Added((new, ..)) => {
                    let breaks = (in_code | place.narrowed()).when(new.required);
                    self.value_added(place, breaks, new.required, &new.value.ty);
                }
                Fate::Removed((old, ..)) => self.removed(place, in_code, &old.value),
                Fate::Kept((old, ..), (new, new_name, is_argument)) => {
                    if name != new_name && !was_argument {
                        self.renamed(place, in_code, new_name);
                    }
                    let moved = in_code.when(was_argument != is_argument);
                    self.requirement(place, moved, old.required, new.required);
                    self.typed(place, in_code, &old.value, &new.value);
                    self.docs(place, &old.docs, &new.docs);
                    let values = [old, new].map(encoding);
                    self.compare(place, Kind::Encoding, place.replaced(), "encoding", values);
                }
            }
        }
    }

    /// The plain bodies are compared with each other, and the rest by media type.
    pub(super) fn bodies(&mut self, place: &Place, old: &Operation, new: &Operation) {
        let (in_code, accepted) = (Breaks::CODE.when(!new.is_webhook), &new.bodies);
        let lists = [old, new].map(|operation| {
            (operation.bodies.iter().enumerate()).map(|(at, body)| match at {
                0 => ("body".into(), body),
                _ => (format!("body {}", code(&body.media_type)), body),
            })
        });
        for (name, fate) in fates(lists) {
            let place = &place.part(&name);
            match fate {
                Fate::Added(body) => {
                    let is_required = name == "body" && body.required;
                    let breaks = (in_code | place.narrowed()).when(is_required);
                    self.value_added(place, breaks, is_required, &body.value.ty);
                }
                Fate::Removed(old) => self.removed(place, in_code, &old.value),
                Fate::Kept(old, new) => {
                    self.requirement(place, in_code, old.required, new.required);
                    self.typed(place, Breaks::CODE, &old.value, &new.value);
                    let is_same = |body: &RequestBody| body.media_type == old.media_type;
                    let breaks = place.replaced().when(!accepted.iter().any(is_same));
                    let values = [old, new].map(|body| Some(code(&body.media_type)));
                    self.compare(place, Kind::Encoding, breaks, "media type", values);
                    if is_same(new) {
                        self.parts(place, old, new);
                    }
                }
            }
        }
    }

    /// How the properties of a form or multipart body are sent.
    fn parts(&mut self, place: &Place, old: &RequestBody, new: &RequestBody) {
        let object = self.old.api.schemas.as_struct(&old.value.ty);
        let is_new_field = |key| object.is_some_and(|object| object.field(key).is_none());
        let lost = old.parts.iter().filter(|part| !new.parts.contains(part));
        let gained = new.parts.iter().filter(|part| !old.parts.contains(part));
        for part in lost.chain(gained.filter(|part| !is_new_field(&part.name))) {
            let text = format!("encoding of {} changed", code(&part.name));
            self.note(place, Kind::Encoding, place.replaced(), &text);
        }
    }

    pub(super) fn requirement(&mut self, place: &Place, in_code: Breaks, old: bool, new: bool) {
        let (kind, breaks, text) = match (old, new) {
            (false, true) => (Kind::Required, place.narrowed(), "is now required"),
            (true, false) => (Kind::Optional, place.widened(), "is now optional"),
            _ => return,
        };
        self.note(place, kind, in_code | breaks, text);
    }

    /// Notes a new parameter, body or field.
    pub(super) fn value_added(&mut self, place: &Place, breaks: Breaks, required: bool, ty: &Ty) {
        let need = if required { "required" } else { "optional" };
        let text = format!("added ({need}, {})", code(&self.new.spell(ty)));
        self.note(place, Kind::Added, breaks, &text);
    }
}

fn encoding(parameter: &Parameter) -> Option<String> {
    let style = (parameter.style).map(|(style, does)| format!("style {style:?}, explode {does}"));
    let json = parameter.as_json.then_some("JSON");
    let reserved = (parameter.allow_reserved).then_some("reserved characters kept");
    let words = [json, style.as_deref(), reserved].into_iter().flatten();
    listed(words, ", ").as_deref().map(code)
}
