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

const PROGRAM_MANIFEST: &str = r#"
[package]
name = "one-call"
edition = "2024"

[dependencies]
infobip = { path = "../ours", default-features = false, features = ["people"] }
tokio = { version = "1", features = ["macros", "rt-multi-thread"] }
"#;

pub fn check_people(workshop: &Workshop) -> Result {
    report::heading("cargo check, People alone");
    let people = documents::with_tag(&workshop.document, "people");
    let usages = beside_peer(workshop, "check", "people", &people, 3)?;
    report::compare(
        NAMES,
        usages,
        &Target {
            time: 0.5,
            memory: None,
        },
    );
    Ok(())
}

pub fn check_all(workshop: &Workshop) -> Result {
    report::heading("cargo check, all products");
    let usages = beside_peer(workshop, "check", "full", &workshop.document, 1)?;
    report::compare(
        NAMES,
        usages,
        &Target {
            time: 0.25,
            memory: Some(0.4),
        },
    );
    Ok(())
}

pub fn build_all(workshop: &Workshop) -> Result {
    report::heading("Debug build, all products");
    let usages = beside_peer(workshop, "build", "full", &workshop.document, 1)?;
    report::compare(
        NAMES,
        usages,
        &Target {
            time: 0.25,
            memory: None,
        },
    );
    Ok(())
}

pub fn one_call(workshop: &Workshop) -> Result {
    report::heading("Cold release build of a program that makes one call");
    our_crate(workshop)?;
    let package = workshop.empty_folder("one-call")?;
    workshop.write("one-call/Cargo.toml", PROGRAM_MANIFEST)?;
    workshop.write(
        "one-call/src/main.rs",
        include_str!("../../../tests/examples/one_call.rs"),
    )?;
    lock_versions(workshop, &package)?;
    run(&mut workshop.cargo(&package, &["fetch"]))?;

    let build = ["build", "--release", "--target-dir", "target"];
    report::figures(
        "with dependencies",
        Usage::of(&workshop.cargo(&package, &build))?,
    );
    print_size("binary", &package)?;
    let strip = [
        "rustc",
        "--release",
        "--target-dir",
        "target",
        "--",
        "-Cstrip=symbols",
    ];
    run(&mut workshop.cargo(&package, &strip))?;
    print_size("binary, stripped", &package)
}

fn print_size(name: &str, package: &Path) -> Result {
    let binary = package.join("target/release/one-call");
    let bytes = fs::metadata(&binary).map_err(at(&binary))?.len();
    println!("  {name:<20}{:>8.1} MiB", bytes as f64 / f64::from(1 << 20));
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
    let package = workshop.empty_folder("ours")?;
    run(&mut workshop.codegen(&workshop.spec, &package)?)?;
    lock_versions(workshop, &package)?;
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
    lock_versions(workshop, &package)?;
    Ok(package)
}

fn lock_versions(workshop: &Workshop, package: &Path) -> Result {
    let lock = workshop.repository.join("Cargo.lock");
    fs::copy(&lock, package.join("Cargo.lock")).map_err(at(&lock))?;
    Ok(())
}
