//! Comparing the service, its operations and its webhooks.

use std::collections::{BTreeSet, HashMap};
use std::ops::Deref;

use super::change::{Breaks, Fate, Kind, Place, changed, fates};
use super::side::Side;
use super::{Differ, Extent};
use crate::matching::{identity, predecessors};
use crate::model::{Direction, Operation, Payload, Rate, Reply, Scheme};
use crate::sdk::Method;
use crate::text::code;
use crate::text::without_placeholders;

/// An operation with its method, or a webhook, which has none.
#[derive(Clone, Copy)]
pub struct Endpoint<'a> {
    pub operation: &'a Operation,
    pub method: Option<&'a Method<'a>>,
}

impl Deref for Endpoint<'_> {
    type Target = Operation;

    fn deref(&self) -> &Operation {
        self.operation
    }
}

impl<'a> Differ<'a> {
    pub(super) fn service(&mut self) {
        let (old, new) = (&self.old.api.service, &self.new.api.service);
        let place = Place::client();
        self.server(&place, &old.base_url, &new.base_url);
        // One that comes or goes shows in the operations that use it.
        for fate in fates(&old.schemes, &new.schemes, |scheme| &scheme.0) {
            if let Fate::Kept((name, old), (_, new)) = fate
                && old != new
            {
                let what = format!("security scheme {}", code(name));
                let text = changed(&what, Some(scheme(old)), Some(scheme(new)));
                self.note(&place, Kind::Security, Breaks::REQUESTS, text);
            }
        }
    }

    /// Returns those that are on both sides.
    pub(super) fn endpoints(&mut self, extent: Extent) -> Vec<[Endpoint<'a>; 2]> {
        let mut compared = Vec::new();
        for fate in &pair(self.old, self.new) {
            match fate {
                Fate::Kept(old, new) => {
                    compared.push([*old, *new]);
                    self.endpoint(old, new);
                }
                _ if extent == Extent::SharedOperations => {}
                Fate::Added(new) => {
                    let text = format!("added{}", address(new));
                    self.note(&place(self.new, new), Kind::Added, Breaks::NOTHING, text);
                }
                Fate::Removed(old) => {
                    let breaks = if old.is_webhook {
                        Breaks::REPLIES
                    } else {
                        Breaks::CODE | Breaks::REQUESTS
                    };
                    let text = format!("removed{}", address(old));
                    self.note(&place(self.old, old), Kind::Removed, breaks, text);
                    self.lost
                        .extend(old.uses().filter_map(|used| used.ty.named()));
                }
            }
        }
        compared
    }

    fn endpoint(&mut self, old: &Endpoint, new: &Endpoint) {
        let (before, place) = (place(self.old, old), place(self.new, new));
        self.compared
            .extend([&before, &place].map(|own| own.subject.clone()));
        let (asking, answering) = if !new.is_webhook {
            (Direction::Sent, Direction::Received)
        } else {
            (Direction::Received, Direction::Sent)
        };
        if before.subject != place.subject {
            let text = format!("is now {}", code(&place.subject));
            self.note(
                &before,
                Kind::Renamed,
                Breaks::CODE.when(!new.is_webhook),
                text,
            );
        }
        if old.operation.method != new.operation.method
            || (!new.is_webhook && route(old) != route(new))
        {
            let spell = |operation: &Operation| {
                Some(code(
                    format!("{} {}", operation.method, operation.path).trim(),
                ))
            };
            let text = changed("address", spell(old), spell(new));
            self.note(
                &place,
                Kind::Address,
                place.part("", asking).replaced(),
                text,
            );
        }
        self.docs(&place, &old.docs, &new.docs);
        if old.deprecation.sunset != new.deprecation.sunset {
            let sunset = |operation: &Operation| operation.deprecation.sunset.as_deref().map(code);
            let text = changed("sunset", sunset(old), sunset(new));
            self.note(&place, Kind::Deprecation, Breaks::NOTHING, text);
        }
        self.parameters(&place, asking, old, new);
        self.bodies(&place, asking, old, new);
        self.replies(&place, answering, old, new);
        if let (Some(old), Some(new)) = (old.method, new.method) {
            if old.server != new.server {
                let [from, to] = [(self.old, old), (self.new, new)].map(|(side, method)| {
                    method.server.clone().or(side.api.service.base_url.clone())
                });
                self.server(&place, &from, &to);
            }
            self.security(&place, old, new);
            self.rates(&place, &old.rates, &new.rates);
            self.helpers(&place, old, new);
        }
    }

    fn server(&mut self, place: &Place, old: &Option<String>, new: &Option<String>) {
        let spell =
            |url: &Option<String>| url.as_deref().map(|url| code(url.trim_end_matches('/')));
        if spell(old) != spell(new) {
            let text = changed("base URL", spell(old), spell(new));
            self.note(
                place,
                Kind::Address,
                Breaks::REQUESTS.when(old.is_some()),
                text,
            );
        }
    }

