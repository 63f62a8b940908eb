//! Reading a union by its tag. Only the properties that come before the tag are buffered.

use std::borrow::Cow;
use std::rc::Rc;

use serde::de::value::CowStrDeserializer;
use serde::de::{DeserializeSeed, Error, MapAccess};

use super::replay::Place;
use crate::runtime::wire::input::notes::{Note, note};
use crate::runtime::wire::input::path::{Segment, within};
use crate::runtime::wire::structs::seeds::Key;
use crate::runtime::wire::tape::{Recorded, Tape};
use crate::runtime::wire::{Wire, input::memory};

/// Reads an object as one variant.
pub fn read_variant<'de, T: Wire, U, A: MapAccess<'de>>(
    map: A,
    variant: fn(T) -> U,
) -> Result<U, A::Error> {
    T::read_map(map).map(variant)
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
