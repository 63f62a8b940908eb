//! Reading a union without a tag, as the branch that fits best.

use std::rc::Rc;

use serde::de::{DeserializeSeed, Deserializer, Error};
use serde_json::Value;

use super::fit::choose;
use super::replay::Place;
use crate::runtime::wire::input::notes::{HAS_RIVALS, Note, note};
use crate::runtime::wire::tape::{Recorded, Tape};
use crate::runtime::wire::{Schema, Wire};

/// A variant of the union `U`, which holds a `T`.
pub struct Variant<T, U>(pub fn(T) -> U);

/// A [`Variant`], whatever it holds.
pub trait AnyVariant<U> {
    fn read(&self, json: Recorded<'_>) -> Option<U>;
}

impl<T: Wire, U> AnyVariant<U> for Variant<T, U> {
    fn read(&self, json: Recorded<'_>) -> Option<U> {
        T::read(json).ok().map(self.0)
    }
}

/// Reads the variant that fits best. `variants` are in the order of the schema's branches.
pub fn best_fit<'de, U: Wire, D: Deserializer<'de>>(
    deserializer: D,
    variants: &[&dyn AnyVariant<U>],
    unrecognized: fn(Value) -> U,
) -> Result<U, D::Error> {
    let mut tape = Tape::default();
    let place = tape.deserialize(deserializer)?;
    read(&Rc::new(tape), &place, variants, unrecognized).map_err(Error::custom)
}

fn read<U: Wire>(
    tape: &Rc<Tape>,
    place: &Place,
    variants: &[&dyn AnyVariant<U>],
    unrecognized: fn(Value) -> U,
) -> serde_json::Result<U> {
    let json = place.on(tape);
    // A nested union is always judged, or each level could read the same bad value in vain.
    if let Schema::Untagged(branches) = U::schema()
        && let Some(choice) = choose(json, branches, place.shared.is_none())
    {
        let outer = HAS_RIVALS.replace(HAS_RIVALS.get() || choice.has_rivals);
        let value = variants[choice.branch].read(json);
        HAS_RIVALS.set(outer);
        if let Some(value) = value {
            return Ok(value);
        }
    }
    note(Note::Deviation);
    json.to_value().map(unrecognized)
}
