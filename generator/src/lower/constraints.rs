//! From a schema's constraints, such as `maxLength`, to the checks that a request must pass.

use serde_json::Number;

use super::schema::Lowerer;
use super::subschemas::Subschemas;
use crate::document::Constraints;
use crate::model::Constraint::{self, *};
use crate::model::{Kind, Ty, Typed};
use crate::text::translate_pattern;

impl<'a> Lowerer<'a> {
    /// Adds the constraints to `typed`: as checks where they suit its type, and as unchecked otherwise.
    pub fn add_constraints(&mut self, typed: &mut Typed, schemas: &Subschemas<'a>) {
        let ty = typed.ty.non_null().clone();
        // A struct and the variants of a union have their own.
        if ty.held().is_some() && !matches!(self.types.kind(&ty), Some(Kind::Enum(_))) {
            return;
        }
        for rule in schemas.constraints().flat_map(|limits| rules(limits, &ty)) {
            let is_checked = match &rule {
                MinLength(_) | MaxLength(_) => ty.is_string(),
                Pattern(pattern) => ty.is_string() && self.can_check(pattern, schemas),
                MinItems(_) | MaxItems(_) | UniqueItems => matches!(ty, Ty::List(_)),
                MinProperties(_) | MaxProperties(_) => matches!(ty, Ty::Map(_)),
                _ => ty.is_number(),
            };
            if !is_checked {
                typed.add_unchecked(rule);
            } else if !typed.constraints.contains(&rule) {
                typed.constraints.push(rule);
            }
        }
    }

    /// Warns if not.
    fn can_check(&mut self, pattern: &str, schemas: &Subschemas<'a>) -> bool {
        let known = self.patterns.entry(pattern.into());
        let Some(doubt) = *known.or_insert_with(|| translate_pattern(pattern).err()) else {
            return true;
        };
        let message = format!("the pattern {pattern:?} {doubt}, so it is not checked");
        self.warn_at(schemas, message);
        false
    }
}

/// Locks hold a digest of the rules in this order.
fn rules(limits: &Constraints, ty: &Ty) -> impl Iterator<Item = Constraint> + use<> {
    // A bound that the Rust type itself keeps needs no check.
    let range = match ty {
        Ty::Int => Some((i64::MIN.into(), i64::MAX.into())),
        Ty::UInt => Some((0, u64::MAX.into())),
        _ => None,
    };
    let least = range.and_then(|(min, _)| least(limits).filter(|&least| least > min));
    let greatest = range.and_then(|(_, max)| greatest(limits).filter(|&most| most < max));
    let fraction = |bound| float(bound).filter(|_| range.is_none());
    let min_count = |count: Option<u64>| Some(count.filter(|&n| n > 0)?.min(u32::MAX.into()));
    // Java's `Integer.MAX_VALUE` and beyond stand for no limit.
    let max_count = |count: Option<u64>| count.filter(|&count| count < i32::MAX as u64);
    let rules = [
        min_count(limits.min_length).map(MinLength),
        max_count(limits.max_length).map(MaxLength),
        limits.pattern.clone().map(Pattern),
        least.map(Minimum),
        greatest.map(Maximum),
        fraction(&limits.minimum).map(AtLeast),
        fraction(&limits.exclusive_minimum).map(Above),
        fraction(&limits.maximum).map(AtMost),
        fraction(&limits.exclusive_maximum).map(Below),
        float(&limits.multiple_of).map(MultipleOf),
        min_count(limits.min_items).map(MinItems),
        max_count(limits.max_items).map(MaxItems),
        limits.unique_items.then_some(UniqueItems),
        min_count(limits.min_properties).map(MinProperties),
        max_count(limits.max_properties).map(MaxProperties),
    ];
    rules.into_iter().flatten()
}

/// The checks on a struct as a whole. `of_others` are those on each undeclared property.
pub fn of_object(schemas: &Subschemas<'_>, of_others: Vec<Constraint>) -> Vec<Constraint> {
    let all = schemas.constraints().flat_map(|own| rules(own, &Ty::Json));
    let counts = all.filter(|rule| matches!(rule, MinProperties(_) | MaxProperties(_)));
    let closed = schemas.any(|schema| schema.closed).then_some(Closed);
    let others = Constraint::on_items(of_others);
    counts.chain(closed).chain(others).collect()
}

/// Whether an integer may be too large for an `i64`, and cannot be negative.
pub fn needs_unsigned(schemas: &Subschemas<'_>) -> bool {
    let least = schemas.constraints().filter_map(least).max();
    let greatest = schemas.constraints().filter_map(greatest).min();
    let is_large = least.is_some() && greatest > Some(1 << 63);
    let is_declared = schemas.has_format("uint64") || schemas.has_format("uint");
    (is_declared || is_large) && least.is_none_or(|least| least >= 0)
}

/// The smallest integer that is allowed.
fn least(limits: &Constraints) -> Option<i128> {
    let above = rounded(&limits.exclusive_minimum, f64::floor).map(|bound| bound.saturating_add(1));
    rounded(&limits.minimum, f64::ceil).max(above)
}

fn greatest(limits: &Constraints) -> Option<i128> {
    let below = rounded(&limits.exclusive_maximum, f64::ceil).map(|bound| bound.saturating_sub(1));
    let at_most = rounded(&limits.maximum, f64::floor);
    at_most.into_iter().chain(below).min()
}

fn rounded(number: &Option<Number>, round: fn(f64) -> f64) -> Option<i128> {
    let exact = number.as_ref()?.as_i128();
    exact.or_else(|| Some(round(float(number)?) as i128))
}

fn float(number: &Option<Number>) -> Option<f64> {
    number.as_ref()?.as_f64().filter(|float| float.is_finite())
}
