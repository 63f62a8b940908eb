//! Reading a union by its tag. Only the properties that come before the tag are buffered.

use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;

use serde::de::value::CowStrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::tape::{Place, Recorded, Tape};
use crate::runtime::wire::input::notes::{Note, note};
use crate::runtime::wire::input::path::{Segment, within};
use crate::runtime::wire::structs::seeds::Key;
use crate::runtime::wire::values::json::JsonVisitor;
use crate::runtime::wire::{Wire, input::memory};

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

impl<T> Open<T> {
    fn unrecognized<E>(self, json: Result<Value, E>) -> Result<T, E> {
        note(Note::Deviation);
        json.map(self.0)
    }
}

macro_rules! unrecognized {
    ($($visit:ident($($value:ident: $scalar:ty)?)),*) => {$(
        fn $visit<E: Error>(self, $($value: $scalar)?) -> Result<T, E> {
            self.unrecognized(JsonVisitor.$visit($($value)?))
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
        self.unrecognized(JsonVisitor.visit_seq(items))
    }

    unrecognized!(
        visit_unit(),
        visit_bool(value: bool),
        visit_i64(value: i64),
        visit_u64(value: u64),
        visit_i128(value: i128),
        visit_u128(value: u128),
        visit_f64(value: f64),
        visit_str(value: &str)
    );
}

/// Reads up to `property`. Returns its value, if that is a string, and the object from its start.
pub fn find_tag<'de, A: MapAccess<'de>>(
    mut map: A,
    property: &str,
) -> Result<(Option<String>, Rewound<'de, A>), A::Error> {
    let (mut tape, mut read) = (Tape::default(), Vec::new());
    let rest = loop {
        let Some(key) = map.next_key_seed(Key(&[]))? else {
            break None;
        };
        let place = map
            .next_value_seed(&mut tape)
            .map_err(|error| within(Segment::Key(&key), error))?;
        let is_tag = key == property;
        memory::push(&mut read, (key, place))?;
        if is_tag {
            break Some(map);
        }
    };
    let tape = Rc::new(tape);
    let tag = (read.last().filter(|_| rest.is_some())).map(|(_, place)| place.on(&tape));
    let tag = tag.and_then(Recorded::text).map(str::to_owned);
    if tag.is_none() {
        note(Note::Deviation);
    }
    let rewound = Rewound {
        tape,
        read: read.into_iter(),
        value: None,
        rest,
    };
    Ok((tag, rewound))
}

/// The properties that were read while looking for the tag, followed by the rest.
#[derive(Debug)]
pub struct Rewound<'de, A> {
    tape: Rc<Tape>,
    read: std::vec::IntoIter<(Cow<'de, str>, Place)>,
    value: Option<Place>,
    rest: Option<A>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Rewound<'de, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        if let Some((key, value)) = self.read.next() {
            self.value = Some(value);
            return seed.deserialize(CowStrDeserializer::new(key)).map(Some);
        }
        match &mut self.rest {
            Some(rest) => rest.next_key_seed(seed),
            None => Ok(None),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        match (self.value.take(), &mut self.rest) {
            (Some(place), _) => seed
                .deserialize(place.on(&self.tape))
                .map_err(Error::custom),
            (None, Some(rest)) => rest.next_value_seed(seed),
            (None, None) => Err(Error::custom("a value was asked for before its key")),
        }
    }
}
