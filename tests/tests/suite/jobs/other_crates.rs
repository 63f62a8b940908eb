//! Batches and extensions in crates that the checked-in one cannot stand for.

use infobip_codegen::{Generated, Inputs, generate};
use infobip_tests::reference::{PUBLISHED, shared};
use infobip_tests::scratch::{Scratch, root};
use serde_json::Value;

use super::AUDIENCE;
use super::desk::Desk;

#[test]
fn without_hashing_and_with_an_operation_that_the_profile_does_not_name() {
    let inputs = Inputs::new(root().join("spec/openapi.yaml"))
        .overlay(root().join("tests/documents/label-lists.overlay.yaml"));
    let scratch = Scratch::generate("batches-unhashed", &inputs)
        .features("messenger")
        .programs(&["batches/unhashed"]);
    scratch.test();

    // A program that lacks a feature is told which.
    let program = "use infobip::webhook::Verifier;\nfn main() {}\n";
    scratch.write("examples/verifier.rs", program);
    let mut build = scratch.command("build");
    let output = build.args(["--example", "verifier"]).output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    let notes = [
        "found an item that was configured out",
        "gated behind the `signatures` feature",
    ];
    assert!(notes.iter().all(|note| error.contains(note)), "{error}");
}

#[test]
fn both_jobs_run_on_a_crate_of_their_two_operations_alone() {
    let config = root().join("tests/documents/two-operations.toml");
    let inputs = Inputs::new(root().join("spec/openapi.yaml")).config(config);
    let scratch = Scratch::generate("two-operations", &inputs);
    assert_eq!(scratch.generated.operations, 2);
    assert_eq!(scratch.generated.warnings, []);
    scratch.cargo("package", &["--no-verify", "--allow-dirty"]);

    with_examples(scratch, "two", &["erase_people", "sync_audience"])
        .cargo("build", &["--examples"]);

    let desk = Desk::with_list("a@example.com\n");
    desk.know(&["a@example.com", "kept@example.com"]);
    desk.run("sync_audience news list.txt");
    let members = || desk.server.state().account.audiences[AUDIENCE].len();
    assert_eq!(members(), 1);
    let examples = root().join("target/sdk/debug/examples");
    for line in [
        "two_sync_audience news list.txt --remove",
        "two_erase_people list.txt --yes",
    ] {
        assert!(
            desk.command_in(&examples, line)
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    assert_eq!(
        (members(), desk.people()),
        (0, vec!["kept@example.com".into()])
    );
}

#[test]
#[ignore = "needs Infobip's document"]
fn on_the_published_document_as_it_is() {
    let inputs = Inputs::new(shared(PUBLISHED));
    let scratch = Scratch::generate("batches-published", &inputs)
        .features("people,messenger,number-lookup,webrtc-calls,messages-api,hashing,sms,whatsapp,email,2fa")
        .programs(&["batches/published", "messaging_helpers", "paging/published_lists", "published_helpers", "sending"]);
    with_examples(scratch, "published", &["erase_people"])
        .test()
        .cargo("build", &["--examples"]);
}

/// Makes programs of `tests/examples` examples of the crate. All crates build into one folder, so each
/// gives its programs a prefix.
fn with_examples(scratch: Scratch, prefix: &str, names: &[&str]) -> Scratch {
    let dependencies = [
        r#"csv = "1.4""#,
        r#"encoding_rs_io = "0.1""#,
        r#"indicatif = { version = "0.18", default-features = false }"#,
        r#"tempfile = "3""#,
    ];
    let examples: Vec<_> = names
        .iter()
        .map(|name| {
            let path = root().join(format!("tests/examples/{name}.rs"));
            format!(
                "[[example]]
name = '{prefix}_{name}'
path = {path:?}"
            )
        })
        .collect();
    dependencies
        .into_iter()
        .chain(examples.iter().map(String::as_str))
        .fold(scratch, Scratch::dev_dependency)
}

#[test]
#[ignore = "needs ../shared"]
fn the_whole_api_has_every_name_of_the_checked_in_crate() {
    let names = |generated: &Generated| {
        let manifest: Value = generated.files["manifest.json"].parse().unwrap();
        manifest["schemas"].as_object().unwrap().clone()
    };
    let whole = names(&crate::runtime::with_overlay().generated);
    let ours = names(&generate(&Inputs::new(root().join("spec/openapi.yaml"))).unwrap());
    for (key, name) in &ours {
        match whole.get(key) {
            Some(theirs) => assert_eq!(name, theirs, "{key}"),
            None => assert!(whole.values().any(|theirs| theirs == name), "{key}"),
        }
    }
}
