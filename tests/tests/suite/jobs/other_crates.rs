//! Batches and extensions in crates that the checked-in one cannot stand for.

use infobip_codegen::Inputs;
use infobip_tests::scratch::{Scratch, root, shared};

#[test]
fn without_hashing_and_with_an_operation_that_the_profile_does_not_name() {
    let inputs = Inputs::new(root().join("spec/openapi.yaml"))
        .overlay(root().join("tests/documents/label-lists.overlay.yaml"));
    Scratch::generate("batches-unhashed", &inputs)
        .features("messenger")
        .programs(&["batches/unhashed"])
        .test();
}

#[test]
#[ignore = "needs ../shared"]
fn on_the_published_document_as_it_is() {
    let inputs = Inputs::new(shared("infobip/openapi.json"));
    Scratch::generate("batches-published", &inputs)
        .features("people,messenger,number-lookup,webrtc-calls")
        .programs(&["batches/published", "paging/published_lists"])
        .test();
}
