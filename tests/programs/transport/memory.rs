//! What a large reply costs.

use depot::parcels::Parcel;

use crate::server::{Reply, Server};
use crate::support::client;

#[test]
fn an_errors_body_costs_about_its_size() {
    const SIZE: usize = 30 << 20;
    let entry = r#"{"a":0},"#;
    let entries = entry.repeat(SIZE / entry.len());
    let body = format!(r#"{{"errors": [{entries}0], "message": "No upstream"}}"#);
    let server = Server::script([Reply::json(502, body)]);
    let call = client(&server).parcels().ship_parcel(Parcel::new(7));
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.enable_all().build().unwrap();

    // Only this thread is counted, and the server has threads of its own.
    let memory = allocation_counter::measure(|| {
        let error = runtime.block_on(call.send()).unwrap_err();
        assert_eq!(error.message(), Some("No upstream"));
        assert!(error.body().len() > SIZE);
    });
    let ratio = memory.bytes_max as f64 / SIZE as f64;
    assert!((1.0..1.5).contains(&ratio), "{ratio}");
}
