//! The runtime, in the crates that the checked-in one cannot stand for.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;

use infobip::reqwest;
use infobip_codegen::Inputs;
use infobip_tests::reference::{PUBLISHED, shared};
use infobip_tests::scratch::{Scratch, root};

use crate::models::published::whole_crate;

#[test]
fn every_kind_of_call_and_fault() {
    let documents = root().join("tests/documents");
    let inputs =
        Inputs::new(documents.join("transport.yaml")).config(documents.join("transport.toml"));
    Scratch::generate("transport", &inputs)
        .dev_dependency(r#"allocation-counter = "0.8""#)
        .programs(&[
            "transport/credentials",
            "transport/errors",
            "transport/files",
            "transport/memory",
            "transport/mocks",
            "transport/paging",
            "transport/redirects",
            "transport/replies",
            "transport/requests",
            "transport/retries",
            "transport/routes",
            "transport/setup",
            "transport/signatures",
            "transport/support",
            "transport/tokens",
        ])
        .test()
        .clippy();
}

/// Some products of the published document, with the later audience operations.
pub fn with_overlay() -> &'static Scratch {
    static CRATE: OnceLock<Scratch> = OnceLock::new();
    CRATE.get_or_init(|| {
        let inputs =
            Inputs::new(shared(PUBLISHED)).overlay(shared("infobip/audience-update.overlay.yaml"));
        Scratch::generate("published-wire", &inputs)
            .features("people,messenger,hashing,sms,signatures")
            .programs(&["service", "wire"])
    })
}

#[test]
#[ignore = "needs ../shared"]
fn the_wire_tests_pass_on_the_published_document() {
    with_overlay().test();
}

#[test]
#[ignore = "needs Infobip's document"]
fn no_published_operation_loses_its_pages() {
    let files = &whole_crate().generated.files;
    let paged: usize = files
        .values()
        .map(|text| text.matches("const PAGING").count())
        .sum();
    assert_eq!(paged, 116);
}

/// Ends with the test, even one that fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[tokio::test]
#[ignore = "needs ../shared"]
async fn the_example_receives_only_signed_delivery_reports() {
    let scratch = with_overlay();
    let source = fs::read_to_string(root().join("tests/programs/delivery_reports.rs")).unwrap();
    scratch.write("examples/delivery_reports.rs", &source);
    scratch.cargo("build", &["--examples"]);

    let mut example = Command::new(root().join("target/sdk/debug/examples/delivery_reports"));
    example
        .arg("127.0.0.1:0")
        .env("WEBHOOK_SECRET", "shared secret");
    let mut example = Running(example.stdout(Stdio::piped()).spawn().unwrap());
    let mut printed = BufReader::new(example.0.stdout.take().unwrap()).lines();
    let url = printed.next().unwrap().unwrap();

    let signed = r#"{"results":[{"messageId":"m1","status":{"name":"DELIVERED"}}]}"#;
    let signature = "e3b0be3917cde05dfdff129fa1707353f3f0f8459ddf4f1b0e74f9b40b7fbd8d";
    for (body, status) in [(signed.replace("m1", "m2"), 401), (signed.into(), 200)] {
        let post = reqwest::Client::new()
            .post(&url)
            .header("x-signature", signature);
        assert_eq!(post.body(body).send().await.unwrap().status(), status);
    }
    assert_eq!(printed.next().unwrap().unwrap(), "m1: DELIVERED");
}
