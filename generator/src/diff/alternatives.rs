//! An operation's stream and its other media types, each of which is a method.

use super::Differ;
use super::change::{Breaks, Fate, Kind, Place, fates};
use crate::model::{Alternatives, Direction, Payload};
use crate::text::code;

impl Differ<'_> {
    pub(super) fn alternatives(&mut self, place: &Place, old: &Alternatives, new: &Alternatives) {
        for fate in fates(&old.bodies, &new.bodies, |it| &it.media_type) {
            let (Fate::Kept(_, body) | Fate::Added(body) | Fate::Removed(body)) = fate;
            let place = place.part(format!("body {}", code(&body.media_type)), Direction::Sent);
            match fate {
                Fate::Added(_) => self.note(&place, Kind::Added, Breaks::NOTHING, "added"),
                Fate::Removed(old) => {
                    self.note(
                        &place,
                        Kind::Removed,
                        Breaks::CODE | Breaks::REQUESTS,
                        "removed",
                    );
                    self.lost.extend(old.value.ty.named());
                }
                Fate::Kept(old, new) => {
                    self.typed(&place, Breaks::CODE, &old.value, &new.value);
                    self.body_encoding(&place, old, new);
                }
            }
        }
        for fate in fates(replies(old), replies(new), |it| it.0.clone()) {
            let (Fate::Kept(_, (name, _)) | Fate::Added((name, _)) | Fate::Removed((name, _))) =
                &fate;
            let place = place.part(name.clone(), Direction::Received);
            match fate {
                Fate::Added(_) => self.note(&place, Kind::Added, Breaks::NOTHING, "added"),
                Fate::Removed((_, old)) => {
                    self.note(&place, Kind::Removed, Breaks::CODE, "removed");
                    self.lost.extend(old.ty().and_then(|it| it.named()));
                }
                Fate::Kept((_, old), (_, new)) => match (old.ty(), new.ty()) {
                    (Some(old), Some(new)) => self.ty(&place, Breaks::CODE, old, new),
                    _ if old == new => {}
                    _ => self.note(&place, Kind::Type, Breaks::CODE, "has another type"),
                },
            }
        }
    }
}

/// Each with what a report calls it.
fn replies(alternatives: &Alternatives) -> impl Iterator<Item = (String, &Payload)> {
    let replies = alternatives.replies.iter();
    let replies = replies.map(|it| (format!("reply {}", code(&it.media_type)), &it.payload));
    replies.chain((alternatives.stream.iter()).map(|it| ("events".into(), &it.event)))
}
