//! Replies that are a stream of events. A crate has this module only if its document has one.

#[cfg(feature = "mock")]
mod mock;
mod parser;

use std::fmt::Debug;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::{Stream, StreamExt};
use http::{HeaderMap, StatusCode};

use parser::{Frames, Labels};

use super::classifier::{Expected, Verdict};
use super::reply::Origin;
pub use super::terms::Framing;
use super::terms::is_json;
use super::wire::{Deviation, Wire};
use super::{Call, Error, Reply};

/// The names of events that only keep a connection open. Their data is seldom the declared one.
const PINGS: [&str; 4] = ["ping", "heartbeat", "keepalive", "keep-alive"];

/// The endings of the media types that have one JSON value after another.
const SEQUENCES: [&str; 3] = ["json-seq", "json-stream", "stream+json"];

/// Reads an event's data. `None` stands for an event that only keeps the connection open.
type Decoder<T> = fn(&mut Reply, Vec<u8>) -> Option<Result<(T, Vec<Deviation>), Error>>;

impl<T> Call<T> {
    pub async fn json_events<E: Wire>(
        self,
        media_type: &str,
        declared: Framing,
    ) -> Result<Events<E>, Error> {
        let decode: Decoder<E> =
            |reply, data| (!data.trim_ascii().is_empty()).then(|| reply.json_event(data.into()));
        self.accept(media_type).open(declared, decode).await
    }

    pub async fn text_events(self, media_type: &str) -> Result<Events<String>, Error> {
        let decode: Decoder<String> = |reply, data| {
            let is_object = data.trim_ascii_start().starts_with(b"{");
            let verdict = is_object.then(|| reply.origin.classify(&data, Expected::Anything));
            Some(match verdict {
                Some(Verdict::Failure(_)) => Err(error_event(&reply.origin, data)),
                _ => Ok((String::from_utf8_lossy(&data).into(), Vec::new())),
            })
        };
        let call = self.accept(media_type);
        call.open(Framing::ServerSent, decode).await
    }

    /// Gives the stream once the reply's headers have come.
    async fn open<E>(mut self, declared: Framing, decode: Decoder<E>) -> Result<Events<E>, Error> {
        self.request.is_streamed = true;
        let mut reply = self.client.send(self.request).await?;
        reply.check_uncompressed()?;
        let mut body = reply.take_body(Some(Expected::Stream));
        let may_be_stream = reply.check(Expected::Stream).is_ok();
        let Some(framing) = framing_of(&reply, declared).filter(|_| may_be_stream) else {
            let what = format!("the reply is `{}` and not a stream", reply.media_type());
            return Err(reply.origin.unexpected(&what, body.bytes().await?.into()));
        };
        Ok(Events {
            frames: parser::frames(body, framing, reply.origin.clone()),
            reply,
            decode,
        })
    }
}

/// How to split the reply, by its `Content-Type`, unless that shows it to be no stream.
fn framing_of(reply: &Reply, declared: Framing) -> Option<Framing> {
    let media_type = reply.media_type();
    let has_ending = |ending| media_type.ends_with(ending);
    let declares_json = declared != Framing::ServerSent;
    match media_type.as_str() {
        _ if reply.origin.status == StatusCode::NO_CONTENT => Some(declared),
        "" => Some(declared),
        "text/event-stream" => Some(Framing::ServerSent),
        "text/html" => None,
        _ if SEQUENCES.into_iter().any(has_ending) => Some(Framing::JsonValues),
        // Kubernetes and Docker call their streams plain JSON.
        _ if is_json(&media_type) => declares_json.then_some(Framing::JsonValues),
        _ if media_type.contains("json") => Some(Framing::JsonLines),
        // Any text reads as server-sent events, only as none at all.
        _ => declares_json.then_some(declared),
    }
}

/// The error for an event that reports one. Its data is an envelope, or else the message itself.
fn error_event(origin: &Origin, data: Vec<u8>) -> Error {
    const WHAT: &str = "the stream reports an error";
    if data.trim_ascii_start().starts_with(b"{") {
        return origin.unexpected(WHAT, data.into());
    }
    let envelope = serde_json::json!({"message": String::from_utf8_lossy(&data)}).to_string();
    let error = Error::unexpected(WHAT, envelope.as_bytes(), &origin.secrets.texts());
    origin.explain(error, data.into())
}

/// The events of a reply, each handed out as it arrives. Dropping it closes the stream.
///
/// It ends when the server ends it or sends `[DONE]`. It ends with an error if it is cut off,
/// pauses for longer than the call's timeout, or has an event over the client's `max_reply_size`.
/// An event that cannot be decoded, reports an error or is named `error` gives an error in its
/// place, and the stream goes on.
#[must_use = "a stream does nothing until it is read"]
pub struct Events<T> {
    frames: Frames,
    reply: Reply,
    decode: Decoder<T>,
}

impl<T> Events<T> {
    /// The next event. Dropping the future loses nothing.
    pub async fn next(&mut self) -> Option<Result<Event<T>, Error>> {
        StreamExt::next(self).await
    }

    /// The reply's status.
    pub fn status(&self) -> StatusCode {
        self.reply.origin.status
    }

    /// The reply's headers.
    pub fn headers(&self) -> &HeaderMap {
        &self.reply.origin.headers
    }

    /// An iterator that blocks the thread for each event.
    #[cfg(feature = "blocking")]
    pub fn blocking(&mut self) -> impl Iterator<Item = Result<Event<T>, Error>> {
        super::blocking::iterate(self)
    }
}

impl<T> Stream for Events<T> {
    type Item = Result<Event<T>, Error>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        while let Some((data, labels)) = ready!(self.frames.poll_next_unpin(context)?) {
            let (decode, reply) = (self.decode, &mut self.reply);
            let read = match labels.name.as_deref().unwrap_or_default() {
                parser::ERROR => Some(Err(error_event(&reply.origin, data))),
                name if PINGS.contains(&name) => decode(reply, data).filter(Result::is_ok),
                _ => decode(reply, data),
            };
            if let Some((data, deviations)) = read.transpose()? {
                return Poll::Ready(Some(Ok(Event {
                    data,
                    labels,
                    deviations,
                })));
            }
        }
        Poll::Ready(None)
    }
}

debug_only!(Events<T>, |events| { status: events.status() });

/// One event of a stream. It derefs to its data.
#[derive(Clone)]
pub struct Event<T> {
    data: T,
    labels: Labels,
    deviations: Vec<Deviation>,
}

impl<T> Event<T> {
    /// The `event` field of a server-sent event. Without one it is `message`.
    pub fn name(&self) -> &str {
        self.labels.name.as_deref().unwrap_or("message")
    }

    /// The latest `id` of the stream. To go on after it, send it as the `Last-Event-ID` header.
    pub fn id(&self) -> Option<&str> {
        self.labels.id.as_deref()
    }

    /// The latest `retry` of the stream: how long to wait before connecting again.
    pub fn retry(&self) -> Option<Duration> {
        self.labels.retry
    }

    /// Each place where the data differed from the document.
    pub fn deviations(&self) -> &[Deviation] {
        &self.deviations
    }

    /// Takes the data.
    pub fn into_inner(self) -> T {
        self.data
    }
}

derefs_to!(Event, data);

debug_only!(Event<T: Debug>, |event| { name: event.name(), id: event.id(), data: event.data });
