//! Comparing constraints. The client checks them only in what it sends, so only there can one break.

use std::collections::{BTreeMap, BTreeSet};

use super::Differ;
use super::change::{Kind, Place, changed};
use crate::model::{Constraint, Operand};
use crate::text::code;

impl Differ<'_> {
    /// Goes `depth` levels into lists and maps, of which the value itself is the first.
    pub(super) fn constraints<'l>(
        &mut self,
        place: &Place,
        depth: usize,
        mut old: &'l [Constraint],
        mut new: &'l [Constraint],
    ) {
        for level in 0..depth {
            let (before, after) = (by_keyword(old), by_keyword(new));
            let keywords: BTreeSet<_> = before.keys().chain(after.keys()).collect();
            for keyword in keywords {
                let [from, to] = [&before, &after].map(|it| it.get(keyword).map(spell));
                if from == to {
                    continue;
                }
                // Each new constraint must follow from an old one, or some value is now refused.
                let is_tighter = after.get(keyword).into_iter().flatten().any(|(_, new)| {
                    let mut earlier = old.iter();
                    !earlier.any(|old| implies(old, new))
                });
                let what = format!("`{keyword}`{}", " of each entry".repeat(level));
                let breaks = place.narrowed().when(is_tighter);
                self.note(place, Kind::Limit, breaks, changed(&what, from, to));
            }
            (old, new) = (Constraint::of_items(old), Constraint::of_items(new));
        }
    }
}

/// Through `allOf`, a value can have a keyword more than once.
type Values<'a> = BTreeMap<String, &'a Constraint>;

fn by_keyword(constraints: &[Constraint]) -> BTreeMap<&'static str, Values<'_>> {
    let mut found = BTreeMap::<_, Values<'_>>::new();
    for constraint in constraints {
        let (spellings, operand) = constraint.parts();
        let value = match operand {
            Operand::Flag(it) => it.to_string(),
            Operand::Count(it) => it.to_string(),
            Operand::Integer(it) => it.to_string(),
            Operand::Number(it) => it.to_string(),
            Operand::Text(it) => code(it),
            Operand::Items(_) => continue,
        };
        let keyword = spellings.keyword;
        found.entry(keyword).or_default().insert(value, constraint);
    }
    found
}

fn spell(values: &Values<'_>) -> String {
    Vec::from_iter(values.keys().cloned()).join(" and ")
}

/// Whether every value that keeps `old` keeps `new`.
fn implies(old: &Constraint, new: &Constraint) -> bool {
    use Constraint::*;
    match (old, new) {
        (MinLength(old), MinLength(new))
        | (MinItems(old), MinItems(new))
        | (MinProperties(old), MinProperties(new)) => old >= new,
        (MaxLength(old), MaxLength(new))
        | (MaxItems(old), MaxItems(new))
        | (MaxProperties(old), MaxProperties(new)) => old <= new,
        (Minimum(old), Minimum(new)) => old >= new,
        (Maximum(old), Maximum(new)) => old <= new,
        (AtLeast(old) | Above(old), AtLeast(new)) | (Above(old), Above(new)) => old >= new,
        (AtMost(old) | Below(old), AtMost(new)) | (Below(old), Below(new)) => old <= new,
        (AtLeast(old), Above(new)) => old > new,
        (AtMost(old), Below(new)) => old < new,
        (MultipleOf(old), MultipleOf(new)) => {
            let times = old / new;
            (times - times.round()).abs() < 1e-9 && times > 0.5
        }
        _ => old == new,
    }
}
