//! Builds a JSON tree from either parser, within the limits, merging YAML's `<<` keys.

use std::collections::HashSet;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Number, Value};

use super::lenient::as_list;
use super::limits::{
    FREE_ALIAS_GROWTH, MAX_ALIAS_GROWTH, MAX_BYTES, MAX_KEY_BYTES, MAX_NESTING, MAX_PLACE_BYTES,
    MAX_VALUES,
};
use super::pointer::Trail;

/// About what a short value takes in a file.
const VALUE_BYTES: usize = 8;

#[derive(Default)]
pub struct Builder {
    is_yaml: bool,
    /// The pointers to the scalars that are to be taken as they were written.
    pub texts: HashSet<String>,
    values: usize,
    bytes_left: usize,
    place_bytes: usize,
    /// Whether it was a limit that stopped the parser.
    pub over_limit: bool,
    /// The places of keys that their object has twice.
    pub repeated: Vec<String>,
}

impl Builder {
    pub fn new(file_size: usize, is_yaml: bool) -> Self {
        let most = MAX_BYTES + MAX_VALUES * VALUE_BYTES;
        Self {
            is_yaml,
            bytes_left: (file_size.saturating_mul(MAX_ALIAS_GROWTH)).clamp(FREE_ALIAS_GROWTH, most),
            ..Self::default()
        }
    }

    pub fn build<'de, D: Deserializer<'de>>(&mut self, parser: D) -> Result<Value, D::Error> {
        let seed = Seed {
            builder: self,
            trail: &Trail::Root,
            depth: 0,
            place_bytes: 0,
        };
        seed.deserialize(parser)
    }

    fn refuse<T, E: de::Error>(&mut self, what: &str, limit: usize, unit: &str) -> Result<T, E> {
        self.over_limit = true;
        Err(E::custom(format!("{what} the limit of {limit}{unit}")))
    }

    fn count_value<E: de::Error>(&mut self, depth: usize, place_bytes: usize) -> Result<(), E> {
        self.values += 1;
        self.place_bytes += place_bytes;
        if depth > MAX_NESTING {
            self.refuse("nesting is deeper than", MAX_NESTING, " levels")
        } else if self.values > MAX_VALUES {
            self.refuse("there are more values than", MAX_VALUES, "")
        } else if self.place_bytes > MAX_PLACE_BYTES {
            let what = "the JSON pointers of all values are together longer than";
            self.refuse(what, MAX_PLACE_BYTES >> 20, " MiB")
        } else {
            self.count_bytes(VALUE_BYTES)
        }
    }

    /// Counts text against the size that aliases may expand to.
    fn count_bytes<E: de::Error>(&mut self, bytes: usize) -> Result<(), E> {
        if bytes > self.bytes_left {
            let unit = format!(" times the file's size, or of {} MiB", MAX_BYTES >> 20);
            return self.refuse("YAML aliases expand beyond", MAX_ALIAS_GROWTH, &unit);
        }
        self.bytes_left -= bytes;
        Ok(())
    }
}

struct Seed<'a> {
    builder: &'a mut Builder,
    trail: &'a Trail<'a>,
    depth: usize,
    /// About the length of the trail as a pointer.
    place_bytes: usize,
}

impl Seed<'_> {
    fn inner<'b>(&'b mut self, trail: &'b Trail<'b>, key_bytes: usize) -> Seed<'b> {
        Seed {
            place_bytes: self.place_bytes + 1 + key_bytes,
            builder: self.builder,
            trail,
            depth: self.depth + 1,
        }
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Value, D::Error> {
        self.builder.count_value(self.depth, self.place_bytes)?;
        let texts = &self.builder.texts;
        if !texts.is_empty() && texts.contains(&self.trail.pointer()) {
            return parser.deserialize_str(self);
        }
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value that JSON can hold, without a `!` tag")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i128<E>(self, value: i128) -> Result<Value, E> {
        Ok((value as f64).into())
    }

    fn visit_u128<E>(self, value: u128) -> Result<Value, E> {
        Ok((value as f64).into())
    }

    /// JSON has no `.inf` or `.nan`, so they become text.
    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Number::from_f64(value).map_or_else(|| value.to_string().into(), Value::Number))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Value, E> {
        self.builder.count_bytes(value.len())?;
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut access: A) -> Result<Value, A::Error> {
        let (mut items, list) = (Vec::new(), self.trail);
        while let Some(item) =
            access.next_element_seed(self.inner(&Trail::Index(list, items.len()), 1))?
        {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut access: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        // Asked for a string, the YAML parser gives any scalar as it was written: `200`, `1.10`.
        while let Some(key) = access.next_key::<String>()? {
            if key.len() > MAX_KEY_BYTES {
                return (self.builder).refuse("a key is longer than", MAX_KEY_BYTES, " bytes");
            }
            self.builder.count_bytes(key.len())?;
            if !(self.builder.is_yaml && key == "<<") {
                let trail = Trail::Key(self.trail, &key);
                let value = access.next_value_seed(self.inner(&trail, key.len()))?;
                entries.push((key, value, false));
                continue;
            }
            // What `<<` holds is going to stand in this object.
            for source in as_list(&access.next_value_seed(self.inner(self.trail, 0))?) {
                let fault = || de::Error::custom("`<<` takes a mapping or a list of mappings");
                let merged = source.as_object().ok_or_else(fault)?.clone();
                entries.extend(merged.into_iter().map(|(key, value)| (key, value, true)));
            }
        }

        // An object's own key wins over a merged one. Of two merged ones the first wins.
        let (mut object, mut merged) = (Map::with_capacity(entries.len()), HashSet::new());
        for (key, value, is_merged) in entries {
            match object.get(&key) {
                Some(_) if is_merged => continue,
                Some(first) if !merged.remove(&key) && *first != value => {
                    (self.builder.repeated).push(Trail::Key(self.trail, &key).pointer());
                }
                _ => merged.extend(is_merged.then(|| key.clone())),
            }
            object.insert(key, value);
        }
        Ok(Value::Object(object))
    }
}
