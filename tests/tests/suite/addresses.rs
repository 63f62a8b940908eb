//! The ways in which other vendors' documents address a call.

use infobip_codegen::Inputs;
use infobip_tests::scratch::{Scratch, root};

/// The document's title has a NUL, so this also shows that cargo can build such a crate.
#[test]
fn paths_servers_credentials_and_openapi_3_2_are_right_on_the_wire() {
    let inputs = Inputs::new(root().join("tests/documents/addresses.yaml")).name("harbour");
    let scratch = Scratch::generate("addresses", &inputs).programs(&["addresses"]);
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
