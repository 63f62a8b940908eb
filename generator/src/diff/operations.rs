//! Comparing the service, its operations and its webhooks.

use std::collections::{BTreeSet, HashMap};
use std::ops::Deref;

use super::change::{Breaks, Fate, Kind, Place, changed, fates, listed};
use super::side::Side;
use super::{Differ, Extent};
use crate::matching::{identity, predecessors};
use crate::model::{Operation, Payload, Rate, Reply, Scheme, Ty};
use crate::sdk::Method;
use crate::text::{code, without_placeholders};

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
                let text = changed(&what, [old, new].map(|own| Some(scheme(own))));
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
                Fate::Added(new) => self.added(&place(self.new, new), &address(new)),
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
        if before.subject != place.subject {
            let text = format!("is now {}", code(&place.subject));
            let breaks = Breaks::CODE.when(!new.is_webhook);
            self.note(&before, Kind::Renamed, breaks, text);
        }
        let [from, to] = [old.operation, new.operation];
        if from.method != to.method || (!new.is_webhook && route(old) != route(new)) {
            let spell = |own: &Operation| Some(code(format!("{} {}", own.method, own.path).trim()));
            let breaks = place.part("", new.directions().0).replaced();
            let text = changed("address", [from, to].map(spell));
            self.note(&place, Kind::Address, breaks, text);
        }
        self.docs(&place, &old.docs, &new.docs);
        let dates = [from, to].map(|own| own.deprecation.sunset.as_deref().map(code));
        self.compare(&place, Kind::Deprecation, Breaks::NOTHING, "sunset", dates);
        self.parameters(&place, old, new);
        self.bodies(&place, old, new);
        self.replies(&place, old, new);
        if let (Some(old), Some(new)) = (old.method, new.method) {
            if old.server != new.server {
                let [from, to] = [(self.old, old), (self.new, new)].map(|(side, method)| {
                    method.server.clone().or(side.api.service.base_url.clone())
                });
                self.server(&place, &from, &to);
            }
            self.security(&place, old, new);
            let rates = [old, new].map(|method| rates(&method.rates));
            self.compare(&place, Kind::Rate, Breaks::NOTHING, "rate limit", rates);
            self.helpers(&place, old, new);
        }
    }

    fn server(&mut self, place: &Place, old: &Option<String>, new: &Option<String>) {
        let urls = [old, new].map(|url| Some(code(url.as_ref()?.trim_end_matches('/'))));
        let breaks = Breaks::REQUESTS.when(old.is_some());
        self.compare(place, Kind::Address, breaks, "base URL", urls);
    }

    fn replies(&mut self, place: &Place, old: &Endpoint, new: &Endpoint) {
        let (_, direction) = new.directions();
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
                    let ty = reply.payload.ty().filter(|_| !is_plain);
                    self.removed(&place, in_signature | place.narrowed(), ty);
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
                let from = payload(self.old, &old.payload);
                let text = format!("changed from {from} to {}", payload(self.new, &new.payload));
                let breaks = in_signature | place.replaced().when(old.payload != Payload::Empty);
                self.note(place, Kind::Type, breaks, text);
                self.lost.extend(gone.and_then(Ty::named));
                return;
            }
        }
        // JSON is read as JSON under any name, unless a stream frames it in another way.
        let is_read_alike = new.payload.ty().is_some() && old.framing == new.framing;
        let breaks = place.replaced().when(!is_read_alike);
        let values = [old, new].map(|reply| reply.media_type.as_deref().map(code));
        self.compare(place, Kind::Encoding, breaks, "media type", values);
    }

    fn security(&mut self, place: &Place, old: &Operation, new: &Operation) {
        let (before, after) = (alternatives(old), alternatives(new));
        let spell = |schemes: &BTreeSet<&str>| {
            let names = listed(schemes.iter().map(|scheme| code(scheme)), " with ");
            names.unwrap_or("calls without credentials".into())
        };
        for gone in before.difference(&after) {
            let is_still_enough = after.iter().any(|needed| needed.is_subset(gone));
            let text = format!("no longer accepts {}", spell(gone));
            let breaks = Breaks::REQUESTS.when(!is_still_enough);
            self.note(place, Kind::Security, breaks, text);
        }
        for added in after.difference(&before) {
            let text = format!("now accepts {}", spell(added));
            self.note(place, Kind::Security, Breaks::NOTHING, text);
        }

        let [before, after]: [BTreeSet<_>; 2] = [old, new].map(|own| own.scopes.iter().collect());
        // A document does not say whether one scope is enough. If one gives way to another,
        // or there was none, today's credentials may fail either way.
        let fails = before.is_empty() || !(before.is_subset(&after) || after.is_subset(&before));
        let breaks = Breaks::REQUESTS.when(fails);
        let scopes = [before, after].map(|all| listed(all.iter().map(|name| code(name)), ", "));
        self.compare(place, Kind::Security, breaks, "list of scopes", scopes);
    }

    /// The methods that exist only when the operation has a certain form.
    fn helpers(&mut self, place: &Place, old: &Method, new: &Method) {
        let pages =
            |method: &Method| (method.plan.paging.is_some()).then(|| "`pages` and `items`".into());
        let batches = |method: &Method| method.names.batch_method.as_deref().map(code);
        for helper in [pages, batches] {
            let (breaks, text) = match (helper(old), helper(new)) {
                (None, Some(new)) => (Breaks::NOTHING, format!("now has {new}")),
                (Some(old), None) => (Breaks::CODE, format!("no longer has {old}")),
                _ => continue,
            };
            self.note(place, Kind::Behaviour, breaks, text);
        }
        if let (Some(old), Some(new)) = (&old.plan.paging, &new.plan.paging) {
            let lists = [old, new].map(|paging| Some(code(&paging.items)));
            self.compare(place, Kind::Behaviour, Breaks::CODE, "paged list", lists);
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
    let keys = old.methods.iter().map(|method| &method.key);
    let by_key: HashMap<_, _> = keys.zip(0..).collect();
    let position = |method: &Method| by_key.get(method.earlier_key.as_ref()?).copied();
    let methods = new.methods.iter().map(position);
    let [earlier, later] = [old, new].map(|side| side.api.webhooks.iter().map(identity));
    let webhooks = predecessors(earlier, later).into_iter();
    let webhooks = webhooks.map(|at| Some(at? + old.methods.len()));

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

fn rates(rates: &[Rate]) -> Option<String> {
    let spell = |rate: &Rate| match rate {
        Rate::Window { requests, seconds } => format!("{requests} in {seconds} s"),
        Rate::Bucket {
            capacity,
            per_second,
        } => format!("{per_second} a second in bursts of {capacity}"),
    };
    listed(rates.iter().map(spell).collect::<BTreeSet<_>>(), " and ")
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
