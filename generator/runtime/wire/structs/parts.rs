//! What is done to each field of a struct, written once for tuples.

use serde::de::MapAccess;

use super::seeds::Seed;
use crate::runtime::wire::input::notes::HAS_RIVALS;
use crate::runtime::wire::schema::shape::Schemas;
use crate::runtime::wire::{Field, Fields, Wire};

/// A tuple of up to four fields, or of up to four more `Parts`, each in a tuple of one.
///
/// Small tuples are cheap to compile. They form a shallow tree, since a chain would use up the
/// stack, and the `recursion_limit` of the program, on a wide struct.
///
/// `table` starts at the first field. Inlining makes its keys constants.
pub trait Parts: Sized + 'static {
    const FIELDS: usize;
    const SCHEMAS: &'static Schemas;

    type Borrowed<'a>: Copy;
    /// What has been read so far.
    type Slots;

    const EMPTY: Self::Slots;

    /// Reads the value that `map` is at, if a field has this `key`.
    fn offer<'de, M: MapAccess<'de>>(
        slots: &mut Self::Slots,
        table: &'static [Field],
        key: &str,
        map: &mut M,
    ) -> Result<Offer, M::Error>;

    /// The error is the key of a required field that was not read.
    fn finish(slots: Self::Slots, table: &'static [Field]) -> Result<Self, &'static str>;

    fn visit<V: Fields>(parts: Self::Borrowed<'_>, table: &'static [Field], visitor: &mut V);

    fn cloned(parts: Self::Borrowed<'_>) -> Self;

    fn equal(left: Self::Borrowed<'_>, right: Self::Borrowed<'_>) -> bool;
}

/// What became of a property that was offered to an object's fields.
pub enum Offer {
    Taken,
    Undeclared,
    /// It is a `null` that its field cannot hold, and has been read.
    StrayNull,
}

#[inline]
fn read_field<'de, T: Wire, A: MapAccess<'de>>(
    field: &Field,
    slot: &mut Option<T>,
    map: &mut A,
) -> Result<Offer, A::Error> {
    match map.next_value_seed(Seed::<T>::NEW) {
        // Null stands for absent. But another branch of a union may give it a meaning, so there
        // it is kept.
        Ok(value) if value.is_absent() && !field.is_required() && HAS_RIVALS.get() => {
            Ok(Offer::StrayNull)
        }
        Ok(value) => {
            *slot = Some(value);
            Ok(Offer::Taken)
        }
        Err(error) => Err(error),
    }
}

/// `?` without its two functions for each type, which every program would compile.
macro_rules! found {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(key) => return Err(key),
        }
    };
}

macro_rules! of_fields {
    ($($field:ident $at:tt),*) => {
        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple is one too")]
        impl<$($field: Wire),*> Parts for ($($field,)*) {
            const FIELDS: usize = <[usize]>::len(&[$($at),*]);
            const SCHEMAS: &'static Schemas = &Schemas::Fields(&[$($field::schema),*]);

            type Borrowed<'a> = ($(&'a $field,)*);
            type Slots = ($(Option<$field>,)*);

            const EMPTY: Self::Slots = ($(None::<$field>,)*);

            #[inline(always)]
            fn offer<'de, M: MapAccess<'de>>(
                slots: &mut Self::Slots,
                table: &'static [Field],
                key: &str,
                map: &mut M,
            ) -> Result<Offer, M::Error> {
                $(if table[$at].key == key {
                    return read_field(&table[$at], &mut slots.$at, map);
                })*
                Ok(Offer::Undeclared)
            }

            #[inline]
            fn finish(slots: Self::Slots, table: &'static [Field]) -> Result<Self, &'static str> {
                Ok(($(found!(table[$at].value(slots.$at)),)*))
            }

            #[inline(always)]
            fn visit<V: Fields>(parts: Self::Borrowed<'_>, table: &'static [Field], visitor: &mut V) {
                $(table[$at].visit(parts.$at, visitor);)*
            }

            #[inline]
            fn cloned(parts: Self::Borrowed<'_>) -> Self {
                ($($field::clone(parts.$at),)*)
            }

            #[inline]
            fn equal(left: Self::Borrowed<'_>, right: Self::Borrowed<'_>) -> bool {
                $($field::eq(left.$at, right.$at) &&)* true
            }
        }
    };
}

of_fields!();
of_fields!(A 0);
of_fields!(A 0, B 1);
of_fields!(A 0, B 1, C 2);
of_fields!(A 0, B 1, C 2, D 3);

macro_rules! of_parts {
    ($($part:ident $at:tt),*) => {
        impl<$($part: Parts),*> Parts for ($(($part,),)*) {
            const FIELDS: usize = 0 $(+ $part::FIELDS)*;
            const SCHEMAS: &'static Schemas = &Schemas::Groups(&[$(($part::FIELDS, $part::SCHEMAS)),*]);

            type Borrowed<'a> = ($(($part::Borrowed<'a>,),)*);
            type Slots = ($($part::Slots,)*);

            const EMPTY: Self::Slots = ($($part::EMPTY,)*);

            #[inline(always)]
            fn offer<'de, M: MapAccess<'de>>(
                slots: &mut Self::Slots,
                mut table: &'static [Field],
                key: &str,
                map: &mut M,
            ) -> Result<Offer, M::Error> {
                $(match $part::offer(&mut slots.$at, rows::<$part>(&mut table), key, map) {
                    Ok(Offer::Undeclared) => {}
                    outcome => return outcome,
                })*
                Ok(Offer::Undeclared)
            }

            #[inline]
            fn finish(slots: Self::Slots, mut table: &'static [Field]) -> Result<Self, &'static str> {
                Ok(($((found!($part::finish(slots.$at, rows::<$part>(&mut table))),),)*))
            }

            #[inline(always)]
            fn visit<V: Fields>(parts: Self::Borrowed<'_>, mut table: &'static [Field], visitor: &mut V) {
                $($part::visit(parts.$at.0, rows::<$part>(&mut table), visitor);)*
            }

            #[inline]
            fn cloned(parts: Self::Borrowed<'_>) -> Self {
                ($(($part::cloned(parts.$at.0),),)*)
            }

            #[inline]
            fn equal(left: Self::Borrowed<'_>, right: Self::Borrowed<'_>) -> bool {
                $($part::equal(left.$at.0, right.$at.0))&&*
            }
        }
    };
}

of_parts!(A 0);
of_parts!(A 0, B 1);
of_parts!(A 0, B 1, C 2);
of_parts!(A 0, B 1, C 2, D 3);

/// Takes the rows of `P` from the front of `table`.
#[inline(always)]
fn rows<P: Parts>(table: &mut &'static [Field]) -> &'static [Field] {
    table.split_off(..P::FIELDS).unwrap_or_default()
}
