//! Finding what the settings are about in a document that may have new ids, paths, hashes and names.
//!
//! `subjects.toml` is to the profile what the lock is to a crate, and the same `predecessors` and `trace`
//! read both. This step reads the document as it was written, since corrections come before parsing.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::Value;

use super::clues::only_pairs;
use super::operations::predecessors;
use super::trace::{ANY_BRANCH, Sketch, trace};
use crate::config::{Layers, Renames, Subjects, is_in_key};
use crate::diagnostic::Diagnostic;
use crate::document::Key;
use crate::lock::Lock;
use crate::text::is_one_of;

#[cfg(test)]
mod tests;

struct Endpoint<'a> {
    route: String,
    id: Option<&'a str>,
    value: &'a Value,
}

impl Endpoint<'_> {
    /// What settings can call it.
    fn name(&self) -> String {
        self.id.unwrap_or(&self.route).into()
    }

    fn tags(&self) -> impl Iterator<Item = &str> {
        let tags = self.value["tags"].as_array().into_iter().flatten();
        tags.filter_map(Value::as_str)
    }
}

/// Today's endpoint for each id that the settings use.
type Found<'a> = BTreeMap<&'a str, &'a Endpoint<'a>>;

pub fn follow(
    root: &Value,
    layers: &Layers,
    lock: &Lock,
    warnings: &mut Vec<Diagnostic>,
) -> Renames {
    let (subjects, today) = (&layers.subjects, endpoints(root));
    let found = find_operations(&today, layers, lock);
    let mut renames = Renames::default();
    for (&id, endpoint) in &found {
        // Several operations may have one id.
        if today.iter().all(|other| other.id != Some(id)) {
            renames.ids.insert(id.into(), endpoint.name());
        }
        if let Some(old) = subjects.operations.get(id).map(|subject| &subject.route)
            && *old != endpoint.route
        {
            match today.iter().find(|other| other.route == *old) {
                Some(twin) => renames.twins.push((id.into(), twin.name())),
                None => drop(renames.routes.insert(old.clone(), endpoint.route.clone())),
            }
        }
    }
    let mut missing: Vec<_> = subjects.schemas.iter().collect();
    let schemas = &root["components"]["schemas"];
    missing.retain(|(key, subject)| !subject.products.is_empty() && schemas.get(key).is_none());
    if !missing.is_empty() {
        renames.schemas = find_schemas(root, subjects, &found);
    }

    // The profile serves partial documents too. A subject is missed only if the document has most of
    // its product, if the last run had it, or if a new operation may be it.
    let sizes = today.iter().flat_map(Endpoint::tags).counts();
    let is_whole = |product: &str| {
        let sizes = sizes.get(product).zip(subjects.products.get(product));
        sizes.is_some_and(|(now, then)| 2 * now > *then)
    };
    let current = lock.operations.values().filter(|locked| locked.is_current);
    let last_run: HashSet<_> = current.filter_map(|locked| locked.setting_id()).collect();
    let mut warn = |place: String, what: String| {
        let message = format!(
            "the document no longer has {what}, so what the profile says of it is not applied"
        );
        warnings.push(Diagnostic::new("infobip/subjects.toml", place, message));
    };
    for (id, subject) in &subjects.operations {
        let product = (subject.product.as_deref()).filter(|own| sizes.contains_key(own));
        let is_lost = product.is_some() && !found.contains_key(&id[..]);
        let has_namesake = |key: &String| {
            let new = unknown(&today, &found).into_iter();
            let new = new.filter(|endpoint| endpoint.tags().any(|tag| Some(tag) == product));
            let mut targets = new.flat_map(|endpoint| references(endpoint.value));
            targets.any(|(_, target)| Key::of(&target).bare == Key::of(key).bare)
        };
        let was_there = product.is_some_and(is_whole) || last_run.contains(&id[..]);
        if is_lost && (was_there || subject.schema.iter().any(has_namesake)) {
            let what = format!("this operation, by its id or as `{}`", subject.route);
            warn(format!("operations.{id:?}"), what);
        }
    }
    for (key, subject) in missing {
        if let Some(product) = subject.products.iter().find(|product| is_whole(product))
            && !renames.schemas.contains_key(key)
        {
            let what = format!("a `{}` in `{product}`", Key::of(key).bare);
            warn(format!("schemas.{key:?}"), what);
        }
    }
    renames
}

