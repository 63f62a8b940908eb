//! Calls every operation of the published document against Prism. docs/testing.md has the method.

mod caller;
mod cases;
mod excuse;
mod prism;
mod program;
mod replies;
mod sample;
mod sends;
mod trial;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, thread};

use infobip_codegen::Generated;
use infobip_tests::reference::{PUBLISHED, shared};
use infobip_tests::scratch::{Scratch, root};
use serde::Deserialize;
use serde_json::{Value, json};

use self::prism::Prism;
use self::trial::Trial;
use crate::models::documents::manifest;
use crate::models::published::whole_crate;

const OPERATIONS: usize = 943;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Exceptions {
    exception: Vec<Exception>,
}

/// Operations that fail against Prism for one reason, which is not the client.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Exception {
    reason: String,
    /// What a proof for each of them must hold.
    evidence: String,
    /// They must work once the document has `application/json` for their replies' `*/*`.
    #[serde(default)]
    works_as_json: bool,
    operations: Vec<String>,
}

#[test]
#[ignore = "needs Infobip's document"]
fn every_operation_is_accepted_and_its_reply_decoded() {
    let spec = shared(PUBLISHED);
    let scratch = whole_crate();
    let manifest = manifest(&scratch.generated);
    assert_whole(&scratch.generated, &manifest);
    let (prism, program) = thread::scope(|scope| {
        let prism = scope.spawn(|| Prism::start(&spec));
        let program = caller_program();
        (prism.join().unwrap(), program)
    });

    let document = serde_json::from_slice(&fs::read(spec).unwrap()).unwrap();
    let operations = manifest["lock"]["operations"].as_object().unwrap();
    let trial = trial::run(&document, operations.iter(), &prism, program);
    println!(
        "{} operations work, with {} requests; {} more requests fail through no fault of ours",
        trial.working,
        trial.accepted,
        trial.excused.values().flatten().count(),
    );
    let Exceptions {
        exception: exceptions,
    } = toml::from_str(include_str!("exceptions.toml")).unwrap();
    let faults = [trial.faults.clone(), unexplained(&trial, &exceptions)].concat();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let excepted: usize = exceptions.iter().map(|it| it.operations.len()).sum();
    assert_eq!(trial.working + excepted, OPERATIONS);

    let keys = exceptions.iter().filter(|it| it.works_as_json);
    let keys: Vec<_> = keys.flat_map(|it| &it.operations).collect();
    let mended = with_json_replies(document, &keys);
    scratch.write("mended.json", &mended.to_string());
    let prism = Prism::start(&scratch.directory.join("mended.json"));
    let operations = keys.iter().map(|key| (*key, &operations[*key]));
    let trial = trial::run(&mended, operations, &prism, program);
    assert!(
        trial.faults.is_empty() && trial.failing.is_empty(),
        "{trial:#?}"
    );
}

/// The document with only these operations, and `application/json` in place of `*/*`.
fn with_json_replies(mut document: Value, keys: &[&String]) -> Value {
    let mut paths = document["paths"].take();
    document["webhooks"] = json!({});
    for key in keys {
        let (method, path) = key.split_once(' ').unwrap();
        let method = method.to_lowercase();
        let operation = paths[path][&method].take().to_string();
        let operation = operation.replace(r#""*/*":"#, r#""application/json":"#);
        document["paths"][path][method] = serde_json::from_str(&operation).unwrap();
    }
    document
}

fn assert_whole(generated: &Generated, manifest: &Value) {
    assert_eq!(generated.operations, OPERATIONS);
    let mut warnings = generated.warnings.iter();
    let unused = warnings.find(|warning| warning.file().starts_with("infobip/"));
    assert_eq!(unused, None, "a part of the profile no longer applies");
    let webhooks = manifest["webhooks"].as_object().unwrap().values();
    let is_named = |ty: &&str| ty.starts_with("infobip::");
    assert_eq!(
        webhooks
            .filter_map(|it| it["request"].as_str())
            .filter(is_named)
            .count(),
        102
    );
}

/// The program that can call every operation. Tests share it, since it takes minutes to build.
fn caller_program() -> &'static Path {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    PROGRAM.get_or_init(|| build_caller(whole_crate()))
}

fn build_caller(scratch: &Scratch) -> PathBuf {
    let manifest = &manifest(&scratch.generated);
    let fixed_half = root().join("tests/programs/caller.rs");
    scratch.write(
        "examples/caller.rs",
        &program::source(&scratch.generated.files, manifest, &fixed_half),
    );
    let mut build = scratch.command("build");
    build.args(["--example", "caller"]);
    let output = build.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    root().join("target/sdk/debug/examples/caller")
}

/// Where the operations that fail and the list of exceptions disagree.
fn unexplained(trial: &Trial, exceptions: &[Exception]) -> Vec<String> {
    let mut faults = Vec::new();
    for key in &trial.failing {
        let proofs = trial.excused.get(key).map_or(&[][..], Vec::as_slice);
        match exceptions.iter().find(|it| it.operations.contains(key)) {
            None => faults.push(format!("{key} fails, and is no exception: {proofs:#?}")),
            Some(it) if !proofs.iter().any(|proof| proof.contains(&it.evidence)) => {
                faults.push(format!(
                    "{key} is listed under {:?}, but: {proofs:#?}",
                    it.reason
                ));
            }
            Some(_) => {}
        }
    }
    let listed = exceptions.iter().flat_map(|it| &it.operations);
    let needless = listed.filter(|key| !trial.failing.contains(key));
    faults.extend(needless.map(|key| format!("{key} needs no exception")));
    faults
}
