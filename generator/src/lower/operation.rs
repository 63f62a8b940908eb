//! From an endpoint to an operation and its parameters.

use std::collections::BTreeSet;

use super::content::site_in;
use super::escaping::{with_plain_values, without_order_to_encode};
use super::schema::Lowerer;
use crate::document::{self, Endpoint, Kind as JsonKind};
use crate::model::{Docs, Location, Operation, Parameter, Service, Style};
use crate::text::is_json;

impl<'a> Lowerer<'a> {
    /// The operation, still without its module.
    pub fn operation(&mut self, endpoint: &'a Endpoint, service: &Service) -> Operation {
        let requirements = endpoint.security.iter().flatten().flatten();
        let scopes: BTreeSet<_> = requirements.flat_map(|(_, scopes)| scopes).collect();
        let mut operation = Operation {
            key: endpoint.key.clone(),
            id: id_of(endpoint),
            has_id: endpoint.id.is_some(),
            method: endpoint.method.clone(),
            path: endpoint.path.clone(),
            is_webhook: endpoint.is_webhook,
            summary: endpoint.summary.clone(),
            docs: Docs {
                description: endpoint.description.clone().map(with_plain_values),
                deprecated: endpoint.deprecated,
                ..Docs::default()
            },
            external_docs: endpoint.external_docs.clone(),
            scopes: scopes.into_iter().cloned().collect(),
            server: self.server(endpoint, service),
            security: self.security(endpoint, service),
            ..Operation::default()
        };
        self.read_vendor_keys(endpoint, &mut operation);
        for declared in &endpoint.parameters {
            let (name, place) = (&declared.name, &declared.place);
            if endpoint.is_webhook {
                // The receiver has each header as text, so one that is a string loses nothing.
                let is_text = declared.schema.kinds.as_deref() == Some(&[JsonKind::String]);
                if !is_text || declared.location != Location::Header {
                    let message = "a webhook's parameter is not typed; read it from the request";
                    self.warn(place, message);
                }
            } else if declared.is_header("accept") || declared.is_header("content-type") {
                let remedy = "set it with `.header(..)` on the call";
                let message = format!("OpenAPI ignores a parameter for `{name}`; {remedy}");
                self.warn(place, message);
            } else {
                (operation.parameters).push(self.parameter(declared, &operation));
            }
        }
        if let Some(body) = &endpoint.body {
            operation.bodies = self.bodies(body, &operation);
        }
        operation.replies = self.replies(endpoint, &operation);
        self.count_operation(&operation);
        operation
    }

    fn parameter(&mut self, declared: &'a document::Parameter, owner: &Operation) -> Parameter {
        let (name, place, location) = (&declared.name, &declared.place, declared.location);
        let style = (declared.style, declared.explode);
        // Each location allows just one of these two.
        let is_default = matches!(style, (Style::Simple, false) | (Style::Form, true));
        let is_credential = declared.is_header("authorization");
        let mut parameter = Parameter {
            key: name.clone(),
            location,
            // The client's own credentials usually fill this header.
            required: declared.required && !is_credential,
            style: (!is_default).then_some(style),
            allow_reserved: declared.allow_reserved,
            as_json: declared.media_type.as_deref().is_some_and(is_json),
            ..Parameter::default()
        };
        let site = site_in(owner, &parameter.id(), name, &format!("{place}/schema"));
        let schemas = self.gather(Some(&declared.schema), site);
        parameter.value = self.lower(&schemas);
        parameter.value.ty = parameter.value.ty.non_null().clone();
        parameter.secret = is_credential || self.is_secret(name, &schemas, &parameter.value.ty);
        let is_kept =
            parameter.as_json || style == (Style::QueryString, true) || !schemas.is_structural();
        if let Some(name) = declared.media_type.as_ref().filter(|_| !is_kept) {
            let cause = format!("the value is not written as `{name}`");
            self.warn(place, cause + ", but in the parameter's style");
        }

        let mut docs = self.docs(&schemas);
        docs.description = declared.description.clone().or(docs.description);
        let is_in_url = matches!(location, Location::Path | Location::Query);
        if is_in_url && !declared.allow_reserved && declared.style != Style::QueryString {
            docs.description = docs.description.map(without_order_to_encode);
        }
        docs.deprecated = declared.deprecated;
        docs.hints.examples.splice(..0, declared.examples.clone());
        Parameter { docs, ..parameter }
    }
}

/// An endpoint that has no id gets one: `GET /rolls/{id}` is `get-rolls-by-id`.
pub fn id_of(endpoint: &Endpoint) -> String {
    let name = endpoint.is_webhook.then_some(&endpoint.path);
    if let Some(id) = endpoint.id.as_ref().or(name) {
        return id.clone();
    }
    let words = endpoint.path.replace('{', " by ").replace(['}', '/'], " ");
    let mut words: Vec<_> = words.split_whitespace().collect();
    words.extend(words.is_empty().then_some("root"));
    format!("{}-{}", endpoint.method.to_lowercase(), words.join("-"))
}
