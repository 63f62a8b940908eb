//! A value that is recorded once, in one flat list, so that it can be read several times.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{
    DeserializeSeed, Deserializer, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor,
};
use serde_json::Number;

use super::read::Key;

/// Once any crate turns on serde_json's `arbitrary_precision`, a number is a map with this key.
const NUMBER_KEY: &str = "$serde_json::private::Number";

/// A list or an object has the number of its tokens, itself included. Its content follows it.
#[derive(Debug)]
pub(super) enum Token<'de> {
    Null,
    Bool(bool),
    Number(Number),
    Text(Cow<'de, str>),
    List(usize),
    Object(usize),
}

pub(super) fn record<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Token<'de>>, D::Error> {
    let mut tape = Vec::new();
    Recorder(&mut tape).deserialize(input)?;
    Ok(tape)
}

struct Recorder<'a, 'de>(&'a mut Vec<Token<'de>>);

impl<'de> DeserializeSeed<'de> for Recorder<'_, 'de> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident($($value:ident: $scalar:ty)?) => $token:expr,)*) => {$(
        #[inline]
        fn $visit<E>(self, $($value: $scalar)?) -> Result<(), E> {
            self.0.push($token);
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for Recorder<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    scalars! {
        visit_unit() => Token::Null,
        visit_none() => Token::Null,
        visit_bool(value: bool) => Token::Bool(value),
        visit_u64(value: u64) => Token::Number(value.into()),
        visit_i64(value: i64) => Token::Number(value.into()),
        visit_f64(value: f64) => Number::from_f64(value).map_or(Token::Null, Token::Number),
        visit_borrowed_str(text: &'de str) => Token::Text(Cow::Borrowed(text)),
        visit_str(text: &str) => Token::Text(Cow::Owned(text.to_owned())),
        visit_string(text: String) => Token::Text(Cow::Owned(text)),
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let start = self.0.len();
        self.0.push(Token::Null);
        while items.next_element_seed(Recorder(self.0))?.is_some() {}
        self.0[start] = Token::List(self.0.len() - start);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let start = self.0.len();
        self.0.push(Token::Null);
        while let Some(key) = map.next_key_seed(Key)? {
            if key == NUMBER_KEY && self.0.len() == start + 1 {
                let number = map.next_value::<String>()?.parse();
                self.0[start] = Token::Number(number.map_err(Error::custom)?);
                return Ok(());
            }
            self.0.push(Token::Text(key));
            map.next_value_seed(Recorder(self.0))?;
        }
        self.0[start] = Token::Object(self.0.len() - start);
        Ok(())
    }
}

/// One recorded value: its first token, and those inside it.
#[derive(Debug, Clone, Copy)]
pub struct Recorded<'a> {
    pub(super) token: &'a Token<'a>,
    inside: &'a [Token<'a>],
}

/// The values that follow one another on a stretch of tape.
pub(super) struct Values<'a>(pub &'a [Token<'a>]);

impl<'a> Iterator for Values<'a> {
    type Item = Recorded<'a>;

    #[inline]
    fn next(&mut self) -> Option<Recorded<'a>> {
        let (token, rest) = self.0.split_first()?;
        let length = match token {
            Token::List(tokens) | Token::Object(tokens) => tokens - 1,
            _ => 0,
        };
        let (inside, rest) = rest.split_at_checked(length)?;
        self.0 = rest;
        Some(Recorded { token, inside })
    }
}

impl<'a> Recorded<'a> {
    /// None, unless it is an object.
    #[inline]
    pub(super) fn properties(self) -> impl Iterator<Item = (Self, Self)> {
        let is_object = matches!(self.token, Token::Object(_));
        let mut values = Values(if is_object { self.inside } else { &[] });
        std::iter::from_fn(move || Some((values.next()?, values.next()?)))
    }

    pub(super) fn get(self, key: &str) -> Option<Self> {
        let found = self.properties().filter(|(name, _)| name.is_text(key));
        found.last().map(|(_, value)| value)
    }

    pub(super) fn is_text(self, text: &str) -> bool {
        matches!(self.token, Token::Text(own) if own == text)
    }

    /// The fewest values that it can hold, with itself: at most every second token is a key.
    pub(super) fn fewest_values(self) -> usize {
        1 + self.inside.len() / 2
    }
}

impl<'a> Deserializer<'a> for Recorded<'a> {
    type Error = serde_json::Error;

    #[inline]
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> serde_json::Result<V::Value> {
        match self.token {
            Token::Null => visitor.visit_unit(),
            Token::Bool(value) => visitor.visit_bool(*value),
            Token::Number(number) => number.deserialize_any(visitor),
            Token::Text(text) => visitor.visit_borrowed_str(text),
            Token::List(_) => visitor.visit_seq(SeqDeserializer::new(Values(self.inside))),
            Token::Object(_) => visitor.visit_map(MapDeserializer::new(self.properties())),
        }
    }

    #[inline]
    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> serde_json::Result<V::Value> {
        match self.token {
            Token::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, serde_json::Error> for Recorded<'a> {
    type Deserializer = Self;

    #[inline]
    fn into_deserializer(self) -> Self {
        self
    }
}
