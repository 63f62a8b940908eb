//! `cargo xtask bench`: each measure of speed beside its peer. docs/performance.md has the method.

mod compilation;
mod documents;
mod first_run;
mod generation;
mod program;
mod report;
mod runtime;
mod tools;
mod usage;
mod workshop;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, error};

use clap::{Parser, ValueEnum};

use self::tools::{GNU_TIME, OAS3_GEN, OPENAPI_GENERATOR, PLOIDY, Tool};
use self::workshop::Workshop;

type Result<T = ()> = std::result::Result<T, Box<dyn error::Error>>;

/// Measures the generator and its output beside their peers
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Arguments {
    /// Infobip's published document, in JSON
    #[arg(long, value_name = "FILE")]
    spec: PathBuf,
    /// What to measure [default: everything]
    rows: Vec<Row>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Row {
    /// The README's first command on a fresh clone, beside an earlier release
    Clone,
    /// That and the README's tests, beside the last release
    Readme,
    /// Generating everything with xtask, beside the release build
    Xtask,
    /// Generating everything, beside oas3-gen and ploidy
    Generate,
    /// Generating from a document ten times the size
    Scale,
    /// `cargo check` of People alone, beside OpenAPI Generator
    People,
    /// `cargo check` of all products, beside OpenAPI Generator
    Check,
    /// A debug build of all products, beside OpenAPI Generator
    Build,
    /// The cold release build, and the size, of a program that makes one call, beside bare reqwest
    Program,
    /// The same program with the system's TLS
    SystemTls,
    /// Decoding and encoding a large reply, beside serde's derives
    Json,
    /// Calls a second on loopback, beside bare reqwest
    Calls,
}

impl Row {
    fn tools(self) -> &'static [Tool] {
        match self {
            Self::Generate => &[GNU_TIME, OAS3_GEN, PLOIDY],
            Self::People | Self::Check | Self::Build => &[GNU_TIME, OPENAPI_GENERATOR],
            Self::Json | Self::Calls => &[],
            _ => &[GNU_TIME],
        }
    }

    fn measure(self, workshop: &Workshop) -> Result {
        match self {
            Self::Generate => generation::beside_peers(workshop),
            Self::Scale => generation::at_scale(workshop),
            Self::People => compilation::check_people(workshop),
            Self::Check => compilation::check_all(workshop),
            Self::Build => compilation::build_all(workshop),
            Self::Clone => first_run::codegen(workshop),
            Self::Readme => first_run::codegen_and_tests(workshop),
            Self::Xtask => generation::through_xtask(workshop),
            Self::Program => program::beside_bare_reqwest(workshop),
            Self::SystemTls => program::with_system_tls(workshop),
            Self::Json => runtime::measure(workshop, "json"),
            Self::Calls => runtime::measure(workshop, "calls"),
        }
    }
}

pub fn run(repository: &Path) -> ExitCode {
    let Arguments { spec, mut rows } = Arguments::parse_from(env::args_os().skip(1));
    if rows.is_empty() {
        rows = Row::value_variants().into();
    }
    let ready = tools::require(rows.iter().flat_map(|row| row.tools()));
    let mut status = ExitCode::SUCCESS;
    let mut fail = |error| {
        eprintln!("error: {error}");
        status = ExitCode::from(2);
    };
    match ready.and_then(|()| Workshop::new(repository, &spec)) {
        // A row takes minutes, so one that fails does not cost the others.
        Ok(workshop) => rows
            .iter()
            .filter_map(|row| row.measure(&workshop).err())
            .for_each(fail),
        Err(error) => fail(error),
    }
    status
}
