//! The mock with the profile's batches.

use infobip::mock::{Answer, Mock};
use infobip::people::calls::BatchPeopleDelete;
use infobip::people::{BatchDeleteResponse, IdentityQuery};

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
