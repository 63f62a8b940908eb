//! Identities, and what People's replies mean for each entry.

use infobip::batch::Batch;
use infobip::http::StatusCode;
use infobip::people::{
    BatchDeleteEntry, BatchDeleteRequest, BatchDeleteResponse, BatchUpdateEntry, IdentityQuery,
    Person, PersonUniqueFieldType,
};
use infobip_tests::stand_in::Fault;
use serde_json::{Value, json};

use super::{counts, kinds, name, person, start};

fn listing(results: Value) -> Option<Fault> {
    Some(Fault::Reply(
        StatusCode::MULTI_STATUS,
        json!({"results": results}),
    ))
}

fn failure(query: &IdentityQuery, status: u16) -> Value {
    let message = match status {
        409 => "No person matching",
        _ => "No",
    };
    json!({"query": query, "status": status, "errors": [{"message": message}]})
}

/// Erases `people` from a stand-in that knows persons 0 and 1.
async fn erase(
    people: &[IdentityQuery],
    script: &[Option<Fault>],
) -> Batch<BatchDeleteEntry, BatchDeleteResponse> {
    let (server, client) = start(2);
    server.state().gate.script = script.iter().cloned().collect();
    let batcher = client.people().batch_people_delete_in_batches();
    batcher.send(people.to_vec()).next().await.unwrap()
}

#[test]
fn identities_have_their_type_and_a_channel_has_its_sender() {
    let identities = [
        IdentityQuery::id(7),
        IdentityQuery::external_id("crm-7"),
        IdentityQuery::phone("442079460007"),
        IdentityQuery::email("a@example.com"),
        IdentityQuery::channel(PersonUniqueFieldType::Telegram, "77", "bot"),
    ];
    let expected = json!([
        {"type": "ID", "identifier": "7"},
        {"type": "EXTERNAL_ID", "identifier": "crm-7"},
        {"type": "PHONE", "identifier": "442079460007"},
        {"type": "EMAIL", "identifier": "a@example.com"},
        {"type": "TELEGRAM", "identifier": "77", "sender": "bot"},
    ]);
    assert_eq!(json!(identities), expected);
}

#[tokio::test]
async fn a_deletion_that_can_name_nobody_is_refused_before_sending() {
    let queries = [
        IdentityQuery::new(),
        IdentityQuery::new().with_type(PersonUniqueFieldType::Phone),
        IdentityQuery::new().with_identifier("p0"),
        IdentityQuery::external_id(""),
        IdentityQuery::email(" "),
        IdentityQuery::email("ann.example.com"),
        IdentityQuery::phone("4179302672O"),
        IdentityQuery::phone("+"),
        IdentityQuery::id(-1),
    ];
    let entries = queries.map(BatchDeleteEntry::from).into_iter();
    let entries: Vec<_> = entries.chain([BatchDeleteEntry::new()]).collect();
    let (server, _) = start(1);
    let client = super::builder(&server).check_limits(false).build().unwrap();
    for entry in &entries {
        let request = BatchDeleteRequest::new().with_people([person(0).into(), entry.clone()]);
        let error = client
            .people()
            .batch_people_delete(request)
            .await
            .unwrap_err();
        assert_eq!(
            error.violations()[0].path(),
            "$.people[1].query",
            "{entry:?}"
        );
    }
    let batches = client
        .people()
        .batch_people_delete_in_batches()
        .send(entries);
    assert_eq!(counts(batches.finish().await.summary), [0, 0, 10, 0]);
    assert_eq!(server.state().gate.requests, 0);
}

#[tokio::test]
async fn nobody_to_erase_is_told_apart_from_a_failure() {
    let (server, client) = start(2);
    server.state().account.faulty.insert(name(1));
    let batcher = client.people().batch_people_delete_in_batches();
    let report = batcher.send((0..3).map(person)).finish().await;
    assert_eq!(
        report.summary.to_string(),
        "1 done, 1 not found, 1 failed, 0 unknown"
    );
    assert!(!report.summary.is_success());
    let [failure] = &report.failures[..] else {
        panic!("{report:?}")
    };
    let reason = failure.outcome.reason().unwrap();
    assert_eq!((failure.position, &failure.value), (1, &person(1).into()));
    assert_eq!(
        (reason.status().map(u16::from), reason.message()),
        (Some(500), "The profile is locked")
    );
}

#[tokio::test]
async fn a_failure_inside_a_200_is_a_failure() {
    let reply = json!({"results": [failure(&person(1), 400)]});
    let batch = erase(
        &[person(0), person(1)],
        &[Some(Fault::Reply(StatusCode::OK, reply))],
    )
    .await;
    assert_eq!(kinds(&batch), ["done", "failed"]);
}

