//! Reading a union by its tag. Only the properties that come before the tag are buffered.

use std::fmt;

use serde::de::value::{SeqAccessDeserializer, StringDeserializer};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::Wire;
use super::path::{Step, within};
use super::read::Key;

/// Reads an object as a `T`, and wraps anything else in `unrecognized`.
pub fn read_open<'de, T: Wire, D: Deserializer<'de>>(
    deserializer: D,
    unrecognized: fn(Value) -> T,
) -> Result<T, D::Error> {
    deserializer.deserialize_any(Open(unrecognized))
}

/// Reads an object as one variant.
pub fn read_variant<'de, T: Wire, U, A: MapAccess<'de>>(
    map: A,
    variant: fn(T) -> U,
) -> Result<U, A::Error> {
    T::read_map(map).map(variant)
}

struct Open<T>(fn(Value) -> T);

macro_rules! unrecognized {
    ($($visit:ident($scalar:ty)),*) => {$(
        fn $visit<E>(self, value: $scalar) -> Result<T, E> {
            Ok(self.0(value.into()))
        }
    )*};
}

impl<'de, T: Wire> Visitor<'de> for Open<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::read_map(map)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<T, A::Error> {
        Value::deserialize(SeqAccessDeserializer::new(items)).map(self.0)
    }

    fn visit_unit<E>(self) -> Result<T, E> {
        Ok(self.0(Value::Null))
    }

    unrecognized!(
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );
}

/// Reads up to `property`. Returns its value, if that is a string, and the object from its start.
pub fn find_tag<'de, A: MapAccess<'de>>(
    mut map: A,
    property: &str,
) -> Result<(Option<String>, Rewound<A>), A::Error> {
    let mut read = Vec::new();
    let mut tag = None;
    let rest = loop {
        let Some(key) = map.next_key_seed(Key)? else {
            break None;
        };
        let value: Value = map
            .next_value()
            .map_err(|error| within(Step::Key(&key), error))?;
        let is_tag = key == property;
        if is_tag {
            tag = value.as_str().map(str::to_owned);
        }
        read.push((key.into_owned(), value));
        if is_tag {
            break Some(map);
        }
    };
    let rewound = Rewound {
        read: read.into_iter(),
        value: None,
        rest,
    };
    Ok((tag, rewound))
}

/// The properties that were read while looking for the tag, followed by the rest.
#[derive(Debug)]
pub struct Rewound<A> {
    read: std::vec::IntoIter<(String, Value)>,
    value: Option<Value>,
    rest: Option<A>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Rewound<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        if let Some((key, value)) = self.read.next() {
            self.value = Some(value);
            return seed.deserialize(StringDeserializer::new(key)).map(Some);
        }
        match &mut self.rest {
            Some(rest) => rest.next_key_seed(seed),
            None => Ok(None),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        match (self.value.take(), &mut self.rest) {
            (Some(value), _) => seed.deserialize(value).map_err(Error::custom),
            (None, Some(rest)) => rest.next_value_seed(seed),
            (None, None) => Err(Error::custom("a value was asked for before its key")),
        }
    }
}
