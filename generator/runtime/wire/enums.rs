//! The tables that generated enums are written with.

use std::fmt::{self, Formatter};
use std::str::FromStr;

use super::{Deserializer, Schema, Wire, structs::seeds::Key};

/// Maps an enum's variants to strings, and makes it `Eq`, `Hash` and `Debug`.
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
                Self::from(String::as_str(&text))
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
                ::std::fmt::Formatter::pad(f, Self::as_str(self))
            }
        }

        impl ::std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                wire::debug_enum::<Self>(self, stringify!($($variant)*), f)
            }
        }

        impl ::std::cmp::Eq for $name {}

        impl ::std::hash::Hash for $name {
            fn hash<H: ::std::hash::Hasher>(&self, state: &mut H) {
                <str as ::std::hash::Hash>::hash::<H>(Self::as_str(self), state);
            }
        }

        impl wire::Wire for $name {
            #[inline]
            fn schema() -> wire::Schema {
                wire::Schema::Enum(&[$($text),*])
            }
        }

        wire::serde_impls!(
            $name,
            |deserializer| wire::read_text::<Self, _>(deserializer),
            |self, serializer| wire::Serializer::serialize_str(serializer, Self::as_str(self))
        );
    };
}

/// Maps an enum's variants to integers.
macro_rules! integer_enum {
    ($name:ident { $($variant:ident: $number:literal),* $(,)? }) => {
        impl $name {
            /// The value as it is sent.
            #[inline]
            pub fn as_i64(&self) -> i64 {
                match self {
                    $(Self::$variant => $number,)*
                    Self::Unrecognized(number) => *number,
                }
            }
        }

        impl From<i64> for $name {
            #[inline]
            fn from(number: i64) -> Self {
                match number {
                    $($number => Self::$variant,)*
                    _ => Self::Unrecognized(number),
                }
            }
        }

        impl wire::Wire for $name {
            #[inline]
            fn schema() -> wire::Schema {
                <i64 as wire::Wire>::schema()
            }
        }

        wire::serde_impls!(
            $name,
            |deserializer| <i64 as wire::Wire>::read(deserializer).map(Self::from),
            |self, serializer| serializer.serialize_i64(self.as_i64())
        );
    };
}

pub(crate) use {integer_enum, string_enum};

/// Reads a type that any string converts to.
#[inline]
pub fn read_text<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: for<'a> From<&'a str>,
    D: Deserializer<'de>,
{
    Ok(T::from(&deserializer.deserialize_any(Key(&[]))?))
}

/// Shows an enum of strings as the derive would. `names` are its variants', parted by spaces.
pub fn debug_enum<T: Wire + ToString + FromStr>(
    value: &T,
    names: &str,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let text = value.to_string();
    // A program can put a listed text in `Unrecognized`.
    if let Schema::Enum(texts) = T::schema()
        && let Some((_, name)) =
            (texts.iter().zip(names.split_whitespace())).find(|(listed, _)| **listed == text)
        && text.parse().is_ok_and(|listed: T| listed == *value)
    {
        return f.write_str(name);
    }
    f.debug_tuple("Unrecognized").field(&text).finish()
}
