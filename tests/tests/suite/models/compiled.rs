//! Small documents, compiled and run.
//!
//! Each crate compiles the runtime again. So every document is generated on its own, and its
//! modules are then moved into one crate.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use infobip_codegen::{Inputs, generate};
use infobip_tests::scratch::{Scratch, root};
use serde_json::{Map, Value, json};

use super::documents::{CRATE, manifest, own, read, save};
use super::samples::{Claim, Samples, body_examples};
use super::{random_schemas, random_values, tags};

struct Assembly {
    scratch: Scratch,
    modules: BTreeSet<String>,
    unions: Vec<tags::Union>,
}

impl Assembly {
    /// Adds a document's modules and returns its manifest. Untagged operations go in a module that
    /// is named after the file.
    fn add(&mut self, document: &Path) -> Value {
        let stem = document.file_stem().unwrap().to_str().unwrap();
        let module = stem.replace('-', "_");
        let settings = format!("version = 1\nnames.modules.api = {module:?}");
        let inputs = Inputs::new(document).config(save("module.toml", &settings));
        let generated = generate(&inputs.name(CRATE)).unwrap_or_else(|error| panic!("{error}"));
        for (path, text) in &generated.files {
            let folder = path.strip_prefix("src/").and_then(|it| it.split_once('/'));
            if let Some((module, _)) = folder.filter(|it| !["runtime", "common"].contains(&it.0)) {
                self.scratch.write(path, text);
                self.modules.insert(module.into());
                self.unions.extend(tags::unions_in(path, text));
            }
        }
        manifest(&generated)
    }

    fn finish(self) -> Scratch {
        let mut lib = self.scratch.generated.files["src/lib.rs"].clone();
        lib.extend(self.modules.iter().map(|name| format!("pub mod {name};\n")));
        self.scratch.write("src/lib.rs", &lib);
        tags::write(&self.scratch, &self.unions);
        self.scratch
    }
}

/// A struct for each way in which fields are grouped, and a very wide one.
fn widths() -> Value {
    let (mut properties, mut example) = (Map::new(), Map::new());
    for width in (1..=21).chain([1100]) {
        let keys = (0..width).map(|at| format!("field{at}"));
        let fields: Map<_, _> = keys
            .clone()
            .map(|key| (key, json!({"type": "string"})))
            .collect();
        let values: Map<_, _> = keys.map(|key| (key.clone(), key.into())).collect();
        properties.insert(format!("of{width}"), json!({"properties": fields}));
        example.insert(format!("of{width}"), values.into());
    }
    let media = json!({"schema": {"properties": properties}, "example": example});
    let reply = json!({"description": "All of them.", "content": {"application/json": media}});
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Widths", "version": "1"},
        "paths": {"/widths": {"get": {"responses": {"200": reply}}}},
    })
}

#[test]
fn cases_shapes_and_random_schemas_are_right_on_the_wire() {
    let (mut samples, mut replies) = (Samples::default(), Samples::default());
    // The modules that are moved in need a part of the runtime that this document does not.
    let inputs =
        Inputs::new(own("shapes.yaml")).config(save("parts.toml", "crate.parts = ['forms']"));
    let scratch = Scratch::generate("models", &inputs.name(CRATE));
    let (shapes, types) = (read(&own("shapes.yaml")), manifest(&scratch.generated));
    samples.add_listed(&shapes, &types);
    random_values::add_valid(&mut samples, &shapes, &types);

    let mut assembly = Assembly {
        modules: BTreeSet::new(),
        unions: tags::unions(&scratch.generated),
        scratch,
    };
    assembly.add(&own("lone-surrogates.yaml"));
    assembly.add(&own("many-tags-one-schema.yaml"));
    assembly.add(&own("pattern-dialects.yaml"));
    assembly.add(&own("readonly-sent-back.yaml"));
    assembly.add(&own("styles.yaml"));
    assembly.add(&own("messaging.yaml"));
    assembly.add(&own("replies.yaml"));

    let cases = fs::read_dir(root().join("tests/cases")).unwrap();
    let cases = cases.map(|case| case.unwrap().path());
    for case in cases.chain([save("widths.json", &widths().to_string())]) {
        let (document, types) = (read(&case), assembly.add(&case));
        let examples = body_examples(&document, &types);
        assert!(!examples.is_empty(), "{}", case.display());
        for it in examples {
            let limits = it.is_request.then_some(Claim::WithinLimits);
            let claims: Vec<_> = [Claim::Kept, Claim::Typed]
                .into_iter()
                .chain(limits)
                .collect();
            samples.add(&it.label, it.rust_type, it.value, &claims);
            replies.add(&it.label, it.rust_type, it.value, &[]);
        }
    }

    let random = random_schemas::document();
    let types = assembly.add(&save("random.json", &format!("{random:#}")));
    random_values::add_valid(&mut samples, &random, &types);
    random_values::add_judged(&mut samples, &random, &types);

    let scratch = assembly.finish().programs(&[
        "models/cases",
        "models/messaging",
        "models/mutations",
        "models/replies",
        "models/samples",
        "models/secrets",
        "models/sent",
        "models/shapes",
        "models/styles",
        "models/support",
        "models/tags",
    ]);
    samples.write(&scratch);
    replies.write_replies(&scratch);
    scratch.test().clippy().doc();
    // The examples compile, and no description has become a doctest.
    let doctests = scratch.doctest().cargo("test", &["--doc", "--", "--list"]);
    let listed = doctests
        .lines()
        .filter(|it| it.contains("descriptions_as_doctests"));
    assert_eq!(listed.count(), 1, "{doctests}");
}

#[test]
fn a_document_without_paths_gives_its_types() {
    let scratch = Scratch::generate("no-paths", &Inputs::new(own("no-paths.yaml")));
    let manifest = manifest(&scratch.generated);
    assert!(manifest["schemas"]["Unused"].is_string());
    assert!(manifest["webhooks"]["../ping"]["request"].is_string());
    scratch.clippy().doc();
}

#[test]
fn decimals_are_warned_of_unless_they_keep_their_digits() {
    let inputs = || Inputs::new(own("decimal-numbers.yaml")).name(CRATE);
    let warnings = generate(&inputs()).unwrap().warnings;
    let [warning] = &warnings.iter().map(ToString::to_string).collect::<Vec<_>>()[..] else {
        panic!("{warnings:?}")
    };
    assert!(
        warning.contains("Fare/properties/total") && warning.contains("document.exact_numbers"),
        "{warning}"
    );

    let exact = inputs().config(save("exact.toml", "document.exact_numbers = true"));
    assert_eq!(generate(&exact).unwrap().warnings, []);
}
