//! Which schema of an earlier document each of today's is.
//!
//! Most have the same id as before. But a schema can get a new hash or a new name, move inline or out
//! to `components`, and an inline schema's id changes with what it stands in. So what is remembered
//! of a schema includes a use of it, such as "the property `people` of `d0ee….BatchDeleteRequest`",
//! and the search follows those uses from the operations down.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::iter::zip;

use indexmap::IndexMap;
use itertools::Itertools;

use super::clues::{Clues, agreeing, only_pairs};
use crate::document::Key;
use crate::lock::UsedAt;

/// The member by which a union uses a branch that has no lasting name.
pub const ANY_BRANCH: &str = "|";
/// The owner of a use by an operation that has no earlier key.
pub const NEWCOMER: &str = "";

/// As much of a schema as it takes to recognise it.
#[derive(Default)]
pub struct Sketch<'a> {
    pub id: &'a str,
    pub key: Key,
    pub is_inline: bool,
    /// Whether it had gone before the last run. Only its own id or name can bring it back.
    pub is_retired: bool,
    pub module: &'a str,
    /// Where it is `None`, the name alone is no evidence.
    pub shape: Option<String>,
    /// Its properties, values or tags, as far as they are known.
    pub members: BTreeSet<&'a str>,
    /// Each is a schema's id or an operation's earlier key, and a member of that.
    pub uses: Vec<(&'a str, Cow<'a, str>)>,
}

impl<'a> Sketch<'a> {
    pub fn new(id: &'a str, uses: impl IntoIterator<Item = &'a UsedAt>) -> Self {
        let borrowed = |(owner, member): &'a UsedAt| (&owner[..], member.into());
        Self {
            id,
            key: Key::of(id),
            uses: uses.into_iter().map(borrowed).collect(),
            ..Self::default()
        }
    }

    /// Equal for schemas that hold the same, under whatever name.
    fn content(&self) -> Option<Vec<&str>> {
        if self.members.is_empty() {
            return Some(vec![self.shape.as_ref()?]);
        }
        Some(self.members.iter().copied().collect())
    }

    fn holds_the_same_as(&self, old: &Sketch) -> bool {
        self.shape.is_some() && (self.shape == old.shape || self.content() == old.content())
    }

    fn keeps_half_of(&self, old: &Sketch) -> bool {
        let kept = old.members.intersection(&self.members).count();
        self.members.is_empty() || (kept > 0 && 2 * kept >= old.members.len())
    }
}

/// Schemas go by their positions among the old and the new sketches. Returns, for each new schema,
/// the old one that it is, or that it is an inline copy of. Also each old schema that is gone, with a
/// like one that stands in its place but has another past.
pub fn trace(old: &[Sketch], new: &[Sketch]) -> (Vec<Option<usize>>, Vec<(usize, usize)>) {
    let mut tracer = Tracer::new(old, new);
    // A schema must have had every chance to be found under its own name before another takes its place.
    tracer.follow_uses(is_namesake);
    tracer.link(tracer.by_hash());
    tracer.follow_uses(is_namesake);
    tracer.follow_names(|sketch| sketch.uses.is_empty().then_some(""));
    tracer.follow_names(|sketch| sketch.shape.as_deref());
    tracer.follow_uses(is_successor);
    // A renamed schema that nothing uses can be known only by what it holds.
    let is_unused = |sketch: &Sketch| sketch.uses.is_empty() && !sketch.is_retired;
    let contents = tracer.clues(|sketch, _| sketch.content().filter(|_| is_unused(sketch)));
    tracer.link(only_pairs(contents));
    tracer.follow_uses(is_successor);
    let absorbed = tracer.follow_copies_and_mergers();
    (tracer.earlier, absorbed)
}

/// Whether the new schema is the old one, given that their owners are one. Each comes with the member
/// that uses it.
type Test = fn((&str, &Sketch), (&str, &Sketch)) -> bool;

