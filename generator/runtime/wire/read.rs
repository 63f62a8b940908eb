//! Reading an object, one property at a time.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};

use super::path::{Step, within};
use super::untagged::{is_choosing, note_coercion};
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

/// An object that is being read. After `advance`, each of the other methods is offered the
/// property in turn, and the first whose key it has takes it.
///
/// A reader holds the first error until the end. That, and having no lifetime or error type here,
/// makes each model's use of it much cheaper to compile than a use of serde's traits.
pub trait Reader {
    /// False at the end, and after an error.
    fn advance(&mut self) -> bool;

    fn required<T: Wire>(&mut self, key: &'static str, slot: &mut Option<T>);

    fn optional<T: Wire>(&mut self, key: &'static str, slot: &mut Option<T>);

    #[inline]
    fn nullable<T: Wire>(&mut self, key: &'static str, slot: &mut Option<Nullable<T>>) {
        let mut value: Option<Option<T>> = None;
        self.required(key, &mut value);
        if let Some(value) = value {
            *slot = Some(value.into());
        }
    }

    #[inline]
    fn any<T: Wire>(&mut self, key: &'static str, slot: &mut Option<T>) {
        self.required(key, slot);
    }

    /// Takes a property that nothing else has taken.
    fn other<T: Wire>(&mut self, others: &mut BTreeMap<String, T>);

    /// Always `None`.
    fn missing<T>(&mut self, key: &'static str) -> Option<T>;

    /// Reads the whole object, for a type that does not go by fields.
    fn whole<T: Wire>(&mut self) -> Option<T>;
}

#[inline]
pub(super) fn read_fields<'de, T: Wire, A: MapAccess<'de>>(map: A) -> Result<T, A::Error> {
    let mut reader = MapReader {
        map,
        key: Cow::Borrowed(""),
        offered: TAKEN,
        error: None,
    };
    match (T::read_fields(&mut reader), reader.error) {
        (Some(object), None) => Ok(object),
        (_, error) => Err(error.unwrap_or_else(|| Error::custom("expected an object"))),
    }
}

const TAKEN: usize = usize::MAX;
const UNDECLARED_NULL: usize = usize::MAX - 1;

struct MapReader<'de, A: MapAccess<'de>> {
    map: A,
    key: Cow<'de, str>,
    /// The key's length until the property is taken. Testing it first lets the optimiser turn a
    /// model's run of offers into one jump.
    offered: usize,
    error: Option<A::Error>,
}

impl<'de, A: MapAccess<'de>> MapReader<'de, A> {
    #[inline]
    fn is_at(&self, key: &str) -> bool {
        self.offered == key.len() && self.key == key
    }

    #[inline]
    fn take<T: Wire>(&mut self) -> Option<T> {
        let value = self.map.next_value_seed(Seed(PhantomData));
        let value = value.map_err(|error| self.fail(error)).ok();
        self.offered = TAKEN;
        value
    }

    #[cold]
    fn null<T: Wire>(&mut self) -> Option<T> {
        note_coercion();
        let null = T::read(serde_json::Value::Null);
        null.map_err(|error| self.fail(Error::custom(error))).ok()
    }

    #[cold]
    fn fail(&mut self, error: A::Error) {
        self.error = Some(within(Step::Key(&self.key), error));
    }
}

impl<'de, A: MapAccess<'de>> Reader for MapReader<'de, A> {
    #[inline]
    fn advance(&mut self) -> bool {
        if self.error.is_some() {
            return false;
        }
        match self.map.next_key_seed(Key) {
            Ok(Some(key)) => {
                (self.offered, self.key) = (key.len(), key);
                return true;
            }
            Ok(None) => {}
            Err(error) => self.error = Some(error),
        }
        false
    }

    #[inline]
    fn required<T: Wire>(&mut self, key: &'static str, slot: &mut Option<T>) {
        if self.is_at(key) {
            *slot = self.take();
        }
    }

    #[inline]
    fn optional<T: Wire>(&mut self, key: &'static str, slot: &mut Option<T>) {
        if self.is_at(key) {
            match self.take() {
                // Null stands for absent. But another branch of a union may give it a meaning,
                // so there it is kept.
                Some(None) if is_choosing() => self.offered = UNDECLARED_NULL,
                value => *slot = value.flatten(),
            }
        }
    }

    #[inline]
    fn other<T: Wire>(&mut self, others: &mut BTreeMap<String, T>) {
        let value = match self.offered {
            TAKEN => return,
            UNDECLARED_NULL => self.null(),
            _ => self.take(),
        };
        if let Some(value) = value {
            others.insert(std::mem::take(&mut self.key).into_owned(), value);
        }
    }

    #[cold]
    fn missing<T>(&mut self, key: &'static str) -> Option<T> {
        if self.error.is_none() {
            self.key = Cow::Borrowed(key);
            self.fail(Error::custom("missing required field"));
        }
        None
    }

    fn whole<T: Wire>(&mut self) -> Option<T> {
        let value = T::read(MapAccessDeserializer::new(&mut self.map));
        value.map_err(|error| self.error = Some(error)).ok()
    }
}
