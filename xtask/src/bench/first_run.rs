//! The README's commands on a fresh clone, beside those of the last release.

use std::process::Command;

use tempfile::TempDir;

use super::Result;
use super::report::{self, Target};
use super::usage::{Usage, run};
use super::workshop::Workshop;

const RELEASE: &str = include_str!("../../../.ci/last-release");

pub fn codegen(workshop: &Workshop) -> Result {
    on_fresh_clones(workshop, false)
}

pub fn codegen_and_tests(workshop: &Workshop) -> Result {
    on_fresh_clones(workshop, true)
}

fn on_fresh_clones(workshop: &Workshop, with_tests: bool) -> Result {
    let names = ["HEAD", RELEASE.trim()];
    let clones = [clone(workshop, names[0])?, clone(workshop, names[1])?];
    let measure = |arguments: &[&str]| -> Result<[Usage; 2]> {
        let [today, release] = clones.each_ref().map(|it| Usage::of(&cargo(it, arguments)));
        Ok([today?, release?])
    };
    report::heading("`cargo xtask codegen` on a fresh clone");
    let codegen = measure(&["xtask", "codegen"])?;
    report::compare(names, codegen, &Target::wall(0.3));
    if with_tests {
        report::heading("The same, and then `cargo test --workspace`");
        let tests = measure(&["test", "--workspace"])?;
        let both = [0, 1].map(|side| codegen[side].then(tests[side]));
        report::compare(names, both, &Target::cpu(0.7));
    }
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
