//! Where requests go.

use reqwest::Url;

use crate::runtime::describe::Operation;
use crate::service::SERVICE;

pub struct BaseUrl {
    url: Url,
    /// Whether the caller set it, in which case no server of the document is ever called.
    chosen: bool,
}

impl BaseUrl {
    pub fn new(chosen: Option<&str>) -> Result<Self, String> {
        let declared = SERVICE.base_url;
        let text = chosen.or(declared.filter(|url| is_absolute(url)));
        let text = text.ok_or("no base URL is set, and the API names none")?;
        let mut url = parse(text).map_err(|cause| format!("the base URL {cause}"))?;
        if let Some(base_path) = declared.filter(|url| !is_absolute(url))
            && url.path() == "/"
        {
            url.set_path(base_path);
        }
        let chosen = chosen.is_some();
        Ok(Self { url, chosen })
    }

    pub fn as_str(&self) -> &str {
        self.url.as_str().trim_end_matches('/')
    }

    /// What goes before the operation's path.
    ///
    /// An operation's own server keeps its path on the caller's host. That path takes the place of
    /// the document's base path, and any prefix that the caller put before that one stays.
    pub fn of(&self, operation: &Operation) -> String {
        let base = self.as_str();
        let Some(server) = operation.server else {
            return base.into();
        };
        if !self.chosen && is_absolute(server) {
            return server.trim_end_matches('/').into();
        }
        let (own, usual) = (path_of(server), SERVICE.base_url.map_or("", path_of));
        let path = path_of(base);
        let usual_prefix = path.strip_suffix(usual).filter(|_| !usual.is_empty());
        let prefix = match path.strip_suffix(own).filter(|_| !own.is_empty()) {
            _ if own == usual => return base.into(),
            Some(prefix) if usual_prefix.is_none() || own.len() > usual.len() => prefix,
            _ => usual_prefix.unwrap_or(path),
        };
        format!("{}{prefix}{own}", &base[..base.len() - path.len()])
    }

    /// The same as `Url::parse`, but it does not read our own host again, which is most of that work.
    pub fn parse(&self, text: &str) -> Result<Url, String> {
        let origin = self.url.as_str().strip_suffix(self.url.path());
        // Joined by itself, a path that begins with two slashes would name another host.
        let is_plain = |path: &&str| matches!(path.as_bytes(), [b'/', first, ..] if first.is_ascii_alphanumeric());
        let path = origin
            .and_then(|origin| text.strip_prefix(origin))
            .filter(is_plain);
        path.map_or_else(|| Url::parse(text), |path| self.url.join(path))
            .map_err(|cause| format!("the URL is not valid: {cause}"))
    }

    /// Resolves a token URL. One on the document's own server moves with the base URL: below its
    /// path if it was below the server's, as an operation would be, and else to its host.
    pub fn token_url(&self, declared: &str) -> Result<Url, String> {
        let own_server = SERVICE.base_url.and_then(|url| Url::parse(url).ok());
        let absolute = Url::parse(declared).ok();
        let reference = match (&absolute, &own_server) {
            (Some(url), Some(server)) if url.origin() == server.origin() => url.path(),
            _ => declared,
        };
        let server_path = own_server.as_ref().map(Url::path).or(SERVICE.base_url);
        let below = server_path
            .and_then(|path| reference.strip_prefix(path.trim_end_matches('/')))
            .filter(|rest| rest.starts_with('/') && !rest.starts_with("//"));
        let reference = below.map_or_else(|| reference.to_owned(), |rest| format!(".{rest}"));
        let mut url = Url::parse(&format!("{}/", self.as_str()))
            .and_then(|base| base.join(&reference))
            .map_err(|cause| format!("the token URL is not valid: {cause}"))?;
        if let Some(absolute) = absolute {
            url.set_query(absolute.query());
        }
        Ok(url)
    }
}

/// The path of a URL that may be only a path, without a slash at its end.
fn path_of(url: &str) -> &str {
    let path = match url.split_once("://") {
        Some((_, rest)) => rest.find('/').map_or("", |start| &rest[start..]),
        None => url,
    };
    path.trim_end_matches('/')
}

fn is_absolute(url: &str) -> bool {
    url.contains("://")
}

/// The error does not repeat the text, which may be a secret that was put in the wrong place.
fn parse(text: &str) -> Result<Url, String> {
    let text = text.trim();
    if text.starts_with('/') {
        return Err("has no host".into());
    }
    let scheme = if is_absolute(text) { "" } else { "https://" };
    let parsed = Url::parse(&format!("{scheme}{text}"));
    let url = parsed.map_err(|cause| format!("is not valid: {cause}"))?;
    if !matches!(url.scheme(), "http" | "https") {
        Err("must begin with https:// or http://".into())
    } else if !url.username().is_empty() || url.password().is_some() {
        Err("must not hold credentials: give them as an `Auth`".into())
    } else if url.query().is_some() || url.fragment().is_some() {
        Err("must not have a query or a fragment".into())
    } else {
        Ok(url)
    }
}
