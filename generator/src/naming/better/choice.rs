//! Which of the things that want a name gets it.

use std::collections::{HashMap, HashSet};

/// A name is also a file's name, in rustdoc.
const LONGEST_NAME: usize = 120;

/// A name that is asked for even if the lock has another.
pub enum Pin {
    Users(String),
    /// It does not bring back a name that the thing has left, since only a user can have moved it on.
    Profiles(String),
    /// The name that follows from another, as a call's does from its method's.
    Derived(String),
}

pub struct Subject {
    /// All its names, oldest first. The last is shown.
    pub history: Vec<String>,
    pub pin: Option<Pin>,
    /// What the rules offer, the best first.
    pub candidates: Vec<String>,
    /// Whether an earlier run offered it better names. It takes no other now, but is still a rival,
    /// so that a crate which grows gets the names that it would get afresh.
    pub is_settled: bool,
}

impl Subject {
    fn show(&mut self, name: &str) {
        self.candidates.clear();
        let first = self.history.remove(0);
        self.history.retain(|it| it != name && *it != first);
        if name != first || !self.history.is_empty() {
            self.history.push(name.into());
        }
        self.history.insert(0, first);
    }
}

/// The names of one namespace that mean something, or once did.
pub struct Taken {
    /// What this crate defines.
    defined: HashSet<String>,
    reserved: HashSet<String>,
}

impl Taken {
    /// `defined` has every first name, and `reserved` every name in the lock.
    pub fn new<'a>(
        defined: impl IntoIterator<Item = &'a str>,
        reserved: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self {
            defined: defined.into_iter().map(Into::into).collect(),
            reserved: reserved.into_iter().map(Into::into).collect(),
        }
    }

    /// A thing's first name, and those of its `locked` better ones that nothing else now defines.
    pub fn history(&mut self, first: &str, locked: &[String]) -> Vec<String> {
        let is_kept = |name: &&String| *name == first || self.defined.insert(name.to_string());
        let kept = locked.iter().filter(is_kept).cloned();
        [first.into()].into_iter().chain(kept).collect()
    }

    fn take(&mut self, name: &str) -> bool {
        (1..=LONGEST_NAME).contains(&name.len())
            && !self.reserved.contains(name)
            && self.defined.insert(name.into())
    }

    /// Meets the pins, the user's first, and tells for each subject whether it had one that was met.
    pub fn grant_pins(&mut self, subjects: &mut [Subject]) -> Vec<bool> {
        let mut are_met = vec![false; subjects.len()];
        let mut all: Vec<_> = subjects.iter_mut().zip(&mut are_met).collect();
        all.sort_by_key(|(it, _)| !matches!(it.pin, Some(Pin::Users(_))));
        for (subject, is_met) in all {
            let name = match subject.pin.take() {
                Some(Pin::Profiles(name)) if subject.history.contains(&name) => {
                    subject.history.last().cloned()
                }
                Some(Pin::Users(name) | Pin::Profiles(name) | Pin::Derived(name)) => Some(name),
                None => None,
            };
            if let Some(name) = name
                && (subject.history.contains(&name) || self.take(&name))
            {
                subject.show(&name);
                *is_met = true;
            }
        }
        are_met
    }

    /// Gives each subject its best free candidate. A name that two want equally goes to neither,
    /// since it would not say which of them it is.
    pub fn grant_candidates(&mut self, subjects: &mut [Subject]) {
        for round in 0.. {
            let mut rivals = HashMap::<_, Vec<_>>::new();
            for subject in &mut *subjects {
                match subject.candidates.get(round) {
                    Some(name) if subject.history.contains(name) => subject.candidates.clear(),
                    Some(name) => rivals.entry(name.clone()).or_default().push(subject),
                    None => {}
                }
            }
            if rivals.is_empty() {
                break;
            }
            for (name, mut subjects) in rivals {
                if self.take(&name)
                    && let [subject] = &mut subjects[..]
                    && !subject.is_settled
                {
                    subject.show(&name);
                }
            }
        }
        subjects.iter_mut().for_each(|it| it.candidates.clear());
    }
}
