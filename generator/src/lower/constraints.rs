//! From a schema's constraints, such as `maxLength`, to the checks that a request must pass.

use std::collections::HashMap;

use serde_json::Number;

use super::subschemas::Subschemas;
use crate::document::Constraints;
use crate::model::{Constraint, Kind, Schemas, Ty, Typed};
use crate::text::translate_pattern;

/// Adds the constraints to `typed`: as checks where they suit its type, and as unchecked otherwise.
/// Returns a warning for each pattern that cannot be checked.
pub fn add(
    typed: &mut Typed,
    schemas: &Subschemas<'_>,
    types: &Schemas,
    patterns: &mut Patterns,
) -> Vec<String> {
    let ty = typed.ty.non_null().clone();
    let mut invalid = Vec::new();
    // A struct and the variants of a union have their own.
    if ty.held().is_some() && !matches!(types.kind(&ty), Some(Kind::Enum(_))) {
        return invalid;
    }
    for constraints in schemas.constraints() {
        let pattern = constraints.pattern.as_deref();
        let doubt = pattern.and_then(|pattern| patterns.doubt(pattern));
        let usable = pattern.filter(|_| doubt.is_none()).map(String::from);
        if let Some((pattern, doubt)) = pattern.zip(doubt) {
            let warning = format!("the pattern {pattern:?} {doubt}, so it is not checked");
            invalid.extend(ty.is_string().then_some(warning));
            typed.add_unchecked(Constraint::Pattern(pattern.into()));
        }
        let of_text = vec![
            min_count(constraints.min_length).map(Constraint::MinLength),
            max_count(constraints.max_length).map(Constraint::MaxLength),
            usable.map(Constraint::Pattern),
        ];
        let of_list = vec![
            min_count(constraints.min_items).map(Constraint::MinItems),
            max_count(constraints.max_items).map(Constraint::MaxItems),
            constraints.unique_items.then_some(Constraint::UniqueItems),
        ];
        let is_number = matches!(ty, Ty::Int | Ty::UInt | Ty::Float | Ty::Decimal);
        for (rules, are_checked) in [
            (of_text, ty.is_string()),
            (of_number(constraints, &ty), is_number),
            (of_list, matches!(ty, Ty::List(_))),
            (of_properties(constraints).into(), matches!(ty, Ty::Map(_))),
        ] {
            for rule in rules.into_iter().flatten() {
                if !are_checked {
                    typed.add_unchecked(rule);
                } else if !typed.constraints.contains(&rule) {
                    typed.constraints.push(rule);
                }
            }
        }
    }
    invalid
}

fn of_number(constraints: &Constraints, ty: &Ty) -> Vec<Option<Constraint>> {
    // A bound that the Rust type itself keeps needs no check.
    let integer = |min: i128, max: i128| {
        let least = least(constraints).filter(|&least| least > min);
        let greatest = greatest(constraints).filter(|&greatest| greatest < max);
        vec![
            least.map(Constraint::Minimum),
            greatest.map(Constraint::Maximum),
        ]
    };
    let mut rules = match ty {
        Ty::Int => integer(i64::MIN.into(), i64::MAX.into()),
        Ty::UInt => integer(0, u64::MAX.into()),
        _ => vec![
            float(&constraints.minimum).map(Constraint::AtLeast),
            float(&constraints.exclusive_minimum).map(Constraint::Above),
            float(&constraints.maximum).map(Constraint::AtMost),
            float(&constraints.exclusive_maximum).map(Constraint::Below),
        ],
    };
    rules.push(float(&constraints.multiple_of).map(Constraint::MultipleOf));
    rules
}

pub fn of_object(schemas: &Subschemas<'_>) -> Vec<Constraint> {
    let checks = schemas.constraints().flat_map(of_properties);
    checks.flatten().collect()
}

/// Whether an integer may be too large for an `i64`, and cannot be negative.
pub fn needs_unsigned(schemas: &Subschemas<'_>) -> bool {
    let least = schemas.constraints().filter_map(least).max();
    let greatest = schemas.constraints().filter_map(greatest).min();
    let is_large = least.is_some() && greatest > Some(1 << 63);
    let is_declared = schemas.has_format("uint64") || schemas.has_format("uint");
    (is_declared || is_large) && least.is_none_or(|least| least >= 0)
}

/// Whether the text may be as long as `2030-01-31`, and no longer.
pub fn fits_only_a_date(schemas: &Subschemas<'_>) -> bool {
    schemas
        .constraints()
        .any(|limits| limits.max_length == Some(10))
}

fn of_properties(constraints: &Constraints) -> [Option<Constraint>; 2] {
    [
        min_count(constraints.min_properties).map(Constraint::MinProperties),
        max_count(constraints.max_properties).map(Constraint::MaxProperties),
    ]
}

/// The smallest integer that is allowed.
fn least(constraints: &Constraints) -> Option<i128> {
    let above =
        rounded(&constraints.exclusive_minimum, f64::floor).map(|bound| bound.saturating_add(1));
    rounded(&constraints.minimum, f64::ceil).max(above)
}

fn greatest(constraints: &Constraints) -> Option<i128> {
    let below =
        rounded(&constraints.exclusive_maximum, f64::ceil).map(|bound| bound.saturating_sub(1));
    let at_most = rounded(&constraints.maximum, f64::floor);
    at_most.into_iter().chain(below).min()
}

fn rounded(number: &Option<Number>, round: fn(f64) -> f64) -> Option<i128> {
    let exact = number.as_ref()?.as_i128();
    exact.or_else(|| Some(round(float(number)?) as i128))
}

fn float(number: &Option<Number>) -> Option<f64> {
    number.as_ref()?.as_f64().filter(|float| float.is_finite())
}

fn min_count(count: Option<u64>) -> Option<u64> {
    Some(count?.min(u32::MAX.into())).filter(|&count| count > 0)
}

/// Java's `Integer.MAX_VALUE` and beyond stand for no limit.
fn max_count(count: Option<u64>) -> Option<u64> {
    count.filter(|&count| count < i32::MAX as u64)
}

/// The patterns seen so far, each with the reason why it cannot be checked, if there is one.
#[derive(Default)]
pub struct Patterns(HashMap<String, Option<&'static str>>);

impl Patterns {
    fn doubt(&mut self, pattern: &str) -> Option<&'static str> {
        let doubt = || translate_pattern(pattern).err();
        *self.0.entry(pattern.into()).or_insert_with(doubt)
    }
}
