//! The base URL and the ways to authenticate.

use openapiv3::{APIKeyLocation, SecurityScheme};

use super::schema::Lowerer;
use crate::document::{Endpoint, Parameter, pointer_to};
use crate::model::{Location, Scheme, Service};

impl Lowerer<'_> {
    pub(super) fn service(&mut self) -> Service {
        let (document, settings) = (self.document, &self.settings.service);
        let mut schemes = Vec::new();
        for (name, declared) in &document.security_schemes {
            match self.scheme(name, declared) {
                Ok(scheme) => schemes.push((name.clone(), scheme)),
                Err(kind) => {
                    let message = format!(
                        "`{kind}` authentication is not built in; set its header with `.header(..)` on a call"
                    );
                    self.warn(
                        &pointer_to(&["components", "securitySchemes", name]),
                        message,
                    );
                }
            }
        }
        schemes.sort_by_key(|(name, _)| settings.api_key_scheme.as_ref() != Some(name));
        self.warn_of_further_token_urls(&schemes);
        Service {
            base_url: settings.base_url.clone().or(document.server.clone()),
            schemes,
        }
    }

    /// A client has one source of tokens, that of the first scheme.
    fn warn_of_further_token_urls(&mut self, schemes: &[(String, Scheme)]) {
        let mut urls = schemes.iter().filter_map(|(name, scheme)| match scheme {
            Scheme::OAuth2 { token_url, .. } => Some((name, token_url)),
            _ => None,
        });
        let Some((_, first)) = urls.next() else {
            return;
        };
        for (name, url) in urls.filter(|(_, url)| *url != first) {
            let message = format!(
                "tokens are fetched from {first:?}; for this scheme, give {url:?} to the builder's `token_url`"
            );
            self.warn(
                &pointer_to(&["components", "securitySchemes", name]),
                message,
            );
        }
    }

    fn scheme<'s>(&self, name: &str, declared: &'s SecurityScheme) -> Result<Scheme, &'s str> {
        let settings = &self.settings.service;
        Ok(match declared {
            SecurityScheme::APIKey {
                location,
                name: key,
                ..
            } => Scheme::ApiKey {
                location: match location {
                    APIKeyLocation::Query => Location::Query,
                    APIKeyLocation::Header => Location::Header,
                    APIKeyLocation::Cookie => Location::Cookie,
                },
                name: key.clone(),
                prefix: settings.key_prefixes.get(name).cloned().unwrap_or_default(),
            },
            SecurityScheme::HTTP { scheme, .. } if scheme.eq_ignore_ascii_case("basic") => {
                Scheme::Basic
            }
            SecurityScheme::HTTP { scheme, .. } if scheme.eq_ignore_ascii_case("bearer") => {
                Scheme::Bearer
            }
            SecurityScheme::HTTP { scheme, .. } => return Err(scheme),
            SecurityScheme::OAuth2 { flows, .. } => match &flows.client_credentials {
                Some(flow) => Scheme::OAuth2 {
                    token_url: self.token_url(&flow.token_url),
                    credentials_in_body: settings.oauth2_credentials_in_body,
                },
                None => Scheme::Bearer,
            },
            SecurityScheme::OpenIDConnect { .. } => Scheme::Bearer,
        })
    }

    /// An operation's own server. One that is only a path is on the host of the document's or, if
    /// that has none, on the host that the client is given.
    pub(super) fn server(&mut self, endpoint: &Endpoint, service: &Service) -> Option<String> {
        let server = endpoint.server.as_ref()?;
        match service.base_url.as_deref().and_then(origin) {
            _ if origin(server).is_some() => Some(server.clone()),
            host if server.starts_with('/') => {
                Some(format!("{}{server}", host.unwrap_or_default()))
            }
            _ => {
                let message =
                    format!("the server {server:?} has no host, so the client's base URL is used");
                self.warn(&endpoint.place, message);
                None
            }
        }
    }

    /// A token URL on the API's own host is cut to its path, so that it follows the base URL.
    fn token_url(&self, url: &str) -> String {
        let servers = self
            .settings
            .service
            .base_url
            .iter()
            .chain(&self.document.server);
        let origins = servers.filter_map(|server| origin(server));
        let mut paths = origins.filter_map(|origin| url.strip_prefix(origin));
        paths
            .find(|path| path.starts_with('/'))
            .unwrap_or(url)
            .into()
    }

    /// The alternatives that the runtime can meet. Any that it cannot makes credentials optional,
    /// so that the caller is free to supply them.
    pub(super) fn security(&mut self, endpoint: &Endpoint, service: &Service) -> Vec<Vec<String>> {
        let Some(alternatives) = &endpoint.security else {
            return Vec::new();
        };
        let mut security = Vec::new();
        for names in alternatives {
            for name in names
                .keys()
                .filter(|name| !self.document.security_schemes.contains_key(*name))
            {
                self.warn(
                    &endpoint.place,
                    format!("the security scheme `{name}` is not declared"),
                );
            }
            let is_known = |name: &&String| service.schemes.iter().any(|(known, _)| known == *name);
            let known: Vec<_> = names.keys().filter(is_known).cloned().collect();
            if known.is_empty() && !names.is_empty() && alternatives.len() == 1 {
                return Vec::new();
            }
            security.push(known);
        }
        // An `Authorization` parameter asks for credentials even where no scheme is named.
        let is_credential = |it: &Parameter| {
            it.location == Location::Header && it.name.eq_ignore_ascii_case("authorization")
        };
        if security.iter().all(Vec::is_empty) && endpoint.parameters.iter().any(is_credential) {
            return Vec::new();
        }
        if security.is_empty() {
            security.push(Vec::new());
        }
        security.sort();
        security.dedup();
        security
    }
}

fn origin(url: &str) -> Option<&str> {
    let host = url.find("://")? + 3;
    Some(url[host..].find('/').map_or(url, |end| &url[..host + end]))
}
