//! Repairing a value of a union: as the variant that it names, or as the one that takes the least.

use std::collections::HashMap;
use std::mem;

use super::{DeviationKind, Evidence, Recorded, Repair, Segment, memory};
use crate::runtime::wire::{Branch, Guard, Schema, unions::fit};

/// By the index of the value and the address of the branches, so that nested unions take linear time.
pub(super) type Choices = HashMap<(usize, usize), Option<Choice>>;

/// The schema of a branch, and what it takes to repair a value as that.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    schema: fn() -> Schema,
    evidence: Evidence,
    changes: usize,
}

impl<'a> Repair<'a> {
    pub fn tagged(&mut self, json: Recorded<'a>, tag: &'a str, union: Schema) -> Option<Evidence> {
        // A new variant is no more a deviation than a new value of an enum is.
        let new_variant = || json.get(tag)?.text().map(|_| Schema::Any);
        if let Some(variant) = json.variant(union).or_else(new_variant) {
            return self.value(json, variant);
        }
        let (depth, place) = (self.path.len(), (Segment::Key(tag), true));
        self.path.extend(json.is_object().then_some(place));
        let recorded = self.record(DeviationKind::Unrecognized, None, union);
        self.path.truncate(depth);
        recorded.and_then(|()| self.unrecognized(json))
    }

    pub fn untagged(&mut self, json: Recorded<'a>, branches: &[Branch]) -> Option<Evidence> {
        let key = (json.index, branches.as_ptr().addr());
        let known = self.choices.get(&key).copied();
        let choice = known.unwrap_or_else(|| self.choose(json, branches));
        let may_come_again = self.trial.is_some() && json.size() > 1;
        if may_come_again && memory::has_room(2 * size_of_val(&(key, choice))) {
            self.choices.insert(key, choice);
        }
        match (choice, &mut self.trial) {
            (Some(choice), Some(changes)) => {
                *changes += choice.changes;
                Some(choice.evidence)
            }
            (Some(choice), None) => self.value(json, (choice.schema)()),
            (None, _) => {
                self.record(DeviationKind::Unrecognized, None, Schema::Any)?;
                self.unrecognized(json)
            }
        }
    }

    /// The branch that a strict reading takes, or else the one that needs the least repair.
    fn choose(&mut self, json: Recorded<'a>, branches: &[Branch]) -> Option<Choice> {
        if let Some(sound) = fit::choose(json, branches, false) {
            return self.try_branch(json, &branches[sound.branch]);
        }
        let misfits = |evidence: Evidence| evidence.undeclared + evidence.lost;
        (branches.iter().filter(|branch| may_become(json, branch)))
            .filter_map(|branch| self.try_branch(json, branch))
            // One that needs no change was refused for a reason that no repair removes.
            .filter(|choice| choice.changes > 0 && choice.evidence.is_convincing())
            .min_by_key(|choice| (misfits(choice.evidence), choice.changes))
    }

    fn try_branch(&mut self, json: Recorded<'a>, branch: &Branch) -> Option<Choice> {
        let (outer, written) = (self.trial.replace(0), self.out.len());
        let evidence = self.value(json, (branch.schema)());
        self.out.truncate(written);
        Some(Choice {
            changes: mem::replace(&mut self.trial, outer)?,
            schema: branch.schema,
            evidence: evidence?,
        })
    }

    /// Writes a value that fits no variant.
    fn unrecognized(&mut self, json: Recorded<'a>) -> Option<Evidence> {
        if self.trial.is_none() {
            self.value(json, Schema::Any)?;
        }
        Some(Evidence {
            undeclared: json.members().count(),
            ..Evidence::default()
        })
    }
}

/// Whether the guards would admit `json` once its required members were filled in.
fn may_become(json: Recorded<'_>, branch: &Branch) -> bool {
    let admits = |guard: &Guard| match (guard, (branch.schema)()) {
        (Guard::Has(key), Schema::Object(of)) if json.get(key).is_none() => {
            of.find(key).is_some_and(|(field, _)| field.is_required())
        }
        _ => json.passes(*guard),
    };
    branch.guards.iter().all(admits)
}
