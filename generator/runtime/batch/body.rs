//! Writing a batch's request, entry by entry.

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
    /// The properties that the reply is declared with.
    pub reply_keys: &'static [&'static str],
}

impl ListBody {
    pub(super) fn wrap(&self, sent: &Sent) -> Vec<u8> {
        let (open, close) = match self.property {
            Some(property) => (format!("{{{}:[", Value::from(property)), "]}"),
            None => ("[".to_owned(), "]"),
        };
        [open.as_bytes(), &sent.json, close.as_bytes()].concat()
    }
}

/// The entries that go in one request.
#[derive(Debug, Default)]
pub struct Sent {
    /// The entries, with commas between them.
    json: Vec<u8>,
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

    pub(super) fn push(&mut self, entry: &[u8]) {
        if self.count > 0 {
            self.json.push(b',');
        }
        self.json.extend_from_slice(entry);
        self.count += 1;
    }
}

/// An entry's JSON, or why it cannot be sent. `limits` is `None` if the client checks none.
pub(super) fn encode<E: Wire>(
    entry: &E,
    limits: Option<&'static [Limit]>,
) -> Result<Vec<u8>, Reason> {
    let violations = wire::check(entry, limits, "$");
    if violations.is_empty() {
        return wire::encode(entry).map_err(|error| Reason::new(error.to_string(), None));
    }
    let violations: Vec<_> = violations.iter().map(ToString::to_string).collect();
    Err(Reason::new(violations.join("; "), None))
}
