//! `cargo xtask`: the generator's commands with this repository's paths, and `bench`.

mod bench;
mod repository;

use std::env;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    match env::args_os().nth(1) {
        Some(command) if command == "bench" => bench::run(repository::root()),
        Some(command) if command == "fetch" => fetch(),
        _ => repository::run_generator(),
    }
}

/// Only `fetch` needs TLS, which is slow to build. So it is a second program, built when first used.
fn fetch() -> ExitCode {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--features=fetch", "--bin=xtask-fetch"]);
    cargo.arg("--manifest-path");
    cargo.arg(repository::root().join("xtask/Cargo.toml"));
    match cargo.arg("--").args(env::args_os().skip(1)).status() {
        Ok(status) if status.success() => ExitCode::SUCCESS,
        Ok(_) => ExitCode::from(2),
        Err(error) => {
            eprintln!("error: cargo could not be run: {error}");
            ExitCode::from(2)
        }
    }
}
