//! The changes to a crate's surface that the walk has not accounted for.
//!
//! The walk accounts for nothing unless it reported a change, nor for a lost signature unless that
//! change breaks code. So the guarantees do not depend on what the walk knows.

use std::collections::{BTreeSet, HashSet};

use super::change::{Breaks, Kind, Place, changed};
use super::side::Side;
use super::surface::{self, Item};
use super::{Differ, Extent};
use crate::model::reachable;
use crate::sdk::{Extension, Module};
use crate::text::code;

/// What the walk has reported.
struct Account {
    changed: BTreeSet<String>,
    broken: BTreeSet<String>,
    /// The paths of the types that are gone, which their users need not mention again.
    gone: HashSet<String>,
}

impl Account {
    fn mentions_gone(&self, signature: &str) -> bool {
        let mut paths = signature.split(['(', ')', '<', '>', ',', ' ']);
        !self.broken.is_empty() && paths.any(|path| self.gone.contains(path))
    }
}

/// Whether `subjects` has this one, or a member of it.
fn covers(subjects: &BTreeSet<String>, subject: &str) -> bool {
    let later = subjects.range(subject.to_owned()..);
    let mut rests = later.map_while(|other| other.strip_prefix(subject));
    rests.any(|rest| rest.is_empty() || rest.starts_with(['.', ':']))
}

impl Differ<'_> {
    pub(super) fn remainder(&mut self, extent: Extent) {
        let [old, new] = [self.old, self.new].map(surface::of);
        let subjects = |breaks: Breaks| {
            let changes = self.changes.iter();
            let changes = changes.filter(|(_, effect)| effect.breaks.includes(breaks));
            changes.map(|(change, _)| change.subject.clone()).collect()
        };
        let gone = old.keys().filter(|path| !new.contains_key(*path));
        let account = Account {
            changed: subjects(Breaks::NOTHING),
            broken: subjects(Breaks::CODE),
            gone: gone.cloned().collect(),
        };
        let (is_whole, lost) = (extent == Extent::Everything, self.lost_types());
        for (subject, before) in &old {
            let place = Place::new(&before.product, subject);
            match new.get(subject) {
                _ if !is_whole && !self.compared.contains(subject) => {}
                Some(after) => {
                    let count = self.changes.len();
                    self.signatures(&place, before, after, &account);
                    if is_whole && !covers(&account.changed, subject) && count == self.changes.len()
                    {
                        self.details(&place, before, after, &account);
                    }
                }
                None if covers(&account.broken, subject) => {}
                None if lost.contains(subject) && !account.broken.is_empty() => {}
                None => self.removed(&place, Breaks::CODE, None),
            }
        }
        if !is_whole {
            return;
        }
        // A type that comes with its user is no news of its own.
        let used = self.new.used_types();
        for (subject, item) in &new {
            let is_used = used.contains(subject) || self.compared.contains(subject);
            let is_implied = is_used && !account.changed.is_empty();
            if !old.contains_key(subject) && !is_implied && !covers(&account.changed, subject) {
                self.added(&Place::new(&item.product, subject), "");
            }
        }
        self.package();
        let [before, after] = [self.old, self.new].map(|side| {
            let extensions: Vec<_> = side.package.extensions.iter().map(|own| own.name).collect();
            (
                &side.api.service.schemes,
                &side.package.features,
                extensions,
            )
        });
        if self.changes.is_empty() && before != after {
            let text =
                "has more features or extensions, or other security schemes that no operation uses";
            self.note(&Place::client(), Kind::Behaviour, Breaks::NOTHING, text);
        }
    }

    fn signatures(&mut self, place: &Place, old: &Item, new: &Item, account: &Account) {
        for (name, before) in &old.signatures {
            let (kind, text) = match new.signatures.get(name) {
                Some(after) if after == before => continue,
                Some(after) => {
                    let types = [before, after].map(|signature| Some(code(signature)));
                    (Kind::Type, changed("type", types))
                }
                None => (Kind::Removed, "removed".into()),
            };
            let member = place.member("", name);
            // A field answers for itself. A function may follow from any member.
            let is_reported = if name.starts_with('.') {
                account.broken.contains(&member.subject) || account.broken.contains(&place.subject)
            } else {
                covers(&account.broken, &place.subject)
            };
            if !is_reported && !account.mentions_gone(before) && !account.mentions_gone(name) {
                self.note(&member, kind, Breaks::CODE, text);
            }
        }
    }

    fn details(&mut self, place: &Place, old: &Item, new: &Item, account: &Account) {
        for name in new.signatures.keys() {
            let may_follow_a_rename = !account.gone.is_empty() && name.contains('(');
            if !old.signatures.contains_key(name) && !may_follow_a_rename {
                self.added(&place.member("", name), "");
            }
        }
        let differs = |what: &&&str| old.details.get(*what) != new.details.get(*what);
        if let Some(what) = new.details.keys().find(differs) {
            let text = format!("changed {what}");
            self.note(place, Kind::Behaviour, Breaks::NOTHING, text);
        }
    }

    /// A program may use any extension, any part of the runtime, and whatever its features turn on.
    fn package(&mut self) {
        let (before, after) = (self.old, self.new);
        let (old, new) = (&before.package, &after.package);
        let mut lose =
            |text: String| self.note(&Place::client(), Kind::Removed, Breaks::CODE, text);
        for Extension { name, .. } in &old.extensions {
            if new.extensions.iter().all(|kept| kept.name != *name) {
                lose(format!("no longer has the extension {}", code(name)));
            }
        }
        for renamed @ (own, name) in &new.renamed_modules {
            if !old.renamed_modules.contains(renamed) {
                lose(format!("now has its own module `{own}` as `{name}`"));
            }
        }
        // No program names the feature of a part that products turn on.
        let is_public = |name: &str| !name.starts_with('_');
        for part in old.parts.present().filter(|part| !part.exports.is_empty()) {
            let exports: Vec<_> = part.exports.iter().map(|name| code(name)).collect();
            let exports = exports.join(", ");
            if !new.parts.has(&part.name) {
                lose(format!("no longer has {exports}"));
                continue;
            }
            for Module { feature, .. } in after.products() {
                let [had, has] = [before, after].map(|side| compiles(side, feature, &part.name));
                if had && !has && old.features.contains_key(feature) {
                    lose(format!(
                        "no longer has {exports} with the feature `{feature}` alone"
                    ));
                }
            }
        }
        for name in old.features.keys().filter(|name| is_public(name)) {
            if !new.features.contains_key(name) {
                lose(format!("no longer has the feature `{name}`"));
                continue;
            }
            for lost in turned_on(before, name).difference(&turned_on(after, name)) {
                if is_public(lost) && new.features.contains_key(*lost) {
                    lose(format!(
                        "has a feature `{name}` that no longer turns on `{lost}`"
                    ));
                }
            }
        }
    }
}

/// Whether a part that the crate has is compiled with this feature.
fn compiles(side: &Side, feature: &str, part: &str) -> bool {
    let gate = side.package.parts.gate(part);
    gate.is_none_or(|gate| turned_on(side, feature).contains(gate.as_str()))
}

fn turned_on<'a>(side: &'a Side, feature: &'a str) -> BTreeSet<&'a str> {
    let listed = |name| side.package.features.get(name).into_iter().flatten();
    let direct = |name| listed(name).map(String::as_str);
    reachable([feature], direct).into_iter().collect()
}
