//! A request's body, in each of its media types.

use super::content::{Content, site_in};
use super::docs::hints;
use super::schema::Lowerer;
use super::site::Edge;
use super::subschemas::Subschemas;
use crate::document::{Body, Kind as JsonKind};
use crate::model::{BodyFormat, Constraint, Kind, Operation, Part, RequestBody, Style, Ty};

impl<'a> Lowerer<'a> {
    pub fn bodies(&mut self, body: &'a Body, operation: &Operation) -> Vec<RequestBody> {
        let (contents, mut bodies) = (self.contents(body, "request"), Vec::new());
        if contents.iter().all(|content| is_void(content, operation)) {
            return bodies;
        }
        for content in contents {
            if content.is_plain || !(operation.is_webhook || content.is_needless) {
                self.warn_of_items(&content);
                bodies.push(self.body(content, operation));
            } else if content.format == BodyFormat::Raw || content.twin.is_none() {
                // A webhook is read into its one type from JSON, a form or a multipart body alike.
                self.warn_of_unused(&content);
            }
        }
        bodies
    }

    /// A webhook's form is read without its `encoding`: by repeated names, brackets and JSON text.
    fn warn_of_styles(&mut self, content: &Content<'a>) {
        for Part {
            name: key, style, ..
        } in &content.media.parts
        {
            let value = content.schemas.inner(Edge::Property(key));
            if let Some((style, explode)) = *style
                && style != Style::DeepObject
                && (value.is(JsonKind::Object) || (!explode && value.is(JsonKind::Array)))
            {
                let message = format!("in a webhook, `{key}` is not taken apart by its `style`");
                self.warn(&content.place("/encoding"), message);
            }
        }
    }

    fn body(&mut self, mut content: Content<'a>, operation: &Operation) -> RequestBody {
        let (media, is_plain, is_webhook) = (content.media, content.is_plain, operation.is_webhook);
        // JSON is YAML too, so a model can be sent under a YAML type.
        let is_model = content.schemas.is(JsonKind::Object) || content.schemas.is(JsonKind::Array);
        if !is_plain && is_model && content.essence.ends_with("yaml") {
            content.format = BodyFormat::Json;
        }
        if is_webhook {
            self.warn_of_styles(&content);
        }
        let words = if is_webhook { "payload" } else { "request" };
        let mut value = if content.format == BodyFormat::Raw {
            self.warn_of_raw(&content);
            if is_webhook { Ty::String } else { Ty::Upload }.into()
        } else if !is_plain && content.is_mistyped_patch() {
            Ty::List(Box::new(Ty::Json)).into()
        } else {
            self.value_of(&content, operation, words)
        };
        if value.ty.held().is_some() || !is_plain {
            value.ty = value.ty.non_null().clone();
        } else if is_webhook {
            // Every webhook has a named type, which its docs can link to.
            let site = site_in(operation, "payload", words, &content.place("/schema"));
            let schemas = Subschemas::default().at(site);
            value = Ty::Named(self.add(Kind::Alias(value.ty), &schemas)).into();
        }
        if let (Some(rule), Ty::Upload) = (&media.rule, &value.ty)
            && content.schemas.is_structural()
        {
            value.add_unchecked(Constraint::Other("schema".into(), rule.clone()));
        }
        let mut hints = hints(&content.schemas);
        hints.examples.splice(..0, media.examples.clone());
        RequestBody {
            value,
            // A method that is named after a media type has no use without a body.
            required: content.body.required || !is_plain,
            media_type: content.concrete_type(),
            format: content.format,
            parts: media.parts.clone(),
            description: content.body.description.clone(),
            hints,
        }
    }
}

/// Stripe gives every GET a form that can hold nothing. Such a body is no body.
fn is_void(content: &Content, operation: &Operation) -> bool {
    let schemas = &content.schemas;
    let takes_none = matches!(&*operation.method, "GET" | "HEAD")
        || (operation.method == "DELETE" && content.format == BodyFormat::Form);
    let is_closed = schemas.any(|schema| schema.closed);
    takes_none && is_closed && !schemas.has_entries() && schemas.branches().is_empty()
}
