//! The `diff` command.

use std::path::{Path, PathBuf};

use super::terminal::{say, warn};
use super::{Outcome, run_record};
use crate::Inputs;
use crate::diagnostic::{Diagnostic, Error, gathering_warnings};
use crate::diff::{self, Extent};
use crate::lock::RunFiles;

#[derive(clap::Args)]
pub struct Arguments {
    /// The document that the crate was made from
    old: PathBuf,
    /// The document that is to take its place
    new: PathBuf,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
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
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
    Json,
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

pub fn run(arguments: &Arguments) -> Result<Outcome, Error> {
    let mut old = arguments.inputs(&arguments.old, &arguments.old_overlay);
    if let Some(manifest) = &arguments.manifest {
        old = old.manifest(manifest);
    }
    let new = arguments.inputs(&arguments.new, &arguments.new_overlay);
    let extent = if arguments.shared_only {
        Extent::SharedOperations
    } else {
        Extent::Everything
    };

    let (report, mut warnings) =
        gathering_warnings(|warnings| diff::compare(&old, &new, extent, warnings))?;
    warnings.extend(arguments.forgotten(&old.read_lock()?.run));
    warn(&warnings)?;
    say(match arguments.format {
        Format::Text => report.text(),
        Format::Markdown => report.markdown(),
        Format::Json => report.json(),
    })?;
    Ok(match report.breaking() {
        0 => Outcome::Done,
        _ => Outcome::Differs,
    })
}
