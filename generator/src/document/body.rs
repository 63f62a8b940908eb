//! Reads request bodies and responses.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use openapiv3::{QueryStyle, StatusCode};
use serde::Deserialize;
use serde_json::Value;

use super::definitions::Definitions;
use super::examples::examples;
use super::node::{Node, is_extension};
use super::parsed::{Body, Media, Part, Schema, Style};
use super::rule::rule_of;
use crate::text::{essence, is_json};

impl<'a> Definitions<'a> {
    pub fn responses(&mut self, node: &Node<'a>) -> BTreeMap<String, Body> {
        let mut responses = BTreeMap::new();
        for (key, response) in node.entries() {
            let status = match StatusCode::deserialize(Value::from(key)) {
                Ok(status @ (StatusCode::Code(_) | StatusCode::Range(1..=5))) => status.to_string(),
                _ if key.eq_ignore_ascii_case("default") => "default".into(),
                _ if is_extension(key) => continue,
                _ => {
                    let expected = "a status, a range such as 4XX, or `default`";
                    response.warn(format!("`{key}` is not {expected}; it is ignored"));
                    continue;
                }
            };
            if responses.insert(status, self.body(&response)).is_some() {
                response.warn("this status is given twice; the last is used");
            }
        }
        responses
    }

    /// A request's body. A schema that no JSON or form gives a type is kept as a rule.
    pub fn request_body(&mut self, written: &Node<'a>) -> Body {
        let mut body = self.body(written);
        let content = written.peek().and_then(|node| node.get("content"));
        let media_of = |media_type: &str| content.as_ref()?.get(media_type)?.peek();
        let schema_of = |media_type: &str| media_of(media_type)?.get("schema");
        let typed = (body.content.keys()).filter(|name| is_json(name) || name.contains("form"));
        let typed: Vec<_> = typed
            .filter_map(|name| Some(schema_of(name)?.value))
            .collect();
        for (media_type, media) in &mut body.content {
            let untyped = schema_of(media_type).filter(|schema| !typed.contains(&schema.value));
            media.rule = untyped.map(|schema| rule_of("schema", &schema).1);
            // A body without `content` has its examples beside its `schema`.
            let owner = media_of(media_type).or_else(|| written.peek());
            media.examples = owner.as_ref().map(examples).unwrap_or_default();
        }
        body
    }

    fn body(&mut self, written: &Node<'a>) -> Body {
        let mut body = Body::default();
        let Some(node) = written.follow() else {
            written.warn("what this body holds is unknown, so it is passed as bytes");
            body.place = written.place();
            body.content.insert("*/*".into(), Media::default());
            return body;
        };
        let is_shared = self.is_shared(written, &node);
        let has_content = node
            .get("content")
            .is_some_and(|all| !all.entries().is_empty());
        for (key, field) in node.fields() {
            match key {
                "required" => body.required = field.is_true(),
                "headers" => body.headers = field.entries().iter().map(header).collect(),
                "content" if has_content => body.content = self.content(&field, is_shared),
                "content" => {}
                "schema" if !has_content => {
                    let cause = "`schema` belongs under `content` and a media type";
                    field.warn(format!("{cause}; it is read as JSON"));
                    let media = body.content.entry("application/json".into()).or_default();
                    media.schema = Some(self.shared_schema(&field, is_shared).into());
                }
                _ => field.unknown(key),
            }
        }
        body.place = node.place();
        body.description = description(written, &node);
        body
    }

    pub fn content(&mut self, node: &Node<'a>, is_shared: bool) -> IndexMap<String, Media> {
        let entries = node.entries();
        let mut content = IndexMap::with_capacity(entries.len());
        for (media_type, written) in entries {
            // It is sent as a header's value.
            let is_printable = media_type.bytes().all(|byte| matches!(byte, b' '..=b'~'));
            if is_extension(media_type) && !media_type.contains('/') {
                continue;
            } else if !media_type.contains('/') || !is_printable {
                written.warn(format!("`{media_type}` is not a media type; it is ignored"));
            } else if let Some(node) = written.follow() {
                let is_shared = is_shared || node.id() != written.id();
                let media = self.media(&node, &essence(media_type), is_shared);
                content.insert(media_type.trim().to_owned(), media);
            }
        }
        content
    }

