//! Reading JSON that differs from the document.
//!
//! A body is read strictly first, which is all that a sound one costs. If that fails or notices
//! anything, the JSON is repaired by its schema, and read strictly again.

mod deviation;
mod evidence;
mod repair;
mod spelling;

use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::de::Error;

pub use self::deviation::{Deviation, DeviationKind};
use self::evidence::{Refusal, is_struct, names_an_error};
use self::repair::{Part, repair};
use super::debug::Shown;
use super::notes::{self, Note};
use super::schema::SchemaOf;
use super::{Field, Fields, Wire, decode, memory, numbers};

/// The message for JSON that reports an error in place of the model.
pub const ERROR_ENVELOPE: &str = "$: is an error, and not what was asked for";

/// A model that was read as a call reads its reply, and the ways in which the JSON differed from
/// the document. It derefs to the model.
///
/// A required member that is missing or `null` gets an empty value, a scalar in another spelling is
/// converted, and an item that cannot be read is left out. Use it for JSON that reaches you by
/// another way than a call, such as a queue.
#[derive(Clone, PartialEq)]
pub struct Lenient<T> {
    pub(crate) value: T,
    pub(crate) deviations: Vec<Deviation>,
}

impl<T: Wire> Lenient<T> {
    /// Reads all of `json` that can be read.
    ///
    /// # Errors
    ///
    /// If it is not JSON, is an error envelope, has too little of a `T` to be one, or would take
    /// more memory than a reply may.
    pub fn from_slice(json: &[u8]) -> Result<Self, serde_json::Error> {
        Self::read(json, 0)
    }

    pub(crate) fn read(json: &[u8], max_reply_size: usize) -> Result<Self, serde_json::Error> {
        Self::read_as(Part::Whole, json, max_reply_size)
    }

    pub(crate) fn read_item(json: &[u8], max_reply_size: usize) -> Result<Self, serde_json::Error> {
        Self::read_as(Part::Item, json, max_reply_size)
    }

    fn read_as(part: Part, json: &[u8], max_reply_size: usize) -> Result<Self, serde_json::Error> {
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let bound = memory::bound(json.len(), max_reply_size);
        notes::take();
        let fault = match memory::within(bound, || decode::<T>(json))? {
            Ok(value) if !is_in_doubt(json) && !Keys::of(&value).are_odd(T::schema) => {
                let deviations = Vec::new();
                return Ok(Self { value, deviations });
            }
            Ok(_) => None,
            Err(fault) => Some(fault),
        };
        memory::within(bound, || match repair(json, T::schema(), part) {
            Ok((json, deviations)) => decode(&json).map(|value| Self { value, deviations }),
            Err(refusal) => Err(refused(refusal, fault)),
        })?
    }
}

/// Whether the strict reading of `json` accepted something that may be a deviation.
fn is_in_doubt(json: &[u8]) -> bool {
    match notes::take() {
        Note::Nothing => false,
        Note::Float => numbers::may_round(json),
        Note::Deviation => true,
    }
}

fn refused(refusal: Refusal, strict_fault: Option<serde_json::Error>) -> serde_json::Error {
    match (refusal, strict_fault) {
        (Refusal::ErrorEnvelope, _) => Error::custom(ERROR_ENVELOPE),
        (Refusal::Unreadable, Some(fault)) => fault,
        (Refusal::Unreadable, None) => Error::custom("$: is not what the document describes"),
    }
}

/// What the top of a value that was read has in it.
#[derive(Default)]
struct Keys {
    any_is_declared: bool,
    any_is_undeclared: bool,
    /// An error envelope reads well as a struct of optional fields, or as an unrecognized variant.
    may_be_an_error: bool,
}

impl Keys {
    fn of<T: Wire>(value: &T) -> Self {
        let mut keys = Self::default();
        if !T::IS_JSON {
            value.fields(&mut keys);
        }
        keys
    }

    /// Whether the JSON may be something else than the model, though it could be read as one.
    fn are_odd(&self, schema: SchemaOf) -> bool {
        self.may_be_an_error
            || (self.any_is_undeclared && !self.any_is_declared && is_struct(schema()))
    }
}

impl Fields for Keys {
    #[inline]
    fn present<T: Wire>(&mut self, _: &'static Field, _: &T) {
        self.any_is_declared = true;
    }

    fn other<T: Wire>(&mut self, key: &str, _: &T) {
        self.any_is_undeclared = true;
        self.may_be_an_error |= !self.any_is_declared && names_an_error(key);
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

impl<T> Deref for Lenient<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Lenient<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: Wire> fmt::Debug for Lenient<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lenient")
            .field("value", &Shown(&self.value))
            .field("deviations", &self.deviations)
            .finish()
    }
}
