//! A call's arguments, and the URL and headers that they make.

mod base_url;
mod body;
mod defaults;
mod form;
mod multipart;
mod shape;
mod switch;

mod secrets;
mod style;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use http::header::{ACCEPT, COOKIE};
use http::{HeaderMap, HeaderName, HeaderValue, Method};
use reqwest::Url;

pub use base_url::BaseUrl;
pub use body::{Body, FORM, Format};
pub use defaults::Defaults;
pub use form::is_json;
pub use secrets::Secrets;
pub use shape::Shape;
pub use style::{argument, escape};

use self::switch::Switch;

use super::describe::{Location, Operation, Param, Scheme};
use super::error::Error;
use super::wire::{Violation, is_secret_key};
use crate::service::SERVICE;

#[derive(Clone)]
pub struct Request {
    pub defaults: Arc<Defaults>,
    pub operation: &'static Operation,
    pub timeout: Duration,
    pub deadline: Option<Duration>,
    pub body: Body,
    /// The value that a form was made from, which a mock cannot read back from the bytes.
    #[cfg(feature = "mock")]
    pub form: Option<Arc<dyn std::any::Any + Send + Sync>>,
    /// The caller's own, which replace all others.
    pub headers: HeaderMap,
    /// Whether the body of any success is left unread, whatever the operation declares.
    pub is_streamed: bool,
    /// Whether it waits for the end of a long ban, as a batch does, where a single call fails at once.
    pub waits_out_bans: bool,
    /// In the order of their positions.
    arguments: Vec<Argument>,
    body_violations: Vec<Violation>,
    switch: Option<Box<Switch>>,
    /// Why the request cannot be sent.
    fault: Option<String>,
    /// Where a next page or a token is, in place of the operation's own method, path and query.
    pub target: Option<(Method, Url)>,
}

#[derive(Clone)]
struct Argument {
    param: Param,
    value: Shape,
    violations: Vec<Violation>,
}

/// A request without its body.
#[derive(Clone)]
pub struct Head {
    pub method: Method,
    pub url: Url,
    pub headers: HeaderMap,
}

impl Request {
    pub fn new(defaults: &Arc<Defaults>, operation: &'static Operation) -> Box<Self> {
        Box::new(Self {
            defaults: Arc::clone(defaults),
            operation,
            timeout: defaults.timeout,
            deadline: defaults.deadline,
            body: Body::None,
            #[cfg(feature = "mock")]
            form: None,
            headers: HeaderMap::new(),
            is_streamed: false,
            waits_out_bans: false,
            arguments: Vec::new(),
            body_violations: Vec::new(),
            switch: None,
            fault: None,
            target: None,
        })
    }

    pub fn checks_limits(&self) -> bool {
        self.defaults.check_limits
    }

    pub fn set(&mut self, param: Param, value: Result<Shape, String>, violations: Vec<Violation>) {
        let value = match value {
            Ok(value) => value,
            Err(cause) => return self.fail(format!("`{}` cannot be written: {cause}", param.name)),
        };
        if param.required && value.is_absent() {
            return self.fail(format!(
                "the required parameter `{}` is an empty list, so the call would go out without it",
                param.name
            ));
        }
        (self.arguments)
            .retain(|it| (it.param.location, it.param.name) != (param.location, param.name));
        let index = (self.arguments).partition_point(|it| it.param.position <= param.position);
        let argument = Argument {
            param,
            value,
            violations,
        };
        self.arguments.insert(index, argument);
    }

    pub fn argument(&self, location: Location, name: &str) -> Option<(Param, &Shape)> {
        (self.arguments.iter())
            .find(|it| it.param.location == location && it.param.name == name)
            .map(|it| (it.param, &it.value))
    }

    pub fn has_header_argument(&self, name: &HeaderName) -> bool {
        (self.given(Location::Header)).any(|it| it.param.name.eq_ignore_ascii_case(name.as_str()))
    }

    /// Whether the header is sent, be it an argument, the call's own or the client's.
    pub fn has_header(&self, name: &HeaderName) -> bool {
        self.has_header_argument(name)
            || self.headers.contains_key(name)
            || self.defaults.headers.contains_key(name)
    }

    /// For a body that is written already, and so has no switch.
    pub fn set_body(&mut self, body: Result<Body, String>, violations: Vec<Violation>) {
        (self.body_violations, self.switch) = (violations, None);
        self.replace_body(body);
    }

    pub fn set_json(
        &mut self,
        media_type: &'static str,
        json: serde_json::Result<Vec<u8>>,
        violations: Vec<Violation>,
    ) {
        if self.switch.is_some() {
            self.set_value(Format::Json(media_type), Shape::from_json(json), violations);
        } else {
            self.set_body(Body::json(media_type, json), violations);
        }
    }

    pub fn set_value(
        &mut self,
        format: Format,
        value: Result<Shape, String>,
        violations: Vec<Violation>,
    ) {
        self.body_violations = violations;
        let body = value.and_then(|value| match &mut self.switch {
            Some(switch) => {
                switch.keep(format, value);
                switch.plain()
            }
            None => Body::new(format, &value),
        });
        self.replace_body(body);
    }