    fn media(&mut self, node: &Node<'a>, essence: &str, is_shared: bool) -> Media {
        let mut media = Media::default();
        for (key, field) in node.fields() {
            match key {
                "schema" => media.schema = Some(self.shared_schema(&field, is_shared).into()),
                "itemSchema" => {
                    media.item_schema = Some(self.shared_schema(&field, is_shared).into())
                }
                "encoding" => media.parts = field.entries().iter().map(part).collect(),
                _ => field.unknown(key),
            }
        }
        if essence == "text/event-stream" {
            media.data_schema = self.data_schema(node, is_shared).map(Box::new);
        } else if self.is_3_0 && essence.starts_with("multipart/") {
            // Only since OpenAPI 3.1 does a `style` apply to a part, and win over its `contentType`.
            for part in &mut media.parts {
                part.style.take_if(|_| part.content_type.is_some());
            }
        }
        media
    }

    /// The data of an event is a string, and its `contentSchema` says what JSON that holds.
    fn data_schema(&mut self, media: &Node<'a>, is_shared: bool) -> Option<Schema> {
        let written = media.get("itemSchema").or(media.get("schema"))?;
        let event = written.peek()?;
        let is_shared = is_shared || event.id() != written.id();
        let data = event.at("/properties/data").unwrap_or(event).peek()?;
        let schema = data.get("contentSchema")?;
        (media.report.findings.borrow_mut().understood).insert(schema.pointer.clone());
        Some(self.shared_schema(&schema, is_shared))
    }
}

/// A description beside a reference wins over that of the object.
pub fn description(written: &Node, object: &Node) -> Option<String> {
    let text = written.get("description").or(object.get("description"));
    text?.text()
}

/// A header's name. A reply gives each header as text, so one that is declared as more is reported.
fn header((name, written): &(&str, Node)) -> String {
    let field = |key| written.peek()?.get(key);
    let kind = field("schema").and_then(|schema| schema.peek()?.get("type"));
    let is_typed = kind.is_some_and(|kind| kind.value != "string") || field("content").is_some();
    let id = name.to_lowercase();
    // The client acts on these itself.
    let is_handled = id == "content-length" || id == "retry-after";
    if is_typed && !is_handled && (written.report.findings.borrow_mut().typed_headers).insert(id) {
        written.warn(format!(
            "the header `{name}` is not typed, here or in any other reply; read it as text from the reply's `headers()`"
        ));
    }
    (*name).into()
}

fn part((property, node): &(&str, Node)) -> Part {
    let (mut part, mut style, mut explode) = (Part::default(), None, None);
    for (key, field) in node.fields() {
        match key {
            "contentType" => part.content_type = field.text(),
            "allowReserved" => part.allow_reserved = field.is_true(),
            "explode" => explode = field.flag(),
            "style" => match QueryStyle::deserialize(field.value) {
                Ok(QueryStyle::Form) => style = Some(Style::Form),
                Ok(QueryStyle::SpaceDelimited) => style = Some(Style::SpaceDelimited),
                Ok(QueryStyle::PipeDelimited) => style = Some(Style::PipeDelimited),
                Ok(QueryStyle::DeepObject) => style = Some(Style::DeepObject),
                Err(cause) => node.warn(format!("`style` is ignored: {cause}")),
            },
            _ => field.unknown(key),
        }
    }
    // Any of the three keys asks for the rules of a query.
    let style = style.or((explode.is_some() || part.allow_reserved).then_some(Style::Form));
    part.style = style.map(|style| (style, explode.unwrap_or(style.explodes())));
    part.key = (*property).into();
    part
}
