//! The models of Infobip's published document.

use std::fs;
use std::sync::OnceLock;

use infobip_codegen::Inputs;
use infobip_tests::reference::{PUBLISHED, shared};
use infobip_tests::scratch::Scratch;
use serde_json::Value;

use super::documents::manifest;
use super::samples::{Claim, Samples, body_examples, webhook_examples};
use super::tags;

/// The crate of the whole document. It takes minutes to build, so tests share it.
pub fn whole_crate() -> &'static Scratch {
    static CRATE: OnceLock<Scratch> = OnceLock::new();
    CRATE.get_or_init(|| {
        let inputs = Inputs::new(shared(PUBLISHED));
        let scratch = Scratch::generate("published", &inputs);
        tags::write(&scratch, &tags::unions(&scratch.generated));
        scratch.programs(&[
            "models/messaging",
            "models/mutations",
            "models/published",
            "models/samples",
            "models/support",
            "models/tags",
        ])
    })
}

#[test]
#[ignore = "needs Infobip's document"]
fn request_examples_are_within_limits_and_what_users_reported_is_read() {
    let scratch = whole_crate();
    let text = fs::read(shared(PUBLISHED)).unwrap();
    let document: Value = serde_json::from_slice(&text).unwrap();
    let manifest = manifest(&scratch.generated);

    let examples = body_examples(&document, &manifest).into_iter();
    let (requests, replies): (Vec<_>, Vec<_>) = examples.partition(|example| example.is_request);
    assert!(requests.len() > 500 && replies.len() > 500);
    let mut samples = Samples::default();
    for it in requests {
        samples.add(&it.label, it.rust_type, it.value, &[Claim::WithinLimits]);
    }
    samples.write(scratch);
    let mut samples = Samples::default();
    let payloads = webhook_examples(&document, &manifest);
    assert!(payloads.len() > 50);
    let received = replies.iter().chain(&payloads);
    for it in received.filter(|it| it.rust_type.is_string()) {
        samples.add(&it.label, it.rust_type, it.value, &[]);
    }
    samples.write_replies(scratch);

    let mut test = scratch.command("test");
    test.args(["--test", "programs", "--", "--show-output"]);
    let output = test.output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{printed}");
    println!("{printed}");
}
