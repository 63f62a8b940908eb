//! Builds a JSON tree from either parser, within the limits, merging YAML's `<<` keys.

use std::collections::HashSet;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::map::Entry;
use serde_json::{Map, Number, Value};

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
        Self {
            is_yaml,
            bytes_left: file_size
                .saturating_mul(MAX_ALIAS_GROWTH)
                .clamp(FREE_ALIAS_GROWTH, MAX_BYTES + MAX_VALUES * VALUE_BYTES),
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

    fn refuse<T, E: de::Error>(&mut self, message: String) -> Result<T, E> {
        self.over_limit = true;
        Err(E::custom(message))
    }

    fn count_value<E: de::Error>(&mut self, depth: usize, place_bytes: usize) -> Result<(), E> {
        self.values += 1;
        self.place_bytes += place_bytes;
        let cause = if depth > MAX_NESTING {
            format!("nesting is deeper than the limit of {MAX_NESTING} levels")
        } else if self.values > MAX_VALUES {
            format!("there are more values than the limit of {MAX_VALUES}")
        } else if self.place_bytes > MAX_PLACE_BYTES {
            let limit = MAX_PLACE_BYTES >> 20;
            format!(
                "the JSON pointers of all values are together longer than the limit of {limit} MiB"
            )
        } else {
            return self.count_bytes(VALUE_BYTES);
        };
        self.refuse(cause)
    }

    /// Counts text against the size that aliases may expand to.
    fn count_bytes<E: de::Error>(&mut self, bytes: usize) -> Result<(), E> {
        let Some(left) = self.bytes_left.checked_sub(bytes) else {
            return self.refuse(format!(
                "YAML aliases expand beyond the limit of {MAX_ALIAS_GROWTH} times the file's size, or of {} MiB", MAX_BYTES >> 20
            ));
        };
        self.bytes_left = left;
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
    fn inner<'b>(&'b mut self, trail: &'b Trail<'b>) -> Seed<'b> {
        let step = match trail {
            Trail::Key(_, key) => key.len(),
            _ => 1,
        };
        Seed {
            place_bytes: self.place_bytes + 1 + step,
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
        let mut items = Vec::new();
        loop {
            let trail = Trail::Index(self.trail, items.len());
            match access.next_element_seed(self.inner(&trail))? {
                Some(item) => items.push(item),
                None => break,
            }
        }
        items.shrink_to_fit();
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut access: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        // Asked for a string, the YAML parser gives any scalar as it was written: `200`, `1.10`.
        while let Some(key) = access.next_key::<String>()? {
            if key.len() > MAX_KEY_BYTES {
                return self.builder.refuse(format!(
                    "a key is longer than the limit of {MAX_KEY_BYTES} bytes"
                ));
            }
            self.builder.count_bytes(key.len())?;
            // What `<<` holds is going to stand in this object.
            let (own, merged) = (Trail::Key(self.trail, &key), self.trail);
            let trail = if self.builder.is_yaml && key == "<<" {
                merged
            } else {
                &own
            };
            let value = access.next_value_seed(self.inner(trail))?;
            entries.push((key, value));
        }

        let mut object = Map::with_capacity(entries.len());
        let mut merged = HashSet::new();
        for (key, value) in entries {
            if self.builder.is_yaml && key == "<<" {
                for (key, value) in merge_sources(value)?.into_iter().flatten() {
                    if !object.contains_key(&key) {
                        merged.insert(key.clone());
                        object.insert(key, value);
                    }
                }
                continue;
            }
            match object.entry(key) {
                Entry::Vacant(entry) => drop(entry.insert(value)),
                Entry::Occupied(mut entry) => {
                    if !merged.remove(entry.key()) && *entry.get() != value {
                        let place = Trail::Key(self.trail, entry.key()).pointer();
                        self.builder.repeated.push(place);
                    }
                    entry.insert(value);
                }
            }
        }
        Ok(Value::Object(object))
    }
}

fn merge_sources<E: de::Error>(value: Value) -> Result<Vec<Map<String, Value>>, E> {
    let sources = match value {
        Value::Array(sources) => sources,
        source => vec![source],
    };
    let objects = sources.into_iter().map(|source| match source {
        Value::Object(object) => Ok(object),
        _ => Err(E::custom("`<<` takes a mapping or a list of mappings")),
    });
    objects.collect()
}
