//! Comparing the service, its operations and its webhooks.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::Differ;
use super::change::{Breaks, Fate, Kind, Place, changed, fates, listed};
use super::side::Side;
use crate::lock::Lock;
use crate::matching::earlier_endpoints;
use crate::model::{Operation, Payload, Rate, Reply, Scheme, Ty};
use crate::plan::Case;
use crate::sdk::Method;
use crate::text::{code, without_placeholders};

impl<'a> Differ<'a> {
    pub(super) fn service(&mut self) {
        let schemes = [self.old, self.new].map(|side| &side.api.service.schemes);
        self.server(&Place::client(), [&None, &None]);
        // One that comes or goes shows in the operations that use it.
        for (name, fate) in fates(schemes.map(|all| all.iter().map(|(name, own)| (name, own)))) {
            if let Fate::Kept(old, new) = fate
                && old != new
            {
                let what = format!("security scheme {}", code(name));
                let text = changed(&what, [old, new].map(|own| Some(scheme(own))));
                self.note(&Place::client(), Kind::Security, Breaks::REQUESTS, &text);
            }
        }
    }

    /// Returns those that are on both sides. `lock` is the one that the old crate left.
    pub(super) fn endpoints(&mut self, lock: &Lock) -> [Vec<&'a Operation>; 2] {
        let (before, after, mut kept) = (self.old.api, self.new.api, Vec::new());
        let by_key = (before.endpoints()).map(|old| ((old.is_webhook, &old.key), old));
        let mut gone: HashMap<_, _> = by_key.collect();
        for (new, entry) in after.endpoints().zip(earlier_endpoints(after, lock)) {
            if let Some(old) = entry.and_then(|(key, _)| gone.remove(&(new.is_webhook, key))) {
                kept.push((old, new));
                self.endpoint(old, new);
            } else if self.is_whole {
                self.added(&self.new.place_of(new), &address(self.new, new));
            }
        }
        gone.retain(|_, _| self.is_whole);
        for old in gone.into_values() {
            let place = &self.old.place_of(old);
            let breaks = Breaks::CODE.when(!old.is_webhook) | place.replaced();
            let text = format!("removed{}", address(self.old, old));
            self.note(place, Kind::Removed, breaks, &text);
            (self.lost).extend(old.uses().filter_map(|used| used.ty.named()));
        }
        // A crate of models alone has no calls, so only a change of its types can break code.
        if !self.old.has_client() {
            (self.changes.values_mut()).for_each(|change| change.breaks -= Breaks::CODE);
        }
        let (old, new) = kept.into_iter().unzip();
        [old, new]
    }

    fn endpoint(&mut self, old: &Operation, new: &Operation) {
        let (before, place) = (&self.old.place_of(old), &self.new.place_of(new));
        (self.compared).extend([before, place].map(|own| own.subject.clone()));
        if before.subject != place.subject {
            self.renamed(before, Breaks::CODE.when(!new.is_webhook), &place.subject);
        }
        let [from, to] = [old, new].map(|own| without_placeholders(&own.key));
        if old.method != new.method || (!new.is_webhook && from != to) {
            let spell = |own: &Operation| Some(code(format!("{} {}", own.method, own.path).trim()));
            let addresses = [old, new].map(spell);
            self.compare(place, Kind::Address, place.replaced(), "address", addresses);
        }
        self.docs(place, &old.docs, &new.docs);
        let dates = [old, new].map(|own| own.deprecation.sunset.as_deref().map(code));
        self.compare(place, Kind::Deprecation, Breaks::NOTHING, "sunset", dates);
        self.parameters(place, old, new);
        self.bodies(place, old, new);
        let methods = self.old.method(old).zip(self.new.method(new));
        let returns_another = methods.is_some_and(|(old, new)| !returns_alike(old, new));
        self.replies(place, returns_another, old, new);
        if !new.is_webhook {
            if old.server != new.server {
                self.server(place, [&old.server, &new.server]);
            }
            self.security(place, old, new);
            let rates = [old, new].map(|own| own.rates.iter().map(rate).sorted().dedup());
            let rates = rates.map(|all| listed(all, " and "));
            self.compare(place, Kind::Rate, Breaks::NOTHING, "rate limit", rates);
        }
        if let Some(methods) = methods {
            self.helpers(place, methods.into());
        }
    }

    /// An operation without a server of its own has that of the service.
    fn server(&mut self, place: &Place, [old, new]: [&Option<String>; 2]) {
        let urls = [(self.old, old), (self.new, new)].map(|(side, own)| {
            let url = own.as_ref().or(side.api.service.base_url.as_ref())?;
            Some(code(url.trim_end_matches('/')))
        });
        let breaks = Breaks::REQUESTS.when(urls[0].is_some());
        self.compare(place, Kind::Address, breaks, "base URL", urls);
    }

