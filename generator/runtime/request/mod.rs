//! A call's arguments, and the URL and headers that they make.

mod base_url;
mod body;
mod content;
#[cfg(feature = "_forms")]
mod form;
#[cfg(feature = "_forms")]
mod multipart;
mod secrets;
mod shape;
mod style;
#[cfg(feature = "_events")]
mod switch;

#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use http::header::{ACCEPT, COOKIE};
use http::{HeaderMap, HeaderName, HeaderValue, Method};
use reqwest::Url;

pub use base_url::BaseUrl;
pub use body::{Body, Format};
pub use secrets::Secrets;
use shape::Shape;
pub use style::escape;
#[cfg(feature = "_events")]
pub use switch::Switch;

use super::describe::{Location, Operation, Param, Scheme};
use super::error::Error;
use super::leniency::Leniency;
use super::wire::{self, Schema, Violation, Wire, is_secret_key};
use crate::service::SERVICE;

/// The rate in bytes a second for which the default timeout leaves time.
const SLOW_UPLOAD: u64 = 100_000;

/// What a client gives to each of its requests.
pub struct Defaults {
    pub base_url: BaseUrl,
    /// The caller's, in place of the one that the API declares.
    pub token_url: Option<String>,
    pub headers: HeaderMap,
    pub timeout: Duration,
    pub is_timeout_chosen: bool,
    pub deadline: Option<Duration>,
    pub check_limits: bool,
    pub leniency: Leniency,
    /// Whether a mock answers, so that no call waits.
    pub is_mock: bool,
}

#[derive(Clone)]
pub struct Request {
    pub defaults: Arc<Defaults>,
    pub operation: &'static Operation,
    pub timeout: Duration,
    /// Whether the caller set it. Otherwise it grows with the uploads.
    pub is_timeout_chosen: bool,
    pub deadline: Option<Duration>,
    pub body: Body,
    #[cfg(feature = "_events")]
    pub switch: Option<Switch>,
    /// The caller's own, which replace all others.
    pub headers: HeaderMap,
    /// Whether the body of any success is left unread, whatever the operation declares.
    pub is_streamed: bool,
    /// Whether it waits for the end of a long ban, as a batch does, where a single call fails at once.
    pub waits_out_bans: bool,
    /// What it is about, such as its recipients, for an extension to compare the reply with.
    pub subjects: Option<Arc<Vec<String>>>,
    /// In the order of their positions.
    arguments: Vec<Argument>,
    body_violations: Vec<Violation>,
    /// Why the request cannot be sent.
    fault: Option<String>,
    /// Where a next page or a token is, in place of the operation's own method, path and query.
    pub target: Option<(Method, Url)>,
}

#[derive(Clone)]
struct Argument {
    param: Param,
    /// Its value with nothing escaped, and with commas between any items.
    plain: String,
    /// What goes out: the pairs of a query or of cookies, or one text.
    written: Vec<String>,
    violations: Vec<Violation>,
}

/// A request that has no body yet.
pub type Head = reqwest::Request;

impl Request {
    pub fn new(defaults: &Arc<Defaults>, operation: &'static Operation) -> Box<Self> {
        Box::new(Self {
            defaults: Arc::clone(defaults),
            operation,
            timeout: defaults.timeout,
            is_timeout_chosen: defaults.is_timeout_chosen,
            deadline: defaults.deadline,
            body: Body::None,
            headers: HeaderMap::new(),
            is_streamed: false,
            waits_out_bans: false,
            subjects: None,
            arguments: Vec::new(),
            body_violations: Vec::new(),
            #[cfg(feature = "_events")]
            switch: None,
            fault: None,
            target: None,
        })
    }

    /// Replaces any earlier argument for the parameter.
    pub fn set<V: Wire>(&mut self, param: Param, value: &V, violations: Vec<Violation>) {
        let is_time = matches!(V::schema(), Schema::Time);
        match wire::encode_request(value) {
            Ok(json) => self.set_json(param, json, is_time, violations),
            Err(cause) => self.fail(format!("`{}` cannot be written: {cause}", param.name)),
        }
    }

    /// Sets a parameter to this very text, whatever its type.
    pub fn set_text(&mut self, mut param: Param, text: &str) {
        param.json = false;
        self.set(param, &text.to_owned(), Vec::new());
    }

