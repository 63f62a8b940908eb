//! A struct, as the tuple of its fields.

use std::collections::BTreeMap;
use std::fmt::Debug;

use serde::de::{DeserializeOwned, Deserializer, MapAccess};
use serde::ser::{Serialize, Serializer};

use crate::runtime::wire::schema::shape::Properties;
use crate::runtime::wire::{
    Field, Fields, Inspector, Limit, Originals, Parts, Schema, Wire, structs::read, write_object,
};

/// All that a struct has to say for itself. None of it calls a function, which makes it far
/// cheaper to compile than code that goes through the fields.
pub trait Object: Debug + Clone + PartialEq + Serialize + DeserializeOwned + 'static {
    type Parts: Parts;
    /// The type of an undeclared property.
    type Other: Wire;

    /// The limits of the object as a whole.
    const LIMITS: &'static [Limit] = &[];

    /// The bytes that it allocates for itself.
    const BOX_SIZE: usize = 0;

    /// A row for each field.
    fn table() -> &'static [Field];

    fn parts(&self) -> Borrowed<'_, Self>;

    fn from_parts(parts: Self::Parts, others: Others<Self>, originals: Originals) -> Self;

    /// A rule that no schema can state. It holds even where limits are not checked.
    #[inline]
    fn check(&self, _inspector: &mut Inspector) {}
}

/// A struct's undeclared properties.
pub type Others<T> = BTreeMap<String, <T as Object>::Other>;

/// All that a struct holds. As a tuple, it would make each signature costly to check.
pub struct Borrowed<'a, T: Object> {
    pub parts: <T::Parts as Parts>::Borrowed<'a>,
    pub others: &'a Others<T>,
    pub originals: &'a Originals,
}

impl<T: Object> Wire for T {
    fn schema() -> Schema {
        Schema::Object(Properties {
            fields: T::table(),
            schemas: T::Parts::SCHEMAS,
            others: T::Other::schema,
            limits: T::LIMITS,
        })
    }

    #[inline]
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read::read_object(deserializer)
    }

    fn read_map<'de, A: MapAccess<'de>>(map: A) -> Result<Self, A::Error> {
        read::read_parts(map, T::table(), T::BOX_SIZE, T::from_parts)
    }

    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_object(self, serializer)
    }

    fn inspect(&self, inspector: &mut Inspector, _: &'static [Limit]) {
        inspector.object(self);
        self.check(inspector);
    }

    #[inline]
    fn fields<V: Fields>(&self, visitor: &mut V) {
        let held = self.parts();
        visitor.begin(held.others.len(), held.originals);
        T::Parts::visit(held.parts, T::table(), visitor);
        visitor.others(held.others, T::LIMITS);
    }
}

impl<T: Object> Object for Box<T> {
    type Parts = T::Parts;
    type Other = T::Other;

    const LIMITS: &'static [Limit] = T::LIMITS;
    const BOX_SIZE: usize = size_of::<T>();

    #[inline]
    fn table() -> &'static [Field] {
        T::table()
    }

    fn parts(&self) -> Borrowed<'_, Self> {
        let held = T::parts(self);
        Borrowed {
            parts: held.parts,
            others: held.others,
            originals: held.originals,
        }
    }

    fn from_parts(parts: Self::Parts, others: Others<Self>, originals: Originals) -> Self {
        Box::new(T::from_parts(parts, others, originals))
    }

    fn check(&self, inspector: &mut Inspector) {
        T::check(self, inspector);
    }
}

pub fn clone_object<T: Object>(object: &T) -> T {
    let held = object.parts();
    let parts = Parts::cloned(held.parts);
    T::from_parts(parts, held.others.clone(), held.originals.clone())
}

pub fn objects_equal<T: Object>(left: &T, right: &T) -> bool {
    let (left, right) = (left.parts(), right.parts());
    T::Parts::equal(left.parts, right.parts) && left.others == right.others
}
