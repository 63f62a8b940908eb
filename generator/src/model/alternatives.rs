//! The ways to make a call beside the plain one, which has one media type for each body.

use super::{Direction, Payload, RequestBody, Ty, Use};

#[derive(Debug, Default)]
pub struct Alternatives {
    /// The request's body in its other media types.
    pub bodies: Vec<RequestBody>,
    pub replies: Vec<OtherReply>,
    pub stream: Option<Stream>,
}

impl Alternatives {
    pub(super) fn uses(&self) -> impl Iterator<Item = Use<'_>> {
        let bodies = self.bodies.iter().map(|it| Use {
            role: format!("request {}", it.media_type),
            direction: Direction::Sent,
            ty: &it.value.ty,
        });
        let replies = self.replies.iter().map(|it| (&it.media_type, &it.payload));
        let events = self.stream.iter().map(|it| (&it.media_type, &it.event));
        bodies.chain(replies.chain(events).filter_map(|(media_type, payload)| {
            Some(Use {
                role: format!("reply {media_type}"),
                direction: Direction::Received,
                ty: payload.ty()?,
            })
        }))
    }

    pub(super) fn uses_mut(&mut self) -> impl Iterator<Item = &mut Ty> {
        let replies = self.replies.iter_mut().map(|it| &mut it.payload);
        let payloads = replies.chain(self.stream.iter_mut().map(|it| &mut it.event));
        let bodies = self.bodies.iter_mut().map(|it| &mut it.value.ty);
        bodies.chain(payloads.filter_map(Payload::ty_mut))
    }
}

/// A success in a media type that the plain call does not ask for.
#[derive(Debug)]
pub struct OtherReply {
    pub media_type: String,
    pub payload: Payload,
}

/// A success that is a stream of events.
#[derive(Debug)]
pub struct Stream {
    pub media_type: String,
    pub framing: Framing,
    /// The data of one event, which is JSON or text.
    pub event: Payload,
    pub switch: Option<Switch>,
}

/// Mirrors the runtime's `Framing`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    ServerSent,
    JsonLines,
    JsonValues,
}

/// The boolean of a request, such as `stream`, that asks for the stream.
#[derive(Debug, PartialEq)]
pub struct Switch {
    pub key: String,
    /// Its position among the parameters. `None` for a property of the body.
    pub parameter: Option<usize>,
    /// Whether the plain call must turn it off to get the JSON that it reads.
    pub needs_turning_off: bool,
}
