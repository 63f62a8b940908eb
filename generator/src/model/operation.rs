//! Operations and webhooks.

use super::{Docs, ModuleId, Ty, Typed};
pub use crate::terms::{Framing, Guard, Location, Part, Rate, Scheme, Style};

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
    /// The body in each of its media types. The first is the plain one, which the operation's own
    /// method takes.
    pub bodies: Vec<RequestBody>,
    /// Sorted by status. The first of each status is the plain one, and a call can ask for the others.
    pub replies: Vec<Reply>,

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
    /// Whether the plain call uses it.
    pub is_plain: bool,
}

impl Operation {
    /// The `operationId`, if the document gives one.
    pub fn declared_id(&self) -> Option<&str> {
        self.has_id.then_some(&self.id)
    }

    /// The plain body.
    pub fn body(&self) -> Option<&RequestBody> {
        self.bodies.first()
    }

    /// The value of the plain body, if that is JSON.
    pub fn json_body(&self) -> Option<&Typed> {
        let body = self.body()?;
        (body.format == BodyFormat::Json).then_some(&body.value)
    }

    /// The reply of each status that a call gets if it asks for no other.
    pub fn plain_replies(&self) -> impl Iterator<Item = &Reply> {
        self.replies_by_status().flat_map(|replies| &replies[..1])
    }

    /// The replies that a call must ask for, its stream among them.
    pub fn other_replies(&self) -> impl Iterator<Item = &Reply> {
        self.replies_by_status().flat_map(|replies| &replies[1..])
    }

    fn replies_by_status(&self) -> impl Iterator<Item = &[Reply]> {
        self.replies.chunk_by(|one, next| one.status == next.status)
    }

    pub fn stream(&self) -> Option<&Reply> {
        self.replies.iter().find(|reply| reply.framing.is_some())
    }

    /// Which way its request travels, and which way its reply.
    pub fn directions(&self) -> (Direction, Direction) {
        if self.is_webhook {
            (Direction::Received, Direction::Sent)
        } else {
            (Direction::Sent, Direction::Received)
        }
    }

    /// Those of the plain call come first.
    pub fn uses(&self) -> impl Iterator<Item = Use<'_>> {
        let (asking, answering) = self.directions();
        let mut uses = Vec::new();
        let mut add = |role, direction, ty: Option<_>, is_plain| {
            uses.extend(ty.map(|ty| Use {
                role,
                direction,
                ty,
                is_plain,
            }));
        };
        let body = self.body().map(|body| &body.value.ty);
        add("request".into(), asking, body, true);
        for reply in self.plain_replies() {
            add(reply.status.clone(), answering, reply.payload.ty(), true);
        }
        for parameter in &self.parameters {
            add(parameter.id(), asking, Some(&parameter.value.ty), true);
        }
        for body in self.bodies.iter().skip(1) {
            let role = format!("request {}", body.media_type);
            add(role, asking, Some(&body.value.ty), false);
        }
        for reply in self.other_replies() {
            let role = format!("reply {}", reply.media_type());
            add(role, answering, reply.payload.ty(), false);
        }
        uses.into_iter()
    }

    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Ty> {
        let bodies = self.bodies.iter_mut().map(|body| &mut body.value);
        let parameters = (self.parameters.iter_mut()).map(|parameter| &mut parameter.value);
        let replies = (self.replies.iter_mut()).filter_map(|reply| reply.payload.ty_mut());
        (bodies.chain(parameters).map(|value| &mut value.ty)).chain(replies)
    }

    /// The type that has this role, as `uses` names it, in the plain call.
    pub fn use_mut(&mut self, role: &str) -> Option<&mut Ty> {
        let body = self.bodies.first_mut().filter(|_| role == "request");
        let parameter = self.parameters.iter_mut().find(|own| own.id() == role);
        let reply = self.replies.iter_mut().find(|reply| reply.status == role);
        (body.map(|body| &mut body.value.ty))
            .or(parameter.map(|parameter| &mut parameter.value.ty))
            .or_else(|| reply?.payload.ty_mut())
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

    /// The type of a parameter, or of the plain body.
    pub fn input_type(&self, input: Input) -> &Ty {
        match input {
            Input::Parameter(index) => &self.parameters[index].value.ty,
            Input::Body => &self.bodies[0].value.ty,
        }
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        let body = self.body().map(|_| Input::Body);
        (0..self.parameters.len()).map(Input::Parameter).chain(body)
    }
}

#[derive(Debug, Default, serde::Deserialize)]
pub struct Deprecation {
    /// An `operationId`.
    #[serde(rename = "successorOperationId")]
    pub successor: Option<String>,
    pub sunset: Option<String>,
}

#[derive(Debug, Default)]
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
    pub fn location_name(&self) -> String {
        format!("{:?}", self.location).to_lowercase()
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

/// In the order in which they are preferred for the plain call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BodyFormat {
    Json,
    Multipart,
    Form,
    Raw,
}

/// A response in one of its media types.
#[derive(Debug)]
pub struct Reply {
    /// As written: `200`, `4XX` or `default`.
    pub status: String,
    pub media_type: Option<String>,
    /// For a stream, that of one event.
    pub payload: Payload,
    /// How it is split into events, if it is read as a stream.
    pub framing: Option<Framing>,
    /// The names of its headers.
    pub headers: Vec<String>,
}

impl Reply {
    /// Empty for a reply without a body.
    pub fn media_type(&self) -> &str {
        self.media_type.as_deref().unwrap_or_default()
    }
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
