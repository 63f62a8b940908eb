use serde_json::json;
use vendor::{Auth, Client};

use crate::server::{Reply, Server};

#[tokio::test]
async fn a_chat_completion_is_streamed() {
    let chunk = |text| {
        let choice = json!({"index": 0, "delta": {"content": text}, "finish_reason": null});
        let chunk = json!({
            "id": "c", "object": "chat.completion.chunk", "created": 1, "model": "small",
            "choices": [choice],
        });
        format!("data: {chunk}\n\n")
    };
    let chunks = [chunk("Blue"), chunk(" sky"), "data: [DONE]\n\n".into()];
    let server = Server::script([Reply::chunked("text/event-stream; charset=utf-8", chunks)]);
    let client = Client::builder().base_url(server.url());
    let client = client.auth(Auth::bearer("key")).build().unwrap();
    let mut body = json!({"model": "small", "messages": [{"role": "user", "content": "Why?"}]});
    let request = serde_json::from_value(body.clone()).unwrap();

    let call = client.chat().create_completion(request);
    let (mut events, mut text) = (call.events().await.unwrap(), String::new());
    while let Some(event) = events.next().await {
        let event = event.unwrap();
        assert!(event.deviations().is_empty());
        text += event.choices[0].delta.content.value().unwrap();
    }
    assert_eq!(text, "Blue sky");
    body["stream"] = true.into();
    assert_eq!(server.only_request().json(), body);
}
