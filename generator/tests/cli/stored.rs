//! What a user stored with release 584671c opens whole.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{Desk, assert_has};

/// Each value of `old` that `new` lacks or has otherwise, by its pointer.
fn losses(old: &Value, new: &Value, pointer: &str) -> Vec<String> {
    match old.as_object() {
        Some(object) => (object.iter())
            .flat_map(|(key, old)| losses(old, &new[key], &format!("{pointer}/{key}")))
            .collect(),
        None => Vec::from_iter((old != new).then(|| format!("{pointer}: {old} is now {new}"))),
    }
}

#[test]
fn the_manifest_the_configuration_and_the_overlay_of_the_release_open_whole() {
    let desk = Desk::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/584671c");
    let stored = |name| fs::read_to_string(fixtures.join(name)).unwrap();
    desk.write("spec/openapi.yaml", &stored("openapi.yaml"));
    desk.write("config.toml", &stored("config.toml"));
    desk.write("overlay.yaml", &stored("overlay.yaml"));
    desk.write("generated/manifest.json", &stored("manifest.json"));
    assert_has(
        &desk.run("codegen --config config.toml", 0),
        &["0 warnings"],
    );

    let old: Value = stored("manifest.json").parse().unwrap();
    assert_eq!(losses(&old["lock"], &desk.manifest()["lock"], ""), [""; 0]);
    assert_has(
        &desk.files("generated").into_values().collect::<String>(),
        &[
            "version = \"0.4.0\"",
            "env_prefix: \"ACME\"",
            "pub fn erase(",
            "pub mod audiences;",
            "pub struct Failure",
            "\"nickname\", Secret",
            "limit: 50,",
            "first: Some(2)",
        ],
    );
}
