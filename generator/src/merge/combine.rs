//! One type for two schemas that are no longer quite the same.
//!
//! Say `a.Price` and `b.Price` were both `{amount}`, and `b.Price` gains an optional `currency`. The
//! type `Price` gains the field and goes on serving both. Were `currency` required, they would part.

use std::borrow::Cow;
use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::lock::LockedType;
use crate::model::{Constraint, Enum, Field, Kind, SchemaId, Struct, Ty, Typed, Union, Variant};

#[derive(Clone)]
pub struct Definition<'a> {
    pub kind: Cow<'a, Kind>,
    /// The required properties that stay optional in Rust.
    pub kept_optional: BTreeSet<String>,
}

impl<'a> Definition<'a> {
    /// That a reply now always has a property is no reason to break the programs that read it as an
    /// `Option`. Nor is a later operation that sends the type, which checks the field before sending.
    pub fn new(kind: &'a Kind, locked: Option<&LockedType>, is_sent: bool) -> Self {
        let kept_optional = match (kind, locked) {
            (Kind::Struct(object), Some(old)) => (object.fields.iter())
                .filter(|field| field.required && !old.required.contains(&field.key))
                .filter(|field| !(old.sent && is_sent) || old.kept_optional.contains(&field.key))
                .map(|field| field.key.clone())
                .collect(),
            _ => BTreeSet::new(),
        };
        Self {
            kind: Cow::Borrowed(kind),
            kept_optional,
        }
    }

    /// Whether programs treat the field as optional. `None` is a field that it does not have.
    fn may_lack(&self, field: Option<&Field>) -> bool {
        field.is_none_or(|field| !field.required || self.kept_optional.contains(&field.key))
    }
}

/// One definition that serves the users of both, if they differ only in optional fields, values,
/// variants and constraints. `is_one_type` answers the same question for the schemas that they use.
pub fn combine(
    first: &Definition,
    second: &Definition,
    is_one_type: impl Fn(SchemaId, SchemaId) -> bool,
) -> Option<Definition<'static>> {
    let ty = |a: &Ty, b: &Ty| {
        let named = a.named().zip(b.named());
        let is_same = *a == b.with_named(|id| a.named().unwrap_or(id));
        (is_same && named.is_none_or(|(a, b)| is_one_type(a, b))).then(|| a.clone())
    };
    // Each struct is written out whole, so that a new attribute does not compile until it is handled.
    let typed = |a: &Typed, b: &Typed| {
        Some(Typed {
            ty: ty(&a.ty, &b.ty)?,
            constraints: looser(&a.constraints, &b.constraints),
            unchecked: Vec::new(),
        })
    };
    let field = |a: Option<&Field>, b: Option<&Field>| {
        let is_optional = first.may_lack(a) && second.may_lack(b);
        let (Some(a), Some(b)) = (a, b) else {
            let mut alone = a.or(b).filter(|_| is_optional)?.clone();
            alone.required = false;
            return Some(alone);
        };
        let agree = (a.required == b.required || is_optional)
            && (a.access, &a.preset) == (b.access, &b.preset);
        agree.then_some(Field {
            key: a.key.clone(),
            value: typed(&a.value, &b.value)?,
            required: a.required && b.required,
            access: a.access,
            preset: a.preset.clone(),
            secret: a.secret || b.secret,
            docs: a.docs.clone(),
        })
    };
    let variant = |a: Option<&Variant>, b: Option<&Variant>| {
        let (Some(a), Some(b)) = (a, b) else {
            return a.or(b).cloned();
        };
        let guards = a.guards.iter().filter(|guard| b.guards.contains(guard));
        Some(Variant {
            key: a.key.clone(),
            value: typed(&a.value, &b.value)?,
            guards: guards.cloned().collect(),
        })
    };

    let mut kept_optional = &first.kept_optional | &second.kept_optional;
    let kind = match (&*first.kind, &*second.kind) {
        (Kind::Struct(a), Kind::Struct(b)) => {
            kept_optional
                .retain(|key| first.may_lack(a.field(key)) && second.may_lack(b.field(key)));
            Kind::Struct(Struct {
                fields: join(&a.fields, &b.fields, |field| &field.key, field)?,
                others: ty(&a.others, &b.others)?,
                constraints: looser(&a.constraints, &b.constraints),
            })
        }
        (Kind::Enum(a), Kind::Enum(b)) if a.is_text() == b.is_text() => {
            let mut labels = b.labels.clone();
            labels.extend(a.labels.clone());
            let values = join(a, b, |value| value, |a, b| a.or(b).cloned())?;
            Kind::Enum(Enum { values, labels })
        }
        (Kind::Union(a), Kind::Union(b)) if a.tag == b.tag => Kind::Union(Union {
            tag: a.tag.clone(),
            variants: join(&a.variants, &b.variants, |variant| &variant.key, variant)?,
        }),
        (Kind::Wrapper(a), Kind::Wrapper(b)) => Kind::Wrapper(typed(a, b)?),
        (Kind::Alias(a), Kind::Alias(b)) => Kind::Alias(ty(a, b)?),
        _ => return None,
    };
    Some(Definition {
        kind: Cow::Owned(kind),
        kept_optional,
    })
}

/// The checks that refuse nothing that either list allows.
fn looser(a: &[Constraint], b: &[Constraint]) -> Vec<Constraint> {
    let mut kept = Vec::new();
    for (own, others) in [(a, b), (b, a)] {
        for constraint in own {
            let is_implied = others.iter().any(|other| other.implies(constraint));
            let shared = match constraint {
                Constraint::Items(_) => {
                    Constraint::on_items(looser(Constraint::of_items(a), Constraint::of_items(b)))
                }
                _ => is_implied.then(|| constraint.clone()),
            };
            kept.extend(shared.filter(|shared| !kept.contains(shared)));
        }
    }
    kept
}

/// The members of both lists, each made by `member` from those that have its key. `None` if that fails
/// for one, or if the lists have nothing in common.
fn join<T>(
    first: &[T],
    second: &[T],
    key: fn(&T) -> &String,
    member: impl Fn(Option<&T>, Option<&T>) -> Option<T>,
) -> Option<Vec<T>> {
    let mut pairs = IndexMap::<_, (_, _)>::new();
    pairs.extend(first.iter().map(|a| (key(a), (Some(a), None))));
    for b in second {
        pairs.entry(key(b)).or_default().1 = Some(b);
    }
    if !first.is_empty() && !second.is_empty() && pairs.len() == first.len() + second.len() {
        return None;
    }
    pairs.into_values().map(|(a, b)| member(a, b)).collect()
}