    fn replies(&mut self, place: &Place, direction: Direction, old: &Endpoint, new: &Endpoint) {
        let methods = old.method.zip(new.method);
        let in_signature =
            Breaks::CODE.when(methods.is_some_and(|(old, new)| !returns_alike(old, new)));
        for fate in fates(replies(old), replies(new), |(name, ..)| name.clone()) {
            let (Fate::Kept(_, named) | Fate::Added(named) | Fate::Removed(named)) = &fate;
            let &(ref name, is_plain, reply) = named;
            let place = place.part(name.clone(), direction);
            let is_success = reply.status.starts_with(['2', '3']) || reply.status == "default";
            // Any other reply has a method of its own.
            let in_signature = if is_plain {
                in_signature.when(is_success)
            } else {
                Breaks::CODE
            };
            match fate {
                Fate::Added(_) => {
                    let breaks = (Breaks::CODE | place.widened())
                        .when(is_plain && in_signature == Breaks::CODE);
                    let text = format!("added, with {}", payload(self.new, &reply.payload));
                    self.note(&place, Kind::Added, breaks, text);
                }
                Fate::Removed(_) => {
                    self.note(
                        &place,
                        Kind::Removed,
                        in_signature | place.narrowed(),
                        "removed",
                    );
                    self.lost.extend(
                        reply
                            .payload
                            .ty()
                            .and_then(|ty| ty.named())
                            .filter(|_| !is_plain),
                    );
                }
                Fate::Kept((.., old), _) => self.reply(&place, in_signature, old, reply),
            }
        }
    }

    fn reply(&mut self, place: &Place, in_signature: Breaks, old: &Reply, new: &Reply) {
        match (old.payload.ty(), new.payload.ty()) {
            (Some(old), Some(new)) => self.ty(place, Breaks::CODE, old, new),
            _ if old.payload == new.payload => {}
            (gone, _) => {
                let (from, to) = (
                    payload(self.old, &old.payload),
                    payload(self.new, &new.payload),
                );
                let breaks = in_signature | place.replaced().when(old.payload != Payload::Empty);
                self.note(
                    place,
                    Kind::Type,
                    breaks,
                    format!("changed from {from} to {to}"),
                );
                self.lost.extend(gone.and_then(|ty| ty.named()));
                return;
            }
        }
        if old.media_type != new.media_type {
            let media_type = |reply: &Reply| reply.media_type.as_deref().map(code);
            let text = changed("media type", media_type(old), media_type(new));
            // JSON is read as JSON under any name, unless a stream frames it in another way.
            let breaks = place
                .replaced()
                .when(new.payload.ty().is_none() || old.framing != new.framing);
            self.note(place, Kind::Encoding, breaks, text);
        }
    }

    fn security(&mut self, place: &Place, old: &Operation, new: &Operation) {
        let (before, after) = (alternatives(old), alternatives(new));
        let spell = |schemes: &BTreeSet<&str>| {
            if schemes.is_empty() {
                "calls without credentials".into()
            } else {
                schemes
                    .iter()
                    .map(|scheme| code(scheme))
                    .collect::<Vec<_>>()
                    .join(" with ")
            }
        };
        for gone in before.difference(&after) {
            let is_still_enough = after.iter().any(|needed| needed.is_subset(gone));
            let text = format!("no longer accepts {}", spell(gone));
            self.note(
                place,
                Kind::Security,
                Breaks::REQUESTS.when(!is_still_enough),
                text,
            );
        }
        for added in after.difference(&before) {
            let text = format!("now accepts {}", spell(added));
            self.note(place, Kind::Security, Breaks::NOTHING, text);
        }

        let [before, after] =
            [old, new].map(|operation| operation.scopes.iter().collect::<BTreeSet<_>>());
        if before != after {
            let text = changed("list of scopes", list(&before), list(&after));
            // A document does not say whether one scope is enough. If one gives way to another,
            // or there was none, today's credentials may fail either way.
            let fails =
                before.is_empty() || !(before.is_subset(&after) || after.is_subset(&before));
            self.note(place, Kind::Security, Breaks::REQUESTS.when(fails), text);
        }
    }

    fn rates(&mut self, place: &Place, old: &[Rate], new: &[Rate]) {
        let spell = |rates: &[Rate]| {
            let rates: BTreeSet<_> = rates.iter().map(rate).collect();
            Some(rates.into_iter().collect::<Vec<_>>().join(" and "))
                .filter(|text| !text.is_empty())
        };
        if spell(old) != spell(new) {
            let text = changed("rate limit", spell(old), spell(new));
            self.note(place, Kind::Rate, Breaks::NOTHING, text);
        }
    }

    /// The methods that exist only when the operation has a certain form.
    fn helpers(&mut self, place: &Place, old: &Method, new: &Method) {
        let pages = |method: &Method| {
            method
                .plan
                .paging
                .as_ref()
                .map(|_| "`pages` and `items`".into())
        };
        let batches = |method: &Method| method.names.batch_method.as_deref().map(code);
        for helper in [pages, batches] {
            let (breaks, text) = match (helper(old), helper(new)) {
                (None, Some(new)) => (Breaks::NOTHING, format!("now has {new}")),
                (Some(old), None) => (Breaks::CODE, format!("no longer has {old}")),
                _ => continue,
            };
            self.note(place, Kind::Behaviour, breaks, text);
        }
        if let (Some(old), Some(new)) = (&old.plan.paging, &new.plan.paging)
            && old.items != new.items
        {
            let text = changed("paged list", Some(code(&old.items)), Some(code(&new.items)));
            self.note(place, Kind::Behaviour, Breaks::CODE, text);
        }
    }
}

