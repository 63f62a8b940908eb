//! The batch operations that only the published document has.

use infobip::batch::Batch;
use infobip::people::{CompanyBatchDeleteEntry, IamCompanyV2, UpsertPersonV3DocsSchema};
use infobip::{Auth, Client};
use serde_json::{Value, json};

use crate::server::{Reply, Server};

fn replying(reply: Value) -> (Server, Client) {
    let server = Server::script([Reply::json(207, reply)]);
    let builder = Client::builder().base_url(server.url());
    (server, builder.auth(Auth::api_key("key")).build().unwrap())
}

fn outcomes<T, R>(batch: Option<Batch<T, R>>) -> Vec<String> {
    let entries = batch.unwrap().into_entries();
    entries
        .iter()
        .map(|entry| entry.outcome.to_string())
        .collect()
}

#[tokio::test]
async fn an_upsert_is_done_only_if_the_reply_lists_it() {
    let error =
        json!({"code": 400100, "index": 0, "message": "Bad", "details": [{"message": "Email"}]});
    let (_server, client) =
        replying(json!({"errors": [error], "results": [{"id": 9, "index": 2}]}));
    let persons = ["a", "b", "c"].map(|id| UpsertPersonV3DocsSchema::new().with_external_id(id));
    let batch = client
        .people()
        .upsert_persons_partial_in_batches()
        .send(persons)
        .next()
        .await;
    let unlisted = "unknown: the reply says nothing of this entry";
    assert_eq!(outcomes(batch), ["failed: Bad; Email", unlisted, "done"]);
}

#[tokio::test]
async fn a_created_company_is_listed_and_is_no_failure() {
    let failure = json!({"index": 1, "status": 409, "errors": [{"message": "Taken"}]});
    let (_server, client) =
        replying(json!({"results": [{"index": 0, "status": 200, "id": 1}, failure]}));
    let company = |name| serde_json::from_value::<IamCompanyV2>(json!({"name": name})).unwrap();
    let batch = client
        .people()
        .create_companies_in_batches()
        .send(["a", "b"].map(company))
        .next()
        .await;
    assert_eq!(outcomes(batch), ["done", "failed: Taken"]);
}

#[tokio::test]
async fn a_company_to_delete_is_matched_by_its_name() {
    let (server, client) = replying(json!({"results": [{"status": 409, "query": {"name": "b"}}]}));
    let entries = json!([{"query": {"name": "a"}}, {"query": {"name": "b"}}]);
    let companies: Vec<CompanyBatchDeleteEntry> = serde_json::from_value(entries.clone()).unwrap();
    let batch = client
        .people()
        .delete_companies_in_batches()
        .send(companies)
        .next()
        .await;
    assert_eq!(outcomes(batch), ["done", "not found"]);
    assert_eq!(server.only_request().json(), json!({"companies": entries}));
}

#[tokio::test]
async fn an_audience_of_bare_hashes_takes_no_plain_phone() {
    let (server, client) = replying(json!({"numReceived": 1, "numInvalidEntries": 0}));
    let hash = "0".repeat(64);
    let batcher = client
        .messenger()
        .upload_messenger_audience_users_in_batches("a");
    let report = batcher.send(["442079460958", &hash]).finish().await;
    assert_eq!(report.summary.to_string(), "1 done, 1 failed, 0 unknown");
    assert_eq!(server.only_request().json(), json!({"data": [hash]}));
}
