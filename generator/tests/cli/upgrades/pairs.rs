//! Pairs of documents that say much the same in other words: small ones, and vendors' real revisions.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::diff::lines;
use crate::reference::shared;
use crate::{BINARY, Desk};

fn diff(desk: &Desk, old: &Path, new: &Path, options: &[&str]) -> String {
    let output = desk
        .command(BINARY)
        .arg("diff")
        .args([old, new])
        .args(options)
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap() + &String::from_utf8_lossy(&output.stderr)
}

fn changes(desk: &Desk, old: &Path, new: &Path, options: &[&str]) -> Vec<String> {
    let printed = diff(desk, old, new, &[options, &["--format=json"]].concat());
    let mut values = serde_json::Deserializer::from_str(&printed).into_iter::<Value>();
    lines(&values.next().unwrap().expect(&printed))
}

/// Returns the manifest.
fn generate(desk: &Desk, document: &Path) -> Value {
    let mut command = desk.command(BINARY);
    assert!(
        command
            .args(["codegen", "--out=sdk", "--spec"])
            .arg(document)
            .output()
            .unwrap()
            .status
            .success()
    );
    desk.read("sdk/manifest.json").parse().unwrap()
}

fn small(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/upgrades/{name}.json"))
}

#[test]
fn no_small_pair_breaks_anything() {
    for (name, expected) in [
        ("tag", &[][..]),
        ("enum", &[]),
        ("format", &[]),
        (
            "extract",
            &[
                "loaves::LoafBoxSize changed the file that it is in",
                "loaves::LoafSize changed the file that it is in",
            ],
        ),
        ("nullable", &["loaves::Loaf.sliced is now nullable"]),
        (
            "rename",
            &["loaves::Crust keeps its name; the document's `Crust` is now `Rind`"],
        ),
        (
            "alias",
            &[
                "loaves::AnySize added",
                "loaves::Loaf.box_size added (optional, `loaves::Size`)",
                "loaves::Size::Huge added (`huge`)",
            ],
        ),
        (
            "union",
            &[
                "loaves::Paper.printed_at added (required, `String`)",
                "loaves::Receipt changed the way in which its variants are told apart",
            ],
        ),
    ] {
        let [old, new] = [1, 2].map(|version| small(&format!("{name}-{version}")));
        assert_eq!(changes(&Desk::new(), &old, &new, &[]), expected, "{name}");
    }
}

#[test]
fn a_module_and_its_feature_stay_through_any_renaming_of_their_tag() {
    let desk = Desk::new();
    let first = generate(&desk, &small("tag-1"));
    let features = desk.read("sdk/Cargo.toml");
    for name in ["tag-2", "tag-capital", "tag-1"] {
        let later = generate(&desk, &small(name));
        for key in ["schemas", "operations"] {
            assert_eq!(later[key], first[key], "{name}");
        }
        assert_eq!(desk.read("sdk/Cargo.toml"), features, "{name}");
    }
}

#[test]
fn a_new_operation_joins_the_others_of_its_renamed_tag() {
    let desk = Desk::new();
    let first = generate(&desk, &small("tag-1"));
    let mut document: Value = fs::read_to_string(small("tag-2")).unwrap().parse().unwrap();
    let paths = document["paths"].as_object_mut().unwrap();
    let item = paths.values().next().unwrap().as_object().unwrap();
    let tags = item
        .values()
        .find_map(|operation| operation.get("tags"))
        .unwrap()
        .clone();
    paths.insert(
        "/new".into(),
        serde_json::json!({"get": {"tags": tags, "responses": {}}}),
    );
    desk.write("new.json", &document.to_string());
    let later = generate(&desk, &desk.path("new.json"));
    assert_eq!(later["lock"]["modules"], first["lock"]["modules"]);
    assert!(later["operations"]["GET /new"].is_object());
}

#[test]
fn the_guide_s_report_is_the_real_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let spec = root.join("spec/openapi.yaml");
    let overlay = small("spec").with_extension("overlay.yaml");
    let report = diff(
        &Desk::new(),
        &spec,
        &spec,
        &["--new-overlay", overlay.to_str().unwrap()],
    );
    let guide = fs::read_to_string(root.join("docs/upgrading.md")).unwrap();
    assert!(guide.contains(&format!("```text\n{report}```")), "{report}");
}

/// Each number counts changes that the vendor made to its API.
#[test]
#[ignore = "needs ../shared"]
fn real_upgrades_break_only_what_the_api_broke_and_have_short_reports() {
    for (vendor, extension, breaks) in [
        ("discord", "json", &[0][..]),
        ("figma", "yaml", &[0, 0]),
        ("infobip-whatsapp", "json", &[2]),
        ("mistral", "yaml", &[0, 15]),
        ("qdrant-enum", "json", &[0]),
        ("qdrant-tags", "json", &[9]),
    ] {
        let desk = Desk::new();
        let version = |number: usize| shared(&format!("history/{vendor}/{number}.{extension}"));
        for (index, breaks) in breaks.iter().enumerate() {
            let (old, new) = (version(index + 1), version(index + 2));
            // The crate has been through every earlier version.
            let manifest = (index > 0).then_some("--manifest=sdk/manifest.json");
            if manifest.is_some() {
                generate(&desk, &version(index));
                generate(&desk, &old);
            }
            let report = diff(&desk, &old, &new, manifest.as_slice());
            let verdict = report.lines().next().unwrap();
            let is_right = verdict.contains(&format!(", {breaks} breaking"))
                || (*breaks == 0 && verdict.starts_with("No changes"));
            assert!(
                is_right && report.lines().count() <= 150,
                "{vendor}: {report}"
            );
        }
    }
}
