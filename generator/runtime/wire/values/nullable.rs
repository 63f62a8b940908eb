//! A field that tells absent from null.

use std::fmt;

use serde::{Deserializer, Serializer};

use crate::runtime::wire::{Deserialize, Field, Fields, Inspector, Limit, Schema, Serialize, Wire};

/// An optional field that may also be `null`.
///
/// In an update, [`Absent`](Self::Absent) usually leaves the stored value alone, and
/// [`Null`](Self::Null) clears it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Nullable<T> {
    /// The property is left out.
    #[default]
    Absent,
    /// The property is `null`.
    Null,
    /// The property has a value.
    Value(T),
}

impl<T> Nullable<T> {
    /// The value, if there is one.
    pub fn value(&self) -> Option<&T> {
        match self {
            Self::Value(value) => Some(value),
            Self::Absent | Self::Null => None,
        }
    }

    /// An iterator over the value, if there is one.
    pub fn iter(&self) -> std::option::IntoIter<&T> {
        self.value().into_iter()
    }

    /// Takes the value, if there is one.
    pub fn into_value(self) -> Option<T> {
        match self {
            Self::Value(value) => Some(value),
            Self::Absent | Self::Null => None,
        }
    }
}

/// `None` becomes [`Null`](Nullable::Null).
impl<T> From<Option<T>> for Nullable<T> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Self::Value)
    }
}

/// By itself, [`Absent`](Nullable::Absent) can only be written as `null`.
impl<T: Serialize> Serialize for Nullable<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Nullable<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::deserialize(deserializer).map(Self::from)
    }
}

impl<T: Wire> Wire for Nullable<T> {
    const ABSENT: Option<Self> = Some(Self::Absent);

    fn schema() -> Schema {
        Schema::Nullable(T::schema)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::read(deserializer).map(Self::from)
    }

    #[inline]
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.value() {
            Some(value) => value.write(serializer),
            None => serializer.serialize_none(),
        }
    }

    fn inspect(&self, inspector: &mut Inspector, limits: &'static [Limit]) {
        if let Some(value) = self.value() {
            value.inspect(inspector, limits);
        }
    }

    #[inline]
    fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    #[inline(always)]
    fn visit<V: Fields>(&self, field: &'static Field, visitor: &mut V) {
        match self {
            Self::Value(value) => value.visit(field, visitor),
            _ => visitor.present(field, &Nullable::<bool>::Null),
        }
    }

    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.debug(f),
            _ => fmt::Debug::fmt(self, f),
        }
    }
}
