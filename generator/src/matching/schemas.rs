//! Which schema of the lock each of today's schemas is.
//!
//! Most have the same id as before. But a schema's hash can change while all else stays, and an
//! inline schema's id changes with its operation's path. So the lock stores one use of each, such as
//! "the property `people` of `d0ee….BatchDeleteRequest`", and the search follows those uses from the
//! operations down.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{EarlierSchema, OperationMatch};
use crate::document::Key;
use crate::lock::{Lock, LockedOrigin, UsedAt};
use crate::model::{Api, SchemaId, Ty};
use crate::modules::ModuleNames;

/// For each schema, what it was, and the use by which the next run can find it.
pub fn trace<'a>(
    api: &Api,
    modules: &[ModuleNames],
    digests: &[String],
    lock: &'a Lock,
    operations: &[OperationMatch<'_>],
) -> Vec<(Option<EarlierSchema<'a>>, Option<UsedAt>)> {
    let mut tracer = Tracer::new(api, lock);
    for (index, endpoint) in api.endpoints().enumerate() {
        let earlier_key = operations.get(index).and_then(|it| it.earlier_key);
        let earlier_key = earlier_key.unwrap_or(&endpoint.key);
        for used in endpoint.uses() {
            tracer.visit(used.ty, &endpoint.key, Some(earlier_key), &used.role);
        }
    }
    tracer.follow_uses();
    tracer.follow_hashes();

    // What no operation reaches goes by its name. Those that no other schema uses go first.
    let module = |id: SchemaId| &modules[api.schemas[id].module.0].name[..];
    let used: HashSet<_> = api.schemas.0.iter().flat_map(|it| it.kind.uses()).collect();
    let (inner, outer): (Vec<_>, Vec<_>) = api.schemas.ids().partition(|id| used.contains(id));
    for id in outer.into_iter().chain(inner) {
        if !std::mem::replace(&mut tracer.seen[id.0], true) {
            tracer.find_by_name(id, module(id), &digests[id.0], |it| it.used_at.is_none());
            tracer.pending.push_back(id);
            tracer.follow_uses();
        }
    }
    // A schema whose use has changed along with its hash must show the same name and shape.
    for (id, digest) in api.schemas.ids().zip(digests) {
        if tracer.find_by_name(id, module(id), digest, |it| it.shape == *digest) {
            tracer.pending.push_back(id);
            tracer.follow_uses();
        }
    }
    tracer.earlier.into_iter().zip(tracer.used_at).collect()
}

struct Tracer<'t, 'a> {
    api: &'t Api,
    /// The schemas of the lock that nothing has been matched with, by id.
    vanished: HashMap<&'a str, EarlierSchema<'a>>,
    /// The ids of those that had vanished at the start, by their stored use and by their bare name.
    by_use: HashMap<(&'a str, &'a str), &'a str>,
    by_name: HashMap<String, Vec<&'a str>>,
    /// The bare names of today's schemas whose ids the lock lacks.
    arrived: HashSet<String>,
    earlier: Vec<Option<EarlierSchema<'a>>>,
    used_at: Vec<Option<UsedAt>>,
    seen: Vec<bool>,
    pending: VecDeque<SchemaId>,
}

impl<'t, 'a> Tracer<'t, 'a> {
    /// Matches the schemas whose ids have not changed.
    fn new(api: &'t Api, lock: &'a Lock) -> Self {
        let mut vanished = HashMap::new();
        for (path, locked) in &lock.types {
            for (id, fingerprint) in &locked.origins {
                vanished.insert(
                    &id[..],
                    EarlierSchema {
                        id,
                        fingerprint,
                        path,
                        locked,
                    },
                );
            }
        }
        let ids = || api.schemas.0.iter().map(|it| &it.origin.id[..]);
        let earlier: Vec<_> = ids().map(|id| vanished.get(id).copied()).collect();
        let mut arrived = HashSet::new();
        for (id, earlier) in ids().zip(&earlier) {
            vanished.remove(id);
            if earlier.is_none() && !lock.types.is_empty() {
                arrived.insert(Key::of(id).bare);
            }
        }

        let (mut by_use, mut by_name) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        let mut sorted: Vec<_> = vanished.values().collect();
        sorted.sort_unstable_by_key(|it| it.id);
        for it in sorted {
            by_name.entry(Key::of(it.id).bare).or_default().push(it.id);
            if let Some((owner, member)) = &it.fingerprint.used_at {
                by_use.insert((&owner[..], &member[..]), it.id);
            }
        }
        Self {
            api,
            vanished,
            by_use,
            by_name,
            arrived,
            earlier,
            used_at: vec![None; api.schemas.len()],
            seen: vec![false; api.schemas.len()],
            pending: VecDeque::new(),
        }
    }

