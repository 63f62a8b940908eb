//! Finding what the settings are about in a document that may have new ids, paths and hashes.
//!
//! It looks at the document as it was written, since the profile's corrections come before parsing.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Value;

use super::predecessors;
use crate::config::{Layers, Renames, Subject, Subjects, find_whole, json_path};
use crate::diagnostic::Diagnostic;
use crate::document::Key;
use crate::embedded;
use crate::lock::Lock;
use crate::model::reachable;

#[cfg(test)]
mod tests;

const SCHEMAS: &str = "#/components/schemas/";

struct Endpoint<'a> {
    route: String,
    id: Option<&'a str>,
    value: &'a Value,
}

impl Endpoint<'_> {
    fn identity(&self) -> (&str, Option<&str>) {
        (&self.route, self.id)
    }

    /// What settings can call it.
    fn name(&self) -> String {
        self.id.unwrap_or(&self.route).into()
    }

    fn tags(&self) -> impl Iterator<Item = &str> {
        let tags = self.value["tags"].as_array().into_iter().flatten();
        tags.filter_map(Value::as_str)
    }
}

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
        if today.iter().all(|it| it.id != Some(id)) {
            renames.ids.insert(id.into(), endpoint.name());
        }
        if let Some(old) = subjects.operations.get(id).map(|it| &it.route)
            && *old != endpoint.route
        {
            match today.iter().find(|it| it.route == *old) {
                Some(twin) => renames.twins.push((id.into(), twin.name())),
                None => drop(renames.routes.insert(old.clone(), endpoint.route.clone())),
            }
        }
    }
    renames.schemas = find_schemas(root, subjects, &found);

    // The profile serves partial documents too. A subject is missed only if the document has most of
    // its product, or if the last run had it.
    let mut sizes = HashMap::<_, usize>::new();
    for tag in today.iter().flat_map(Endpoint::tags) {
        *sizes.entry(tag).or_default() += 1;
    }
    let size = |id: &str| {
        let product = subjects.operations.get(id)?.product.as_ref()?;
        Some((*sizes.get(&product[..])?, *subjects.products.get(product)?))
    };
    let is_expected = |id: &str| size(id).is_some_and(|(now, then)| 2 * now > then);
    let current = lock.operations.values().filter(|it| it.is_current);
    let last_run: HashSet<_> = current.filter_map(|it| it.setting_id()).collect();
    let mut warn = |place: String, what: String| {
        let message = format!(
            "the document no longer has {what}, so what the profile says of it is not applied"
        );
        warnings.push(Diagnostic::new("infobip/subjects.toml", place, message));
    };
    // Or if a new operation of its product has a schema by the name of the one that only it had.
    let known: HashSet<_> = found.values().map(|it| &it.route).collect();
    let may_have_moved = |subject: &Subject| {
        let Some((product, key)) = subject.product.as_ref().zip(subject.schema.as_ref()) else {
            return false;
        };
        let new = today
            .iter()
            .filter(|it| !known.contains(&it.route) && it.tags().any(|it| it == product));
        let mut keys = new
            .flat_map(|it| references(it.value))
            .filter_map(|it| it.strip_prefix(SCHEMAS));
        keys.any(|it| Key::of(it).bare == Key::of(key).bare)
    };
    for (id, subject) in &subjects.operations {
        if !found.contains_key(&id[..])
            && (is_expected(id)
                || (last_run.contains(&id[..]) && size(id).is_some())
                || may_have_moved(subject))
            && mentions_operation(id, &subject.route)
        {
            let what = format!("this operation, by its id or as `{}`", subject.route);
            warn(format!("operations.{id:?}"), what);
        }
    }
    for (key, ids) in &subjects.schemas {
        let is_found = has_schema(root, key) || renames.schemas.contains_key(key);
        if !is_found
            && !subjects.unpublished.contains(key)
            && let Some(id) = ids.iter().find(|id| is_expected(id))
            && mentions(key)
        {
            warn(
                format!("schemas.{key:?}"),
                format!("a `{}` under `{id}`", Key::of(key).bare),
            );
        }
    }
    renames
}

/// Today's endpoint for each id that the settings use. It is known by that id or its route, else by
/// those that it had in the last run, else by a schema that only it referred to.
fn find_operations<'a>(
    today: &'a [Endpoint],
    layers: &'a Layers,
    lock: &'a Lock,
) -> BTreeMap<&'a str, &'a Endpoint<'a>> {
    let subjects = &layers.subjects.operations;
    let written = subjects
        .iter()
        .map(|(id, it)| (Some(&id[..]), (&it.route[..], Some(&id[..]))));
    let locked = lock
        .operations
        .iter()
        .map(|(key, it)| (it.setting_id(), (&key[..], it.id.as_deref())));
    let is_used = |id: &&str| subjects.contains_key(*id) || layers.has_own_key(id);

    let mut found = BTreeMap::new();
    for earlier in [written.collect::<Vec<_>>(), locked.collect::<Vec<_>>()] {
        let positions = predecessors(
            earlier.iter().map(|it| it.1),
            today.iter().map(Endpoint::identity),
        );
        for (endpoint, position) in today.iter().zip(positions) {
            if let Some(id) = position.and_then(|at| earlier[at].0).filter(is_used) {
                found.entry(id).or_insert(endpoint);
            }
        }
    }

    let known: HashSet<_> = found.values().map(|it| &it.route).collect();
    let mut unknown = None;
    for (id, subject) in subjects {
        let (Some(key), false) = (&subject.schema, found.contains_key(&id[..])) else {
            continue;
        };
        let unknown = unknown.get_or_insert_with(|| {
            let rest = today.iter().filter(|it| !known.contains(&it.route));
            rest.map(|it| (it, references(it.value)))
                .collect::<Vec<_>>()
        });
        let (reference, method) = (format!("{SCHEMAS}{key}"), subject.route.split(' ').next());
        let mut users = unknown.iter().filter(|it| it.1.contains(&&reference[..]));
        if let (Some((only, _)), None) = (users.next(), users.next())
            && only.route.split(' ').next() == method
        {
            found.insert(id, only);
        }
    }
    found
}

