//! Box's document pages by a marker.

use futures_util::TryStreamExt;
use serde_json::json;

use crate::server::{Reply, Server};

fn client(server: &Server) -> vendor::Client {
    let builder = vendor::Client::builder().base_url(server.url());
    builder.build().unwrap()
}

#[tokio::test]
async fn webhooks() {
    let page = |id, next| Reply::json(200, json!({"entries": [{"id": id}], "next_marker": next}));
    let server = Server::script([page("a", Some("m1")), page("b", None)]);
    let items = client(&server).webhooks().get_webhooks().items();
    let ids: Vec<_> = items
        .map_ok(|it| it.id.unwrap())
        .try_collect()
        .await
        .unwrap();
    assert_eq!(ids, ["a", "b"]);
    assert_eq!(server.lines(), ["GET /webhooks", "GET /webhooks?marker=m1"]);
}
