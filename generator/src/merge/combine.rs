//! One type for two schemas that are no longer quite the same.
//!
//! Say `a.Price` and `b.Price` were both `{amount}`, and `b.Price` gains an optional `currency`. The
//! type `Price` gains the field and goes on serving both. Were `currency` required, they would part.

use std::collections::{BTreeSet, HashMap};

use crate::lock::LockedType;
use crate::model::{Constraint, Enum, Field, Kind, SchemaId, Struct, Ty, Typed, Union, Variant};

#[derive(Clone)]
pub struct Definition {
    pub kind: Kind,
    /// The required properties that stay optional in Rust.
    pub kept_optional: BTreeSet<String>,
}

impl Definition {
    /// That a reply now always has a property is no reason to break the programs that read it as an
    /// `Option`. Nor is a later operation that sends the type, which checks the field before sending.
    pub fn new(kind: &Kind, locked: Option<&LockedType>, is_sent: bool) -> Self {
        let mut kept_optional = BTreeSet::new();
        if let (Kind::Struct(object), Some(locked)) = (kind, locked) {
            let has_senders = locked.sent && is_sent;
            let stays_optional = |key: &&String| {
                !locked.required.contains(key)
                    && (!has_senders || locked.kept_optional.contains(key))
            };
            let required = object.fields.iter().filter(|it| it.required);
            kept_optional.extend(required.map(|it| &it.key).filter(stays_optional).cloned());
        }
        let kind = kind.clone();
        Self {
            kind,
            kept_optional,
        }
    }

    fn may_lack(&self, field: &Field) -> bool {
        !field.required || self.kept_optional.contains(&field.key)
    }
}

/// One definition that serves the users of both, if they differ only in optional fields, values,
/// variants and constraints. `is_one_type` answers the same question for the schemas that they use.
pub fn combine(
    first: &Definition,
    second: &Definition,
    is_one_type: impl Fn(SchemaId, SchemaId) -> bool,
) -> Option<Definition> {
    let ty = |a: &Ty, b: &Ty| {
        let named = a.named().zip(b.named());
        let is_same = *a == b.with_named(|id| a.named().unwrap_or(id));
        (is_same && named.is_none_or(|(a, b)| is_one_type(a, b))).then(|| a.clone())
    };
    let typed = |Typed {
                     ty: own,
                     constraints,
                     unchecked: _,
                 }: &Typed,
                 other: &Typed| {
        let (ty, constraints) = (ty(own, &other.ty)?, looser(constraints, &other.constraints));
        Some(Typed {
            constraints,
            ..ty.into()
        })
    };
    let field = |a: Option<&Field>, b: Option<&Field>| {
        let is_optional =
            a.is_none_or(|it| first.may_lack(it)) && b.is_none_or(|it| second.may_lack(it));
        let (Some(a), Some(b)) = (a, b) else {
            let mut alone = a.or(b).filter(|_| is_optional)?.clone();
            alone.required = false;
            return Some(alone);
        };
        let Field {
            key,
            value,
            required,
            access,
            preset,
            secret,
            docs,
        } = a.clone();
        let agree =
            (required == b.required || is_optional) && (access, &preset) == (b.access, &b.preset);
        let (value, required) = (typed(&value, &b.value)?, required && b.required);
        agree.then_some(Field {
            key,
            value,
            required,
            access,
            preset,
            secret: secret || b.secret,
            docs,
        })
    };
    let variant = |a: Option<&Variant>, b: Option<&Variant>| {
        let (Some(Variant { key, value, guards }), Some(b)) = (a, b) else {
            return a.or(b).cloned();
        };
        let (key, value, guards) = (
            key.clone(),
            typed(value, &b.value)?,
            common(guards, &b.guards),
        );
        Some(Variant { key, value, guards })
    };

    let mut kept_optional = &first.kept_optional | &second.kept_optional;
    let kind = match (&first.kind, &second.kind) {
        (Kind::Struct(a), Kind::Struct(b)) => {
            let Struct {
                fields,
                others,
                constraints,
            } = a;
            kept_optional.retain(|key| {
                a.field(key).is_none_or(|it| first.may_lack(it))
                    && b.field(key).is_none_or(|it| second.may_lack(it))
            });
            Kind::Struct(Struct {
                fields: join(fields, &b.fields, |it| &it.key, field)?,
                others: ty(others, &b.others)?,
                constraints: looser(constraints, &b.constraints),
            })
        }
        (Kind::Enum(a), Kind::Enum(b)) if a.is_text() == b.is_text() => Kind::Enum(Enum {
            values: join(a, b, |value| value, |a, b| a.or(b).cloned())?,
            labels: b
                .labels
                .clone()
                .into_iter()
                .chain(a.labels.clone())
                .collect(),
        }),
        (Kind::Union(Union { tag, variants }), Kind::Union(b)) if *tag == b.tag => {
            let (tag, variants) = (
                tag.clone(),
                join(variants, &b.variants, |it| &it.key, variant)?,
            );
            Kind::Union(Union { tag, variants })
        }
        (Kind::Wrapper(a), Kind::Wrapper(b)) => Kind::Wrapper(typed(a, b)?),
        (Kind::Alias(a), Kind::Alias(b)) => Kind::Alias(ty(a, b)?),
        _ => return None,
    };
    Some(Definition {
        kind,
        kept_optional,
    })
}

/// The checks that refuse nothing that either list allows.
fn looser(a: &[Constraint], b: &[Constraint]) -> Vec<Constraint> {
    let mut kept = Vec::new();
    for (own, others) in [(a, b), (b, a)] {
        for constraint in own {
            let shared = match constraint {
                Constraint::Items(_) => {
                    let items = looser(Constraint::of_items(a), Constraint::of_items(b));
                    (!items.is_empty()).then_some(Constraint::Items(items))
                }
                _ => (others.iter().any(|it| it.implies(constraint))).then(|| constraint.clone()),
            };
            kept.extend(shared.filter(|it| !kept.contains(it)));
        }
    }
    kept
}

fn common<T: Clone + PartialEq>(a: &[T], b: &[T]) -> Vec<T> {
    a.iter().filter(|it| b.contains(it)).cloned().collect()
}

/// The members of both lists, each made by `member` from those that have its key. `None` if that fails
/// for one, or if the lists have nothing in common.
fn join<T>(
    first: &[T],
    second: &[T],
    key: fn(&T) -> &String,
    member: impl Fn(Option<&T>, Option<&T>) -> Option<T>,
) -> Option<Vec<T>> {
    let mut rest: HashMap<_, _> = second.iter().map(|it| (key(it), it)).collect();
    let of_first = first
        .iter()
        .map(|it| member(Some(it), rest.remove(key(it))));
    let mut members: Vec<_> = of_first.collect::<Option<_>>()?;
    if !first.is_empty() && !second.is_empty() && rest.len() == second.len() {
        return None;
    }
    for only in second.iter().filter(|it| rest.contains_key(key(it))) {
        members.push(member(None, Some(only))?);
    }
    Some(members)
}
