//! Crates that a test generates, and then builds with cargo.
//!
//! ```no_run
//! use infobip_codegen::Inputs;
//! use infobip_tests::scratch::{Scratch, root};
//!
//! let inputs = Inputs::new(root().join("tests/documents/transport.yaml")).name("depot");
//! Scratch::generate("example", &inputs).programs(&["paging"]).test();
//! ```

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use infobip_codegen::{Generated, Inputs};

/// The same for every crate, even if it needs few of them: each choice of dependencies turns on other
/// features of those below, and would have them built anew. The workspace's lock gives their versions.
const DEV_DEPENDENCIES: &str = r#"
[dev-dependencies]
axum = { version = "0.8", default-features = false, features = ["http1", "tokio"] }
clap = { version = "4.6", features = ["derive"] }
futures-util = { version = "0.3", default-features = false, features = ["std"] }
httparse = "1"
multer = "3"
percent-encoding = "2"
phonenumber = "0.3.10"
serde_json = "1"
socket2 = "0.6"
tokio = { version = "1", features = ["macros", "net", "rt-multi-thread", "signal", "test-util"] }
tower = { version = "0.5", default-features = false, features = ["util"] }
tower-http = { version = "0.6", features = ["set-header"] }
tracing = { version = "0.1", default-features = false, features = ["std"] }
tracing-subscriber = { version = "0.3", default-features = false, features = ["fmt"] }
"#;

/// The top of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A generated crate in `target/scratch`. Its methods panic with cargo's output on a failure.
pub struct Scratch {
    pub directory: PathBuf,
    pub generated: Generated,
    features: Option<String>,
}

impl Scratch {
    /// `name` is the folder's, and no two tests may share one.
    pub fn generate(name: &str, inputs: &Inputs) -> Self {
        let scratch = Self {
            directory: root().join("target/scratch").join(name),
            generated: infobip_codegen::generate(inputs).unwrap_or_else(|error| panic!("{error}")),
            features: None,
        };
        // Cargo would take two crates with the same name and features for one, wherever they are.
        let own_feature = format!("[features]\nscratch-{name} = []\n");
        for (path, text) in &scratch.generated.files {
            match path.as_str() {
                "Cargo.toml" => {
                    let text = text.replacen("[features]\n", &own_feature, 1);
                    scratch.write(path, &format!("{text}{DEV_DEPENDENCIES}"));
                }
                _ => scratch.write(path, text),
            }
        }
        fs::copy(
            root().join("Cargo.lock"),
            scratch.directory.join("Cargo.lock"),
        )
        .unwrap();
        scratch.remove_stale("src");
        scratch
    }

    /// Removes what an earlier run left in `folder`. A stale `a.rs` beside `a/mod.rs` would fail the build.
    fn remove_stale(&self, folder: &str) {
        for entry in fs::read_dir(self.directory.join(folder)).unwrap() {
            let entry = entry.unwrap();
            let path = format!("{folder}/{}", entry.file_name().display());
            if entry.path().is_dir() {
                self.remove_stale(&path);
            } else if !self.generated.files.contains_key(&path) {
                fs::remove_file(entry.path()).unwrap();
            }
        }
    }

    /// Builds with these features alone, such as `"people,messenger"`, and not with all.
    pub fn features(mut self, features: &str) -> Self {
        let name = self.directory.file_name().unwrap().display();
        self.features = Some(format!("{features},scratch-{name}"));
        self
    }

    /// Adds a line to `[dev-dependencies]`.
    pub fn dev_dependency(self, line: &str) -> Self {
        let manifest = fs::read_to_string(self.directory.join("Cargo.toml")).unwrap();
        self.write("Cargo.toml", &format!("{manifest}{line}\n"));
        self
    }

    /// Makes one test binary of `tests/programs/NAME.rs` for each name. They are modules side by
    /// side, with the loopback server as `crate::server`.
    pub fn programs(self, names: &[&str]) -> Self {
        let server = root().join("tests/src/server.rs");
        let mut main = format!("#[path = {server:?}]\npub mod server;\n");
        for name in names {
            let path = root().join(format!("tests/programs/{name}.rs"));
            let module = name.rsplit('/').next().unwrap().replace('-', "_");
            main += &format!("#[path = {path:?}]\nmod {module};\n");
        }
        self.write("tests/programs.rs", &main);
        self
    }

    /// Leaves a file alone if it is up to date, so that cargo does not build it again.
    pub fn write(&self, path: &str, text: &str) {
        let path = self.directory.join(path);
        if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            return;
        }
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Runs the programs, which must hold a test.
    pub fn test(&self) -> &Self {
        let output = self.cargo("test", &["--test", "programs"]);
        assert!(!output.contains("running 0 tests"), "{output}");
        self
    }

    pub fn doctest(&self) -> &Self {
        self.cargo("test", &["--doc"]);
        self
    }

    /// Lints the crate and its programs, and denies warnings.
    pub fn clippy(&self) -> &Self {
        let has_programs = self.directory.join("tests/programs.rs").exists();
        let programs: &[&str] = if has_programs {
            &["--test", "programs"]
        } else {
            &[]
        };
        self.cargo(
            "clippy",
            &[&["--lib"], programs, &["--", "-D", "warnings"]].concat(),
        );
        self
    }

    /// Builds the rustdoc, and denies warnings.
    pub fn doc(&self) -> &Self {
        self.cargo("doc", &["--no-deps"]);
        self
    }

    /// Runs a cargo command on the crate and returns what it printed to stdout.
    pub fn cargo(&self, subcommand: &str, arguments: &[&str]) -> String {
        let mut command = self.command(subcommand);
        let output = command.args(arguments).output().unwrap();
        let stdout = String::from_utf8_lossy(&output.stdout);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success(),
            "cargo {subcommand} failed in {}:\n{stdout}\n{stderr}",
            self.directory.display()
        );
        stdout.into()
    }

    /// `cargo SUBCOMMAND` with the crate's features, in the target folder that all crates share.
    pub fn command(&self, subcommand: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command
            .current_dir(&self.directory)
            .env("CARGO_TARGET_DIR", root().join("target/sdk"))
            // The workspace has built most dependencies already, the slow ones among them.
            .env("CARGO_BUILD_BUILD_DIR", root().join("target"))
            .env("CARGO_INCREMENTAL", "0")
            .env("RUSTDOCFLAGS", "-D warnings")
            .args([subcommand, "--quiet"]);
        match &self.features {
            Some(features) => command.args(["--no-default-features", "--features", features]),
            None => command.arg("--all-features"),
        };
        // Build scripts watch these, and would run again for the values of the calling test.
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
                command.env_remove(name);
            }
        }
        command
    }
}
