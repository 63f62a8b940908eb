//! Strings, numbers, booleans, files and plain JSON.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Unexpected, Visitor};
use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::{Number, Value};

use super::untagged::{is_choosing, note_coercion};
use super::{Fields, Inspector, Limit, Upload, Wire};
use crate::service::SERVICE;

/// Up to here, an `f64` holds every whole number exactly.
const EXACT: f64 = 9_007_199_254_740_992.0;

trait Scalar<'de>: Sized {
    const EXPECTED: &'static str;
    fn from_text(text: Cow<'de, str>) -> Result<Self, Cow<'de, str>>;
    fn from_number(number: &Number) -> Option<Self>;
}

/// The value of another JSON type, if the service is known to mix them up.
fn coerced<T>(value: impl FnOnce() -> Option<T>) -> Option<T> {
    SERVICE
        .lenient_scalars
        .then(value)?
        .inspect(|_| note_coercion())
}

impl<'de> Scalar<'de> for Cow<'de, str> {
    const EXPECTED: &'static str = "a string";

    #[inline]
    fn from_text(text: Self) -> Result<Self, Self> {
        Ok(text)
    }

    fn from_number(number: &Number) -> Option<Self> {
        coerced(|| Some(number.to_string().into()))
    }
}

struct ScalarVisitor<T>(PhantomData<T>);

impl<'de, T: Scalar<'de>> ScalarVisitor<T> {
    #[inline]
    fn text<E: Error>(self, text: Cow<'de, str>) -> Result<T, E> {
        T::from_text(text).map_err(|_| E::invalid_type(Unexpected::Other("string"), &self))
    }

    #[inline]
    fn number<E: Error>(self, number: Option<Number>) -> Result<T, E> {
        let value = number.as_ref().and_then(T::from_number);
        value.ok_or_else(|| E::invalid_value(Unexpected::Other("number"), &self))
    }
}

impl<'de, T: Scalar<'de>> Visitor<'de> for ScalarVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    #[inline]
    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<T, E> {
        self.text(Cow::Borrowed(text))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        self.text(Cow::Owned(text.to_owned()))
    }

    fn visit_string<E: Error>(self, text: String) -> Result<T, E> {
        self.text(Cow::Owned(text))
    }

    #[inline]
    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.number(Some(number.into()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        self.number(Some(number.into()))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        self.number(Number::from_f64(number))
    }

    /// Numbers come this way once any crate turns on serde_json's `arbitrary_precision`.
    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        match Number::deserialize(MapAccessDeserializer::new(map)) {
            Ok(number) => self.number(Some(number)),
            Err(_) => Err(Error::invalid_type(Unexpected::Other("object"), &self)),
        }
    }
}

#[inline]
fn read_scalar<'de, T: Scalar<'de>, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    input.deserialize_any(ScalarVisitor(PhantomData))
}

/// Reads a type that any string converts to.
#[inline]
pub fn read_text<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: for<'a> From<&'a str>,
    D: Deserializer<'de>,
{
    let text: Cow<'de, str> = read_scalar(deserializer)?;
    Ok(T::from(&text))
}

impl Wire for String {
    #[inline]
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_scalar(deserializer).map(Cow::into_owned)
    }

    fn inspect(&self, inspector: &mut Inspector, limits: &'static [Limit]) {
        inspector.apply(limits, |limit| limit.broken_by_text(self));
    }
}

macro_rules! integer {
    ($integer:ident, $exact:ident, $expected:literal) => {
        impl<'de> Scalar<'de> for $integer {
            const EXPECTED: &'static str = $expected;

            fn from_text(text: Cow<'de, str>) -> Result<Self, Cow<'de, str>> {
                // "007" or "+1" would not be written back as it came.
                let exact = |value: &Self| value.to_string() == text;
                coerced(|| text.parse().ok().filter(exact)).ok_or(text)
            }

            #[inline]
            fn from_number(number: &Number) -> Option<Self> {
                number
                    .$exact()
                    .or_else(|| whole(number.as_f64()?)?.try_into().ok())
            }
        }

        impl Wire for $integer {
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

integer!(i64, as_i64, "a 64-bit integer");
integer!(u64, as_u64, "an unsigned 64-bit integer");

#[inline]
fn whole(number: f64) -> Option<i128> {
    let truncated = number as i64;
    (number.abs() <= EXACT && truncated as f64 == number).then_some(truncated.into())
}

impl<'de> Scalar<'de> for f64 {
    const EXPECTED: &'static str = "a number";

    fn from_text(text: Cow<'de, str>) -> Result<Self, Cow<'de, str>> {
        coerced(|| text.parse::<Number>().ok()?.as_f64()).ok_or(text)
    }

    #[inline]
    fn from_number(number: &Number) -> Option<Self> {
        // A long integer is left to a branch that keeps all its digits.
        let rounds = |value: &Self| value.abs() >= EXACT && !number.is_f64();
        number.as_f64().filter(|it| !(rounds(it) && is_choosing()))
    }
}

impl Wire for f64 {
    #[inline]
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_scalar(deserializer)
    }

    /// Writes 220 and not 220.0, which some servers refuse. JSON has no NaN or infinity.
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match whole(*self) {
            Some(whole) => serializer.serialize_i64(whole as i64),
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

impl Wire for bool {
    fn inspect(&self, _: &mut Inspector, _: &'static [Limit]) {}
}

impl Wire for Value {
    const IS_JSON: bool = true;

    fn inspect(&self, inspector: &mut Inspector, _: &'static [Limit]) {
        fn size(json: &Value) -> usize {
            1 + match json {
                Value::Array(items) => items.iter().map(size).sum(),
                Value::Object(properties) => properties.values().map(size).sum(),
                _ => 0,
            }
        }
        inspector.untyped += size(self);
    }

    fn fields<V: Fields>(&self, visitor: &mut V) {
        for (key, value) in self.as_object().into_iter().flatten() {
            visitor.other(key, value);
        }
    }
}

/// A file belongs in a multipart body. In JSON it is a string, where it can be one.
impl Serialize for Upload {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.bytes().map(str::from_utf8) {
            _ if self.is_labelled() => Err(S::Error::custom(
                "a file with a name or a media type cannot be written as JSON, which would lose them",
            )),
            Some(Ok(text)) => serializer.serialize_str(text),
            _ => Err(S::Error::custom(
                "only a file of UTF-8 bytes can be written as JSON",
            )),
        }
    }
}

impl<'de> Deserialize<'de> for Upload {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::read(deserializer).map(Self::from_bytes)
    }
}

impl Wire for Upload {
    fn inspect(&self, _: &mut Inspector, _: &'static [Limit]) {}

    fn uploads(&self, found: &mut Vec<Upload>) {
        found.push(self.clone());
    }
}
