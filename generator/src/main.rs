//! The installed command.

use std::process::ExitCode;

use infobip_codegen::cli::{self, Program};

/// A third of a run goes to the system's allocator otherwise.
#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    cli::run(&Program::new("infobip-codegen", ""))
}
