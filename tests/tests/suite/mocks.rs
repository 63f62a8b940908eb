//! The mock with the profile's batches.

use infobip::mock::{Answer, Mock};
use infobip::people::calls::{BatchPeopleDelete, ListPeople};
use infobip::people::{BatchDeleteResponse, IdentityQuery, Person};

#[tokio::test]
async fn batches_are_split_sent_and_judged() {
    let mock = Mock::new();
    (mock.on::<BatchPeopleDelete>())
        .reply(BatchDeleteResponse::new())
        .when(|request| request.body().unwrap().people.unwrap().len() < 1000)
        .answer(Answer::status(400));
    let batches = mock.client().people().batch_people_delete_in_batches();
    let report = batches
        .send((0..2500).map(IdentityQuery::id))
        .finish()
        .await;
    assert_eq!(
        report.summary.to_string(),
        "2000 done, 500 failed, 0 unknown"
    );
    assert_eq!(mock.requests().len(), 3);
}

#[tokio::test]
async fn a_batch_with_no_answer_names_its_operation() {
    let batches = Mock::new()
        .client()
        .people()
        .batch_people_delete_in_batches();
    let report = batches.send([IdentityQuery::id(1)]).finish().await;
    let reason = report.failures[0].outcome.to_string();
    assert!(reason.contains("`batch-people-delete`"), "{reason}");
}

#[test]
fn a_lookup_of_a_person_is_answered_as_the_list_and_can_block() {
    let (mock, ann) = (Mock::new(), Person::new().with_first_name("Ann"));
    let nobody =
        Answer::status(404).with_json(serde_json::json!({"errorMessage": "No such person"}));
    mock.on::<ListPeople>()
        .reply(ann.clone().into())
        .answer(nobody);
    let call = || mock.client().people().get_person(IdentityQuery::id(7));
    assert_eq!(
        call().header("x-trace", "1").send_blocking().unwrap(),
        Some(ann)
    );
    assert_eq!(call().send_blocking().unwrap(), None);
    assert_eq!(mock.requests()[0].headers()["x-trace"], "1");
}
