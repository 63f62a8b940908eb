//! Reads operations, webhooks and callbacks.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;

use super::definitions::Definitions;
use super::node::{Fields, Node, is_extension};
use super::parameter::list_parameters;
use super::parsed::Endpoint;
use super::path_template::match_path_parameters;
use super::service::{security, server};
use crate::text::is_one_of;

const METHODS: &str = "GET PUT POST DELETE OPTIONS HEAD PATCH TRACE QUERY";

/// An endpoint, and where its operation stands.
type Placed<'a> = (Endpoint, Node<'a>);

/// By whether each is a webhook, its path and its method.
type Sorted<'a> = BTreeMap<(bool, String, String), Placed<'a>>;

impl<'a> Definitions<'a> {
    /// The operations, then the webhooks, from the fields at the top of the document.
    pub fn endpoints(&mut self, top: &mut Fields<'a>) -> Vec<Endpoint> {
        let default_security = security(top.take("security"));
        let mut all = BTreeMap::new();
        for item in top.take("paths").entries_without_extensions() {
            if !item.key.starts_with('/') {
                item.warn("a path must start with `/`; one is added");
            }
            let path = format!("/{}", item.key.strip_prefix('/').unwrap_or(item.key));
            for (mut operation, node) in self.path_item(&path, &item) {
                operation.security = operation.security.or_else(|| default_security.clone());
                match_path_parameters(&node, &mut operation);
                insert(&mut all, operation, node);
            }
        }

        // `x-webhooks` is how 3.0 documents say it. Some have a webhook in both places.
        let mut items = IndexMap::new();
        let lists = [top.take("webhooks"), top.take("x-webhooks")];
        for item in lists.iter().flat_map(Node::entries) {
            if items.entry(item.key.into()).or_insert(item.clone()).value != item.value {
                item.warn("`webhooks` has another of this name, which is used");
            }
        }
        for (name, item) in items.into_iter().chain(callbacks(&all)) {
            let webhooks = self.path_item(&name, &item);
            let is_alone = webhooks.len() == 1;
            for (mut webhook, node) in webhooks {
                if let Some(own) = node.get("callbacks").given() {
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
        let (mut fields, blank) = (IndexMap::new(), item.blank());
        for field in item.chain().iter().flatten().flat_map(Node::entries) {
            fields.entry(field.key).or_insert(field);
        }
        let shared = |key| fields.get(key).unwrap_or(&blank);
        let inherited = list_parameters(shared("parameters"));
        let read = |(method, written): (String, Node<'a>)| {
            let node = written.follow()?;
            let listed = list_parameters(&node.get("parameters"));
            // A call without one of its filters could do harm.
            let left_out = "this operation is left out, since one of its parameters cannot be read";
            let parameters = self.parameters([&inherited, &listed]);
            let parameters = parameters.or_else(|| node.skip(left_out))?;
            let mut own = node.fields(&["parameters", "callbacks"]);
            let mut text = |key| own.take(key).text().or(shared(key).text());
            let endpoint = Endpoint {
                place: node.place(),
                key: format!("{method} {path}"),
                is_webhook: false,
                method,
                path: path.into(),
                summary: text("summary"),
                description: text("description"),
                id: (own.take("operationId").text()).filter(|id| !id.trim().is_empty()),
                external_docs: own.take("externalDocs").get("url").text(),
                tags: own.take("tags").texts(),
                deprecated: own.take("deprecated").is_true(),
                server: server(&own.take("servers")).or(server(shared("servers"))),
                security: security(own.take("security")),
                parameters,
                body: (own.take("requestBody").given()).map(|body| self.request_body(&body)),
                responses: self.responses(&own.take("responses")),
                extensions: own.rest.iter().filter_map(extension).collect(),
            };
            Some((endpoint, node))
        };
        fields.values().flat_map(methods).filter_map(read).collect()
    }
}

/// Code samples are most of a large document, and no stage reads them.
fn extension(field: &Node) -> Option<(String, serde_json::Value)> {
    let is_read = is_extension(field.key) && !field.key.starts_with("x-code");
    is_read.then(|| (field.key.into(), field.copy()))
}

/// The operations in one field of a path item, each after its method.
fn methods<'a>(field: &Node<'a>) -> Vec<(String, Node<'a>)> {
    let checked = |node: Node<'a>| match (node.key, node.key.parse::<http::Method>()) {
        (name, Ok(_)) => Some((name.to_owned(), node)),
        (name, _) => node.skip(format!("`{name}` cannot be an HTTP method; it is ignored")),
    };
    let method = field.key.to_ascii_uppercase();
    match field.key {
        "$ref" | "summary" | "description" | "servers" | "parameters" => {}
        "additionalOperations" => return field.entries().into_iter().filter_map(checked).collect(),
        _ if is_one_of(METHODS, &method) => return vec![(method, field.clone())],
        key if is_extension(key) => {}
        key => field.warn(format!("`{key}` is not a method of OpenAPI; it is ignored")),
    }
    Vec::new()
}

/// The path items of callbacks, which are webhooks whose URL a call gives. The key of each is
/// `operationId.name`, or the component's name if it is one.
fn callbacks<'a>(operations: &Sorted<'a>) -> Vec<(String, Node<'a>)> {
    let (mut all, mut seen, mut keys) = (Vec::new(), HashSet::new(), HashSet::new());
    for (operation, node) in operations.values() {
        for written in node.get("callbacks").entries() {
            let Some(callback) = written.follow().filter(|node| seen.insert(node.id())) else {
                continue;
            };
            let (name, pointer) = (written.key, callback.pointer());
            let component = pointer.strip_prefix("/components/callbacks/");
            let key = (component.map(|component| format!("callbacks.{component}")))
                .or(operation.id.as_ref().map(|id| format!("{id}.{name}")))
                .filter(|key| keys.insert(key.clone()))
                .unwrap_or(format!("{}.{name}", operation.key));
            let qualified = |item: &Node<'a>| (format!("{key} {}", item.key), item.clone());
            match &callback.entries_without_extensions()[..] {
                [only] => all.push((key, only.clone())),
                items => all.extend(items.iter().map(qualified)),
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
