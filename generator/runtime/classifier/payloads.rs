//! Telling one of a product's webhooks from another.
//!
//! Nothing in a request says which webhook it is, and payloads whose members are all optional read
//! well as each other. An inbound "STOP" that is taken for a delivery report is lost.

use std::any::TypeId;
use std::cell::LazyCell;

use serde::de::Error;

use self::Fit::{Declared, Listed, Undeclared, Unlisted};
use crate::runtime::wire::forms::{forms_of, item_schema, member_schemas};
use crate::runtime::wire::{Branch, Lenient, RawJson, Schema, Wire};

/// How many levels of objects are compared, and how many members in all.
const DEPTH: usize = 3;
const MEMBERS: usize = 256;

/// The type of a webhook's payload.
pub struct Payload {
    name: &'static str,
    id: fn() -> TypeId,
    schema: fn() -> Schema,
}

impl Payload {
    /// `_variant` is the one that holds it in its product's enum.
    pub const fn of<T: Wire, U>(name: &'static str, _variant: fn(Box<T>) -> U) -> Self {
        Self {
            name,
            id: TypeId::of::<T>,
            schema: T::schema,
        }
    }
}

type Reading<T> = serde_json::Result<Lenient<T>>;

/// The keys that lead to a member of a payload, and its value.
type Member<'a> = (Vec<String>, RawJson<'a>);

/// The name of another payload of `T`'s product that `json` plainly is.
pub fn better_fit<T: Wire>(json: RawJson<'_>, products: &[&[Payload]]) -> Option<&'static str> {
    let is_own = |payload: &Payload| (payload.id)() == TypeId::of::<T>();
    let products = products.iter().filter(|product| product.iter().any(is_own));
    let others = products.flat_map(|product| product.iter().filter(|payload| !is_own(payload)));
    // Those that `T` declares, and those that it does not.
    let members = LazyCell::new(|| {
        let with_own = |member| Some((fit(T::schema(), &member)? > Undeclared, member));
        let members = members(json, &[], MEMBERS).into_iter().filter_map(with_own);
        members.partition::<Vec<_>, _>(|(is_own, _)| *is_own)
    });
    let scores = others.filter_map(|other| {
        let is_declared = |(_, member): &&_| fit((other.schema)(), member) > Some(Undeclared);
        let (own, foreign) = &*members;
        let [both, other_only] = [own, foreign].map(|all| all.iter().filter(is_declared).count());
        let own_only = own.len() - both;
        // A few new members, which a newer version of the same payload may declare, are not enough.
        let is_plain = other_only >= 2 && other_only > 2 * own_only && 3 * other_only >= both;
        is_plain.then_some((other_only, other.name))
    });
    scores.max().map(|(_, name)| name)
}

/// The positions of the branches that declare the most of `json`.
pub fn best_branches(json: RawJson<'_>, branches: &[Branch]) -> Vec<usize> {
    let (members, mut scores) = (members(json, &[], MEMBERS), vec![0; branches.len()]);
    for member in &members {
        let fits = branches.iter().map(|branch| fit((branch.schema)(), member));
        let fits: Vec<_> = fits.collect();
        for (score, fit) in scores.iter_mut().zip(&fits) {
            *score += match fit {
                None => 0,
                Some(Undeclared) => -1,
                // Payloads may differ in nothing but the value of a `type`. A new value tells nothing.
                Some(Unlisted) if fits.contains(&Some(Listed)) => -1,
                Some(_) => 1,
            };
        }
    }
    let top = scores.iter().copied().max().unwrap_or_default();
    let best: Vec<_> = (0..scores.len()).filter(|&at| scores[at] == top).collect();
    // A new kind of payload may share no more than its envelope with the known ones.
    let is_new = best.len() > 1 && top <= 0 && !members.is_empty();
    if is_new { Vec::new() } else { best }
}

/// Reads an enum of payloads. Of the variants that declare as much, it takes the one that needs the
/// least repair.
pub fn read_enum<T: Wire>(json: &[u8], variants: Vec<usize>) -> Reading<T> {
    let readings = variants.into_iter().map(|at| T::PAYLOAD_READERS[at](json));
    let repairs = |read: &Lenient<T>| read.deviations().len();
    let best = readings.min_by_key(|read| read.as_ref().map_or(usize::MAX, repairs));
    best.unwrap_or_else(|| Err(Error::custom("$: is the payload of none of these webhooks")))
}

/// The members below `parent`, of which `room` more are wanted. A list stands for its first item.
fn members<'a>(json: RawJson<'a>, parent: &[String], room: usize) -> Vec<Member<'a>> {
    let (json, mut all) = (json.items(1).pop().unwrap_or(json), Vec::new());
    if parent.len() < DEPTH && json.is_object() {
        for (key, value) in json.first_members(room) {
            let path = [parent, &[key]].concat();
            all.extend(members(value, &path, room.saturating_sub(all.len())));
            all.push((path, value));
        }
    }
    all
}

