//! The base URL and the ways to authenticate.

use itertools::Itertools;
use openapiv3::{APIKeyLocation, SecurityScheme};

use super::schema::Lowerer;
use crate::document::{Endpoint, pointer_to};
use crate::model::{Location, Scheme, Service};

impl Lowerer<'_> {
    pub fn service(&mut self) -> Service {
        let (document, settings) = (self.document, &self.settings.service);
        let mut declared: Vec<_> = document.security_schemes.iter().collect();
        declared.sort_by_key(|(name, _)| settings.api_key_scheme.as_ref() != Some(name));
        let (mut schemes, mut first_url) = (Vec::new(), None);
        for (name, declared) in declared {
            let place = pointer_to(&["components", "securitySchemes", name]);
            let scheme = self.scheme(name, declared);
            match &scheme {
                Err(kind) => self.warn(&place, format!(
                    "`{kind}` authentication is not built in; set its header with `.header(..)` on a call"
                )),
                // A client has one source of tokens, that of the first scheme.
                Ok(Scheme::OAuth2 { token_url, .. }) => match first_url.get_or_insert(token_url.clone()) {
                    first if first == token_url => {}
                    first => self.warn(&place, format!(
                        "tokens are fetched from {first:?}; for this scheme, give {token_url:?} to the builder's `token_url`"
                    )),
                },
                Ok(_) => {}
            }
            schemes.extend(scheme.map(|scheme| (name.clone(), scheme)));
        }
        let base_url = settings.base_url.clone().or(document.server.clone());
        Service { base_url, schemes }
    }

    /// The error is the name of an HTTP scheme that the client does not have.
    fn scheme<'s>(&self, key: &str, declared: &'s SecurityScheme) -> Result<Scheme, &'s str> {
        let settings = &self.settings.service;
        Ok(match declared {
            SecurityScheme::APIKey { location, name, .. } => Scheme::ApiKey {
                location: match location {
                    APIKeyLocation::Query => Location::Query,
                    APIKeyLocation::Header => Location::Header,
                    APIKeyLocation::Cookie => Location::Cookie,
                },
                name: name.clone(),
                prefix: settings.key_prefixes.get(key).cloned().unwrap_or_default(),
            },
            SecurityScheme::HTTP { scheme, .. } => match scheme.as_str() {
                "basic" => Scheme::Basic,
                "bearer" => Scheme::Bearer,
                other => return Err(other),
            },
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
    pub fn server(&mut self, endpoint: &Endpoint, service: &Service) -> Option<String> {
        let server = endpoint.server.as_ref()?;
        if origin(server).is_some() {
            return Some(server.clone());
        }
        if server.starts_with('/') {
            let host = service.base_url.as_deref().and_then(origin);
            return Some(format!("{}{server}", host.unwrap_or_default()));
        }
        let message =
            format!("the server {server:?} has no host, so the client's base URL is used");
        self.warn(&endpoint.place, message);
        None
    }

    /// A token URL on the API's own host is cut to its path, so that it follows the base URL.
    fn token_url(&self, url: &str) -> String {
        let servers = [&self.settings.service.base_url, &self.document.server];
        let mut hosts = servers.into_iter().flatten().filter_map(|url| origin(url));
        let path =
            hosts.find_map(|host| url.strip_prefix(host).filter(|rest| rest.starts_with('/')));
        path.unwrap_or(url).into()
    }

    /// The alternatives that the runtime can meet. Any that it cannot makes credentials optional,
    /// so that the caller is free to supply them.
    pub fn security(&mut self, endpoint: &Endpoint, service: &Service) -> Vec<Vec<String>> {
        let Some(alternatives) = &endpoint.security else {
            return Vec::new();
        };
        for name in alternatives.iter().flat_map(|names| names.keys()) {
            if !self.document.security_schemes.contains_key(name) {
                let message = format!("the security scheme `{name}` is not declared");
                self.warn(&endpoint.place, message);
            }
        }
        let is_built_in = |name: &&String| service.schemes.iter().any(|(key, _)| key == *name);
        let known =
            (alternatives.iter()).map(|all| all.keys().filter(is_built_in).cloned().collect());
        let security: Vec<Vec<_>> = known.sorted().dedup().collect();
        let has_no_way_out = matches!(&alternatives[..], [only] if !only.is_empty());
        // An `Authorization` parameter asks for credentials even where no scheme is named.
        let has_header = (endpoint.parameters.iter()).any(|own| own.is_header("authorization"));
        match security.iter().flatten().next() {
            Some(_) => security,
            None if has_no_way_out || has_header => Vec::new(),
            None => vec![Vec::new()],
        }
    }
}

fn origin(url: &str) -> Option<&str> {
    let host = url.find("://")? + 3;
    Some(url[host..].find('/').map_or(url, |end| &url[..host + end]))
}
