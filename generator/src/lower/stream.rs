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
pub(super) fn framing(media_type: &str) -> Option<Framing> {
    let essence = essence(media_type);
    let subtype = essence.rsplit(['/', '+']).next().unwrap_or_default();
    // As in `application/x-stream+json` and `application/vnd.acme.nd+json`.
    let qualifier = essence
        .strip_suffix("+json")
        .and_then(|it| it.rsplit(['/', '.', '-']).next());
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
    pub(super) fn event(
        &mut self,
        content: Content<'a>,
        framing: Framing,
        operation: &Operation,
    ) -> Payload {
        let (media, site) = (
            content.media,
            content.qualified_site(operation, "stream", "event"),
        );
        let is_item = media.item_schema.is_some();
        let written = [&media.data_schema, &media.item_schema, &media.schema];
        let written = written.into_iter().flatten().next();
        let mut given = Vec::from_iter(written.map(|it| Subschema::new(it, site.clone())));
        if media.data_schema.is_some() {
            return Payload::Json(self.declared(&given).ty);
        }
        if !is_item && self.gather(&given).is(JsonKind::Array) {
            given = self.gather(&given).inner(&Edge::Item);
        }
        let schemas = self.gather(&given);
        if framing == Framing::ServerSent {
            return self.server_sent_event(content, given, &schemas);
        }
        Payload::Json(if content.media_type.contains("stream=watch") {
            self.watch_event(&given, &schemas)
        } else if !is_item && schemas.is(JsonKind::String) {
            // That describes the whole body.
            Ty::Json
        } else {
            self.declared(&given).ty
        })
    }

    /// The schema may be that of the data, or that of the whole event:
    ///
    /// ```yaml
    /// properties: { event: { type: string }, data: { $ref: Word } }
    /// ```
    fn server_sent_event(
        &mut self,
        content: Content<'a>,
        mut given: Vec<Subschema<'a>>,
        schemas: &Subschemas<'a>,
    ) -> Payload {
        let is_whole_event = |schemas: &Subschemas<'a>| {
            let properties = schemas.properties();
            properties.keys().all(|key| EVENT_FIELDS.contains(key))
                && properties.contains_key("data")
                && (properties.len() > 1
                    || schemas.any(|it| it.required.iter().any(|key| key == "data"))
                    || content.media.item_schema.is_some())
        };
        let mut branches = schemas.0.iter().flat_map(Subschema::branches).peekable();
        if branches.peek().is_some()
            && branches.all(|it| is_whole_event(&self.gather(&schemas.and(&it))))
        {
            let message = "the data of these events has several forms, often told by `name()`, so it is given as text";
            let has_items = content.media.item_schema.is_some();
            let key = if has_items { "itemSchema" } else { "schema" };
            self.warn(&format!("{}/{key}", content.place()), message);
            return Payload::Text;
        }
        if is_whole_event(schemas) {
            given = schemas.inner(&Edge::Property("data"));
        }
        let data = self.gather(&given);
        if data.is(JsonKind::String) || (data.kinds().is_none() && !data.is_structural()) {
            return Payload::Text;
        }
        Payload::Json(self.declared(&given).ty)
    }

    /// Kubernetes declares the watch of a list with the list's schema, and sends `WatchEvent`s.
    fn watch_event(&mut self, given: &[Subschema<'a>], schemas: &Subschemas<'a>) -> Ty {
        if schemas.properties().contains_key("object") {
            return self.declared(given).ty;
        }
        let mut keys = self.document.schemas.keys();
        let key = keys.find(|it| it.ends_with("WatchEvent"));
        key.map_or(Ty::Json, |key| self.definition(key).ty)
    }
}
