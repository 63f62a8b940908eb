//! The media types of a request body or a response: their order, and the format of each.

use super::schema::Lowerer;
use super::site::Site;
use super::subschemas::{Subschema, Subschemas};
use crate::document::{Body, Kind as JsonKind, Media, Schema, pointer_to};
use crate::model::{BodyFormat, Operation, Ty, Typed};
use crate::text::{essence, is_json, media_words};

pub(super) const JSON: &str = "application/json";

/// One media type of a body.
#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    pub body: &'a Body,
    pub media_type: &'a str,
    pub media: &'a Media,
    pub format: BodyFormat,
    /// The media type of the same body that the plain call uses.
    pub plain: (&'a str, &'a Media),
}

impl<'a> Content<'a> {
    pub fn is_plain(self) -> bool {
        std::ptr::eq(self.media, self.plain.1)
    }

    pub fn place(self) -> String {
        self.body.place.clone() + &pointer_to(&["content", self.media_type])
    }

    pub fn schema_place(self) -> String {
        self.place() + "/schema"
    }

    /// A site that is named after the operation, `qualifier` and `noun`.
    pub fn qualified_site(self, operation: &Operation, qualifier: &str, noun: &str) -> Site<'a> {
        let id = format!("{} {noun} {}", operation.key, self.media_type);
        let name = format!("{} {qualifier}", operation.id);
        Site::endpoint(id, &name, noun, self.schema_place())
    }

    /// What to send or ask for. JSON under a range such as `*/*` goes as plain JSON.
    pub fn concrete_type(self) -> String {
        let is_json_range = self.format == BodyFormat::Json && self.media_type.contains('*');
        if is_json_range { JSON } else { self.media_type }.into()
    }
}

impl<'a> Lowerer<'a> {
    /// The body's media types, with the plain one first and the rest in the document's order.
    pub(super) fn contents(&self, body: &'a Body) -> Vec<Content<'a>> {
        let Some(plain) = self.plain_media_type(body) else {
            return Vec::new();
        };
        let contents = body.content.iter().map(|(media_type, media)| Content {
            body,
            media_type,
            media,
            format: self.format(media_type, media),
            plain,
        });
        let mut contents: Vec<_> = contents.collect();
        contents.sort_by_key(|content| !content.is_plain());
        contents
    }

    /// JSON if there is any, then multipart, then a form.
    fn plain_media_type(&self, body: &'a Body) -> Option<(&'a str, &'a Media)> {
        let mut offers = (body.content.iter()).map(|(name, media)| (name.as_str(), media));
        let (name, media) = offers.clone().min_by_key(|&(name, media)| {
            let format = self.format(name, media);
            let flaws = [
                media.schema.is_none(),
                essence(name) != JSON,
                name.contains('*'),
            ];
            (format, (format == BodyFormat::Json).then_some(flaws))
        })?;
        let merge_patch = offers.find(|(other_name, other)| {
            self.is_mistyped_patch(name, media)
                && other_name.contains("merge-patch+json")
                && self.has_same_schema(other, media)
        });
        merge_patch.or(Some((name, media)))
    }

    fn format(&self, media_type: &str, media: &'a Media) -> BodyFormat {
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

    /// Whether the configuration ignores it, or it is another name for the body's plain JSON.
    /// ASP.NET, for one, lists each body under several.
    pub(super) fn is_needless(&self, content: Content<'a>) -> bool {
        let name = essence(content.media_type);
        let ignored = &self.settings.document.ignored_media_types;
        let (plain_type, plain) = content.plain;
        let is_synonym = || {
            let is_json = content.format == BodyFormat::Json
                || (name == "text/plain" && !self.subschemas_of(plain).is(JsonKind::String));
            is_json && !name.contains("merge-patch") && self.has_same_schema(content.media, plain)
        };
        ignored.iter().any(|ignored| essence(ignored) == name)
            || (essence(plain_type) == JSON && is_synonym())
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
            Some(definition.map_or(schema, |definition| &definition.schema))
        };
        resolved(&one.schema) == resolved(&other.schema)
            && resolved(&one.item_schema) == resolved(&other.item_schema)
    }

    /// The type of its schema. An inline type is named after `plain_site` in the plain media type,
    /// and after the media type and `noun` in any other.
    pub(super) fn value_of(
        &mut self,
        content: Content<'a>,
        operation: &Operation,
        plain_site: Site<'a>,
        noun: &str,
    ) -> Typed {
        // A schema that is written out again for another media type is one type.
        let (media, site) = if self.has_same_schema(content.media, content.plain.1) {
            (content.plain.1, plain_site)
        } else {
            let words = media_words(content.media_type);
            (
                content.media,
                content.qualified_site(operation, &words, noun),
            )
        };
        match &media.schema {
            Some(schema) => self.lower(&[Subschema::new(schema, site.clone())], &site),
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

    /// Warns of content that is passed as text or bytes, if the document says more of it than that.
    pub(super) fn warn_of_raw(&mut self, content: Content<'a>) {
        let media_type = content.media_type;
        if !essence(media_type).starts_with("multipart/")
            && !self.subschemas_of(content.media).is_structural()
        {
            return;
        }
        let consequence = if content.is_plain() {
            "so this body is passed as it is"
        } else if self.raw_media_types.insert(media_type) {
            // A document that offers XML beside JSON does so everywhere, so one warning is enough.
            "here or in any other body, so its own method passes it as it is; `document.ignored_media_types` leaves it out"
        } else {
            return;
        };
        let message = format!("`{media_type}` is not modelled, {consequence}");
        self.warn(&content.schema_place(), message);
    }

    /// Warns of content that no method uses, unless it adds nothing to the plain media type.
    pub(super) fn warn_of_unused(&mut self, content: Content<'a>) {
        let (media_type, media) = (content.media_type, content.media);
        let is_other_notation = ((is_json(media_type) && !media_type.contains("stream"))
            || essence(media_type).ends_with("xml"))
            && (media.schema.is_none() || self.has_same_schema(media, content.plain.1));
        if is_other_notation || self.is_needless(content) {
            return self.warn_of_items(content);
        }
        let message =
            format!("`{media_type}` is not typed; the call uses another media type of this body");
        self.warn(&content.place(), message);
    }

    /// Warns of the `itemSchema` of content that is not read as a stream.
    pub(super) fn warn_of_items(&mut self, content: Content<'a>) {
        if content.media.item_schema.is_some() {
            let message = "the items of this stream are not typed, so it is passed as it is";
            self.warn(&(content.place() + "/itemSchema"), message);
        }
    }
}

/// The site of a schema that stands in an operation. `role` is as in `Operation::uses`.
pub(super) fn site_in<'a>(
    operation: &Operation,
    role: &str,
    words: &str,
    place: String,
) -> Site<'a> {
    let id = format!("{} {} {role}", operation.method, operation.path);
    Site::endpoint(id, &operation.id, words, place)
}
