//! The backstop for rules on requests: those that the two documents write, value by value.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet, VecDeque};

use serde_json::Value;

use super::Differ;
use super::change::{Breaks, Fate, Kind, Place, changed, excerpt, fates};
use super::operations::{Endpoint, place};
use crate::document::{Member, Members, NodeId, RequestValue, Rule};
use crate::model::Direction;
use crate::text::code;

/// The pairs of values that have been compared.
type Seen = HashSet<[BTreeSet<NodeId>; 2]>;

/// What the walk has reported of what an operation sends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Explained {
    No,
    AsCompatible,
    AsBreaking,
}

impl Differ<'_> {
    pub(super) fn request_rules(&mut self, kept: &[[Endpoint; 2]]) {
        let operations = kept.iter().filter(|[it, _]| !it.is_webhook);
        let mut operations: Vec<_> = operations.map(|it| (self.explained(&it[1]), it)).collect();
        // A value that several requests hold is compared once, so the strict comparisons go first.
        operations.sort_by_key(|it| it.0);
        let mut seen = Seen::new();
        for (explained, endpoints) in operations {
            self.request(endpoints, explained, &mut seen);
        }
    }

    fn explained(&self, endpoint: &Endpoint) -> Explained {
        let sent = self.new.travelling([endpoint.operation], Direction::Sent);
        let types = sent.into_iter().map(|id| self.new.path(id));
        let subjects = types.chain([place(self.new, endpoint).subject]);
        let found = subjects.filter_map(|it| self.changed_requests.get(&it).copied());
        found.max().unwrap_or(Explained::No)
    }

    /// What the model holds is left to the walk, which has better words. But a compatible change
    /// never explains one that may refuse a request.
    fn request(&mut self, [old, new]: &[Endpoint; 2], explained: Explained, seen: &mut Seen) {
        let operation = place(self.new, new);
        let requests = [(self.old, old), (self.new, new)]
            .map(|(side, it)| side.written.request(&it.operation.method, &it.path));
        let mut pending = VecDeque::from([(String::new(), requests)]);
        while let Some((path, [before, after])) = pending.pop_front() {
            for (member, fate) in pair(before, after) {
                let path = match &member {
                    Member::Parameter(id) => id.clone(),
                    Member::Body(_) => "body".into(),
                    Member::Property(key) => format!("{path}/{key}"),
                    Member::Entry => format!("{path}[]"),
                    Member::Branch(name) => format!("{path}|{name}"),
                    Member::UnnamedBranch(position) => format!("{path}|{position}"),
                };
                let part = match (&member, &fate) {
                    (Member::Body(media_type), Fate::Added(_) | Fate::Removed(_)) => {
                        format!("body {}", code(media_type))
                    }
                    _ => code(&excerpt(&path)),
                };
                let place = Place {
                    part: Some(part),
                    ..operation.clone()
                };
                match fate {
                    Fate::Kept(old, new) if seen.insert([old.id(), new.id()]) => {
                        self.rules(&place, &old, &new, explained);
                        pending.push_back((path, [old.members(), new.members()]));
                    }
                    Fate::Added(_) if explained == Explained::No => {
                        self.note(&place, Kind::Added, Breaks::NOTHING, "added");
                    }
                    Fate::Removed(_) if explained != Explained::AsBreaking => {
                        // Had the crate been able to send such a body, the walk would have said so.
                        let breaks = Breaks::REQUESTS.when(!matches!(member, Member::Body(_)));
                        self.note(&place, Kind::Removed, breaks, "removed");
                    }
                    _ => {}
                }
            }
        }
    }

    fn rules(
        &mut self,
        place: &Place,
        old: &RequestValue,
        new: &RequestValue,
        explained: Explained,
    ) {
        let (old, new) = (old.rules(), new.rules());
        for fate in fates(old, new, |it| it.0) {
            let (keyword, old, new) = match fate {
                Fate::Added((keyword, new)) => (keyword, BTreeSet::new(), new),
                Fate::Removed((keyword, old)) => (keyword, old, BTreeSet::new()),
                Fate::Kept((keyword, old), (_, new)) => (keyword, old, new),
            };
            let is_known = match explained {
                Explained::No => false,
                Explained::AsCompatible => !may_refuse_more(keyword, &old, &new),
                Explained::AsBreaking => true,
            };
            let is_news = |it: &Rule| !(it.is_modelled && is_known);
            if old.symmetric_difference(&new).any(is_news) {
                self.rule(place, keyword, &old, &new);
            }
        }
    }

    fn rule(&mut self, place: &Place, keyword: &str, old: &BTreeSet<Rule>, new: &BTreeSet<Rule>) {
        let [from, to] = [(old, new), (new, old)].map(|(own, other)| {
            let texts: Vec<_> = own
                .difference(other)
                .map(|it| code(&excerpt(&it.text)))
                .collect();
            Some(texts.join(" and ")).filter(|it| !it.is_empty())
        });
        let (name, keyword) = (keyword, code(keyword));
        let text = match (from, to) {
            (from, to) if from == to => changed(&keyword, None, None),
            (None, Some(to)) if !old.is_empty() => format!("{keyword} gains {to}"),
            (Some(from), None) if !new.is_empty() => format!("{keyword} loses {from}"),
            (from, to) => changed(&keyword, from, to),
        };
        self.note(
            place,
            Kind::Limit,
            Breaks::REQUESTS.when(may_refuse_more(name, old, new)),
            text,
        );
    }
}

