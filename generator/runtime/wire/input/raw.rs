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
        let mut values = self.values();
        let member = |index: usize| {
            let key = self.is_object().then(|| values.next()?.text()).flatten();
            Some((key.unwrap_or_else(|| index.to_string()), values.next()?))
        };
        (0..limit).map_while(member).collect()
    }

    /// The first items of a list.
    pub fn items(self, limit: usize) -> Vec<Self> {
        let limit = if self.is_list() { limit } else { 0 };
        self.values().take(limit).collect()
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

    /// The items of a list, or the keys and values of an object in turns.
    fn values(self) -> impl Iterator<Item = Self> {
        let mut rest = (self.is_object() || self.is_list()).then_some(self.0);
        std::iter::from_fn(move || {
            // A bracket, a comma or a colon comes before each key and each value.
            let start = rest?.trim_ascii_start().get(1..)?.trim_ascii_start();
            let mut parser = serde_json::Deserializer::from_str(start).into_iter::<IgnoredAny>();
            parser.next()?.ok()?;
            let (value, after) = start.split_at_checked(parser.byte_offset())?;
            rest = Some(after);
            Some(Self(value))
        })
    }
}
