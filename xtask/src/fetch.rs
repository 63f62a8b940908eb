//! The program that `cargo xtask fetch` runs: the same command line, built with TLS.

mod repository;

fn main() -> std::process::ExitCode {
    repository::run_generator()
}
