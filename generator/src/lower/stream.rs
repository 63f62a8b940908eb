//! Replies that are a stream: how they are split, and what one event is.

use super::content::Content;
use super::schema::Lowerer;
use super::site::Edge;
use super::subschemas::{Subschema, Subschemas};
use crate::document::Kind as JsonKind;
use crate::model::{Framing, Operation, Payload, Ty};
use crate::text::essence;

/// The parts of a server-sent event.
const EVENT_FIELDS: [&str; 5] = ["data", "event", "id", "retry", "comment"];

/// How a stream of this media type is split, if it is one.
pub fn framing(media_type: &str) -> Option<Framing> {
    let essence = essence(media_type);
    let subtype = essence.rsplit(['/', '+']).next().unwrap_or_default();
    // As in `application/x-stream+json` and `application/vnd.acme.nd+json`.
    let qualifier =
        (essence.strip_suffix("+json")).and_then(|name| name.rsplit(['/', '.', '-']).next());
    let names_a_stream = matches!(qualifier, Some("stream" | "jsonl" | "nd"));
    match subtype.trim_start_matches("x-") {
        "event-stream" if essence.starts_with("text/") => Some(Framing::ServerSent),
        "ndjson" | "jsonl" | "jsonlines" | "json-lines" | "ldjson" => Some(Framing::JsonLines),
        "json-seq" | "json-stream" => Some(Framing::JsonValues),
        "json" if names_a_stream || media_type.contains("stream=") => Some(Framing::JsonValues),
        _ => None,
    }
}

impl<'a> Lowerer<'a> {
    /// Documents give the schema of an event in three ways: as `itemSchema`, as `schema`, or as the
    /// items of a `schema` that is a list.
    pub fn event(&mut self, content: &Content<'a>, by: Framing, operation: &Operation) -> Payload {
        let media = content.media;
        let site = content.qualified_site(operation, "stream", "event");
        let written = [&media.data_schema, &media.item_schema, &media.schema];
        let mut schemas = self.gather(written.into_iter().find_map(Option::as_deref), site);
        if media.data_schema.is_some() {
            return Payload::Json(self.lower(&schemas).ty);
        }
        let is_item = media.item_schema.is_some();
        if !is_item && schemas.is(JsonKind::Array) {
            schemas = schemas.inner(Edge::Item);
        }
        if by == Framing::ServerSent {
            return self.server_sent_event(content, schemas);
        }
        // Kubernetes declares the watch of a list with the list's schema, and sends `WatchEvent`s.
        let is_watch = content.media_type.contains("stream=watch");
        if is_watch && !schemas.properties().contains_key("object") {
            let key = (self.document.schemas.keys()).find(|key| key.ends_with("WatchEvent"));
            Payload::Json(key.map_or(Ty::Json, |key| self.definition(key).ty))
        } else if !is_item && schemas.is(JsonKind::String) {
            // That describes the whole body.
            Payload::Json(Ty::Json)
        } else {
            Payload::Json(self.lower(&schemas).ty)
        }
    }

    /// The schema may be that of the data, or that of the whole event:
    ///
    /// ```yaml
    /// properties: { event: { type: string }, data: { $ref: Word } }
    /// ```
    fn server_sent_event(&mut self, content: &Content<'a>, mut data: Subschemas<'a>) -> Payload {
        let is_item = content.media.item_schema.is_some();
        let is_whole_event = |schemas: &Subschemas<'a>| {
            let properties = schemas.properties();
            properties.keys().all(|key| EVENT_FIELDS.contains(key))
                && properties.contains_key("data")
                && (is_item || properties.len() > 1 || schemas.required().contains("data"))
        };
        let forms = data.branches();
        let is_whole = |form: &Subschema<'a>| is_whole_event(&data.and(&form.gather()));
        if !forms.is_empty() && forms.iter().all(is_whole) {
            let message = "the data of these events has several forms, often told by `name()`, so it is given as text";
            let key = if is_item { "/itemSchema" } else { "/schema" };
            self.warn(&content.place(key), message);
            return Payload::Text;
        }
        if is_whole_event(&data) {
            data = data.inner(Edge::Property("data"));
        }
        if data.is(JsonKind::String) || data.is_anything() {
            return Payload::Text;
        }
        Payload::Json(self.lower(&data).ty)
    }
}
