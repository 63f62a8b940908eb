//! Paging by counting pages or items.

use ferry::api::FilterRequest;
use serde_json::json;

use crate::server::{Reply, Server};
use crate::trips::{assert_resumes, client, ids, read, replying, trips};

#[tokio::test]
async fn first_is_an_offset_beside_max() {
    let server = replying([trips([0, 1]), trips([])]);
    let call = client(&server).api().by_first_and_max().with_max(2);
    assert_eq!(ids(call.items()).await, [0, 1]);
    assert_eq!(
        server.lines(),
        ["GET /first?max=2&first=0", "GET /first?max=2&first=2"]
    );
}

#[tokio::test]
async fn a_start_index_is_right_whether_it_counts_from_0_or_1() {
    for (first, size) in [(0, 1), (0, 2), (1, 1), (1, 2)] {
        let server = Server::start(move |request| {
            let start = request
                .query("startIndex")
                .map_or(first, |it| it.parse().unwrap())
                - first;
            Reply::json(200, json!({"trips": trips(start..(start + size).min(5))}))
        });
        let api = client(&server).api();
        assert_resumes(5, || api.by_start_index().items()).await;
    }
}

#[tokio::test]
async fn a_page_number_is_right_whether_it_counts_from_0_or_1() {
    for (first, total) in [(0, 1), (0, 5), (1, 1), (1, 5)] {
        let server = Server::start(move |request| {
            let page = request
                .query("page")
                .map_or(first, |it| it.parse().unwrap())
                - first;
            assert!(page >= 0);
            Reply::json(200, trips(page * 2..(page * 2 + 2).min(total)))
        });
        let api = client(&server).api();
        assert_resumes(total, || api.by_number().items()).await;
        assert_eq!(server.lines()[..2], ["GET /number", "GET /number?page=1"]);
    }
}

#[tokio::test]
async fn an_empty_or_repeated_page_before_the_stated_last_is_not_the_end() {
    let page = |ids: &[i64]| json!({"trips": trips(ids.to_vec()), "totalPages": 3});
    let server = replying([page(&[0]), page(&[]), page(&[1])]);
    assert_eq!(
        ids(client(&server).api().by_number_with_total().items()).await,
        [0, 1]
    );
    assert_eq!(server.count(), 3);

    let server = replying([page(&[0])]);
    let (ids, error) = read(client(&server).api().by_number_with_total().items()).await;
    assert!(ids == [0] && error.is_some(), "{ids:?}");
}

#[tokio::test]
async fn a_declared_304_does_not_cost_the_pages_and_is_not_their_end() {
    let server = Server::script([Reply::json(200, trips([0])), Reply::empty(304)]);
    let mut pages = client(&server).api().with_not_modified().pages();
    assert_eq!(
        pages.next().await.unwrap().unwrap().as_ref().unwrap()[0].id,
        0
    );
    assert_eq!(
        pages.next().await.unwrap().unwrap_err().status().unwrap(),
        304
    );
    assert_eq!(server.lines(), ["GET /cached?page=1", "GET /cached?page=2"]);
}

#[tokio::test]
async fn an_offset_in_the_body_moves_on_and_the_rest_of_the_body_stays() {
    let server = replying([trips([5, 6]), trips([]), trips([])]);
    let api = client(&server).api();
    let filter = FilterRequest::new().with_port("Split").with_offset(5);
    assert_eq!(ids(api.filter(filter).items()).await, [5, 6]);
    assert!(ids(api.filter(None).items()).await.is_empty());
    assert_eq!(
        Vec::from_iter(server.requests().iter().map(|it| it.json())),
        [
            json!({"port": "Split", "offset": 5}),
            json!({"port": "Split", "offset": 7}),
            json!({"offset": 0})
        ]
    );
}
