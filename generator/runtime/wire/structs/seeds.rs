//! The seeds by which serde reads a value and a property's name.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde_json::Number;

use crate::runtime::wire::{Field, Wire, input::numbers::visit_numbers};

/// Reads a `T` where serde wants a seed.
pub(crate) struct Seed<T>(PhantomData<T>);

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

/// Reads a property's name or an enum's value, without a copy where the input or one of these fields
/// has it. Anything but a string is read as a `String` would read it.
pub(crate) struct Key(pub &'static [Field]);

impl Key {
    fn number<'de, E: Error>(self, number: Number) -> Result<Cow<'de, str>, E> {
        String::read(number).map(Cow::Owned).map_err(E::custom)
    }
}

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
        f.write_str("a string")
    }

    #[inline]
    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Self::Value, E> {
        Ok(Cow::Borrowed(key))
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        let field = self.0.iter().find(|field| field.key == key);
        Ok(field.map_or_else(|| key.to_owned().into(), |field| field.key.into()))
    }

    visit_numbers!();

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        String::read_map(map).map(Cow::Owned)
    }
}
