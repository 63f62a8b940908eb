//! The media types of a request body or a response: their order, and the format of each.

use super::schema::Lowerer;
use super::site::{Link, Site};
use super::subschemas::{Subschema, Subschemas};
use crate::document::{Body, Kind as JsonKind, Media, Schema, pointer_to};
use crate::model::{BodyFormat, Operation, Typed};
use crate::text::{essence, is_json, media_words};

const JSON: &str = "application/json";

/// One media type of a body.
pub struct Content<'a> {
    /// `request`, or the status of a response.
    pub role: &'a str,
    pub body: &'a Body,
    pub media_type: &'a str,
    /// The media type without its parameters, in lower case.
    pub essence: String,
    pub media: &'a Media,
    pub schemas: Subschemas<'a>,
    pub format: BodyFormat,
    /// Its `schema` and `itemSchema` with a reference followed, to compare it with another's.
    pub written: [Option<&'a Schema>; 2],
    /// Whether the plain call uses it.
    pub is_plain: bool,
    /// The media type that the plain call uses, if that has the same schema.
    pub twin: Option<&'a Media>,
    /// Whether the configuration ignores it, or it is another name for the body's plain JSON.
    /// ASP.NET, for one, lists each body under several.
    pub is_needless: bool,
}

impl<'a> Content<'a> {
    /// The JSON pointer to it, followed by `rest`.
    pub fn place(&self, rest: &str) -> String {
        self.body.place.clone() + &pointer_to(&["content", self.media_type]) + rest
    }

    /// A site that is named after the operation, `qualifier` and `noun`.
    pub fn qualified_site(&self, operation: &Operation, qualifier: &str, noun: &str) -> Site<'a> {
        let id = format!("{} {noun} {}", operation.key, self.media_type);
        let name = format!("{} {qualifier}", operation.id);
        Link::endpoint(&id, &name, noun, &self.place("/schema"))
    }

    /// What to send or ask for. JSON under a range such as `*/*` goes as plain JSON.
    pub fn concrete_type(&self) -> String {
        let is_json_range = self.format == BodyFormat::Json && self.media_type.contains('*');
        if is_json_range { JSON } else { self.media_type }.into()
    }

    /// A JSON Patch is a list, but Kubernetes gives it the object that its other patches have.
    pub fn is_mistyped_patch(&self) -> bool {
        self.essence == "application/json-patch+json" && self.schemas.is(JsonKind::Object)
    }
}

