//! Strings, numbers and booleans.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Unexpected, Visitor};
use serde::ser::{Error as _, Serializer};
use serde_json::Number;

use crate::runtime::wire::input::notes::{Note, note};
use crate::runtime::wire::input::numbers::{exact_text, is_long_integer, visit_numbers, whole};
use crate::runtime::wire::{Inspector, Limit, Schema, Wire};
use crate::service::SERVICE;

/// What a strict reading accepts for a scalar type.
pub(crate) trait Scalar: Sized {
    const EXPECTED: &'static str;
    const IS_TEXT: bool = false;
    const IS_FLOAT: bool = false;

    fn from_text(text: &str) -> Option<Self>;
    fn from_number(number: &Number) -> Option<Self>;
}

/// The value of another JSON type, if the service is known to mix them up.
fn coerced<T>(value: impl FnOnce() -> Option<T>) -> Option<T> {
    SERVICE.lenient_scalars.then(value)?
}

impl Scalar for String {
    const EXPECTED: &'static str = "a string";
    const IS_TEXT: bool = true;

    #[inline]
    fn from_text(text: &str) -> Option<Self> {
        Some(text.to_owned())
    }

    fn from_number(number: &Number) -> Option<Self> {
        coerced(|| exact_text(number))
    }
}

struct ScalarVisitor<T>(PhantomData<T>);

impl<T: Scalar> ScalarVisitor<T> {
    #[inline]
    fn number<E: Error>(self, number: Number) -> Result<T, E> {
        if T::IS_TEXT || (T::IS_FLOAT && is_long_integer(&number)) {
            note(Note::Deviation);
        }
        T::from_number(&number).ok_or_else(|| E::invalid_value(Unexpected::Other("number"), &self))
    }
}

impl<'de, T: Scalar> Visitor<'de> for ScalarVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    #[inline]
    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        if !T::IS_TEXT {
            note(Note::Deviation);
        }
        T::from_text(text).ok_or_else(|| E::invalid_type(Unexpected::Other("string"), &self))
    }

    visit_numbers!();

    /// Numbers come this way once any crate turns on serde_json's `arbitrary_precision`.
    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        note(Note::Float);
        match Number::deserialize(MapAccessDeserializer::new(map)) {
            Ok(number) => self.number(number),
            Err(_) => Err(Error::invalid_type(Unexpected::Other("object"), &self)),
        }
    }
}

#[inline]
fn read_scalar<'de, T: Scalar, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    input.deserialize_any(ScalarVisitor(PhantomData))
}

impl Wire for String {
    fn schema() -> Schema {
        Schema::Text
    }

    #[inline]
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_scalar(deserializer)
    }

    fn inspect(&self, inspector: &mut Inspector, limits: &'static [Limit]) {
        inspector.apply(limits, |limit| limit.broken_by_text(self));
    }
}

macro_rules! integer {
    ($integer:ident, $exact:ident, $schema:ident, $expected:literal) => {
        impl Scalar for $integer {
            const EXPECTED: &'static str = $expected;

            fn from_text(text: &str) -> Option<Self> {
                // "007" or "+1" would not be written back as it came.
                let exact = |value: &Self| value.to_string() == text;
                coerced(|| text.parse().ok().filter(exact))
            }

            #[inline]
            fn from_number(number: &Number) -> Option<Self> {
                let float = || i128::from(whole(number.as_f64()?)?).try_into().ok();
                number.$exact().or_else(float)
            }
        }

        impl Wire for $integer {
            fn schema() -> Schema {
                Schema::$schema
            }

            #[inline]
            fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                read_scalar(deserializer)
            }

            fn inspect(&self, inspector: &mut Inspector, limits: &'static [Limit]) {
                inspector.apply(limits, |limit| limit.broken_by_integer((*self).into()));
            }
        }
    };
}

integer!(i64, as_i64, Signed, "a 64-bit integer");
integer!(u64, as_u64, Unsigned, "an unsigned 64-bit integer");

impl Scalar for f64 {
    const EXPECTED: &'static str = "a number";
    const IS_FLOAT: bool = true;

    fn from_text(text: &str) -> Option<Self> {
        Number::from_text(text)?.as_f64()
    }

    #[inline]
    fn from_number(number: &Number) -> Option<Self> {
        number.as_f64()
    }
}

impl Wire for f64 {
    fn schema() -> Schema {
        Schema::Float
    }

    #[inline]
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_scalar(deserializer)
    }

    /// Writes 220 and not 220.0, which some servers refuse. JSON has no NaN or infinity.
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match whole(*self) {
            Some(whole) => serializer.serialize_i64(whole),
            None if self.is_finite() => serializer.serialize_f64(*self),
            None => Err(S::Error::custom(format!("JSON cannot hold {self}"))),
        }
    }

    fn inspect(&self, inspector: &mut Inspector, limits: &'static [Limit]) {
        if !self.is_finite() {
            return inspector.violation("must be a finite number");
        }
        inspector.apply(limits, |limit| limit.broken_by_number(*self));
    }
}

impl Scalar for Number {
    const EXPECTED: &'static str = "a number";

    fn from_text(text: &str) -> Option<Self> {
        coerced(|| text.parse().ok())
    }

    fn from_number(number: &Number) -> Option<Self> {
        Some(number.clone())
    }
}

/// A decimal. It has all its digits where serde_json has `arbitrary_precision`.
impl Wire for Number {
    fn schema() -> Schema {
        Schema::Decimal
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_scalar(deserializer)
    }

    fn inspect(&self, inspector: &mut Inspector, limits: &'static [Limit]) {
        inspector.apply(limits, |limit| limit.broken_by_number(self.as_f64()?));
    }
}

impl Wire for bool {
    fn schema() -> Schema {
        Schema::Boolean
    }
}