#[tokio::test]
async fn a_deletion_that_is_retried_after_a_lost_reply_succeeds() {
    for lost in [Fault::ResetAfter, Fault::ErrorAfter] {
        let batch = erase(&[person(0), person(1)], &[Some(lost)]).await;
        assert_eq!(kinds(&batch), ["not found"; 2]);
        assert!(batch.summary().is_success());
    }
}

#[tokio::test]
async fn a_refusal_after_a_lost_reply_is_unknown() {
    let batch = erase(
        &[person(0)],
        &[Some(Fault::ResetAfter), Some(Fault::Refuse)],
    )
    .await;
    assert_eq!(kinds(&batch), ["unknown"]);
}

#[tokio::test]
async fn a_reply_that_cannot_be_read_is_unknown() {
    let batch = erase(&[person(0)], &[listing(json!("none"))]).await;
    assert_eq!(kinds(&batch), ["unknown"]);
}

#[tokio::test]
async fn a_failure_that_matches_no_entry_leaves_none_done() {
    let strays = [
        failure(&person(9), 500),
        failure(&person(9), 409),
        json!({"status": 500}),
        json!({}),
    ];
    for stray in strays {
        let results = json!([stray, failure(&person(1), 409), failure(&person(2), 500)]);
        let batch = erase(&[person(0), person(1), person(2)], &[listing(results)]).await;
        assert_eq!(kinds(&batch), ["unknown", "not found", "failed"]);
    }
}

#[tokio::test]
async fn a_query_is_matched_though_the_server_respells_it() {
    let people = [
        IdentityQuery::email("Ann@Example.com"),
        IdentityQuery::phone("+44 20 7946 0007"),
        IdentityQuery::id(7),
        IdentityQuery::external_id("7"),
    ];
    let results = json!([
        failure(&IdentityQuery::phone("442079460007"), 409),
        failure(&IdentityQuery::email("ann@example.com"), 500),
        {"query": {"type": "ID", "identifier": 7, "sender": null}, "status": 500},
    ]);
    let batch = erase(&people, &[listing(results)]).await;
    assert_eq!(kinds(&batch), ["failed", "not found", "failed", "done"]);
}

#[tokio::test]
async fn one_identifier_under_two_senders_is_two_people() {
    let on = |sender| IdentityQuery::channel(PersonUniqueFieldType::Line, "u1", sender);
    let batch = erase(
        &[on("a"), on("b")],
        &[listing(json!([failure(&on("a"), 500)]))],
    )
    .await;
    assert_eq!(kinds(&batch), ["failed", "done"]);
}

#[tokio::test]
async fn duplicates_are_each_accounted_for() {
    let batch = erase(&[0, 5, 0, 5, 0].map(person), &[]).await;
    assert_eq!(
        kinds(&batch),
        ["done", "not found", "not found", "not found", "not found"]
    );

    let once = listing(json!([failure(&person(0), 500)]));
    let batch = erase(&[0, 1, 0].map(person), &[once]).await;
    assert_eq!(kinds(&batch), ["unknown", "done", "unknown"]);

    let twice = listing(json!([failure(&person(0), 409), failure(&person(0), 500)]));
    assert_eq!(kinds(&erase(&[person(0)], &[twice]).await), ["failed"]);
}

#[tokio::test]
async fn nobody_to_update_is_a_failure() {
    let (_server, client) = start(1);
    let updates = (0..2).map(|number| BatchUpdateEntry::new().with_query(person(number)));
    let batcher = client.people().batch_people_update_in_batches();
    assert_eq!(
        kinds(&batcher.send(updates).next().await.unwrap()),
        ["done", "failed"]
    );
}

fn newcomer(number: usize) -> Person {
    Person::new().with_external_id(name(number))
}

#[tokio::test]
async fn a_creation_is_matched_by_its_index_among_those_that_were_sent() {
    let (_server, client) = start(1);
    let batcher = client.people().batch_people_create_in_batches();
    let batcher = batcher.convert_with(|number: &Option<usize>| number.map(newcomer).ok_or("none"));
    let batch = batcher
        .send([None, Some(1), Some(0), Some(2)])
        .next()
        .await
        .unwrap();
    assert_eq!(kinds(&batch), ["failed", "done", "failed", "done"]);
}

#[tokio::test]
async fn a_creation_is_never_sent_twice_nor_done_on_a_guess() {
    let out_of_range = listing(json!([{"index": 2, "status": 409}]));
    let negative = listing(json!([{"index": -1, "status": 409}]));
    for fault in [
        Some(Fault::ResetAfter),
        Some(Fault::ErrorAfter),
        out_of_range,
        negative,
    ] {
        let (server, client) = start(0);
        server.state().gate.script = [fault].into();
        let batcher = client.people().batch_people_create_in_batches();
        let report = batcher.send((0..2).map(newcomer)).finish().await;
        assert_eq!(counts(report.summary), [0, 0, 0, 2]);
        assert_eq!(server.state().gate.requests, 1);
    }
}
