use futures_util::StreamExt;
use infobip_tests::server::{Reply as Answer, Server};
use serde_json::{Value, json};

use super::Items;
use crate::desk::{GET, Report, Reports, client};
use crate::runtime::describe::{Location, Paging, Step};
use crate::runtime::wire::Wire;
use crate::runtime::{Call, Reply};

const NUMBER: Step = Step::Number {
    first: Some(1),
    total_pages: Some("/pages"),
};
const OFFSET: Step = Step::Offset { first: Some(0) };
const CURSOR: Step = Step::Cursor {
    next: "/next",
    switch: None,
};

fn items(server: &Server, step: Step) -> Items<Report> {
    let paging = Paging {
        items: "/results",
        page: Reports::schema,
        item: Report::schema,
        bare_list: false,
        lone_item: false,
        has_more: Some("/more"),
        parameter: "at",
        location: Some(Location::Query),
        step,
    };
    Call::new(&client(server), GET, Reply::json::<Reports>).items(&paging)
}

/// The ids of the items, and whether the list ended without an error.
async fn read(items: Items<Report>) -> (Vec<i64>, bool) {
    let mut results: Vec<_> = items.collect().await;
    let error = results.pop_if(|last| last.is_err());
    let ids = results.into_iter().map(|item| item.unwrap().id.unwrap());
    (ids.collect(), error.is_none())
}

fn page(ids: &[i64], mut rest: Value) -> Answer {
    rest["results"] = ids.iter().map(|id| json!({"id": id})).collect();
    Answer::json(200, rest)
}

#[tokio::test]
async fn a_repeated_page_is_an_error_unless_the_list_is_known_to_be_whole() {
    for step in [NUMBER, OFFSET, CURSOR] {
        for (rest, is_whole) in [
            (json!({"next": "a"}), false),
            (json!({"next": "a", "total": 5}), false),
            (json!({"next": "a", "total": 2, "more": true}), false),
            (json!({"next": "a", "total": 2}), true),
            (json!({"next": "a", "paging": {"total_count": "2"}}), true),
        ] {
            let server = Server::script([page(&[1, 2], rest.clone())]);
            assert_eq!(
                read(items(&server, step)).await,
                (vec![1, 2], is_whole),
                "{step:?} {rest}"
            );
            assert_eq!(server.count(), 2);
        }
    }
}

#[tokio::test]
async fn a_server_that_falls_back_to_an_earlier_page_is_found_out() {
    for fallback in [1, 3] {
        let server = Server::script([1, 2, 3, fallback].map(|id| page(&[id], json!({}))));
        assert_eq!(read(items(&server, NUMBER)).await, (vec![1, 2, 3], false));
    }
    let server = Server::script([page(&[1], json!({"pages": 2}))]);
    assert_eq!(read(items(&server, NUMBER)).await, (vec![1], false));
}

#[tokio::test]
async fn a_cursor_that_was_sent_before_is_an_error_unless_a_feed_has_caught_up() {
    for (pages, ids, is_whole) in [
        (
            &[(&[1][..], "a"), (&[2], "b"), (&[3], "a")][..],
            vec![1, 2, 3],
            false,
        ),
        (&[(&[1], "a"), (&[2], "a")], vec![1, 2], false),
        (&[(&[1], "a"), (&[2], "b"), (&[], "a")], vec![1, 2], false),
        (&[(&[1], "a"), (&[], "a")], vec![1], true),
        (&[(&[1], "a"), (&[1], "b"), (&[1], "")], vec![1, 1, 1], true),
    ] {
        let server = Server::script(
            pages
                .iter()
                .map(|(ids, next)| page(ids, json!({"next": next}))),
        );
        assert_eq!(
            read(items(&server, CURSOR)).await,
            (ids, is_whole),
            "{pages:?}"
        );
    }
}

#[tokio::test]
async fn one_object_in_place_of_the_list_is_a_list_of_one() {
    let server = Server::script([Answer::json(200, json!({"results": {"id": 7}}))]);
    assert_eq!(read(items(&server, CURSOR)).await, (vec![7], true));
}