fn is_namesake((old_member, old): (&str, &Sketch), (member, new): (&str, &Sketch)) -> bool {
    match (old.is_inline, new.is_inline) {
        (true, true) => old_member == member,
        (false, false) => old.key.bare == new.key.bare,
        _ => false,
    }
}

fn is_successor((old_member, old): (&str, &Sketch), (member, new): (&str, &Sketch)) -> bool {
    let takes_its_place = if member == ANY_BRANCH {
        new.holds_the_same_as(old)
    } else {
        old_member == member && (old.is_inline || new.is_inline || new.keeps_half_of(old))
    };
    is_namesake((old_member, old), (member, new)) || (takes_its_place && !old.is_retired)
}

fn is_merger(old: (&str, &Sketch), new: (&str, &Sketch)) -> bool {
    is_successor(old, new) && !old.1.is_retired && new.1.keeps_half_of(old.1)
}

/// For each owner, its members with the schemas that they use.
type Members<'a> = IndexMap<&'a str, Vec<(&'a str, usize)>>;

struct Tracer<'a> {
    old: &'a [Sketch<'a>],
    new: &'a [Sketch<'a>],
    members: [Members<'a>; 2],
    /// The old and the new id of each schema and operation that is known to be on both sides.
    owners: Vec<(&'a str, &'a str)>,
    /// The old schemas that nothing has been matched with.
    vanished: BTreeSet<usize>,
    /// For each new schema, the old one that it has been matched with.
    earlier: Vec<Option<usize>>,
}

impl<'a> Tracer<'a> {
    /// Matches the schemas whose ids have not changed.
    fn new(old: &'a [Sketch], new: &'a [Sketch]) -> Self {
        let by_id: HashMap<_, _> = old.iter().map(|sketch| sketch.id).zip(0..).collect();
        let earlier: Vec<_> = new.iter().map(|own| by_id.get(own.id).copied()).collect();
        let kept: HashSet<_> = earlier.iter().flatten().collect();
        let members = [old, new].map(|sketches| {
            let mut members = Members::new();
            for (at, sketch) in sketches.iter().enumerate() {
                for (owner, member) in &sketch.uses {
                    members.entry(owner).or_default().push((member, at));
                }
            }
            members
        });
        let ids = new.iter().map(|sketch| sketch.id).chain([NEWCOMER]);
        let arrived: HashSet<_> = ids.filter(|id| !by_id.contains_key(id)).collect();
        let owners = members[1].keys().filter(|owner| !arrived.contains(*owner));
        Self {
            old,
            new,
            owners: owners.map(|&owner| (owner, owner)).collect(),
            members,
            vanished: (0..old.len()).filter(|at| !kept.contains(at)).collect(),
            earlier,
        }
    }

    /// Matches each old schema with the new one beside it.
    fn link(&mut self, pairs: impl IntoIterator<Item = (usize, usize)>) {
        for (old, new) in pairs {
            self.vanished.remove(&old);
            self.earlier[new] = Some(old);
            self.owners.push((self.old[old].id, self.new[new].id));
        }
    }

    /// The clue of each vanished schema that has one, and of each new schema that has no match yet.
    /// `clue` is also told whether the schema is a new one.
    fn clues<Clue>(&self, clue: impl Fn(&'a Sketch<'a>, bool) -> Option<Clue>) -> Clues<Clue> {
        let arrived = self.earlier.iter().positions(Option::is_none);
        let old = (self.vanished.iter()).filter_map(|&at| Some((at, clue(&self.old[at], false)?)));
        let new = arrived.filter_map(|at| Some((at, clue(&self.new[at], true)?)));
        [old.collect(), new.collect()]
    }

    /// Calls `visit` with each owner's old id, and each of its new members, until no owner is left.
    fn each_member(&mut self, mut visit: impl FnMut(&mut Self, &'a str, &'a str, usize)) {
        let mut next = 0;
        while let Some(&(old_owner, owner)) = self.owners.get(next) {
            for (member, new) in self.members[1].get(owner).cloned().unwrap_or_default() {
                visit(self, old_owner, member, new);
            }
            next += 1;
        }
    }

