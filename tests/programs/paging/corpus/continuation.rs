//! Kubernetes's document pages by a continuation token.

use futures_util::TryStreamExt;
use serde_json::json;

use crate::server::{Reply, Server};

fn client(server: &Server) -> vendor::Client {
    let builder = vendor::Client::builder().base_url(server.url());
    builder.build().unwrap()
}

#[tokio::test]
async fn jobs() {
    let page = |name, next| {
        Reply::json(
            200,
            json!({"items": [{"metadata": {"name": name}}], "metadata": {"continue": next}}),
        )
    };
    let server = Server::script([page("a", "c1"), page("b", "")]);
    let items = client(&server)
        .batch_v1()
        .list_job_for_all_namespaces()
        .with_limit(1)
        .items();
    let ids: Vec<_> = items
        .map_ok(|it| it.metadata.unwrap().name.unwrap())
        .try_collect()
        .await
        .unwrap();
    assert_eq!(ids, ["a", "b"]);
    assert_eq!(
        server.lines(),
        [
            "GET /apis/batch/v1/jobs?limit=1",
            "GET /apis/batch/v1/jobs?limit=1&continue=c1"
        ]
    );
}