impl<'a> Lowerer<'a> {
    /// The body's media types, with the plain one first and the rest in the document's order.
    pub fn contents(&self, body: &'a Body, role: &'a str) -> Vec<Content<'a>> {
        // A schema that is shared has become a definition.
        let target = |schema: &Schema| self.document.schemas.get(schema.reference.as_ref()?);
        let followed = |schema| target(schema).map_or(schema, |target| &target.schema);
        let mut contents = Vec::new();
        for (media_type, media) in &body.content {
            let essence = essence(media_type);
            let schemas = self.gather(media.schema.as_deref(), Site::default());
            let written = [&media.schema, &media.item_schema].map(Option::as_deref);
            // Each starts as it is if it turns out to be the plain one.
            contents.push(Content {
                role,
                body,
                media_type,
                format: format_of(&essence, &schemas),
                essence,
                media,
                schemas,
                written: written.map(|own| own.map(followed)),
                is_plain: true,
                twin: Some(media),
                is_needless: false,
            });
        }
        let Some(plain) = plain_position(&contents).map(|at| contents.remove(at)) else {
            return contents;
        };
        let ignored = &self.settings.document.ignored_media_types;
        for content in &mut contents {
            content.is_plain = false;
            content.twin = (content.written == plain.written).then_some(plain.media);
            let is_json = content.format == BodyFormat::Json
                || (content.essence == "text/plain" && !plain.schemas.is(JsonKind::String));
            let is_synonym =
                is_json && plain.essence == JSON && !content.essence.contains("merge-patch");
            content.is_needless = (is_synonym && content.twin.is_some())
                || ignored.iter().any(|name| essence(name) == content.essence);
        }
        contents.insert(0, plain);
        contents
    }

    /// All that applies to a value whose schema stands in an operation.
    pub fn gather(&self, schema: Option<&'a Schema>, site: Site<'a>) -> Subschemas<'a> {
        let given = schema.map(|schema| Subschema::new(self.document, schema, site));
        Subschemas::gather(given.as_slice())
    }

    /// The type of its schema. A schema that is written out again for another media type is one
    /// type, whose name ends in `words`. Any other is named after its media type.
    pub fn value_of(&mut self, content: &Content<'a>, operation: &Operation, words: &str) -> Typed {
        let role = content.role;
        let noun = if role == "request" { role } else { "response" };
        let site = match content.twin {
            Some(_) => site_in(operation, role, words, &content.place("/schema")),
            None => content.qualified_site(operation, &media_words(content.media_type), noun),
        };
        let media = content.twin.unwrap_or(content.media);
        self.lower(&self.gather(media.schema.as_deref(), site))
    }

    /// Warns of content that is passed as text or bytes, if the document says more of it than that.
    pub fn warn_of_raw(&mut self, content: &Content<'a>) {
        let says_more =
            content.essence.starts_with("multipart/") || content.schemas.is_structural();
        let consequence = if says_more && content.is_plain {
            "so this body is passed as it is"
        } else if says_more && self.raw_media_types.insert(content.media_type) {
            // A document that offers XML beside JSON does so everywhere, so one warning is enough.
            "here or in any other body, so its own method passes it as it is; `document.ignored_media_types` leaves it out"
        } else {
            return;
        };
        let message = format!("`{}` is not modelled, {consequence}", content.media_type);
        self.warn(&content.place("/schema"), message);
    }

    /// Warns of content that no method uses, unless it adds nothing to the plain media type.
    pub fn warn_of_unused(&mut self, content: &Content<'a>) {
        let name = content.media_type;
        let is_notation =
            (is_json(name) && !name.contains("stream")) || content.essence.ends_with("xml");
        let is_same = content.media.schema.is_none() || content.twin.is_some();
        if content.is_needless || (is_notation && is_same) {
            return self.warn_of_items(content);
        }
        let cause = "is not typed; the call uses another media type of this body";
        self.warn(&content.place(""), format!("`{name}` {cause}"));
    }

    /// Warns of the `itemSchema` of content that is not read as a stream.
    pub fn warn_of_items(&mut self, content: &Content<'a>) {
        if content.media.item_schema.is_some() {
            let message = "the items of this stream are not typed, so it is passed as it is";
            self.warn(&content.place("/itemSchema"), message);
        }
    }
}

fn format_of(essence: &str, schemas: &Subschemas) -> BodyFormat {
    let is_string = schemas.is(JsonKind::String);
    match essence {
        _ if is_binary(schemas) => BodyFormat::Raw,
        "multipart/form-data" => BodyFormat::Multipart,
        "application/x-www-form-urlencoded" if !is_string => BodyFormat::Form,
        "*/*" if !schemas.parts.is_empty() && !is_string => BodyFormat::Json,
        other if is_json(other) => BodyFormat::Json,
        _ => BodyFormat::Raw,
    }
}

/// JSON if there is any, then multipart, then a form.
fn plain_position(contents: &[Content]) -> Option<usize> {
    let (position, best) = contents.iter().enumerate().min_by_key(|(_, own)| {
        let is_range = own.media_type.contains('*');
        let flaws = [own.media.schema.is_none(), own.essence != JSON, is_range];
        let is_json = own.format == BodyFormat::Json;
        (own.format, is_json.then_some(flaws))
    })?;
    let is_twin = |other: &Content| best.is_mistyped_patch() && other.written == best.written;
    let fits = |other: &Content| is_twin(other) && other.media_type.contains("merge-patch+json");
    contents.iter().position(fits).or(Some(position))
}

pub fn is_binary(schemas: &Subschemas) -> bool {
    schemas.has_format("binary") && !schemas.has_properties()
}

/// The site of a schema that stands in an operation. `role` is as in `Operation::uses`.
pub fn site_in<'a>(operation: &Operation, role: &str, words: &str, place: &str) -> Site<'a> {
    let id = format!("{} {} {role}", operation.method, operation.path);
    Link::endpoint(&id, &operation.id, words, place)
}
