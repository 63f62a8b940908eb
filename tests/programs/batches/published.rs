//! The batch operations that only the published document has.

use infobip::batch::Batch;
use infobip::people::{
    BatchTagEntry, BatchTagRequest, Company, CompanyBatchDeleteEntry, CompanyPeopleEntry,
    CompanyPeopleRequest, PersonUpsert,
};
use infobip::{Auth, Client};
use serde_json::{Value, json};

use crate::server::{Reply, Server};

fn replying(reply: Value) -> (Server, Client) {
    answering(Reply::json(200, reply))
}

fn answering(reply: Reply) -> (Server, Client) {
    let server = Server::script([reply]);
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
    let (_server, client) = answering(Reply::json(
        207,
        json!({"errors": [error], "results": [{"id": 9, "index": 2}]}),
    ));
    let persons = ["a", "b", "c"].map(|id| PersonUpsert::new().with_external_id(id));
    let batch = client
        .people()
        .upsert_people_partially_in_batches()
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
    let company = |name| serde_json::from_value::<Company>(json!({"name": name})).unwrap();
    let batch = client
        .people()
        .create_companies_in_batches()
        .send(["a", "b", "c"].map(company))
        .next()
        .await;
    let unlisted = "unknown: the reply says nothing of this entry";
    assert_eq!(outcomes(batch), ["done", "failed: Taken", unlisted]);
}

#[tokio::test]
async fn a_company_to_delete_is_matched_by_its_name() {
    let errors = json!([{"message": "Company b does not exist"}]);
    let absent = json!({"status": 409, "query": {"name": "b"}, "errors": errors});
    let (server, client) = replying(json!({"results": [absent]}));
    let entries = json!([{"query": {"name": "a"}}, {"query": {"name": "b"}}]);
    let batcher = client.people().delete_companies_in_batches();
    let nameless = batcher.send([CompanyBatchDeleteEntry::new()]).next().await;
    assert!(outcomes(nameless)[0].starts_with("failed: $.query"));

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
    let batcher = client.messenger().upload_audience_users_in_batches("a");
    let report = batcher.send(["442079460958", &hash]).finish().await;
    assert_eq!(report.summary.to_string(), "1 done, 1 failed, 0 unknown");
    assert_eq!(server.only_request().json(), json!({"data": [hash]}));
}

#[tokio::test]
async fn an_upsert_is_not_sent_again_after_a_lost_reply() {
    let (server, client) = answering(Reply::reset());
    let batcher = client.people().create_or_replace_people_in_batches();
    let report = batcher.send([PersonUpsert::new()]).finish().await;
    assert_eq!((report.summary.unknown, server.count()), (1, 1));
}

#[tokio::test]
async fn a_tag_takes_a_thousand_people_at_a_time() {
    let (server, client) = answering(Reply::empty(200));
    let (people, entries) = (client.people(), vec![BatchTagEntry::new(); 1_001]);
    let request = BatchTagRequest::new().with_people(entries.clone());
    let error = people.add_tag_to_people("vip", request).await.unwrap_err();
    assert!(error.is_invalid_request(), "{error}");

    let batcher = people.remove_tag_from_people_in_batches("vip");
    assert_eq!(batcher.send(entries).finish().await.summary.done, 1_001);
    assert_eq!(server.lines(), ["DELETE /people/2/tags/vip/persons"; 2]);
}

#[tokio::test]
async fn a_company_takes_a_thousand_people_at_a_time_and_is_named_in_each_call() {
    let (server, client) = answering(Reply::empty(200));
    let (people, entries) = (client.people(), vec![CompanyPeopleEntry::new(); 1_001]);
    let request = CompanyPeopleRequest::new().with_people(entries.clone());
    let error = people.add_people_to_company(request).await.unwrap_err();
    assert!(error.is_invalid_request(), "{error}");

    let batcher = people.add_people_to_company_in_batches().with_name("A&B");
    assert_eq!(batcher.send(entries).finish().await.summary.done, 1_001);
    assert_eq!(
        server.lines(),
        ["PATCH /people/2/companies/persons?name=A%26B"; 2]
    );
}

#[tokio::test]
async fn a_number_is_looked_up_only_if_the_reply_has_a_result_for_it() {
    let (_server, client) = replying(json!({"results": [
        {"to": "2", "status": {"groupName": "REJECTED", "description": "No credit"}},
        {"to": "1", "status": {"groupName": "UNDELIVERABLE"}},
    ]}));
    let batcher = client.number_lookup().number_context_lookup_in_batches();
    let unlisted = "unknown: the reply says nothing of this entry";
    assert_eq!(
        outcomes(batcher.send(["+1", "2", "3"]).next().await),
        ["done", "failed: No credit", unlisted]
    );
}

#[tokio::test]
async fn a_plain_phone_is_refused_even_when_limits_are_not_checked() {
    let server = Server::script([Reply::json(200, "{}")]);
    let builder = Client::builder().base_url(server.url()).check_limits(false);
    let messenger = builder
        .auth(Auth::api_key("key"))
        .build()
        .unwrap()
        .messenger();
    let phone = "442079460958";

    let users = infobip::messenger::AudienceUsersRequest::new([phone]);
    let error = messenger
        .upload_audience_users("a", users)
        .await
        .unwrap_err();
    assert_eq!(error.violations()[0].path(), "$.data[0]");
    assert!(!format!("{error} {error:?}").contains(phone));

    let batches = messenger.upload_audience_users_in_batches("a");
    assert_eq!(batches.send([phone]).finish().await.summary.failed, 1);
    let removal = messenger.remove_audience_user("a", phone).await;
    assert!(removal.unwrap_err().is_invalid_request());
    assert_eq!(server.count(), 0);
}

#[test]
fn every_kind_of_send_tells_of_a_rejection() {
    fn read<T: infobip::runtime::wire::Wire>(reply: Value) -> T {
        infobip::Lenient::<T>::from_slice(reply.to_string().as_bytes())
            .unwrap()
            .into_inner()
    }
    let listed = || json!({"messages": [{"status": {"groupId": 5, "groupName": "REJECTED"}}]});
    let pin = json!({"emailStatus": {"name": "REJECTED_DND"}});
    for recipients in [
        read::<infobip::messages_api::SendResponse>(listed()).recipients(),
        read::<infobip::messenger::SendResponse>(listed()).recipients(),
        read::<infobip::email::SendFormResponse>(listed()).recipients(),
        read::<infobip::two_fa::SendEmailPinResponse>(pin).recipients(),
    ] {
        assert!(
            matches!(recipients[0].acceptance, infobip::Acceptance::Rejected(_)),
            "{recipients:?}"
        );
    }
}
