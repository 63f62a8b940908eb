//! Splitting a body into events, wherever its chunks are cut.
//!
//! Server-sent events follow the HTML standard, "Interpreting an event stream". The crates for that
//! drop an unfinished last event in silence, as a browser does, and here it must be an error.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use bytes::{Buf, Bytes};

use super::nesting::Nesting;
use crate::runtime::classifier::is_cut;
use crate::runtime::error::{Error, Kind};

/// The data with which many services end a stream.
pub const DONE: &[u8] = b"[DONE]";
/// The name of the event by which a server reports an error.
pub const ERROR: &str = "error";
/// Starts each value of `application/json-seq`.
const RECORD_SEPARATOR: u8 = 0x1e;

/// How a stream sets its events apart.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    #[default]
    ServerSent,
    /// A JSON value on each line.
    JsonLines,
    /// One JSON value after another, each on any number of lines.
    JsonValues,
}

/// An event that has not been decoded.
pub struct Frame {
    pub data: Vec<u8>,
    pub labels: Labels,
}

/// The fields of a server-sent event beside its data.
#[derive(Clone, Default)]
pub struct Labels {
    pub name: Option<String>,
    pub id: Option<Arc<str>>,
    pub retry: Option<Duration>,
}

#[derive(Default)]
pub struct Parser {
    framing: Framing,
    max_size: usize,
    /// What has arrived and has not been looked at.
    input: Bytes,
    /// The start of a line, or of a JSON value, whose end has not arrived.
    line: Vec<u8>,
    has_had_line: bool,
    /// Whether a line feed would be the second half of a CRLF.
    is_after_return: bool,
    nesting: Nesting,
    /// The `data` fields of the event so far, each with a line feed after it.
    data: Vec<u8>,
    labels: Labels,
}

impl Parser {
    pub fn new(framing: Framing, max_size: usize) -> Self {
        Self {
            framing,
            max_size,
            ..Self::default()
        }
    }

    /// Gives it more, once [`next`](Self::next) has returned `None`.
    pub fn feed(&mut self, chunk: Bytes) {
        self.input = chunk;
    }

    pub fn next(&mut self) -> Result<Option<Frame>, Error> {
        while self.complete_line()? {
            let line = self.take_line();
            let frame = match self.framing {
                Framing::ServerSent => self.interpret(&line),
                Framing::JsonLines | Framing::JsonValues => json_frame(line),
            };
            if frame.is_some() {
                return Ok(frame);
            }
        }
        Ok(None)
    }

    /// What is left at the end of the body. The last JSON value needs no line feed.
    pub fn finish(&mut self) -> Result<Option<Frame>, Error> {
        let cut = || {
            Error::new(
                Kind::Interrupted,
                "its stream ended in the middle of an event",
            )
        };
        let line = self.take_line();
        if self.framing == Framing::ServerSent {
            let has_whole_line = line.is_empty() || line.starts_with(b":");
            let is_between = has_whole_line && self.data.is_empty() && self.labels.name.is_none();
            let last_data = field(&line).1;
            let is_done = [&self.data[..], last_data].concat().trim_ascii() == DONE;
            return (is_between || is_done).then_some(None).ok_or_else(cut);
        }
        match json_frame(line) {
            Some(frame) if is_cut(&frame.data) => Err(cut()),
            last => Ok(last),
        }
    }

    /// Moves input to `line`, and says whether that now has all of it.
    fn complete_line(&mut self) -> Result<bool, Error> {
        let is_after_return = !self.input.is_empty() && mem::take(&mut self.is_after_return);
        if is_after_return && self.input[0] == b'\n' {
            self.input.advance(1);
        }
        let end = self.input.iter().position(|&byte| match self.framing {
            Framing::ServerSent => matches!(byte, b'\r' | b'\n'),
            Framing::JsonLines => byte == b'\n',
            Framing::JsonValues => {
                let is_outside = self.nesting.is_outside_after(byte);
                byte == RECORD_SEPARATOR || (is_outside && matches!(byte, b'\n' | b'}' | b']'))
            }
        });
        let piece = self.input.split_to(end.unwrap_or(self.input.len()));
        if self.data.len() + self.line.len() + piece.len() > self.max_size {
            return Err(Error::too_large(self.max_size));
        }
        self.line.extend_from_slice(&piece);
        if end.is_some() {
            match self.input.get_u8() {
                b'\r' => self.is_after_return = true,
                bracket @ (b'}' | b']') => self.line.push(bracket),
                _ => self.nesting = Nesting::default(),
            }
        }
        Ok(end.is_some())
    }

    fn take_line(&mut self) -> Vec<u8> {
        const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
        if !mem::replace(&mut self.has_had_line, true) && self.line.starts_with(BYTE_ORDER_MARK) {
            self.line.drain(..BYTE_ORDER_MARK.len());
        }
        mem::take(&mut self.line)
    }

    /// Takes in one line of server-sent events. An empty one ends an event.
    fn interpret(&mut self, line: &[u8]) -> Option<Frame> {
        if line.is_empty() {
            let name = self.labels.name.take();
            // The standard drops an event without data, but an error must not be lost.
            if self.data.pop().is_none() && name.as_deref() != Some(ERROR) {
                return None;
            }
            let (data, mut labels) = (mem::take(&mut self.data), self.labels.clone());
            labels.name = name;
            return Some(Frame { data, labels });
        }
        let (name, value) = field(line);
        let text = String::from_utf8_lossy(value);
        match name {
            b"data" => {
                self.data.extend_from_slice(text.as_bytes());
                self.data.push(b'\n');
            }
            b"event" => self.labels.name = (!text.is_empty()).then(|| text.into()),
            b"id" if !value.contains(&0) => {
                self.labels.id = (!text.is_empty()).then(|| text.into())
            }
            b"retry" if value.iter().all(u8::is_ascii_digit) => {
                let retry = text.parse().ok().map(Duration::from_millis);
                self.labels.retry = retry.or(self.labels.retry);
            }
            // A comment, which has an empty name, or a field that the standard does not have.
            _ => {}
        }
        None
    }
}

/// The name and the value of a line of server-sent events.
fn field(line: &[u8]) -> (&[u8], &[u8]) {
    let mut halves = line.splitn(2, |&byte| byte == b':');
    let name = halves.next().unwrap_or_default();
    let value = halves.next().unwrap_or_default();
    (name, value.strip_prefix(b" ").unwrap_or(value))
}

fn json_frame(data: Vec<u8>) -> Option<Frame> {
    let labels = Labels::default();
    (!data.trim_ascii().is_empty()).then_some(Frame { data, labels })
}
