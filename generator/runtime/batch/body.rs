//! Writing a batch's request, entry by entry.

use bytes::Bytes;
use serde_json::Value;

use super::Reason;
use crate::runtime::wire::{self, Limit, Wire};

/// Where an operation's body has its list.
#[derive(Debug, Clone, Copy)]
pub struct ListBody {
    pub media_type: &'static str,
    /// `None` if the body is the list itself.
    pub property: Option<&'static str>,
    /// The most entries that a call takes.
    pub limit: usize,
    pub entry_limits: &'static [Limit],
}

impl ListBody {
    /// The body for these entries, and the entries as a part of it, so that a batch holds them once.
    pub(super) fn write(&self, entries: impl Iterator<Item = Vec<u8>>) -> (Bytes, Sent) {
        let (open, close) = match self.property {
            Some(property) => (format!("{{{}:[", Value::from(property)), "]}"),
            None => ("[".to_owned(), "]"),
        };
        let (start, mut body, mut count) = (open.len(), open.into_bytes(), 0);
        for entry in entries {
            body.extend((count > 0).then_some(b','));
            body.extend_from_slice(&entry);
            count += 1;
        }
        let end = body.len();
        body.extend_from_slice(close.as_bytes());
        body.shrink_to_fit();
        let body = Bytes::from(body);
        let json = body.slice(start..end);
        (body, Sent { json, count })
    }
}

/// The entries that go in one request.
#[derive(Debug, Default)]
pub struct Sent {
    /// The entries, with commas between them.
    json: Bytes,
    count: usize,
}

impl Sent {
    pub fn count(&self) -> usize {
        self.count
    }

    /// The entries as the server saw them. It parses them anew, so call it only when needed.
    pub fn entries(&self) -> Result<Vec<Value>, serde_json::Error> {
        serde_json::from_slice(&[b"[", &self.json[..], b"]"].concat())
    }
}

/// An entry's JSON, or why it cannot be sent. `limits` is `None` if the client checks none.
pub(super) fn encode<E: Wire>(
    entry: &E,
    limits: Option<&'static [Limit]>,
) -> Result<Vec<u8>, Reason> {
    let violations = wire::check(entry, limits, "$");
    if violations.is_empty() {
        return wire::encode_request(entry).map_err(|error| Reason::new(error.to_string(), None));
    }
    let violations: Vec<_> = violations.iter().map(ToString::to_string).collect();
    Err(Reason::new(violations.join("; "), None))
}
