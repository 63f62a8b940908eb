//! A program that is written with first names compiles with no warning, and does the same.

#![deny(warnings)]

use infobip::messenger::calls::{UploadAudienceUsers, UploadMessengerAudienceUsers};
use infobip::messenger::{AudienceUser, AudienceUsersRequest};
use infobip::people::{IamPersonV2, IamTypeV2, Person, PersonType};

use super::{AUDIENCE, start};

#[test]
fn a_first_name_builds_and_matches_the_same_type() {
    let person: Person = IamPersonV2::new().with_type(IamTypeV2::Lead);
    let IamPersonV2 { r#type, .. } = person;
    assert_eq!(r#type, Some(PersonType::Lead));
}

#[tokio::test]
async fn a_first_name_makes_the_same_call() {
    let (server, client) = start(0);
    let messenger = client.messenger();
    let user = |email| AudienceUser::from_email(email).unwrap();
    let request = AudienceUsersRequest::new([user("ann@example.com")]);
    let call: UploadMessengerAudienceUsers =
        messenger.upload_messenger_audience_users(AUDIENCE, request);
    let call: UploadAudienceUsers = call;
    call.await.unwrap();

    let batcher = messenger.upload_messenger_audience_users_in_batches(AUDIENCE);
    let report = batcher.send([user("bob@example.com")]).finish().await;
    assert!(report.summary.is_success());
    assert_eq!(server.state().account.audiences[AUDIENCE].len(), 2);
}
