//! Builds a JSON tree from either parser, within the limits, merging YAML's `<<` keys.

use std::collections::{BTreeSet, HashSet};
use std::fmt::{self, Write};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Number, Value, map::Entry};

use super::lenient::as_list;
use super::limits::*;
use super::pointer::push_token;

/// About what a short value takes in a file.
const VALUE_BYTES: usize = 8;

#[derive(Default)]
pub struct Builder {
    is_yaml: bool,
    /// The pointers to the scalars that are to be taken as they were written.
    pub texts: HashSet<String>,
    /// Where the parser is.
    pointer: String,
    depth: usize,
    /// What has been read so far.
    values: usize,
    place_bytes: usize,
    longest_key: usize,
    bytes: usize,
    /// The size that aliases may expand to.
    most_bytes: usize,
    /// The limit that stopped the parser, if one did.
    pub exceeded: Option<String>,
    /// The places of keys that their object has twice.
    pub repeated: Vec<String>,
}

impl Builder {
    pub fn new(file_size: usize, is_yaml: bool) -> Self {
        let most = MAX_BYTES + MAX_VALUES * VALUE_BYTES;
        Self {
            is_yaml,
            most_bytes: (file_size.saturating_mul(MAX_ALIAS_GROWTH)).clamp(FREE_ALIAS_GROWTH, most),
            ..Self::default()
        }
    }

    /// Counts more text, and stops the parser if any limit has been passed.
    fn count<E: de::Error>(&mut self, bytes: usize) -> Result<(), E> {
        self.bytes += bytes;
        let cause = if self.depth > MAX_NESTING {
            format!("nesting is deeper than the limit of {MAX_NESTING} levels")
        } else if self.values > MAX_VALUES {
            format!("there are more values than the limit of {MAX_VALUES}")
        } else if self.longest_key > MAX_KEY_BYTES {
            format!("a key is longer than the limit of {MAX_KEY_BYTES} bytes")
        } else if self.place_bytes > MAX_PLACE_MIB << 20 {
            let pointers = "the JSON pointers of all values";
            format!("{pointers} are together longer than the limit of {MAX_PLACE_MIB} MiB")
        } else if self.bytes > self.most_bytes {
            let limit = format!("{MAX_ALIAS_GROWTH} times the file's size, or of {MAX_MIB} MiB");
            format!("YAML aliases expand beyond the limit of {limit}")
        } else {
            return Ok(());
        };
        Err(E::custom(self.exceeded.insert(cause)))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Builder {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Value, D::Error> {
        self.values += 1;
        self.place_bytes += self.pointer.len();
        self.count(VALUE_BYTES)?;
        if self.texts.contains(&self.pointer) {
            return parser.deserialize_str(self);
        }
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Builder {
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
        self.count(value.len()).map(|()| value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let (mut items, end) = (Vec::new(), self.pointer.len());
        self.depth += 1;
        loop {
            let _ = write!(self.pointer, "/{}", items.len());
            let item = access.next_element_seed(&mut *self)?;
            self.pointer.truncate(end);
            let Some(item) = item else { break };
            items.push(item);
        }
        self.depth -= 1;
        items.shrink_to_fit();
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let (mut entries, end) = (Vec::new(), self.pointer.len());
        self.depth += 1;
        // Asked for a string, the YAML parser gives any scalar as it was written: `200`, `1.10`.
        while let Some(key) = access.next_key::<String>()? {
            self.longest_key = self.longest_key.max(key.len());
            self.count(key.len())?;
            if !(self.is_yaml && key == "<<") {
                self.pointer = push_token(std::mem::take(&mut self.pointer), &key);
                entries.push((key, access.next_value_seed(&mut *self)?, false));
                self.pointer.truncate(end);
                continue;
            }
            // What `<<` holds is going to stand in this object.
            for source in as_list(&access.next_value_seed(&mut *self)?) {
                let fault = || de::Error::custom("`<<` takes a mapping or a list of mappings");
                let merged = source.as_object().ok_or_else(fault)?.clone();
                entries.extend(merged.into_iter().map(|(key, value)| (key, value, true)));
            }
        }
        self.depth -= 1;

        // An object's own key wins over a merged one. Of two merged ones the first wins.
        let (mut object, mut merged) = (Map::with_capacity(entries.len()), BTreeSet::new());
        for (key, value, is_merged) in entries {
            let entry = object.entry(key);
            match &entry {
                Entry::Occupied(_) if is_merged => continue,
                Entry::Occupied(first) if !merged.remove(first.key()) && *first.get() != value => {
                    (self.repeated).push(push_token(self.pointer.clone(), first.key()));
                }
                _ => merged.extend(is_merged.then(|| entry.key().clone())),
            }
            *entry.or_insert(Value::Null) = value;
        }
        Ok(Value::Object(object))
    }
}
