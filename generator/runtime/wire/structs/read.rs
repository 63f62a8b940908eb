//! Reading an object, one property at a time.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde_json::Value;

use super::parts::Offer;
use super::seeds::{Key, Seed};
use crate::runtime::wire::input::path::{Segment, within};
use crate::runtime::wire::{Field, Originals, Parts, Wire, input::memory};

#[inline]
pub fn read_object<'de, T: Wire, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    struct Object<T>(PhantomData<T>);

    impl<'de, T: Wire> Visitor<'de> for Object<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        #[inline]
        fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
            T::read_map(map)
        }
    }

    input.deserialize_map(Object(PhantomData))
}

#[inline(always)]
pub(crate) fn read_parts<'de, P: Parts, Other: Wire, T, A: MapAccess<'de>>(
    mut map: A,
    table: &'static [Field],
    box_size: usize,
    make: impl FnOnce(P, BTreeMap<String, Other>, Originals) -> T,
) -> Result<T, A::Error> {
    if box_size > 0 {
        memory::count(box_size)?;
    }
    let (mut slots, mut others, mut originals) = (P::EMPTY, BTreeMap::new(), Originals::NONE);
    while let Some(key) = map.next_key_seed(Key(table))? {
        match P::offer(&mut slots, table, &key, &mut map) {
            Ok(Offer::Taken) => {}
            outcome => read_other(outcome, key, &mut map, &mut others, &mut originals)?,
        }
    }
    match P::finish(slots, table) {
        Ok(parts) => Ok(make(parts, others, originals)),
        Err(key) => Err(missing(key)),
    }
}

/// All but a field that was read well. It is apart so that structs share its code.
fn read_other<'de, Other: Wire, A: MapAccess<'de>>(
    outcome: Result<Offer, A::Error>,
    key: Cow<'de, str>,
    map: &mut A,
    others: &mut BTreeMap<String, Other>,
    originals: &mut Originals,
) -> Result<(), A::Error> {
    let other = match outcome {
        Ok(Offer::StrayNull) => match Other::read(Value::Null) {
            Ok(null) => Ok(null),
            Err(_) => return Ok(()),
        },
        Ok(_) if Originals::are_under(&key) => {
            *originals = Originals::at(map.next_value()?);
            return Ok(());
        }
        Ok(_) => map.next_value_seed(Seed::NEW),
        Err(error) => Err(error),
    };
    let other = other.map_err(|error| within(Segment::Key(&key), error))?;
    memory::count_entry::<Other, _>(others.len())?;
    others.insert(key.into_owned(), other);
    Ok(())
}

#[cold]
fn missing<E: Error>(key: &str) -> E {
    within(Segment::Key(key), E::custom("missing required field"))
}