#[tokio::test]
async fn an_item_keeps_the_digits_that_it_came_with_and_its_place_in_the_page() {
    let page = r#" {"note": "\"results\": [", "results" : [{}, {"to": 12345678901234567890123}]}"#;
    let server = Server::script([Answer::json(200, page)]);
    let mut items = items(&server, CURSOR);
    items.next().await.unwrap().unwrap();
    let to = items.next().await.unwrap().unwrap().to;
    assert_eq!(to.as_deref(), Some("12345678901234567890123"));
    assert_eq!(items.deviations()[0].path(), "$.results[1].to");
}

#[tokio::test]
async fn a_counted_list_that_shrinks_while_it_is_read_ends_in_an_error() {
    for (step, totals, is_whole) in [
        (OFFSET, [6, 4], false),
        (NUMBER, [6, 4], false),
        (OFFSET, [4, 4], true),
        (OFFSET, [3, 4], true),
        // Some servers state what is left, or what the page has.
        (OFFSET, [4, 2], true),
    ] {
        let server = Server::script([
            page(&[1, 2], json!({"total": totals[0]})),
            page(&[5, 6], json!({"total": totals[1]})),
            page(&[], json!({})),
        ]);
        let found = read(items(&server, step)).await;
        assert_eq!(found, (vec![1, 2, 5, 6], is_whole), "{step:?} {totals:?}");
    }
}

#[tokio::test]
async fn a_page_that_is_cut_short_is_an_error() {
    let server = Server::script([Answer::json(200, r#"{"results": [{"id": 1}, {"i"#)]);
    assert_eq!(read(items(&server, CURSOR)).await, (vec![], false));
}

/// Seven items, three to a page. `start` gives the index of the first item at a position.
fn seven(start: fn(Option<i64>) -> i64) -> Server {
    Server::start(move |request| {
        let at = request.query("at");
        let start = start(at.map(|at| at.trim_start_matches("c:").parse().unwrap()));
        let results: Value = (start..7.min(start + 3))
            .map(|id| json!({"id": id, "to": "41"}))
            .collect();
        let next = (start + 3 < 7).then(|| format!("c:{}", start + 3));
        let link = next.as_ref().map(|next| format!("?at={next}"));
        Answer::json(200, json!({"results": results, "link": link, "next": next}))
    })
}

/// The runtimes of both releases were run against [`seven`], and wrote these before each item. The
/// first three rows are the same from 584671c and 5b1e02f; only 5b1e02f has the other styles.
#[tokio::test]
async fn the_bookmarks_that_earlier_releases_wrote_lead_to_the_rest_of_the_list() {
    type Start = fn(Option<i64>) -> i64;
    let by_number: Start = |at| (at.unwrap_or(1) - 1) * 3;
    let by_offset: Start = |at| at.unwrap_or(0);
    let unknown_first = Step::Number {
        first: None,
        total_pages: None,
    };
    let rows: [(Step, Start, &str); 7] = [
        (NUMBER, by_number, "0:1 1:1 2:1 0:2 1:2 2:2 0:3"),
        (OFFSET, by_offset, "0:0 1:0 2:0 0:3 1:3 2:3 0:6"),
        (CURSOR, by_offset, "0: 1: 2: 0:c:3 1:c:3 2:c:3 0:c:6"),
        (
            unknown_first,
            by_number,
            "0: 1: 2: 0:1!4885229376679992469 1:2 2:2 0:3",
        ),
        (
            Step::Offset { first: None },
            |at| at.unwrap_or(1) - 1,
            "0: 1: 2: 0:3!6583488437059047689 1:4 2:4 0:7",
        ),
        (
            Step::Url { next: "/link" },
            by_offset,
            "0: 1: 2: 0:URL?at=c:3 1:URL?at=c:3 2:URL?at=c:3 0:URL?at=c:6",
        ),
        (
            Step::LastItem { id: "/id" },
            |at| at.map_or(0, |id| id + 1),
            "0: 1: 2: 0:2 1:2 2:2 0:5",
        ),
    ];
    for (step, start, stored) in rows {
        let server = seven(start);
        let stored = stored.replace("URL", &format!("{}/reports", server.url()));
        for (taken, bookmark) in (0..).zip(stored.split(' ')) {
            let resumed = items(&server, step).resume_from(bookmark.parse().unwrap());
            assert_eq!(
                read(resumed).await,
                ((taken..7).collect(), true),
                "{bookmark}"
            );
        }
    }
}
