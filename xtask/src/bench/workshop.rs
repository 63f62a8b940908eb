//! The folder that the benchmark works in, and the commands that it runs there.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use serde_json::Value;

use super::Result;
use super::usage::{Usage, run};

pub struct Workshop<'a> {
    pub repository: &'a Path,
    pub spec: PathBuf,
    pub document: Value,
    directory: PathBuf,
}

impl<'a> Workshop<'a> {
    pub fn new(repository: &'a Path, spec: &Path) -> Result<Self> {
        let read = || -> Result<Value> { Ok(serde_json::from_slice(&fs::read(spec)?)?) };
        let document = read().map_err(at(spec))?;
        if !document["paths"].is_object() || !document["components"]["schemas"].is_object() {
            return Err(at(spec)(
                "the document needs `paths` and `components.schemas`",
            ));
        }
        Ok(Self {
            repository,
            spec: path::absolute(spec)?,
            document,
            directory: repository.join("target/bench"),
        })
    }

    pub fn empty_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.directory.join(name);
        let removed = fs::remove_dir_all(&folder).or_else(|error| match error.kind() {
            io::ErrorKind::NotFound => Ok(()),
            _ => Err(error),
        });
        removed
            .and_then(|()| fs::create_dir_all(&folder))
            .map_err(at(&folder))?;
        Ok(folder)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let file = self.directory.join(name);
        let folder = file.parent().unwrap_or(&self.directory);
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(&file, text))
            .map_err(at(&file))?;
        Ok(file)
    }

    /// The generator as `cargo install` builds it. This program itself is not optimised.
    pub fn release_build(&self) -> Result<Command> {
        let build = ["build", "--release", "--package", "infobip-codegen"];
        run(&mut self.cargo(self.repository, &build))?;
        let program = self.directory.join("target/release/infobip-codegen");
        Ok(Command::new(program))
    }

    /// Runs `generator` on `spec`, into an empty folder.
    pub fn codegen(&self, mut generator: Command, spec: &Path) -> Result<(PathBuf, Usage)> {
        let out = self.empty_folder("ours")?;
        generator.args(["codegen", "--spec"]).arg(spec);
        let usage = Usage::of(generator.arg("--out").arg(&out))?;
        Ok((out, usage))
    }

    pub fn lock_versions(&self, package: &Path) -> Result {
        let lock = self.repository.join("Cargo.lock");
        fs::copy(&lock, package.join("Cargo.lock")).map_err(at(&lock))?;
        Ok(())
    }

    /// Cargo in `package`, with nothing cached but the dependencies of earlier runs.
    pub fn cargo(&self, package: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command
            .current_dir(package)
            .args(arguments)
            .env("CARGO_TARGET_DIR", self.directory.join("target"))
            .env("CARGO_INCREMENTAL", "0")
            .env("RUSTC_WRAPPER", "");
        command
    }
}

/// Puts a file's name before an error.
pub fn at<E: std::fmt::Display>(file: &Path) -> impl Fn(E) -> Box<dyn std::error::Error> {
    move |error| format!("{}: {error}", file.display()).into()
}
