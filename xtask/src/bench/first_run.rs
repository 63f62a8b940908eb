//! The README's commands on a fresh clone, beside those of an earlier release.

use std::process::Command;

use tempfile::TempDir;

use super::Result;
use super::report::{self, Target};
use super::usage::{Usage, run};
use super::workshop::Workshop;

pub fn codegen(workshop: &Workshop) -> Result {
    report::heading("`cargo xtask codegen` on a fresh clone");
    let names = ["HEAD", "584671c"];
    let [today, baseline] = names.map(|commit| {
        let folder = clone(workshop, commit)?;
        Usage::of(&cargo(&folder, &["xtask", "codegen"]))
    });
    report::compare(names, [today?, baseline?], &Target::wall(0.25));
    Ok(())
}

pub fn codegen_and_tests(workshop: &Workshop) -> Result {
    report::heading("`cargo xtask codegen` and `cargo test --workspace` on a fresh clone");
    let names = ["HEAD", "5b1e02f"];
    let [today, baseline] = names.map(|commit| -> Result<Usage> {
        let folder = clone(workshop, commit)?;
        let codegen = Usage::of(&cargo(&folder, &["xtask", "codegen"]))?;
        Ok(codegen.then(Usage::of(&cargo(&folder, &["test", "--workspace"]))?))
    });
    report::compare(names, [today?, baseline?], &Target::cpu(0.5));
    Ok(())
}

/// A clone of `commit` with its sources downloaded. It is outside the repository, whose settings for
/// cargo would apply to it otherwise.
fn clone(workshop: &Workshop, commit: &str) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    let git = || {
        let mut git = Command::new("git");
        git.current_dir(&folder);
        git
    };
    run(git().arg("clone").arg(workshop.repository).arg("."))?;
    run(git().args(["checkout", "--detach", commit]))?;
    run(&mut cargo(&folder, &["fetch"]))?;
    Ok(folder)
}

fn cargo(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(folder).args(arguments);
    cargo.env("CARGO_TARGET_DIR", folder.path().join("target"));
    cargo
}
