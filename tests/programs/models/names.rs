//! Operations and parameters with hostile names, called by the names that the manifest gives.

use infobip::Client;
use percent_encoding::percent_decode_str;

use crate::server::Reply;
use crate::support::start;

include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/calls.in"));

#[test]
fn each_method_sends_its_own_request() {
    let (server, client) = start([Reply::empty(204)]);
    call_each(&client);
    assert_eq!(server.lines(), LINES);
}

#[test]
fn each_parameter_keeps_its_name_and_its_value() {
    let (server, client) = start([Reply::empty(204)]);
    call_with_every_parameter(&client);
    let target = server.only_request().target;
    let pairs = Vec::from_iter(target.strip_prefix("/required?").unwrap().split('&'));
    assert_eq!(pairs.len(), PARAMETERS.len());
    for (index, pair) in pairs.iter().enumerate() {
        let (name, value) = pair.split_once('=').unwrap();
        assert_eq!(
            percent_decode_str(name).decode_utf8_lossy(),
            PARAMETERS[index]
        );
        assert_eq!(value, index.to_string());
    }
}

#[test]
fn a_product_named_like_a_module_of_the_runtime_keeps_its_name() {
    let mock = infobip::client_mock::Mock::new();
    let _: infobip::mock::MockClient = mock.client().mock();
    let _: infobip::middleware::MiddlewareClient = mock.client().middleware();
    let _: Option<infobip::client_middleware::Attempt> = None;
}
