//! Reads what holds for the whole API: its name, servers, tags and ways to authenticate.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use indexmap::map::Entry;
use openapiv3::{SecurityScheme, Tag};
use serde_json::{Map, Value, json};

use super::node::Node;
use super::parsed::{Document, Security};
use super::path_template::split_variable;
use super::reader::{Reader, is_extension};
use super::shape::{Shape, scalar_text};

impl<'a> Reader<'a> {
    pub(super) fn service(&mut self, root: &Node<'a>) -> Document {
        let info = root.get("info");
        info.iter().for_each(Node::dismiss);
        let mut about = |key| {
            info.as_ref()
                .and_then(|info| self.text(info, key))
                .unwrap_or_default()
        };
        // Cargo hands the title to the compiler in an environment variable, which cannot hold a NUL.
        let (title, version) = (about("title").replace('\0', " "), about("version"));
        Document {
            file: root.file.name.clone(),
            title,
            version,
            server: self.server(root),
            tags: self.tags(root),
            security_schemes: self.security_schemes(root),
            ..Document::default()
        }
    }

    /// The URL of the first of `owner`'s servers, with each variable at its default.
    pub(super) fn server(&mut self, owner: &Node<'a>) -> Option<String> {
        let server = self.items(owner.get("servers")).into_iter().next()?;
        server.dismiss();
        let Some(mut url) = scalar_text(server.value).or_else(|| self.text(&server, "url")) else {
            self.warn(&server, "a server needs a `url`; it is ignored");
            return None;
        };
        let variables = &server.value["variables"];
        let mut filled = String::new();
        while let Some((before, name, after)) = split_variable(&url) {
            let variable = &variables[name];
            let Some(value) =
                scalar_text(&variable["default"]).or_else(|| scalar_text(&variable["enum"][0]))
            else {
                self.warn(
                    &server,
                    format!("the variable `{name}` has no default; the server is ignored"),
                );
                return None;
            };
            filled.extend([before, &value]);
            url = after.to_owned();
        }
        Some((filled + &url).trim().to_owned())
    }

    fn tags(&mut self, root: &Node<'a>) -> Vec<Tag> {
        let mut tags = IndexMap::<String, Tag>::new();
        for node in self.items(root.get("tags")) {
            let mut fields = self.fields(&node, |key| match key {
                "name" | "description" => Some(Shape::Text),
                key => is_extension(key).then_some(Shape::Any),
            });
            node.read("kind");
            if let Some(summary) = self.text(&node, "summary") {
                fields.entry("x-displayName").or_insert(summary.into());
            }
            if let Some(parent) = node.get("parent") {
                self.warn(
                    &parent,
                    "modules are not nested, so this tag is read as if it had no parent",
                );
            }
            fields.extend(scalar_text(node.value).map(|name| ("name".into(), name.into())));
            fields.extend(self.external_docs(&node));
            if !fields.contains_key("name") {
                self.warn(&node, "a tag needs a `name`; it is ignored");
                continue;
            }
            let Some(tag) = self.parse::<Tag>(&node, fields) else {
                continue;
            };
            match tags.entry(tag.name.clone()) {
                Entry::Vacant(entry) => drop(entry.insert(tag)),
                Entry::Occupied(first) if *first.get() == tag => {}
                Entry::Occupied(_) => {
                    self.warn(
                        &node,
                        format!(
                            "the tag `{}` is declared twice; the first is used",
                            tag.name
                        ),
                    );
                }
            }
        }
        tags.into_values().collect()
    }

    /// The `externalDocs` field, if it has a URL.
    pub(super) fn external_docs(&mut self, owner: &Node<'a>) -> Option<(String, Value)> {
        let docs = owner.get("externalDocs")?;
        docs.dismiss();
        let url = self.text(&docs, "url")?;
        Some(("externalDocs".into(), json!({ "url": url })))
    }

    fn security_schemes(&mut self, root: &Node<'a>) -> BTreeMap<String, SecurityScheme> {
        let schemes = root
            .get("components")
            .and_then(|components| components.get("securitySchemes"));
        let mut parsed = BTreeMap::new();
        for (name, node) in self.entries(schemes) {
            let Some(node) = self.follow(&node) else {
                continue;
            };
            match serde_json::from_value(self.scheme_fields(&node).into()) {
                Ok(scheme) => drop(parsed.insert(name.to_owned(), scheme)),
                Err(_) if node.value["type"] == "mutualTLS" => {
                    self.warn(&node, "mutual TLS is not generated; give the client an HTTP client that holds the certificate");
                }
                Err(cause) => self.warn(&node, format!("this security scheme is ignored: {cause}")),
            }
        }
        parsed
    }

    fn scheme_fields(&mut self, node: &Node<'a>) -> Map<String, Value> {
        let mut fields = self.fields(node, |key| match key {
            "type" | "name" | "in" | "scheme" | "description" | "openIdConnectUrl" => {
                Some(Shape::Text)
            }
            _ => None,
        });
        node.read("deprecated");
        node.read("oauth2MetadataUrl");
        for key in ["in", "scheme"] {
            if let Some(Value::String(text)) = fields.get_mut(key) {
                text.make_ascii_lowercase();
            }
        }
        // A client needs only a flow's token URL, so nothing else may be the reason to refuse it.
        fields.entry("openIdConnectUrl").or_insert("".into());
        let mut flows = Map::new();
        for (name, flow) in self.entries(node.get("flows")) {
            let mut urls = self.fields(&flow, |key| key.ends_with("Url").then_some(Shape::Text));
            urls.entry("authorizationUrl").or_insert("".into());
            urls.insert("scopes".into(), json!({}));
            flows.insert(name.to_owned(), urls.into());
        }
        fields.insert("flows".into(), flows.into());
        fields
    }

    pub(super) fn security(&mut self, owner: &Node<'a>) -> Option<Security> {
        let alternatives = self.items(Some(owner.get("security")?));
        let alternatives = alternatives.into_iter().map(|alternative| {
            let schemes = self
                .entries(Some(alternative))
                .into_iter()
                .map(|(name, scopes)| {
                    let scopes = scopes.value.as_array().into_iter().flatten();
                    (name.to_owned(), scopes.filter_map(scalar_text).collect())
                });
            schemes.collect()
        });
        Some(alternatives.collect())
    }
}
