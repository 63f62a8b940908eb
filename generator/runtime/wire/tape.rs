//! A value that is recorded once, in one flat list, so that it can be read several times.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use super::input::memory;
use super::input::numbers::{NUMBER_KEY, visit_numbers};
use super::input::originals::ORIGINALS_KEY;
#[cfg(feature = "_unions")]
use super::schema::choice::Choice;
use super::structs::seeds::Key;

/// A union inside a union would record its value again, and so on at every level. So it asks for
/// a newtype of this name, and a [`Recorded`] answers by putting itself in a thread-local. serde
/// has no other way to get at a deserializer.
pub(crate) const SHARE: &str = "$wire::Recorded";

pub(crate) enum Token {
    Null,
    Bool(bool),
    Number(Number),
    /// Where it is in the tape's text.
    Text(Range<usize>),
    /// Its items follow it.
    List(Extent),
    /// Its keys and values follow it in turns.
    Object(Extent),
}

/// The size of a list or an object, itself included.
pub(crate) struct Extent {
    tokens: usize,
    /// Tokens that are not keys.
    values: usize,
}

#[derive(Default)]
pub(crate) struct Tape {
    pub tokens: Vec<Token>,
    text: String,
    keys: usize,
    /// The branch that was chosen for a value, by its index and the address of the union's branches.
    #[cfg(feature = "_unions")]
    pub choices: RefCell<BTreeMap<(usize, usize), Option<Choice>>>,
}

impl Tape {
    #[inline]
    fn push<E: Error>(&mut self, token: Token) -> Result<(), E> {
        memory::push(&mut self.tokens, token)
    }

    #[inline]
    fn push_text<E: Error>(&mut self, text: &str) -> Result<(), E> {
        let start = self.text.len();
        self.text.push_str(text);
        self.push(Token::Text(start..self.text.len()))
    }

    /// Of what has been recorded since there were this many tokens and keys.
    #[inline]
    fn extent(&self, start: usize, keys: usize) -> Extent {
        let tokens = self.tokens.len() - start;
        let values = tokens - (self.keys - keys);
        Extent { tokens, values }
    }
}

/// Records a value at the end of the tape.
pub(crate) struct Recorder<'a>(pub &'a mut Tape);

impl Recorder<'_> {
    #[inline]
    fn number<E: Error>(self, number: Number) -> Result<(), E> {
        self.0.push(Token::Number(number))
    }
}

impl<'de> DeserializeSeed<'de> for Recorder<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Recorder<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    visit_numbers!();

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.0.push(Token::Null)
    }

    fn visit_none<E: Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.0.push(Token::Bool(value))
    }

    #[inline]
    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.0.push_text(text)
    }

    /// The answer of a [`Recorded`] that has shared itself. JSON has no bytes.
    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<(), E> {
        if bytes == SHARE.as_bytes() {
            Ok(())
        } else {
            Err(E::custom("invalid type: bytes, expected any JSON value"))
        }
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let (start, keys) = (self.0.tokens.len(), self.0.keys);
        self.0.push(Token::Null)?;
        while items.next_element_seed(Recorder(self.0))?.is_some() {}
        self.0.tokens[start] = Token::List(self.0.extent(start, keys));
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let (start, keys) = (self.0.tokens.len(), self.0.keys);
        self.0.push(Token::Null)?;
        while let Some(key) = map.next_key_seed(Key(&[]))? {
            if key == NUMBER_KEY && self.0.keys == keys {
                let number = map.next_value::<String>()?.parse();
                self.0.tokens[start] = Token::Number(number.map_err(Error::custom)?);
                return Ok(());
            }
            // Repair adds this member, which must not count when a union weighs the object.
            self.0.keys += 1 + usize::from(key == ORIGINALS_KEY);
            self.0.push_text(&key)?;
            map.next_value_seed(Recorder(self.0))?;
        }
        self.0.tokens[start] = Token::Object(self.0.extent(start, keys));
        Ok(())
    }
}

/// One value on a tape.
#[derive(Clone, Copy)]
pub struct Recorded<'a> {
    pub(crate) tape: &'a Rc<Tape>,
    pub(crate) index: usize,
}

impl<'a> Recorded<'a> {
    #[inline]
    pub(crate) fn token(self) -> &'a Token {
        &self.tape.tokens[self.index]
    }

    #[inline]
    pub(crate) fn text(self) -> Option<&'a str> {
        match self.token() {
            Token::Text(range) => self.tape.text.get(range.clone()),
            _ => None,
        }
    }

    pub(crate) fn is_null(self) -> bool {
        matches!(self.token(), Token::Null)
    }

    pub(crate) fn is_list(self) -> bool {
        matches!(self.token(), Token::List(_))
    }

    pub(crate) fn is_object(self) -> bool {
        matches!(self.token(), Token::Object(_))
    }

    /// How many values it holds, with itself.
    #[inline]
    pub(crate) fn size(self) -> usize {
        match self.token() {
            Token::List(extent) | Token::Object(extent) => extent.values,
            _ => 1,
        }
    }

    /// The index of the token after it.
    #[inline]
    fn end(self) -> usize {
        match self.token() {
            Token::List(extent) | Token::Object(extent) => self.index + extent.tokens,
            _ => self.index + 1,
        }
    }

    /// The items of a list, or the keys and values of an object in turns.
    #[inline]
    pub(crate) fn items(self) -> impl Iterator<Item = Self> {
        let (mut index, end) = (self.index + 1, self.end());
        std::iter::from_fn(move || {
            let item = (index < end).then_some(Self { index, ..self })?;
            index = item.end();
            Some(item)
        })
    }

    /// The members of an object as it came, without the one that repair adds.
    #[inline]
    pub(crate) fn members(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.all_members().filter(|(key, _)| *key != ORIGINALS_KEY)
    }

    #[inline]
    pub(crate) fn all_members(self) -> impl Iterator<Item = (&'a str, Self)> {
        let mut items = self.is_object().then(|| self.items());
        std::iter::from_fn(move || {
            let items = items.as_mut()?;
            Some((items.next()?.text()?, items.next()?))
        })
    }

    pub(crate) fn get(self, key: &str) -> Option<Self> {
        let found = self.members().filter(|(name, _)| *name == key);
        found.last().map(|(_, value)| value)
    }
}
