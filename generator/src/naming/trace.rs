//! Which entry of the lock each type had.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{shape, without_hash};
use crate::manifest::{Lock, LockedOrigin};
use crate::model::{Api, Origin, TypeId, User};

/// What is known of one type's past.
pub struct Trace<'a> {
    /// The path that the lock gives it, and its origin there.
    pub locked: Option<(&'a str, &'a LockedOrigin)>,
    /// The use by which the next run can find it.
    pub user: Option<User>,
}

/// One for each type.
pub fn traces<'a>(api: &Api, lock: &'a Lock) -> Vec<Trace<'a>> {
    let mut tracer = Tracer::new(api, lock);
    tracer.trace(api, lock);
    let found = tracer.earlier.into_iter().zip(tracer.users);
    let traces = found.map(|(earlier, user)| Trace {
        locked: earlier.map(|id| tracer.locked[id]),
        user,
    });
    traces.collect()
}

/// Finds each type's entry in the lock: by its id, or else by following its users from the
/// operations down, since a schema's hash can change while all else stays.
struct Tracer<'a> {
    /// From an origin's id to its type's path.
    locked: HashMap<&'a str, (&'a str, &'a LockedOrigin)>,
    /// The ids in the lock that the document no longer has.
    vanished: HashSet<&'a str>,
    /// The same ids, by what they are without their hashes.
    namesakes: HashMap<String, Vec<&'a str>>,
    /// The ids of the document that the lock lacks, without their hashes.
    arrived: HashSet<String>,
    earlier: Vec<Option<&'a str>>,
    users: Vec<Option<User>>,
    seen: Vec<bool>,
    pending: VecDeque<TypeId>,
}

impl<'a> Tracer<'a> {
    fn new(api: &Api, lock: &'a Lock) -> Self {
        let entries = lock.types.iter().flat_map(|(path, it)| {
            it.origins
                .iter()
                .map(move |(id, origin)| (id.as_str(), (path.as_str(), origin)))
        });
        let locked: HashMap<_, _> = entries.collect();
        let earlier: Vec<_> = api
            .types
            .0
            .iter()
            .map(|def| Some(*locked.get_key_value(def.origin().id.as_str())?.0))
            .collect();
        let present: HashSet<_> = earlier.iter().flatten().collect();
        Self {
            vanished: locked
                .keys()
                .filter(|id| !present.contains(id))
                .copied()
                .collect(),
            namesakes: HashMap::new(),
            arrived: (api.types.0.iter().zip(&earlier))
                .filter(|(_, earlier)| earlier.is_none())
                .map(|(def, _)| without_hash(&def.origin().id))
                .collect(),
            locked,
            earlier,
            users: vec![None; api.types.len()],
            seen: vec![false; api.types.len()],
            pending: VecDeque::new(),
        }
    }

    fn trace(&mut self, api: &Api, lock: &'a Lock) {
        let mut vanished: Vec<_> = self.vanished.iter().copied().collect();
        vanished.sort_unstable();
        let by_user: HashMap<(&str, &str), &'a str> = (vanished.iter())
            .filter_map(|&id| {
                self.locked[id]
                    .1
                    .user
                    .as_ref()
                    .map(|(user, role)| ((user.as_str(), role.as_str()), id))
            })
            .collect();
        for &id in &vanished {
            self.namesakes.entry(without_hash(id)).or_default().push(id);
        }

        let mut entries = lock.operations_of(api).into_iter();
        for endpoint in api.endpoints() {
            let earlier_key = entries
                .next()
                .flatten()
                .map_or(&endpoint.key, |(key, _)| key);
            for used in endpoint.uses() {
                let heir_of = by_user
                    .get(&(earlier_key.as_str(), used.role.as_str()))
                    .copied();
                self.reach(api, used.ty.named(), (&endpoint.key, &used.role), heir_of);
            }
        }
        self.follow(api, &by_user);
        self.follow_hashes(api, &by_user);

        // What no operation reaches goes by its name and shape. Types that no other uses go first.
        let used: HashSet<_> = api.types.0.iter().flat_map(|def| def.kind.uses()).collect();
        let (inner, outer): (Vec<_>, Vec<_>) = api.types.ids().partition(|id| used.contains(id));
        for id in outer.into_iter().chain(inner) {
            if std::mem::replace(&mut self.seen[id.0], true) {
                continue;
            }
            self.find_namesake(api, id, |origin, _| origin.user.is_none());
            self.pending.push_back(id);
            self.follow(api, &by_user);
        }
        // One whose user has changed with its hash has only its name and shape to show.
        for id in api.types.ids() {
            if self.find_namesake(api, id, |origin, digest| origin.shape == digest) {
                self.pending.push_back(id);
                self.follow(api, &by_user);
            }
        }
    }

