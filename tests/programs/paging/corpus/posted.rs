//! Prefect's document pages by an offset in the body, and by a next URL.

use futures_util::TryStreamExt;
use serde_json::json;

use crate::server::{Reply, Server};

fn client(server: &Server) -> vendor::Client {
    let builder = vendor::Client::builder().base_url(server.url());
    builder.build().unwrap()
}

#[tokio::test]
async fn variables() {
    let page = |id| {
        Reply::json(
            200,
            json!([{"id": id, "name": id, "value": 1, "created": null, "updated": null}]),
        )
    };
    let server = Server::script([page("a"), page("b"), Reply::json(200, "[]")]);
    let items = client(&server).variables().read_variables(None).items();
    let ids: Vec<_> = items.map_ok(|it| it.id).try_collect().await.unwrap();
    assert_eq!(ids, ["a", "b"]);
    let bodies = Vec::from_iter(server.requests().iter().map(|it| it.json()));
    assert_eq!(bodies, [0, 1, 2].map(|offset| json!({"offset": offset})));
}

#[tokio::test]
async fn events() {
    let server = Server::start(|request| {
        let host = request.header("host").unwrap();
        let next =
            (request.number == 0).then(|| format!("http://{host}/events/filter/next?page-token=t"));
        let id = request.number.to_string();
        let event =
            json!({"id": id, "event": "e", "resource": {}, "occurred": "2026-01-02T03:04:05Z"});
        Reply::json(
            200,
            json!({"events": [event], "total": 2, "next_page": next}),
        )
    });
    let items = client(&server).events().read_events(None).items();
    let ids: Vec<_> = items.map_ok(|it| it.id).try_collect().await.unwrap();
    assert_eq!(ids, ["0", "1"]);
    assert_eq!(
        server.lines(),
        [
            "POST /events/filter",
            "GET /events/filter/next?page-token=t"
        ]
    );
}
