//! Writing recorded JSON back as text: as it came, in another spelling, or empty.

use serde_json::{Number, Value};

use crate::runtime::wire::tape::{Recorded, Tape, Token};
use crate::runtime::wire::values::scalars::Scalar;
use crate::runtime::wire::{Schema, input::memory, input::numbers};

/// No empty value nests deeper, but for that of a struct which requires itself.
const MAX_DEPTH: usize = 64;

/// The numbers of a tape as they were written, since parsing may round them.
#[derive(Default)]
pub(super) struct Literals<'a>(Vec<(usize, &'a str)>);

impl<'a> Literals<'a> {
    pub fn new(json: &'a [u8], tape: &Tape) -> Self {
        let tokens = tape.tokens.iter().enumerate();
        let indexes =
            tokens.filter_map(|(at, token)| matches!(token, Token::Number(_)).then_some(at));
        let literals: Vec<_> = indexes.zip(numbers::literals(json)).collect();
        memory::has_room(size_of_val(&literals[..]));
        Self(literals)
    }

    fn of(&self, json: Recorded<'_>, number: &Number) -> String {
        let found = self
            .0
            .binary_search_by_key(&json.index, |(index, _)| *index);
        let literal = found.ok().map(|at| self.0[at].1);
        // An object that poses as a number, with serde_json's private key, has no literal.
        let literal = literal.filter(|text| text.parse().ok().as_ref() == Some(number));
        literal.map_or_else(|| number.to_string(), str::to_owned)
    }

    pub fn text_of(&self, json: Recorded<'_>) -> String {
        let mut text = String::new();
        self.copy(json, &mut text);
        text
    }

    /// Writes a value as it came.
    pub fn copy(&self, json: Recorded<'_>, out: &mut String) {
        let brackets = match json.token() {
            Token::List(_) => ['[', ']'],
            Token::Object(_) => ['{', '}'],
            Token::Null => return out.push_str("null"),
            Token::Bool(value) => return out.push_str(&value.to_string()),
            Token::Number(number) => return out.push_str(&self.of(json, number)),
            Token::Text(_) => return out.push_str(&quoted(json.text().unwrap_or_default())),
        };
        out.push(brackets[0]);
        for (index, item) in json.items().enumerate() {
            if index > 0 {
                let follows_key = json.is_object() && index % 2 == 1;
                out.push(if follows_key { ':' } else { ',' });
            }
            self.copy(item, out);
        }
        out.push(brackets[1]);
    }

    /// A scalar without its quotes.
    pub fn unquoted(&self, json: Recorded<'_>) -> Option<String> {
        match json.token() {
            Token::Bool(value) => Some(value.to_string()),
            Token::Number(number) => Some(self.of(json, number)),
            _ => json.text().map(str::to_owned),
        }
    }
}

pub(super) fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

/// The JSON of the scalar type `schema` that means the same as `text`, which has no quotes.
pub(super) fn respelled(text: &str, schema: Schema) -> Option<String> {
    fn integer<T: Scalar + std::str::FromStr + ToString>(text: &str) -> Option<String> {
        let float = || T::from_number(&text.parse().ok().filter(|_| !numbers::rounds(text))?);
        Some(text.parse().ok().or_else(float)?.to_string())
    }
    let trimmed = text.trim();
    match schema {
        _ if schema.is_text() => Some(quoted(text)),
        Schema::Boolean => match &*trimmed.to_ascii_lowercase() {
            "true" | "1" => Some("true".into()),
            "false" | "0" => Some("false".into()),
            _ => None,
        },
        Schema::Signed => integer::<i64>(trimmed),
        Schema::Unsigned => integer::<u64>(trimmed),
        Schema::Float => (trimmed.parse::<Number>().ok()?.as_f64()).map(|_| trimmed.into()),
        Schema::Decimal => trimmed.parse::<Number>().ok().map(|_| trimmed.into()),
        _ => None,
    }
}

