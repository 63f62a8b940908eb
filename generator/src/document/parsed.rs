//! A document as the rest of the generator sees it: one file, one dialect, and no reference
//! but those to [`Document::schemas`].

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde_json::{Number, Value};

use crate::diagnostic::Diagnostic;

/// The `x-` keys of an object.
pub type Extensions = IndexMap<String, Value>;

/// Alternatives, each a list of security schemes that are all needed, with their scopes.
pub type Security = Vec<IndexMap<String, Vec<String>>>;

#[derive(Debug, Default)]
pub struct Document {
    /// The file's name, for diagnostics.
    pub file: String,
    pub title: String,
    pub version: String,
    /// The first server's URL, with each variable at its default. It may be relative.
    pub server: Option<String>,
    pub tags: Vec<openapiv3::Tag>,
    pub security_schemes: BTreeMap<String, openapiv3::SecurityScheme>,
    pub schemas: BTreeMap<String, Definition>,
    /// Sorted by path and method.
    pub operations: Vec<Endpoint>,
    /// Sorted by name and method.
    pub webhooks: Vec<Endpoint>,
    /// How many schemas, parameters and bodies were read.
    pub size: usize,
    /// The actions of lenient overlays that matched nothing.
    pub unmatched: Vec<Diagnostic>,
}

/// A schema that a reference can name.
#[derive(Debug)]
pub struct Definition {
    /// What to call it. For a component this is its key.
    pub name: String,
    /// Where it stands: a JSON pointer, after the file's name if that is another file.
    pub place: String,
    /// Whether it is in `components.schemas`. Any other has its place as its key.
    pub is_component: bool,
    pub schema: Schema,
}

/// An operation or a webhook, with what it inherits from its path item and the document.
#[derive(Debug, Default)]
pub struct Endpoint {
    pub place: String,
    /// In upper case.
    pub method: String,
    /// The path template, or the webhook's key.
    pub path: String,
    pub id: Option<String>,
    pub summary: Option<String>,
    pub description: Option<String>,
    pub external_docs: Option<String>,
    pub tags: Vec<String>,
    pub deprecated: bool,
    /// Set when the operation or its path item names a server of its own.
    pub server: Option<String>,
    /// `None` when neither the operation nor the document says anything.
    pub security: Option<Security>,
    pub parameters: Vec<Parameter>,
    pub body: Option<Body>,
    /// By status as written: `200`, `4XX` or `default`.
    pub responses: BTreeMap<String, Body>,
    pub extensions: Extensions,
}

#[derive(Debug)]
pub struct Parameter {
    pub place: String,
    pub name: String,
    pub location: Location,
    pub description: Option<String>,
    pub required: bool,
    pub deprecated: bool,
    pub style: Style,
    /// With the style's default applied.
    pub explode: bool,
    pub allow_reserved: bool,
    /// Set when the parameter has `content` in place of `schema`.
    pub media_type: Option<String>,
    pub schema: Schema,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Location {
    Path,
    Query,
    Header,
    Cookie,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Style {
    Simple,
    Label,
    Matrix,
    Form,
    SpaceDelimited,
    PipeDelimited,
    DeepObject,
}

/// A request body or a response.
#[derive(Debug, Default)]
pub struct Body {
    pub place: String,
    pub description: Option<String>,
    pub required: bool,
    pub content: IndexMap<String, Media>,
}

#[derive(Debug, Default)]
pub struct Media {
    pub schema: Option<Schema>,
    pub encoding: IndexMap<String, Encoding>,
}

/// How one property of a form or multipart body is sent.
#[derive(Debug, Default)]
pub struct Encoding {
    pub content_type: Option<String>,
    /// The style, and whether it explodes, if the document gives either.
    pub style: Option<(Style, bool)>,
}

/// A JSON type other than null.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Boolean,
    Integer,
    Number,
    String,
    Array,
    Object,
}

/// The keywords of one schema. The default value is the schema that allows anything.
#[derive(Debug, Default)]
pub struct Schema {
    /// A key of [`Document::schemas`]. The other keywords apply beside it.
    pub reference: Option<String>,
    /// `None` without `type`. Empty for `type: null`, and for the schema `false`.
    pub kinds: Option<Vec<Kind>>,
    /// `nullable`, or null among the types or the values.
    pub nullable: bool,
    pub format: Option<String>,
    /// `enum` or `const`, without null.
    pub values: Option<Vec<Value>>,

    pub properties: IndexMap<String, Schema>,
    pub required: Vec<String>,
    /// The schema of undeclared properties; the empty one for `additionalProperties: true`.
    pub additional: Option<Box<Schema>>,
    /// `additionalProperties: false` or `unevaluatedProperties: false`.
    pub closed: bool,
    pub items: Option<Box<Schema>>,

    pub all_of: Vec<Schema>,
    pub one_of: Vec<Schema>,
    pub any_of: Vec<Schema>,
    pub discriminator: Option<Box<Discriminator>>,

    pub bounds: Option<Box<Bounds>>,

    pub title: Option<String>,
    pub description: Option<String>,
    pub default: Option<Box<Value>>,
    pub deprecated: bool,
    pub read_only: bool,
    pub write_only: bool,
    /// Those whose value is `true`, such as a mark of early access.
    pub flags: Vec<String>,
}

#[derive(Debug)]
pub struct Discriminator {
    pub property: String,
    /// From a tag to a key of [`Document::schemas`].
    pub mapping: IndexMap<String, String>,
}

/// The limits of a schema. Numbers are exact: none has passed through `f64`.
#[derive(Debug, Default, PartialEq)]
pub struct Bounds {
    pub minimum: Option<Number>,
    pub maximum: Option<Number>,
    pub exclusive_minimum: Option<Number>,
    pub exclusive_maximum: Option<Number>,
    pub multiple_of: Option<Number>,
    pub min_length: Option<u64>,
    pub max_length: Option<u64>,
    pub pattern: Option<String>,
    pub min_items: Option<u64>,
    pub max_items: Option<u64>,
    pub unique_items: bool,
    pub min_properties: Option<u64>,
    pub max_properties: Option<u64>,
}
