//! Kratos's document pages by a `Link` header that it does not declare.

use futures_util::TryStreamExt;
use serde_json::json;

use crate::server::{Reply, Server};

fn client(server: &Server) -> vendor::Client {
    let builder = vendor::Client::builder().base_url(server.url());
    builder.build().unwrap()
}

#[tokio::test]
async fn identity_schemas() {
    let page = |id| Reply::json(200, json!([{"id": id, "schema": {}}]));
    let links =
        r#"</schemas?page_size=1>; rel="first",</schemas?page_size=1&page_token=t>; rel="next""#;
    let server = Server::script([page("a").header("link", links), page("b")]);
    let items = client(&server)
        .identity()
        .list_schemas()
        .with_page_size(1)
        .items();
    let ids: Vec<_> = items.map_ok(|it| it.id).try_collect().await.unwrap();
    assert_eq!(ids, ["a", "b"]);
    assert_eq!(
        server.lines(),
        [
            "GET /schemas?page_size=1",
            "GET /schemas?page_size=1&page_token=t"
        ]
    );
}
