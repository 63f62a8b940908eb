//! Plain JSON. It is read here, and not by serde_json, so that its memory is counted.

use std::fmt;

use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Number, Value};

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
        deserializer.deserialize_any(JsonVisitor)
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

pub(crate) struct JsonVisitor;

impl JsonVisitor {
    #[inline]
    fn number<E>(self, number: Number) -> Result<Value, E> {
        Ok(Value::Number(number))
    }
}

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    visit_numbers!();

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    #[inline]
    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        Value::read(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(Seed::NEW)? {
            memory::push(&mut list, item)?;
        }
        Ok(Value::Array(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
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
}
