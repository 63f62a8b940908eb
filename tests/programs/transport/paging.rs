//! Paging by number, offset and cursor.

use depot::parcels::Parcel;
use depot::{Bookmark, Client, Items};
use futures_util::{FutureExt, TryStreamExt};
use serde_json::{Value, json};

use crate::server::{Reply, Request, Server};
use crate::support::{client, millis};

/// Three items a page, whatever size is asked for.
fn page(request: &Request, total: i64) -> Reply {
    let number = |name| {
        request
            .query(name)
            .map(|it| it.trim_start_matches("c+").parse::<i64>().unwrap())
    };
    let from = |start: i64| {
        (start..total.min(start + 3))
            .map(|id| json!({"id": id}))
            .collect::<Value>()
    };
    let body = match request.path() {
        "/v1/parcels" => json!({"results": from((number("page").unwrap() - 1) * 3)}),
        "/v1/shelf" => from(number("offset").unwrap()),
        _ => {
            let start = number("cursor").unwrap_or(0);
            let next = (start + 3 < total).then(|| format!("c+{}", start + 3));
            json!({"results": from(start), "cursor": {"nextCursor": next}})
        }
    };
    Reply::json(200, body)
}

fn listing(total: i64) -> Server {
    Server::start(move |request| page(request, total))
}

const STYLES: [fn(&Client) -> Items<Parcel>; 3] = [
    |client| client.parcels().list_parcels().with_size(5).items(),
    |client| client.parcels().list_shelf().with_limit(5).items(),
    |client| client.parcels().list_scans().with_limit(5).items(),
];

async fn ids(items: Items<Parcel>) -> Vec<i64> {
    items
        .map_ok(|parcel| parcel.id)
        .try_collect()
        .await
        .unwrap()
}

#[tokio::test]
async fn each_style_returns_every_item_exactly_once() {
    for total in [0, 1, 3, 4, 6, 10] {
        let server = listing(total);
        let client = client(&server);
        for items in STYLES {
            assert_eq!(ids(items(&client)).await, Vec::from_iter(0..total));
        }
    }
}

#[tokio::test]
async fn each_style_begins_at_its_first_page_and_keeps_its_arguments() {
    let server = listing(4);
    for items in STYLES {
        ids(items(&client(&server))).await;
    }
    assert_eq!(
        server.lines(),
        [
            "GET /v1/parcels?size=5&page=1",
            "GET /v1/parcels?size=5&page=2",
            "GET /v1/parcels?size=5&page=3",
            "GET /v1/shelf?limit=5&offset=0",
            "GET /v1/shelf?limit=5&offset=3",
            "GET /v1/shelf?limit=5&offset=4",
            "GET /v1/scans?limit=5&useCursor=true",
            "GET /v1/scans?limit=5&useCursor=true&cursor=c%2B3",
        ]
    );
}

#[tokio::test]
async fn a_setter_gives_the_start() {
    let server = listing(8);
    let parcels = client(&server).parcels();
    assert_eq!(
        ids(parcels.list_parcels().with_page(3).items()).await,
        [6, 7]
    );
    assert_eq!(
        ids(parcels.list_shelf().with_offset(5).items()).await,
        [5, 6, 7]
    );
    assert_eq!(
        ids(parcels.list_scans().with_cursor("c+6").items()).await,
        [6, 7]
    );
}

#[tokio::test]
async fn a_bookmark_resumes_after_any_item() {
    let server = listing(7);
    let client = client(&server);
    for items in STYLES {
        for taken in 0..7 {
            let mut first = items(&client);
            for _ in 0..taken {
                first.next().await.unwrap().unwrap();
            }
            let bookmark = first.bookmark().unwrap().to_string().parse().unwrap();
            assert_eq!(
                ids(items(&client).resume_from(bookmark)).await,
                Vec::from_iter(taken..7)
            );
        }
    }
    "page 3".parse::<Bookmark>().unwrap_err();
}

#[tokio::test]
async fn an_error_ends_the_stream_and_the_bookmark_stays_on_that_page() {
    let server = Server::start(|request| match request.number {
        1 => Reply::empty(403),
        _ => page(request, 5),
    });
    let mut pages = client(&server).parcels().list_parcels().pages();
    assert_eq!(server.count(), 0);
    assert_eq!(
        pages
            .next()
            .await
            .unwrap()
            .unwrap()
            .results
            .as_ref()
            .unwrap()
            .len(),
        3
    );
    assert!(pages.next().await.unwrap().unwrap_err().is_forbidden());
    assert!(pages.next().await.is_none());

    let bookmark = pages.bookmark().unwrap();
    let mut pages = pages.resume_from(bookmark);
    assert_eq!(
        pages
            .next()
            .await
            .unwrap()
            .unwrap()
            .results
            .as_ref()
            .unwrap()[0]
            .id,
        3
    );
    assert!(pages.next().await.is_none() && pages.bookmark().is_none());
}

#[tokio::test]
async fn a_total_saves_the_request_for_an_empty_page() {
    let server = Server::start(|request| {
        Reply::json(
            200,
            json!({"results": [{"id": request.number}], "paging": {"totalPages": 2}}),
        )
    });
    assert_eq!(ids(STYLES[0](&client(&server))).await, [0, 1]);
    assert_eq!(server.count(), 2);
}

#[tokio::test]
async fn an_empty_page_with_a_new_cursor_is_not_the_end() {
    let page = |ids: &[i64], next: &str| {
        let results: Vec<_> = ids.iter().map(|id| json!({"id": id})).collect();
        Reply::json(
            200,
            json!({"results": results, "cursor": {"nextCursor": next}}),
        )
    };
    let server = Server::script([
        page(&[], "a"),
        page(&[1], "b"),
        page(&[], "c"),
        page(&[2], "d"),
        page(&[], ""),
    ]);
    assert_eq!(ids(STYLES[2](&client(&server))).await, [1, 2]);
    assert_eq!(server.count(), 5);
}

#[tokio::test]
async fn an_item_that_cannot_be_decoded_is_named_and_the_rest_follow() {
    let page = Reply::json(200, r#"{"results": [{"id": []}, "lost", {"id": 2}]}"#);
    let server = Server::script([page, Reply::json(200, "{}")]);
    let mut items = STYLES[0](&client(&server));
    for place in ["$.results[0].id", "$.results[1]"] {
        let error = items.next().await.unwrap().unwrap_err();
        assert!(error.to_string().contains(place), "{error}");
    }
    assert_eq!(ids(items).await, [2]);
}

#[tokio::test]
async fn a_reply_that_is_no_page_is_an_error_and_not_the_end_of_the_list() {
    for body in [r#"{"results": 5}"#, "<html>", "[1]", "\"busy\""] {
        let server = Server::script([Reply::json(200, body)]);
        let error = STYLES[0](&client(&server))
            .next()
            .await
            .unwrap()
            .unwrap_err();
        assert!(error.is_decode(), "{error}");
    }
}

#[tokio::test]
async fn dropping_the_future_of_an_item_loses_nothing() {
    let server = Server::start(|request| page(request, 2).after(millis(20)));
    let mut items = STYLES[2](&client(&server));
    assert!(items.next().now_or_never().is_none());
    assert_eq!(tokio::spawn(ids(items)).await.unwrap(), [0, 1]);
    assert_eq!(server.count(), 1);
}

#[test]
fn blocking_iterators() {
    let server = listing(7);
    let list = || client(&server).parcels().list_parcels();
    assert!(
        list()
            .items()
            .blocking()
            .map(|item| item.unwrap().id)
            .eq(0..7)
    );
    assert_eq!(list().pages().blocking().count(), 3);
}
