//! A request's body, in each of its media types.

use super::content::{Content, site_in};
use super::schema::Lowerer;
use super::site::Edge;
use super::subschemas::{Subschema, Subschemas};
use crate::document::{Body, Kind as JsonKind};
use crate::model::{BodyFormat, Constraint, Kind, Operation, Part, RequestBody, Style, Ty};
use crate::text::essence;

impl<'a> Lowerer<'a> {
    pub(super) fn bodies(&mut self, body: &'a Body, operation: &Operation) -> Vec<RequestBody> {
        let mut bodies = Vec::new();
        let mut contents = self.contents(body);
        if contents
            .iter()
            .all(|&content| self.is_void(content, operation))
        {
            contents.clear();
        }
        for content in contents {
            if content.is_plain() || !(operation.is_webhook || self.is_needless(content)) {
                self.warn_of_items(content);
                bodies.push(self.body(content, operation));
            } else if content.format == BodyFormat::Raw
                || !self.has_same_schema(content.media, content.plain.1)
            {
                // A webhook is read into its one type from JSON, a form or a multipart body alike.
                self.warn_of_unused(content);
            }
        }
        bodies
    }

    /// Stripe gives every GET a form that can hold nothing. Such a body is no body.
    fn is_void(&self, content: Content<'a>, operation: &Operation) -> bool {
        let schemas = self.subschemas_of(content.media);
        let takes_none = matches!(&*operation.method, "GET" | "HEAD")
            || (operation.method == "DELETE" && content.format == BodyFormat::Form);
        takes_none
            && schemas.any(|schema| schema.closed)
            && !schemas.has_properties()
            && !schemas.any(|schema| schema.additional.is_some())
            && schemas
                .0
                .iter()
                .flat_map(Subschema::branches)
                .next()
                .is_none()
    }

    /// A webhook's form is read without its `encoding`: by repeated names, brackets and JSON text.
    fn warn_of_styles(&mut self, content: Content<'a>) {
        let schemas = self.subschemas_of(content.media);
        for (key, encoding) in &content.media.encoding {
            let value = self.gather(&schemas.inner(&Edge::Property(key)));
            let is_unread = match encoding.style {
                None | Some((Style::DeepObject, _)) => false,
                Some((_, explode)) => {
                    value.is(JsonKind::Object) || (!explode && value.is(JsonKind::Array))
                }
            };
            if is_unread {
                let message = format!("in a webhook, `{key}` is not taken apart by its `style`");
                self.warn(&(content.place() + "/encoding"), message);
            }
        }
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
        if is_webhook {
            self.warn_of_styles(content);
        }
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
        if let Some(rule) = media
            .rule
            .clone()
            .filter(|_| value.ty == Ty::Upload && schemas.is_structural())
        {
            value.add_unchecked(Constraint::Other("schema".into(), rule));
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
