//! What is done to each field of a struct, written once for tuples.

use std::collections::BTreeMap;

use serde::de::MapAccess;

use super::read::{Offer, read_field};
use super::{Field, Fields, Wire};

/// Some fields, and last the rest: more fields, or the map of undeclared properties.
///
/// The methods that take `fields` are always inlined, so that its keys become constants.
pub trait Parts: Sized + 'static {
    type Borrowed<'a>: Copy;
    /// What has been read so far.
    type Slots;
    /// The type of an undeclared property.
    type Other: Wire;

    fn slots() -> Self::Slots;

    /// Reads the value that `map` is at, if a field has this `key`.
    fn offer<'de, A: MapAccess<'de>>(
        slots: &mut Self::Slots,
        fields: &'static [Field],
        key: &str,
        map: &mut A,
    ) -> Result<Offer, A::Error>;

    /// The error is the key of a required field that was not read.
    fn finish(
        slots: Self::Slots,
        others: BTreeMap<String, Self::Other>,
        fields: &'static [Field],
    ) -> Result<Self, &'static str>;

    fn visit<V: Fields>(parts: Self::Borrowed<'_>, fields: &'static [Field], visitor: &mut V);

    fn others(parts: Self::Borrowed<'_>) -> &BTreeMap<String, Self::Other>;

    fn cloned(parts: Self::Borrowed<'_>) -> Self;

    fn equal(left: Self::Borrowed<'_>, right: Self::Borrowed<'_>) -> bool;
}

impl<T: Wire> Parts for BTreeMap<String, T> {
    type Borrowed<'a> = &'a Self;
    type Slots = ();
    type Other = T;

    fn slots() {}

    #[inline]
    fn offer<'de, A: MapAccess<'de>>(
        (): &mut (),
        _: &'static [Field],
        _: &str,
        _: &mut A,
    ) -> Result<Offer, A::Error> {
        Ok(Offer::Undeclared)
    }

    #[inline]
    fn finish((): (), others: Self, _: &'static [Field]) -> Result<Self, &'static str> {
        Ok(others)
    }

    fn visit<V: Fields>(_: &Self, _: &'static [Field], _: &mut V) {}

    fn others(others: Self::Borrowed<'_>) -> &Self {
        others
    }

    fn cloned(others: &Self) -> Self {
        others.clone()
    }

    fn equal(left: &Self, right: &Self) -> bool {
        left == right
    }
}

macro_rules! tuple {
    ($($part:ident $at:tt,)* ..$rest:tt) => {
        impl<$($part: Wire,)* Rest: Parts> Parts for ($($part,)* Rest) {
            type Borrowed<'a> = ($(&'a $part,)* Rest::Borrowed<'a>);
            type Slots = ($(Option<$part>,)* Rest::Slots);
            type Other = Rest::Other;

            #[inline]
            fn slots() -> Self::Slots {
                ($(None::<$part>,)* Rest::slots())
            }

            #[inline(always)]
            fn offer<'de, M: MapAccess<'de>>(
                slots: &mut Self::Slots,
                fields: &'static [Field],
                key: &str,
                map: &mut M,
            ) -> Result<Offer, M::Error> {
                $(if fields[$at].has_key(key) {
                    return read_field(&fields[$at], &mut slots.$at, map);
                })*
                Rest::offer(&mut slots.$rest, &fields[$rest..], key, map)
            }

            #[inline(always)]
            fn finish(
                slots: Self::Slots,
                others: BTreeMap<String, Rest::Other>,
                fields: &'static [Field],
            ) -> Result<Self, &'static str> {
                Ok((
                    $(fields[$at].value(slots.$at)?,)*
                    Rest::finish(slots.$rest, others, &fields[$rest..])?,
                ))
            }

            #[inline(always)]
            fn visit<V: Fields>(parts: Self::Borrowed<'_>, fields: &'static [Field], visitor: &mut V) {
                $(fields[$at].visit(parts.$at, visitor);)*
                Rest::visit(parts.$rest, &fields[$rest..], visitor);
            }

            #[inline]
            fn others(parts: Self::Borrowed<'_>) -> &BTreeMap<String, Rest::Other> {
                Rest::others(parts.$rest)
            }

            #[inline]
            fn cloned(parts: Self::Borrowed<'_>) -> Self {
                ($($part::clone(parts.$at),)* Rest::cloned(parts.$rest))
            }

            #[inline]
            fn equal(left: Self::Borrowed<'_>, right: Self::Borrowed<'_>) -> bool {
                $($part::eq(left.$at, right.$at) &&)* Rest::equal(left.$rest, right.$rest)
            }
        }
    };
}

// Few sizes, since every crate compiles them. But one is long: each step down a struct's nested
// tuples counts against the `recursion_limit` of the program that uses it.
tuple!(A 0, ..1);
tuple!(A 0, B 1, ..2);
tuple!(A 0, B 1, C 2, ..3);
tuple!(A 0, B 1, C 2, D 3, ..4);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10, L 11, ..12);
