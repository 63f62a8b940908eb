//! Reading an object, one property at a time.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use super::path::{Step, within};
use super::{Nullable, Wire};

/// Reads a `T` where serde wants a seed.
pub(super) struct Seed<T>(pub PhantomData<T>);

impl<'de, T: Wire> DeserializeSeed<'de> for Seed<T> {
    type Value = T;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        T::read(deserializer)
    }
}

/// Reads a property's name, without a copy where the input allows.
pub(super) struct Key;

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
        Ok(Cow::Owned(key.to_owned()))
    }

    fn visit_string<E>(self, key: String) -> Result<Self::Value, E> {
        Ok(Cow::Owned(key))
    }
}

#[inline]
pub(super) fn read_object<'de, T: Wire, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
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

/// An object that is being read, whose undeclared properties are of type `Other`.
///
/// It holds the first error until [`finish`](Self::finish), which spares each model a `?` for
/// every field.
#[derive(Debug)]
pub struct Reader<A, E, Other> {
    map: A,
    error: Option<E>,
    others: BTreeMap<String, Other>,
}

impl<'de, A: MapAccess<'de>, Other: Wire> Reader<A, A::Error, Other> {
    #[inline]
    pub fn new(map: A) -> Self {
        Self {
            map,
            error: None,
            others: BTreeMap::new(),
        }
    }

    #[inline]
    pub fn key(&mut self) -> Option<Cow<'de, str>> {
        if self.error.is_some() {
            return None;
        }
        self.map.next_key_seed(Key).unwrap_or_else(|error| {
            self.error = Some(error);
            None
        })
    }

    #[inline]
    pub fn required<T: Wire>(&mut self, slot: &mut Option<T>, key: &str) {
        match self.map.next_value_seed(Seed(PhantomData)) {
            Ok(value) => *slot = Some(value),
            Err(error) => self.fail(key, error),
        }
    }

    #[inline]
    pub fn optional<T: Wire>(&mut self, slot: &mut Option<T>, key: &str) {
        match self.map.next_value_seed(Seed(PhantomData)) {
            Ok(value) => *slot = value,
            Err(error) => self.fail(key, error),
        }
    }

    pub fn nullable<T: Wire>(&mut self, slot: &mut Option<Nullable<T>>, key: &str) {
        let mut value = None;
        self.optional(&mut value, key);
        *slot = Some(value.into());
    }

    pub fn any<T: Wire>(&mut self, slot: &mut Option<T>, key: &str) {
        self.required(slot, key);
    }

    /// Keeps a property that the document does not declare.
    pub fn keep(&mut self, key: &str) {
        let mut value = None;
        self.required(&mut value, key);
        self.others.extend(value.map(|value| (key.into(), value)));
    }

    #[inline]
    pub fn finish(self) -> Result<BTreeMap<String, Other>, A::Error> {
        match self.error {
            None => Ok(self.others),
            Some(error) => Err(error),
        }
    }

    #[cold]
    fn fail(&mut self, key: &str, error: A::Error) {
        self.error = Some(within(Step::Key(key), error));
    }
}

#[cold]
pub fn missing<E: Error>(key: &'static str) -> E {
    within(Step::Key(key), E::custom("missing required field"))
}
