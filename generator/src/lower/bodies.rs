//! A request's body, in each of its media types.

use super::content::{Content, site_in};
use super::schema::Lowerer;
use super::subschemas::Subschemas;
use crate::document::{Body, Kind as JsonKind};
use crate::model::{BodyFormat, Kind, Operation, Part, RequestBody, Ty};
use crate::text::essence;

impl<'a> Lowerer<'a> {
    pub(super) fn bodies(&mut self, body: &'a Body, operation: &Operation) -> Vec<RequestBody> {
        let mut bodies = Vec::new();
        for content in self.contents(body) {
            if content.is_plain() || !(operation.is_webhook || self.is_needless(content)) {
                self.warn_of_items(content);
                bodies.push(self.body(content, operation));
            } else {
                self.warn_of_unused(content);
            }
        }
        bodies
    }

    fn body(&mut self, mut content: Content<'a>, operation: &Operation) -> RequestBody {
        let (media, is_plain) = (content.media, content.is_plain());
        let schemas = self.subschemas_of(media);
        // JSON is YAML too, so a model can be sent under a YAML type.
        if !is_plain
            && essence(content.media_type).ends_with("yaml")
            && (schemas.is(JsonKind::Object) || schemas.is(JsonKind::Array))
        {
            content.format = BodyFormat::Json;
        }
        let is_webhook = operation.is_webhook;
        let words = if is_webhook { "payload" } else { "request" };
        let site = |role| site_in(operation, role, words, content.schema_place());
        let mut value = if content.format == BodyFormat::Raw {
            self.warn_of_raw(content);
            if is_webhook { Ty::String } else { Ty::Upload }.into()
        } else if !is_plain && self.is_mistyped_patch(content.media_type, media) {
            Ty::List(Box::new(Ty::Json)).into()
        } else {
            self.value_of(content, operation, site("request"), "request")
        };
        if value.ty.held().is_some() || !is_plain {
            value.ty = value.ty.non_null().clone();
        } else if is_webhook {
            // Every webhook has a named type, which its docs can link to.
            let alias = Kind::Alias(value.ty);
            value = Ty::Named(self.add(alias, &Subschemas::default(), &site("payload"))).into();
        }
        let mut hints = self.hints(&schemas);
        hints.examples.splice(..0, media.examples.clone());
        let parts = media.encoding.iter().map(|(key, encoding)| Part {
            key: key.clone(),
            content_type: encoding.content_type.clone(),
            style: encoding.style,
            allow_reserved: encoding.allow_reserved,
        });
        RequestBody {
            value,
            // A method that is named after a media type has no use without a body.
            required: content.body.required || !is_plain,
            media_type: content.concrete_type(),
            format: content.format,
            parts: parts.collect(),
            description: content.body.description.clone(),
            hints,
        }
    }
}
