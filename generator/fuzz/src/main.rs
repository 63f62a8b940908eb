//! No document may make the generator panic, overflow its stack or hang.

#![no_main]

mod mutate;

use std::sync::LazyLock;

use infobip_codegen::{Inputs, generate};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use tempfile::TempDir;

/// References to other files can reach only this folder.
static FOLDER: LazyLock<TempDir> =
    LazyLock::new(|| tempfile::tempdir().expect("a temporary folder"));

fuzz_target!(|document: &[u8]| {
    let path = FOLDER.path().join("openapi");
    std::fs::write(&path, document).expect("room for the document");
    let _ = generate(&Inputs::new(path));
});

// Most changes to bytes only break the syntax, so two in three are made to the tree.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut rng = fastrand::Rng::with_seed(seed.into());
    let mutated = (rng.u8(..3) > 0).then(|| mutate::tree(&data[..size], &mut rng));
    match mutated.flatten().filter(|text| text.len() <= max_size) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => fuzzer_mutate(data, size, max_size),
    }
});
