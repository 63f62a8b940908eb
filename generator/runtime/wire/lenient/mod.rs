//! Reading JSON that differs from the document.
//!
//! A body is read strictly first, which is all that a sound one costs. If that fails or notices
//! anything, the JSON is repaired by its schema, and read strictly again.

mod deviation;
mod repair;
mod spelling;
#[cfg(test)]
mod tests;

use serde::de::Error;

pub use self::deviation::{Deviation, DeviationKind};
use self::repair::repair;
use super::input::notes::{self, Note};
use super::input::originals::REPAIRED;
use super::visitors::debug::Shown;
use super::{Wire, decode, input::memory, input::numbers};

/// A model that was read as a call reads its reply, and the ways in which the JSON differed from
/// the document. It derefs to the model.
///
/// A required text or list that is missing is empty, a scalar in another spelling is converted, and an
/// item that cannot be read is left out. The model remembers what came, and writes that back. Use it for
/// JSON that reaches you by another way than a call, such as a queue.
#[derive(Clone, PartialEq)]
pub struct Lenient<T> {
    pub(crate) value: T,
    pub(crate) deviations: Vec<Deviation>,
}

impl<T: Wire> Lenient<T> {
    pub(crate) fn read(json: &[u8], max_reply_size: usize) -> Result<Self, serde_json::Error> {
        let (value, deviations) = read_boxed(json, max_reply_size)?;
        let value = *value;
        Ok(Self { value, deviations })
    }
}

/// An unoptimised build copies a value at each step, so a wide struct in place would use up the stack.
fn read_boxed<T: Wire>(
    json: &[u8],
    max_reply_size: usize,
) -> serde_json::Result<(Box<T>, Vec<Deviation>)> {
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    let bound = memory::bound(json.len(), max_reply_size);
    let strictly = |json: &[u8]| decode(json).map(Box::new);
    notes::take();
    let fault = match memory::within(bound, || strictly(json))? {
        Ok(value) if !is_in_doubt(json) => return Ok((value, Vec::new())),
        Ok(_) => Error::custom("$: is not what the document describes"),
        Err(fault) => fault,
    };
    let read = memory::within(bound, || match repair(json, T::schema()) {
        Ok((json, deviations)) => Ok((strictly(json.as_bytes())?, deviations)),
        Err(cause) => Err(cause.map_or(fault, Error::custom)),
    });
    REPAIRED.take();
    read?
}

/// Whether the strict reading of `json` accepted something that may be a deviation.
fn is_in_doubt(json: &[u8]) -> bool {
    match notes::take() {
        Note::Nothing => false,
        Note::Float => numbers::may_round(json),
        Note::Deviation => true,
    }
}

impl<T> Lenient<T> {
    /// Each place where the JSON differed from the document.
    pub fn deviations(&self) -> &[Deviation] {
        &self.deviations
    }

    /// Takes the model.
    pub fn into_inner(self) -> T {
        self.value
    }
}

derefs_to!(Lenient, value);

debug_only!(Lenient<T: Wire>, |read| { value: Shown(&read.value), deviations: read.deviations });
