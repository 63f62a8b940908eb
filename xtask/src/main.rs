//! `cargo xtask`: the generator's commands with this repository's paths, and `bench`.

mod bench;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use infobip_codegen::cli::{self, Program};

/// A third of a run goes to the system's allocator otherwise.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let repository = package.parent().unwrap_or(package);
    if env::args_os().nth(1).is_some_and(|it| it == "bench") {
        return bench::run(repository);
    }
    cli::run(&Program::new("cargo xtask", repository))
}
