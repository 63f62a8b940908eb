//! The command line, which `infobip-codegen` and `cargo xtask` share.

mod codegen;
mod diff;
mod fetch;
mod run_record;
mod terminal;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use self::terminal::{complain, warn};
use crate::diagnostic::{Diagnostic, Error};

/// Further faults are only counted: by then they are mostly one fault in many places.
const MAX_ERRORS_SHOWN: usize = 50;

/// How the command is typed, and where its default paths start.
#[derive(Debug)]
pub struct Program {
    command: &'static str,
    root: PathBuf,
}

impl Program {
    /// `command` is used in messages. An empty `root` is the working directory.
    pub fn new(command: &'static str, root: impl Into<PathBuf>) -> Self {
        Self {
            command,
            root: root.into(),
        }
    }

    /// A default path, as short as the working directory allows.
    fn path(&self, relative: &str) -> PathBuf {
        let path = self.root.join(relative);
        let here = std::env::current_dir().unwrap_or_default();
        match path.strip_prefix(here) {
            Ok(short) if short != Path::new("") => short.to_owned(),
            _ => path,
        }
    }

    fn default_spec(&self) -> PathBuf {
        self.path("spec/openapi.yaml")
    }
}

/// Generates a typed Rust client from an OpenAPI 3 document
#[derive(Parser)]
#[command(
    name = "infobip-codegen",
    version,
    after_help = "Exit status: 0 done, 1 stale output or a breaking change, 2 bad input or usage."
)]
enum Command {
    /// Generate a client crate
    Codegen(codegen::Arguments),
    /// Show what a crate's users will notice between two documents
    Diff(diff::Arguments),
    /// Download Infobip's published document
    Fetch(fetch::Arguments),
}

/// How a command ended when its input was sound.
enum Outcome {
    Done,
    /// Stale output, or a breaking change.
    Differs,
}

/// Runs the command that the process's arguments give.
pub fn run(program: &Program) -> ExitCode {
    let matches = Command::command().bin_name(program.command).get_matches();
    let outcome = match Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) {
        Command::Codegen(arguments) => codegen::run(program, &arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Fetch(arguments) => fetch::run(program, &arguments),
    };
    match outcome {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Differs) => ExitCode::from(1),
        Err(error) => {
            // If this cannot be printed either, the status is all that is left to tell of it.
            let _ = report(&error);
            ExitCode::from(2)
        }
    }
}

fn report(error: &Error) -> Result<(), Diagnostic> {
    warn(error.warnings())?;
    let faults = error.diagnostics();
    for fault in faults.iter().take(MAX_ERRORS_SHOWN) {
        complain(format_args!("error: {fault}"))?;
    }
    match faults.len().saturating_sub(MAX_ERRORS_SHOWN) {
        0 => Ok(()),
        rest => complain(format_args!("and {rest} more errors")),
    }
}
