//! The tables that generated models are written with.
#![allow(unused_macros, reason = "a document need not have every kind of type")]

/// Maps a struct's fields to properties.
///
/// | A field that is | Absent | `null` |
/// |---|---|---|
/// | `required` | an error | up to its type |
/// | `optional` | `None` | `None` |
/// | `nullable` | `Nullable::Absent` | `Nullable::Null` |
/// | `any` | `None` | `Some(Value::Null)` |
///
/// Limits follow the property's name. Those in `others` are of the object as a whole.
macro_rules! object {
    ($name:ident {
        $($field:ident: $kind:ident($key:literal $(, $limit:expr)* $(,)?)),* $(,)?
        $(..others($($other:expr),* $(,)?) $(.check($check:path $(,)?))?)?
    }) => {
        impl wire::Wire for $name {
            #[allow(clippy::disallowed_names, reason = "locals are named after properties")]
            fn read_fields<R: wire::Reader>(reader: &mut R) -> Option<Self> {
                $(let mut $field = None;)*
                let mut additional_properties = ::std::collections::BTreeMap::new();
                while R::advance(reader) {
                    $(R::$kind(reader, $key, &mut $field);)*
                    R::other(reader, &mut additional_properties);
                }
                Some(Self {
                    $($field: wire::field_value!($kind $field $key reader),)*
                    additional_properties,
                })
            }

            fn fields<V: wire::Fields>(&self, visitor: &mut V) {
                visitor.begin(self.additional_properties.len());
                $(visitor.$kind(stringify!($field), $key, &self.$field, &[$($limit),*]);)*
                visitor.others(&self.additional_properties, &[$($($other),*)?]);
            }

            $($(
                #[inline]
                fn inspect(&self, inspector: &mut wire::Inspector, _: &'static [wire::Limit]) {
                    inspector.object(self);
                    $check(self, inspector);
                }
            )?)?
        }

        impl ::std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                wire::debug_object(self, stringify!($name), f)
            }
        }

        wire::serde_impls!($name);
    };
}

/// A field's value, from what was read for it.
macro_rules! field_value {
    (required $slot:ident $key:literal $reader:ident) => {
        match $slot {
            Some(value) => value,
            None => return R::missing($reader, $key),
        }
    };
    (nullable $slot:ident $key:literal $reader:ident) => {
        $slot.unwrap_or_default()
    };
    ($kind:ident $slot:ident $key:literal $reader:ident) => {
        $slot
    };
}

/// Maps an enum's variants to strings.
macro_rules! string_enum {
    ($name:ident { $($variant:ident: $text:literal),* $(,)? }) => {
        impl $name {
            /// The value as it is sent.
            #[inline]
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $text,)*
                    Self::Unrecognized(text) => text,
                }
            }
        }

        impl From<&str> for $name {
            #[inline]
            fn from(text: &str) -> Self {
                match text {
                    $($text => Self::$variant,)*
                    _ => Self::Unrecognized(String::from(text)),
                }
            }
        }

        impl From<String> for $name {
            #[inline]
            fn from(text: String) -> Self {
                Self::from(text.as_str())
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = ::std::convert::Infallible;

            #[inline]
            fn from_str(text: &str) -> Result<Self, ::std::convert::Infallible> {
                Ok(Self::from(text))
            }
        }

        impl ::std::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl wire::Wire for $name {
            fn read<'de, D: wire::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                wire::read_text(deserializer)
            }

            fn write<S: wire::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }

            #[inline]
            fn inspect(&self, inspector: &mut wire::Inspector, _: &'static [wire::Limit]) {
                inspector.variant(matches!(self, Self::Unrecognized(_)));
            }
        }

        wire::serde_impls!($name);
    };
}

