//! A folder and a stand-in, in which the example programs run as a user runs them.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use infobip_tests::stand_in::{API_KEY, StandIn};
use tempfile::TempDir;

use super::start;

pub struct Desk {
    pub server: StandIn,
    folder: TempDir,
}

impl Desk {
    pub fn with_list(list: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("list.txt"), list).unwrap();
        let (server, _) = start(0);
        Self { server, folder }
    }

    pub fn command(&self, line: &str) -> Command {
        let tests = std::env::current_exe().unwrap();
        self.command_in(&tests.parent().unwrap().with_file_name("examples"), line)
    }

    pub fn command_in(&self, examples: &Path, line: &str) -> Command {
        let (example, arguments) = line.split_once(' ').unwrap();
        let program = examples.join(format!("{example}{EXE_SUFFIX}"));
        assert!(
            program.exists(),
            "run `cargo test` without `--test`, so that it builds the examples"
        );
        let mut command = Command::new(program);
        command
            .args(arguments.split(' '))
            .current_dir(self.folder.path());
        command.envs([("IB_BASE_URL", self.server.url()), ("IB_API_KEY", API_KEY)]);
        command
    }

    /// Its exit status, and all that it printed.
    pub fn run(&self, line: &str) -> (i32, String) {
        let Output {
            status,
            stdout,
            stderr,
        } = self.command(line).output().unwrap();
        (
            status.code().unwrap(),
            String::from_utf8([stdout, stderr].concat()).unwrap(),
        )
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(file), content).unwrap();
    }

    /// Gives the account these people and no others.
    pub fn know(&self, people: &[&str]) {
        self.server.state().account.people = people.iter().map(|&it| it.into()).collect();
    }

    pub fn people(&self) -> Vec<String> {
        let mut people = Vec::from_iter(self.server.state().account.people.clone());
        people.sort();
        people
    }

    pub fn requests(&self) -> usize {
        self.server.state().gate.requests
    }

    pub fn text(&self, file: &str) -> String {
        String::from_utf8(self.read(file)).unwrap()
    }

    pub fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.folder.path().join(file)).unwrap()
    }
}
