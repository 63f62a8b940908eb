//! Keeps `subjects.toml` in step with the profile.

use std::collections::{BTreeSet, VecDeque};
use std::path::Path;
use std::{env, fs};

use super::*;
use crate::config::{Subject, json_path};
use crate::embedded;
use crate::testing::reference::{PUBLISHED, shared};

const HEADER: &str = "\
# How to recognise what the profile mentions in a document with new ids, paths, hashes or names.
# Do not edit it; docs/corrections.md says how to write it again.
";

/// The profile's settings and overlays.
struct Profile {
    text: String,
    words: HashSet<String>,
}

impl Profile {
    fn read() -> Self {
        let files = embedded::profile()
            .filter(|(path, _)| !path.ends_with(".rs") && *path != "subjects.toml");
        let text = files.map(|(_, text)| text).collect::<Vec<_>>().join("\n");
        // An id can be a part of a dotted key in TOML, and a schema's key has a dot of its own.
        let keys = text.split(|c| !is_in_key(c));
        let words = keys
            .flat_map(|key| key.split('.').chain([key]))
            .map(String::from)
            .collect();
        Self { text, words }
    }

    fn mentions(&self, endpoint: &Endpoint) -> bool {
        let route = &endpoint.route;
        self.words.contains(&endpoint.name())
            || self.text.contains(&json_path(route))
            || self.text.contains(&format!("\"{route} "))
    }
}

/// For each component that these endpoints lead to, its nearest use.
fn nearest_uses(root: &Value, endpoints: &[&Endpoint]) -> IndexMap<String, (String, String)> {
    let (components, mut found) = (components(root), IndexMap::new());
    let mut pending: VecDeque<_> = endpoints
        .iter()
        .map(|endpoint| (endpoint.name(), endpoint.value))
        .collect();
    while let Some((owner, value)) = pending.pop_front() {
        let mut references = references(value);
        // A use that has a name can be followed through a rename, so it is preferred.
        references.sort_by_key(|(member, _)| member == ANY_BRANCH);
        for (member, target) in references {
            if let (Some(&value), false) = (components.get(&target), found.contains_key(&target)) {
                found.insert(target.clone(), (owner.clone(), member));
                pending.push_back((target, value));
            }
        }
    }
    found
}