/// How a member stands to a schema.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Undeclared,
    /// It is declared as an enum or a tag, with other values.
    Unlisted,
    Declared,
    Listed,
}

/// `None` if there is plain JSON on the way, which says nothing.
fn fit(schema: Schema, (path, value): &Member<'_>) -> Option<Fit> {
    let (mut schemas, mut owners) = (vec![schema], Vec::new());
    for key in path {
        owners = schemas.into_iter().flat_map(forms_of).collect();
        owners.extend(item_schema(&owners).into_iter().flat_map(forms_of));
        if owners.iter().any(|form| matches!(form, Schema::Any)) {
            return None;
        }
        schemas = member_schemas(&owners, key);
    }
    let (key, text) = (path.last()?, LazyCell::new(|| value.text()));
    let is_it = |value: &str| text.as_deref() == Some(value);
    let listed = |is_it| if is_it { Listed } else { Unlisted };
    let as_tag = owners.iter().filter_map(|owner| match owner {
        Schema::Tagged(tag, of) if tag == key => Some(listed(of.iter().any(|(tag, _)| is_it(tag)))),
        _ => None,
    });
    let as_value = schemas.iter().map(|schema| match schema.non_null() {
        Schema::Enum(values) => listed(values.iter().any(|value| is_it(value))),
        _ => Declared,
    });
    as_tag.max().or(as_value.max()).or(Some(Undeclared))
}

/// Makes an enum of a product's payloads readable wherever one of them is.
macro_rules! webhooks {
    ($name:ident { $($variant:ident),* $(,)? }) => {
        impl $name {
            #[allow(dead_code, reason = "a lone payload cannot be taken for another")]
            pub(crate) const PAYLOADS: &[$crate::runtime::classifier::Payload] =
                &[$($crate::runtime::classifier::Payload::of(stringify!($variant), Self::$variant)),*];
        }

        impl wire::Wire for $name {
            const PAYLOAD_READERS: &[wire::Reader<Self>] =
                &[$(|json| $crate::runtime::classifier::read_as(json, Self::$variant)),*];

            #[inline]
            fn schema() -> wire::Schema {
                wire::Schema::Untagged(const { &[$(wire::Branch {
                    schema: wire::schema_of(|payload| Self::$variant(Box::new(payload))),
                    guards: &[],
                    limits: &[],
                }),*] })
            }
        }

        impl ::std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                match self {
                    $(Self::$variant(value) => wire::debug_variant(stringify!($variant), &**value, f),)*
                }
            }
        }

        wire::serde_impls!(
            $name,
            |deserializer| $crate::runtime::classifier::deserialize(deserializer),
            |self, serializer| match self {
                $(Self::$variant(value) => wire::Wire::write(&**value, serializer),)*
            }
        );
    };
}
pub(crate) use webhooks;

pub fn read_as<T: Wire, U>(json: &[u8], variant: fn(Box<T>) -> U) -> Reading<U> {
    let Lenient { value, deviations } = Lenient::<T>::from_slice(json)?;
    let value = variant(Box::new(value));
    Ok(Lenient { value, deviations })
}

/// Plain serde reads the enum leniently too, so that it picks the same variant.
pub fn deserialize<'de, T: Wire, D: serde::Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    let json = <serde_json::Value as Wire>::read(input)?.to_string();
    let read = Lenient::from_slice(json.as_bytes());
    read.map(Lenient::into_inner).map_err(Error::custom)
}
