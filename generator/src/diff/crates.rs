//! The backstop for code: the two crates as they are printed, compared item by item.
//!
//! The walk has better words, so what it accounts for is left out. But it accounts for nothing unless
//! it reported a change, nor for a lost signature unless that change breaks code. So the guarantees
//! do not depend on what the walk knows.

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexSet;

use super::change::{Breaks, Fate, Kind, Place, excerpt, fates};
use super::items::{Crate, Files, Item, words};
use super::source::{self, Signature};
use super::{Differ, Extent};
use crate::diagnostic::Diagnostic;
use crate::text::code;

/// What the walk has reported.
struct Account {
    changed: BTreeSet<String>,
    broken: BTreeSet<String>,
    /// The bare names of the types that are gone, which their users need not mention again.
    gone: HashSet<String>,
}

impl Account {
    fn mentions_gone(&self, code: &str) -> bool {
        !self.broken.is_empty() && words(code).any(|it| self.gone.contains(it))
    }
}

/// Whether `subjects` has this one, or a member of it.
fn covers(subjects: &BTreeSet<String>, subject: &str) -> bool {
    let later = subjects.range(subject.to_owned()..);
    let mut rests = later.map_while(|it| it.strip_prefix(subject));
    rests.any(|rest| rest.is_empty() || rest.starts_with(['.', ':']))
}

