//! Splitting a body into events, wherever its chunks are cut.
//!
//! Server-sent events follow the HTML standard, "Interpreting an event stream". The crates for that
//! drop an unfinished last event in silence, as a browser does, and here it must be an error.

use std::sync::Arc;
use std::time::Duration;

use bytes::{Buf, Bytes};
use futures_util::stream::{self, BoxStream};

use crate::runtime::classifier::is_cut;
use crate::runtime::error::{Error, Kind};
use crate::runtime::reply::{Download, Origin};
use crate::runtime::terms::Framing;

/// The data with which many services end a stream.
const DONE: &[u8] = b"[DONE]";
/// The name of the event by which a server reports an error.
pub const ERROR: &str = "error";
/// Starts each value of `application/json-seq`.
const RECORD_SEPARATOR: u8 = 0x1e;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

impl Framing {
    /// A test of whether a byte ends the line, which must be given each byte of that line in turn.
    /// A JSON value counts as one line, so its brackets are followed without parsing it.
    fn end_of_line(self) -> impl FnMut(&u8) -> bool {
        let (mut depth, mut is_in_string, mut is_escaped) = (0_usize, false, false);
        move |&byte| {
            match (self, byte) {
                (Self::ServerSent, _) => return matches!(byte, b'\r' | b'\n'),
                (Self::JsonLines, _) => return byte == b'\n',
                (_, RECORD_SEPARATOR) => return true,
                _ if is_escaped => is_escaped = false,
                (_, b'"') => is_in_string = !is_in_string,
                _ if is_in_string => is_escaped = byte == b'\\',
                (_, b'{' | b'[') => depth += 1,
                (_, b'}' | b']') => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth == 0 && !is_in_string && matches!(byte, b'\n' | b'}' | b']')
        }
    }
}

/// An event whose data has not been decoded.
pub type Frame = (Vec<u8>, Labels);
/// The connection is let go when they end.
pub type Frames = BoxStream<'static, Result<Frame, Error>>;

/// The fields of a server-sent event beside its data.
#[derive(Clone, Default)]
pub struct Labels {
    pub name: Option<String>,
    pub id: Option<Arc<str>>,
    pub retry: Option<Duration>,
}

pub fn frames(body: Download, framing: Framing, origin: Box<Origin>) -> Frames {
    let parser = Parser {
        body,
        framing,
        origin,
        input: Bytes::new(),
        line_end: None,
        labels: Labels::default(),
    };
    Box::pin(stream::try_unfold(parser, |mut parser| async move {
        let frame = match parser.framing {
            Framing::ServerSent => parser.server_sent_event().await?,
            Framing::JsonLines | Framing::JsonValues => parser.json_value().await?,
        };
        let frame = frame.filter(|(data, _)| data.trim_ascii() != DONE);
        Ok(frame.map(|frame| (frame, parser)))
    }))
}

struct Parser {
    body: Download,
    framing: Framing,
    origin: Box<Origin>,
    /// What has arrived and has not been looked at.
    input: Bytes,
    /// The byte that ended the latest line. `None` before the first, and once the body has ended.
    line_end: Option<u8>,
    labels: Labels,
}

impl Parser {
    async fn server_sent_event(&mut self) -> Result<Option<Frame>, Error> {
        // The `data` fields so far, each with a line feed after it.
        let mut data = Vec::new();
        loop {
            let line = self.line(data.len()).await?;
            let mut halves = line.splitn(2, |&byte| byte == b':');
            let name = halves.next().unwrap_or_default();
            let value = halves.next().unwrap_or_default();
            let text = String::from_utf8_lossy(value.strip_prefix(b" ").unwrap_or(value));
            match name {
                _ if self.line_end.is_none() => {
                    let has_begun = !data.is_empty() || self.labels.name.is_some();
                    let is_done = [&data, text.as_bytes()].concat().trim_ascii() == DONE;
                    let is_whole = is_done || (name.is_empty() && !has_begun);
                    return if is_whole { Ok(None) } else { Err(self.cut()) };
                }
                _ if line.is_empty() => {
                    let labels = self.labels.clone();
                    let is_error = self.labels.name.take().is_some_and(|name| name == ERROR);
                    // The standard drops an event without data, but an error must not be lost.
                    if data.pop().is_some() || is_error {
                        return Ok(Some((data, labels)));
                    }
                }
                b"data" => data.extend(text.bytes().chain([b'\n'])),
                b"event" => self.labels.name = (!text.is_empty()).then(|| text.into()),
                b"id" if text.is_empty() => self.labels.id = None,
                b"id" if !text.contains('\0') => self.labels.id = Some(text.into()),
                b"retry" if text.bytes().all(|byte| byte.is_ascii_digit()) => {
                    let retry = text.parse().ok().map(Duration::from_millis);
                    self.labels.retry = retry.or(self.labels.retry);
                }
                // A comment, which has an empty name, or a field that the standard does not have.
                _ => {}
            }
        }
    }

    /// The last value needs no line feed.
    async fn json_value(&mut self) -> Result<Option<Frame>, Error> {
        loop {
            let line = self.line(0).await?;
            match self.line_end {
                Some(_) if line.trim_ascii().is_empty() => {}
                None if line.trim_ascii().is_empty() => return Ok(None),
                None if is_cut(&line) => return Err(self.cut()),
                _ => return Ok(Some((line, Labels::default()))),
            }
        }
    }

    /// The next line, or what is left at the end of the body. Its event has `held` bytes already.
    async fn line(&mut self, held: usize) -> Result<Vec<u8>, Error> {
        let (mut line, mut is_end) = (Vec::new(), self.framing.end_of_line());
        // Whether a line feed would be the second half of a CRLF.
        let mut is_after_return = self.line_end == Some(b'\r');
        let line_end = loop {
            let length = self.input.iter().position(&mut is_end);
            let piece = self.input.split_to(length.unwrap_or(self.input.len()));
            if held + line.len() + piece.len() > self.origin.cap {
                let error = Error::too_large(self.origin.cap);
                return Err(self.origin.explain(error, Bytes::new()));
            }
            line.extend_from_slice(&piece);
            match length.map(|_| self.input.get_u8()) {
                Some(b'\n') if is_after_return && line.is_empty() => is_after_return = false,
                Some(end) => break Some(end),
                None => match self.body.chunk().await? {
                    Some(chunk) => self.input = chunk,
                    None => break None,
                },
            }
        };
        line.extend(line_end.filter(|end| matches!(end, b'}' | b']')));
        if self.line_end.is_none() && line.starts_with(BYTE_ORDER_MARK) {
            line.drain(..BYTE_ORDER_MARK.len());
        }
        self.line_end = line_end;
        Ok(line)
    }

    fn cut(&self) -> Error {
        let what = "its stream ended in the middle of an event";
        (self.origin).explain(Error::new(Kind::Interrupted, what), Bytes::new())
    }
}
