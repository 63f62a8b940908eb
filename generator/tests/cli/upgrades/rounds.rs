//! Many rounds of compatible edits. The workspace's suite compiles a program against a few.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::Value;

use super::{Crate, Shop, edits};

/// `UPGRADE_SEEDS=500` tries more.
const SEEDS: u64 = 12;
const VERSIONS: usize = 4;
const EDITS_PER_VERSION: usize = 5;

#[test]
fn compatible_edits_keep_all_that_a_program_can_name() {
    let seeds = std::env::var("UPGRADE_SEEDS").map_or(SEEDS, |it| it.parse().unwrap());
    let kinds: BTreeSet<_> = (0..seeds).flat_map(versions).collect();
    assert_eq!(kinds.len(), 15, "only {kinds:?} were tried");
}

/// Returns the kinds of edit that it made.
fn versions(seed: u64) -> Vec<&'static str> {
    let (mut shop, mut rng, mut kinds) = (Shop::new(), Rng::with_seed(seed), Vec::new());
    let mut earlier = shop.generate();
    for _ in 0..VERSIONS {
        shop.desk.write("old.json", &shop.document.to_string());
        kinds.extend((0..EDITS_PER_VERSION).map(|_| edits::apply(&mut shop.document, &mut rng)));
        let context = format!("seed {seed} after {kinds:?}");

        shop.desk.write("new.json", &shop.document.to_string());
        let arguments = "diff old.json new.json --config config.toml --manifest manifest.json";
        let output = shop
            .desk
            .command(crate::BINARY)
            .args(arguments.split(' '))
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("on both sides"), "{context}");
        // A limit that is loosened on one twin is no longer checked for the other.
        let mut breaking = report.lines().filter(|it| it.starts_with("  breaking"));
        assert!(
            breaking.all(|it| it.ends_with("one of its schemas asks [safeguards]")),
            "{context}:\n{report}"
        );

        let later = shop.generate();
        let (before, after) = (usable(&earlier), usable(&later));
        let lost: Vec<_> = before.difference(&after).collect();
        assert!(lost.is_empty(), "{context}: lost {lost:#?}");
        let (before, after) = (listed(&earlier.manifest), listed(&later.manifest));
        let moved: Vec<_> = before
            .iter()
            .filter(|(key, it)| after.get(*key) != Some(it))
            .collect();
        assert!(moved.is_empty(), "{context}: moved {moved:#?}");
        earlier = later;
    }
    kinds
}

/// The surface, without what a caller cannot tell: the name of a path's placeholder.
fn usable(krate: &Crate) -> BTreeSet<String> {
    let lines = krate.surface.iter();
    lines.map(|line| line.replace("_key", "")).collect()
}

/// The Rust names in a manifest's operations, by method and role.
fn listed(manifest: &Value) -> BTreeMap<String, &Value> {
    let mut names = BTreeMap::new();
    for entry in manifest["operations"].as_object().unwrap().values() {
        let responses = entry["responses"].as_object().unwrap().iter();
        let roles = entry
            .as_object()
            .unwrap()
            .iter()
            .filter(|(key, _)| *key != "responses");
        names.extend(
            roles
                .chain(responses)
                .map(|(role, it)| (format!("{} {role}", entry["method"]), it)),
        );
    }
    names
}

/// Else the rounds would pass whether or not the lock does anything.
#[test]
fn without_the_lock_the_same_edits_do_take_names() {
    let first = usable(&Shop::new().generate());
    let loses_names = |seed| {
        let (mut shop, mut rng) = (Shop::new(), Rng::with_seed(seed));
        for _ in 0..VERSIONS * EDITS_PER_VERSION {
            edits::apply(&mut shop.document, &mut rng);
        }
        !first.is_subset(&usable(&shop.generate()))
    };
    assert!((0..2).all(loses_names));
}
