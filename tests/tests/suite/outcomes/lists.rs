//! A list of people has ended only if the reply shows it.

use futures_util::StreamExt;
use infobip::Error;
use infobip_tests::server::{Reply, Server};
use serde_json::json;

use super::{client, envelopes};

fn page(id: i64) -> Reply {
    Reply::json(
        200,
        json!({"persons": [{"id": id}], "page": id, "limit": 1}),
    )
}

/// The ids of the people, and the error that ended the list.
async fn list(replies: impl IntoIterator<Item = Reply>) -> (Vec<i64>, Option<Error>) {
    let server = Server::script(replies);
    let call = client(&server).people().list_people();
    let mut results: Vec<_> = call.items().collect().await;
    let error = results.pop_if(|last| last.is_err()).and_then(Result::err);
    let ids = results.into_iter().map(|it| it.unwrap().id.unwrap());
    (ids.collect(), error)
}

#[tokio::test]
async fn an_error_envelope_is_neither_a_person_nor_the_end() {
    for envelope in envelopes() {
        for before in [0, 2] {
            let pages = (1..=before).map(page).chain([Reply::json(200, &envelope)]);
            let (ids, error) = list(pages).await;
            assert_eq!(ids, (1..=before).collect::<Vec<_>>());
            let error = error.unwrap();
            assert_eq!(
                (error.message(), error.code()),
                (Some("Busy for [hidden]"), Some("E1"))
            );
        }
    }
}

#[tokio::test]
async fn a_page_without_its_list_is_the_end() {
    let last = Reply::json(200, json!({"page": 3, "limit": 100}));
    let (ids, error) = list([page(1), page(2), last]).await;
    assert!(ids == [1, 2] && error.is_none(), "{ids:?} {error:?}");
}

#[tokio::test]
async fn a_lone_person_is_the_list_only_on_the_first_page() {
    let lone = || Reply::json(200, json!({"id": 9}));
    let (ids, error) = list([lone()]).await;
    assert!(ids == [9] && error.is_none(), "{ids:?} {error:?}");
    let (ids, error) = list([page(1), lone()]).await;
    assert!(ids == [1] && error.is_some(), "{ids:?}");
}

#[tokio::test]
async fn a_reply_that_is_only_accepted_or_has_an_error_beside_its_list_is_not_the_end() {
    for odd in [
        Reply::json(202, json!({"persons": []})),
        Reply::json(200, json!({"persons": [], "errorCode": "E1"})),
    ] {
        let (ids, error) = list([page(1), odd]).await;
        assert!(ids == [1] && error.is_some(), "{ids:?}");
    }
}
