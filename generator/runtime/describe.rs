//! The plain data by which generated code describes a service and its operations.

use std::ops::RangeInclusive;

pub use super::terms::{Location, Part, Rate, Scheme, Step, Style};
use super::wire::Schema;

/// What holds for every operation.
pub struct Service {
    pub user_agent: &'static str,
    /// Absolute, or only a base path.
    pub base_url: Option<&'static str>,
    pub env_prefix: &'static str,
    pub timestamp_format: Option<&'static str>,
    pub lenient_scalars: bool,
    /// The names under which a secret may come, wherever it is not a declared field.
    pub secret_keys: &'static [&'static str],
    /// By name. The first API key is the one that `Auth::api_key` is for.
    pub schemes: &'static [(&'static str, Scheme)],
    /// Each operation's method as `product.method`, and its `operationId`.
    pub operations: &'static [(&'static str, &'static str)],
    /// JSON pointers into an error's body. The first that matches is used.
    pub error_message: &'static [&'static str],
    pub error_code: &'static [&'static str],
    pub error_violations: &'static [&'static str],
    /// What the crate's TLS needs before an HTTP client can be built.
    pub prepare_tls: Option<fn()>,
}

#[derive(Debug)]
pub struct Operation {
    pub id: &'static str,
    pub method: &'static str,
    pub path: &'static str,
    /// Alternatives, each the names of schemes that go together.
    /// With none, whatever is configured is sent.
    pub security: &'static [&'static [&'static str]],
    /// Whether sending it twice is harmless.
    pub repeatable: bool,
    pub rates: &'static [Rate],
    /// Whether a 429 may be about one recipient, so that it must not hold up other calls.
    pub limited_per_recipient: bool,
    pub accept: &'static str,
    /// Redirects that are handed to the caller as a success.
    pub redirects: &'static [u16],
    /// Successes whose body is not buffered.
    pub streamed: &'static [RangeInclusive<u16>],
    /// Its own server: absolute, or only a base path.
    pub server: Option<&'static str>,
    /// Successes that are declared without a body.
    pub bodiless: &'static [u16],
}

impl Operation {
    pub const DEFAULT: Self = Self {
        id: "",
        method: "",
        path: "",
        security: &[],
        repeatable: false,
        rates: &[],
        limited_per_recipient: false,
        accept: "application/json",
        redirects: &[],
        streamed: &[],
        server: None,
        bodiless: &[],
    };
}

#[derive(Debug, Clone, Copy)]
pub struct Param {
    pub(crate) location: Location,
    pub(crate) name: &'static str,
    pub(crate) style: Style,
    pub(crate) explode: bool,
    pub(crate) allow_reserved: bool,
    /// The value is sent as JSON text.
    pub(crate) json: bool,
    /// The value is kept out of errors and logs.
    pub(crate) secret: bool,
    /// The value is a list that must not be empty, since an empty one is left out.
    pub(crate) required: bool,
    /// Its place among the operation's parameters, which is its place in the query.
    pub(crate) position: u16,
}

impl Param {
    const fn new(location: Location, name: &'static str, style: Style) -> Self {
        Self {
            location,
            name,
            style,
            explode: matches!(style, Style::Form),
            allow_reserved: false,
            json: false,
            secret: false,
            required: false,
            position: 0,
        }
    }

    pub const fn path(name: &'static str) -> Self {
        Self::new(Location::Path, name, Style::Simple)
    }

    pub const fn query(name: &'static str) -> Self {
        Self::new(Location::Query, name, Style::Form)
    }

    pub const fn header(name: &'static str) -> Self {
        Self::new(Location::Header, name, Style::Simple)
    }

    pub const fn cookie(name: &'static str) -> Self {
        Self::new(Location::Cookie, name, Style::Form)
    }
}

/// How a list is read page by page. A place in a reply is a JSON pointer.
#[derive(Debug, Clone, Copy)]
#[cfg(feature = "_paging")]
pub struct Paging {
    /// Where a page has its list.
    pub items: &'static str,
    pub page: fn() -> Schema,
    pub item: fn() -> Schema,
    /// Whether the list may come without a page around it.
    pub bare_list: bool,
    /// Whether one item may come in place of the first page.
    pub lone_item: bool,
    /// Where a page says whether another follows.
    pub has_more: Option<&'static str>,
    /// What takes the page's position: a parameter's name, or a pointer into the JSON body.
    pub parameter: &'static str,
    /// Where that parameter is. `None` stands for the body.
    pub location: Option<Location>,
    pub step: Step,
}
