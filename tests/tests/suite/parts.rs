//! The two smallest kinds of crate compile: each lacks the parts that the other has.

use std::fs;

use infobip_codegen::Inputs;
use infobip_tests::scratch::{Scratch, root};

#[test]
fn a_client_for_one_get_needs_no_other_part() {
    let inputs = Inputs::new(root().join("tests/documents/one-get.yaml"));
    Scratch::generate("one-get", &inputs).clippy();
}

#[test]
fn a_crate_of_models_alone_reads_and_checks_them() {
    let config = root().join("tests/documents/models-alone.toml");
    let inputs = Inputs::new(root().join("spec/openapi.yaml")).config(config);
    let scratch = Scratch::generate("models-alone", &inputs).features("full,signatures");
    // A test would be built with the dev-dependencies, and so with Tokio.
    let program = fs::read_to_string(root().join("tests/programs/models_alone.rs")).unwrap();
    scratch.write("src/bin/models_alone.rs", &program);
    scratch.cargo("run", &[]);
    scratch.doc();

    let tree = scratch.cargo("tree", &["--edges", "normal", "--prefix", "none"]);
    let builds = |name| {
        tree.lines()
            .any(|line| line.split(' ').next() == Some(name))
    };
    let built = ["serde_json", "tokio", "reqwest", "hyper"].map(builds);
    assert_eq!(built, [true, false, false, false], "{tree}");
}
