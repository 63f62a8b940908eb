//! Options, lists and maps of other types.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::Serializer;

use crate::runtime::wire::input::path::{Segment, within};
use crate::runtime::wire::schema::{limit::has_repeats, shape::Properties};
use crate::runtime::wire::structs::read::{read_object, read_parts};
use crate::runtime::wire::structs::seeds::Seed;
use crate::runtime::wire::visitors::write::Written;
use crate::runtime::wire::{
    Field, Fields, Inspector, Limit, Schema, Shown, Wire, encode, input::memory, visitors::debug,
};

struct OptionVisitor<T>(PhantomData<T>);

impl<'de, T: Wire> Visitor<'de> for OptionVisitor<T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value or null")
    }

    fn visit_none<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    #[inline]
    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        T::read(deserializer).map(Some)
    }
}

impl<T: Wire> Wire for Option<T> {
    const ABSENT: Option<Self> = Some(None);

    fn schema() -> Schema {
        if T::IS_JSON {
            Schema::Any
        } else {
            Schema::Nullable(T::schema)
        }
    }

    #[inline]
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if T::IS_JSON {
            return T::read(deserializer).map(Some);
        }
        deserializer.deserialize_option(OptionVisitor(PhantomData))
    }

    #[inline]
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Some(value) => value.write(serializer),
            None => serializer.serialize_none(),
        }
    }

    fn inspect(&self, inspector: &mut Inspector, limits: &'static [Limit]) {
        if let Some(value) = self {
            value.inspect(inspector, limits);
        }
    }

    fn fields<V: Fields>(&self, visitor: &mut V) {
        if let Some(value) = self {
            value.fields(visitor);
        }
    }

    #[inline]
    fn is_absent(&self) -> bool {
        self.is_none()
    }

    #[inline(always)]
    fn visit<V: Fields>(&self, field: &'static Field, visitor: &mut V) {
        match self {
            Some(value) => value.visit(field, visitor),
            None => visitor.present(field, &None::<bool>),
        }
    }

    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Some(value) => value.debug(f),
            None => f.write_str("None"),
        }
    }
}

struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Wire> Visitor<'de> for ListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut list = Vec::new();
        loop {
            match items.next_element_seed(Seed::NEW) {
                Ok(Some(item)) => memory::push(&mut list, item)?,
                Ok(None) => return Ok(list),
                Err(error) => return Err(within(Segment::Index(list.len()), error)),
            }
        }
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn schema() -> Schema {
        Schema::List(T::schema)
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(ListVisitor(PhantomData))
    }

    #[inline]
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Written))
    }

    fn inspect(&self, inspector: &mut Inspector, limits: &'static [Limit]) {
        inspector.apply(limits, |limit| limit.broken_by_items(self.len()));
        let must_differ = inspector.heeds(limits, Limit::UniqueItems);
        for (index, item) in self.iter().enumerate() {
            inspector.inner(Segment::Index(index), item, Limit::of_items(limits));
        }
        let mut texts = self.iter().filter_map(|item| encode(item).ok());
        if must_differ && has_repeats(&mut texts) {
            inspector.violation("must not hold the same item twice");
        }
    }

    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(Shown)).finish()
    }
}

impl<T: Wire> Wire for BTreeMap<String, T> {
    fn schema() -> Schema {
        Schema::Object(Properties::of_map(T::schema))
    }

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_object(deserializer)
    }

    fn read_map<'de, A: MapAccess<'de>>(map: A) -> Result<Self, A::Error> {
        read_parts(map, &[], 0, |(), entries, _| entries)
    }

    #[inline]
    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(key, value)| (key, Written(value))))
    }

    fn inspect(&self, inspector: &mut Inspector, limits: &'static [Limit]) {
        inspector.map(self, 0, limits);
    }

    fn fields<V: Fields>(&self, visitor: &mut V) {
        visitor.others(self, &[]);
    }

    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug::map(self, f)
    }
}

/// Collects the argument of a setter that takes a list.
pub fn list<T>(items: impl IntoIterator<Item = impl Into<T>>) -> Vec<T> {
    items.into_iter().map(Into::into).collect()
}

/// Collects the argument of a setter that takes a map.
pub fn map<T>(
    entries: impl IntoIterator<Item = (impl Into<String>, impl Into<T>)>,
) -> BTreeMap<String, T> {
    let convert = |(key, value)| (Into::into(key), Into::into(value));
    entries.into_iter().map(convert).collect()
}
