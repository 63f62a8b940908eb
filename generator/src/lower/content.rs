//! Bodies: which of the media types to use, and as what type.

use super::operation::site_in;
use super::schema::Lowerer;
use super::site::Site;
use super::stream::framing;
use super::subschemas::{Subschema, Subschemas};
use crate::document::{Body, Kind as JsonKind, Media, Schema, pointer_to};
use crate::model::{BodyFormat, Kind, Operation, Part, Payload, RequestBody, Response, Ty, Typed};
use crate::text::{essence, is_json};

const JSON: &str = "application/json";

impl<'a> Lowerer<'a> {
    pub(super) fn request_body(
        &mut self,
        body: &'a Body,
        operation: &Operation,
    ) -> Option<RequestBody> {
        let (media_type, media, format) = self.best_media_type(body)?;
        let words = if operation.is_webhook {
            "payload"
        } else {
            "request"
        };
        let site = site_in(operation, "request", words, schema_place(body, media_type));
        let mut value = match format {
            BodyFormat::Raw if operation.is_webhook => Ty::String.into(),
            BodyFormat::Raw => Ty::Upload.into(),
            _ => self.media(media, &site),
        };
        if format == BodyFormat::Raw {
            self.warn_if_structured(body, media_type, media);
        }
        if value.ty.held().is_some() {
            value.ty = value.ty.non_null().clone();
        } else if operation.is_webhook {
            let site = site_in(operation, "payload", words, schema_place(body, media_type));
            value =
                Ty::Named(self.add(Kind::Alias(value.ty), &Subschemas::default(), &site)).into();
        }
        let schema = media
            .schema
            .iter()
            .map(|it| Subschema::new(it, site.clone()));
        let mut hints = self.hints(&self.gather(&schema.collect::<Vec<_>>()));
        hints.examples.splice(..0, media.examples.clone());
        Some(RequestBody {
            value,
            required: body.required,
            media_type: concrete(media_type, format).into(),
            format,
            parts: parts(media),
            description: body.description.clone(),
            hints,
        })
    }

    pub(super) fn response(
        &mut self,
        body: &'a Body,
        status: &str,
        operation: &Operation,
    ) -> Response {
        let chosen = self
            .best_media_type(body)
            .filter(|_| operation.method != "HEAD");
        let Some((media_type, media, format)) = chosen else {
            return Response {
                payload: Payload::Empty,
                media_type: None,
                headers: body.headers.clone(),
            };
        };
        let is_text = matches!(essence(media_type).as_str(), "text/plain" | "text/html");
        let payload = if format == BodyFormat::Json {
            let words = response_words(status);
            let site = site_in(operation, status, &words, schema_place(body, media_type));
            let ty = self.media(media, &site).ty;
            // A redirect seldom has the body that it declares.
            if status.starts_with('3') {
                Payload::OptionalJson(ty)
            } else {
                Payload::Json(ty)
            }
        } else {
            // The alternatives see to a stream that is a success.
            let is_success = !operation.is_webhook && status.starts_with(['2', 'd']);
            if !is_success || framing(media_type).is_none() {
                self.warn_if_structured(body, media_type, media);
            }
            if is_text && !self.is_binary(media) {
                Payload::Text
            } else {
                Payload::Download
            }
        };
        let media_type = if format == BodyFormat::Json {
            concrete(media_type, format)
        } else {
            media_type
        };
        Response {
            payload,
            media_type: Some(media_type.into()),
            headers: body.headers.clone(),
        }
    }

    /// JSON if there is any, then multipart, then a form.
    pub(super) fn best_media_type(
        &self,
        body: &'a Body,
    ) -> Option<(&'a str, &'a Media, BodyFormat)> {
        let offers = body.content.iter();
        let offers = offers.map(|(name, media)| (name.as_str(), media, self.format(name, media)));
        let best = offers
            .clone()
            .min_by_key(|(name, media, format)| match format {
                BodyFormat::Json => (
                    0,
                    [
                        media.schema.is_none(),
                        essence(name) != JSON,
                        name.contains('*'),
                    ],
                ),
                BodyFormat::Multipart => (1, [false; 3]),
                BodyFormat::Form => (2, [false; 3]),
                BodyFormat::Raw => (3, [false; 3]),
            })?;
        let mut merge_patches = offers.filter(|(name, media, _)| {
            self.is_mistyped_patch(best.0, best.1)
                && name.contains("merge-patch+json")
                && self.has_same_schema(media, best.1)
        });
        merge_patches.next().or(Some(best))
    }

