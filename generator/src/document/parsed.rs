//! A document as the rest of the generator sees it: one file, one dialect, and no reference
//! but those to [`Document::schemas`].

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde_json::Value;

pub use crate::terms::{Location, Part, Style};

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
    /// The operations, sorted by path and method, then the webhooks, by name and method.
    pub endpoints: Vec<Endpoint>,
    /// How many schemas, parameters and bodies were read.
    pub size: usize,
    /// In how many places overlays have written each key.
    pub overlaid: BTreeMap<String, usize>,
}

/// A schema that a reference can name.
#[derive(Debug)]
pub struct Definition {
    /// For a component, its key without the hash. For any other schema, words made from its place.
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
    /// `DELETE /pets/{id}`. A webhook goes by its name, which stands for POST if it has several methods.
    pub key: String,
    pub is_webhook: bool,
    /// As it is sent.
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
    /// Alternatives, each a list of security schemes that are all needed, with their scopes.
    /// `None` when neither the operation nor the document says anything.
    pub security: Option<Vec<openapiv3::SecurityRequirement>>,
    pub parameters: Vec<Parameter>,
    pub body: Option<Body>,
    /// By status as written: `200`, `4XX` or `default`.
    pub responses: BTreeMap<String, Body>,
    /// Its `x-` keys.
    pub extensions: IndexMap<String, Value>,
}

impl Endpoint {
    /// The schemas of its bodies and parameters.
    pub fn schemas(&self) -> impl Iterator<Item = &Schema> {
        let bodies = self.body.iter().chain(self.responses.values());
        let media = bodies.flat_map(|body| body.content.values());
        let parameters = self.parameters.iter().map(|parameter| &parameter.schema);
        let contents =
            media.flat_map(|media| [&media.schema, &media.item_schema, &media.data_schema]);
        contents.flatten().map(Box::as_ref).chain(parameters)
    }
}

#[derive(Debug, Default)]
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
    /// Whether `/` and other reserved characters are sent as they are.
    pub allow_reserved: bool,
    /// Set when the parameter has `content` in place of `schema`.
    pub media_type: Option<String>,
    pub schema: Schema,
    pub examples: Vec<Value>,
}

impl Parameter {
    pub fn is_header(&self, name: &str) -> bool {
        self.location == Location::Header && self.name.eq_ignore_ascii_case(name)
    }

    /// One that holds text.
    pub(super) fn text(place: String, location: Location, name: String) -> Self {
        Self {
            place,
            name,
            location,
            required: location == Location::Path,
            schema: Schema::of_kinds(&[Kind::String]),
            ..Self::default()
        }
    }
}

impl Style {
    /// The default of `explode`. `deepObject` has no meaning without it.
    pub(super) fn explodes(self) -> bool {
        matches!(self, Self::Form | Self::DeepObject | Self::Cookie)
    }
}

/// A request body or a response.
#[derive(Debug, Default)]
pub struct Body {
    /// The names of a response's headers.
    pub headers: Vec<String>,
    pub place: String,
    pub description: Option<String>,
    pub required: bool,
    pub content: IndexMap<String, Media>,
}

#[derive(Debug, Default)]
pub struct Media {
    pub schema: Option<Box<Schema>>,
    /// For a stream, the schema of each event or line.
    pub item_schema: Option<Box<Schema>>,
    /// For server-sent events, the `contentSchema` of their data.
    pub data_schema: Option<Box<Schema>>,
    /// Its `encoding`.
    pub parts: Vec<Part>,
    /// In a request that is sent as bytes, its schema as a rule's text.
    pub rule: Option<String>,
    /// Only a request has them, since no stage reads those of a response.
    pub examples: Vec<Value>,
}

/// A JSON type other than null.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Boolean,
    Integer,
    Number,
    String,
    Array,
    Object,
}

impl Kind {
    pub fn of(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Null => return None,
            Value::Bool(_) => Self::Boolean,
            Value::Number(number) if number.is_f64() => Self::Number,
            Value::Number(_) => Self::Integer,
            Value::String(_) => Self::String,
            Value::Array(_) => Self::Array,
            Value::Object(_) => Self::Object,
        })
    }
}

/// The keywords of one schema. The default value is the schema that allows anything.
#[derive(Debug, Default, PartialEq)]
pub struct Schema {
    /// A key of [`Document::schemas`]. The other keywords apply beside it.
    pub reference: Option<String>,
    /// `None` without `type`. Empty for `type: null`, and for the schema `false`.
    pub kinds: Option<Vec<Kind>>,
    /// `nullable`, or null among the types or the values.
    pub nullable: bool,
    pub format: Option<String>,
    /// The values of `enum`, `const` or a choice of constants, without null, each with any name.
    pub values: Option<IndexMap<Value, Option<String>>>,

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

