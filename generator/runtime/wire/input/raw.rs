//! A shallow view of JSON text.
//!
//! A `serde_json::Value` can take 90 times the size of its text, and rounds long numbers. This view
//! parses one level at a time, and leaves each value as the text that it came in.

use serde::de::IgnoredAny;

/// Later members are not looked at, which bounds the memory that a view takes.
const MAX_MEMBERS: usize = 10_000;

/// The text of one JSON value. Where it is malformed, the view has the members before the fault.
#[derive(Clone, Copy)]
pub struct RawJson<'a>(&'a str);

impl<'a> RawJson<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.trim_start_matches('\u{feff}').trim_ascii())
    }

    pub fn as_str(self) -> &'a str {
        self.0
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    /// Whether it is `null`, `""`, `[]` or `{}`.
    pub fn is_empty(self) -> bool {
        let inside = self.0.strip_prefix(['[', '{']).map(str::trim_ascii_start);
        matches!(inside, Some("]" | "}")) || matches!(self.0, "null" | "\"\"")
    }

    /// The content of a string, or the digits of a number.
    pub fn text(self) -> Option<String> {
        match self.0.as_bytes().first()? {
            b'"' => serde_json::from_str(self.0).ok(),
            b'-' | b'0'..=b'9' => Some(self.0.to_owned()),
            _ => None,
        }
    }

    /// The members of an object, or the items of a list under their indexes.
    pub fn members(self) -> Vec<(String, Self)> {
        self.first_members(MAX_MEMBERS)
    }

    /// Like [`members`](Self::members) with any bound, for JSON that is our own.
    pub fn first_members(self, limit: usize) -> Vec<(String, Self)> {
        let mut members = Vec::new();
        self.for_each(limit, |key, value| {
            let key = key.and_then(Self::text);
            members.push((key.unwrap_or_else(|| members.len().to_string()), value));
        });
        members
    }

    /// The first items of a list.
    pub fn items(self, limit: usize) -> Vec<Self> {
        let mut items = Vec::new();
        if self.is_list() {
            self.for_each(limit, |_, item| items.push(item));
        }
        items
    }

    /// The value at a JSON pointer.
    pub fn pointer(self, pointer: &str) -> Option<Self> {
        if pointer.is_empty() {
            return Some(self);
        }
        Self::pointer_among(&self.members(), pointer)
    }

    /// The value at a JSON pointer that starts at one of `members`.
    pub fn pointer_among(members: &[(String, Self)], pointer: &str) -> Option<Self> {
        let path = pointer.strip_prefix('/')?;
        let (token, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        let wanted = token.replace("~1", "/").replace("~0", "~");
        let (_, value) = members.iter().rfind(|(key, _)| *key == wanted)?;
        value.pointer(rest)
    }

    fn for_each(self, limit: usize, mut visit: impl FnMut(Option<Self>, Self)) {
        let mut rest = if self.is_object() || self.is_list() {
            self.0
        } else {
            ""
        };
        let mut next = || {
            // A bracket, a comma or a colon comes before each key and each value.
            let start = rest.trim_ascii_start().get(1..)?.trim_ascii_start();
            let mut parser = serde_json::Deserializer::from_str(start).into_iter::<IgnoredAny>();
            parser.next()?.ok()?;
            let value;
            (value, rest) = start.split_at_checked(parser.byte_offset())?;
            Some(Self(value))
        };
        for _ in 0..limit {
            let key = if self.is_object() { next() } else { None };
            let Some(value) = next() else {
                break;
            };
            visit(key, value);
        }
    }
}
