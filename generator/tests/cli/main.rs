//! The installed command, run as a user runs it.

mod codegen;
mod configuration;
mod cycles;
mod fetch;
mod following;
mod limits;
mod lock;
mod lowering;
mod names;
mod parts;
#[path = "../../../tests/src/reference.rs"]
mod reference;
mod runs;
mod stages;
mod stored;
mod upgrades;
mod views;
#[cfg(unix)]
mod workflow;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const BINARY: &str = env!("CARGO_BIN_EXE_infobip-codegen");

const LIBRARY: &str = "\
openapi: 3.0.3
info: {title: Library, version: '1'}
paths:
  /books:
    get:
      operationId: listBooks
      tags: [books]
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/Book'}}}
  /loans:
    delete: {operationId: endLoans, tags: [loans], responses: {'204': {description: Ended.}}}
components:
  schemas:
    Book: {type: object, properties: {title: {type: string}}}
";

/// A working directory that has a document at the default path.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("spec/openapi.yaml", LIBRARY);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces the document by one with these keys below its header.
    fn describe(&self, body: &str) {
        let header = "openapi: 3.1.0\ninfo: {title: Zoo, version: '1'}";
        self.write("spec/openapi.yaml", &format!("{header}\n{body}"));
    }

    fn manifest(&self) -> serde_json::Value {
        self.read("generated/manifest.json").parse().unwrap()
    }

    /// Every file under a folder, by its path from there.
    fn files(&self, name: &str) -> BTreeMap<PathBuf, String> {
        let top = self.path(name);
        let (mut files, mut folders) = (BTreeMap::new(), vec![top.clone()]);
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder)
                .unwrap()
                .map(|entry| entry.unwrap().path())
            {
                if path.is_dir() {
                    folders.push(path);
                } else {
                    files.insert(
                        path.strip_prefix(&top).unwrap().to_owned(),
                        fs::read_to_string(&path).unwrap(),
                    );
                }
            }
        }
        files
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(self.0.path())
            .env("NO_PROXY", "127.0.0.1");
        command
    }

    /// Runs the command, asserts its exit status, and returns all that it printed.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> String {
        finish(
            self.command(BINARY).args(arguments.split_whitespace()),
            status,
        )
    }
}

#[track_caller]
fn finish(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{printed}");
    printed
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

#[test]
fn usage_is_explained() {
    let desk = Desk::new();
    assert_has(&desk.run("--help", 0), &["codegen", "fetch", "Exit status"]);
    assert_has(&desk.run("", 2), &["Usage: infobip-codegen"]);
    assert_has(&desk.run("codegen --chek", 2), &["--check"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_that_cannot_be_written_is_a_failure() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let desk = Desk::new();
    let mut command = desk.command(BINARY);
    command.args("diff spec/openapi.yaml spec/openapi.yaml --format json".split(' '));
    assert_has(
        &finish(command.stdout(full), 2),
        &["error: standard output: cannot be written"],
    );
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::new();
    for (arguments, status) in [
        ("--help", 0),
        ("codegen --check", 1),
        ("codegen", 0),
        ("codegen --spec none", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = desk.command(BINARY);
        command
            .args(arguments.split(' '))
            .stdout(writer.try_clone().unwrap())
            .stderr(writer);
        assert_eq!(
            command.status().unwrap().code(),
            Some(status),
            "{arguments}"
        );
    }
}
