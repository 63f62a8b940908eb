//! From an endpoint to an operation and its parameters.

use std::collections::BTreeSet;

use super::facets::Facet;
use super::products::Home;
use super::schema::Lowerer;
use super::site::Site;
use crate::document::{self, Endpoint};
use crate::model::{Docs, Location, Operation, Parameter, Service, Style, Ty};

/// OpenAPI says to ignore parameters for these, since the operation itself decides them.
const RESERVED_HEADERS: [&str; 2] = ["accept", "content-type"];

impl<'a> Lowerer<'a> {
    pub(super) fn operation(
        &mut self,
        endpoint: &'a Endpoint,
        home: Home,
        is_webhook: bool,
        service: &Service,
    ) -> Operation {
        let Endpoint { method, path, .. } = endpoint;
        let id = match &endpoint.id {
            None if is_webhook => path.clone(),
            _ => id_of(endpoint),
        };
        let settings = self.settings.operations.get(&id);
        let scopes: BTreeSet<_> = endpoint
            .security
            .iter()
            .flatten()
            .flat_map(|it| it.values())
            .flatten()
            .collect();
        let mut operation = Operation {
            key: if is_webhook {
                path.clone()
            } else {
                format!("{method} {path}")
            },
            has_id: endpoint.id.is_some(),
            method: method.clone(),
            path: path.clone(),
            is_webhook,
            module: home.module,
            sections: home.sections,
            summary: endpoint.summary.clone(),
            docs: Docs {
                description: endpoint.description.clone(),
                deprecated: endpoint.deprecated,
                ..Docs::default()
            },
            external_docs: endpoint.external_docs.clone(),
            scopes: scopes.into_iter().cloned().collect(),
            server: self.server(endpoint, service),
            security: self.security(endpoint, service),
            repeatable: settings
                .and_then(|it| it.repeatable)
                .unwrap_or(is_idempotent(method)),
            id,
            ..Operation::default()
        };
        self.read_vendor_keys(endpoint, &mut operation);
        if !is_webhook {
            operation.parameters = endpoint
                .parameters
                .iter()
                .filter_map(|it| self.parameter(it, &operation))
                .collect();
        }
        operation.body = endpoint
            .body
            .as_ref()
            .and_then(|body| self.request_body(body, &operation));
        let responses = endpoint.responses.iter();
        operation.responses = responses
            .map(|(status, it)| (status.clone(), self.response(it, status, &operation)))
            .collect();
        operation
    }

    fn parameter(
        &mut self,
        declared: &'a document::Parameter,
        operation: &Operation,
    ) -> Option<Parameter> {
        let document::Parameter {
            name,
            location,
            style,
            explode,
            ..
        } = declared;
        let is_header = *location == Location::Header;
        if is_header
            && RESERVED_HEADERS
                .iter()
                .any(|it| name.eq_ignore_ascii_case(it))
        {
            self.warn(&declared.place, format!("OpenAPI ignores a parameter for `{name}`; set it with `.header(..)` on the call"));
            return None;
        }
        let is_credential = is_header && name.eq_ignore_ascii_case("authorization");
        let default_style = match location {
            Location::Path | Location::Header => (Style::Simple, false),
            Location::Query | Location::Cookie => (Style::Form, true),
        };
        let mut parameter = Parameter {
            key: name.clone(),
            location: *location,
            value: Ty::String.into(),
            // The client's own credentials usually fill this header.
            required: *location == Location::Path || (declared.required && !is_credential),
            style: Some((*style, *explode)).filter(|style| *style != default_style),
            allow_reserved: declared.allow_reserved,
            as_json: declared
                .media_type
                .as_deref()
                .is_some_and(super::content::is_json),
            secret: false,
            docs: Docs::default(),
            name: String::new(),
        };
        let site = site_in(
            operation,
            &parameter.id(),
            name,
            format!("{}/schema", declared.place),
        );
        let given = [Facet::new(&declared.schema, site.clone())];
        let facets = self.gather(&given);
        parameter.value = self.lower(&given, &site);
        parameter.value.ty = parameter.value.ty.non_null().clone();
        parameter.secret = is_credential || self.is_secret(name, &facets, &parameter.value.ty);
        let docs = self.docs(&facets);
        parameter.docs = Docs {
            description: declared.description.clone().or(docs.description),
            deprecated: declared.deprecated,
            ..docs
        };
        Some(parameter)
    }
}

/// The site of a schema that stands in an operation. `role` is as in `Operation::uses`.
pub(super) fn site_in<'a>(
    operation: &Operation,
    role: &str,
    words: &str,
    place: String,
) -> Site<'a> {
    Site::endpoint(
        format!("{} {} {role}", operation.method, operation.path),
        &operation.id,
        words,
        place,
    )
}

fn is_idempotent(method: &str) -> bool {
    matches!(
        method,
        "GET" | "HEAD" | "OPTIONS" | "TRACE" | "PUT" | "DELETE"
    )
}

pub(super) fn id_of(operation: &Endpoint) -> String {
    let described = || describe(&operation.method, &operation.path);
    operation.id.clone().unwrap_or_else(described)
}

/// `GET /rolls/{id}` is "get rolls by id".
fn describe(method: &str, path: &str) -> String {
    let words = path.replace('{', " by ").replace(['}', '/'], " ");
    let words = if words.trim().is_empty() {
        "root"
    } else {
        &words
    };
    let words = std::iter::once(method).chain(words.split_whitespace());
    words
        .collect::<Vec<_>>()
        .join("-")
        .replacen(method, &method.to_lowercase(), 1)
}

/// A webhook is known by its name. Where a name has several methods, it stands for POST.
pub(super) fn give_distinct_keys(webhooks: &mut [Operation]) {
    let namesakes = webhooks.chunk_by_mut(|a, b| a.path == b.path);
    for webhook in namesakes.filter(|methods| methods.len() > 1).flatten() {
        if webhook.method != "POST" {
            webhook.key = format!("{} {}", webhook.method, webhook.path);
        }
    }
}
