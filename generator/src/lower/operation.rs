//! From an endpoint to an operation and its parameters.

use std::collections::BTreeSet;

use super::content::site_in;
use super::escaping::{with_plain_values, without_order_to_encode};
use super::products::{Product, id_of};
use super::schema::Lowerer;

use super::subschemas::Subschema;
use crate::document::{self, Endpoint, Kind as JsonKind};
use crate::model::{Docs, Location, Operation, Parameter, Service, Style, Ty};
use crate::text::is_json;

/// OpenAPI says to ignore parameters for these, since the operation itself decides them.
const RESERVED_HEADERS: [&str; 2] = ["accept", "content-type"];

impl<'a> Lowerer<'a> {
    pub(super) fn operation(
        &mut self,
        endpoint: &'a Endpoint,
        product: Product,
        is_webhook: bool,
        service: &Service,
    ) -> Operation {
        let Endpoint { method, path, .. } = endpoint;
        let id = match &endpoint.id {
            None if is_webhook => path.clone(),
            _ => id_of(endpoint),
        };
        let alternatives = endpoint.security.iter().flatten();
        let scopes: BTreeSet<_> = alternatives.flat_map(|it| it.values()).flatten().collect();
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
            module: product.module,
            sections: product.sections,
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
            id,
            ..Operation::default()
        };
        self.read_vendor_keys(endpoint, &mut operation);
        for declared in &endpoint.parameters {
            if is_webhook {
                self.warn_of_webhook_parameter(declared);
            } else if let Some(parameter) = self.parameter(declared, &operation) {
                operation.parameters.push(parameter);
            }
        }
        if let Some(body) = &endpoint.body {
            operation.bodies = self.bodies(body, &operation);
        }
        operation.replies = self.replies(endpoint, &operation);
        operation
    }

    /// The receiver of a webhook has each header as text, so a header that is a string loses nothing.
    fn warn_of_webhook_parameter(&mut self, parameter: &document::Parameter) {
        let is_text = parameter.schema.kinds.as_deref() == Some(&[JsonKind::String]);
        if !(is_text && parameter.location == Location::Header) {
            let message = "a webhook's parameter is not typed; read it from the request";
            self.warn(&parameter.place, message);
        }
    }

    fn parameter(
        &mut self,
        declared: &'a document::Parameter,
        operation: &Operation,
    ) -> Option<Parameter> {
        let document::Parameter {
            place,
            name,
            location,
            description,
            required,
            deprecated,
            style,
            explode,
            allow_reserved,
            media_type,
            schema,
            examples,
        } = declared;
        let is_header =
            |header: &str| *location == Location::Header && name.eq_ignore_ascii_case(header);
        if RESERVED_HEADERS.into_iter().any(is_header) {
            let message = format!(
                "OpenAPI ignores a parameter for `{name}`; set it with `.header(..)` on the call"
            );
            self.warn(place, message);
            return None;
        }
        let is_credential = is_header("authorization");
        let default_style = match location {
            Location::Path | Location::Header => (Style::Simple, false),
            Location::Query | Location::Cookie => (Style::Form, true),
        };
        let mut parameter = Parameter {
            key: name.clone(),
            location: *location,
            value: Ty::String.into(),
            // The client's own credentials usually fill this header.
            required: *required && !is_credential,
            style: Some((*style, *explode)).filter(|style| *style != default_style),
            allow_reserved: *allow_reserved,
            as_json: media_type.as_deref().is_some_and(is_json),
            secret: false,
            docs: Docs::default(),
        };
        let site = site_in(operation, &parameter.id(), name, format!("{place}/schema"));
        let given = [Subschema::new(schema, site.clone())];
        let schemas = self.gather(&given);
        parameter.value = self.lower(&given, &site);
        parameter.value.ty = parameter.value.ty.non_null().clone();
        if let Some(media_type) = media_type.as_ref().filter(|_| {
            !parameter.as_json
                && schemas.is_structural()
                && (*style, *explode) != (Style::QueryString, true)
        }) {
            self.warn(
                place,
                format!("the value is not written as `{media_type}`, but in the parameter's style"),
            );
        }
        parameter.secret = is_credential || self.is_secret(name, &schemas, &parameter.value.ty);
        let docs = self.docs(&schemas);
        let mut description = description.clone().or(docs.description);
        if matches!(location, Location::Path | Location::Query)
            && !allow_reserved
            && *style != Style::QueryString
        {
            description = description.map(without_order_to_encode);
        }
        parameter.docs = Docs {
            description,
            deprecated: *deprecated,
            ..docs
        };
        parameter.docs.hints.examples.splice(..0, examples.clone());
        Some(parameter)
    }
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
