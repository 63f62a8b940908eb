//! Reads request bodies and responses.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde_json::Value;

use super::node::Node;
use super::parameter::{explodes, query_style};
use super::parsed::{Body, Encoding, Media, Schema, Style};
use super::reader::{Reader, is_extension};
use super::shape::Shape;
use crate::text::essence;

impl<'a> Reader<'a> {
    pub(super) fn responses(&mut self, operation: &Node<'a>) -> BTreeMap<String, Body> {
        let mut responses = BTreeMap::new();
        for (key, node) in self.entries(operation.get("responses")) {
            let status = match key.to_ascii_uppercase().as_bytes() {
                b"DEFAULT" => "default".to_owned(),
                [b'1'..=b'5', b'X', b'X'] | [b'1'..=b'9', b'0'..=b'9', b'0'..=b'9'] => {
                    key.to_ascii_uppercase()
                }
                _ if is_extension(key) => continue,
                _ => {
                    self.warn(&node, format!("`{key}` is not a status, a range such as 4XX, or `default`; it is ignored"));
                    continue;
                }
            };
            if responses.insert(status, self.body(&node)).is_some() {
                self.warn(&node, "this status is given twice; the last is used");
            }
        }
        responses
    }

    pub(super) fn body(&mut self, written: &Node<'a>) -> Body {
        let Some(node) = self.follow(written) else {
            self.warn(
                written,
                "what this body holds is unknown, so it is passed as bytes",
            );
            return Body {
                place: written.place(),
                content: [("*/*".into(), Media::default())].into(),
                ..Body::default()
            };
        };
        self.warn_of_typed_headers(&node);
        let is_shared = node.id() != written.id() || self.is_target(&node);
        let mut content = self.content(&node, is_shared);
        if content.is_empty()
            && let Some(schema) = node.get("schema")
        {
            self.warn(
                &schema,
                "`schema` belongs under `content` and a media type; it is read as JSON",
            );
            content.insert("application/json".into(), self.media(&node, is_shared));
        }
        let headers = self.entries(node.get("headers")).into_iter();
        Body {
            headers: headers.map(|(name, _)| name.to_owned()).collect(),
            place: node.place(),
            description: self
                .text(written, "description")
                .or_else(|| self.text(&node, "description")),
            required: self.flag(&node, "required") == Some(true),
            content,
        }
    }

    /// The node or what it refers to. Unlike `follow`, it does not warn of a flaw.
    fn peek(&mut self, node: Node<'a>) -> Option<Node<'a>> {
        match node.value["$ref"].as_str() {
            Some(reference) => self.files.resolve(&node, reference).ok(),
            None => Some(node),
        }
    }

    /// A reply gives each header as text, so only a header that is declared as more loses anything.
    fn warn_of_typed_headers(&mut self, response: &Node<'a>) {
        for (name, written) in self.entries(response.get("headers")) {
            let Some(header) = self.peek(written.clone()) else {
                continue;
            };
            let schema = header.at("/schema").and_then(|it| self.peek(it));
            let kind = schema.map_or(&Value::Null, |it| &it.value["type"]);
            let is_text = (kind.is_null() || kind == "string") && header.value["content"].is_null();
            // The client acts on these itself.
            let is_handled = ["content-length", "retry-after"].contains(&&*name.to_lowercase());
            if !is_text && !is_handled && self.typed_headers.insert(name.to_lowercase()) {
                let message = format!(
                    "the header `{name}` is not typed, here or in any other reply; read it as text from the reply's `headers()`"
                );
                self.warn(&written, message);
            }
        }
    }

    pub(super) fn content(&mut self, owner: &Node<'a>, is_shared: bool) -> IndexMap<String, Media> {
        let mut content = IndexMap::new();
        for (media_type, written) in self.entries(owner.get("content")) {
            // It is sent as a header's value.
            if !media_type.contains('/')
                || !media_type.bytes().all(|byte| matches!(byte, b' '..=b'~'))
            {
                if !is_extension(media_type) {
                    self.warn(
                        &written,
                        format!("`{media_type}` is not a media type; it is ignored"),
                    );
                }
            } else if let Some(node) = self.follow(&written) {
                let is_shared = is_shared || node.id() != written.id();
                let mut media = self.media(&node, is_shared);
                if essence(media_type) == "text/event-stream" {
                    media.data_schema = self.data_schema(&node, is_shared);
                }
                content.insert(media_type.trim().to_owned(), media);
            }
        }
        content
    }

    fn media(&mut self, node: &Node<'a>, is_shared: bool) -> Media {
        let [schema, item_schema] =
            ["schema", "itemSchema"].map(|key| Some(self.schema_of(&node.get(key)?, is_shared)));
        let encodings = self.entries(node.get("encoding")).into_iter();
        let encoding = encodings
            .map(|(name, node)| (name.to_owned(), self.encoding(&node)))
            .collect();
        Media {
            schema,
            item_schema,
            data_schema: None,
            encoding,
            examples: self.examples(node),
        }
    }

    /// The data of an event is a string, and its `contentSchema` says what JSON that holds.
    fn data_schema(&mut self, media: &Node<'a>, is_shared: bool) -> Option<Schema> {
        let written = media.at("/itemSchema").or_else(|| media.at("/schema"))?;
        let event = self.peek(written.clone())?;
        let is_shared = is_shared || event.id() != written.id();
        let data = self.peek(event.at("/properties/data").unwrap_or(event))?;
        Some(self.schema_of(&data.get("contentSchema")?, is_shared))
    }

    fn encoding(&mut self, node: &Node<'a>) -> Encoding {
        let style = self.field(node, "style", Shape::Text).and_then(|style| {
            let style = serde_json::from_value(style);
            style
                .map_err(|cause| self.warn(node, format!("`style` is ignored: {cause}")))
                .ok()
        });
        let style = style.as_ref().map(query_style);
        let explode = self.flag(node, "explode");
        let allow_reserved = self.flag(node, "allowReserved") == Some(true);
        let style = style.or(explode.map(|_| Style::Form));
        Encoding {
            content_type: self.text(node, "contentType"),
            style: style.map(|style| (style, explode.unwrap_or(explodes(style)))),
            allow_reserved,
        }
    }
}
