//! Every style of parameter, spelled as in OpenAPI's table of style examples.

use infobip::styles::Size;
use infobip::{Client, Date, Timestamp};
use serde_json::json;

use crate::server::Reply;
use crate::support::start;

const LIST: [&str; 2] = ["a", "b,c"];

fn size() -> Size {
    Size::new(4, 5)
}

#[tokio::test]
async fn in_a_path() {
    let (server, client) = start([Reply::empty(204)]);
    let api = client.styles();
    api.simple("a/b?", LIST, size(), size()).await.unwrap();
    api.label("a", LIST, LIST, size(), size()).await.unwrap();
    api.matrix("a;", LIST, LIST, size(), size()).await.unwrap();
    api.odd_path("{id}").await.unwrap();
    assert_eq!(
        server.lines(),
        [
            "GET /simple/a%2Fb%3F/a,b%2Cc/w,4,h,5/w=4,h=5",
            "GET /label/.a/.a,b%2Cc/.a.b%2Cc/.w,4,h,5/.w=4.h=5",
            "GET /matrix/;text=a%3B/;list=a,b%2Cc/;each=a;each=b%2Cc/;object=w,4,h,5/;w=4;h=5",
            "GET /twice/%7Bid%7D/%7Bid%7D/a%20b/%C3%A9:verb",
        ]
    );
}

#[tokio::test]
async fn in_a_query() {
    let (server, client) = start([Reply::empty(204)]);
    let since: Timestamp = "2030-01-02T04:04:05+01:00".parse().unwrap();
    let day: Date = "2030-01-02".parse().unwrap();
    let query = || client.styles().query();
    for (call, expected) in [
        (query().with_pipes(size()), "pipes=w%7C4%7Ch%7C5"),
        (query().with_spaces(LIST), "spaces=a&spaces=b%2Cc"),
        (query().with_deep([("k]", "v=")]), "deep%5Bk%5D%5D=v%3D"),
        (query().with_reserved("a/b:c d"), "reserved=a/b:c%20d"),
        (
            query().with_json(size()),
            "json=%7B%22w%22%3A4%2C%22h%22%3A5%7D",
        ),
        (
            query().with_flag(false).with_ratio(2.0),
            "flag=false&ratio=2",
        ),
        (query().with_since(since), "since=2030-01-02T03%3A04%3A05Z"),
        (query().with_day(day), "day=2030-01-02"),
        (query().with_either(7), "either=7"),
        (query().with_ids([1, 2]), "ids%5B%5D=1&ids%5B%5D=2"),
        (query().with_maybe(""), "maybe="),
        (query().with_any(json!([1, "a"])), "any=1&any=a"),
    ] {
        call.await.unwrap();
        assert_eq!(
            server.lines().pop().unwrap(),
            format!("GET /query?{expected}")
        );
    }
}

#[tokio::test]
async fn in_headers_and_cookies() {
    let (server, client) = start([Reply::empty(204)]);
    let call = || client.styles().headers(["a", "b"], size(), size());
    call()
        .with_first("x; y=z")
        .with_second(["a", "b"])
        .await
        .unwrap();
    let injected = call().with_x_text("a\r\nx-injected: b").await;
    assert!(injected.unwrap_err().is_invalid_request());

    let request = server.only_request();
    assert_eq!(request.header("x-list"), Some("a,b"));
    assert_eq!(request.header("x-object"), Some("w,4,h,5"));
    assert_eq!(request.header("x-exploded"), Some("w=4,h=5"));
    assert_eq!(
        request.header("cookie"),
        Some("first=x%3B%20y%3Dz; second=a,b")
    );
}

#[tokio::test]
async fn a_base_path_comes_before_the_path_of_the_operation() {
    let (server, _) = start([Reply::empty(204)]);
    for base in ["/live/v2", "/live/v2/"] {
        let client = Client::builder().base_url(server.url() + base).build();
        client.unwrap().styles().query().await.unwrap();
    }
    assert_eq!(server.lines(), ["GET /live/v2/query"; 2]);
}

#[tokio::test]
async fn any_media_type_of_the_json_family_is_json() {
    let reply = Reply::bytes(203, "application/vnd.size+json", r#"{"w":1,"h":2}"#);
    let (server, client) = start([reply]);
    let reply = client.styles().merge_patch(size()).await.unwrap();
    assert_eq!(*reply, Size::new(1, 2));
    let request = server.only_request();
    assert_eq!(
        request.header("content-type"),
        Some("application/merge-patch+json")
    );
    assert_eq!(request.text(), r#"{"w":4,"h":5}"#);
}

#[tokio::test]
async fn a_body_may_be_a_scalar_or_missing() {
    let (server, client) = start([Reply::json(200, 7), Reply::json(200, "null")]);
    let api = client.styles();
    assert_eq!(*api.scalar("a".to_owned()).await.unwrap(), Some(7));
    assert_eq!(*api.scalar(None).await.unwrap(), None);
    let requests = server.requests();
    assert_eq!([requests[0].text(), requests[1].text()], ["\"a\"", ""]);
}
