//! Paging by a token, or by the last item's id.

use serde_json::json;

use crate::server::{Reply, Server};
use crate::trips::{client, ids, read, replying, trips};

#[tokio::test]
async fn a_marker_is_switched_on_and_sent_back() {
    let server = replying([
        json!({"trips": trips([0]), "next_marker": "/a+b="}),
        json!({"trips": trips([1]), "next_marker": null}),
    ]);
    assert_eq!(ids(client(&server).api().by_marker().items()).await, [0, 1]);
    assert_eq!(
        server.lines(),
        [
            "GET /marker?usemarker=true",
            "GET /marker?usemarker=true&marker=%2Fa%2Bb%3D"
        ]
    );
}

#[tokio::test]
async fn a_continuation_token_leads_past_an_empty_page() {
    let server = replying([
        json!({"trips": [], "metadata": {"continue": "a"}}),
        json!({"trips": trips([0]), "metadata": {"continue": ""}}),
    ]);
    assert_eq!(
        ids(client(&server).api().by_continuation().items()).await,
        [0]
    );
    assert_eq!(
        server.lines(),
        ["GET /continue", "GET /continue?continue=a"]
    );
}

#[tokio::test]
async fn a_bookmark_in_a_page_that_is_now_empty_skips_nothing_of_the_next() {
    let server = replying([
        json!({"trips": [], "metadata": {"continue": "b"}}),
        json!({"trips": trips([5, 6, 7])}),
    ]);
    let items = client(&server).api().by_continuation().items();
    assert_eq!(
        ids(items.resume_from("2:a".parse().unwrap())).await,
        [5, 6, 7]
    );
}

#[tokio::test]
async fn empty_pages_without_end_are_an_error() {
    let server = Server::start(|request| {
        Reply::json(
            200,
            json!({"trips": [], "metadata": {"continue": request.number}}),
        )
    });
    let (_, error) = read(client(&server).api().by_continuation().items()).await;
    assert!(error.unwrap().to_string().contains("1000 pages in a row"));
}

#[tokio::test]
async fn a_token_may_come_in_a_header() {
    let first = Reply::json(200, trips([0])).header("x-next-token", "a");
    let server = Server::script([first, Reply::json(200, trips([1]))]);
    assert_eq!(ids(client(&server).api().by_header().items()).await, [0, 1]);
    assert_eq!(server.lines(), ["GET /header", "GET /header?page_token=a"]);
}

#[tokio::test]
async fn a_bare_list_of_errors_has_no_items() {
    for error in [
        json!({"errorCode": "X"}),
        json!({"message": "Unauthorized"}),
    ] {
        let server = replying([json!([error])]);
        let (ids, error) = read(client(&server).api().by_header().items()).await;
        assert!(ids.is_empty() && error.is_some(), "{ids:?}");
    }
}

#[tokio::test]
async fn the_last_item_s_id_is_sent_until_there_are_no_more() {
    let server = replying([
        json!({"trips": trips([0, 1]), "has_more": true}),
        json!({"trips": trips([2]), "has_more": false}),
    ]);
    assert_eq!(
        ids(client(&server).api().by_last_item().items()).await,
        [0, 1, 2]
    );
    assert_eq!(
        server.lines(),
        ["GET /after", "GET /after?starting_after=1"]
    );
}

#[tokio::test]
async fn a_list_that_announces_more_and_leads_nowhere_has_not_ended() {
    let first = json!({"trips": trips([0]), "has_more": true});
    for second in [first.clone(), json!({"trips": [], "has_more": true})] {
        let server = replying([first.clone(), second]);
        let (ids, error) = read(client(&server).api().by_last_item().items()).await;
        assert!(ids == [0] && error.is_some(), "{ids:?}");
    }
}

#[tokio::test]
async fn a_reply_that_is_a_list_or_a_page_is_read_as_either() {
    let server = replying([json!({"trips": trips([0]), "nextCursor": "a"}), trips([1])]);
    assert_eq!(
        ids(client(&server).api().as_list_or_page().items()).await,
        [0, 1]
    );
    assert_eq!(server.lines()[1], "GET /either?useCursor=true&cursor=a");
}

#[tokio::test]
async fn an_object_of_another_form_is_not_the_end() {
    for odd in [json!({}), json!({"status": "queued"}), json!(null)] {
        let server = replying([json!({"trips": trips([0]), "nextCursor": "a"}), odd]);
        let (ids, error) = read(client(&server).api().as_list_or_page().items()).await;
        assert!(ids == [0] && error.is_some(), "{ids:?}");
    }
}
