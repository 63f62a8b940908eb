//! Replies that are a stream: what one event is, and how a request asks for them.

use super::alternatives::Content;
use super::schema::Lowerer;
use super::site::Edge;
use super::subschemas::{Subschema, Subschemas};
use crate::document::Kind as JsonKind;
use crate::model::{
    Docs, Framing, Kind, Location, Operation, Payload, RequestBody, Stream, Switch, Ty,
};
use crate::text::essence;

/// What documents call the boolean that asks for a stream.
const SWITCHES: [&str; 3] = ["stream", "streaming", "watch"];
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
    /// The first stream among the successes. It serves for any other with the same events, since
    /// the runtime goes by the `Content-Type`.
    pub(super) fn stream(
        &mut self,
        successes: &[Content<'a>],
        other_bodies: &[RequestBody],
        operation: &Operation,
    ) -> Option<Stream> {
        let streams = (successes.iter()).filter_map(|it| Some((*it, framing(it.media_type)?)));
        let (content, framing) = streams.clone().next()?;
        for (other, _) in streams {
            if self.has_same_schema(other.media, content.media) {
                self.taken_media.insert(other.media);
                self.typed_streams.insert(other.media);
            }
        }
        Some(Stream {
            media_type: content.media_type.into(),
            framing,
            event: self.event(content, framing, operation),
            switch: self.switch(operation, other_bodies, content.media_type),
        })
    }

    /// Documents give the schema of an event in three ways: as `itemSchema`, as `schema`, or as the
    /// items of a `schema` that is a list.
    fn event(&mut self, content: Content<'a>, framing: Framing, operation: &Operation) -> Payload {
        let (media, site) = (content.media, content.site(operation, "stream", "event"));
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
            let place = content.place();
            let place = match place.strip_suffix("schema") {
                Some(media) if content.media.item_schema.is_some() => format!("{media}itemSchema"),
                _ => place,
            };
            self.warn(&place, message);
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

    fn switch(
        &self,
        operation: &Operation,
        other_bodies: &[RequestBody],
        stream_type: &str,
    ) -> Option<Switch> {
        let reads_json = (operation.responses.iter()).any(|(status, it)| {
            status.starts_with('2')
                && it.payload.ty().is_some()
                && it.media_type.as_deref() != Some(stream_type)
        });
        let switch = |key: &String, ty: &Ty, docs: &Docs, parameter| {
            (SWITCHES.contains(&key.to_lowercase().as_str()) && *ty.non_null() == Ty::Bool).then(
                || Switch {
                    key: key.clone(),
                    parameter,
                    needs_turning_off: reads_json && docs.default.as_deref() == Some("true"),
                },
            )
        };
        let bodies = operation
            .body
            .iter()
            .chain(other_bodies)
            .map(|it| &it.value.ty);
        let forms = bodies.flat_map(|ty| match self.types.kind(ty) {
            Some(Kind::Union(union)) => union.variants.iter().map(|it| &it.value.ty).collect(),
            _ => vec![ty],
        });
        let objects = forms.filter_map(|ty| self.types.as_struct(ty));
        let mut fields = objects.flat_map(|it| &it.fields);
        let parameters = operation.parameters.iter().enumerate();
        let mut in_query = parameters.filter(|(_, it)| it.location == Location::Query);
        (fields.find_map(|it| switch(&it.key, &it.value.ty, &it.docs, None))).or_else(|| {
            in_query.find_map(|(at, it)| switch(&it.key, &it.value.ty, &it.docs, Some(at)))
        })
    }
}
