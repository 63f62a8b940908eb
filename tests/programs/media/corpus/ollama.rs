use serde_json::json;
use vendor::Client;
use vendor::api::GenerateRequest;

use crate::server::{Reply, Server};

#[tokio::test]
async fn text_is_generated_whole_or_piece_by_piece() {
    let server = Server::start(|request| match request.json()["stream"] == false {
        true => Reply::json(200, json!({"response": "Blue sky", "done": true})),
        false => Reply::chunked(
            "application/x-ndjson",
            [
                "{\"response\":\"Blue\"}\n{\"resp",
                "onse\":\" sky\",\"done\":true}\n",
            ],
        ),
    });
    let client = Client::builder().base_url(server.url()).build().unwrap();
    let call = || client.api().generate(GenerateRequest::new("small"));
    assert_eq!(call().await.unwrap().response.as_deref(), Some("Blue sky"));

    let (mut events, mut text) = (call().events().await.unwrap(), String::new());
    while let Some(event) = events.next().await {
        text += event.unwrap().response.as_ref().unwrap();
    }
    assert_eq!(text, "Blue sky");
}
