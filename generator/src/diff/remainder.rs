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
            let changes = self
                .changes
                .iter()
                .filter(|(_, effect)| effect.breaks.includes(breaks));
            changes.map(|(change, _)| change.subject.clone()).collect()
        };
        let account = Account {
            changed: subjects(Breaks::NOTHING),
            broken: subjects(Breaks::CODE),
            gone: old
                .keys()
                .filter(|path| !new.contains_key(*path))
                .cloned()
                .collect(),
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
                None => self.note(&place, Kind::Removed, Breaks::CODE, "removed"),
            }
        }
        if !is_whole {
            return;
        }
        // A type that comes with its user is no news of its own.
        let used = self.new.used_types();
        for (subject, item) in new
            .iter()
            .filter(|(subject, _)| !old.contains_key(*subject))
        {
            let is_used = used.contains(subject) || self.compared.contains(subject);
            let is_implied = is_used && !account.changed.is_empty();
            if !is_implied && !covers(&account.changed, subject) {
                self.note(
                    &Place::new(&item.product, subject),
                    Kind::Added,
                    Breaks::NOTHING,
                    "added",
                );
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
                Some(after) => (
                    Kind::Type,
                    changed("type", Some(code(before)), Some(code(after))),
                ),
                None => (Kind::Removed, "removed".into()),
            };
            let member = place.member("", name);
            // A field answers for itself. A function may follow from any member.
            let is_reported = if name.starts_with('.') {
                [&member, place]
                    .iter()
                    .any(|own| account.broken.contains(&own.subject))
            } else {
                covers(&account.broken, &place.subject)
            };
            if !is_reported && !account.mentions_gone(before) && !account.mentions_gone(name) {
                self.note(&member, kind, Breaks::CODE, text);
            }
        }
    }

    fn details(&mut self, place: &Place, old: &Item, new: &Item, account: &Account) {
        let gained = new
            .signatures
            .keys()
            .filter(|name| !old.signatures.contains_key(*name));
        for name in gained.filter(|name| account.gone.is_empty() || !name.contains('(')) {
            self.note(
                &place.member("", name),
                Kind::Added,
                Breaks::NOTHING,
                "added",
            );
        }
        let mut differing = new
            .details
            .iter()
            .filter(|(what, value)| old.details.get(*what) != Some(value));
        if let Some((what, _)) = differing.next() {
            self.note(
                place,
                Kind::Behaviour,
                Breaks::NOTHING,
                format!("changed {what}"),
            );
        }
    }

    /// A program may use any extension, and whatever its features turn on.
    fn package(&mut self) {
        let (before, after) = (self.old, self.new);
        let (old, new) = (&before.package, &after.package);
        let mut lose =
            |text: String| self.note(&Place::client(), Kind::Removed, Breaks::CODE, text);
        for extension in &old.extensions {
            if !new
                .extensions
                .iter()
                .any(|kept| kept.name == extension.name)
            {
                lose(format!(
                    "no longer has the extension {}",
                    code(extension.name)
                ));
            }
        }
        for renamed @ (own, name) in &new.renamed_modules {
            if !old.renamed_modules.contains(renamed) {
                lose(format!(
                    "now has its own module {} as {}",
                    code(own),
                    code(name)
                ));
            }
        }
        for name in old.features.keys() {
            if !new.features.contains_key(name) {
                lose(format!("no longer has the feature {}", code(name)));
                continue;
            }
            for lost in turned_on(before, name).difference(&turned_on(after, name)) {
                if new.features.contains_key(*lost) {
                    lose(format!(
                        "has a feature {} that no longer turns on {}",
                        code(name),
                        code(lost)
                    ));
                }
            }
        }
    }
}

fn turned_on<'a>(side: &'a Side, feature: &'a str) -> BTreeSet<&'a str> {
    let direct = |name| {
        side.package
            .features
            .get(name)
            .into_iter()
            .flatten()
            .map(String::as_str)
    };
    reachable([feature], direct).into_iter().collect()
}