    /// A JSON Patch is a list, but Kubernetes gives it the object that its other patches have.
    pub(super) fn is_mistyped_patch(&self, media_type: &str, media: &'a Media) -> bool {
        essence(media_type) == "application/json-patch+json"
            && self.subschemas_of(media).is(JsonKind::Object)
    }

    pub(super) fn has_same_schema(&self, one: &'a Media, other: &'a Media) -> bool {
        // A schema that is shared has become a definition.
        let resolved = |schema: &'a Option<Schema>| {
            let schema = schema.as_ref()?;
            let key = schema.reference.as_ref();
            let definition = key.and_then(|key| self.document.schemas.get(key));
            Some(definition.map_or(schema, |it| &it.schema))
        };
        resolved(&one.schema) == resolved(&other.schema)
            && resolved(&one.item_schema) == resolved(&other.item_schema)
    }

    pub(super) fn format(&self, media_type: &str, media: &'a Media) -> BodyFormat {
        let is_string = || self.subschemas_of(media).is(JsonKind::String);
        match essence(media_type).as_str() {
            _ if self.is_binary(media) => BodyFormat::Raw,
            "multipart/form-data" => BodyFormat::Multipart,
            "application/x-www-form-urlencoded" if !is_string() => BodyFormat::Form,
            "*/*" if media.schema.is_some() && !is_string() => BodyFormat::Json,
            other if is_json(other) => BodyFormat::Json,
            _ => BodyFormat::Raw,
        }
    }

    pub(super) fn media(&mut self, media: &'a Media, site: &Site<'a>) -> Typed {
        self.taken_media.insert(media);
        match &media.schema {
            Some(schema) => self.lower(&[Subschema::new(schema, site.clone())], site),
            None => Ty::Json.into(),
        }
    }

    pub(super) fn subschemas_of(&self, media: &'a Media) -> Subschemas<'a> {
        let nowhere = |schema| Subschema::new(schema, Site::schema("", "", ""));
        let subschema = media.schema.as_ref().map(nowhere);
        self.gather(subschema.as_slice())
    }

    pub(super) fn is_binary(&self, media: &'a Media) -> bool {
        let schemas = self.subschemas_of(media);
        schemas.has_format("binary") && !schemas.has_properties()
    }

    /// Whether the document says more of it than that it is text or bytes.
    pub(super) fn is_structured(&self, media_type: &str, media: &'a Media) -> bool {
        essence(media_type).starts_with("multipart/") || self.subschemas_of(media).is_structural()
    }

    fn warn_if_structured(&mut self, body: &Body, media_type: &str, media: &'a Media) {
        self.taken_media.insert(media);
        if self.is_structured(media_type, media) {
            let message =
                format!("`{media_type}` is not modelled, so this body is passed as it is");
            self.warn(&schema_place(body, media_type), message);
        }
    }
}

pub(super) fn parts(media: &Media) -> Vec<Part> {
    let parts = media.encoding.iter().map(|(key, encoding)| Part {
        key: key.clone(),
        content_type: encoding.content_type.clone(),
        style: encoding.style,
        allow_reserved: encoding.allow_reserved,
    });
    parts.collect()
}

pub(super) fn schema_place(body: &Body, media_type: &str) -> String {
    body.place.clone() + &pointer_to(&["content", media_type, "schema"])
}

/// What to send or ask for where the document gives a range such as `*/*`.
fn concrete(media_type: &str, format: BodyFormat) -> &str {
    match format {
        BodyFormat::Json if media_type.contains('*') => JSON,
        _ if media_type.contains('*') => "application/octet-stream",
        _ => media_type,
    }
}

/// How the name of an inline response type ends.
fn response_words(status: &str) -> String {
    match status {
        "200" | "2XX" => "response".into(),
        "default" => "default response".into(),
        _ if status.starts_with('2') => format!("{} response", crate::text::status_words(status)),
        _ => crate::text::status_words(status),
    }
}
