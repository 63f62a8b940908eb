//! How long generation takes. Every run writes all its files, into an empty folder.

use std::path::Path;
use std::process::Command;

use super::report::{self, Target};
use super::tools::{OAS3_GEN, PLOIDY};
use super::usage::{Usage, in_turns};
use super::workshop::Workshop;
use super::{Result, documents};

const RUNS: usize = 5;

pub fn beside_peers(workshop: &Workshop) -> Result {
    report::heading("Generate everything");
    let oas3_gen = || {
        let mut command = OAS3_GEN.command();
        command
            .args(["generate", "client-mod", "-w", "-i"])
            .arg(&workshop.spec);
        Usage::of(command.arg("-o").arg(workshop.empty_folder("oas3-gen")?))
    };
    let ploidy = || {
        let mut command = PLOIDY.command();
        command.args(["generate", "rust"]).arg(&workshop.spec);
        Usage::of(command.arg("-o").arg(workshop.empty_folder("ploidy")?))
    };
    let ours = || ours(workshop, &workshop.spec);
    let [ours, oas3_gen, ploidy] = in_turns(RUNS, [&ours, &oas3_gen, &ploidy])?;
    let target = Target::wall(0.25).memory(0.30);
    report::compare(["infobip-codegen", "oas3-gen"], [ours, oas3_gen], &target);
    let target = Target::wall(0.35);
    report::compare(["infobip-codegen", "ploidy"], [ours, ploidy], &target);
    Ok(())
}

pub fn at_scale(workshop: &Workshop) -> Result {
    report::heading("Generate from ten times the document");
    // Both are written here, so that they are laid out alike.
    let write = |times| {
        let document = documents::enlarged(&workshop.document, times);
        workshop.write(&format!("times-{times}.json"), &document.to_string())
    };
    let (large, small) = (write(10)?, write(1)?);
    let usages = in_turns(
        RUNS,
        [&|| ours(workshop, &large), &|| ours(workshop, &small)],
    )?;
    let target = Target::wall(12.0).memory(12.0);
    report::compare(["ten times", "once"], usages, &target);
    Ok(())
}

pub fn through_xtask(workshop: &Workshop) -> Result {
    report::heading("Generate everything with `cargo xtask codegen`");
    let xtask = || {
        let this = Command::new(std::env::current_exe()?);
        Ok(workshop.codegen(this, &workshop.spec)?.1)
    };
    let usages = in_turns(3, [&xtask, &|| ours(workshop, &workshop.spec)])?;
    report::compare(["xtask", "release build"], usages, &Target::wall(5.0));
    Ok(())
}

fn ours(workshop: &Workshop, spec: &Path) -> Result<Usage> {
    Ok(workshop.codegen(workshop.release_build()?, spec)?.1)
}
