//! Operations and webhooks.

use std::collections::BTreeMap;

use super::{Docs, Identity, Limit, ModuleId, Ty, Typed};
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
    pub output: Output,

    pub server: Option<String>,
    /// Alternatives, each a list of schemes that are all needed.
    pub security: Vec<Vec<String>>,
    pub repeatable: bool,
    pub rates: Vec<Rate>,
    pub paging: Option<Paging>,
    pub batch: Option<Batch>,

    pub names: OperationNames,
    /// What the method takes, in order. Everything else has a setter.
    pub arguments: Vec<Input>,
}

#[derive(Debug, Default)]
pub struct OperationNames {
    pub method: String,
    /// The struct that the method returns.
    pub call: String,
    /// The enum of its success types, if it has several.
    pub reply: String,
    pub batch_method: String,
    /// The body's argument or setter.
    pub body: String,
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
    pub fn identity(&self) -> Identity<'_> {
        (&self.key, self.has_id.then_some(&self.id))
    }

    pub fn uses(&self) -> impl Iterator<Item = Use<'_>> {
        let (asking, answering) = match self.is_webhook {
            false => (Direction::Sent, Direction::Received),
            true => (Direction::Received, Direction::Sent),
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

    /// Those in `output`, `paging` and `batch` are left out: they are derived from these.
    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Ty> {
        let responses = self
            .responses
            .values_mut()
            .filter_map(|it| match &mut it.payload {
                Payload::Json(ty) | Payload::OptionalJson(ty) => Some(ty),
                _ => None,
            });
        (self.body.iter_mut().map(|body| &mut body.value.ty))
            .chain(responses)
            .chain(self.parameters.iter_mut().map(|it| &mut it.value.ty))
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
    pub name: String,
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
}

#[derive(Debug)]
pub struct Response {
    pub payload: Payload,
    pub media_type: Option<String>,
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
}

/// What a call gives when it succeeds.
#[derive(Debug, Default)]
pub struct Output {
    /// With one case, every success is read as it. With more, the status picks one.
    pub cases: Vec<Case>,
    pub accept: String,
    /// Statuses that are handed to the caller and not followed.
    pub redirects: Vec<u16>,
    pub bodiless: Vec<u16>,
    pub streamed: Vec<(u16, u16)>,
}

#[derive(Debug)]
pub struct Case {
    /// The first and last status that it stands for.
    pub statuses: (u16, u16),
    pub payload: Payload,
    pub name: String,
}

/// Mirrors the runtime's `Rate`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rate {
    Window { requests: u32, seconds: u32 },
    Bucket { capacity: u32, per_second: f64 },
}

#[derive(Debug)]
pub struct Paging {
    /// A JSON pointer to the list in a reply.
    pub items: String,
    pub item: Ty,
    /// If one item may come in place of a page: the properties that a page has.
    pub page_keys: Option<Vec<String>>,
    pub parameter: String,
    pub step: Step,
}

#[derive(Debug)]
pub enum Step {
    Number {
        first: u64,
        total_pages: Option<String>,
    },
    Offset,
    Cursor {
        next: String,
        switch: Option<String>,
    },
}

/// How a body that is a list is split.
#[derive(Debug)]
pub struct Batch {
    /// The property that holds the list, unless the body is the list.
    pub property: Option<String>,
    pub limit: u64,
    pub entry: Ty,
    pub entry_limits: Vec<Limit>,
    /// The path of a hand-written function, from its module.
    pub judge: Option<String>,
}
