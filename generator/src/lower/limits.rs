//! From a schema's bounds to the limits that a request is checked against.

use std::collections::HashMap;

use serde_json::Number;

use super::facets::Facets;
use crate::document::Bounds;
use crate::model::{Limit, Ty, Typed};

/// Adds the limits that suit its type to `typed`. Returns the patterns that cannot be checked.
pub fn add<'a>(typed: &mut Typed, facets: &Facets<'a>, patterns: &mut Patterns) -> Vec<&'a str> {
    let mut invalid = Vec::new();
    for bounds in facets
        .schemas()
        .filter_map(|schema| schema.bounds.as_deref())
    {
        let found = match typed.ty.non_null() {
            Ty::String => {
                let pattern = bounds.pattern.as_deref().and_then(|pattern| {
                    let usable = patterns.usable(pattern);
                    invalid.extend(usable.is_none().then_some(pattern));
                    usable
                });
                let least = floor(bounds.min_length).map(Limit::MinLength);
                vec![
                    least,
                    ceiling(bounds.max_length).map(Limit::MaxLength),
                    pattern.map(Limit::Pattern),
                ]
            }
            Ty::Int => of_integer(bounds, i64::MIN.into(), i64::MAX.into()),
            Ty::UInt => of_integer(bounds, 0, u64::MAX.into()),
            Ty::Float => vec![
                float(&bounds.minimum).map(Limit::AtLeast),
                float(&bounds.exclusive_minimum).map(Limit::Above),
                float(&bounds.maximum).map(Limit::AtMost),
                float(&bounds.exclusive_maximum).map(Limit::Below),
                multiple(bounds),
            ],
            Ty::List(_) => vec![
                floor(bounds.min_items).map(Limit::MinItems),
                ceiling(bounds.max_items).map(Limit::MaxItems),
                bounds.unique_items.then_some(Limit::UniqueItems),
            ],
            Ty::Map(_) => of_properties(bounds).into(),
            _ => continue,
        };
        for limit in found.into_iter().flatten() {
            if !typed.limits.contains(&limit) {
                typed.limits.push(limit);
            }
        }
    }
    invalid
}

pub fn of_object(facets: &Facets<'_>) -> Vec<Limit> {
    let bounds = facets
        .schemas()
        .filter_map(|schema| schema.bounds.as_deref());
    bounds.flat_map(of_properties).flatten().collect()
}

/// Whether an integer may be too large for an `i64`, and cannot be negative.
pub fn needs_unsigned(facets: &Facets<'_>) -> bool {
    let bounds = || {
        facets
            .schemas()
            .filter_map(|schema| schema.bounds.as_deref())
    };
    let is_large = bounds()
        .filter_map(greatest)
        .min()
        .is_some_and(|most| most > 1 << 63);
    let may_be_negative = bounds()
        .filter_map(least)
        .max()
        .is_some_and(|least| least < 0);
    let is_declared = facets.any(|it| matches!(it.format.as_deref(), Some("uint64" | "uint")));
    let is_floored = bounds().any(|bounds| least(bounds).is_some());
    (is_declared || (is_large && is_floored)) && !may_be_negative
}

fn of_properties(bounds: &Bounds) -> [Option<Limit>; 2] {
    [
        floor(bounds.min_properties).map(Limit::MinProperties),
        ceiling(bounds.max_properties).map(Limit::MaxProperties),
    ]
}

/// Leaves out a bound that the type itself keeps.
fn of_integer(bounds: &Bounds, min: i128, max: i128) -> Vec<Option<Limit>> {
    vec![
        least(bounds)
            .filter(|&least| least > min)
            .map(Limit::Minimum),
        greatest(bounds)
            .filter(|&most| most < max)
            .map(Limit::Maximum),
        multiple(bounds),
    ]
}

fn least(bounds: &Bounds) -> Option<i128> {
    let above = rounded(&bounds.exclusive_minimum, f64::floor).map(|it| it.saturating_add(1));
    rounded(&bounds.minimum, f64::ceil).max(above)
}

fn greatest(bounds: &Bounds) -> Option<i128> {
    let below = rounded(&bounds.exclusive_maximum, f64::ceil).map(|it| it.saturating_sub(1));
    rounded(&bounds.maximum, f64::floor)
        .into_iter()
        .chain(below)
        .min()
}

fn rounded(number: &Option<Number>, round: fn(f64) -> f64) -> Option<i128> {
    number
        .as_ref()?
        .as_i128()
        .or_else(|| Some(round(float(number)?) as i128))
}

fn float(number: &Option<Number>) -> Option<f64> {
    number.as_ref()?.as_f64().filter(|it| it.is_finite())
}

fn multiple(bounds: &Bounds) -> Option<Limit> {
    float(&bounds.multiple_of)
        .filter(|&step| step > 0.0)
        .map(Limit::MultipleOf)
}

fn floor(count: Option<u64>) -> Option<u64> {
    count
        .filter(|&count| count > 0)
        .map(|count| count.min(u32::MAX.into()))
}

/// Java's `Integer.MAX_VALUE` and beyond stand for no limit.
fn ceiling(count: Option<u64>) -> Option<u64> {
    count.filter(|&count| count < i32::MAX as u64)
}

/// The patterns seen so far, each in the form that the runtime can check, if it has one.
#[derive(Default)]
pub struct Patterns(HashMap<String, Option<String>>);

impl Patterns {
    fn usable(&mut self, pattern: &str) -> Option<String> {
        let check =
            || Some(ecmascript(pattern)).filter(|it| regress::Regex::with_flags(it, "u").is_ok());
        self.0.entry(pattern.into()).or_insert_with(check).clone()
    }
}

/// Mends what other dialects allow and ECMAScript's Unicode mode does not: a backslash before
/// plain punctuation, a `-` after `\w` in a class, and a leading `(?i)`.
fn ecmascript(pattern: &str) -> String {
    if let Some(rest) = pattern.strip_prefix("(?i)") {
        return format!("(?i:{})", ecmascript(rest.trim_start_matches("(?i)")));
    }
    let mut mended = String::with_capacity(pattern.len());
    let mut in_class = false;
    let mut chars = pattern.chars();
    while let Some(c) = chars.next() {
        if c != '\\' {
            in_class = c == '[' || (in_class && c != ']');
            mended.push(c);
            continue;
        }
        let escaped = chars.next();
        if escaped.is_none_or(|c| {
            c.is_ascii_alphanumeric() || r"^$\.*+?()[]{}|/".contains(c) || (c == '-' && in_class)
        }) {
            mended.push('\\');
        }
        mended.extend(escaped);
        if in_class
            && escaped.is_some_and(|c| "wdsWDS".contains(c))
            && chars.as_str().starts_with('-')
        {
            mended.push('\\');
        }
    }
    mended
}

#[cfg(test)]
mod tests {
    use super::Patterns;

    #[test]
    fn patterns_of_other_dialects_are_mended_or_refused() {
        let mut patterns = Patterns::default();
        assert_eq!(
            patterns.usable(r"^[\p{L}\-\ ]\-\_$").as_deref(),
            Some(r"^[\p{L}\- ]-_$")
        );
        assert_eq!(patterns.usable("(?i)abc").as_deref(), Some("(?i:abc)"));
        assert_eq!(patterns.usable(r"[\w-.]").as_deref(), Some(r"[\w\-.]"));
        assert_eq!(patterns.usable("(unclosed"), None);
    }
}
