//! OpenAI's document pages by the last item's id.

use futures_util::TryStreamExt;
use serde_json::json;

use crate::server::{Reply, Server};

fn client(server: &Server) -> vendor::Client {
    let builder = vendor::Client::builder().base_url(server.url());
    builder.build().unwrap()
}

#[tokio::test]
async fn invites() {
    let page = |id, has_more| {
        let invite = json!({"object": "organization.invite", "id": id, "email": "ann@example.com",
 "role": "reader", "status": "pending", "invited_at": 1, "expires_at": 2});
        Reply::json(
            200,
            json!({"object": "list", "data": [invite], "last_id": id, "has_more": has_more}),
        )
    };
    let server = Server::script([page("a", true), page("b", false)]);
    let items = client(&server).invites().list_invites().items();
    let ids: Vec<_> = items.map_ok(|it| it.id).try_collect().await.unwrap();
    assert_eq!(ids, ["a", "b"]);
    assert_eq!(
        server.lines(),
        [
            "GET /organization/invites",
            "GET /organization/invites?after=a"
        ]
    );
}
