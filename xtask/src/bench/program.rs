//! The cold release build, and the size, of a program that makes one call.

use std::fs;
use std::path::Path;

use super::Result;
use super::report::{self, Target};
use super::usage::{Usage, run};
use super::workshop::{Workshop, at};

const MANIFEST: &str = r#"
[package]
name = "one-call"
edition = "2024"

[dependencies]
tokio = { version = "1", features = ["macros", "rt-multi-thread"] }
"#;

const OURS: &str = r#"
infobip = { path = "../ours", default-features = false, features = ["people"] }
"#;

const BARE: &str = r#"
reqwest = { version = "0.13", features = ["json"] }
serde = { version = "1", features = ["derive"] }
"#;

pub fn beside_bare_reqwest(workshop: &Workshop) -> Result {
    report::heading("Cold release build of a program that makes one call");
    let ours = with_client(workshop, "rustls")?;
    let source = include_str!("../../../tests/examples/one_call_bare.rs");
    let bare = build(workshop, "bare reqwest", BARE, source)?;
    report::compare(["ours", "bare reqwest"], [ours, bare], &Target::wall(1.15));
    Ok(())
}

pub fn with_system_tls(workshop: &Workshop) -> Result {
    report::heading("The same program with the system's TLS");
    report::figures("ours", with_client(workshop, "native")?);
    Ok(())
}

fn with_client(workshop: &Workshop, tls: &str) -> Result<Usage> {
    let settings = format!("extends = 'infobip'\n[crate]\ntls = '{tls}'\n");
    let mut generator = workshop.release_build()?;
    generator.args(["codegen", "--spec"]).arg(&workshop.spec);
    generator.arg("--out").arg(workshop.empty_folder("ours")?);
    generator.arg("--config");
    run(generator.arg(workshop.write("tls.toml", &settings)?))?;
    let source = include_str!("../../../tests/examples/one_call.rs");
    build(workshop, "ours", OURS, source)
}

/// Builds into an empty target folder, and prints the sizes of the program.
fn build(workshop: &Workshop, name: &str, dependencies: &str, source: &str) -> Result<Usage> {
    let package = workshop.empty_folder("one-call")?;
    workshop.write("one-call/Cargo.toml", &format!("{MANIFEST}{dependencies}"))?;
    workshop.write("one-call/src/main.rs", source)?;
    workshop.lock_versions(&package)?;
    run(&mut workshop.cargo(&package, &["fetch"]))?;

    let build = ["build", "--release", "--target-dir=target"];
    let usage = Usage::of(&workshop.cargo(&package, &build))?;
    let program = package.join("target/release/one-call");
    let whole = mebibytes(&program)?;
    let strip = ["rustc", build[1], build[2], "--", "-Cstrip=symbols"];
    run(&mut workshop.cargo(&package, &strip))?;
    let stripped = mebibytes(&program)?;
    println!("  size of {name}: {whole:.1} MiB, or {stripped:.1} MiB stripped");
    Ok(usage)
}

fn mebibytes(file: &Path) -> Result<f64> {
    let bytes = fs::metadata(file).map_err(at(file))?.len();
    Ok(bytes as f64 / f64::from(1 << 20))
}
