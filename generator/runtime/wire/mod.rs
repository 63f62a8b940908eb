//! How models are read, written and checked.
//!
//! Deriving serde's traits for thousands of types would dominate the build. So each model lists
//! its fields in one small table (see `macros`), and the logic lives here, once.

#[cfg(feature = "_enums")]
mod enums;
mod input;
mod lenient;
mod macros;
mod schema;
mod secret_names;
mod structs;
mod tape;
#[cfg(feature = "_unions")]
mod unions;
mod values;
mod visitors;

use std::fmt::{self, Debug};

use serde::de::DeserializeOwned;
use serde::de::value::MapAccessDeserializer;
pub use serde::de::{Deserialize, Deserializer, MapAccess};
pub use serde::ser::{Serialize, Serializer};
use serde_json::Value;

#[cfg(feature = "_enums")]
pub(crate) use self::enums::{debug_enum, integer_enum, read_text, string_enum};
pub use self::input::originals::Originals;
pub use self::input::raw::RawJson;
pub use self::lenient::{Deviation, DeviationKind, Lenient};
pub(crate) use self::macros::{object, parts, serde_impls, transparent};
pub use self::schema::fields::{Field, Fields, Optional, Other, Presence, Required, rows};
pub(super) use self::schema::forms;
pub use self::schema::limit::{Limit, is_digest};
pub use self::schema::shape::{Branch, Guard, Properties, Schema, schema_of};
pub use self::structs::object::{Borrowed, Object, Others, clone_object, objects_equal};
pub use self::structs::parts::Parts;
pub use self::structs::read::read_object;
#[cfg(feature = "_unions")]
pub(crate) use self::unions::macros::{tagged, union_impls, untagged};
#[cfg(feature = "_unions")]
pub use self::unions::{
    list::Item,
    tagged::{find_tag, read_variant},
    untagged::{Variant, best_fit},
};
#[cfg(feature = "_base64")]
pub use self::values::base64::Base64;
pub use self::values::collections::{list, map};
pub use self::values::json::read_open;
pub use self::values::nullable::Nullable;
#[cfg(feature = "_time")]
pub use self::values::time::{Date, ParseTimeError, Timestamp};
pub(super) use self::visitors::debug::is_secret_key;
pub use self::visitors::debug::{Shown, debug_object, debug_variant};
pub use self::visitors::inspect::{Inspector, Violation, check};
pub use self::visitors::write::{encode, encode_request, tag_of, write_object};

pub type Reader<T> = fn(&[u8]) -> serde_json::Result<Lenient<T>>;

/// A type that travels as JSON.
///
/// It is serde's traits, but for what the standard types must do differently here, and with a way
/// to check limits. A struct has it by way of [`Object`].
pub trait Wire: Debug + Clone + PartialEq + Serialize + DeserializeOwned + 'static {
    /// Whether it is any JSON at all, so that `null` is a value like the others.
    const IS_JSON: bool = false;

    /// What an optional field of this type holds when its property is left out.
    const ABSENT: Option<Self> = None;

    /// If it is the enum of a product's webhooks, how JSON is read as each branch of its schema.
    const PAYLOAD_READERS: &'static [Reader<Self>] = &[];

    fn schema() -> Schema;

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }

    fn read_map<'de, A: MapAccess<'de>>(map: A) -> Result<Self, A::Error> {
        Self::read(MapAccessDeserializer::new(map))
    }

    #[inline]
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize(serializer)
    }

    /// Tells `inspector` where this value breaks `limits` or those of its own fields.
    #[inline]
    fn inspect(&self, inspector: &mut Inspector, _limits: &'static [Limit]) {
        inspector.object(self);
    }

    /// Shows each field to `visitor`, in the schema's order.
    fn fields<V: Fields>(&self, _visitor: &mut V) {}

    #[inline]
    fn is_absent(&self) -> bool {
        false
    }

    /// Shows this value to `visitor` as what `field` holds. An `Option` shows what is inside it, so
    /// that the visitor's code is compiled for fewer types.
    #[inline(always)]
    fn visit<V: Fields>(&self, field: &'static Field, visitor: &mut V) {
        visitor.present(field, self);
    }

    /// `Debug` without secrets, and without the `Some` around a value.
    #[inline]
    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fmt(f)
    }
}

/// Reads JSON text. An error's message starts with the JSON path of the fault.
pub fn decode<T: Wire>(json: &[u8]) -> Result<T, serde_json::Error> {
    let mut deserializer = serde_json::Deserializer::from_slice(json);
    let value = T::read(&mut deserializer).map_err(input::path::rooted)?;
    deserializer.end()?;
    Ok(value)
}

/// What `value` has at these JSON pointers: the text of a string, and the JSON of anything else.
pub fn texts_at(value: &impl Serialize, pointers: &[&str]) -> Vec<String> {
    let json = serde_json::to_value(value).unwrap_or_default();
    let found = pointers.iter().filter_map(|pointer| json.pointer(pointer));
    let text = |json: &Value| json.as_str().map_or_else(|| json.to_string(), String::from);
    found.filter(|json| !json.is_null()).map(text).collect()
}
