//! How long generated crates take to compile.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::report::{self, Target};
use super::tools::OPENAPI_GENERATOR;
use super::usage::{Usage, in_turns, run};
use super::workshop::{Workshop, at};
use super::{Result, documents};

const NAMES: [&str; 2] = ["infobip-codegen", "OpenAPI Generator"];

pub fn check_people(workshop: &Workshop) -> Result {
    report::heading("cargo check, People alone");
    let people = documents::with_tag(&workshop.document, "people");
    let usages = beside_peer(workshop, "check", "people", &people, 3)?;
    report::compare(NAMES, usages, &Target::wall(0.5));
    Ok(())
}

pub fn check_all(workshop: &Workshop) -> Result {
    report::heading("cargo check, all products");
    let usages = beside_peer(workshop, "check", "full", &workshop.document, 1)?;
    report::compare(NAMES, usages, &Target::wall(0.20).memory(0.30));
    Ok(())
}

pub fn build_all(workshop: &Workshop) -> Result {
    report::heading("Debug build, all products");
    let usages = beside_peer(workshop, "build", "full", &workshop.document, 1)?;
    report::compare(NAMES, usages, &Target::wall(0.25));
    Ok(())
}

/// Ours is always the whole crate, with `feature` alone. The peer's is made from `document`.
fn beside_peer(
    workshop: &Workshop,
    subcommand: &str,
    feature: &str,
    document: &Value,
    runs: usize,
) -> Result<[Usage; 2]> {
    let (ours, peer) = (our_crate(workshop)?, peer_crate(workshop, document)?);
    let arguments = [subcommand, "--no-default-features", "--features", feature];
    in_turns(
        runs,
        [&|| compile(workshop, &ours, &arguments), &|| {
            compile(workshop, &peer, &[subcommand])
        }],
    )
}

/// Compiles the package once as an empty library, which leaves only its own code to be measured.
fn compile(workshop: &Workshop, package: &Path, arguments: &[&str]) -> Result<Usage> {
    let root = package.join("src/lib.rs");
    let source = fs::read(&root).map_err(at(&root))?;
    fs::write(&root, "").map_err(at(&root))?;
    run(&mut workshop.cargo(package, arguments))?;
    fs::write(&root, source).map_err(at(&root))?;
    Usage::of(&workshop.cargo(package, arguments))
}

fn our_crate(workshop: &Workshop) -> Result<PathBuf> {
    let (package, _) = workshop.codegen(workshop.release_build()?, &workshop.spec)?;
    workshop.lock_versions(&package)?;
    Ok(package)
}

fn peer_crate(workshop: &Workshop, document: &Value) -> Result<PathBuf> {
    // With webhooks, or with several tags to an operation, its output does not compile.
    let mut document = document.clone();
    document
        .as_object_mut()
        .map(|it| it.shift_remove("webhooks"));
    let spec = workshop.write("peer.json", &document.to_string())?;
    let package = workshop.empty_folder("peer")?;
    let mut command = OPENAPI_GENERATOR.command();
    command.args(["generate", "-g", "rust", "--skip-validate-spec"]);
    command.args([
        "--openapi-normalizer",
        "KEEP_ONLY_FIRST_TAG_IN_OPERATION=true",
    ]);
    run(command.arg("-i").arg(spec).arg("-o").arg(&package))?;
    workshop.lock_versions(&package)?;
    Ok(package)
}
