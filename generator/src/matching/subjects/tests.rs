//! Keeps `subjects.toml` in step with the profile.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use super::*;
use crate::config::Subject;
use crate::testing::reference::{PUBLISHED, shared};

const HEADER: &str = "\
# How to recognise what the profile mentions in a document with new ids, paths or hashes.
# Do not edit it; docs/corrections.md says how to write it again.
";

/// The first names that `names.better` has pins for, with their product's tag, as mere letters.
fn pinned_names() -> Vec<(String, String)> {
    let file: toml::Table = include_str!("../../../infobip/names.toml").parse().unwrap();
    let products = file["names"]["better"].as_table().unwrap().iter();
    let names = products.flat_map(|(tag, pins)| {
        let firsts = pins.as_table().unwrap().keys();
        firsts.map(|first| (tag.clone(), letters(first)))
    });
    names.collect()
}

fn letters(name: &str) -> String {
    name.to_lowercase().replace(['-', '_'], "")
}

/// `spec` is the checked-in document, which has a part of the published one and a few later operations.
fn subjects(published: &Value, spec: &Value) -> Subjects {
    let (mut subjects, all) = (Subjects::default(), endpoints(published));
    let tags = published["tags"].as_array().unwrap().iter();
    let products: Vec<_> = tags
        .filter(|it| it["x-type"] == "product")
        .map(|it| &it["name"])
        .collect();
    let product_of = |it: &Endpoint| {
        let tag = it.tags().find(|tag| products.iter().any(|it| it == tag));
        tag.map(String::from)
    };
    for product in all.iter().filter_map(product_of) {
        *subjects.products.entry(product).or_default() += 1;
    }
    let keys = [published, spec].map(|it| it["components"]["schemas"].as_object().unwrap().keys());
    let is_wanted = |key: &&String| Key::of(key).namespace.is_some() && mentions(key);
    let wanted: BTreeSet<_> = keys
        .into_iter()
        .flatten()
        .filter(is_wanted)
        .map(|it| &it[..])
        .collect();
    let hashes: HashSet<_> = wanted.iter().map(|it| Key::of(it).namespace).collect();
    let direct: Vec<_> = all.iter().map(|it| references(it.value)).collect();
    let is_one_operation_s = |it: &&str| direct.iter().filter(|own| own.contains(it)).count() == 1;

    // Those that are listed anyway come first, so that the file stays short.
    let (in_spec, mut rest) = (endpoints(spec), Vec::from_iter(&all));
    rest.sort_by_cached_key(|it| !mentions_operation(&it.name(), &it.route));
    let order = in_spec
        .iter()
        .map(|it| (spec, it))
        .chain(rest.into_iter().map(|it| (published, it)));
    let pinned = pinned_names();
    let (mut covered, mut by_hash) = (HashSet::new(), HashMap::new());
    for (root, endpoint) in order {
        let (id, route) = (endpoint.name(), endpoint.route.clone());
        let as_published = all.iter().find(|it| it.name() == id);
        let product = as_published.and_then(product_of);
        // The first names of its method and of the types that stand in it begin with its id.
        let stem = letters(&id);
        let is_pinned = |(tag, first): &(String, String)| {
            product.as_ref() == Some(tag) && first.starts_with(&stem)
        };
        let mut is_needed = mentions_operation(&id, &route) || pinned.iter().any(is_pinned);
        let by_name = BTreeMap::from_iter(schemas_by_name(root, endpoint));
        for key in by_name.values().filter(|it| it.len() == 1).map(|it| it[0]) {
            let hash = Key::of(key).namespace;
            let is_first_of_hash = hashes.contains(&hash) && !by_hash.contains_key(&hash);
            if (wanted.contains(key) || is_first_of_hash)
                && covered.insert((key, product_of(endpoint)))
            {
                by_hash.entry(hash).or_insert(id.clone());
                subjects
                    .schemas
                    .entry(key.into())
                    .or_default()
                    .push(id.clone());
                is_needed = true;
            }
        }
        let own = as_published
            .filter(|_| mentions(&id))
            .map(|it| references(it.value));
        let schema = own.into_iter().flatten().find(is_one_operation_s);
        let schema = schema
            .and_then(|it| it.strip_prefix(SCHEMAS))
            .map(Into::into);
        if is_needed {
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
    // No operation tells the others from their namesakes, so they move with their hash.
    for key in wanted {
        let ids = by_hash.get(&Key::of(key).namespace).cloned();
        subjects
            .schemas
            .entry(key.into())
            .or_insert(Vec::from_iter(ids));
    }
    let keys = subjects.schemas.keys().cloned();
    subjects.unpublished = keys.filter(|it| !has_schema(published, it)).collect();
    let names = published["components"]["schemas"]
        .as_object()
        .unwrap()
        .keys();
    let names: Vec<_> = names.map(|it| Key::of(it).bare).collect();
    let is_unique = |key: &&String| {
        let name = Key::of(key).bare;
        mentions(key) && names.iter().filter(|it| **it == name).count() == 1
    };
    subjects.unique = subjects.schemas.keys().filter(is_unique).cloned().collect();
    subjects
}

#[test]
#[ignore = "needs Infobip's document"]
fn the_subjects_are_those_that_the_profile_mentions() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    let [published, spec] = [shared(PUBLISHED), top.join("../spec/openapi.yaml")]
        .map(|it| crate::document::read(&it).unwrap());
    let subjects = subjects(published.root(), spec.root());
    let mut tables = toml::Table::try_from(&subjects).unwrap();
    let unpublished = tables.remove("unpublished").unwrap();
    tables.remove("unique");
    let unique: String = subjects
        .unique
        .iter()
        .map(|it| format!("    {it:?},\n"))
        .collect();
    let mut text = format!("{HEADER}\nunpublished = {unpublished}\nunique = [\n{unique}]\n");
    for (name, table) in tables {
        text += &format!("\n[{name}]\n");
        for (key, value) in table.as_table().unwrap() {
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