    /// A vanished schema that `owner` used, and that passes the test with `new`.
    fn find(&self, owner: &str, member: &str, new: usize, test: Test) -> Option<usize> {
        let passes = |&&(old_member, old): &&(&str, usize)| {
            self.vanished.contains(&old)
                && test((old_member, &self.old[old]), (member, &self.new[new]))
        };
        Some(self.members[0].get(owner)?.iter().find(passes)?.1)
    }

    fn follow_uses(&mut self, test: Test) {
        self.each_member(|tracer, owner, member, new| {
            if tracer.earlier[new].is_none() {
                tracer.link(tracer.find(owner, member, new, test).zip(Some(new)));
            }
        });
    }

    /// Schemas that share a hash change it together, so one that is matched tells of the others.
    fn by_hash(&self) -> Vec<(usize, usize)> {
        // Of those that share a new hash, the first has the say.
        let matched = zip(self.new, &self.earlier).rev().filter_map(|(new, &at)| {
            (new.key.namespace.as_ref()).zip(self.old[at?].key.namespace.as_ref())
        });
        let old_hashes: HashMap<_, _> = matched.collect();
        only_pairs(self.clues(|sketch, is_new| {
            let hash = sketch.key.namespace.as_ref()?;
            let old_hash = if is_new { *old_hashes.get(hash)? } else { hash };
            Some((old_hash, &sketch.key.bare))
        }))
    }

    /// Matches schemas of one name that also agree in `evidence`: first those of the same module and
    /// shape, then of the same module, and then any.
    fn follow_names(&mut self, evidence: fn(&'a Sketch<'a>) -> Option<&'a str>) {
        for (by_module, by_shape) in [(true, true), (true, false), (false, true), (false, false)] {
            let clues = self.clues(|sketch, _| {
                let module = by_module.then_some(sketch.module);
                let shape = by_shape.then_some(sketch.shape.as_ref()?);
                Some((&sketch.key.bare, evidence(sketch)?, module, shape))
            });
            let groups = agreeing(clues).into_iter();
            self.link(groups.flat_map(|(old, new)| zip(old, new)));
        }
        self.follow_uses(is_namesake);
    }

    /// Where two schemas have become one, or a reference has given way to a copy of its target.
    /// Returns the mergers.
    fn follow_copies_and_mergers(&mut self) -> Vec<(usize, usize)> {
        let (old, mut absorbed) = (self.old, Vec::new());
        let components = (0..old.len()).filter(|&at| !old[at].is_inline && !old[at].is_retired);
        let components = components.into_group_map_by(|&at| old[at].content());
        let by_id: HashMap<_, _> = old.iter().map(|sketch| (sketch.id, sketch)).collect();
        self.each_member(|tracer, owner, member, at| {
            let new = &tracer.new[at];
            if let Some(gone) = tracer.find(owner, member, at, is_merger) {
                tracer.vanished.remove(&gone);
                absorbed.push((gone, at));
                tracer.owners.push((old[gone].id, new.id));
            }
            if !new.is_inline || tracer.earlier[at].is_some() {
                return;
            }
            let mut used = tracer.members[0].get(owner).into_iter().flatten();
            let stood_here = used.find_map(|&(old_member, used)| {
                let is_here = [old_member, ANY_BRANCH].contains(&member);
                (is_here && new.holds_the_same_as(&old[used])).then_some(used)
            });
            // Only one use of a schema is remembered, so a copy elsewhere must be unmistakable.
            let elsewhere = || {
                let twins = components.get(&new.content())?;
                let has_one_name = twins.iter().map(|&twin| &old[twin].key.bare).all_equal();
                let had_member = (by_id.get(owner)).is_none_or(|old| old.members.contains(member));
                (had_member && has_one_name).then_some(twins[0])
            };
            tracer.link(stood_here.or_else(elsewhere).zip(Some(at)));
        });
        absorbed
    }
}