/// Whether the `new` values of a keyword may refuse a request that the `old` allowed. Where its
/// meaning is not known, any new value may.
fn may_refuse_more(keyword: &str, old: &BTreeSet<Rule>, new: &BTreeSet<Rule>) -> bool {
    // These make room within other keywords, so it is their going that refuses.
    if ["minContains", "patternProperties", "prefixItems"].contains(&keyword) {
        return true;
    }
    let json = |rule: &Rule| serde_json::from_str::<Value>(&rule.text).unwrap_or_default();
    let order = |new: &Value, old: &Value| match (new.as_i64(), old.as_i64()) {
        (Some(new), Some(old)) => Some(new.cmp(&old)),
        _ => new.as_f64()?.partial_cmp(&old.as_f64()?),
    };
    let is_looser = |new: Value, old: Value| match keyword {
        "enum" => new
            .as_array()
            .zip(old.as_array())
            .is_some_and(|(new, old)| {
                let new = HashSet::<_>::from_iter(new);
                old.iter().all(|it| new.contains(it))
            }),
        "type" => new == "number" && old == "integer",
        // A choice's value is the number of its branches.
        "oneOf" | "anyOf" | "exclusiveMaximum" => order(&new, &old) == Some(Ordering::Greater),
        _ if keyword.starts_with("max") => order(&new, &old) == Some(Ordering::Greater),
        _ if keyword.starts_with("min") || keyword == "exclusiveMinimum" => {
            order(&new, &old) == Some(Ordering::Less)
        }
        _ => false,
    };
    (new.difference(old)).any(|new| !old.iter().any(|old| is_looser(json(new), json(old))))
}

/// Pairs members by key. A branch may have moved or been renamed, so those that are left go by what
/// they say, and then by their order.
fn pair<'a>(old: Members<'a>, new: Members<'a>) -> Vec<(Member, Fate<RequestValue<'a>>)> {
    type Entry<'a> = (Member, RequestValue<'a>);
    type Test<'a> = &'a dyn Fn(&Entry, &Entry) -> bool;
    let is_branch = |it: &Entry| matches!(it.0, Member::Branch(_) | Member::UnnamedBranch(_));
    let tests: [Test; 3] = [
        &|old, new| old.0 == new.0 && !matches!(old.0, Member::UnnamedBranch(_)),
        &|old, new| is_branch(old) && is_branch(new) && old.1.outline() == new.1.outline(),
        &|old, new| is_branch(old) && is_branch(new),
    ];
    let [mut old, mut new] = [old, new].map(VecDeque::from_iter);
    let mut pairs = Vec::new();
    for test in tests {
        for after in std::mem::take(&mut new) {
            let found = old.iter().position(|before| test(before, &after));
            match found.and_then(|at| old.remove(at)) {
                Some(before) => pairs.push((after.0, Fate::Kept(before.1, after.1))),
                None => new.push_back(after),
            }
        }
    }
    pairs.extend(old.into_iter().map(|it| (it.0, Fate::Removed(it.1))));
    pairs.extend(new.into_iter().map(|it| (it.0, Fate::Added(it.1))));
    pairs
}
