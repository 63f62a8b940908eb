//! Reading an error's JSON in bounded memory. As a `Value`, JSON can take 90 times its size.

use std::cell::Cell;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// How many values are kept, in the order that they come.
const MAX_VALUES: usize = 20_000;
/// Beyond those, the objects near the top keep this many members, since the message is among them.
const MEMBERS_KEPT: usize = 16;
const DEPTH_KEPT: usize = 3;
/// A longer text is cut.
const MAX_TEXT: usize = 64 << 10;

/// The JSON with the ends of very long lists, objects and texts left out. `Null` if it is not JSON.
pub fn outline(json: &[u8]) -> Value {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    let budget = &Cell::new(MAX_VALUES);
    let mut reader = serde_json::Deserializer::from_slice(json);
    let value = Outline { budget, depth: 0 }.deserialize(&mut reader);
    value
        .and_then(|value| reader.end().map(|()| value))
        .unwrap_or_default()
}

/// The start of a body, as text.
pub fn start(body: &[u8]) -> String {
    String::from_utf8_lossy(&body[..body.len().min(MAX_TEXT)]).into()
}

#[derive(Clone, Copy)]
struct Outline<'a> {
    budget: &'a Cell<usize>,
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for Outline<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(mut self, reader: D) -> Result<Value, D::Error> {
        self.budget.set(self.budget.get().saturating_sub(1));
        self.depth += 1;
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Outline<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(start(text.as_bytes()).into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while self.budget.get() > 0 {
            match list.next_element_seed(self)? {
                Some(item) => items.push(item),
                None => return Ok(items.into()),
            }
        }
        while list.next_element::<IgnoredAny>()?.is_some() {}
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let mut members = Map::new();
        while let Some(name) = object.next_key::<String>()? {
            if self.budget.get() > 0 || (self.depth <= DEPTH_KEPT && members.len() < MEMBERS_KEPT) {
                members.insert(name, object.next_value_seed(self)?);
            } else {
                object.next_value::<IgnoredAny>()?;
            }
        }
        Ok(members.into())
    }
}