    /// Sorted, and one of each kind at most. A bound is there both for integers and for fractions.
    pub constraints: Vec<Constraint>,
    /// The keywords that the fields above do not hold in full, each with its value as text.
    pub rules: Vec<(String, String)>,

    pub title: Option<String>,
    pub description: Option<String>,
    pub default: Option<Box<Value>>,
    pub examples: Vec<Value>,
    pub deprecated: bool,
    pub read_only: bool,
    pub write_only: bool,
    /// Those whose value is `true`, such as a mark of early access.
    pub flags: Vec<String>,
}

impl Schema {
    pub(super) fn of_kinds(kinds: &[Kind]) -> Self {
        Self {
            kinds: Some(kinds.into()),
            ..Self::default()
        }
    }

    /// The schemas directly inside it, apart from those of its properties. `allOf` comes first.
    pub fn unnamed_subschemas(&self) -> impl Iterator<Item = &Self> {
        let members = self.all_of.iter().chain(&self.one_of).chain(&self.any_of);
        let contents = self.items.iter().chain(&self.additional);
        members.chain(contents.map(Box::as_ref))
    }

    /// Its values with their names, if they are integers that each have one.
    pub fn named_integers(&self) -> Option<Vec<(String, String)>> {
        let values = self.values.as_ref().filter(|values| !values.is_empty())?;
        (values.iter())
            .map(|(value, name)| Some((value.as_i64()?.to_string(), name.clone()?)))
            .collect()
    }

    /// Whether it says anything about properties, items or the values of an `enum`.
    pub fn has_members(&self) -> bool {
        self.values.is_some() || self.has_contents()
    }

    fn has_contents(&self) -> bool {
        !self.properties.is_empty()
            || !self.required.is_empty()
            || self.items.is_some()
            || self.additional.is_some()
    }

    /// Whether it has no keywords but annotations, a type, values and choices.
    fn is_flat(&self) -> bool {
        !(self.has_contents() || self.closed)
            && self.reference.is_none()
            && self.all_of.is_empty()
            && self.discriminator.is_none()
            && self.constraints.is_empty()
    }

    /// Whether it is one `oneOf` or `anyOf` with annotations at most.
    pub fn is_only_a_choice(&self) -> bool {
        let says_more = self.kinds.is_some() || self.nullable || self.values.is_some();
        self.is_flat() && !says_more && self.one_of.is_empty() != self.any_of.is_empty()
    }

    fn is_leaf(&self) -> bool {
        self.is_flat() && self.one_of.is_empty() && self.any_of.is_empty() && self.rules.is_empty()
    }

    /// Whether, as a branch of a choice, it stands for null. OpenAPI 3.0 has no such type, so tools
    /// write `{ nullable: true }` or `{ type: object, nullable: true, enum: [null] }`.
    pub(super) fn is_null(&self) -> bool {
        let has_no_value = (self.values.as_ref()).map_or(self.kinds.is_none(), IndexMap::is_empty);
        self.nullable && has_no_value && self.is_leaf()
    }

    /// The type of its values, if it only lists some strings or some integers.
    pub(super) fn kind_of_constants(&self) -> Option<Kind> {
        let values = self.values.as_ref().filter(|_| self.is_leaf())?;
        [Kind::String, Kind::Integer].into_iter().find(|&kind| {
            self.kinds.as_ref().is_none_or(|kinds| *kinds == [kind])
                && !values.is_empty()
                && values.keys().all(|value| Kind::of(value) == Some(kind))
        })
    }
}

#[derive(Debug, PartialEq)]
pub struct Discriminator {
    pub property: String,
    /// From a tag to a key of [`Document::schemas`].
    pub mapping: IndexMap<String, String>,
}

/// A rule that narrows the values of a type. It mirrors the runtime's `Limit`. Locks hold a digest
/// of a schema's rules in this order.
#[derive(Debug, Clone, PartialEq, PartialOrd)]
pub enum Constraint {
    MinLength(u64),
    MaxLength(u64),
    Pattern(String),
    Minimum(i128),
    Maximum(i128),
    AtLeast(f64),
    Above(f64),
    AtMost(f64),
    Below(f64),
    MultipleOf(f64),
    MinItems(u64),
    MaxItems(u64),
    UniqueItems,
    MinProperties(u64),
    MaxProperties(u64),
    Closed,
    /// A timestamp that is sent without its time.
    DateOnly,
    /// Those on each item of a list, or each value of a map.
    Items(Vec<Constraint>),
    /// A keyword that the runtime has no check for, and its value. It is never among the checked.
    Other(String, String),
}
