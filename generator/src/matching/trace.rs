//! Which schema of an earlier document each of today's is.
//!
//! Most have the same id as before. But a schema can get a new hash or a new name, move inline or out
//! to `components`, and an inline schema's id changes with what it stands in. So what is remembered
//! of a schema includes a use of it, such as "the property `people` of `d0ee….BatchDeleteRequest`",
//! and the search follows those uses from the operations down.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::iter::zip;

use indexmap::IndexMap;

use super::clues::{agreeing, only_pairs};
use crate::document::Key;

/// The member by which a union uses a branch that has no lasting name.
pub const ANY_BRANCH: &str = "|";
/// The owner of a use by an operation that has no earlier key.
pub const NEWCOMER: &str = "";

/// As much of a schema as it takes to recognise it.
pub struct Sketch<'a> {
    pub id: &'a str,
    pub key: Key,
    pub is_inline: bool,
    /// Whether it had gone before the last run. Only its own id or name can bring it back.
    pub is_retired: bool,
    pub module: &'a str,
    /// Where it is `None`, the name alone is no evidence.
    pub shape: Option<&'a str>,
    /// Its properties, values or tags, as far as they are known.
    pub members: BTreeSet<&'a str>,
    /// Each is a schema's id or an operation's earlier key, and a member of that.
    pub uses: Vec<(&'a str, &'a str)>,
}

impl<'a> Sketch<'a> {
    pub fn new(id: &'a str, key: Key) -> Self {
        Self {
            id,
            key,
            is_inline: false,
            is_retired: false,
            module: "",
            shape: None,
            members: BTreeSet::new(),
            uses: Vec::new(),
        }
    }

