//! From a schema's constraints, such as `maxLength`, to the checks that a request must pass.

use super::schema::Lowerer;
use super::subschemas::Subschemas;
use crate::model::Constraint::{self, *};
use crate::model::{Kind, Ty, Typed};
use crate::text::translate_pattern;

/// Java's `Integer.MAX_VALUE`. It and any greater count stand for no limit.
const NO_LIMIT: u64 = i32::MAX as u64;

impl<'a> Lowerer<'a> {
    /// Adds the constraints to `typed`: as checks where they suit its type, and as unchecked otherwise.
    pub fn add_constraints(&mut self, typed: &mut Typed, schemas: &Subschemas<'a>) {
        let ty = typed.ty.non_null().clone();
        // A struct and the variants of a union have their own.
        if ty.held().is_some() && !matches!(self.types.kind(&ty), Some(Kind::Enum(_))) {
            return;
        }
        for rule in rules(schemas, &ty) {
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

/// Those that can refuse a value of this type. A bound that the Rust type itself keeps cannot.
fn rules(schemas: &Subschemas, ty: &Ty) -> impl Iterator<Item = Constraint> {
    let range = match ty {
        Ty::Int => Some((i64::MIN.into(), i64::MAX.into())),
        Ty::UInt => Some((0, u64::MAX.into())),
        _ => None,
    };
    let can_refuse = move |rule: &&Constraint| match **rule {
        MinLength(least) | MinItems(least) | MinProperties(least) => least > 0,
        MaxLength(most) | MaxItems(most) | MaxProperties(most) => most < NO_LIMIT,
        Minimum(least) => range.is_some_and(|(min, _)| least > min),
        Maximum(most) => range.is_some_and(|(_, max)| most < max),
        AtLeast(_) | Above(_) | AtMost(_) | Below(_) => range.is_none(),
        _ => true,
    };
    schemas.constraints().filter(can_refuse).cloned()
}

/// The checks on a struct as a whole. `of_others` are those on each undeclared property.
pub fn of_object(schemas: &Subschemas<'_>, of_others: Vec<Constraint>) -> Vec<Constraint> {
    let all = rules(schemas, &Ty::Json);
    let counts = all.filter(|rule| matches!(rule, MinProperties(_) | MaxProperties(_)));
    let closed = schemas.any(|schema| schema.closed).then_some(Closed);
    let others = Constraint::on_items(of_others);
    counts.chain(closed).chain(others).collect()
}

/// Whether an integer may be too large for an `i64`, and cannot be negative.
pub fn needs_unsigned(schemas: &Subschemas<'_>) -> bool {
    let keeps = |rule| schemas.constraints().any(|own| own.implies(&rule));
    let (has_least, has_most) = (keeps(Minimum(i128::MIN)), keeps(Maximum(i128::MAX)));
    let is_large = has_least && has_most && !keeps(Maximum(1 << 63));
    let is_declared = schemas.has_format("uint64") || schemas.has_format("uint");
    (is_declared || is_large) && (!has_least || keeps(Minimum(0)))
}