    fn replies(&mut self, place: &Place, returns_another: bool, old: &Operation, new: &Operation) {
        for ((name, is_plain), fate) in fates([old, new].map(replies)) {
            let (Fate::Kept(_, reply) | Fate::Added(reply) | Fate::Removed(reply)) = fate;
            let place = &mut place.part(&name);
            place.direction = Some(new.directions().1);
            let is_success = reply.status.starts_with(['2', '3']) || reply.status == "default";
            let is_in_output = is_plain && is_success && returns_another;
            // Any other reply has a method of its own.
            let in_code = Breaks::CODE.when(is_in_output || !is_plain);
            match fate {
                Fate::Added(_) => {
                    let breaks = (Breaks::CODE | place.widened()).when(is_in_output);
                    let text = format!("added, with {}", payload(self.new, reply));
                    self.note(place, Kind::Added, breaks, &text);
                }
                Fate::Removed(_) => {
                    self.note(place, Kind::Removed, in_code | place.narrowed(), "removed");
                    let ty = reply.payload.ty().filter(|_| !is_plain);
                    self.lost.extend(ty.and_then(Ty::named));
                }
                Fate::Kept(old, new) => self.reply(place, in_code, old, new),
            }
        }
    }

    fn reply(&mut self, place: &Place, in_code: Breaks, old: &Reply, new: &Reply) {
        if let Some((old, new)) = old.payload.ty().zip(new.payload.ty()) {
            self.ty(place, Breaks::CODE, old, new);
        } else if old.payload != new.payload {
            let (from, to) = (payload(self.old, old), payload(self.new, new));
            let text = format!("changed from {from} to {to}");
            let breaks = in_code | place.replaced().when(old.payload != Payload::Empty);
            self.note(place, Kind::Type, breaks, &text);
            return self.lost.extend(old.payload.ty().and_then(Ty::named));
        }
        // JSON is read as JSON under any name, unless a stream frames it in another way.
        let is_read_alike = new.payload.ty().is_some() && old.framing == new.framing;
        let breaks = place.replaced().when(!is_read_alike);
        let values = [old, new].map(|reply| reply.media_type.as_deref().map(code));
        self.compare(place, Kind::Encoding, breaks, "media type", values);
    }

    fn security(&mut self, place: &Place, old: &Operation, new: &Operation) {
        let (before, after) = (alternatives(old), alternatives(new));
        for schemes in before.union(&after) {
            let names = listed(schemes.iter().map(|scheme| code(scheme)), " with ");
            let names = names.unwrap_or("calls without credentials".into());
            let is_still_enough = after.iter().any(|needed| needed.is_subset(schemes));
            let breaks = Breaks::REQUESTS.when(!is_still_enough);
            let claim = format!("{{}} accepts {names}");
            let accepts = [&before, &after].map(|all| all.contains(schemes));
            self.switched(place, Kind::Security, breaks, &claim, accepts);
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
    fn helpers(&mut self, place: &Place, methods: [&Method; 2]) {
        let paging = methods.map(|method| method.plan.paging.as_ref());
        let pages = paging.map(|paging| paging.map(|_| "`pages` and `items`".into()));
        let batches = methods.map(|method| method.names.batch_method.as_deref().map(code));
        for [old, new] in [pages, batches] {
            let has = [old.is_some(), new.is_some()];
            let claim = format!("{{}} has {}", old.or(new).unwrap_or_default());
            let breaks = Breaks::CODE.when(has[0]);
            self.switched(place, Kind::Behaviour, breaks, &claim, has);
        }
        if let [Some(old), Some(new)] = paging {
            let lists = [old, new].map(|paging| Some(code(&paging.items)));
            self.compare(place, Kind::Behaviour, Breaks::CODE, "paged list", lists);
        }
    }
}

/// Each reply, by what a report calls it and whether it is a plain one.
fn replies(operation: &Operation) -> impl Iterator<Item = ((String, bool), &Reply)> {
    let plain = (operation.plain_replies())
        .map(|reply| ((format!("reply {}", code(&reply.status)), true), reply));
    plain.chain(operation.other_replies().map(|own| match own.framing {
        Some(_) => (("events".into(), false), own),
        None => ((format!("reply {}", code(own.media_type())), false), own),
    }))
}

/// What has no method goes by its address already.
fn address(side: &Side, operation: &Operation) -> String {
    (side.method(operation)).map_or(String::new(), |own| format!(" ({})", code(&own.key)))
}

/// Whether the method's return type keeps its form. The types inside it are compared by status.
fn returns_alike(old: &Method, new: &Method) -> bool {
    let (old, new) = (&old.plan.output.cases, &new.plan.output.cases);
    let form = |case: &Case| (case.statuses, std::mem::discriminant(&case.payload));
    let is_kept = |old| new.iter().map(form).contains(&form(old));
    (old.len() > 1) == (new.len() > 1) && old.iter().all(is_kept)
}

fn payload(side: &Side, reply: &Reply) -> String {
    match &reply.payload {
        Payload::Empty => "no body".into(),
        Payload::Json(ty) | Payload::OptionalJson(ty) => code(&side.spell(ty)),
        Payload::Text => "text".into(),
        Payload::Download => "a download".into(),
    }
}

/// An operation that says nothing of security needs no credentials, as far as anyone can tell.
fn alternatives(operation: &Operation) -> BTreeSet<BTreeSet<&String>> {
    let listed = operation.security.iter().map(|all| all.iter().collect());
    let silent = operation.security.is_empty().then(BTreeSet::new);
    listed.chain(silent).collect()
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
