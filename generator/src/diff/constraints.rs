//! Comparing constraints. The client checks them only in what it sends, so only there can one break.

use std::collections::{BTreeMap, BTreeSet};

use super::Differ;
use super::change::{Breaks, Kind, Place, changed, listed};
use crate::model::{Constraint, Direction, Operand};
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
                let spell =
                    |rules: &ByKeyword| listed(rules.get(keyword)?.keys().cloned(), " and ");
                let values = [&before, &after].map(spell);
                if values[0] == values[1] {
                    continue;
                }
                // Each new constraint must follow from an old one, or some value is now refused.
                let is_implied = |new: &&Constraint| old.iter().any(|old| old.implies(new));
                let mut rules = after.get(keyword).into_iter().flat_map(BTreeMap::values);
                let is_tighter = !rules.all(is_implied);
                let what = format!("`{keyword}`{}", " of each entry".repeat(level));
                let mut breaks = place.narrowed().when(is_tighter);
                let mut text = changed(&what, values);
                // A document may lift its own limit. One that an overlay gave is likely still in force.
                let [was, is] = [self.old, self.new].map(|side| side.api.overlaid.get(*keyword));
                if !is_tighter && is < was && place.direction == Some(Direction::Sent) {
                    breaks = Breaks::SAFEGUARDS;
                    text += ", and an overlay that sets it no longer applies";
                }
                self.note(place, Kind::Limit, breaks, text);
            }
            (old, new) = (Constraint::of_items(old), Constraint::of_items(new));
        }
    }
}

/// Constraints by their keyword and then their value. Through `allOf`, a keyword can have several.
type ByKeyword<'a> = BTreeMap<&'a str, BTreeMap<String, &'a Constraint>>;

fn by_keyword(constraints: &[Constraint]) -> ByKeyword<'_> {
    let mut found = ByKeyword::new();
    for constraint in constraints {
        let (spellings, operand) = constraint.parts();
        let value = match operand {
            Operand::Flag(flag) => flag.to_string(),
            Operand::Count(count) => count.to_string(),
            Operand::Integer(bound) => bound.to_string(),
            Operand::Number(bound) => bound.to_string(),
            Operand::Text(text) => code(text),
            Operand::Items(_) => continue,
        };
        let keyword = spellings.keyword;
        found.entry(keyword).or_default().insert(value, constraint);
    }
    found
}