    /// Equal for schemas that hold the same, under whatever name.
    fn content(&self) -> Option<Vec<&'a str>> {
        if self.members.is_empty() {
            return self.shape.map(|shape| vec![shape]);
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

/// Schemas go by their positions among the old and the new sketches.
pub struct Trace {
    /// For each new schema, the old one that it is, or that it is an inline copy of.
    pub earlier: Vec<Option<usize>>,
    /// Each old schema that is gone, with a like one that stands in its place but has another past.
    pub absorbed: Vec<(usize, usize)>,
}

pub fn trace(old: &[Sketch], new: &[Sketch]) -> Trace {
    let mut tracer = Tracer::new(old, new);
    // A schema must have had every chance to be found under its own name before another takes its place.
    tracer.follow_uses(is_namesake);
    tracer.follow_hashes();
    tracer.follow_names(|sketch| sketch.uses.is_empty().then_some(""));
    tracer.follow_names(|sketch| sketch.shape);
    tracer.follow_uses(is_successor);
    tracer.follow_unused();
    tracer.follow_copies_and_mergers();
    tracer.trace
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
    trace: Trace,
}

impl<'a> Tracer<'a> {
    /// Matches the schemas whose ids have not changed.
    fn new(old: &'a [Sketch], new: &'a [Sketch]) -> Self {
        let by_id: HashMap<_, _> = old.iter().map(|sketch| sketch.id).zip(0..).collect();
        let position = |sketch: &Sketch| by_id.get(sketch.id).copied();
        let earlier: Vec<_> = new.iter().map(position).collect();
        let kept: HashSet<_> = earlier.iter().flatten().collect();
        let members = [old, new].map(|sketches| {
            let mut members = Members::new();
            for (at, sketch) in sketches.iter().enumerate() {
                for &(owner, member) in &sketch.uses {
                    members.entry(owner).or_default().push((member, at));
                }
            }
            members
        });
        let ids = new.iter().map(|sketch| sketch.id);
        let arrived: HashSet<_> = ids.filter(|id| !by_id.contains_key(id)).collect();
        let is_on_both_sides = |owner: &&&str| **owner != NEWCOMER && !arrived.contains(*owner);
        let owners = members[1].keys().filter(is_on_both_sides);
        Self {
            old,
            new,
            owners: owners.map(|&owner| (owner, owner)).collect(),
            members,
            vanished: (0..old.len()).filter(|at| !kept.contains(at)).collect(),
            trace: Trace {
                earlier,
                absorbed: Vec::new(),
            },
        }
    }

    fn link(&mut self, old: usize, new: usize) {
        self.vanished.remove(&old);
        self.trace.earlier[new] = Some(old);
        self.owners.push((self.old[old].id, self.new[new].id));
    }

    /// The clue of each vanished schema that has one, and of each new schema that has no match yet.
    /// `clue` is also told whether the schema is a new one.
    fn clues<Clue>(
        &self,
        clue: impl Fn(&'a Sketch<'a>, bool) -> Option<Clue>,
    ) -> [Vec<(usize, Clue)>; 2] {
        let arrived = (0..self.new.len()).filter(|&at| self.trace.earlier[at].is_none());
        let vanished = self.vanished.iter().copied();
        let old = vanished.filter_map(|at| Some((at, clue(&self.old[at], false)?)));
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
        let mut used = self.members[0].get(owner)?.iter();
        let found = used.find(|(old_member, old)| {
            self.vanished.contains(old)
                && test((old_member, &self.old[*old]), (member, &self.new[new]))
        });
        found.map(|(_, old)| *old)
    }

    fn follow_uses(&mut self, test: Test) {
        self.each_member(|tracer, owner, member, new| {
            if tracer.trace.earlier[new].is_none()
                && let Some(old) = tracer.find(owner, member, new, test)
            {
                tracer.link(old, new);
            }
        });
    }

    /// Schemas that share a hash change it together, so one that is matched tells of the others.
    fn follow_hashes(&mut self) {
        let mut old_hashes = HashMap::new();
        for (new, earlier) in self.new.iter().zip(&self.trace.earlier) {
            let old = earlier.and_then(|at| self.old[at].key.namespace.as_ref());
            if let Some((new, old)) = new.key.namespace.as_ref().zip(old) {
                old_hashes.entry(new).or_insert(old);
            }
        }
        let [old, new] = self.clues(|sketch, is_new| {
            let hash = sketch.key.namespace.as_ref()?;
            let old_hash = if is_new { *old_hashes.get(hash)? } else { hash };
            Some((old_hash, &sketch.key.bare))
        });
        for (old, new) in only_pairs(old, new) {
            self.link(old, new);
        }
        self.follow_uses(is_namesake);
    }

    /// Matches schemas of one name that also agree in `evidence`: first those of the same module and
    /// shape, then of the same module, and then any.
    fn follow_names(&mut self, evidence: fn(&Sketch<'a>) -> Option<&'a str>) {
        for (by_module, by_shape) in [(true, true), (true, false), (false, true), (false, false)] {
            let [old, new] = self.clues(|sketch, _| {
                let module = by_module.then_some(sketch.module);
                let shape = by_shape.then_some(sketch.shape?);
                Some((&sketch.key.bare, evidence(sketch)?, module, shape))
            });
            for (old, new) in agreeing(old, new) {
                zip(old, new).for_each(|(old, new)| self.link(old, new));
            }
        }
        self.follow_uses(is_namesake);
    }

    /// A renamed schema that nothing uses can be known only by what it holds.
    fn follow_unused(&mut self) {
        let is_unused = |sketch: &Sketch| sketch.uses.is_empty() && !sketch.is_retired;
        let [old, new] = self.clues(|sketch, _| sketch.content().filter(|_| is_unused(sketch)));
        for (old, new) in only_pairs(old, new) {
            self.link(old, new);
        }
        self.follow_uses(is_successor);
    }

    /// Where two schemas have become one, or a reference has given way to a copy of its target.
    fn follow_copies_and_mergers(&mut self) {
        let (old, mut components) = (self.old, HashMap::<_, Vec<_>>::new());
        for (at, sketch) in old.iter().enumerate() {
            if !sketch.is_inline && !sketch.is_retired {
                components.entry(sketch.content()).or_default().push(at);
            }
        }
        let by_id: HashMap<_, _> = old.iter().map(|sketch| (sketch.id, sketch)).collect();
        self.each_member(|tracer, owner, member, at| {
            let new = &tracer.new[at];
            let is_merger: Test = |old, new| {
                is_successor(old, new) && !old.1.is_retired && new.1.keeps_half_of(old.1)
            };
            if let Some(gone) = tracer.find(owner, member, at, is_merger) {
                tracer.vanished.remove(&gone);
                tracer.trace.absorbed.push((gone, at));
                tracer.owners.push((old[gone].id, new.id));
            }
            if !new.is_inline || tracer.trace.earlier[at].is_some() {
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
                let has_one_name = |twin: &usize| old[*twin].key.bare == old[twins[0]].key.bare;
                let had_member = by_id
                    .get(owner)
                    .is_none_or(|old| old.members.contains(member));
                (had_member && twins.iter().all(has_one_name)).then_some(twins[0])
            };
            if let Some(original) = stood_here.or_else(elsewhere) {
                tracer.link(original, at);
            }
        });
    }
}
