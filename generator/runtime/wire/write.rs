//! Writing an object, with each property once.

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Field, Fields, Limit, Wire};

/// Writes a `T` where serde wants its own trait.
pub(super) struct Written<'a, T>(pub &'a T);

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
    };
    object.fields(&mut writer);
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
}

impl<M: SerializeMap> Writer<M> {
    #[inline]
    fn entry(&mut self, key: &str, value: &impl Serialize) {
        if let Err(error) = self.map.serialize_entry(key, value) {
            self.fail(error);
        }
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
    fn begin(&mut self, others: usize) {
        self.may_repeat |= others > 0;
    }

    #[inline]
    fn present<T: Wire>(&mut self, field: &'static Field, value: &T) {
        if !(self.may_repeat && self.is_repeated(field.key)) {
            self.entry(field.key, &Written(value));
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
            self.entry(key, &Written(value));
        }
    }

    fn tagged<T: Wire>(&mut self, key: &'static str, tag: &'static str, value: &T) {
        self.may_repeat = true;
        if !self.is_repeated(key) {
            self.entry(key, &tag);
        }
        value.fields(self);
    }
}
