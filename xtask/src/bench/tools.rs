//! The programs that the benchmark runs and does not install.

use std::collections::BTreeSet;
use std::process::Command;

use super::Result;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Tool {
    program: &'static str,
    version_argument: &'static str,
    install: &'static str,
}

pub const GNU_TIME: Tool = Tool {
    program: "time",
    version_argument: "--version",
    install: "install GNU time, as with `apt-get install time`",
};

pub const OAS3_GEN: Tool = Tool {
    program: "oas3-gen",
    version_argument: "--version",
    install: "run `cargo install oas3-gen --version 0.29.0`",
};

pub const PLOIDY: Tool = Tool {
    program: "ploidy",
    version_argument: "--version",
    install: "run `cargo install ploidy --version '^0.15'`",
};

pub const OPENAPI_GENERATOR: Tool = Tool {
    program: "openapi-generator-cli",
    version_argument: "version",
    install: "install Java, and run `pip install openapi-generator-cli==7.26.0`",
};

impl Tool {
    pub fn command(&self) -> Command {
        Command::new(self.program)
    }

    fn version(&self) -> Option<String> {
        let output = self.command().arg(self.version_argument).output().ok()?;
        let text = String::from_utf8_lossy(&output.stdout);
        let line = text.lines().next().unwrap_or_default();
        output.status.success().then(|| line.into())
    }
}

/// Prints the version of each tool, or fails with how to install all that are missing.
pub fn require<'a>(tools: impl Iterator<Item = &'a Tool>) -> Result {
    let mut missing = String::new();
    for tool in tools.collect::<BTreeSet<_>>() {
        match tool.version() {
            Some(version) => println!("{}: {version}", tool.program),
            None => missing += &format!("\n  {}: {}", tool.program, tool.install),
        }
    }
    if missing.is_empty() {
        Ok(())
    } else {
        Err(format!("these programs do not run:{missing}").into())
    }
}