/// The new crate was matched with the lock that the old one left.
fn pair<'a>(old: &'a Side, new: &'a Side) -> Vec<Fate<Endpoint<'a>>> {
    let [before, after] = [old, new].map(|side| {
        let methods = side.methods.iter().map(Some).chain(std::iter::repeat(None));
        let all = side.api.endpoints().zip(methods);
        all.map(|(operation, method)| Endpoint { operation, method })
            .collect::<Vec<_>>()
    });
    let by_key: HashMap<_, _> = old
        .methods
        .iter()
        .map(|method| &method.key)
        .zip(0..)
        .collect();
    let methods = new
        .methods
        .iter()
        .map(|method| by_key.get(method.earlier_key.as_ref()?).copied());
    let [earlier, later] = [old, new].map(|side| side.api.webhooks.iter().map(identity));
    let webhooks = predecessors(earlier, later)
        .into_iter()
        .map(|at| Some(at? + old.methods.len()));

    let mut removed: Vec<_> = before.into_iter().map(Some).collect();
    let mut fates = Vec::new();
    for (new, position) in after.into_iter().zip(methods.chain(webhooks)) {
        let old = position.and_then(|at: usize| removed[at].take());
        fates.push(old.map_or(Fate::Added(new), |old| Fate::Kept(old, new)));
    }
    fates.extend(removed.into_iter().flatten().map(Fate::Removed));
    fates
}

/// Each reply with what a report calls it, and whether it is a plain one.
fn replies(operation: &Operation) -> impl Iterator<Item = (String, bool, &Reply)> {
    let plain = (operation.plain_replies())
        .map(|reply| (format!("reply {}", code(&reply.status)), true, reply));
    plain.chain(operation.other_replies().map(|reply| match reply.framing {
        Some(_) => ("events".into(), false, reply),
        None => (format!("reply {}", code(reply.media_type())), false, reply),
    }))
}

fn route(operation: &Operation) -> String {
    without_placeholders(&operation.key)
}

pub fn place(side: &Side, operation: &Endpoint) -> Place {
    let callee = operation.method.map(|method| side.method_path(method));
    let callee = callee.unwrap_or_else(|| format!("webhook {}", operation.key));
    Place {
        start: Some(callee.clone()),
        ..Place::new(&side.product(operation.module), &callee)
    }
}

fn address(operation: &Operation) -> String {
    if operation.is_webhook {
        String::new()
    } else {
        format!(" ({})", code(&operation.key))
    }
}

/// Whether the method's return type keeps its form. The types inside it are compared by status.
fn returns_alike(old: &Method, new: &Method) -> bool {
    let (old, new) = (&old.plan.output.cases, &new.plan.output.cases);
    let form = std::mem::discriminant::<Payload>;
    (old.len() > 1) == (new.len() > 1)
        && old.iter().all(|old| {
            let mut cases = new.iter();
            cases
                .any(|new| new.statuses == old.statuses && form(&new.payload) == form(&old.payload))
        })
}

fn payload(side: &Side, payload: &Payload) -> String {
    match payload {
        Payload::Empty => "no body".into(),
        Payload::Json(ty) | Payload::OptionalJson(ty) => code(&side.spell(ty)),
        Payload::Text => "text".into(),
        Payload::Download => "a download".into(),
    }
}

/// An operation that says nothing of security needs no credentials, as far as anyone can tell.
fn alternatives(operation: &Operation) -> BTreeSet<BTreeSet<&str>> {
    let listed = operation.security.iter();
    let listed = listed.map(|schemes| schemes.iter().map(String::as_str).collect());
    let silent = operation.security.is_empty().then(BTreeSet::new);
    listed.chain(silent).collect()
}

fn list(names: &BTreeSet<&String>) -> Option<String> {
    let names: Vec<_> = names.iter().map(|name| code(name)).collect();
    Some(names.join(", ")).filter(|text| !text.is_empty())
}

fn rate(rate: &Rate) -> String {
    match rate {
        Rate::Window { requests, seconds } => format!("{requests} in {seconds} s"),
        Rate::Bucket {
            capacity,
            per_second,
        } => format!("{per_second} a second in bursts of {capacity}"),
    }
}

fn scheme(scheme: &Scheme) -> String {
    match scheme {
        Scheme::ApiKey { location, name, .. } => {
            let location = format!("{location:?}").to_lowercase();
            format!("a key in {location} {}", code(name))
        }
        Scheme::Basic => "basic".into(),
        Scheme::Bearer => "a bearer token".into(),
        Scheme::OAuth2 { token_url, .. } => format!("OAuth 2 at {}", code(token_url)),
    }
}
