//! Comparing an operation's parameters and its body.

use super::Differ;
use super::change::{Breaks, Fate, Kind, Place, changed, fates};
use super::operations::Endpoint;
use crate::model::{Direction, Input, Parameter, RequestBody, Style};
use crate::text::code;

impl Differ<'_> {
    pub(super) fn parameters(
        &mut self,
        place: &Place,
        direction: Direction,
        old: &Endpoint,
        new: &Endpoint,
    ) {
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
                    let (place, parameter) = (place_of(&input), input.parameter);
                    self.note(&place, Kind::Removed, in_code | place.replaced(), "removed");
                    self.lost.extend(parameter.value.ty.named());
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
                    if encoding(before) != encoding(after) {
                        let text = changed("encoding", encoding(before), encoding(after));
                        self.note(&place, Kind::Encoding, place.replaced(), text);
                    }
                }
            }
        }
    }

    /// The plain bodies are compared with each other, and the rest by media type.
    pub(super) fn bodies(
        &mut self,
        place: &Place,
        direction: Direction,
        old: &Endpoint,
        new: &Endpoint,
    ) {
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
                    self.note(place, Kind::Removed, in_code | place.replaced(), "removed");
                    self.lost.extend(body.value.ty.named());
                }
                Fate::Kept((_, old), (_, new)) => {
                    self.requirement(place, in_code, old.required, new.required);
                    self.typed(place, Breaks::CODE, &old.value, &new.value);
                    let is_accepted = accepted
                        .iter()
                        .any(|body| body.media_type == old.media_type);
                    self.body_encoding(place, old, new, is_accepted);
                }
            }
        }
    }

    /// `is_accepted` says whether the operation still takes the old body's media type.
    fn body_encoding(
        &mut self,
        place: &Place,
        old: &RequestBody,
        new: &RequestBody,
        is_accepted: bool,
    ) {
        if old.media_type != new.media_type {
            let [from, to] = [old, new].map(|body| Some(code(&body.media_type)));
            let text = changed("media type", from, to);
            self.note(
                place,
                Kind::Encoding,
                place.replaced().when(!is_accepted),
                text,
            );
            return;
        }
        for fate in fates(&old.parts, &new.parts, |part| &part.key) {
            let (part, is_new_field) = match fate {
                Fate::Kept(old, new) if old == new => continue,
                Fate::Kept(part, _) | Fate::Removed(part) => (part, false),
                Fate::Added(part) => {
                    let object = self.old.api.schemas.as_struct(&old.value.ty);
                    (
                        part,
                        object.is_some_and(|object| object.field(&part.key).is_none()),
                    )
                }
            };
            if !is_new_field {
                let text = format!("encoding of {} changed", code(&part.key));
                self.note(place, Kind::Encoding, place.replaced(), text);
            }
        }
    }

    pub(super) fn requirement(&mut self, place: &Place, in_code: Breaks, old: bool, new: bool) {
        match (old, new) {
            (false, true) => {
                self.note(
                    place,
                    Kind::Required,
                    in_code | place.narrowed(),
                    "is now required",
                );
            }
            (true, false) => {
                self.note(
                    place,
                    Kind::Optional,
                    in_code | place.widened(),
                    "is now optional",
                );
            }
            _ => {}
        }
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
    let Endpoint {
        operation, method, ..
    } = *endpoint;
    operation
        .parameters
        .iter()
        .enumerate()
        .map(move |(index, parameter)| {
            let input = Input::Parameter(index);
            Identified {
                id: operation.input_id(input),
                parameter,
                name: method.map_or(&parameter.key, |method| method.names.input(input)),
                is_argument: method.is_some_and(|method| method.plan.arguments.contains(&input)),
            }
        })
}

fn encoding(parameter: &Parameter) -> Option<String> {
    let style = |(style, explodes): (Style, bool)| format!("style {style:?}, explode {explodes}");
    let words = [
        parameter.as_json.then(|| "JSON".into()),
        parameter.style.map(style),
        parameter
            .allow_reserved
            .then(|| "reserved characters kept".into()),
    ];
    let words: Vec<String> = words.into_iter().flatten().collect();
    (!words.is_empty()).then(|| code(&words.join(", ")))
}
