//! Reads operations, webhooks and callbacks.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;

use super::definitions::Definitions;
use super::node::{Node, is_extension};
use super::parameter::list_parameters;
use super::parsed::Endpoint;
use super::path_template::match_path_parameters;
use super::service::{external_docs, security, server};

const METHODS: &[&str] = &[
    "GET", "PUT", "POST", "DELETE", "OPTIONS", "HEAD", "PATCH", "TRACE", "QUERY",
];

/// An endpoint, and where its operation stands.
type Placed<'a> = (Endpoint, Node<'a>);

/// By whether each is a webhook, its path and its method.
type Sorted<'a> = BTreeMap<(bool, String, String), Placed<'a>>;

impl<'a> Definitions<'a> {
    /// The operations, then the webhooks.
    pub fn endpoints(&mut self, root: &Node<'a>) -> Vec<Endpoint> {
        let entries = |key| root.get(key).map(|map| map.entries()).unwrap_or_default();
        let default_security = root.get("security").as_ref().map(security);
        let mut all = BTreeMap::new();
        for (path, item) in entries("paths") {
            if is_extension(path) {
                continue;
            } else if !path.starts_with('/') {
                item.warn("a path must start with `/`; one is added");
            }
            let path = format!("/{}", path.strip_prefix('/').unwrap_or(path));
            for (mut operation, node) in self.path_item(&path, &item) {
                operation.security = operation.security.or_else(|| default_security.clone());
                match_path_parameters(&node, &mut operation);
                insert(&mut all, operation, node);
            }
        }

        // `x-webhooks` is how 3.0 documents say it. Some have a webhook in both places.
        let mut items = IndexMap::new();
        for (name, item) in [entries("webhooks"), entries("x-webhooks")].concat() {
            if items.entry(name.into()).or_insert(item.clone()).value != item.value {
                item.warn("`webhooks` has another of this name, which is used");
            }
        }
        for (name, item) in items.into_iter().chain(callbacks(&all)) {
            let webhooks = self.path_item(&name, &item);
            let is_alone = webhooks.len() == 1;
            for (mut webhook, node) in webhooks {
                if let Some(own) = node.get("callbacks") {
                    own.warn("the callbacks of a webhook or of a callback are not generated");
                }
                if is_alone || webhook.method == "POST" {
                    webhook.key.clone_from(&name);
                }
                webhook.is_webhook = true;
                insert(&mut all, webhook, node);
            }
        }
        all.into_values().map(|(endpoint, _)| endpoint).collect()
    }

    fn path_item(&mut self, path: &str, item: &Node<'a>) -> Vec<Placed<'a>> {
        // What stands beside a path item's `$ref` adds to its target, and wins over it.
        let mut fields = IndexMap::new();
        for (key, field) in item.chain().iter().flatten().flat_map(Node::entries) {
            fields.entry(key).or_insert(field);
        }
        let field = |key| fields.get(key).filter(|field| !field.value.is_null());
        let inherited = list_parameters(field("parameters").cloned());
        let mut endpoints = Vec::new();
        for (method, node) in fields.iter().flat_map(|(key, field)| methods(key, field)) {
            let Some(node) = node.follow() else {
                continue;
            };
            let own = list_parameters(node.get("parameters"));
            // A call without one of its filters could do harm.
            let Some(parameters) = self.parameters(inherited.as_ref(), own) else {
                node.warn("this operation is left out, since one of its parameters cannot be read");
                continue;
            };
            let mut endpoint = Endpoint {
                place: node.place(),
                key: format!("{method} {path}"),
                method,
                path: path.into(),
                summary: field("summary").and_then(Node::text),
                description: field("description").and_then(Node::text),
                server: field("servers").and_then(server),
                parameters,
                ..Endpoint::default()
            };
            for (key, field) in node.fields() {
                self.operation_field(key, &field, &mut endpoint);
            }
            endpoints.push((endpoint, node));
        }
        endpoints
    }

    fn operation_field(&mut self, key: &str, field: &Node<'a>, endpoint: &mut Endpoint) {
        match key {
            "operationId" => endpoint.id = field.text().filter(|id| !id.trim().is_empty()),
            "summary" => endpoint.summary = field.text(),
            "description" => endpoint.description = field.text(),
            "externalDocs" => endpoint.external_docs = external_docs(field),
            "tags" => endpoint.tags = field.texts(),
            "deprecated" => endpoint.deprecated = field.is_true(),
            "servers" => endpoint.server = server(field).or(endpoint.server.take()),
            "security" => endpoint.security = Some(security(field)),
            "requestBody" => endpoint.body = Some(self.request_body(field)),
            "responses" => endpoint.responses = self.responses(field),
            "parameters" | "callbacks" => {}
            // Code samples are most of a large document, and no stage reads them.
            _ if key.starts_with("x-code") => {}
            _ if is_extension(key) => drop(endpoint.extensions.insert(key.into(), field.copy())),
            _ => field.unknown(key),
        }
    }
}

/// The operations in one field of a path item, each after its method.
fn methods<'a>(key: &str, field: &Node<'a>) -> Vec<(String, Node<'a>)> {
    let method = key.to_ascii_uppercase();
    match key {
        "$ref" | "summary" | "description" | "servers" | "parameters" => {}
        "additionalOperations" => {
            let checked = |(name, node): (&str, Node<'a>)| match name.parse::<http::Method>() {
                Ok(_) => Some((name.to_owned(), node)),
                Err(_) => node.skip(format!("`{name}` cannot be an HTTP method; it is ignored")),
            };
            return field.entries().into_iter().filter_map(checked).collect();
        }
        _ if METHODS.contains(&&*method) => return vec![(method, field.clone())],
        _ if is_extension(key) => {}
        _ => field.warn(format!("`{key}` is not a method of OpenAPI; it is ignored")),
    }
    Vec::new()
}

/// The path items of callbacks, which are webhooks whose URL a call gives. The key of each is
/// `operationId.name`, or the component's name if it is one.
fn callbacks<'a>(operations: &Sorted<'a>) -> Vec<(String, Node<'a>)> {
    let (mut all, mut seen, mut keys) = (Vec::new(), HashSet::new(), HashSet::new());
    for (operation, node) in operations.values() {
        for (name, written) in node.get("callbacks").iter().flat_map(Node::entries) {
            let Some(callback) = written.follow().filter(|node| seen.insert(node.id())) else {
                continue;
            };
            let component = callback.pointer.strip_prefix("/components/callbacks/");
            let key = (component.map(|component| format!("callbacks.{component}")))
                .or(operation.id.as_ref().map(|id| format!("{id}.{name}")))
                .filter(|key| keys.insert(key.clone()))
                .unwrap_or(format!("{}.{name}", operation.key));
            let mut items = callback.entries();
            items.retain(|(url, _)| !is_extension(url));
            let has_several = items.len() > 1;
            for (url, item) in items {
                let qualified = has_several.then(|| format!("{key} {url}"));
                all.push((qualified.unwrap_or(key.clone()), item));
            }
        }
    }
    all
}

fn insert<'a>(all: &mut Sorted<'a>, new: Endpoint, node: Node<'a>) {
    let route = (new.is_webhook, new.path.clone(), new.method.clone());
    if let Some((Endpoint { key, .. }, first)) = all.insert(route, (new, node)) {
        first.warn(format!("{key} is declared twice; the last is used"));
    }
}