    /// Visits the members of every pending schema, and theirs in turn.
    fn follow_uses(&mut self) {
        while let Some(id) = self.pending.pop_front() {
            let schema = &self.api.schemas[id];
            for (member, ty) in schema.kind.members() {
                let earlier_id = self.earlier[id.0].map(|it| it.id);
                self.visit(ty, &schema.origin.id, earlier_id, member);
            }
        }
    }

    /// Notes that `member` of `owner`, which the lock calls `earlier_owner`, has the type `ty`.
    fn visit(&mut self, ty: &Ty, owner: &str, earlier_owner: Option<&str>, member: &str) {
        let Some(id) = ty.named() else { return };
        let stood_here = earlier_owner.and_then(|owner| self.by_use.get(&(owner, member)));
        let stood_here = stood_here.and_then(|it| self.vanished.get(it)).copied();
        let found = stood_here.filter(|it| self.earlier[id.0].is_none() && self.replaces(id, it));
        if let Some(found) = found {
            self.earlier[id.0] = self.vanished.remove(found.id);
        }
        let is_new = !std::mem::replace(&mut self.seen[id.0], true);
        if is_new {
            self.used_at[id.0] = Some((owner.into(), member.into()));
        }
        // Its members can only be matched once it is matched itself, so they are visited again.
        if is_new || found.is_some() {
            self.pending.push_back(id);
        }
    }

    /// Whether `id`, which stands where `earlier` stood, is the same schema.
    ///
    /// Two components must have the same name. An inline schema has no name, so it matches whatever
    /// stands in its place, as when `address: {type: object, ..}` becomes `address: {$ref: Address}`.
    /// But not if `Address` was there before, or is still there, under another hash.
    fn replaces(&self, id: SchemaId, earlier: &EarlierSchema<'_>) -> bool {
        let origin = &self.api.schemas[id].origin;
        let (was, is) = (Key::of(earlier.id).bare, origin.bare_id.clone());
        match (earlier.fingerprint.inline, origin.is_inline()) {
            (true, true) => true,
            (true, false) => !self.by_name.contains_key(&is),
            (false, true) => !self.arrived.contains(&was),
            (false, false) => was == is,
        }
    }

    /// Schemas that share a hash change it together, so one that is matched tells of the others.
    fn follow_hashes(&mut self) {
        let schemas = &self.api.schemas;
        let ids = || schemas.ids().map(|id| (id, &schemas[id].origin.id[..]));
        let mut old_hashes = HashMap::new();
        for id in schemas.ids() {
            if let Some(old) = self.earlier[id.0].and_then(|it| Key::of(it.id).namespace)
                && let Some(new) = &schemas[id].origin.namespace
            {
                old_hashes.entry(new).or_insert(old);
            }
        }
        for (id, now) in ids() {
            if self.earlier[id.0].is_none()
                && !old_hashes.is_empty()
                && let Some((new, old)) = schemas[id]
                    .origin
                    .namespace
                    .as_ref()
                    .and_then(|it| old_hashes.get_key_value(it))
                && let Some(found) = self.vanished.remove(&now.replace(*new, old)[..])
            {
                self.earlier[id.0] = Some(found);
                self.pending.extend(self.seen[id.0].then_some(id));
            }
        }
        self.follow_uses();
    }

    /// Matches `id` with a vanished schema of its name that passes `test`, if it has no match yet.
    /// One of the same module is preferred, and then one of the same shape.
    fn find_by_name(
        &mut self,
        id: SchemaId,
        module: &str,
        digest: &str,
        test: impl Fn(&LockedOrigin) -> bool,
    ) -> bool {
        if self.earlier[id.0].is_some() || self.vanished.is_empty() {
            return false;
        }
        let name = &self.api.schemas[id].origin.bare_id;
        let ids = self.by_name.get(name).into_iter().flatten();
        let candidates = ids.filter_map(|it| self.vanished.get(it));
        let best = candidates
            .filter(|it| test(it.fingerprint))
            .min_by_key(|it| {
                let is_elsewhere = it.path.split("::").next() != Some(module);
                (is_elsewhere, it.fingerprint.shape != digest)
            });
        self.earlier[id.0] = best.map(|it| it.id).and_then(|it| self.vanished.remove(it));
        self.earlier[id.0].is_some()
    }
}