    fn set_json(&mut self, param: Param, json: Vec<u8>, is_time: bool, violations: Vec<Violation>) {
        let json = style::respelled(&param, &json, is_time).unwrap_or(json);
        let mut value = Shape::parse(&json);
        // RFC 6570 leaves nulls out.
        value.members.retain(|(_, member)| !member.is_null());
        let written = match style::parameter(&param, &value) {
            Ok(written) => written,
            Err(cause) => return self.fail(format!("`{}` cannot be sent: {cause}", param.name)),
        };
        let argument = Argument {
            param,
            plain: value.pieces().join(","),
            written,
            violations,
        };
        let arguments = &mut self.arguments;
        arguments
            .retain(|old| old.param.name != param.name || old.param.location != param.location);
        let index = arguments.partition_point(|old| old.param.position <= param.position);
        arguments.insert(index, argument);
    }

    /// Adds a pair to the end of the query, where any earlier ones of that name join it.
    pub fn append(&mut self, name: &'static str, plain: String) {
        let mut param = Param::query(name);
        param.secret = is_secret_key(name);
        self.arguments.sort_by_key(|old| old.param.name == name);
        self.arguments.push(Argument {
            param,
            written: vec![style::pair(name, &param, &plain)],
            plain,
            violations: Vec::new(),
        });
    }

    pub fn argument(&self, location: Location, name: &str) -> Option<(Param, &str)> {
        let mut named = self.arguments.iter().filter(|one| one.param.name == name);
        let found = named.find(|one| one.param.location == location)?;
        Some((found.param, &found.plain))
    }

    pub fn has_header_argument(&self, name: &HeaderName) -> bool {
        (self.written(Location::Header))
            .any(|(param, _)| param.name.eq_ignore_ascii_case(name.as_str()))
    }

    /// Whether the header is sent, be it an argument, the call's own or the client's.
    pub fn has_header(&self, name: &HeaderName) -> bool {
        self.has_header_argument(name)
            || self.headers.contains_key(name)
            || self.defaults.headers.contains_key(name)
    }

    pub fn set_body(&mut self, body: serde_json::Result<Body>, violations: Vec<Violation>) {
        match body {
            Ok(body) => (self.body, self.body_violations) = (body, violations),
            Err(cause) => self.fail(format!("the body cannot be written: {cause}")),
        }
    }

    pub fn set_header(&mut self, name: &str, value: &str) {
        match parse_header(name, value) {
            Ok((name, value)) => drop(self.headers.insert(name, value)),
            Err(fault) => self.fail(fault),
        }
    }

    pub fn fail(&mut self, fault: String) {
        self.fault.get_or_insert(fault);
    }

    /// Makes the changes that have to wait until all arguments are set.
    pub fn finish(&mut self) {
        #[cfg(feature = "_events")]
        if let Some(switch) = self.switch {
            switch.turn(&mut self.body);
        }
        if !self.is_timeout_chosen {
            let seconds = |upload| content::size(upload) / SLOW_UPLOAD;
            self.timeout += Duration::from_secs(self.body.uploads().into_iter().map(seconds).sum());
        }
    }

    pub fn check(&self) -> Result<(), Error> {
        let of_arguments = self.arguments.iter().flat_map(|given| &given.violations);
        let violations: Vec<_> = of_arguments.chain(&self.body_violations).cloned().collect();
        match &self.fault {
            Some(fault) => Err(Error::invalid(fault)),
            None if violations.is_empty() => Ok(()),
            None => Err(Error::violating(violations)),
        }
    }

    /// Without credentials and the caller's own headers. `redirect` is where a server has sent it.
    pub fn head(&self, redirect: Option<(Method, Url)>) -> Result<Head, String> {
        let (method, mut url) = redirect.map_or_else(|| self.target(), Ok)?;
        url.set_fragment(None);
        let mut head = Head::new(method, url);
        let headers = head.headers_mut();
        headers.clone_from(&self.defaults.headers);
        if !self.operation.accept.is_empty() {
            let accept = header_value(ACCEPT.as_str(), self.operation.accept)?;
            headers.entry(ACCEPT).or_insert(accept);
        }
        for (param, text) in self.written(Location::Header) {
            let (name, mut value) = parse_header(param.name, text)?;
            value.set_sensitive(param.secret || value.is_sensitive());
            headers.insert(name, value);
        }
        for (_, pair) in self.written(Location::Cookie) {
            add_cookie(headers, pair)?;
        }
        Ok(head)
    }

