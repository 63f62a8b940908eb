//! `cargo xtask`: the generator's commands with this repository's paths.

use std::path::Path;
use std::process::ExitCode;

use infobip_codegen::cli::{self, Program};

fn main() -> ExitCode {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let repository = package.parent().unwrap_or(package);
    cli::run(&Program::new("cargo xtask", repository))
}