/// Writes the empty value of a type. `None` if it has none: a 0 or a `false` would pass for data.
pub(super) fn write_empty(schema: Schema, depth: usize, out: &mut String) -> Option<()> {
    let text = match schema {
        Schema::Any | Schema::Nullable(_) | Schema::Tagged(..) | Schema::Untagged(_) => "null",
        Schema::Text | Schema::File => r#""""#,
        Schema::List(_) => "[]",
        Schema::Object(properties) => {
            out.push('{');
            for field in properties.fields.iter().filter(|field| field.is_required()) {
                (depth < MAX_DEPTH && memory::has_room(field.key.len() + 8)).then_some(())?;
                begin_member(field.key, out);
                write_empty(properties.find(field.key)?.1, depth + 1, out)?;
            }
            "}"
        }
        _ => return None,
    };
    out.push_str(text);
    Some(())
}

/// `json` with U+FFFD for each broken UTF-8 sequence, each escape of half a surrogate pair and each
/// escape that is cut short. A control character in a string gets the escape that it lacks.
pub(super) fn without_broken_characters(json: &[u8]) -> String {
    let json = String::from_utf8_lossy(json);
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix(r"\u")?.get(..4)?, 16).ok();
    let digits = |after: &[u8]| after.iter().position(|byte| !byte.is_ascii_hexdigit());
    let (mut mended, mut rest, mut is_in_string) = (String::new(), &*json, false);
    while let Some(at) = rest.find(|letter| matches!(letter, '\\' | '"' | ..' ')) {
        let (before, next) = rest.split_at(at);
        is_in_string ^= next.starts_with('"');
        let units = (unit(next), next.get(6..).and_then(unit));
        let (length, replacement) = match (next.as_bytes(), units) {
            (_, (Some(0xD800..0xDC00), Some(0xDC00..0xE000))) => (12, None),
            (_, (Some(0xD800..0xE000), _)) => (6, Some(0xFFFD)),
            ([b'\\', b'u', hex @ ..], (None, _)) => (2 + digits(hex).unwrap_or(0), Some(0xFFFD)),
            ([b'\\', b'\\' | b'"', ..], _) => (2, None),
            (&[control @ ..b' ', ..], _) if is_in_string => (1, Some(control.into())),
            _ => (1, None),
        };
        let escape = replacement.map(|unit: u16| format!(r"\u{unit:04x}"));
        mended.extend([before, escape.as_deref().unwrap_or(&next[..length])]);
        rest = &next[length..];
    }
    mended + rest
}

/// Writes the comma, if one is due.
pub(super) fn begin_item(out: &mut String) {
    if !out.ends_with(['{', '[']) {
        out.push(',');
    }
}

pub(super) fn begin_member(key: &str, out: &mut String) {
    begin_item(out);
    out.push_str(&quoted(key));
    out.push(':');
}

/// What a message calls a value.
pub(super) fn found(json: Option<Recorded<'_>>) -> &'static str {
    match json.map(Recorded::token) {
        None => "missing",
        Some(Token::Null) => "null",
        Some(Token::Bool(_)) => "a boolean",
        Some(Token::Number(_)) => "a number",
        Some(Token::Text(_)) => "a string",
        Some(Token::List(_)) => "an array",
        Some(Token::Object(_)) => "an object",
    }
}

/// What a message calls a type.
pub(super) fn expected(schema: Schema) -> &'static str {
    match schema {
        Schema::Any | Schema::Untagged(_) => "a value",
        Schema::Boolean => "a boolean",
        Schema::Signed => i64::EXPECTED,
        Schema::Unsigned => u64::EXPECTED,
        Schema::Float | Schema::Decimal => f64::EXPECTED,
        Schema::Text | Schema::Time | Schema::File | Schema::Enum(_) => String::EXPECTED,
        Schema::Nullable(inner) => expected(inner()),
        Schema::List(_) => "an array",
        Schema::Object(_) | Schema::Tagged(..) => "an object",
    }
}