    pub fn target(&self) -> Result<(Method, Url), String> {
        if let Some(target) = &self.target {
            return Ok(target.clone());
        }
        let method = Method::from_bytes(self.operation.method.as_bytes());
        Ok((method.map_err(|cause| cause.to_string())?, self.url()?))
    }

    /// Sends the request to the URL of a next page, if the credentials may go there.
    #[cfg(feature = "_paging")]
    pub fn follow(&mut self, mut url: Url) -> Result<(), String> {
        let (mut method, own) = self.target()?;
        if url.origin() != own.origin() || url.scheme() != own.scheme() {
            let origin = url.origin().ascii_serialization();
            return Err(format!(
                "the next page is not fetched, since it is on another origin: {origin}"
            ));
        }
        // A search that was posted goes on at its own path. Any other URL is a plain link.
        if url.path() != own.path() {
            (method, self.body) = (Method::GET, Body::None);
        }
        // Neither fails on a URL that has a host.
        let _ = (url.set_username(""), url.set_password(None));
        self.target = Some((method, url));
        Ok(())
    }

    fn written(&self, location: Location) -> impl Iterator<Item = (&Param, &String)> {
        (self.arguments.iter())
            .filter(move |given| given.param.location == location)
            .flat_map(|given| given.written.iter().map(|text| (&given.param, text)))
    }

    fn url(&self) -> Result<Url, String> {
        let mut url = self.defaults.base_url.of(self.operation);
        // Some documents tell operations on one path apart by a fragment.
        let mut template = self.operation.path.split('#').next().unwrap_or_default();
        if !template.starts_with('/') {
            url.push('/');
        }
        while let Some((literal, rest)) = template.split_once('{')
            && let Some((name, rest)) = rest.split_once('}')
        {
            let mut values = self.written(Location::Path);
            let value = values.find(|(param, _)| param.name == name);
            let (_, value) = value.ok_or_else(|| format!("the path's `{name}` has no value"))?;
            url.extend([literal, value]);
            template = rest;
        }
        url += template;
        for (_, pair) in self.written(Location::Query) {
            url.push(if url.contains('?') { '&' } else { '?' });
            url += pair;
        }
        self.defaults.base_url.parse(&url)
    }
}

pub fn add_cookie(headers: &mut HeaderMap, pair: &str) -> Result<(), String> {
    let others = headers.get(COOKIE).map(HeaderValue::as_bytes);
    let others = others.map(|others| String::from_utf8_lossy(others) + "; ");
    let mut value = header_value(COOKIE.as_str(), &(others.unwrap_or_default() + pair))?;
    value.set_sensitive(true);
    headers.insert(COOKIE, value);
    Ok(())
}

/// Adds an escaped `name=value`, unless the query has it already.
pub fn add_query(url: &mut Url, pair: &str) {
    let query = match url.query() {
        Some(query) if query.split('&').any(|old| old == pair) => return,
        Some(query) => format!("{query}&{pair}"),
        None => pair.to_owned(),
    };
    url.set_query(Some(&query));
}

/// The value of a secret header is marked, so that `Debug` hides it.
///
/// The errors repeat neither a value nor a name that is not one: either may be a secret.
pub fn parse_header(name: &str, value: &str) -> Result<(HeaderName, HeaderValue), String> {
    let parsed = HeaderName::try_from(name)
        .map_err(|_| "a header's name is empty or has a character that HTTP forbids")?;
    let holds_a_key = SERVICE.schemes.iter().any(|(_, scheme)| {
        matches!(scheme, Scheme::ApiKey { name: place, .. } if place.eq_ignore_ascii_case(name))
    });
    let mut value = header_value(name, value)?;
    value.set_sensitive(holds_a_key || is_secret_key(name));
    Ok((parsed, value))
}

fn header_value(name: &str, value: &str) -> Result<HeaderValue, String> {
    HeaderValue::try_from(value).map_err(|_| format!("the header `{name}` has a control character"))
}

/// Leaves out the arguments, which may be secret.
impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.operation.method, self.operation.path)
    }
}
