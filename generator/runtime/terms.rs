//! The terms in which the generator describes an API to the runtime.
//!
//! The generator compiles this file too, where `Text` is a `String`, and writes its values by `Debug`.
//! So it must use nothing else of the runtime.

/// A way to authenticate.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scheme<Text = super::Text> {
    ApiKey {
        location: Location,
        name: Text,
        prefix: Text,
    },
    Basic,
    Bearer,
    /// Client credentials, or a fixed bearer token.
    OAuth2 {
        token_url: Text,
        credentials_in_body: bool,
    },
}

/// Where in a request a value goes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Location {
    #[default]
    Path,
    Query,
    Header,
    Cookie,
}

/// How a list or an object is written as text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Style {
    #[default]
    Simple,
    Label,
    Matrix,
    Form,
    SpaceDelimited,
    PipeDelimited,
    DeepObject,
    /// Like `Form`, without percent-encoding.
    Cookie,
    /// The value is the whole query, and its name is not sent. It explodes if it is a form.
    QueryString,
}

/// The `encoding` of one property of a form.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Part<Text = super::Text> {
    pub name: Text,
    pub content_type: Option<Text>,
    /// The style, and whether it explodes, if the document gives either.
    pub style: Option<(Style, bool)>,
    pub allow_reserved: bool,
}

/// How often an operation may be called.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rate {
    Window { requests: u32, seconds: u32 },
    Bucket { capacity: u32, per_second: f64 },
}

/// How a stream sets its events apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    ServerSent,
    /// A JSON value on each line.
    JsonLines,
    /// One JSON value after another, each on any number of lines.
    JsonValues,
}

/// A quick test that rules a union's branch out without reading it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Guard<Text = super::Text> {
    IsScalar,
    IsList,
    IsMap,
    /// An object of which the branch declares at least one property, unless it is empty.
    IsObject,
    Has(Text),
    /// The property, if present, has this value.
    Fixed(Text, Text),
}

/// Where the position of the next page comes from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step<Text = super::Text> {
    /// Pages are counted from `first`, which is `None` if it could be 0 or 1.
    Number {
        first: Option<u64>,
        total_pages: Option<Text>,
    },
    /// Items are counted from `first`, which is `None` if it could be 0 or 1.
    Offset { first: Option<u64> },
    /// A token in the reply's body.
    Cursor {
        next: Text,
        /// A parameter that must be `true` for cursors to be given.
        switch: Option<Text>,
    },
    /// A token in a header of the reply.
    Header { name: Text },
    /// A value in the page's last item.
    LastItem { id: Text },
    /// A URL in the reply's body.
    Url { next: Text },
    /// The URL with `rel="next"` in the `Link` header.
    Link {
        /// `false` if it is only inferred that the server sends the header.
        is_certain: bool,
    },
}

/// A media type without its parameters, in lower case.
pub fn essence(media_type: &str) -> String {
    let essence = media_type.split(';').next().unwrap_or_default();
    essence.trim().to_ascii_lowercase()
}

pub fn is_json(media_type: &str) -> bool {
    let essence = essence(media_type);
    essence.ends_with("/json") || essence.ends_with("+json")
}