    /// Schemas that share a hash change it together, so one that is traced tells of the others.
    fn follow_hashes(&mut self, api: &Api, by_user: &HashMap<(&str, &str), &'a str>) {
        let ids = || {
            api.types
                .ids()
                .map(|id| (id, api.types[id].origin().id.as_str()))
        };
        let mut hashes = HashMap::new();
        for (id, now) in ids() {
            if let Some((new, old)) = hash_of(now).zip(self.earlier[id.0].and_then(hash_of)) {
                hashes.entry(new).or_insert(old);
            }
        }
        for (id, now) in ids() {
            if self.earlier[id.0].is_none()
                && let Some((new, old)) = hash_of(now).and_then(|it| hashes.get_key_value(it))
            {
                self.earlier[id.0] = self.vanished.take(now.replace(new, old).as_str());
                self.pending
                    .extend(self.earlier[id.0].filter(|_| self.seen[id.0]).map(|_| id));
            }
        }
        self.follow(api, by_user);
    }

    /// True if `id` was not traced yet, and a vanished schema of its name passes `test`, which is
    /// given the digest of `id` too.
    fn find_namesake(
        &mut self,
        api: &Api,
        id: TypeId,
        test: fn(&LockedOrigin, &str) -> bool,
    ) -> bool {
        let def = &api.types[id];
        let namesakes = self.namesakes.get(&without_hash(&def.origin().id));
        let (None, Some(namesakes)) = (self.earlier[id.0], namesakes) else {
            return false;
        };
        let (digest, module) = (shape::digest(api, id), &api.module(def.module).name);
        let best = (namesakes.iter().copied())
            .filter(|it| self.vanished.contains(it) && test(self.locked[it].1, &digest))
            .min_by_key(|it| {
                let (path, origin) = self.locked[it];
                (
                    path.split("::").next() != Some(module),
                    origin.shape != digest,
                )
            });
        self.earlier[id.0] = best.filter(|it| self.vanished.remove(it));
        best.is_some()
    }

    fn follow(&mut self, api: &Api, by_user: &HashMap<(&str, &str), &'a str>) {
        while let Some(id) = self.pending.pop_front() {
            let def = &api.types[id];
            for (member, ty) in def.kind.members() {
                let heir_of =
                    self.earlier[id.0].and_then(|earlier| by_user.get(&(earlier, member)).copied());
                self.reach(api, ty.named(), (&def.origin().id, member), heir_of);
            }
        }
    }

    /// Notes a use of `id`, in the place where the lock had `heir_of`.
    fn reach(
        &mut self,
        api: &Api,
        id: Option<TypeId>,
        user: (&str, &str),
        heir_of: Option<&'a str>,
    ) {
        let Some(id) = id else { return };
        let is_same = |earlier: &&str| self.is_same(earlier, api.types[id].origin());
        let inherited = heir_of
            .filter(|_| self.earlier[id.0].is_none())
            .filter(is_same);
        let inherited = inherited.filter(|earlier| self.vanished.remove(earlier));
        self.earlier[id.0] = self.earlier[id.0].or(inherited);
        let is_new = !std::mem::replace(&mut self.seen[id.0], true);
        if is_new {
            self.users[id.0] = Some((user.0.into(), user.1.into()));
        }
        // What it uses can only be traced once it is traced itself.
        if is_new || inherited.is_some() {
            self.pending.push_back(id);
        }
    }

    /// An inline schema has no name but its place, so whatever takes that place is the same,
    /// unless that is a schema with a past or a future of its own.
    fn is_same(&self, earlier: &str, origin: &Origin) -> bool {
        let (was, is) = (without_hash(earlier), without_hash(&origin.id));
        match (self.locked[earlier].1.inline, origin.is_inline()) {
            (true, true) => true,
            (true, false) => !self.namesakes.contains_key(&is),
            (false, true) => !self.arrived.contains(&was),
            (false, false) => was == is,
        }
    }
}

/// The hash that an id starts with.
fn hash_of(id: &str) -> Option<&str> {
    id.strip_suffix(&without_hash(id))
        .filter(|hash| !hash.is_empty())
}
