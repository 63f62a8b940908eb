//! Warnings for the bodies and parameters that no type was made of.
//!
//! The code that types a body notes what it took. Whatever is left is reported here, so a new kind
//! of content cannot be passed over in silence, and its warning ends once it is typed.

use super::content::{essence, is_json};
use super::schema::Lowerer;
use crate::document::{Body, Endpoint, Kind, Location, Media, Schema, pointer_to};

impl<'a> Lowerer<'a> {
    pub(super) fn warn_of_untyped(&mut self, endpoint: &'a Endpoint, is_webhook: bool) {
        let replies = endpoint.responses.values();
        let replies = replies.filter(|_| endpoint.method != "HEAD");
        for body in endpoint.body.iter().chain(replies) {
            self.warn_of_content(body);
        }
        // The receiver of a webhook has each header as text.
        for parameter in endpoint.parameters.iter().filter(|_| is_webhook) {
            let is_text = parameter.schema.kinds.as_deref() == Some(&[Kind::String]);
            if !(is_text && parameter.location == Location::Header) {
                let message = "a webhook's parameter is not typed; read it from the request";
                self.warn(&parameter.place, message);
            }
        }
    }

    fn warn_of_content(&mut self, body: &'a Body) {
        let is_taken = |it: &&Media| self.taken_media.contains(&std::ptr::from_ref(*it));
        let taken: Vec<_> = body.content.values().filter(is_taken).collect();
        for (media_type, media) in &body.content {
            let place = || body.place.clone() + &pointer_to(&["content", media_type]);
            // The same data in another notation adds nothing to what is typed.
            let is_notation = (is_json(media_type) && !media_type.contains("stream"))
                || essence(media_type).ends_with("xml");
            let is_same =
                |it| media.schema.is_none() || self.content_of(it) == self.content_of(media);
            let covers = |&it: &&'a Media| std::ptr::eq(it, media) || (is_notation && is_same(it));
            if !taken.iter().any(covers) {
                let message = format!(
                    "`{media_type}` is not typed; the call uses another media type of this body"
                );
                self.warn(&place(), message);
            } else if media.item_schema.is_some() {
                let message = "the items of this stream are not typed, so it is passed as it is";
                self.warn(&(place() + "/itemSchema"), message);
            }
        }
    }

    /// Its schema or, where that is shared and so has become a definition, the definition's.
    fn content_of(&self, media: &'a Media) -> Option<&'a Schema> {
        let schema = media.schema.as_ref()?;
        let definition = (schema.reference.as_ref()).and_then(|key| self.document.schemas.get(key));
        Some(definition.map_or(schema, |it| &it.schema))
    }
}
