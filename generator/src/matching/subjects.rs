//! Finding what the settings are about in a document that may have new ids, paths, hashes and names.
//!
//! `subjects.toml` is to the profile what the lock is to a crate, and the same `predecessors` and `trace`
//! read both. This step reads the document as it was written, since corrections come before parsing.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter::zip;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::clues::only_pairs;
use super::operations::predecessors;
use super::trace::{ANY_BRANCH, Sketch, trace};
use crate::config::{Layers, Renames, Subjects, is_in_key};
use crate::diagnostic::Diagnostic;
use crate::document::Key;
use crate::lock::Lock;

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
    let is_missing = |key: &&String| root["components"]["schemas"].get(key).is_none();
    if (subjects.schemas.iter())
        .any(|(key, subject)| !subject.products.is_empty() && is_missing(&key))
    {
        renames.schemas = find_schemas(root, subjects, &found);
    }

    // The profile serves partial documents too. A subject is missed only if the document has most of
    // its product, if the last run had it, or if a new operation may be it.
    let mut sizes = HashMap::<_, usize>::new();
    for tag in today.iter().flat_map(Endpoint::tags) {
        *sizes.entry(tag).or_default() += 1;
    }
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
        let product = subject.product.as_deref();
        let is_lost = |product: &&str| sizes.contains_key(product) && !found.contains_key(&id[..]);
        let Some(product) = product.filter(is_lost) else {
            continue;
        };
        let has_namesake_of = |key: &String| {
            let new = unknown(&today, &found)
                .filter(|endpoint| endpoint.tags().any(|tag| tag == product));
            let mut targets = new.flat_map(|endpoint| references(endpoint.value));
            targets.any(|(_, target)| Key::of(&target).bare == Key::of(key).bare)
        };
        if is_whole(product)
            || last_run.contains(&id[..])
            || subject.schema.iter().any(has_namesake_of)
        {
            let what = format!("this operation, by its id or as `{}`", subject.route);
            warn(format!("operations.{id:?}"), what);
        }
    }
    for (key, subject) in &subjects.schemas {
        if let Some(product) = subject.products.iter().find(|product| is_whole(product))
            && is_missing(&key)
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
    let written =
        (subjects.iter()).map(|(id, subject)| (Some(&id[..]), (&subject.route[..], Some(&id[..]))));
    let locked = (lock.operations.iter())
        .map(|(key, locked)| (locked.setting_id(), (&key[..], locked.id.as_deref())));
    let is_used = |id: &&str| subjects.contains_key(*id) || layers.has_own_key(id);

    let mut found = Found::new();
    let sources: [(Vec<_>, Vec<_>); 2] = [written.unzip(), locked.unzip()];
    for (ids, earlier) in sources {
        let identities = today.iter().map(|own| (own.route.as_str(), own.id));
        for (endpoint, position) in today.iter().zip(predecessors(earlier, identities)) {
            if let Some(id) = position.and_then(|at| ids[at]).filter(is_used) {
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
    let old = lost
        .iter()
        .map(|(_, old)| clue(&old.route, old.schema.clone()));
    let (rest, mut new): (Vec<_>, _) = (unknown(today, &found).collect(), IndexSet::new());
    for (at, endpoint) in rest.iter().enumerate() {
        for (_, target) in references(endpoint.value) {
            new.insert((at, clue(&endpoint.route, Some(target))));
        }
    }
    for (old, new) in only_pairs(old.enumerate(), new) {
        found.insert(lost[old].0, rest[new]);
    }
    found
}

/// The endpoints that no setting is known to be about.
fn unknown<'a>(
    today: &'a [Endpoint],
    found: &Found<'a>,
) -> impl Iterator<Item = &'a Endpoint<'a>> + use<'a> {
    let known: HashSet<_> = found.values().map(|endpoint| &endpoint.route).collect();
    today.iter().filter(move |own| !known.contains(&own.route))
}

/// The new key of each schema that the profile mentions, if it has another.
fn find_schemas(root: &Value, subjects: &Subjects, operations: &Found) -> BTreeMap<String, String> {
    let (components, mut namesakes) = (components(root), HashMap::<_, usize>::new());
    let keys = components.keys().chain(subjects.schemas.keys());
    let names: Vec<_> = keys.map(|id| Key::of(id).bare).collect();
    let (new_names, old_names) = names.split_at(components.len());
    for name in new_names {
        *namesakes.entry(name).or_default() += 1;
    }
    // Nothing is known of their shapes. A name is evidence by itself only if no other schema has it.
    let old = zip(&subjects.schemas, old_names).map(|((id, subject), name)| Sketch {
        shape: subject.is_unique.then_some(name),
        uses: (subject.uses.iter())
            .map(|(owner, member)| (&owner[..], &member[..]))
            .collect(),
        ..Sketch::new(id, Key::of(id))
    });
    let new = components.keys().zip(new_names).map(|(id, name)| Sketch {
        shape: (namesakes[name] == 1).then_some(name),
        ..Sketch::new(id, Key::of(id))
    });
    let (old, mut new): (Vec<_>, Vec<_>) = (old.collect(), new.collect());

    let owners = operations.iter().map(|(&id, own)| (id, own.value));
    let owners = owners.chain(components.iter().map(|(id, &value)| (&id[..], value)));
    let uses = owners.map(|(owner, value)| (owner, references(value)));
    let uses: Vec<_> = uses.collect();
    for (owner, references) in &uses {
        for (member, target) in references {
            if let Some(at) = components.get_index_of(target) {
                new[at].uses.push((owner, member));
            }
        }
    }
    let pairs = trace(&old, &new).earlier.into_iter().zip(&new);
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
    let mut all = IndexMap::new();
    for table in ["schemas", "responses", "requestBodies", "parameters"] {
        for (key, value) in root["components"][table].as_object().into_iter().flatten() {
            all.insert(component_id(&format!("{table}/{key}")), value);
        }
    }
    all
}

fn component_id(pointer: &str) -> String {
    pointer.strip_prefix("schemas/").unwrap_or(pointer).into()
}

/// Each `$ref` and each entry of a discriminator's mapping in `value`: where it stands, and its target's id.
fn references(value: &Value) -> Vec<(String, String)> {
    let (mut found, mut pending) = (Vec::new(), vec![(value, "")]);
    while let Some((value, member)) = pending.pop() {
        match value {
            Value::String(text) => found.extend(
                text.strip_prefix("#/components/")
                    .map(|target| (member.into(), component_id(target))),
            ),
            Value::Array(items) => pending.extend(items.iter().map(|item| (item, ANY_BRANCH))),
            Value::Object(object) => pending.extend(object.iter().map(|(key, inner)| {
                let is_step =
                    ["$ref", "items", "schema", "content"].contains(&&key[..]) || key.contains('/');
                (inner, if is_step { member } else { key })
            })),
            _ => {}
        }
    }
    found
}
