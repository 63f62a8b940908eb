//! The `codegen` command.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use similar::TextDiff;

use super::terminal::{complain, count, quoted, say, warn};
use super::{DIFFERS, Program, run_record};
use crate::diagnostic::{Diagnostic, Error};
use crate::output::{self, Plan};
use crate::{Generated, Inputs, generate, manifest};

/// `--check` lists every stale file, but shows only so much of how they differ.
const MAX_DIFFS: usize = 20;
const MAX_DIFF_LINES: usize = 60;

#[derive(clap::Args)]
pub struct Arguments {
    /// The OpenAPI 3 document, in JSON or YAML [default: spec/openapi.yaml]
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
    /// The crate's folder [default: generated]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// An OpenAPI Overlay to apply first; may be repeated
    #[arg(long, value_name = "FILE")]
    overlay: Vec<PathBuf>,
    /// Settings in TOML, in place of the Infobip profile
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The crate's name
    #[arg(long, value_name = "CRATE")]
    name: Option<String>,
    /// Write nothing; show what is stale, and exit with 1 if anything is
    #[arg(long)]
    check: bool,
    /// Write nothing, and exit with 1, if there is any warning
    #[arg(long)]
    deny_warnings: bool,
}

impl Arguments {
    fn generate(&self, program: &Program, out: &Path) -> Result<Generated, Error> {
        let spec = self.spec.clone().unwrap_or_else(|| program.default_spec());
        let manifest = out.join(manifest::FILE);
        let mut inputs = (self.overlay.iter()).fold(Inputs::new(&spec), Inputs::overlay);
        inputs = self.config.iter().fold(inputs, Inputs::config);
        inputs = self.name.iter().fold(inputs, Inputs::name);
        if manifest.is_file() {
            inputs = inputs.manifest(&manifest);
        }
        let files = run_record::record(out, self.config.as_deref(), &self.overlay);
        inputs.run = Some(files.clone());

        let mut generated = generate(&inputs)?;
        if let Some(options) = run_record::forgotten(&generated.earlier_run, &files, out) {
            let (command, spec, out) = (program.command, quoted(spec), quoted(out));
            let message = format!(
                "the last run had files that this one lacks, so the crate may change; \
                 to keep them, run: {command} codegen --spec {spec} --out {out}{options}"
            );
            let warning = Diagnostic::new(manifest.display(), "/lock/run", message);
            generated.warnings.push(warning);
        }
        Ok(generated)
    }
}

pub fn run(program: &Program, arguments: &Arguments) -> Result<ExitCode, Error> {
    let start = Instant::now();
    let out = arguments.out.clone().unwrap_or(program.path("generated"));
    let manifest = out.join(manifest::FILE);
    let written = || manifest.metadata().and_then(|file| file.modified()).ok();
    let before = written();
    let mut generated = arguments.generate(program, &out)?;
    let is_denied = |run: &Generated| arguments.deny_warnings && !run.warnings.is_empty();
    // The folder is locked only now, so that bad input does not create it.
    let is_writing = !arguments.check && !is_denied(&generated);
    let _lock = is_writing.then(|| output::lock(&out)).transpose()?;
    // Another run held the lock, and its names must be kept.
    if written() != before {
        generated = arguments.generate(program, &out)?;
    }
    warn(&generated.warnings)?;
    let warnings = count(generated.warnings.len(), "warning");
    if is_denied(&generated) {
        complain(format!("error: {warnings}, and --deny-warnings is set"))?;
        return Ok(DIFFERS);
    }
    let plan = Plan::new(&out, &generated.files)?;
    if !arguments.check {
        plan.apply()?;
    } else if !plan.changes.is_empty() {
        report_stale(program, &out, &plan)?;
        return Ok(DIFFERS);
    }

    say(format!(
        "{}, {}, {}, {warnings} in {:.2} s",
        count(generated.operations, "operation"),
        count(generated.webhooks, "webhook"),
        count(generated.types, "type"),
        start.elapsed().as_secs_f64(),
    ))?;
    let removed = plan.removed().count();
    let written = plan.changes.len() - removed;
    let (out, unchanged) = (out.display(), generated.files.len() - written);
    say(match count(written, "file") {
        _ if plan.changes.is_empty() => format!("{out} is up to date"),
        written => format!("{out}: {written} written, {removed} removed, {unchanged} unchanged"),
    })?;
    Ok(ExitCode::SUCCESS)
}

fn report_stale(program: &Program, out: &Path, plan: &Plan) -> Result<(), Diagnostic> {
    let changes = plan.changes.iter();
    let replaced = changes.filter_map(|(name, file)| Some((name, file.old.as_ref()?, file.new?)));
    for (name, old, new) in replaced.take(MAX_DIFFS) {
        show_diff(&out.join(name), &String::from_utf8_lossy(old), new)?;
    }
    for (name, change) in &plan.changes {
        let state = match (&change.old, change.new) {
            (None, _) => "missing",
            (_, None) => "no longer needed",
            _ => "differs",
        };
        say(format!("{state}: {}", out.join(name).display()))?;
    }
    let mut arguments: Vec<_> = std::env::args_os().skip(1).map(quoted).collect();
    arguments.retain(|argument| argument != "--check");
    let (command, arguments) = (program.command, arguments.join(" "));
    let cure = format!("to mend it, run: {command} {arguments}");
    let stale = count(plan.changes.len(), "stale file");
    complain(format!("error: {} has {stale}; {cure}", out.display()))
}

fn show_diff(path: &Path, old: &str, new: &str) -> Result<(), Diagnostic> {
    // Past the timeout a diff is still right, only longer than it need be.
    let timeout = Duration::from_millis(200);
    let diff = TextDiff::configure().timeout(timeout).diff_lines(old, new);
    let (path, hunks) = (path.display(), diff.unified_diff());
    let diff = format!("--- {path}\n+++ {path} (generated)\n{hunks}");
    let mut lines = diff.lines();
    lines.by_ref().take(MAX_DIFF_LINES).try_for_each(say)?;
    match lines.count() {
        0 => Ok(()),
        rest => say(format!("… and {}", count(rest, "more line"))),
    }
}
