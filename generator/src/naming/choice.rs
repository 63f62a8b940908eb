//! Which type or method of a module gets which name.

use std::collections::{HashMap, HashSet};

use crate::text::{NameRequest, Namespace};

/// A type or a method, with all that has a say in its name but the rules.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub own_pin: Option<&'a String>,
    /// The name that it has already.
    pub kept: Option<&'a String>,
    pub profile_pin: Option<&'a String>,
    pub plain: &'a String,
    /// Whether the lock holds the plain name for it, and yet lets the rules replace that.
    pub is_provisional: bool,
}

pub struct Choice<'a, 's> {
    space: &'s mut Namespace<'a>,
    subjects: &'s [Subject<'s>],
    /// Names that are free, but that neither the profile nor a rule may give.
    avoided: HashSet<String>,
    /// One for each subject. At the end, `None` means that even its plain name is taken.
    pub names: Vec<Option<String>>,
}

impl<'a, 's> Choice<'a, 's> {
    /// Gives the names that the pins and the lock decide. `taken` has those of hand-written code.
    pub fn new(space: &'s mut Namespace<'a>, subjects: &'s [Subject], taken: Vec<String>) -> Self {
        // A reader of the document would take one thing's plain name for that thing.
        let plain = subjects.iter().map(|subject| subject.plain.clone());
        let avoided = plain.chain(taken).collect();
        let request = |own: &Subject<'s>| (NameRequest::new("", own.kept), own.own_pin);
        let (mut requests, pins): (Vec<_>, _) = subjects.iter().map(request).unzip();
        space.pin(&mut requests, pins);
        let mut choice = Self {
            names: space.reclaim_all(&requests),
            space,
            subjects,
            avoided,
        };
        for (at, own) in subjects.iter().enumerate() {
            let is_allowed = |pin: &&String| *pin == own.plain || !choice.avoided.contains(*pin);
            if let Some(pin) = own.profile_pin.filter(is_allowed) {
                choice.offer(at, pin);
            }
        }
        choice
    }

    /// Gives each of the subjects at these positions its best free proposal, or else its plain name.
    ///
    /// A name that two want equally goes to neither, since it would not say which of them it is. What
    /// the lock has named is still a rival, so that a crate which grows gets the names of a new one.
    pub fn propose(&mut self, proposals: Vec<(usize, Vec<String>)>) {
        let wish_lists = proposals.iter().map(|&(at, ref names)| {
            let (subject, name) = (self.subjects[at], &self.names[at]);
            let is_pinned = name.is_some() && subject.own_pin.or(subject.profile_pin).is_some();
            let is_wanted = move |name: &&String| !is_pinned && *name != subject.plain;
            (at, names.iter().take_while(is_wanted))
        });
        let mut wishes: Vec<_> = wish_lists.collect();
        while !wishes.is_empty() {
            let mut rivals = HashMap::<_, Vec<_>>::new();
            wishes.retain_mut(|(at, rest)| {
                let own = self.names[*at].as_ref();
                let is_served = own.is_some() && self.subjects[*at].kept.is_none();
                let wish = rest.next().filter(|name| !is_served && own != Some(name));
                (wish.inspect(|&name| rivals.entry(name).or_default().push(*at))).is_some()
            });
            for (name, positions) in rivals {
                if self.avoided.insert(name.clone()) && positions.len() == 1 {
                    self.offer(positions[0], name);
                }
            }
        }
        for (at, _) in proposals {
            self.offer(at, self.subjects[at].plain);
        }
    }

    fn offer(&mut self, at: usize, name: &str) {
        let subject = self.subjects[at];
        let is_held_for_it = subject.is_provisional && name == subject.plain;
        let mut gets_it = || self.space.take(name) || (is_held_for_it && self.space.reclaim(name));
        if self.names[at].is_none() && gets_it() {
            self.names[at] = Some(name.into());
        }
    }
}
