//! The generator's command line, with this repository's paths.

use std::path::Path;
use std::process::ExitCode;

use infobip_codegen::cli::{self, Program};

pub fn root() -> &'static Path {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    package.parent().unwrap_or(package)
}

pub fn run_generator() -> ExitCode {
    cli::run(&Program::new("cargo xtask", root()))
}
