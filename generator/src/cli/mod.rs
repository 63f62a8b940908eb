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
        let root = root.into();
        Self { command, root }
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

/// The status of a command whose input was sound, for stale output or a breaking change.
const DIFFERS: ExitCode = ExitCode::FAILURE;

/// Runs the command that the process's arguments give.
pub fn run(program: &Program) -> ExitCode {
    let matches = Command::command().bin_name(program.command).get_matches();
    let outcome = match Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) {
        Command::Codegen(arguments) => codegen::run(program, &arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Fetch(arguments) => fetch::run(program, &arguments),
    };
    outcome.unwrap_or_else(|error| {
        // If this cannot be printed either, the status is all that is left to tell of it.
        let _ = report(&error);
        ExitCode::from(2)
    })
}

fn report(error: &Error) -> Result<(), Diagnostic> {
    warn(error.warnings())?;
    let mut faults = error.diagnostics().iter();
    for fault in faults.by_ref().take(MAX_ERRORS_SHOWN) {
        complain(format!("error: {fault}"))?;
    }
    match faults.len() {
        0 => Ok(()),
        rest => complain(format!("and {rest} more errors")),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_default_path_that_is_the_working_directory_is_not_empty() {
        let here = std::env::current_dir().unwrap();
        let program = super::Program::new("test", here.parent().unwrap());
        let name = here.file_name().unwrap().to_str().unwrap();
        assert_eq!(program.path(name), here);
    }
}
