//! The `diff` command.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::terminal::{complain, count, say, warn};
use super::{DIFFERS, run_record};
use crate::Inputs;
use crate::diagnostic::{Diagnostic, Error, gathering_warnings};
use crate::diff::{self, Breaks};
use crate::lock::RunFiles;
use crate::text::without_hex_runs;

/// Without `--verbose`, no more new warnings are shown.
const MAX_WARNINGS: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// The document that the crate was made from
    old: PathBuf,
    /// The document that is to take its place
    new: PathBuf,
    /// How to print the changes
    #[arg(long, value_parser = ["text", "markdown", "json"], default_value = "text")]
    format: String,
    /// Settings in TOML, in place of the Infobip profile
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// An OpenAPI Overlay to apply to both documents; may be repeated
    #[arg(long, value_name = "FILE")]
    overlay: Vec<PathBuf>,
    /// An overlay for OLD alone; may be repeated
    #[arg(long, value_name = "FILE")]
    old_overlay: Vec<PathBuf>,
    /// An overlay for NEW alone; may be repeated
    #[arg(long, value_name = "FILE")]
    new_overlay: Vec<PathBuf>,
    /// The crate's manifest.json, so that names are those that it has issued
    #[arg(long, value_name = "FILE")]
    manifest: Option<PathBuf>,
    /// Compare only the operations and webhooks that both documents have
    #[arg(long)]
    shared_only: bool,
    /// Show every change and warning, and not each cause once
    #[arg(long)]
    verbose: bool,
    /// The kinds of break that give exit status 1
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = Breaks::NAMES, default_values = Breaks::NAMES)]
    fail_on: Vec<String>,
}

impl Arguments {
    /// A side's own overlays come first, since they make it the document that the others are for.
    fn inputs(&self, spec: &Path, own_overlays: &[PathBuf]) -> Inputs {
        let overlays = own_overlays.iter().chain(&self.overlay);
        let inputs = overlays.fold(Inputs::new(spec), Inputs::overlay);
        self.config.iter().fold(inputs, Inputs::config)
    }

    /// Without the files of the crate's last run, the report is about another crate.
    fn forgotten(&self, earlier: &RunFiles) -> Option<Diagnostic> {
        let manifest = self.manifest.as_ref()?;
        let folder = Path::new(".").join(manifest.parent()?);
        let overlays = [&self.old_overlay[..], &self.overlay].concat();
        let today = run_record::record(&folder, self.config.as_deref(), &overlays);
        let options = run_record::forgotten(earlier, &today, &folder)?;
        let message = format!("the crate was made with files that this run lacks; give{options}");
        Some(Diagnostic::new(manifest.display(), "/lock/run", message))
    }
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Error> {
    let old = arguments.inputs(&arguments.old, &arguments.old_overlay);
    let old = arguments.manifest.iter().fold(old, Inputs::manifest);
    let new = arguments.inputs(&arguments.new, &arguments.new_overlay);
    let is_whole = !arguments.shared_only;

    let mut old_warnings = Vec::new();
    let (report, mut warnings) = gathering_warnings(|warnings| {
        let report = diff::compare(&old, &new, is_whole, [&mut old_warnings, warnings]);
        // Any warning may explain an error.
        report.inspect_err(|_| warnings.append(&mut old_warnings))
    })?;
    warnings.extend(arguments.forgotten(&old.read_lock()?.run));
    say(match arguments.format.as_str() {
        "json" => report.json(),
        format => report.text(format == "markdown", arguments.verbose),
    })?;
    show_warnings(&old_warnings, warnings, arguments.verbose)?;
    let passes = report.breaking(&arguments.fail_on) == 0;
    Ok(if passes { ExitCode::SUCCESS } else { DIFFERS })
}

/// Shows the warnings that are new, and counts those that the old document has too.
fn show_warnings(old: &[Diagnostic], mut new: Vec<Diagnostic>, all: bool) -> Result<(), Error> {
    // The two files have different names, and a schema's hash changes with any edit.
    let identity = |own: &Diagnostic| [own.place(), own.message()].map(without_hex_runs);
    let known: HashSet<_> = old.iter().map(identity).collect();
    let is_known = |warning: &mut Diagnostic| known.contains(&identity(warning));
    let repeated: Vec<_> = new.extract_if(.., is_known).collect();
    if all {
        return Ok(warn(&[new, repeated].concat())?);
    }
    let further = new.split_off(new.len().min(MAX_WARNINGS));
    warn(&new)?;
    let note = |unshown: usize, which: &str| match count(unshown, "more warning") {
        _ if unshown == 0 => Ok(()),
        more => complain(format!("note: --verbose shows {more} that {which}")),
    };
    note(further.len(), "the new document adds")?;
    Ok(note(repeated.len(), "both documents have")?)
}
