//! The checked-in document with two more operations, built without the `hashing` feature.

use infobip::messenger::{AudienceUser, AudienceUsersRequest};
use infobip::{Auth, Client};
use serde_json::json;

use crate::server::{Reply, Request, Server};

fn client(server: &Server) -> Client {
    let builder = Client::builder().base_url(server.url());
    builder.auth(Auth::ibsso("session")).build().unwrap()
}

#[tokio::test]
async fn a_user_with_no_hash_is_still_refused() {
    let server = Server::script([Reply::json(200, "{}")]);
    let messenger = client(&server).messenger();
    let remove = |user| messenger.remove_audience_users("a", AudienceUsersRequest::new([user]));

    let error = remove(AudienceUser::new()).await.unwrap_err();
    assert_eq!(error.violations()[0].path(), "$.data[0]");
    remove(AudienceUser::new().with_email("0".repeat(64)))
        .await
        .unwrap();
    assert_eq!(
        server.only_request().header("authorization"),
        Some("IBSSO session")
    );
}

#[tokio::test]
async fn a_bare_list_is_split_by_its_schema_and_a_207_is_not_taken_for_done() {
    let server = Server::script([Reply::empty(204), Reply::json(207, "{}"), Reply::empty(204)]);
    let batcher = client(&server)
        .messenger()
        .add_labels_in_batches("g")
        .concurrency(1);
    let report = batcher
        .send(["a", "\"", "c", "too long", "e"])
        .finish()
        .await;

    assert_eq!(report.summary.to_string(), "3 done, 1 failed, 1 unknown");
    assert_eq!(server.lines(), ["POST /labels/g"; 3]);
    let bodies: Vec<_> = server.requests().iter().map(Request::json).collect();
    assert_eq!(bodies, [json!(["a", "\""]), json!(["c"]), json!(["e"])]);
}

#[tokio::test]
async fn a_reply_that_no_judge_reads_must_have_its_declared_form() {
    for (reply, done) in [
        (Reply::json(200, json!({"message": "Removed"})), 1),
        (Reply::json(200, json!({"status": "queued"})), 0),
        (
            Reply::json(200, json!({"message": "Busy", "error": true})),
            0,
        ),
        (Reply::empty(204), 0),
    ] {
        let server = Server::script([reply]);
        let batcher = client(&server)
            .messenger()
            .remove_labels_in_batches("g", ["all"]);
        let summary = batcher.send(["a"]).finish().await.summary;
        assert_eq!((summary.done, summary.unknown), (done, 1 - done));
    }
}

#[tokio::test]
async fn a_required_list_that_is_empty_is_refused() {
    let server = Server::script([Reply::json(200, "{}")]);
    let call =
        client(&server)
            .messenger()
            .remove_labels("g", Vec::<String>::new(), vec!["a".into()]);
    assert!(call.await.unwrap_err().is_invalid_request());
    assert_eq!(server.count(), 0);
}
