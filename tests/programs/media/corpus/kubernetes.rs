use std::collections::BTreeMap;

use serde_json::json;
use vendor::batch_v1::BatchV1Client;
use vendor::{Auth, Client};

use crate::server::{Reply, Server};

fn batch(server: &Server) -> BatchV1Client {
    let client = Client::builder().base_url(server.url());
    client
        .auth(Auth::api_key("key"))
        .build()
        .unwrap()
        .batch_v1()
}

#[tokio::test]
async fn jobs_are_watched() {
    let change = |kind| format!("{}\n", json!({"type": kind, "object": {"kind": "Job"}}));
    let changes = [change("ADDED"), change("DELETED")];
    let server = Server::script([Reply::chunked("application/json", changes).stall_in_body()]);
    let of_list = batch(&server).list_namespaced_job("a");
    let of_path = batch(&server).watch_namespaced_job_list("a");
    for events in [of_list.events().await, of_path.events().await] {
        let mut events = events.unwrap();
        for kind in ["ADDED", "DELETED"] {
            let event = events.next().await.unwrap().unwrap();
            assert_eq!(
                (&event.r#type[..], &event.object["kind"]),
                (kind, &json!("Job"))
            );
        }
    }
    assert_eq!(
        server.lines()[0],
        "GET /apis/batch/v1/namespaces/a/jobs?watch=true"
    );
}

#[tokio::test]
async fn each_kind_of_patch_goes_out_under_its_media_type() {
    let server = Server::script([Reply::json(200, json!({"kind": "Job"}))]);
    let (batch, patch) = (batch(&server), || {
        BTreeMap::from([("spec".to_owned(), json!({}))])
    });
    for call in [
        batch.patch_namespaced_job("a", "b", patch()),
        batch.patch_namespaced_job_as_strategic_merge_patch("a", "b", patch()),
        batch.patch_namespaced_job_as_apply_patch("a", "b", patch()),
        batch.patch_namespaced_job_as_json_patch("a", "b", vec![json!({"op": "test"})]),
    ] {
        call.await.unwrap();
    }
    let sent = server.requests();
    let sent = (sent.iter()).map(|it| (it.header("content-type").unwrap(), it.text()));
    assert_eq!(
        Vec::from_iter(sent),
        [
            ("application/merge-patch+json", r#"{"spec":{}}"#),
            ("application/strategic-merge-patch+json", r#"{"spec":{}}"#),
            ("application/apply-patch+yaml", r#"{"spec":{}}"#),
            ("application/json-patch+json", r#"[{"op":"test"}]"#),
        ]
    );
}
