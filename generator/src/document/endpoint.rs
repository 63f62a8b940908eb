//! Reads operations, webhooks and callbacks.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;
use serde_json::json;

use super::node::Node;
use super::parsed::{Endpoint, Security};
use super::reader::{Reader, is_extension};
use super::shape::Shape;

const METHODS: &[&str] = &[
    "GET", "PUT", "POST", "DELETE", "OPTIONS", "HEAD", "PATCH", "TRACE", "QUERY",
];

/// An endpoint, and where its operation stands.
type Placed<'a> = (Endpoint, Node<'a>);

impl<'a> Reader<'a> {
    /// The operations and the webhooks.
    pub(super) fn endpoints(&mut self, root: &Node<'a>) -> (Vec<Endpoint>, Vec<Endpoint>) {
        let security = self.security(root);
        let mut operations = Vec::new();
        for (path, item) in self.entries(root.get("paths")) {
            if is_extension(path) {
                continue;
            }
            let mut path = path.to_owned();
            if !path.starts_with('/') {
                self.warn(&item, "a path must start with `/`; one is added");
                path.insert(0, '/');
            }
            for (mut operation, node) in self.path_item(&path, &item, security.as_ref()) {
                self.match_path_parameters(&node, &mut operation);
                operations.push((operation, node));
            }
        }
        let operations = self.sorted(operations);

        let mut webhooks = Vec::new();
        for (name, item) in self.webhook_items(root) {
            webhooks.extend(self.path_item(name, &item, None));
        }
        for (_, node) in &webhooks {
            self.warn_of_callbacks(node);
        }
        webhooks.extend(self.callbacks(&operations));
        let webhooks = self.sorted(webhooks);

        let bare = |placed: Vec<Placed>| placed.into_iter().map(|(endpoint, _)| endpoint).collect();
        (bare(operations), bare(webhooks))
    }

    /// `x-webhooks` is how 3.0 documents say it. Some have a webhook in both places.
    fn webhook_items(&mut self, root: &Node<'a>) -> IndexMap<&'a str, Node<'a>> {
        let mut items = IndexMap::from_iter(self.entries(root.get("webhooks")));
        for (name, item) in self.entries(root.get("x-webhooks")) {
            if items.entry(name).or_insert_with(|| item.clone()).value != item.value {
                self.warn(&item, "`webhooks` has another of this name, which is used");
            }
        }
        items
    }

