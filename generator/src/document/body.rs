//! Reads request bodies and responses.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use openapiv3::{QueryStyle, StatusCode};
use serde::Deserialize;
use serde_json::Value;

use super::definitions::Definitions;
use super::examples::examples;
use super::node::{Node, as_text, is_extension};
use super::parsed::{Body, Encoding, Media, Schema, Style};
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
                    response.warn(format!(
                        "`{key}` is not a status, a range such as 4XX, or `default`; it is ignored"
                    ));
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
        let schema_of = |media_type: &str| content.as_ref()?.get(media_type)?.peek()?.get("schema");
        let typed = (body.content.keys()).filter(|name| is_json(name) || name.contains("form"));
        let typed: Vec<_> = typed
            .filter_map(|name| Some(schema_of(name)?.value))
            .collect();
        for (media_type, media) in &mut body.content {
            let untyped = schema_of(media_type).filter(|schema| !typed.contains(&schema.value));
            media.rule = untyped.map(|schema| rule_of("schema", &schema).1);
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
        for (key, field) in node.fields() {
            match key {
                "required" => body.required = field.is_true(),
                "headers" => body.headers = field.entries().iter().map(header).collect(),
                "content" => body.content.extend(self.content(&field, is_shared)),
                "schema"
                    if node
                        .get("content")
                        .is_none_or(|all| all.entries().is_empty()) =>
                {
                    field.warn(
                        "`schema` belongs under `content` and a media type; it is read as JSON",
                    );
                    let media = body.content.entry("application/json".into()).or_default();
                    media.schema = Some(self.shared_schema(&field, is_shared));
                    media.examples = examples(&node);
                }
                _ => field.unknown(key),
            }
        }
        body.place = node.place();
        body.description = description(written, &node);
        body
    }

    pub fn content(&mut self, node: &Node<'a>, is_shared: bool) -> IndexMap<String, Media> {
        let mut content = IndexMap::new();
        for (media_type, written) in node.entries() {
            // It is sent as a header's value.
            let is_printable = media_type.bytes().all(|byte| matches!(byte, b' '..=b'~'));
            if is_extension(media_type) && !media_type.contains('/') {
                continue;
            } else if !media_type.contains('/') || !is_printable {
                written.warn(format!("`{media_type}` is not a media type; it is ignored"));
            } else if let Some(node) = written.follow() {
                let is_shared = is_shared || node.id() != written.id();
                let mut media = self.media(&node, is_shared);
                if essence(media_type) == "text/event-stream" {
                    media.data_schema = self.data_schema(&node, is_shared);
                }
                // Only since OpenAPI 3.1 does a `style` apply to a part, and win over its `contentType`.
                let version = as_text(&node.files.main.root["openapi"]).unwrap_or_default();
                if version.starts_with("3.0") && essence(media_type).starts_with("multipart/") {
                    for encoding in media.encoding.values_mut() {
                        encoding.style.take_if(|_| encoding.content_type.is_some());
                    }
                }
                content.insert(media_type.trim().to_owned(), media);
            }
        }
        content
    }

    fn media(&mut self, node: &Node<'a>, is_shared: bool) -> Media {
        let mut media = Media::default();
        for (key, field) in node.fields() {
            match key {
                "schema" => media.schema = Some(self.shared_schema(&field, is_shared)),
                "itemSchema" => media.item_schema = Some(self.shared_schema(&field, is_shared)),
                "encoding" => media.encoding = field.entries().iter().map(encoding).collect(),
                "example" | "examples" => media.examples = examples(node),
                _ => field.unknown(key),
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
    written
        .get("description")
        .or(object.get("description"))?
        .text()
}

/// A header's name. A reply gives each header as text, so one that is declared as more is reported.
fn header((name, written): &(&str, Node)) -> String {
    let is_typed = written.peek().is_some_and(|header| {
        let kind = header
            .get("schema")
            .and_then(|schema| schema.peek()?.get("type"));
        kind.is_some_and(|kind| kind.value != "string") || header.get("content").is_some()
    });
    // The client acts on these itself.
    let is_handled = ["content-length", "retry-after"].contains(&&*name.to_lowercase());
    let is_first =
        || (written.report.findings.borrow_mut().typed_headers).insert(name.to_lowercase());
    if is_typed && !is_handled && is_first() {
        written.warn(format!(
            "the header `{name}` is not typed, here or in any other reply; read it as text from the reply's `headers()`"
        ));
    }
    (*name).into()
}

fn encoding((property, node): &(&str, Node)) -> (String, Encoding) {
    let (mut encoding, mut style, mut explode) = (Encoding::default(), None, None);
    for (key, field) in node.fields() {
        match key {
            "contentType" => encoding.content_type = field.text(),
            "allowReserved" => encoding.allow_reserved = field.is_true(),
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
    let style = style.or((explode.is_some() || encoding.allow_reserved).then_some(Style::Form));
    encoding.style = style.map(|style| (style, explode.unwrap_or(style.explodes())));
    ((*property).into(), encoding)
}
