//! Reads what holds for the whole API: its name, servers, tags and ways to authenticate.
//!
//! Tags and security schemes are the same in every version of OpenAPI 3, so `openapiv3` parses them.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use openapiv3::{SecurityRequirement, SecurityScheme, Tag};
use serde_json::{Map, Value, json};

use super::lenient::as_text;
use super::node::{Node, is_extension};
use super::parsed::Document;
use super::path_template::split_variable;

/// The document without its schemas and endpoints.
pub fn service(root: &Node) -> Document {
    let about = |key| root.get("info")?.get(key)?.text();
    let mut document = Document {
        file: root.file.name.clone(),
        // Cargo hands the title to the compiler in an environment variable, which cannot hold a NUL.
        title: about("title").unwrap_or_default().replace('\0', " "),
        version: about("version").unwrap_or_default(),
        ..Document::default()
    };
    for (key, field) in root.fields() {
        match key {
            "servers" => document.server = server(&field),
            "tags" => document.tags = tags(&field),
            "components" => document.security_schemes = components(&field),
            "info" | "paths" | "webhooks" | "security" => {}
            _ => field.unknown(key),
        }
    }
    document
}

/// The URL of the first of these servers, with each variable at its default.
pub fn server(servers: &Node) -> Option<String> {
    let server = servers.items().into_iter().next()?;
    let url = as_text(server.value).or_else(|| server.get("url")?.text());
    let url = url.or_else(|| server.skip("a server needs a `url`; it is ignored"))?;
    let (mut filled, mut rest) = (String::new(), url.as_str());
    while let Some((before, name, after)) = split_variable(rest) {
        let variable = &server.value["variables"][name];
        let Some(value) = as_text(&variable["default"]).or(as_text(&variable["enum"][0])) else {
            return server.skip(format!(
                "the variable `{name}` has no default; the server is ignored"
            ));
        };
        filled.extend([before, &value]);
        rest = after;
    }
    Some((filled + rest).trim().to_owned())
}

pub fn external_docs(node: &Node) -> Option<String> {
    node.get("url")?.text()
}

pub fn security(alternatives: &Node) -> Vec<SecurityRequirement> {
    let scheme = |(name, scopes): (&str, Node)| {
        let scopes = scopes.value.as_array().into_iter().flatten();
        (name.to_owned(), scopes.filter_map(as_text).collect())
    };
    (alternatives.items().iter())
        .map(|schemes| schemes.entries().into_iter().map(scheme).collect())
        .collect()
}

fn tags(list: &Node) -> Vec<Tag> {
    let mut tags = IndexMap::new();
    for node in list.items() {
        let Some(tag) = tag(&node) else { continue };
        if *tags.entry(tag.name.clone()).or_insert_with(|| tag.clone()) != tag {
            node.warn(format!(
                "the tag `{}` is declared twice; the first is used",
                tag.name
            ));
        }
    }
    tags.into_values().collect()
}

fn tag(node: &Node) -> Option<Tag> {
    let mut fields = match as_text(node.value) {
        Some(name) => [("name".into(), name.into())].into_iter().collect(),
        None => texts(node, |key| matches!(key, "name" | "kind" | "parent")),
    };
    if let Some(summary) = fields.remove("summary") {
        fields.entry("x-displayName").or_insert(summary);
    }
    if let Some(parent) = node.get("parent") {
        parent.warn("modules are not nested, so this tag is read as if it had no parent");
    }
    let tag = serde_json::from_value(fields.into()).ok();
    tag.or_else(|| node.skip("a tag needs a `name`; it is ignored"))
}

/// The security schemes. The other components are read where a reference leads to them.
fn components(node: &Node) -> BTreeMap<String, SecurityScheme> {
    let mut schemes = BTreeMap::new();
    for (key, field) in node.fields() {
        match key {
            "securitySchemes" => schemes.extend(
                (field.entries().into_iter())
                    .filter_map(|(name, node)| Some((name.to_owned(), scheme(&node.follow()?)?))),
            ),
            "schemas" | "responses" | "parameters" | "requestBodies" | "headers" | "callbacks"
            | "pathItems" | "mediaTypes" => {}
            _ => field.unknown(key),
        }
    }
    schemes
}

fn scheme(node: &Node) -> Option<SecurityScheme> {
    if node.value["type"] == "mutualTLS" {
        return node.skip("mutual TLS is not generated; give the client an HTTP client that holds the certificate");
    }
    let mut fields = texts(node, |key| {
        matches!(key, "type" | "name" | "in" | "scheme" | "openIdConnectUrl")
    });
    for key in ["in", "scheme"] {
        if let Some(Value::String(text)) = fields.get_mut(key) {
            text.make_ascii_lowercase();
        }
    }
    // A client needs only a flow's token URL, so nothing else may be the reason to refuse it.
    fields.entry("openIdConnectUrl").or_insert("".into());
    let mut flows = Map::new();
    for (name, flow) in node.get("flows").iter().flat_map(Node::entries) {
        let mut urls = texts(&flow, |key| key.ends_with("Url"));
        urls.entry("authorizationUrl").or_insert("".into());
        urls.insert("scopes".into(), json!({}));
        flows.insert(name.into(), urls.into());
    }
    fields.insert("flows".into(), flows.into());
    serde_json::from_value(fields.into())
        .map_err(|cause| node.warn(format!("this security scheme is ignored: {cause}")))
        .ok()
}

/// The fields that are known, as text, and the extensions. Any other is reported.
fn texts(node: &Node, is_known: fn(&str) -> bool) -> Map<String, Value> {
    let mut found = Map::new();
    for (key, field) in node.fields() {
        match key {
            "flows" | "deprecated" | "oauth2MetadataUrl" => {}
            _ if is_known(key) || key == "summary" || key == "description" => {
                found.extend(field.text().map(|text| (key.into(), text.into())));
            }
            _ if is_extension(key) => drop(found.insert(key.into(), field.copy())),
            _ => field.unknown(key),
        }
    }
    found
}
