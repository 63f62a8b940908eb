//! A program outlives compatible edits of its crate's document. The generator's own tests make
//! many more rounds of the same edits, and compare the crates without compiling them.

#[expect(dead_code, reason = "the generator's tests use the rest")]
#[path = "../../../generator/tests/cli/upgrades/document.rs"]
mod document;
#[path = "../../../generator/tests/cli/upgrades/edits.rs"]
mod edits;

use std::fs;

use infobip_codegen::{Inputs, generate};
use infobip_tests::scratch::{Scratch, root};

#[test]
fn a_program_still_compiles_and_sends_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let (spec, manifest) = (
        folder.path().join("shop.json"),
        folder.path().join("manifest.json"),
    );
    let config = root().join("generator/tests/fixtures/shop/config.toml");
    let mut inputs = Inputs::new(&spec).config(config);

    let (mut shop, mut rng) = (document::shop(), fastrand::Rng::with_seed(101));
    fs::write(&spec, shop.to_string()).unwrap();
    for _version in 0..12 {
        fs::write(
            &manifest,
            &generate(&inputs).unwrap().files["manifest.json"],
        )
        .unwrap();
        inputs = inputs.manifest(&manifest);
        for _ in 0..10 {
            edits::apply(&mut shop, &mut rng);
        }
        fs::write(&spec, shop.to_string()).unwrap();
    }
    Scratch::generate("upgrades", &inputs)
        .programs(&["upgrades"])
        .test();
}
