//! Reads request bodies and responses.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::node::Node;
use super::parameter::{explodes, query_style};
use super::parsed::{Body, Encoding, Media, Style};
use super::reader::{Reader, is_extension};
use super::shape::Shape;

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
            if let Some(body) = self.body(&node)
                && responses.insert(status, body).is_some()
            {
                self.warn(&node, "this status is given twice; the last is used");
            }
        }
        responses
    }

    pub(super) fn body(&mut self, written: &Node<'a>) -> Option<Body> {
        let node = self.follow(written)?;
        let is_shared = node.id() != written.id() || self.is_target(&node);
        let mut content = self.content(&node, is_shared);
        if let Some(schema) = node.get("schema").filter(|_| content.is_empty()) {
            self.warn(
                &schema,
                "`schema` belongs under `content` and a media type; it is read as JSON",
            );
            content.insert("application/json".into(), self.media(&node, is_shared));
        }
        let headers = self.entries(node.get("headers")).into_iter();
        Some(Body {
            headers: headers.map(|(name, _)| name.to_owned()).collect(),
            place: node.place(),
            description: self
                .text(written, "description")
                .or_else(|| self.text(&node, "description")),
            required: self.flag(&node, "required") == Some(true),
            content,
        })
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
                let media = self.media(&node, is_shared || node.id() != written.id());
                content.insert(media_type.trim().to_owned(), media);
            }
        }
        content
    }

    fn media(&mut self, node: &Node<'a>, is_shared: bool) -> Media {
        let schema = node.get("schema");
        let schema = schema.map(|node| self.schema_of(&node, is_shared));
        let encodings = self.entries(node.get("encoding")).into_iter();
        let encoding = encodings
            .map(|(name, node)| (name.to_owned(), self.encoding(&node)))
            .collect();
        Media { schema, encoding }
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
        let style = style.or(explode.map(|_| Style::Form));
        Encoding {
            content_type: self.text(node, "contentType"),
            style: style.map(|style| (style, explode.unwrap_or(explodes(style)))),
        }
    }
}
