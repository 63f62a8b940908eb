//! Komga's document pages by a number, and says only in prose where that begins.

use futures_util::TryStreamExt;
use serde_json::json;

use crate::server::{Reply, Server};

fn client(server: &Server) -> vendor::Client {
    let builder = vendor::Client::builder().base_url(server.url());
    builder.build().unwrap()
}

#[tokio::test]
async fn history() {
    let page = |id| {
        let event =
            json!({"id": id, "type": "t", "properties": {}, "timestamp": "2026-01-02T03:04:05Z"});
        Reply::json(200, json!({"content": [event], "totalPages": 2}))
    };
    let server = Server::script([page("a"), page("b")]);
    let items = client(&server).history().get_historical_events().items();
    let ids: Vec<_> = items.map_ok(|it| it.id).try_collect().await.unwrap();
    assert_eq!(ids, ["a", "b"]);
    assert_eq!(
        server.lines(),
        ["GET /api/v1/history?page=0", "GET /api/v1/history?page=1"]
    );
}
