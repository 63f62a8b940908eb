//! Comparing an operation's parameters and its body.

use super::Differ;
use super::change::{Breaks, Fate, Kind, Place, fates, listed};
use super::operations::Endpoint;
use crate::model::{Parameter, RequestBody, Style};
use crate::text::code;

impl Differ<'_> {
    pub(super) fn parameters(&mut self, place: &Place, old: &Endpoint, new: &Endpoint) {
        let (direction, _) = new.directions();
        // A webhook has no method, so its parameters are in nobody's code.
        let in_code = Breaks::CODE.when(!new.is_webhook);
        let place_of =
            |input: &Identified| place.part(format!("parameter {}", code(input.name)), direction);
        for fate in fates(identified(old), identified(new), |input| input.id.clone()) {
            match fate {
                Fate::Added(input) => {
                    let (place, parameter) = (place_of(&input), input.parameter);
                    let breaks = (in_code | place.narrowed()).when(parameter.required);
                    let text = added(parameter.required, &self.new.spell(&parameter.value.ty));
                    self.note(&place, Kind::Added, breaks, text);
                }
                Fate::Removed(input) => {
                    let (place, ty) = (place_of(&input), &input.parameter.value.ty);
                    self.removed(&place, in_code | place.replaced(), Some(ty));
                }
                Fate::Kept(old, new) => {
                    let place = place_of(&old);
                    let moved = in_code.when(old.is_argument != new.is_argument);
                    let (before, after) = (old.parameter, new.parameter);
                    if old.name != new.name && !old.is_argument {
                        let text = format!("is now {}", code(new.name));
                        self.note(&place, Kind::Renamed, in_code, text);
                    }
                    self.requirement(&place, moved, before.required, after.required);
                    self.typed(&place, in_code, &before.value, &after.value);
                    self.docs(&place, &before.docs, &after.docs);
                    let values = [before, after].map(encoding);
                    self.compare(&place, Kind::Encoding, place.replaced(), "encoding", values);
                }
            }
        }
    }

    /// The plain bodies are compared with each other, and the rest by media type.
    pub(super) fn bodies(&mut self, place: &Place, old: &Endpoint, new: &Endpoint) {
        let (direction, _) = new.directions();
        let in_code = Breaks::CODE.when(!new.is_webhook);
        let name = |&(at, body): &(usize, &RequestBody)| match at {
            0 => "body".into(),
            _ => format!("body {}", code(&body.media_type)),
        };
        let accepted = &new.bodies;
        let [old, new] = [old, new].map(|side| side.bodies.iter().enumerate());
        for fate in fates(old, new, name) {
            let (Fate::Kept(_, body) | Fate::Added(body) | Fate::Removed(body)) = &fate;
            let place = &place.part(name(body), direction);
            match fate {
                Fate::Added((at, body)) => {
                    let is_required = at == 0 && body.required;
                    let breaks = (in_code | place.narrowed()).when(is_required);
                    let text = added(is_required, &self.new.spell(&body.value.ty));
                    self.note(place, Kind::Added, breaks, text);
                }
                Fate::Removed((_, body)) => {
                    self.removed(place, in_code | place.replaced(), Some(&body.value.ty));
                }
                Fate::Kept((_, old), (_, new)) => {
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
        for fate in fates(&old.parts, &new.parts, |part| &part.key) {
            let part = match fate {
                Fate::Kept(old, new) if old == new => continue,
                Fate::Added(part) if is_new_field(&part.key) => continue,
                Fate::Kept(part, _) | Fate::Removed(part) | Fate::Added(part) => part,
            };
            let text = format!("encoding of {} changed", code(&part.key));
            self.note(place, Kind::Encoding, place.replaced(), text);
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
}

pub fn added(is_required: bool, ty: &str) -> String {
    let need = if is_required { "required" } else { "optional" };
    format!("added ({need}, {})", code(ty))
}

struct Identified<'a> {
    /// What tells it from the others on the wire.
    id: String,
    parameter: &'a Parameter,
    name: &'a String,
    is_argument: bool,
}

fn identified<'a>(endpoint: &Endpoint<'a>) -> impl Iterator<Item = Identified<'a>> {
    let Endpoint { operation, method } = *endpoint;
    let parameters = operation.inputs().zip(&operation.parameters);
    parameters.map(move |(input, parameter)| Identified {
        id: operation.input_id(input),
        parameter,
        name: method.map_or(&parameter.key, |method| method.names.input(input)),
        is_argument: method.is_some_and(|method| method.plan.arguments.contains(&input)),
    })
}

fn encoding(parameter: &Parameter) -> Option<String> {
    let style = |(style, explodes): (Style, bool)| format!("style {style:?}, explode {explodes}");
    let json = parameter.as_json.then_some("JSON");
    let style = parameter.style.map(style);
    let reserved = (parameter.allow_reserved).then_some("reserved characters kept");
    let words = [json, style.as_deref(), reserved].into_iter().flatten();
    listed(words.map(String::from), ", ").map(|text| code(&text))
}