    fn sorted(&mut self, endpoints: Vec<Placed<'a>>) -> Vec<Placed<'a>> {
        let mut sorted = BTreeMap::new();
        for (endpoint, node) in endpoints {
            let (path, method) = (endpoint.path.clone(), endpoint.method.clone());
            let cause = format!("{method} {path} is declared twice; the last is used");
            if let Some((_, first)) = sorted.insert((path, method), (endpoint, node)) {
                self.warn(&first, cause);
            }
        }
        sorted.into_values().collect()
    }

    /// A callback is a webhook whose URL a call gives. Its key is `operationId.name`, or the
    /// component's name if it is one.
    fn callbacks(&mut self, operations: &[Placed<'a>]) -> Vec<Placed<'a>> {
        let mut webhooks = Vec::new();
        let (mut seen, mut keys) = (HashSet::new(), HashSet::new());
        for (operation, node) in operations {
            for (name, written) in self.entries(node.get("callbacks")) {
                let Some(callback) = self
                    .follow(&written)
                    .filter(|callback| seen.insert(callback.id()))
                else {
                    continue;
                };
                let route = format!("{} {}.{name}", operation.method, operation.path);
                let key = match (
                    callback.pointer.strip_prefix("/components/callbacks/"),
                    &operation.id,
                ) {
                    (Some(component), _) => format!("callbacks.{component}"),
                    (None, Some(id)) => format!("{id}.{name}"),
                    (None, None) => route.clone(),
                };
                let key = if keys.insert(key.clone()) { key } else { route };
                let mut items = self.entries(Some(callback));
                items.retain(|(url, _)| !is_extension(url));
                for (url, item) in &items {
                    let key = if items.len() == 1 {
                        key.clone()
                    } else {
                        format!("{key} {url}")
                    };
                    webhooks.extend(self.path_item(&key, item, None));
                }
            }
        }
        for (_, node) in &webhooks {
            self.warn_of_callbacks(node);
        }
        webhooks
    }

    fn warn_of_callbacks(&mut self, webhook: &Node<'a>) {
        if let Some(callbacks) = webhook.get("callbacks") {
            self.warn(
                &callbacks,
                "the callbacks of a webhook or of a callback are not generated",
            );
        }
    }

    fn path_item(
        &mut self,
        path: &str,
        item: &Node<'a>,
        security: Option<&Security>,
    ) -> Vec<Placed<'a>> {
        // What stands beside a path item's `$ref` adds to its target, and wins over it.
        let chain = self.chain(item).unwrap_or_default();
        let mut keys = IndexMap::new();
        for link in &chain {
            for (key, node) in self.entries(Some(link.clone())) {
                keys.entry(key).or_insert(node);
            }
        }
        let inherited = self.parameters(keys.get("parameters").cloned());
        let server = chain.iter().find_map(|link| self.server(link));
        let summary = chain.iter().find_map(|link| self.text(link, "summary"));
        let description = chain.iter().find_map(|link| self.text(link, "description"));

        let mut endpoints = Vec::new();
        for (method, node) in self.methods(keys) {
            let Some(node) = self.follow(&node) else {
                continue;
            };
            let own = self.parameters(node.get("parameters"));
            let listed = inherited.as_ref().zip(own);
            let parameters =
                listed.and_then(|(inherited, own)| self.read_parameters(inherited, &own));
            // A call without one of its filters could do harm.
            let Some(parameters) = parameters else {
                self.warn(
                    &node,
                    "this operation is left out, since one of its parameters cannot be read",
                );
                node.dismiss();
                continue;
            };
            let Some(own) = self.operation(&node) else {
                continue;
            };
            let endpoint = Endpoint {
                method,
                path: path.to_owned(),
                summary: own.summary.or_else(|| summary.clone()),
                description: own.description.or_else(|| description.clone()),
                server: own.server.or_else(|| server.clone()),
                security: own.security.or_else(|| security.cloned()),
                parameters,
                ..own
            };
            endpoints.push((endpoint, node));
        }
        endpoints
    }

    /// The operations among the keys of a path item, each after its method.
    fn methods(&mut self, keys: IndexMap<&str, Node<'a>>) -> Vec<(String, Node<'a>)> {
        let mut methods = Vec::new();
        for (key, node) in keys {
            match key {
                "$ref" | "summary" | "description" | "servers" | "parameters" => {}
                "additionalOperations" => {
                    for (method, node) in self.entries(Some(node)) {
                        match http::Method::from_bytes(method.as_bytes()) {
                            Ok(_) => methods.push((method.to_owned(), node)),
                            Err(_) => self.warn(
                                &node,
                                format!("`{method}` cannot be an HTTP method; it is ignored"),
                            ),
                        }
                    }
                }
                _ if METHODS.contains(&&*key.to_ascii_uppercase()) => {
                    methods.push((key.to_ascii_uppercase(), node))
                }
                _ if is_extension(key) => {}
                _ => self.warn(
                    &node,
                    format!("`{key}` is not a method that OpenAPI has; it is ignored"),
                ),
            }
        }
        methods
    }

    /// What an operation says itself, apart from its parameters.
    fn operation(&mut self, node: &Node<'a>) -> Option<Endpoint> {
        let mut fields = self.fields(node, |key| match key {
            "operationId" | "summary" | "description" => Some(Shape::Text),
            "tags" => Some(Shape::Texts),
            "deprecated" => Some(Shape::Flag),
            // Code samples are most of a large document, and no stage reads them.
            key if key.starts_with("x-code") => None,
            key => is_extension(key).then_some(Shape::Any),
        });
        fields.extend(self.external_docs(node));
        fields.insert("responses".into(), json!({}));
        let operation: openapiv3::Operation = self.parse(node, fields)?;
        Some(Endpoint {
            place: node.place(),
            id: operation.operation_id.filter(|id| !id.trim().is_empty()),
            summary: operation.summary,
            description: operation.description,
            external_docs: operation.external_docs.map(|docs| docs.url),
            tags: operation.tags,
            deprecated: operation.deprecated,
            server: self.server(node),
            security: self.security(node),
            body: node.get("requestBody").map(|body| self.body(&body)),
            responses: self.responses(node),
            extensions: operation.extensions,
            ..Endpoint::default()
        })
    }
}
