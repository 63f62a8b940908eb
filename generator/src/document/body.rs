//! Reads request bodies and responses.

use std::collections::BTreeMap;

use super::definitions::Definitions;
use super::examples::examples;
use super::node::{Node, is_extension};
use super::parsed::Style::{self, DeepObject, Form, PipeDelimited, SpaceDelimited};
use super::parsed::{Body, Media, Part, Schema};
use super::rule::rule_of;
use crate::text::{essence, is_json};
use heck::ToLowerCamelCase;
use indexmap::IndexMap;

/// The styles of a query parameter, and of a part of a form.
pub const QUERY_STYLES: &[Style] = &[Form, SpaceDelimited, PipeDelimited, DeepObject];

impl<'a> Definitions<'a> {
    pub fn responses(&mut self, node: &Node<'a>) -> BTreeMap<String, Body> {
        let mut responses = BTreeMap::new();
        for response in node.entries_without_extensions() {
            let key = response.key;
            let status = match key.to_ascii_uppercase().as_bytes() {
                [b'1'..=b'9', b'0'..=b'9', b'0'..=b'9'] => key.into(),
                [b'1'..=b'5', b'X', b'X'] => key.to_ascii_uppercase(),
                b"DEFAULT" => "default".into(),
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
        let (mut body, node) = (self.body(written), written.peek());
        let media_of = |media_type: &str| node.get("content").get(media_type).peek();
        let typed = (body.content.keys()).filter(|name| is_json(name) || name.contains("form"));
        let typed: Vec<_> = typed.map(|name| &media_of(name).value["schema"]).collect();
        for (media_type, media) in &mut body.content {
            let schema = media_of(media_type).get("schema").given();
            let untyped = schema.filter(|schema| !typed.contains(&schema.value));
            media.rule = untyped.map(|schema| rule_of("schema", &schema).1);
            // A body without `content` has its examples beside its `schema`.
            media.examples = examples(&media_of(media_type).or(node.clone()));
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
        let (mut fields, is_shared) = (node.fields(&[]), self.is_shared(written, &node));
        body.place = node.place();
        body.description = description(written, &node);
        body.required = fields.take("required").is_true();
        let (headers, content) = (fields.take("headers"), fields.take("content"));
        body.headers = headers.entries().iter().map(header).collect();
        if !content.entries().is_empty() {
            body.content = self.content(&content, is_shared);
        } else if let Some(schema) = fields.take("schema").given() {
            schema.warn("`schema` belongs under `content` and a media type; it is read as JSON");
            let media = body.content.entry("application/json".into()).or_default();
            media.schema = self.boxed_schema(schema, is_shared);
        }
        body
    }

    pub fn content(&mut self, node: &Node<'a>, is_shared: bool) -> IndexMap<String, Media> {
        let entries = node.entries();
        let mut content = IndexMap::with_capacity(entries.len());
        for written in entries {
            let name = written.key;
            // It is sent as a header's value.
            let is_valid = name.contains('/') && name.chars().all(|c| matches!(c, ' '..='~'));
            if is_valid && let Some(node) = written.follow() {
                let is_shared = is_shared || node.id() != written.id();
                content.insert(name.trim().into(), self.media(name, &node, is_shared));
            } else if !is_valid && (name.contains('/') || !is_extension(name)) {
                written.warn(format!("`{name}` is not a media type; it is ignored"));
            }
        }
        content
    }

    fn media(&mut self, media_type: &str, node: &Node<'a>, is_shared: bool) -> Media {
        let (mut fields, essence) = (node.fields(&[]), essence(media_type));
        let mut media = Media {
            schema: self.boxed_schema(fields.take("schema"), is_shared),
            item_schema: self.boxed_schema(fields.take("itemSchema"), is_shared),
            parts: fields.take("encoding").entries().iter().map(part).collect(),
            ..Media::default()
        };
        if essence == "text/event-stream" {
            media.data_schema = self.data_schema(node, is_shared);
        } else if self.is_3_0 && essence.starts_with("multipart/") {
            // Only since OpenAPI 3.1 does a `style` apply to a part, and win over its `contentType`.
            for part in &mut media.parts {
                part.style.take_if(|_| part.content_type.is_some());
            }
        }
        media
    }

    /// The data of an event is a string, and its `contentSchema` says what JSON that holds.
    fn data_schema(&mut self, media: &Node<'a>, is_shared: bool) -> Option<Box<Schema>> {
        let written = media.get("itemSchema").or(media.get("schema"));
        let event = written.peek();
        let is_shared = is_shared || event.id() != written.id();
        let data = event.at("/properties/data").unwrap_or(event).peek();
        let schema = data.get("contentSchema").given()?;
        (media.report.understood.borrow_mut()).insert(schema.pointer());
        self.boxed_schema(schema, is_shared)
    }

    fn boxed_schema(&mut self, node: Node<'a>, is_shared: bool) -> Option<Box<Schema>> {
        Some(self.shared_schema(&node.given()?, is_shared).into())
    }
}

/// A description beside a reference wins over that of the object.
pub fn description(written: &Node, object: &Node) -> Option<String> {
    let text = written.get("description").or(object.get("description"));
    text.text()
}

/// A header's name. A reply gives each header as text, so one that is declared as more is reported.
fn header(written: &Node) -> String {
    let (name, id, header) = (written.key, written.key.to_lowercase(), written.peek());
    let kind = &header.get("schema").peek().value["type"];
    let is_text = (kind.is_null() || kind == "string") && header.value["content"].is_null();
    // The client acts on these itself.
    let is_handled = id == "content-length" || id == "retry-after";
    if !is_text && !is_handled && written.report.typed_headers.borrow_mut().insert(id) {
        written.warn(format!(
            "the header `{name}` is not typed, here or in any other reply; read it as text from the reply's `headers()`"
        ));
    }
    name.into()
}

fn part(node: &Node) -> Part {
    let mut fields = node.fields(&[]);
    let allow_reserved = fields.take("allowReserved").is_true();
    let explode = fields.take("explode").flag();
    // Any of the three keys asks for the rules of a query.
    let style = style(&fields.take("style"), "part", QUERY_STYLES)
        .or((explode.is_some() || allow_reserved).then_some(Form));
    Part {
        name: node.key.into(),
        content_type: fields.take("contentType").text(),
        style: style.map(|style| (style, explode.unwrap_or(style.explodes()))),
        allow_reserved,
    }
}

/// The style that a field names, if it is among those that an object of this `kind` may have.
pub fn style(field: &Node, kind: &str, styles: &[Style]) -> Option<Style> {
    let name = field.text()?;
    let is_it = |style: &Style| format!("{style:?}").to_lower_camel_case() == name;
    let message = format!("a {kind} cannot have the style `{name}`; its default is used");
    (styles.iter().copied().find(is_it)).or_else(|| field.owner().skip(message))
}
