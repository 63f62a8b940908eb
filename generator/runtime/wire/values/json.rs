//! Plain JSON. It is read here, and not by serde_json, so that its memory is counted.

use std::fmt;

use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Number, Value};

use crate::runtime::wire::input::notes::{Note, note};
use crate::runtime::wire::input::numbers::{NUMBER_KEY, visit_numbers};
use crate::runtime::wire::structs::seeds::{Key, Seed};
use crate::runtime::wire::{
    Fields, Inspector, Limit, Originals, Schema, Wire, input::memory, visitors::debug,
};

impl Wire for Value {
    const IS_JSON: bool = true;

    fn schema() -> Schema {
        Schema::Any
    }

    #[inline]
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_open(deserializer, |json| json)
    }

    fn read_map<'de, A: MapAccess<'de>>(mut map: A) -> Result<Self, A::Error> {
        let mut object = Map::new();
        while let Some(key) = map.next_key_seed(Key(&[]))? {
            if key == NUMBER_KEY && object.is_empty() {
                let number = map.next_value::<String>()?.parse();
                return number.map(Value::Number).map_err(Error::custom);
            }
            if Originals::are_under(&key) {
                Originals::at(map.next_value()?).undo(&mut object);
                continue;
            }
            memory::count_entry::<Value, _>(object.len())?;
            object.insert(key.into_owned(), map.next_value_seed(Seed::NEW)?);
        }
        Ok(Value::Object(object))
    }

    fn inspect(&self, _: &mut Inspector, _: &'static [Limit]) {}

    fn fields<V: Fields>(&self, visitor: &mut V) {
        for (key, value) in self.as_object().into_iter().flatten() {
            visitor.other(key, value);
        }
    }

    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug::json(self, f)
    }
}

/// Reads an object as a `T`, and anything else as plain JSON, which `wrap` makes a `T` of. A union
/// with a tag is read so, and plain JSON itself.
#[inline]
pub fn read_open<'de, T: Wire, D: Deserializer<'de>>(
    deserializer: D,
    wrap: fn(Value) -> T,
) -> Result<T, D::Error> {
    deserializer.deserialize_any(Open(wrap))
}

struct Open<T>(fn(Value) -> T);

impl<T: Wire> Open<T> {
    #[inline]
    fn plain<E>(self, json: Value) -> Result<T, E> {
        if !T::IS_JSON {
            note(Note::Deviation);
        }
        Ok(self.0(json))
    }

    fn number<E>(self, number: Number) -> Result<T, E> {
        self.plain(Value::Number(number))
    }
}

impl<'de, T: Wire> Visitor<'de> for Open<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    visit_numbers!();

    fn visit_unit<E>(self) -> Result<T, E> {
        self.plain(Value::Null)
    }

    fn visit_none<E>(self) -> Result<T, E> {
        self.plain(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<T, E> {
        self.plain(value.into())
    }

    #[inline]
    fn visit_str<E>(self, text: &str) -> Result<T, E> {
        self.plain(text.into())
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<T, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(Seed::NEW)? {
            memory::push(&mut list, item)?;
        }
        self.plain(Value::Array(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::read_map(map)
    }
}