/// The new key of each schema whose hash has changed. It is the one of its name that its operation
/// leads to, or else the one under the hash that its neighbours moved to, or else the only one of a
/// name that was unique.
fn find_schemas(
    root: &Value,
    subjects: &Subjects,
    operations: &BTreeMap<&str, &Endpoint>,
) -> BTreeMap<String, String> {
    let mut missing = Vec::from_iter(&subjects.schemas);
    missing.retain(|(key, _)| !has_schema(root, key));
    // A new key goes into JSONPath, so its hash must be all that differs.
    let is_new = |key: &str| has_schema(root, key) && !subjects.schemas.contains_key(key);
    let (mut found, mut hashes, mut reached) = (BTreeMap::new(), HashMap::new(), HashMap::new());
    for (key, id) in missing
        .iter()
        .flat_map(|&(key, ids)| ids.iter().map(move |id| (key, id)))
    {
        let Some(endpoint) = operations.get(&id[..]) else {
            continue;
        };
        let by_name = reached
            .entry(id)
            .or_insert_with(|| schemas_by_name(root, endpoint));
        if let Some(&[new]) = by_name.get(&Key::of(key).bare).map(Vec::as_slice)
            && is_new(new)
        {
            hashes
                .entry(Key::of(key).namespace)
                .or_insert(Key::of(new).namespace);
            found.insert(key.clone(), new.to_owned());
        }
    }
    for (key, _) in missing {
        let hash = hashes.get(&Key::of(key).namespace).cloned().flatten();
        let new = hash.map(|hash| format!("{hash}{}", Key::of(key).bare));
        let namesake = || {
            let keys = root["components"]["schemas"].as_object()?.keys();
            let name = key.strip_prefix(&Key::of(key).namespace?)?;
            let mut alike = keys.filter(|it| {
                Key::of(it)
                    .namespace
                    .is_some_and(|hash| it.strip_prefix(&hash) == Some(name))
            });
            alike.next().filter(|_| alike.next().is_none()).cloned()
        };
        let new = new.or_else(|| subjects.unique.contains(key).then(namesake)?);
        if let Some(new) = new.filter(|new| is_new(new)) {
            found.entry(key.clone()).or_insert(new);
        }
    }
    found
}

fn endpoints(root: &Value) -> Vec<Endpoint<'_>> {
    let items = ["paths", "webhooks"].map(|key| root[key].as_object());
    let mut all = Vec::new();
    for (path, item) in items.into_iter().flatten().flatten() {
        for (method, value) in item.as_object().into_iter().flatten() {
            if value.is_object() && !method.starts_with("x-") {
                let route = format!("{} {path}", method.to_uppercase());
                all.push(Endpoint {
                    route,
                    id: value["operationId"].as_str(),
                    value,
                });
            }
        }
    }
    all
}

fn has_schema(root: &Value, key: &str) -> bool {
    root["components"]["schemas"].get(key).is_some()
}

/// The targets of each `$ref` and each discriminator's mapping in `value`.
fn references(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) if text.starts_with("#/components/") => vec![text],
        Value::Array(items) => items.iter().flat_map(references).collect(),
        Value::Object(object) => object.values().flat_map(references).collect(),
        _ => Vec::new(),
    }
}

/// The keys of all the schemas that `endpoint` leads to, by their names.
fn schemas_by_name<'a>(root: &'a Value, endpoint: &Endpoint<'a>) -> HashMap<String, Vec<&'a str>> {
    let next = |reference: &str| root.pointer(&reference[1..]).map_or(Vec::new(), references);
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for reference in reachable(references(endpoint.value), next) {
        if let Some(key) = reference.strip_prefix(SCHEMAS) {
            by_name.entry(Key::of(key).bare).or_default().push(key);
        }
    }
    // `ApiException` beside `<hash>.ApiException` is another schema, not the same without its hash.
    for keys in by_name.values_mut().filter(|it| it.len() > 1) {
        keys.retain(|key| Key::of(key).namespace.is_some());
    }
    by_name
}

fn mentions(word: &str) -> bool {
    let mut files =
        embedded::profile().filter(|(path, _)| !path.ends_with(".rs") && *path != "subjects.toml");
    files.any(|(_, text)| find_whole(text, word).is_some())
}

fn mentions_operation(id: &str, route: &str) -> bool {
    let origin = format!("\"{route} ");
    mentions(id)
        || embedded::profile()
            .any(|(_, text)| text.contains(&json_path(route)) || text.contains(&origin))
}