/// An operation is known by its id or its route, else by those that it had in the last run, else by a
/// schema that only it referred to.
fn find_operations<'a>(today: &'a [Endpoint], layers: &'a Layers, lock: &'a Lock) -> Found<'a> {
    let subjects = &layers.subjects.operations;
    let written = (subjects.iter()).map(|(id, own)| ((&*own.route, Some(&**id)), Some(&**id)));
    let locked = lock.operations.iter();
    let locked = locked.map(|(key, own)| ((&key[..], own.id.as_deref()), own.setting_id()));
    let is_used = |id: &&str| subjects.contains_key(*id) || layers.has_own_key(id);

    let mut found = Found::new();
    let identities: Vec<_> = today.iter().map(|own| (&own.route[..], own.id)).collect();
    for earlier in [written.collect_vec(), locked.collect()] {
        for (endpoint, id) in today.iter().zip(predecessors(&earlier, &identities)) {
            if let Some(id) = id.flatten().filter(is_used) {
                found.entry(id).or_insert(endpoint);
            }
        }
    }

    let mut lost: Vec<_> = subjects.iter().collect();
    lost.retain(|(id, subject)| subject.schema.is_some() && !found.contains_key(id.as_str()));
    if lost.is_empty() {
        return found;
    }
    let clue = |route: &'a str, schema| (route.split(' ').next(), schema);
    let old = (lost.iter()).map(|(_, old)| clue(&old.route, old.schema.clone()));
    let rest = unknown(today, &found);
    let new = rest.iter().enumerate().flat_map(|(at, &endpoint)| {
        let targets = references(endpoint.value).into_iter();
        targets.map(move |(_, target)| (at, clue(&endpoint.route, Some(target))))
    });
    for (old, new) in only_pairs([old.enumerate().collect(), new.unique().collect()]) {
        found.insert(lost[old].0, rest[new]);
    }
    found
}

/// The endpoints that no setting is known to be about.
fn unknown<'a>(today: &'a [Endpoint], found: &Found<'a>) -> Vec<&'a Endpoint<'a>> {
    let known: HashSet<_> = found.values().map(|endpoint| &endpoint.route).collect();
    (today.iter().filter(|own| !known.contains(&own.route))).collect()
}

/// The new key of each schema that the profile mentions, if it has another.
fn find_schemas(root: &Value, subjects: &Subjects, operations: &Found) -> BTreeMap<String, String> {
    let components = components(root);
    let namesakes = components.keys().counts_by(|id| Key::of(id).bare);
    // Nothing is known of their shapes. A name is evidence by itself only if no other schema has it.
    let old = subjects.schemas.iter().map(|(id, subject)| Sketch {
        shape: subject.is_unique.then(|| Key::of(id).bare),
        ..Sketch::new(id, &subject.uses)
    });
    let new = components.keys().map(|id| Sketch {
        shape: Some(Key::of(id).bare).filter(|name| namesakes[name] == 1),
        ..Sketch::new(id, [])
    });
    let (old, mut new) = (old.collect_vec(), new.collect_vec());

    let owners = operations.iter().map(|(&id, own)| (id, own.value));
    let owners = owners.chain(components.iter().map(|(id, &value)| (&id[..], value)));
    for (owner, value) in owners {
        for (member, target) in references(value) {
            if let Some(at) = components.get_index_of(&target) {
                new[at].uses.push((owner, member.into()));
            }
        }
    }
    let pairs = trace(&old, &new).0.into_iter().zip(&new);
    let pairs = pairs.filter_map(|(earlier, new)| Some((old[earlier?].id, new.id)));
    // The new key goes into JSONPath, where it must stay one name.
    let renamed = pairs.filter(|(old, new)| old != new && new.chars().all(is_in_key));
    renamed.map(|(old, new)| (old.into(), new.into())).collect()
}

fn endpoints(root: &Value) -> Vec<Endpoint<'_>> {
    let items = ["paths", "webhooks"].map(|key| root[key].as_object());
    let mut all = Vec::new();
    for (path, item) in items.into_iter().flatten().flatten() {
        for (method, value) in item.as_object().into_iter().flatten() {
            if value.is_object() && !method.starts_with("x-") {
                let route = format!("{} {path}", method.to_uppercase());
                let id = value["operationId"].as_str();
                all.push(Endpoint { route, id, value });
            }
        }
    }
    all
}

/// Schemas by their keys, and the components that lead to them by such ids as `responses/Gone`.
fn components(root: &Value) -> IndexMap<String, &Value> {
    let tables = ["schemas", "responses", "requestBodies", "parameters"].map(|table| {
        let entries = root["components"][table].as_object().into_iter().flatten();
        entries.map(move |(key, value)| (component_id(&format!("{table}/{key}")), value))
    });
    tables.into_iter().flatten().collect()
}

fn component_id(pointer: &str) -> String {
    pointer.strip_prefix("schemas/").unwrap_or(pointer).into()
}

/// Each `$ref` and each entry of a discriminator's mapping in `value`: where it stands, and its target's id.
fn references(value: &Value) -> Vec<(String, String)> {
    let (mut found, mut pending) = (Vec::new(), vec![(value, "")]);
    while let Some((value, member)) = pending.pop() {
        match value {
            Value::String(text) => {
                let target = text.strip_prefix("#/components/");
                found.extend(target.map(|target| (member.into(), component_id(target))));
            }
            Value::Array(items) => pending.extend(items.iter().map(|item| (item, ANY_BRANCH))),
            Value::Object(object) => pending.extend(object.iter().map(|(key, inner)| {
                let is_step = is_one_of("$ref items schema content", key) || key.contains('/');
                (inner, if is_step { member } else { key })
            })),
            _ => {}
        }
    }
    found
}
