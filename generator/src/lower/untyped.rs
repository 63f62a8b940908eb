//! Warnings for the bodies and parameters that no type was made of.
//!
//! The code that types a body notes what it took. Whatever is left is reported here, so a new kind
//! of content cannot be passed over in silence, and its warning ends once it is typed.

use super::alternatives::Content;
use super::schema::Lowerer;
use crate::document::{Endpoint, Kind, Location, pointer_to};
use crate::text::{essence, is_json};

impl<'a> Lowerer<'a> {
    pub(super) fn warn_of_untyped(&mut self, endpoint: &'a Endpoint, is_webhook: bool) {
        let replies = endpoint.responses.values();
        let replies = replies.filter(|_| endpoint.method != "HEAD");
        for content in self.contents(endpoint.body.iter().chain(replies)) {
            self.warn_of_content(content);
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

    fn warn_of_content(&mut self, content: Content<'a>) {
        let (media_type, media) = (content.media_type, content.media);
        let place = || content.body.place.clone() + &pointer_to(&["content", media_type]);
        // The same data in another notation adds nothing to what is typed.
        let is_notation = || {
            ((is_json(media_type) && !media_type.contains("stream"))
                || essence(media_type).ends_with("xml"))
                && !std::ptr::eq(media, content.plain.1)
                && (media.schema.is_none() || self.has_same_schema(media, content.plain.1))
        };
        let is_taken = self.taken_media.contains(&std::ptr::from_ref(media));
        if !is_taken && !is_notation() && !self.is_needless(content) {
            let message = format!(
                "`{media_type}` is not typed; the call uses another media type of this body"
            );
            self.warn(&place(), message);
        } else if media.item_schema.is_some()
            && !self.typed_streams.contains(&std::ptr::from_ref(media))
        {
            let message = "the items of this stream are not typed, so it is passed as it is";
            self.warn(&(place() + "/itemSchema"), message);
        }
    }
}
