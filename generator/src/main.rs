//! The installed command.

use std::process::ExitCode;

use infobip_codegen::cli::{self, Program};

fn main() -> ExitCode {
    cli::run(&Program::new("infobip-codegen", ""))
}