    /// Says which member of the body asks for a stream. It comes before the body is set.
    pub fn declare_switch(
        &mut self,
        key: &'static str,
        needs_turning_off: bool,
        media_type: &'static str,
    ) {
        let switch = Switch::new(key, needs_turning_off, media_type);
        if needs_turning_off {
            self.replace_body(switch.plain());
        }
        self.switch = Some(Box::new(switch));
    }

    pub fn switch_on(&mut self) {
        if let Some(switch) = &self.switch {
            self.replace_body(switch.turned(true));
        }
    }

    fn replace_body(&mut self, body: Result<Body, String>) {
        match body {
            Ok(body) => self.body = body,
            Err(cause) => self.fail(format!("the body cannot be written: {cause}")),
        }
    }

    #[cfg(feature = "mock")]
    pub fn keep_form<B: Clone + Send + Sync + 'static>(&mut self, form: &B) {
        if self.defaults.is_mock {
            self.form = Some(Arc::new(form.clone()));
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

    pub fn secrets(&self) -> impl Iterator<Item = String> {
        (self.arguments.iter().filter(|it| it.param.secret))
            .map(|it| style::header(&it.param, &it.value))
            .flat_map(|secret| [escape(&secret), secret])
    }

    pub fn check(&self) -> Result<(), Error> {
        let of_arguments = self.arguments.iter().flat_map(|it| &it.violations);
        let violations: Vec<_> = of_arguments.chain(&self.body_violations).cloned().collect();
        match &self.fault {
            Some(fault) => Err(Error::invalid(fault)),
            None if violations.is_empty() => Ok(()),
            None => Err(Error::violating(violations)),
        }
    }

    /// Without credentials and the caller's own headers.
    pub fn head(&self) -> Result<Head, String> {
        let (method, url) = self.target()?;
        let mut head = Head {
            method,
            url,
            headers: self.defaults.headers.clone(),
        };
        if !self.operation.accept.is_empty() {
            let accept = header_value(ACCEPT.as_str(), self.operation.accept)?;
            head.headers.entry(ACCEPT).or_insert(accept);
        }
        for Argument { param, value, .. } in self.given(Location::Header) {
            let (name, mut value) = parse_header(param.name, &style::header(param, value))?;
            value.set_sensitive(param.secret || value.is_sensitive());
            head.headers.insert(name, value);
        }
        for Argument { param, value, .. } in self.given(Location::Cookie) {
            for pair in style::pairs(param.name, param, value) {
                head.add_cookie(&pair)?;
            }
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

    fn given(&self, location: Location) -> impl Iterator<Item = &Argument> {
        (self.arguments.iter())
            .filter(move |it| it.param.location == location && !it.value.is_absent())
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
            url += literal;
            url += &self.path_value(name)?;
            template = rest;
        }
        url += template;
        for Argument { param, value, .. } in self.given(Location::Query) {
            for pair in style::pairs(param.name, param, value) {
                url.push(if url.contains('?') { '&' } else { '?' });
                url += &pair;
            }
        }
        self.defaults.base_url.parse(&url)
    }

    fn path_value(&self, name: &str) -> Result<String, String> {
        let argument = self.given(Location::Path).find(|it| it.param.name == name);
        let text = argument.map(|it| style::path(&it.param, &it.value));
        let stays = |text: &str| {
            !text.trim_matches('/').is_empty() && !text.split('/').any(|it| it == "." || it == "..")
        };
        match text {
            Some(text) if stays(&text) => Ok(text),
            _ => Err(format!(
                "the path parameter `{name}` must not be empty, `.` or `..`, or have `.` or `..` as a segment: \
                 the call would reach another endpoint"
            )),
        }
    }
}

impl Head {
    pub fn add_cookie(&mut self, pair: &str) -> Result<(), String> {
        let mut value = match self.headers.get(COOKIE) {
            Some(others) => {
                let others = String::from_utf8_lossy(others.as_bytes());
                header_value(COOKIE.as_str(), &format!("{others}; {pair}"))?
            }
            None => header_value(COOKIE.as_str(), pair)?,
        };
        value.set_sensitive(true);
        self.headers.insert(COOKIE, value);
        Ok(())
    }

    /// Adds an escaped `name=value`, unless the query has it already.
    pub fn add_query(&mut self, pair: &str) {
        let query = match self.url.query() {
            Some(query) if query.split('&').any(|it| it == pair) => return,
            Some(query) => format!("{query}&{pair}"),
            None => pair.to_owned(),
        };
        self.url.set_query(Some(&query));
    }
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
    HeaderValue::try_from(value)
        .map_err(|_| format!("the header `{name}` has a control character, or one outside ASCII"))
}

/// Leaves out the arguments, which may be secret.
impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.operation.method, self.operation.path)
    }
}
