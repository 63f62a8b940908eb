//! Reading an object, one property at a time.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde_json::Value;

use super::path::{Segment, within};
use super::untagged::has_rivals;
use super::{Field, Parts, Wire, memory};

/// Reads a `T` where serde wants a seed.
pub(super) struct Seed<T>(PhantomData<T>);

impl<T> Seed<T> {
    pub const NEW: Self = Self(PhantomData);
}

impl<'de, T: Wire> DeserializeSeed<'de> for Seed<T> {
    type Value = T;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        T::read(deserializer)
    }
}

/// Reads a property's name, without a copy where the input or one of these fields has it.
pub(super) struct Key(pub &'static [Field]);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Cow<'de, str>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for Key {
    type Value = Cow<'de, str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a property's name")
    }

    #[inline]
    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Self::Value, E> {
        Ok(Cow::Borrowed(key))
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        let field = self.0.iter().find(|field| field.has_key(key));
        Ok(field.map_or_else(|| key.to_owned().into(), |field| field.key.into()))
    }

    fn visit_string<E>(self, key: String) -> Result<Self::Value, E> {
        Ok(Cow::Owned(key))
    }
}

#[inline]
pub fn read_object<'de, T: Wire, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    struct Object<T>(PhantomData<T>);

    impl<'de, T: Wire> Visitor<'de> for Object<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        #[inline]
        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
            T::read_map(map)
        }
    }

    input.deserialize_map(Object(PhantomData))
}

/// What became of a property that was offered to an object's fields.
#[derive(Debug)]
pub enum Offer {
    Taken,
    Undeclared,
    /// It is a `null` that its field cannot hold, and has been read.
    StrayNull,
}

#[inline(always)]
pub(super) fn read_parts<'de, P: Parts, Other: Wire, T, A: MapAccess<'de>>(
    mut map: A,
    table: &'static [Field],
    box_size: usize,
    make: impl FnOnce(P, BTreeMap<String, Other>) -> T,
) -> Result<T, A::Error> {
    if box_size > 0 {
        memory::count(box_size)?;
    }
    let (mut slots, mut others) = (P::EMPTY, BTreeMap::new());
    while let Some(key) = map.next_key_seed(Key(table))? {
        match P::offer(&mut slots, table, &key, &mut map) {
            Ok(Offer::Taken) => {}
            outcome => read_other(outcome, key, &mut map, &mut others)?,
        }
    }
    match P::finish(slots, table) {
        Ok(parts) => Ok(make(parts, others)),
        Err(key) => Err(missing(key)),
    }
}

/// All but a field that was read well. It is apart so that structs share its code.
fn read_other<'de, Other: Wire, A: MapAccess<'de>>(
    outcome: Result<Offer, A::Error>,
    key: Cow<'de, str>,
    map: &mut A,
    others: &mut BTreeMap<String, Other>,
) -> Result<(), A::Error> {
    let other = match outcome {
        Ok(Offer::StrayNull) => match Other::read(Value::Null) {
            Ok(null) => Ok(null),
            Err(_) => return Ok(()),
        },
        Ok(_) => map.next_value_seed(Seed::NEW),
        Err(error) => Err(error),
    };
    let other = other.map_err(|error| within(Segment::Key(&key), error))?;
    memory::count_entry::<Other, _>(others.len())?;
    others.insert(key.into_owned(), other);
    Ok(())
}

#[inline]
pub(super) fn read_field<'de, T: Wire, A: MapAccess<'de>>(
    field: &Field,
    slot: &mut Option<T>,
    map: &mut A,
) -> Result<Offer, A::Error> {
    match map.next_value_seed(Seed::<T>::NEW) {
        // Null stands for absent. But another branch of a union may give it a meaning, so there
        // it is kept.
        Ok(value) if value.is_absent() && !field.is_required() && has_rivals() => {
            Ok(Offer::StrayNull)
        }
        Ok(value) => {
            *slot = Some(value);
            Ok(Offer::Taken)
        }
        Err(error) => Err(error),
    }
}

#[cold]
fn missing<E: Error>(key: &str) -> E {
    within(Segment::Key(key), E::custom("missing required field"))
}