/// `spec` is the checked-in document, which has a part of the published one and a few later operations.
fn subjects(published: &Value, spec: &Value) -> Subjects {
    let (mut subjects, profile) = (Subjects::default(), Profile::read());
    let [all, in_spec] = [published, spec].map(endpoints);
    let tags = published["tags"].as_array().unwrap().iter();
    let products = tags
        .filter(|tag| tag["x-type"] == "product")
        .map(|tag| tag["name"].as_str().unwrap());

    // A document may have only one product, so each has its own ways to the schemas.
    let mut parts = vec![(None, spec, in_spec.iter().collect::<Vec<_>>())];
    for product in products {
        let own: Vec<_> = all
            .iter()
            .filter(|endpoint| endpoint.tags().any(|tag| tag == product))
            .collect();
        if !own.is_empty() {
            subjects.products.insert(product.into(), own.len());
            // A program that only receives may have a document of the webhooks alone.
            let mut webhooks = own.clone();
            webhooks.retain(|endpoint| !endpoint.route.contains(" /"));
            parts.extend([own, webhooks].map(|part| (Some(product), published, part)));
        }
    }
    let [known, own] = [published, spec].map(components);
    let is_wanted =
        |key: &&String| Key::of(key).namespace.is_some() && profile.words.contains(*key);
    let wanted: BTreeSet<_> = known.keys().chain(own.keys()).filter(is_wanted).collect();
    let names: Vec<_> = known.keys().map(|key| Key::of(key).bare).collect();
    for &key in &wanted {
        let (subject, name) = (
            subjects.schemas.entry(key.clone()).or_default(),
            Key::of(key).bare,
        );
        subject.is_unique = names.iter().filter(|other| **other == name).count() == 1;
    }

    let direct: Vec<BTreeSet<_>> = (all.iter())
        .map(|endpoint| {
            references(endpoint.value)
                .into_iter()
                .map(|(_, target)| target)
                .collect()
        })
        .collect();
    let is_one_operation_s = |key: &String| {
        !key.contains('/') && direct.iter().filter(|own| own.contains(key)).count() == 1
    };
    let reached = nearest_uses(published, &all.iter().collect::<Vec<_>>());
    let mut unanchored: HashSet<_> = wanted.iter().map(|key| Key::of(key).namespace).collect();
    for (product, root, mut endpoints) in parts {
        // Those that are listed anyway come first, so that the file stays short.
        endpoints.sort_by_cached_key(|endpoint| !profile.mentions(endpoint));
        let (uses, mut on_the_way) = (nearest_uses(root, &endpoints), HashSet::new());
        for key in uses.keys() {
            // A schema that no operation leads to can only move with its hash, so each hash needs a way.
            let is_anchor = product.is_some() && unanchored.remove(&Key::of(key).namespace);
            if !is_anchor && !wanted.contains(key) {
                continue;
            }
            let mut id = key;
            while let Some(used_at) = uses.get(id) {
                subjects
                    .schemas
                    .entry(id.clone())
                    .or_default()
                    .uses
                    .insert(used_at.clone());
                id = &used_at.0;
            }
            on_the_way.insert(id);
            let hash = Key::of(key).namespace;
            let neighbours = wanted.iter().filter(|other| {
                is_anchor && !uses.contains_key(**other) && Key::of(other).namespace == hash
            });
            let neighbours = neighbours
                .filter(|other| known.contains_key(**other) && !reached.contains_key(**other));
            for due in wanted.get(key).into_iter().chain(neighbours) {
                subjects
                    .schemas
                    .get_mut(*due)
                    .unwrap()
                    .products
                    .extend(product.map(String::from));
            }
        }
        for endpoint in endpoints {
            let (id, is_mentioned) = (endpoint.name(), profile.mentions(endpoint));
            let product = product.filter(|_| is_mentioned).map(String::from);
            let mut schemas = references(endpoint.value)
                .into_iter()
                .map(|(_, target)| target)
                .collect::<BTreeSet<_>>()
                .into_iter();
            let schema = schemas
                .find(is_one_operation_s)
                .filter(|_| product.is_some() && profile.words.contains(&id));
            if is_mentioned || on_the_way.contains(&id) {
                let route = endpoint.route.clone();
                subjects.operations.insert(
                    id,
                    Subject {
                        route,
                        product,
                        schema,
                    },
                );
            }
        }
    }
    subjects
}

#[test]
#[ignore = "needs Infobip's document"]
fn the_subjects_are_those_that_the_profile_mentions() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    let [published, spec] = [shared(PUBLISHED), top.join("../spec/openapi.yaml")]
        .map(|file| crate::document::read(&file).unwrap());
    let mut text = HEADER.to_owned();
    for (name, table) in toml::Table::try_from(subjects(published.root(), spec.root())).unwrap() {
        text += &format!("\n[{name}]\n");
        for (key, value) in table.as_table().unwrap() {
            let mut value = value.clone();
            if let Some(fields) = value.as_table_mut() {
                fields.retain(|_, field| {
                    field.as_bool() != Some(false)
                        && field.as_array().is_none_or(|list| !list.is_empty())
                });
            }
            text += &format!("{key:?} = {value}\n");
        }
    }
    let file = top.join("infobip/subjects.toml");
    if env::var_os("UPDATE_SUBJECTS").is_some() {
        fs::write(&file, &text).unwrap();
    }
    let is_fresh = fs::read_to_string(file).unwrap() == text;
    assert!(
        is_fresh,
        "subjects.toml is stale; run this test with UPDATE_SUBJECTS=1"
    );
}
