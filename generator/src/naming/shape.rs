//! When two types are the same, or near enough to stay one.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

pub use super::shape_bytes::Shape;
use super::without_hash;
use crate::model::{Api, Field, Kind, Ty, TypeId, Typed, Types};

fn blank(ty: &Ty) -> Ty {
    let mut blank = ty.clone();
    if let Ty::Named(id) = blank.leaf_mut() {
        id.0 = 0;
    }
    blank
}

/// FNV-1a of a type's shape and of the names of what it uses. It is stored, so unlike the
/// standard library's hashers it must be the same in every build.
pub fn digest(api: &Api, id: TypeId) -> String {
    let Shape { mut bytes, uses } = Shape::of(&api.types[id].kind);
    for used in uses {
        bytes.extend(without_hash(&api.types[used].origin().id).bytes());
    }
    let hash = bytes.into_iter().fold(0x811c_9dc5_u32, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    });
    format!("{hash:08x}")
}

/// Numbers equal values alike.
pub fn classes<T: Eq + Hash>(values: impl Iterator<Item = T>) -> (Vec<usize>, usize) {
    let mut numbers = HashMap::new();
    let classes = values.map(|value| {
        let next = numbers.len();
        *numbers.entry(value).or_insert(next)
    });
    (classes.collect(), numbers.len())
}

/// Gives two types the same number if their labels and shapes are equal, and so on through all
/// that they use. It starts by assuming so and then splits, which makes it right for cycles too.
/// A type without a shape goes by its label alone.
pub fn equivalence<L: Eq + Hash>(
    labels: impl Iterator<Item = L>,
    shapes: &[Option<&Shape>],
) -> Vec<usize> {
    let (mut numbers, mut count) = classes(
        labels
            .zip(shapes)
            .map(|(label, shape)| (label, shape.map(|it| &it.bytes))),
    );
    loop {
        let (finer, finer_count) = classes(numbers.iter().zip(shapes).map(|(number, shape)| {
            let uses = shape.iter().flat_map(|shape| &shape.uses);
            (number, uses.map(|used| numbers[used.0]).collect::<Vec<_>>())
        }));
        if finer_count == count {
            return numbers;
        }
        (numbers, count) = (finer, finer_count);
    }
}

/// One type that serves the users of both, if they differ only in optional fields, values,
/// variants and limits. `same` tells whether two named types are one.
pub fn combined(
    types: &Types,
    first: &Kind,
    second: TypeId,
    same: impl Fn(TypeId, TypeId) -> bool,
) -> Option<Kind> {
    let is_same = |a: &Ty, b: &Ty| {
        blank(a) == blank(b) && a.named().zip(b.named()).is_none_or(|(a, b)| same(a, b))
    };
    let widen = |kept: &mut Typed, other: &Typed| {
        kept.limits.retain(|limit| other.limits.contains(limit));
        is_same(&kept.ty, &other.ty)
    };
    let mut combined = first.clone();
    let fits = match (&mut combined, &types[second].kind) {
        (Kind::Struct(kept), Kind::Struct(other)) => {
            kept.limits.retain(|limit| other.limits.contains(limit));
            let may_lack = |field: &Field| !field.required || field.kept_optional;
            let keys: HashSet<_> = kept.fields.iter().map(|it| it.key.clone()).collect();
            let fits = is_same(&kept.others, &other.others)
                && (kept.fields.iter()).all(|it| may_lack(it) || other.field(&it.key).is_some())
                && join(
                    &mut kept.fields,
                    &other.fields,
                    |it| &it.key,
                    may_lack,
                    |kept, other| {
                        let agree =
                            kept.required == other.required || (may_lack(kept) && may_lack(other));
                        kept.kept_optional = may_lack(kept)
                            && may_lack(other)
                            && (kept.kept_optional || other.kept_optional);
                        kept.required &= other.required;
                        agree
                            && (kept.access, &kept.preset) == (other.access, &other.preset)
                            && widen(&mut kept.value, &other.value)
                    },
                );
            for field in &mut kept.fields {
                field.required &= keys.contains(&field.key) && other.field(&field.key).is_some();
            }
            fits
        }
        (Kind::Enum(kept), Kind::Enum(other)) => {
            join(kept, other, |it| &it.text, |_| true, |_, _| true)
        }
        (Kind::Union(kept), Kind::Union(other)) => {
            kept.tag == other.tag
                && join(
                    &mut kept.variants,
                    &other.variants,
                    |it| &it.key,
                    |_| true,
                    |kept, other| {
                        kept.guards.retain(|guard| other.guards.contains(guard));
                        widen(&mut kept.value, &other.value)
                    },
                )
        }
        (Kind::Wrapper(kept), Kind::Wrapper(other)) => widen(kept, other),
        (Kind::Alias(kept), Kind::Alias(other)) => is_same(kept, other),
        _ => false,
    };
    fits.then_some(combined)
}

/// Adds the members that only `other` has. False if one cannot be added, two of one key disagree,
/// or the lists have nothing in common.
fn join<T: Clone>(
    kept: &mut Vec<T>,
    other: &[T],
    key: fn(&T) -> &String,
    can_add: fn(&T) -> bool,
    agree: impl Fn(&mut T, &T) -> bool,
) -> bool {
    let positions: HashMap<_, _> = kept
        .iter()
        .enumerate()
        .map(|(index, it)| (key(it).clone(), index))
        .collect();
    let overlaps = kept.is_empty()
        || other.is_empty()
        || other.iter().any(|it| positions.contains_key(key(it)));
    overlaps
        && other.iter().all(|member| match positions.get(key(member)) {
            Some(&index) => agree(&mut kept[index], member),
            None => {
                kept.push(member.clone());
                can_add(member)
            }
        })
}
