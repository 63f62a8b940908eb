//! Operations and webhooks.

use std::collections::BTreeMap;

use super::{Alternatives, Docs, ModuleId, Ty, Typed};
pub use crate::document::{Location, Style};

#[derive(Debug, Default)]
pub struct Operation {
    /// `DELETE /people/2/persons/batch`, or a webhook's key.
    pub key: String,
    /// The `operationId`, or words made from the method and path.
    pub id: String,
    pub has_id: bool,
    pub method: String,
    pub path: String,
    pub is_webhook: bool,
    pub module: ModuleId,
    /// The tags below the product, the narrowest last.
    pub sections: Vec<String>,

    pub summary: Option<String>,
    pub docs: Docs,
    pub external_docs: Option<String>,
    pub scopes: Vec<String>,
    pub deprecation: Deprecation,

    pub parameters: Vec<Parameter>,
    pub body: Option<RequestBody>,
    /// By status as written: `200`, `4XX` or `default`.
    pub responses: BTreeMap<String, Response>,
    pub alternatives: Alternatives,

    pub server: Option<String>,
    /// Alternatives, each a list of schemes that are all needed.
    pub security: Vec<Vec<String>>,
    pub rates: Vec<Rate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Input {
    Parameter(usize),
    Body,
}

/// Which way a value travels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Sent,
    Received,
}

/// A type that an operation uses directly.
pub struct Use<'a> {
    /// `request`, a status, or a parameter's id.
    pub role: String,
    pub direction: Direction,
    pub ty: &'a Ty,
}

impl Operation {
    /// The `operationId`, if the document gives one.
    pub fn declared_id(&self) -> Option<&str> {
        self.has_id.then_some(&self.id)
    }

    pub fn uses(&self) -> impl Iterator<Item = Use<'_>> {
        self.plain_uses().chain(self.alternatives.uses())
    }

    pub(super) fn plain_uses(&self) -> impl Iterator<Item = Use<'_>> {
        let (asking, answering) = if !self.is_webhook {
            (Direction::Sent, Direction::Received)
        } else {
            (Direction::Received, Direction::Sent)
        };
        let body = (self.body.iter()).map(move |body| ("request".into(), asking, &body.value.ty));
        let responses = (self.responses.iter())
            .filter_map(move |(status, it)| Some((status.clone(), answering, it.payload.ty()?)));
        let parameters = (self.parameters.iter()).map(move |it| (it.id(), asking, &it.value.ty));
        (body.chain(responses).chain(parameters)).map(|(role, direction, ty)| Use {
            role,
            direction,
            ty,
        })
    }

    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Ty> {
        let responses = (self.responses.values_mut()).filter_map(|it| it.payload.ty_mut());
        (self.body.iter_mut().map(|body| &mut body.value.ty))
            .chain(responses)
            .chain(self.parameters.iter_mut().map(|it| &mut it.value.ty))
            .chain(self.alternatives.uses_mut())
    }

    /// What the lock calls an input. A path value goes by its place, since its name is not sent,
    /// and a header by its name in lower case.
    pub fn input_id(&self, input: Input) -> String {
        let Input::Parameter(index) = input else {
            return "body".into();
        };
        let parameter = &self.parameters[index];
        match self.path.split_once(&format!("{{{}}}", parameter.key)) {
            Some((before, _)) if parameter.location == Location::Path => {
                format!("path {}", before.matches('{').count())
            }
            _ if parameter.location == Location::Header => parameter.id().to_lowercase(),
            _ => parameter.id(),
        }
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        let body = self.body.as_ref().map(|_| Input::Body);
        (0..self.parameters.len()).map(Input::Parameter).chain(body)
    }
}

#[derive(Debug, Default)]
pub struct Deprecation {
    /// An `operationId`.
    pub successor: Option<String>,
    pub sunset: Option<String>,
}

#[derive(Debug)]
pub struct Parameter {
    pub key: String,
    pub location: Location,
    pub value: Typed,
    pub required: bool,
    /// The style and whether it explodes, unless both are the default.
    pub style: Option<(Style, bool)>,
    pub allow_reserved: bool,
    pub as_json: bool,
    pub secret: bool,
    pub docs: Docs,
}

impl Parameter {
    pub fn location_name(&self) -> &'static str {
        match self.location {
            Location::Path => "path",
            Location::Query => "query",
            Location::Header => "header",
            Location::Cookie => "cookie",
        }
    }

    /// Whether it is a list that must be sent. An empty path value is refused in any case.
    pub fn is_required_list(&self) -> bool {
        self.required && self.location != Location::Path && matches!(self.value.ty, Ty::List(_))
    }

    /// Unique within its operation.
    pub fn id(&self) -> String {
        format!("{} {}", self.location_name(), self.key)
    }
}

#[derive(Debug)]
pub struct RequestBody {
    pub value: Typed,
    pub required: bool,
    pub media_type: String,
    pub format: BodyFormat,
    /// The properties of a form or multipart body that are sent in a way of their own.
    pub parts: Vec<Part>,
    pub description: Option<String>,
    /// Those of its schema, after the examples of its media type.
    pub hints: super::Hints,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BodyFormat {
    Json,
    Form,
    Multipart,
    Raw,
}

#[derive(Debug, PartialEq)]
pub struct Part {
    pub key: String,
    pub content_type: Option<String>,
    pub style: Option<(Style, bool)>,
    pub allow_reserved: bool,
}

#[derive(Debug)]
pub struct Response {
    pub payload: Payload,
    pub media_type: Option<String>,
    /// The names of its headers.
    pub headers: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Payload {
    #[default]
    Empty,
    Json(Ty),
    /// JSON, or no body.
    OptionalJson(Ty),
    Text,
    Download,
}

impl Payload {
    pub fn ty(&self) -> Option<&Ty> {
        match self {
            Self::Json(ty) | Self::OptionalJson(ty) => Some(ty),
            _ => None,
        }
    }

    pub fn ty_mut(&mut self) -> Option<&mut Ty> {
        match self {
            Self::Json(ty) | Self::OptionalJson(ty) => Some(ty),
            _ => None,
        }
    }
}

/// Mirrors the runtime's `Rate`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rate {
    Window { requests: u32, seconds: u32 },
    Bucket { capacity: u32, per_second: f64 },
}
