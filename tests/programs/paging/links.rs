//! Paging by a URL, in the body or in the `Link` header.

use ferry::api::SearchRequest;
use serde_json::json;

use crate::server::{Reply, Server};
use crate::trips::{assert_resumes, client, ids, read, replying, trips};

#[tokio::test]
async fn a_next_url_replaces_the_query_and_gets_the_credentials() {
    let server = Server::start(|request| {
        let at: i64 = request.query("at").map_or(0, |it| it.parse().unwrap());
        let host = request.header("host").unwrap();
        let next = [
            format!("http://{host}/more?at=1"),
            "?at=2".into(),
            "/url?at=3".into(),
        ];
        Reply::json(
            200,
            json!({"trips": trips([at]), "links": {"next": next.get(at as usize)}}),
        )
    });
    let api = client(&server).api();
    assert_resumes(4, || api.by_url().with_port("Split").items()).await;
    assert_eq!(
        server.lines()[..4],
        [
            "GET /url?port=Split",
            "GET /more?at=1",
            "GET /more?at=2",
            "GET /url?at=3"
        ]
    );
    assert!(
        server
            .requests()
            .iter()
            .all(|it| it.header("x-key") == Some("key"))
    );
}

#[tokio::test]
async fn a_url_is_not_sent_as_the_token() {
    let server = Server::start(|request| {
        let next = format!(
            "http://{}/token?page-token=a",
            request.header("host").unwrap()
        );
        let next = Some(next).filter(|_| request.number == 0);
        Reply::json(
            200,
            json!({"trips": trips([request.number as i64]), "next_page": next}),
        )
    });
    assert_eq!(
        ids(client(&server).api().by_token_that_is_url().items()).await,
        [0, 1]
    );
    assert_eq!(server.lines(), ["GET /token", "GET /token?page-token=a"]);
}

#[tokio::test]
async fn another_origin_is_refused_in_a_body_a_header_and_a_bookmark() {
    let other = replying([trips([])]);
    let absolute = format!("{}/url?secret=1", other.url());
    for url in [absolute.clone(), absolute.replace("http:", "")] {
        let body = json!({"trips": trips([0]), "links": {"next": url}});
        let link = Reply::json(200, trips([0])).header("link", format!("<{url}>; rel=next"));
        let server = Server::script([Reply::json(200, body), link]);
        let api = client(&server).api();
        let bookmark = format!("0:{absolute}").parse().unwrap();
        for (items, expected) in [
            (api.by_url().items(), 1),
            (api.by_link().items(), 1),
            (api.by_marker().items().resume_from(bookmark), 0),
        ] {
            let (ids, error) = read(items).await;
            let error = error.unwrap().to_string();
            assert!(
                error.ends_with(&format!("another origin: {}", other.url())),
                "{error}"
            );
            assert_eq!(ids.len(), expected);
        }
    }
    assert_eq!(other.count(), 0);
}

#[tokio::test]
async fn the_link_header_is_read_in_all_its_spellings() {
    for links in [
        &["</link?a=1,2;3>; rel=\"next\""][..],
        &["</first>; rel=first,</link?a=1,2;3>;REL = Next"],
        &[
            "</last>; rel=\"last\"",
            "</link?a=1,2;3>; rel=\"next last\"",
        ],
        &[r#"</x>; title="a\", </y>; rel=next"; rel=prev, </link?a=1,2;3>; rel=next"#],
    ] {
        let first = links.iter().fold(Reply::json(200, trips([0])), |it, link| {
            it.header("link", link)
        });
        let last = Reply::json(200, trips([1])).header("link", "</next>; rel=\"next-archive\"");
        let server = Server::script([first, last]);
        assert_eq!(ids(client(&server).api().by_link().items()).await, [0, 1]);
        assert_eq!(
            server.lines(),
            ["GET /link", "GET /link?a=1,2;3"],
            "{links:?}"
        );
    }
}

#[tokio::test]
async fn a_link_that_leads_back_is_an_error() {
    let page = |id| Reply::json(200, trips([id])).header("link", "</link?page=2>; rel=next");
    let server = Server::script([page(0), page(1)]);
    let (ids, error) = read(client(&server).api().by_link().items()).await;
    assert!(ids == [0, 1] && error.is_some(), "{ids:?}");
    assert_eq!(server.count(), 2);
}

#[tokio::test]
async fn a_missing_link_header_is_the_end_only_if_the_document_declares_it() {
    let server = replying([trips([0])]);
    let api = client(&server).api();
    assert_eq!(ids(api.by_link().items()).await, [0]);
    let (ids, error) = read(api.by_undeclared_link().items()).await;
    assert!(ids == [0] && error.unwrap().to_string().contains("no `Link` header"));
}

#[tokio::test]
async fn a_bookmark_that_holds_a_page_number_still_opens() {
    let server = replying([trips([0, 1])]);
    let items = client(&server).api().by_link().items();
    assert_eq!(ids(items.resume_from("1:3".parse().unwrap())).await, [1]);
    assert_eq!(server.lines(), ["GET /link?page=3"]);
}

#[tokio::test]
async fn a_search_is_posted_again_to_its_own_path_and_any_other_is_fetched() {
    let server = replying([
        json!({"trips": trips([0]), "next_page_url": "/search?at=1"}),
        json!({"trips": trips([1]), "next_page_url": "/results/2"}),
        json!({"trips": trips([2])}),
    ]);
    let call = client(&server)
        .api()
        .search(SearchRequest::new().with_port("Split"));
    assert_eq!(ids(call.items()).await, [0, 1, 2]);
    assert_eq!(
        server.lines(),
        ["POST /search", "POST /search?at=1", "GET /results/2"]
    );
    let requests = server.requests();
    assert_eq!(
        (requests[1].json(), requests[2].text()),
        (json!({"port": "Split"}), "")
    );
}
