//! Bodies: which of the media types to use, and as what type.

use super::facets::{Facet, Facets};
use super::operation::site_in;
use super::schema::Lowerer;
use super::site::Site;
use crate::document::{Body, Kind as JsonKind, Media, pointer_to};
use crate::model::{BodyFormat, Operation, Part, Payload, RequestBody, Response, Ty, Typed};

const JSON: &str = "application/json";

/// A media type without its parameters, in lower case.
fn essence(media_type: &str) -> String {
    media_type
        .split(';')
        .next()
        .unwrap_or_default()
        .trim()
        .to_lowercase()
}

pub(super) fn is_json(media_type: &str) -> bool {
    let essence = essence(media_type);
    essence.ends_with("/json") || essence.ends_with("+json")
}

/// A body in one of its media types.
struct Offer<'a> {
    media_type: &'a str,
    media: &'a Media,
    format: BodyFormat,
}

impl<'a> Lowerer<'a> {
    pub(super) fn request_body(
        &mut self,
        body: &'a Body,
        operation: &Operation,
    ) -> Option<RequestBody> {
        let Offer {
            media_type,
            media,
            format,
        } = self.best_offer(body)?;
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
            value = Ty::Named(self.alias(value.ty, &Facets(Vec::new()), &site)).into();
        }
        let parts = media.encoding.iter().map(|(key, encoding)| Part {
            key: key.clone(),
            content_type: encoding.content_type.clone(),
            style: encoding.style,
        });
        Some(RequestBody {
            value,
            required: body.required,
            media_type: concrete(media_type, format).into(),
            format,
            parts: parts.collect(),
            description: body.description.clone(),
        })
    }

    pub(super) fn response(
        &mut self,
        body: &'a Body,
        status: &str,
        operation: &Operation,
    ) -> Response {
        let Some(Offer {
            media_type,
            media,
            format,
        }) = self.best_offer(body).filter(|_| operation.method != "HEAD")
        else {
            return Response {
                payload: Payload::Empty,
                media_type: None,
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
            self.warn_if_structured(body, media_type, media);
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
        }
    }

    /// JSON if there is any, then multipart, then a form.
    fn best_offer(&self, body: &'a Body) -> Option<Offer<'a>> {
        let offers = body.content.iter().map(|(media_type, media)| Offer {
            media_type,
            media,
            format: self.format(media_type, media),
        });
        offers.min_by_key(|offer| match offer.format {
            BodyFormat::Json => (
                0,
                offer.media.schema.is_none(),
                essence(offer.media_type) != JSON,
                offer.media_type.contains('*'),
            ),
            BodyFormat::Multipart => (1, false, false, false),
            BodyFormat::Form => (2, false, false, false),
            BodyFormat::Raw => (3, false, false, false),
        })
    }

    fn format(&self, media_type: &str, media: &'a Media) -> BodyFormat {
        let is_string = || {
            self.facets_of(media)
                .kinds()
                .is_some_and(|kinds| kinds == [JsonKind::String])
        };
        match essence(media_type).as_str() {
            _ if self.is_binary(media) => BodyFormat::Raw,
            "multipart/form-data" => BodyFormat::Multipart,
            "application/x-www-form-urlencoded" if !is_string() => BodyFormat::Form,
            "*/*" if media.schema.is_some() && !is_string() => BodyFormat::Json,
            other if is_json(other) => BodyFormat::Json,
            _ => BodyFormat::Raw,
        }
    }

    fn media(&mut self, media: &'a Media, site: &Site<'a>) -> Typed {
        match &media.schema {
            Some(schema) => self.lower(&[Facet::new(schema, site.clone())], site),
            None => Ty::Json.into(),
        }
    }

    fn facets_of(&self, media: &'a Media) -> Facets<'a> {
        let facet = media
            .schema
            .as_ref()
            .map(|schema| Facet::new(schema, Site::schema("", "", "")));
        self.gather(facet.as_slice())
    }

    fn is_binary(&self, media: &'a Media) -> bool {
        let facets = self.facets_of(media);
        facets.any(|schema| schema.format.as_deref() == Some("binary"))
            && !facets.any(|it| !it.properties.is_empty())
    }

    fn warn_if_structured(&mut self, body: &Body, media_type: &str, media: &'a Media) {
        let has_parts = essence(media_type).starts_with("multipart/");
        if has_parts || self.facets_of(media).0.iter().any(Facet::is_structural) {
            let message =
                format!("`{media_type}` is not modelled, so this body is passed as it is");
            self.warn(&schema_place(body, media_type), message);
        }
    }
}

fn schema_place(body: &Body, media_type: &str) -> String {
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
        _ if status.starts_with('2') => format!("{} response", crate::naming::status_words(status)),
        _ => crate::naming::status_words(status),
    }
}