impl Differ<'_> {
    pub(super) fn crates(&mut self, files: [&Files; 2], extent: Extent) -> Result<(), Diagnostic> {
        let old = Crate::read(self.old, files[0], files[1])?;
        let new = Crate::read(self.new, files[1], files[0])?;
        let is_whole = extent == Extent::Everything;
        if is_whole {
            self.package(&Place::client(), files);
        }
        let (account, lost) = (self.account(), self.lost_types());
        let offered = new.signatures();
        for (subject, before) in &old.items {
            if !is_whole && !self.compared.contains(subject) {
                continue;
            }
            let place = Place::new(&before.product, subject);
            match new.items.get(subject) {
                Some(after) => {
                    let count = self.changes.len();
                    self.signatures(&place, before, &offered, &account);
                    self.hooks(&place, before, after);
                    let is_news = !covers(&account.changed, subject) && count == self.changes.len();
                    if is_news && is_whole {
                        self.code(&place, before, after, &account);
                    }
                }
                None if covers(&account.broken, subject) => {}
                None if lost.contains(subject) && !account.broken.is_empty() => {}
                None => self.note(&place, Kind::Removed, Breaks::CODE, "removed"),
            }
        }
        if is_whole {
            self.added_items(&old, &new, &account);
            self.signatures(&Place::client(), &old.rest, &offered, &account);
            self.remainder(&old, &new);
        }
        Ok(())
    }

    fn account(&self) -> Account {
        let subjects = |breaks: Breaks| {
            let changes = self.changes.iter();
            let changes = changes.filter(|it| it.1.breaks.includes(breaks));
            changes
                .map(|it| it.0.subject.clone())
                .collect::<BTreeSet<_>>()
        };
        let types = self.old.types.iter();
        let gone = types.filter(|it| !self.new.has_path(&self.old.path(it.schemas[0])));
        Account {
            changed: subjects(Breaks::NOTHING),
            broken: subjects(Breaks::CODE),
            gone: gone.map(|it| it.name.clone()).collect(),
        }
    }

    /// A type that comes with its user is no news of its own.
    fn added_items(&mut self, old: &Crate, new: &Crate, account: &Account) {
        let used = self.new.used_types();
        for (subject, item) in new.items.iter().filter(|it| !old.items.contains_key(it.0)) {
            let is_used = used.contains(subject) || self.compared.contains(subject);
            let is_implied = is_used && !account.changed.is_empty();
            if !is_implied && !covers(&account.changed, subject) {
                let place = Place::new(&item.product, subject);
                self.note(&place, Kind::Added, Breaks::NOTHING, "added");
            }
        }
    }

    /// If nothing was reported, every file must have the same code.
    fn remainder(&mut self, old: &Crate, new: &Crate) {
        let mut paths = old.code.keys().chain(new.code.keys());
        let differing = paths.find(|it| old.code.get(*it) != new.code.get(*it));
        if let Some(path) = differing.filter(|_| self.changes.is_empty()) {
            let text = format!("the private code or the layout of {} changed", code(path));
            self.note(&Place::client(), Kind::Behaviour, Breaks::NOTHING, text);
        }
    }

    fn signatures(
        &mut self,
        place: &Place,
        old: &Item,
        offered: &HashMap<&String, &Signature>,
        account: &Account,
    ) {
        let mut changed_functions = HashSet::new();
        for (name, before) in &old.signatures {
            let (kind, text) = match offered.get(name) {
                Some(after) if after.text != before.text => {
                    // A method's former name changes with it, which is said once.
                    let forms = [before, *after].map(|it| it.text.split_once('(').map(|it| it.1));
                    if place.subject.contains("().")
                        && before.text.starts_with("fn ")
                        && !changed_functions.insert(forms)
                    {
                        continue;
                    }
                    let [from, to] = [before, *after].map(|it| code(&it.text));
                    (Kind::Type, format!("changed from {from} to {to}"))
                }
                Some(after) if !after.gates.is_subset(&before.gates) => {
                    let gates: String = after.gates.iter().cloned().collect();
                    (Kind::Type, format!("now needs {}", code(&gates)))
                }
                Some(_) => continue,
                None => (Kind::Removed, "removed".into()),
            };
            // A field answers for itself. A function may follow from any member.
            let is_reported = if before.member.starts_with('.') && place.subject.contains("::") {
                account.broken.contains(name) || account.broken.contains(&place.subject)
            } else {
                covers(&account.broken, &place.subject)
            };
            if !is_reported && !account.mentions_gone(&before.text) {
                let says_name = text.starts_with("changed from `fn ");
                let place = match name.strip_prefix(&place.subject) {
                    Some(rest) if !rest.starts_with(' ') => place.member("", rest),
                    rest => Place {
                        part: Some(code(rest.unwrap_or(name).trim())).filter(|_| !says_name),
                        ..place.clone()
                    },
                };
                self.note(&place, kind, Breaks::CODE, text);
            }
        }
    }

    fn hooks(&mut self, place: &Place, old: &Item, new: &Item) {
        for hook in old.hooks.difference(&new.hooks) {
            let text = format!("is no longer checked by {}", code(hook));
            self.note(place, Kind::Behaviour, Breaks::SAFEGUARDS, text);
        }
    }

    fn code(&mut self, place: &Place, old: &Item, new: &Item, account: &Account) {
        let [before, after] = [old, new].map(|it| it.code.join(" "));
        if before == after || account.mentions_gone(&before) {
            return;
        }
        let gates = |item: &Item, name| item.signatures.get(name).map(|it| it.gates.len());
        let gained = (new.signatures.keys()).filter(|it| gates(old, *it) != gates(new, *it));
        let gained: Vec<_> = gained
            .map(|it| it.rsplit("::").next().unwrap_or(it))
            .collect();
        let text = if gained.is_empty() {
            difference(&before, &after)
        } else {
            format!("now has {}", code(&excerpt(&gained.join(", "))))
        };
        self.note(place, Kind::Behaviour, Breaks::NOTHING, text);
    }

    /// A program may use any extension, and whatever its features turn on.
    fn package(&mut self, place: &Place, files: [&Files; 2]) {
        for fate in fates(
            &self.old.package.extensions,
            &self.new.package.extensions,
            |it| it.name,
        ) {
            if let Fate::Removed(it) = fate {
                let text = format!("no longer has the extension {}", code(it.name));
                self.note(place, Kind::Removed, Breaks::CODE, text);
            }
        }
        let [old, new] = files.map(|it| source::cargo(&it["Cargo.toml"]).0);
        for (name, before) in &old {
            let Some(after) = new.get(name) else {
                let text = format!("no longer has the feature {}", code(name));
                self.note(place, Kind::Removed, Breaks::CODE, text);
                continue;
            };
            for lost in before.difference(after).filter(|it| new.contains_key(*it)) {
                let text = format!(
                    "has a feature {} that no longer turns on {}",
                    code(name),
                    code(lost)
                );
                self.note(place, Kind::Removed, Breaks::CODE, text);
            }
        }
    }
}

/// How two pieces of code differ, by their words.
fn difference(old: &str, new: &str) -> String {
    // A query's parameters are numbered, so numbers change with the order too.
    let [old, new] = [old, new].map(|it| {
        words(it)
            .filter(|it| it.parse::<u16>().is_err())
            .collect::<Vec<_>>()
    });
    let [mut from, mut to] = [old.clone(), new.clone()];
    from.sort_unstable();
    to.sort_unstable();
    if old != new && from == to {
        return "has its members in another order".into();
    }
    let [old, new] = [old, new].map(IndexSet::<_>::from_iter);
    let parts = [("gains", &new - &old), ("loses", &old - &new)]
        .into_iter()
        .filter(|it| !it.1.is_empty());
    let parts = parts.map(|(verb, words)| {
        format!(
            "{verb} {}",
            code(&excerpt(&Vec::from_iter(words).join(" ")))
        )
    });
    match parts.collect::<Vec<_>>().join(" and ") {
        parts if parts.is_empty() => "has other code".into(),
        parts => format!("has other code, which {parts}"),
    }
}
