//! Taking a new document: what `diff` says of it, and which names last.

mod choosing;
mod diff;
mod document;
mod edits;
mod guarantees;
mod names;
mod pairs;
mod published;
mod rounds;
mod silence;
mod spellings;
mod surface;

use std::collections::{BTreeMap, BTreeSet};

use infobip_codegen::{Inputs, generate};
use serde_json::Value;

use crate::Desk;

const CONFIG: &str = include_str!("../../fixtures/shop/config.toml");

/// The shop's document, and a crate that is generated from it time and again.
struct Shop {
    desk: Desk,
    document: Value,
}

impl Shop {
    fn new() -> Self {
        let (desk, document) = (Desk::new(), document::shop());
        desk.write("config.toml", CONFIG);
        Self { desk, document }
    }

    fn edit(&mut self, script: &str) -> &mut Self {
        document::edit(&mut self.document, script);
        self
    }

    fn inputs(&self) -> Inputs {
        self.desk.write("shop.json", &self.document.to_string());
        let inputs = Inputs::new(self.desk.path("shop.json")).config(self.desk.path("config.toml"));
        match self.desk.path("manifest.json") {
            manifest if manifest.exists() => inputs.manifest(manifest),
            _ => inputs,
        }
    }

    /// Keeps the manifest for the next time, and asserts that a second run would change nothing.
    #[track_caller]
    fn generate(&self) -> Crate {
        let files = generate(&self.inputs()).unwrap().files;
        self.desk.write("manifest.json", &files["manifest.json"]);
        assert_same_files(&files, &generate(&self.inputs()).unwrap().files);
        Crate {
            manifest: serde_json::from_str(&files["manifest.json"]).unwrap(),
            surface: surface::of(&files),
            files,
        }
    }
}

struct Crate {
    files: BTreeMap<String, String>,
    manifest: Value,
    surface: BTreeSet<String>,
}

impl Crate {
    fn schema(&self, key: &str) -> &str {
        self.manifest["schemas"][document::expand(key)]
            .as_str()
            .unwrap()
    }

    fn method(&self, key: &str) -> &str {
        self.manifest["operations"][key]["method"].as_str().unwrap()
    }

    /// Each must be the start of a line of the surface.
    #[track_caller]
    fn assert_has(&self, starts: &[&str]) {
        for start in starts {
            let is_there = self.surface.iter().any(|line| line.starts_with(start));
            assert!(is_there, "`{start}` is not in {:#?}", self.surface);
        }
    }

    #[track_caller]
    fn assert_keeps(&self, earlier: &Self) {
        let lost: Vec<_> = earlier.surface.difference(&self.surface).collect();
        assert!(lost.is_empty(), "lost {lost:#?}");
    }
}

#[track_caller]
fn assert_same_files(first: &BTreeMap<String, String>, second: &BTreeMap<String, String>) {
    assert_eq!(
        first.keys().collect::<Vec<_>>(),
        second.keys().collect::<Vec<_>>()
    );
    for (path, text) in first.iter().filter(|(path, text)| **text != second[*path]) {
        let diff = similar::TextDiff::from_lines(text, &second[path]);
        let diff = diff.unified_diff().to_string();
        assert_eq!(
            diff.lines().take(60).collect::<Vec<_>>().join("\n"),
            "",
            "{path}"
        );
    }
}
