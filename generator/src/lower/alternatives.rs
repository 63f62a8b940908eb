//! The media types of an operation that its plain call does not use.
//!
//! They are lowered after all else, and their types are named apart, so that they change no other.

use indexmap::IndexMap;

use super::content::{parts, schema_place};
use super::schema::Lowerer;
use super::site::Site;
use crate::document::{Body, Endpoint, Kind as JsonKind, Media};
use crate::model::{
    Alternatives, BodyFormat, Operation, OtherReply, Payload, RequestBody, Ty, Typed,
};
use crate::text::{essence, is_json, media_words};

/// One media type of a body.
#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    pub body: &'a Body,
    pub media_type: &'a str,
    pub media: &'a Media,
    /// The body's media type that the plain call uses.
    pub plain: (&'a str, &'a Media),
}

impl<'a> Content<'a> {
    pub fn place(self) -> String {
        schema_place(self.body, self.media_type)
    }

    /// The site of its schema, whose name is made of the operation's, `qualifier` and `noun`.
    pub fn site(self, operation: &Operation, qualifier: &str, noun: &str) -> Site<'a> {
        let id = format!("{} {noun} {}", operation.key, self.media_type);
        let name = format!("{} {qualifier}", operation.id);
        Site::endpoint(id, &name, noun, self.place())
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn contents(&self, bodies: impl IntoIterator<Item = &'a Body>) -> Vec<Content<'a>> {
        let mut contents = Vec::new();
        for body in bodies {
            if let Some((plain_type, plain, _)) = self.best_media_type(body) {
                contents.extend(body.content.iter().map(|(media_type, media)| Content {
                    body,
                    media_type,
                    media,
                    plain: (plain_type, plain),
                }));
            }
        }
        contents
    }

    pub(super) fn alternatives(
        &mut self,
        endpoint: &'a Endpoint,
        operation: &Operation,
    ) -> Alternatives {
        let mut bodies = Vec::new();
        for content in self.contents(&endpoint.body) {
            if self.is_alternative(content) {
                bodies.push(self.other_body(content, operation));
            }
        }
        let successes = self.contents(successes(endpoint));
        let stream = self.stream(&successes, &bodies, operation);
        let mut replies = IndexMap::<&str, (&Media, OtherReply)>::new();
        for content in successes {
            // One method serves every status, so a status with another model is left to be reported.
            match replies.get(content.media_type) {
                Some((media, reply))
                    if reply.payload.ty().is_none()
                        || self.has_same_schema(media, content.media) =>
                {
                    self.taken_media.insert(content.media);
                }
                None if self.is_alternative(content) || self.may_be_any_file(content) => {
                    let reply = self.other_reply(content, operation);
                    replies.insert(content.media_type, (content.media, reply));
                }
                _ => {}
            }
        }
        Alternatives {
            bodies,
            replies: replies.into_values().map(|it| it.1).collect(),
            stream,
        }
    }

    /// Takes it if it is left over, and says whether it needs a method.
    fn is_alternative(&mut self, content: Content<'a>) -> bool {
        self.taken_media.insert(content.media) && !self.is_needless(content)
    }

    /// The plain call reads `*/*` with the schema `{}` as JSON, though it could be anything.
    fn may_be_any_file(&self, content: Content<'a>) -> bool {
        let schemas = self.subschemas_of(content.media);
        content.media_type == "*/*"
            && content.media.schema.is_some()
            && schemas.kinds().is_none()
            && !schemas.is_structural()
    }

    /// Whether the configuration ignores it, or it is another name for the body's plain JSON.
    /// ASP.NET, for one, lists each body under several.
    pub(super) fn is_needless(&self, content: Content<'a>) -> bool {
        let name = essence(content.media_type);
        let ignored = &self.settings.document.ignored_media_types;
        let (plain_type, plain) = content.plain;
        let is_synonym = || {
            let is_json = self.format(&name, content.media) == BodyFormat::Json
                || (name == "text/plain" && !self.subschemas_of(plain).is(JsonKind::String));
            is_json && !name.contains("merge-patch") && self.has_same_schema(content.media, plain)
        };
        ignored.iter().any(|it| essence(it) == name)
            || (essence(plain_type) == "application/json" && is_synonym())
    }

    fn other_body(&mut self, content: Content<'a>, operation: &Operation) -> RequestBody {
        let Content {
            body,
            media_type,
            media,
            ..
        } = content;
        let schemas = self.subschemas_of(media);
        let is_container = schemas.is(JsonKind::Object) || schemas.is(JsonKind::Array);
        // JSON is YAML too.
        let format = if essence(media_type).ends_with("yaml") && is_container {
            BodyFormat::Json
        } else {
            self.format(media_type, media)
        };
        let value = if format == BodyFormat::Raw {
            self.warn_of_raw(content);
            Ty::Upload.into()
        } else if self.is_mistyped_patch(media_type, media) {
            Ty::List(Box::new(Ty::Json)).into()
        } else {
            self.other_value(content, operation, "request")
        };
        RequestBody {
            hints: Default::default(),
            value: Typed {
                ty: value.ty.non_null().clone(),
                ..value
            },
            required: true,
            // An `Upload` finds its own media type within a range.
            media_type: media_type.into(),
            format,
            parts: parts(media),
            description: body.description.clone(),
        }
    }

    fn other_reply(&mut self, content: Content<'a>, operation: &Operation) -> OtherReply {
        let Content {
            media_type, media, ..
        } = content;
        let essence = essence(media_type);
        let is_text =
            essence.starts_with("text/") || essence.ends_with("xml") || essence.ends_with("yaml");
        let mut plain = operation.responses.values();
        let payload = if is_json(media_type) && !self.is_binary(media) {
            Payload::Json(self.other_value(content, operation, "response").ty)
        } else {
            self.warn_of_raw(content);
            // The transport leaves the body unread where the plain call is a download.
            let is_buffered = !plain.any(|it| it.payload == Payload::Download);
            if is_text && is_buffered && !self.is_binary(media) {
                Payload::Text
            } else {
                Payload::Download
            }
        };
        OtherReply {
            media_type: media_type.into(),
            payload,
        }
    }

    /// Its type, which is that of the plain call if the schema is written out twice.
    fn other_value(&mut self, content: Content<'a>, operation: &Operation, noun: &str) -> Typed {
        let site = content.site(operation, &media_words(content.media_type), noun);
        let twin = Some(content.plain.1).filter(|it| self.has_same_schema(content.media, it));
        self.media(twin.unwrap_or(content.media), &site)
    }

    /// A document that has such a media type has it everywhere, so one warning speaks for all.
    fn warn_of_raw(&mut self, content: Content<'a>) {
        let media_type = content.media_type;
        if self.is_structured(media_type, content.media) && self.raw_media_types.insert(media_type)
        {
            let message = format!(
                "`{media_type}` is not modelled, here or in any other body, so its own method passes it as it is; `document.ignored_media_types` leaves it out"
            );
            self.warn(&content.place(), message);
        }
    }
}

/// `default` is the success of an operation that declares none.
fn successes(endpoint: &Endpoint) -> impl Iterator<Item = &Body> {
    let has_success = (endpoint.responses.keys()).any(|it| it.starts_with(['2', '3']));
    let responses = endpoint.responses.iter().filter(move |(status, _)| {
        endpoint.method != "HEAD"
            && (status.starts_with('2') || (*status == "default" && !has_success))
    });
    responses.map(|(_, body)| body)
}
