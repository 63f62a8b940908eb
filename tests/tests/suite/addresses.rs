//! The ways in which other vendors' documents address a call.

use infobip_codegen::Inputs;
use infobip_tests::scratch::{Scratch, root};

use crate::models::documents::{CRATE, as_overlay, own, save};

/// The document's title has a NUL, so this also shows that cargo can build such a crate. The
/// crate also serves the tests of exact numbers.
#[test]
fn paths_servers_credentials_and_openapi_3_2_are_right_on_the_wire() {
    let inputs = Inputs::new(root().join("tests/documents/addresses.yaml"))
        .name(CRATE)
        .overlay(as_overlay(&own("decimal-numbers.yaml")))
        .config(save("exact.toml", "document.exact_numbers = true"));
    let scratch = Scratch::generate("addresses", &inputs).programs(&[
        "addresses",
        "models/decimals",
        "models/support",
    ]);
    let places = scratch.generated.warnings.iter().map(|it| it.place());
    assert_eq!(
        places.collect::<Vec<_>>(),
        [
            "/components/schemas/Notice/discriminator/mapping/text",
            "/components/schemas/Notice/oneOf/0/properties/author/$ref",
            "/components/schemas/Side",
        ]
    );
    scratch.test().clippy();
}
