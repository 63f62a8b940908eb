//! Reading a recorded value, as a union does once it has chosen its variant.

use std::cell::Cell;
use std::rc::Rc;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use serde_json::Value;

use crate::runtime::wire::tape::{Recorded, Recorder, SHARE, Tape, Token};
use crate::runtime::wire::{Guard, Schema, Wire};

thread_local! {
    static SHARED: Cell<Option<Place>> = const { Cell::new(None) };
}

/// Where a value was recorded.
pub(crate) struct Place {
    /// The tape that it was on already, if any.
    pub shared: Option<Rc<Tape>>,
    index: usize,
}

impl Place {
    /// The value, given the tape that was asked to record it.
    pub fn on<'a>(&'a self, tape: &'a Rc<Tape>) -> Recorded<'a> {
        Recorded {
            tape: self.shared.as_ref().unwrap_or(tape),
            index: self.index,
        }
    }
}

/// Records a value at the end of the tape, unless it is on another one.
impl<'de> DeserializeSeed<'de> for &mut Tape {
    type Value = Place;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Place, D::Error> {
        let index = self.tokens.len();
        deserializer.deserialize_newtype_struct(SHARE, Recorder(self))?;
        Ok(SHARED.take().unwrap_or(Place {
            shared: None,
            index,
        }))
    }
}

impl Recorded<'_> {
    /// The variant of a tagged union that this object's tag names.
    pub(crate) fn variant(self, union: Schema) -> Option<Schema> {
        let Schema::Tagged(property, variants) = union else {
            return None;
        };
        let (_, tag) = self.members().find(|(key, _)| *key == property)?;
        let (_, variant) = variants.iter().find(|(name, _)| tag.text() == Some(name))?;
        Some(variant())
    }

    pub(crate) fn passes(self, guard: Guard) -> bool {
        match guard {
            Guard::IsScalar => !self.is_list() && !self.is_object(),
            Guard::IsList => self.is_list(),
            Guard::IsMap | Guard::IsObject => self.is_object(),
            Guard::Has(key) => self.get(key).is_some(),
            Guard::Fixed(key, fixed) => self.get(key).is_none_or(|found| match found.token() {
                Token::Null => true,
                Token::Text(_) => found.text() == Some(fixed),
                _ => found.to_value().ok() == fixed.parse().ok(),
            }),
        }
    }

    pub(crate) fn to_value(self) -> serde_json::Result<Value> {
        Value::read(self)
    }
}

impl<'de> Deserializer<'de> for Recorded<'_> {
    type Error = serde_json::Error;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> serde_json::Result<V::Value> {
        match self.token() {
            Token::Null => visitor.visit_unit(),
            Token::Bool(value) => visitor.visit_bool(*value),
            Token::Number(number) => number.deserialize_any(visitor),
            Token::Text(_) => visitor.visit_str(self.text().unwrap_or_default()),
            Token::List(_) => visitor.visit_seq(SeqDeserializer::new(self.items())),
            Token::Object(_) => visitor.visit_map(MapDeserializer::new(self.all_members())),
        }
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> serde_json::Result<V::Value> {
        match self.token() {
            Token::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> serde_json::Result<V::Value> {
        if name != SHARE {
            return visitor.visit_newtype_struct(self);
        }
        SHARED.set(Some(Place {
            shared: Some(Rc::clone(self.tape)),
            index: self.index,
        }));
        visitor.visit_bytes(SHARE.as_bytes())
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl IntoDeserializer<'_, serde_json::Error> for Recorded<'_> {
    type Deserializer = Self;

    #[inline]
    fn into_deserializer(self) -> Self {
        self
    }
}
