//! The changes to a crate's surface that the walk has not accounted for.
//!
//! The walk accounts for nothing unless it reported a change, nor for a lost signature unless that
//! change breaks code. So the guarantees do not depend on what the walk knows.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexSet;
use itertools::Itertools;

use super::Differ;
use super::change::{Breaks, Kind, Place, changed};
use super::side::Side;
use super::surface::{self, Item};
use crate::model::reachable;
use crate::sdk::{Extension, Module};
use crate::text::code;

/// The subjects of some of the changes that the walk has reported.
type Subjects = BTreeSet<String>;

/// Whether `subjects` has this one, or a member of it.
fn covers(subjects: &Subjects, subject: &str) -> bool {
    let later = subjects.range(subject.to_owned()..);
    let mut rests = later.map_while(|other| other.strip_prefix(subject));
    rests.any(|rest| rest.is_empty() || rest.starts_with(['.', ':']))
}

impl Differ<'_> {
    pub(super) fn remainder(&mut self) {
        let [old, new] = [self.old, self.new].map(surface::of);
        let [changed, broken]: [Subjects; 2] = [Breaks::NOTHING, Breaks::CODE].map(|breaks| {
            let changes = (self.changes.values()).filter(|own| own.breaks.contains(breaks));
            changes.map(|change| change.subject.clone()).collect()
        });
        // Once code is known to break, a type that is gone need not be mentioned again by what used it,
        // nor by itself if another change accounts for its going.
        let gone = old.keys().filter(|path| !new.contains_key(*path));
        let gone: HashSet<_> = gone.map(String::as_str).collect();
        let lost = self.old.api.schemas.reachable(self.lost.iter().copied());
        let lost: HashSet<_> = lost.into_iter().map(|id| self.old.path(id)).collect();
        for (subject, before) in &old {
            match new.get(subject) {
                _ if !self.is_whole && !self.compared.contains(subject) => {}
                Some(after) => {
                    let count = self.changes.len();
                    self.signatures(before, after, &broken, &gone);
                    if self.is_whole && !covers(&changed, subject) && count == self.changes.len() {
                        self.details(before, after, !gone.is_empty());
                    }
                }
                None if covers(&broken, subject) => {}
                None if lost.contains(subject) && !broken.is_empty() => {}
                None => self.note(&before.place, Kind::Removed, Breaks::CODE, "removed"),
            }
        }
        if !self.is_whole {
            return;
        }
        // A type that comes with its user is no news of its own.
        let api = self.new.api;
        let used = api.roots().map(|(id, ..)| id).chain(api.schemas.uses());
        let used: HashSet<_> = used.map(|id| self.new.path(id)).collect();
        for (subject, item) in &new {
            let is_used = used.contains(subject) || self.compared.contains(subject);
            let is_implied = is_used && !changed.is_empty();
            if !old.contains_key(subject) && !is_implied && !covers(&changed, subject) {
                self.added(&item.place, "");
            }
        }
        for text in lost_by_package(self.old, self.new) {
            self.note(&Place::client(), Kind::Removed, Breaks::CODE, &text);
        }
        let [before, after] = [self.old, self.new].map(|side| {
            let extensions = side.package.extensions.iter().map(|own| own.name);
            let (schemes, features) = (&side.api.service.schemes, &side.package.features);
            (schemes, features, extensions.collect_vec())
        });
        if self.changes.is_empty() && before != after {
            let text =
                "has more features or extensions, or other security schemes that no operation uses";
            self.note(&Place::client(), Kind::Behaviour, Breaks::NOTHING, text);
        }
    }

    fn signatures(&mut self, old: &Item, new: &Item, broken: &Subjects, gone: &HashSet<&str>) {
        for (name, before) in &old.signatures {
            let (kind, text) = match new.signatures.get(name) {
                Some(after) if after == before => continue,
                Some(after) => {
                    let types = [before, after].map(|signature| Some(code(signature)));
                    (Kind::Type, changed("type", types))
                }
                None => (Kind::Removed, "removed".into()),
            };
            let (owner, member) = (&old.place.subject, old.place.member("", name));
            // A field answers for itself. A function may follow from any member.
            let is_reported = if name.starts_with('.') {
                broken.contains(&member.subject) || broken.contains(owner)
            } else {
                covers(broken, owner)
            };
            let paths = [before, name].map(|text| text.split(['(', ')', '<', '>', ',', ' ']));
            let mentions_gone = paths.into_iter().flatten().any(|path| gone.contains(path));
            if !is_reported && (broken.is_empty() || !mentions_gone) {
                self.note(&member, kind, Breaks::CODE, &text);
            }
        }
    }

    fn details(&mut self, old: &Item, new: &Item, is_any_gone: bool) {
        for name in new.signatures.keys() {
            let may_follow_a_rename = is_any_gone && name.contains('(');
            if !old.signatures.contains_key(name) && !may_follow_a_rename {
                self.added(&old.place.member("", name), "");
            }
        }
        let differs = |what: &&&str| old.details.get(*what) != new.details.get(*what);
        if let Some(what) = new.details.keys().find(differs) {
            let text = format!("changed {what}");
            self.note(&old.place, Kind::Behaviour, Breaks::NOTHING, &text);
        }
    }
}

/// A program may use any extension, any part of the runtime, and whatever its features turn on.
fn lost_by_package(before: &Side, after: &Side) -> Vec<String> {
    let (old, new, mut losses) = (&before.package, &after.package, Vec::new());
    for Extension { name, .. } in &old.extensions {
        if new.extensions.iter().all(|kept| kept.name != *name) {
            losses.push(format!("no longer has the extension {}", code(name)));
        }
    }
    for renamed @ (own, name) in &new.renamed_modules {
        if !old.renamed_modules.contains(renamed) {
            losses.push(format!("now has its own module `{own}` as `{name}`"));
        }
    }
    for part in old.parts.present().filter(|part| !part.exports.is_empty()) {
        let exports = part.exports.iter().map(|name| code(name)).join(", ");
        let loss = format!("no longer has {exports}");
        if !new.parts.has(&part.name) {
            losses.push(loss);
            continue;
        }
        for Module { feature, .. } in after.products() {
            let [had, has] = [before, after].map(|side| {
                let gate = side.package.parts.gate(&part.name);
                gate.is_none_or(|gate| turned_on(side, feature).contains(&gate))
            });
            if had && !has && old.features.contains_key(feature) {
                losses.push(format!("{loss} with the feature `{feature}` alone"));
            }
        }
    }
    // No program names the feature of a part that products turn on.
    let is_public = |name: &str| !name.starts_with('_');
    for name in old.features.keys().filter(|name| is_public(name)) {
        if !new.features.contains_key(name) {
            losses.push(format!("no longer has the feature `{name}`"));
            continue;
        }
        for lost in turned_on(before, name).difference(&turned_on(after, name)) {
            let loss = format!("has a feature `{name}` that no longer turns on `{lost}`");
            losses.extend((is_public(lost) && new.features.contains_key(*lost)).then_some(loss));
        }
    }
    losses
}

fn turned_on<'a>(side: &'a Side, feature: &'a String) -> IndexSet<&'a String> {
    let listed = |name| side.package.features.get(name).into_iter().flatten();
    reachable([feature], listed)
}
