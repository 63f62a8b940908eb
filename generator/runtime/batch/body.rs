//! Writing a batch's request, entry by entry.

use bytes::Bytes;
use serde_json::Value;

use super::Reason;
use crate::runtime::wire::{self, Limit, Wire};

/// An entry's JSON, or why it cannot be sent.
pub type Encoded = Result<Vec<u8>, Reason>;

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
    pub(super) fn write(&self, entries: impl Iterator<Item = Encoded>) -> (Bytes, Sent) {
        let (mut list, mut refusals) = (Vec::new(), Vec::new());
        for entry in entries {
            if let Ok(json) = &entry {
                list.extend((!list.is_empty()).then_some(b','));
                list.extend_from_slice(json);
            }
            refusals.push(entry.err());
        }
        let (open, close) = match self.property {
            Some(property) => (format!("{{{}:", Value::from(property)), "}"),
            None => (String::new(), ""),
        };
        let body = Bytes::from([open.as_bytes(), b"[", &list, b"]", close.as_bytes()].concat());
        let json = body.slice(open.len()..body.len() - close.len());
        (body, Sent { json, refusals })
    }
}

/// The entries that go in one request.
#[derive(Debug, Default)]
pub struct Sent {
    /// The list of them.
    json: Bytes,
    /// For each entry of the batch, why it was kept back, or `None` if it is in the list.
    pub(super) refusals: Vec<Option<Reason>>,
}

impl Sent {
    pub fn count(&self) -> usize {
        self.refusals.len() - self.refusals.iter().flatten().count()
    }

    /// The entries as the server saw them. It parses them anew, so call it only when needed.
    pub fn entries(&self) -> Result<Vec<Value>, serde_json::Error> {
        serde_json::from_slice(&self.json)
    }
}

/// `limits` is `None` if the client checks none.
pub(super) fn encode<E: Wire>(entry: &E, limits: Option<&'static [Limit]>) -> Encoded {
    let violations = wire::check(entry, limits, "$");
    if violations.is_empty() {
        return wire::encode_request(entry).map_err(|error| Reason::new(error.to_string(), None));
    }
    let violations: Vec<_> = violations.iter().map(ToString::to_string).collect();
    Err(Reason::new(violations.join("; "), None))
}