/// Maps a union's variants to the values of the property that tells them apart.
macro_rules! tagged {
    ($name:ident { $($variant:ident: $tag:literal,)* ..by($property:literal $(,)?) }) => {
        impl wire::Wire for $name {
            fn read<'de, D: wire::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                wire::read_open(deserializer, Self::Unrecognized)
            }

            fn read_map<'de, A: wire::MapAccess<'de>>(map: A) -> Result<Self, A::Error> {
                let (tag, map) = wire::find_tag(map, $property)?;
                match tag.as_deref() {
                    $(Some($tag) => wire::Wire::read_map(map).map(Self::$variant),)*
                    _ => wire::Wire::read_map(map).map(Self::Unrecognized),
                }
            }

            fn write<S: wire::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    Self::Unrecognized(json) => wire::Wire::write(json, serializer),
                    _ => wire::write_object(self, serializer),
                }
            }

            #[inline]
            fn inspect(&self, inspector: &mut wire::Inspector, _: &'static [wire::Limit]) {
                match self {
                    $(Self::$variant(value) => inspector.value(value, &[]),)*
                    Self::Unrecognized(json) => inspector.value(json, &[]),
                }
            }

            fn fields<V: wire::Fields>(&self, visitor: &mut V) {
                match self {
                    $(Self::$variant(value) => visitor.tagged($property, $tag, value),)*
                    Self::Unrecognized(json) => wire::Wire::fields(json, visitor),
                }
            }
        }

        wire::serde_impls!($name);
    };
}

/// Lists a union's variants, each with what a value must be for it to be tried.
macro_rules! untagged {
    ($name:ident {
        $($variant:ident: when($($guard:expr),* $(,)?) $(.limits($($limit:expr),* $(,)?))?),* $(,)?
    }) => {
        impl wire::Wire for $name {
            fn read<'de, D: wire::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let branches = [$(wire::Branch {
                    guards: &[$($guard),*],
                    read: |json| wire::Wire::read(json).ok().map(Self::$variant),
                }),*];
                let json = wire::Deserialize::deserialize(deserializer)?;
                Ok(wire::best_fit(&json, &branches).unwrap_or(Self::Unrecognized(json)))
            }

            fn write<S: wire::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Self::$variant(value) => wire::Wire::write(value, serializer),)*
                    Self::Unrecognized(json) => wire::Wire::write(json, serializer),
                }
            }

            #[inline]
            fn inspect(&self, inspector: &mut wire::Inspector, _: &'static [wire::Limit]) {
                match self {
                    $(Self::$variant(value) => inspector.value(value, &[$($($limit),*)?]),)*
                    Self::Unrecognized(json) => inspector.value(json, &[]),
                }
            }

            fn fields<V: wire::Fields>(&self, visitor: &mut V) {
                match self {
                    $(Self::$variant(value) => wire::Wire::fields(value, visitor),)*
                    Self::Unrecognized(json) => wire::Wire::fields(json, visitor),
                }
            }

            #[inline]
            fn uploads(&self, found: &mut Vec<$crate::Upload>) {
                match self {
                    $(Self::$variant(value) => wire::Wire::uploads(value, found),)*
                    Self::Unrecognized(_) => {}
                }
            }
        }

        wire::serde_impls!($name);
    };
}

/// Makes a struct travel as the one value that it wraps.
macro_rules! transparent {
    ($name:ident $(, $limit:expr)* $(,)?) => {
        impl wire::Wire for $name {
            fn read<'de, D: wire::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                wire::Wire::read(deserializer).map(|value| Self { value })
            }

            fn write<S: wire::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                wire::Wire::write(&self.value, serializer)
            }

            #[inline]
            fn inspect(&self, inspector: &mut wire::Inspector, _: &'static [wire::Limit]) {
                inspector.value(&self.value, &[$($limit),*]);
            }

            fn fields<V: wire::Fields>(&self, visitor: &mut V) {
                wire::Wire::fields(&self.value, visitor);
            }
        }

        wire::serde_impls!($name);
    };
}

macro_rules! serde_impls {
    ($name:ident) => {
        impl wire::Serialize for $name {
            fn serialize<S: wire::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                wire::Wire::write(self, serializer)
            }
        }

        impl<'de> wire::Deserialize<'de> for $name {
            fn deserialize<D: wire::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                wire::Wire::read(deserializer)
            }
        }
    };
}

#[allow(unused_imports, reason = "a document need not have every kind of type")]
pub(crate) use {field_value, object, serde_impls, string_enum, tagged, transparent, untagged};
