//! Writing a model: each property once, and what was repaired in it as it came.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io;

use serde::ser::{Error, Serialize, SerializeMap, Serializer};
use serde_json::Value;
use serde_json::ser::Formatter;

use crate::runtime::wire::input::originals::Original;
use crate::runtime::wire::{Field, Fields, Limit, Originals, Wire};

thread_local! {
    /// Whether a request is being written. serde passes no state to nested values.
    static IS_REQUEST: Cell<bool> = const { Cell::new(false) };
}

/// Unlike [`encode`], it leaves out `readOnly` members, and keeps the spelling of a converted scalar.
pub fn encode_request<T: Wire>(value: &T) -> serde_json::Result<Vec<u8>> {
    let outer = IS_REQUEST.replace(true);
    let json = encode(value);
    IS_REQUEST.set(outer);
    json
}

pub fn encode<T: Wire>(value: &T) -> serde_json::Result<Vec<u8>> {
    /// Takes bytes for JSON that is written already. No model has any others.
    struct Verbatim;

    impl Formatter for Verbatim {
        fn write_byte_array<W: io::Write + ?Sized>(
            &mut self,
            out: &mut W,
            json: &[u8],
        ) -> io::Result<()> {
            out.write_all(json)
        }
    }

    let mut json = Vec::with_capacity(128);
    value.write(&mut serde_json::Serializer::with_formatter(
        &mut json, Verbatim,
    ))?;
    Ok(json)
}

/// JSON that a request has byte for byte, with all its digits.
struct Restored(String);

impl Serialize for Restored {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if IS_REQUEST.get() {
            return serializer.serialize_bytes(self.0.as_bytes());
        }
        let json: Value = serde_json::from_str(&self.0).map_err(S::Error::custom)?;
        json.serialize(serializer)
    }
}

/// The text that an object has under `key`.
pub fn tag_of<T: Wire>(object: &T, key: &str) -> Option<String> {
    struct Search<'a> {
        key: &'a str,
        tag: Option<String>,
    }

    impl Fields for Search<'_> {
        fn present<T: Wire>(&mut self, field: &'static Field, value: &T) {
            self.other(field.key, value);
        }

        fn other<T: Wire>(&mut self, key: &str, value: &T) {
            if key == self.key {
                let json = encode(value).unwrap_or_default();
                self.tag = serde_json::from_slice(&json).ok();
            }
        }

        fn tagged<T: Wire>(&mut self, key: &'static str, tags: &'static [&'static str], value: &T) {
            if key == self.key {
                self.tag = Some(tags[0].into());
            } else {
                value.fields(self);
            }
        }
    }

    let mut search = Search { key, tag: None };
    object.fields(&mut search);
    search.tag
}

/// Writes a `T` where serde wants its own trait.
pub(crate) struct Written<'a, T>(pub &'a T);

impl<T: Wire> Serialize for Written<'_, T> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write(serializer)
    }
}

#[inline]
pub fn write_object<T: Wire, S: Serializer>(object: &T, serializer: S) -> Result<S::Ok, S::Error> {
    let mut writer = Writer {
        map: serializer.serialize_map(None)?,
        error: None,
        may_repeat: false,
        written: Vec::new(),
        originals: BTreeMap::new(),
    };
    object.fields(&mut writer);
    if !writer.originals.is_empty() {
        writer.restore_the_rest();
    }
    match writer.error {
        None => writer.map.end(),
        Some(error) => Err(error),
    }
}

struct Writer<M: SerializeMap> {
    map: M,
    error: Option<M::Error>,
    /// Only a tag or an undeclared property can repeat a key, so most objects track none.
    may_repeat: bool,
    written: Vec<&'static str>,
    /// The repaired members that have not been written yet.
    originals: BTreeMap<String, Original>,
}

impl<M: SerializeMap> Writer<M> {
    #[inline]
    fn entry(&mut self, key: &str, value: &impl Serialize) {
        if let Err(error) = self.map.serialize_entry(key, value) {
            self.fail(error);
        }
    }

    #[inline]
    fn member<T: Wire>(&mut self, key: &str, value: &T) {
        if self.originals.is_empty() || !self.originals.contains_key(key) {
            self.entry(key, &Written(value));
        } else {
            self.restore(key, Some(encode(value)));
        }
    }

    #[cold]
    fn restore(&mut self, key: &str, now: Option<serde_json::Result<Vec<u8>>>) {
        let now = match now.transpose() {
            Ok(now) => now.and_then(|json| String::from_utf8(json).ok()),
            Err(error) => return self.fail(Error::custom(error)),
        };
        let original = self.originals.remove(key);
        if let Some(json) = original.and_then(|original| original.restore(now.as_deref())) {
            self.entry(key, &Restored(json));
        }
    }

    /// Writes the members that were left out, and that the program has not set since.
    #[cold]
    fn restore_the_rest(&mut self) {
        (self.originals).retain(|key, _| !self.written.contains(&&**key));
        while let Some(key) = self.originals.keys().next().cloned() {
            self.restore(&key, None);
        }
    }

    #[cold]
    fn remember(&mut self, originals: &BTreeMap<String, Original>) {
        self.originals = originals.clone();
        (self.originals).retain(|_, original| original.is_loss || IS_REQUEST.get());
    }

    #[cold]
    fn fail(&mut self, error: M::Error) {
        self.error.get_or_insert(error);
    }

    #[cold]
    fn is_repeated(&mut self, key: &'static str) -> bool {
        let is_repeated = self.written.contains(&key);
        self.written.push(key);
        is_repeated
    }
}

impl<M: SerializeMap> Fields for Writer<M> {
    #[inline]
    fn begin(&mut self, others: usize, originals: &Originals) {
        self.may_repeat |= others > 0;
        if let Some(originals) = &originals.0 {
            self.remember(originals);
        }
    }

    #[inline]
    fn present<T: Wire>(&mut self, field: &'static Field, value: &T) {
        if field.is_read_only() && IS_REQUEST.get() {
            self.absent(field);
        } else if !(self.may_repeat && self.is_repeated(field.key)) {
            self.member(field.key, value);
        }
    }

    #[inline]
    fn absent(&mut self, field: &'static Field) {
        if field.is_read_only() && IS_REQUEST.get() {
            // Nor may it go out among the undeclared properties, or as it came.
            self.written.push(field.key);
        }
    }

    #[inline]
    fn others<T: Wire>(&mut self, others: &BTreeMap<String, T>, _: &'static [Limit]) {
        if !others.is_empty() {
            others
                .iter()
                .for_each(|(key, value)| self.other(key, value));
        }
    }

    fn other<T: Wire>(&mut self, key: &str, value: &T) {
        if !self.written.contains(&key) {
            self.member(key, value);
        }
    }

    fn tagged<T: Wire>(&mut self, key: &'static str, tags: &'static [&'static str], value: &T) {
        self.may_repeat = true;
        if !self.is_repeated(key) {
            self.entry(key, &tags[0]);
        }
        value.fields(self);
    }
}
