//! Success needs evidence: what odd replies make of batches and lists.

mod erasure;
mod lists;
mod paging;
mod repeats;
mod success;
mod unpolled;

use infobip::{Auth, Client, Pacing};
use infobip_tests::server::Server;
use serde_json::{Value, json};

const KEY: &str = "very-secret-key";

fn client(server: &Server) -> Client {
    let builder = Client::builder().base_url(server.url());
    builder
        .auth(Auth::api_key(KEY))
        .pacing(Pacing::off())
        .build()
        .unwrap()
}

/// Infobip's two error envelopes. Their message is "Busy for" and the key.
fn envelopes() -> [Value; 2] {
    let text = format!("Busy for {KEY}");
    [
        json!({"requestError": {"serviceException": {"messageId": "E1", "text": text}}}),
        json!({"errorCode": "E1", "description": text}),
    ]
}
