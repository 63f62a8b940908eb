//! Comparing constraints. The client checks them only in what it sends, so only there can one break.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Differ;
use super::change::{Breaks, Kind, Place, changed, listed};
use crate::model::{Constraint, Direction, Operand};
use crate::text::code;

impl Differ<'_> {
    /// Goes `depth` levels into lists and maps, of which the value itself is the first.
    pub(super) fn constraints(&mut self, place: &Place, depth: usize, mut all: [&[Constraint]; 2]) {
        for level in 0..depth {
            let keywords = all.into_iter().flatten().map(|rule| rule.parts().0);
            for keyword in keywords.unique() {
                let [before, after] = all.map(|rules| by_value(rules, keyword));
                // Each new constraint must follow from an old one, or some value is now refused.
                let is_implied = |new: &&Constraint| all[0].iter().any(|old| old.implies(new));
                let is_tighter = !after.values().all(is_implied);
                let (mut breaks, mut reason) = (place.narrowed().when(is_tighter), "");
                // A document may lift its own limit. One that an overlay gave is likely still in force.
                let [was, is] = [self.old, self.new].map(|side| side.api.overlaid.get(keyword));
                if !is_tighter && is < was && place.direction == Some(Direction::Sent) {
                    breaks = Breaks::SAFEGUARDS;
                    reason = ", and an overlay that sets it no longer applies";
                }
                let values = [before, after].map(|rules| listed(rules.keys(), " and "));
                if values[0] != values[1] {
                    let what = format!("`{keyword}`{}", " of each entry".repeat(level));
                    let text = changed(&what, values) + reason;
                    self.note(place, Kind::Limit, breaks, &text);
                }
            }
            all = all.map(Constraint::of_items);
        }
    }
}

/// The constraints that have this keyword. Through `allOf`, there can be several.
fn by_value<'a>(rules: &'a [Constraint], keyword: &str) -> BTreeMap<String, &'a Constraint> {
    let with_value = |rule: &'a Constraint| match rule.parts().2 {
        Operand::Flag(flag) => Some((flag.to_string(), rule)),
        Operand::Count(count) => Some((count.to_string(), rule)),
        Operand::Integer(bound) => Some((bound.to_string(), rule)),
        Operand::Number(bound) => Some((bound.to_string(), rule)),
        Operand::Text(text) => Some((code(text), rule)),
        Operand::Items(_) => None,
    };
    let is_wanted = |rule: &&Constraint| rule.parts().0 == keyword;
    (rules.iter().filter(is_wanted).filter_map(with_value)).collect()
}
