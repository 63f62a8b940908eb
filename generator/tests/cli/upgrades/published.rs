//! Infobip's own document.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use infobip_codegen::{Inputs, generate};
use serde_json::Value;

use super::assert_same_files;
use super::diff::lines;
use super::document::{shuffle, shuffle_all, with_other_hashes};
use crate::reference::{PUBLISHED, shared};
use crate::{BINARY, Desk};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn published() -> String {
    fs::read_to_string(shared(PUBLISHED)).unwrap()
}

#[track_caller]
fn diff(arguments: &[&str], status: i32) -> Value {
    let mut command = std::process::Command::new(BINARY);
    command
        .current_dir(root())
        .args(["diff", "--format", "json"]);
    let output = command.args(arguments).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{printed}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn diff_finds_the_change_to_audiences() {
    let report = diff(
        &[
            "../shared/infobip/products/messenger.json",
            "spec/openapi.yaml",
        ],
        1,
    );
    let mut changes = lines(&report);
    changes
        .retain(|line| line.to_lowercase().contains("audience") && !line.contains("_in_batches"));
    assert_eq!(
        changes,
        [
            "messenger().remove_audience_user removed (`DELETE /messenger/1/audiences/{audienceId}/users/{hashedPhoneNumber}`) [code, requests]",
            "messenger::AudienceUsersRequest.data type changed from `Vec<String>` to `Vec<messenger::AudienceUser>` [code, requests]",
            "messenger().remove_audience_users added (`DELETE /messenger/1/audiences/{audienceId}/users`)",
        ]
    );
}

#[test]
#[ignore = "needs ../shared"]
fn the_checked_in_spec_is_the_published_one_but_for_rare_options() {
    let overlay = "../shared/infobip/audience-update.overlay.yaml";
    let report = diff(
        &[
            shared(PUBLISHED).to_str().unwrap(),
            "spec/openapi.yaml",
            "--shared-only",
            "--old-overlay",
            overlay,
        ],
        1,
    );
    let mut changes = lines(&report);
    let is_left_out = |line: &str| {
        let places = [
            "email::",
            "whatsapp::Inbound",
            "whatsapp::Template",
            "two_fa().",
        ];
        line.contains(" removed") && places.iter().any(|it| line.starts_with(it))
    };
    changes.retain(|line| !is_left_out(line) && !line.ends_with("`application/xml`: removed"));
    assert_eq!(changes, [""; 0]);
    assert_eq!(report["compared"], 30);
}

#[test]
#[ignore = "needs Infobip's document"]
fn exhaustive_diff_finds_only_the_order_when_all_is_reordered() {
    let (desk, mut document) = (Desk::new(), published().parse::<Value>().unwrap());
    // The profile's corrections find some branches and parameters by their position.
    desk.write(
        "config.toml",
        "[document]\nproduct_tag = { key = 'x-type', value = 'product' }",
    );
    shuffle_all(&mut document, &mut Rng::with_seed(1));
    desk.write("shuffled.json", &document.to_string());
    let [shuffled, config] =
        ["shuffled.json", "config.toml"].map(|it| desk.path(it).display().to_string());
    let report = diff(
        &[
            shared(PUBLISHED).to_str().unwrap(),
            &shuffled,
            "--config",
            &config,
        ],
        0,
    );
    let mut changes = lines(&report);
    // Code has parameters, members and the tests of a union's variants in the document's order.
    changes.retain(|line| !line.contains(" changed the order ") && !line.ends_with("told apart"));
    assert_eq!(changes, [""; 0]);
}

/// One test, since each run on the whole document takes seconds and all compare with the first.
#[test]
#[ignore = "needs Infobip's document"]
fn exhaustive_neither_order_nor_hashes_show_in_the_crate() {
    let desk = Desk::new();
    let run = |name: &str, text: &str, manifest: Option<&str>| {
        desk.write(name, text);
        let inputs = (manifest.map(|it| desk.path(it)).into_iter())
            .fold(Inputs::new(desk.path(name)), Inputs::manifest);
        generate(&inputs).unwrap().files
    };
    let first = run("first.json", &published(), None);
    desk.write("manifest.json", &first["manifest.json"]);
    assert_same_files(
        &first,
        &run("first.json", &published(), Some("manifest.json")),
    );

    let (mut document, rng) = (
        published().parse::<Value>().unwrap(),
        &mut Rng::with_seed(1),
    );
    for table in ["/paths", "/webhooks", "/components/schemas"] {
        shuffle(document.pointer_mut(table).unwrap(), rng);
    }
    let items = document["paths"].as_object_mut().unwrap().values_mut();
    items.for_each(|methods| shuffle(methods, rng));
    assert_same_files(&first, &run("shuffled.json", &document.to_string(), None));

    let rehashed = with_other_hashes(&published(), 1);
    for (path, text) in run("rehashed.json", &rehashed, None) {
        let code = text
            .lines()
            .filter(|it| path != "manifest.json" && it.trim_start().starts_with("pub "));
        for line in code.chain([path.as_str()]) {
            assert!(!has_hash(line), "{path}: {line}");
        }
    }

    let later = run("rehashed.json", &rehashed, Some("manifest.json"));
    let earlier: Value = with_other_hashes(&first["manifest.json"], 1)
        .parse()
        .unwrap();
    let later: Value = later["manifest.json"].parse().unwrap();
    let schemas = later["schemas"].as_object().unwrap();
    let renamed = schemas
        .iter()
        .filter(|(key, name)| earlier["schemas"].get(key).is_some_and(|it| it != *name));
    assert_eq!(renamed.collect::<Vec<_>>(), []);
    assert!(
        schemas
            .keys()
            .filter(|key| earlier["schemas"].get(key).is_some())
            .count()
            > 4500
    );
    for (key, entry) in earlier["operations"].as_object().unwrap() {
        assert_eq!(later["operations"][key]["method"], entry["method"]);
    }
}

/// Eight hex digits in a row, of which some are letters and some are not.
fn has_hash(text: &str) -> bool {
    let mut runs = text.split(|c: char| !c.is_ascii_hexdigit());
    runs.any(|run| {
        let digits = run.matches(|c: char| c.is_ascii_digit()).count();
        run.len() >= 8 && (3..run.len()).contains(&digits)
    })
}
