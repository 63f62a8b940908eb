//! Reads what holds for the whole API: its servers, tags and ways to authenticate.
//!
//! Tags and security schemes are the same in every version of OpenAPI 3, so `openapiv3` has their types.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use openapiv3::{SecurityRequirement, SecurityScheme, Tag};
use serde_json::{Value, json};

use super::lenient::as_text;
use super::node::{Node, is_extension};
use super::path_template::split_variable;
use crate::text::is_one_of;

/// The URL of the first of these servers, with each variable at its default.
pub fn server(servers: &Node) -> Option<String> {
    let server = servers.items().into_iter().next()?;
    let url = as_text(server.value).or_else(|| server.get("url").text());
    let url = url.or_else(|| server.skip("a server needs a `url`; it is ignored"))?;
    let (mut filled, mut rest) = (String::new(), url.as_str());
    while let Some((before, name, after)) = split_variable(rest) {
        let variable = &server.value["variables"][name];
        let value = as_text(&variable["default"]).or(as_text(&variable["enum"][0]));
        let lacking = format!("the variable `{name}` has no default; the server is ignored");
        filled.extend([before, &value.or_else(|| server.skip(lacking))?]);
        rest = after;
    }
    Some((filled + rest).trim().to_owned())
}

pub fn security(alternatives: Node) -> Option<Vec<SecurityRequirement>> {
    let scheme = |scheme: &Node| {
        let scopes = scheme.value.as_array().into_iter().flatten();
        (scheme.key.to_owned(), scopes.filter_map(as_text).collect())
    };
    let requirement = |schemes: &Node| schemes.entries().iter().map(scheme).collect();
    let listed = alternatives.given()?.items();
    Some(listed.iter().map(requirement).collect())
}

pub fn tags(list: &Node) -> Vec<Tag> {
    let mut tags = IndexMap::new();
    for node in list.items() {
        let Some(tag) = tag(&node) else { continue };
        if *tags.entry(tag.name.clone()).or_insert_with(|| tag.clone()) != tag {
            let cause = format!("the tag `{}` is declared twice", tag.name);
            node.warn(cause + "; the first is used");
        }
    }
    tags.into_values().collect()
}

fn tag(node: &Node) -> Option<Tag> {
    let mut tag = match as_text(node.value) {
        Some(name) => json!({ "name": name }),
        None => texts(node, |key| matches!(key, "name" | "kind" | "parent")),
    };
    if tag["x-displayName"].is_null() && tag["summary"].is_string() {
        tag["x-displayName"] = tag["summary"].take();
    }
    if let Some(parent) = node.get("parent").given() {
        parent.warn("modules are not nested, so this tag is read as if it had no parent");
    }
    let tag = serde_json::from_value(tag).ok();
    tag.or_else(|| node.skip("a tag needs a `name`; it is ignored"))
}

pub fn security_schemes(components: &Node) -> BTreeMap<String, SecurityScheme> {
    // The other components are read where a reference leads to them.
    let others =
        "schemas responses parameters requestBodies headers callbacks pathItems mediaTypes";
    let others: Vec<_> = others.split(' ').collect();
    let declared = components.fields(&others).take("securitySchemes").entries();
    let read = |node: &Node| Some((node.key.to_owned(), scheme(&node.follow()?)?));
    declared.iter().filter_map(read).collect()
}

fn scheme(node: &Node) -> Option<SecurityScheme> {
    if node.value["type"] == "mutualTLS" {
        return node.skip("mutual TLS is not generated; give the client an HTTP client that holds the certificate");
    }
    let is_known = |key: &str| is_one_of("type name in scheme openIdConnectUrl", key);
    let mut scheme = texts(node, is_known);
    for key in ["in", "scheme"] {
        if let Some(Value::String(text)) = scheme.get_mut(key) {
            text.make_ascii_lowercase();
        }
    }
    // A client needs only a flow's token URL, so nothing else may be the reason to refuse it.
    (scheme["openIdConnectUrl"], scheme["flows"]) = (json!(""), json!({}));
    for flow in node.get("flows").entries() {
        let mut urls = texts(&flow, |key| key.ends_with("Url"));
        (urls["authorizationUrl"], urls["scopes"]) = (json!(""), json!({}));
        scheme["flows"][flow.key] = urls;
    }
    let ignored = |cause| node.warn(format!("this security scheme is ignored: {cause}"));
    serde_json::from_value(scheme).map_err(ignored).ok()
}

/// An object of the fields that are known, as text, and the extensions. Any other is reported.
fn texts(node: &Node, is_known: fn(&str) -> bool) -> Value {
    let mut fields = node.fields(&["flows", "deprecated", "oauth2MetadataUrl"]);
    let is_text = |key: &str| is_known(key) || key == "summary" || key == "description";
    let read = |field: Node| match field.key {
        key if is_text(key) => Some((key.to_owned(), field.text()?.into())),
        key => Some((key.to_owned(), field.copy())),
    };
    let is_taken = |field: &mut Node| is_text(field.key) || is_extension(field.key);
    (fields.rest.extract_if(.., is_taken).filter_map(read)).collect()
}
