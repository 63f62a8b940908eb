//! Parameters and bodies, as they go over the wire.

use std::io;

use depot::Upload;
use depot::common::Size;
use depot::files::{Claim, Manifest};
use depot::parcels::Parcel;
use futures_util::stream;

use crate::server::{Reply, Request, Server};
use crate::support::{builder, client, empty_folder, millis, parcel};

fn accepting() -> Server {
    Server::script([Reply::empty(204)])
}

fn texts<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(String::from).into()
}

fn streamed() -> Upload {
    Upload::from_stream(stream::iter(["one ", "two"].map(Ok::<_, io::Error>)))
}

#[tokio::test]
async fn a_path_value_stays_one_segment() {
    let server = Server::script([parcel()]);
    let parcels = client(&server).parcels();
    for (id, escaped) in [
        ("a/b?c#d", "a%2Fb%3Fc%23d"),
        ("../x", "..%2Fx"),
        ("%2e%2e", "%252e%252e"),
        ("\\ é+\n", "%5C%20%C3%A9%2B%0A"),
        ("{id}", "%7Bid%7D"),
        ("...", "..."),
    ] {
        parcels.get_parcel(id).await.unwrap();
        assert_eq!(
            server.lines().pop().unwrap(),
            format!("GET /v1/parcels/{escaped}")
        );
    }
}

#[tokio::test]
async fn a_path_value_that_would_reach_another_endpoint_is_refused() {
    let server = accepting();
    let parcels = builder(&server)
        .check_limits(false)
        .build()
        .unwrap()
        .parcels();
    for id in ["", ".", ".."] {
        let error = parcels.cancel_parcel(id).await.unwrap_err();
        assert!(
            error.is_invalid_request() && error.to_string().contains("`id`"),
            "{error}"
        );
    }
    assert_eq!(server.count(), 0);
}

#[tokio::test]
async fn path_styles() {
    let server = accepting();
    let (size, list) = (Size::new(4, 5), texts(["a", "b;c"]));
    let styles = client(&server).styles();
    styles
        .in_path(size.clone(), list.clone(), list, size)
        .await
        .unwrap();
    assert_eq!(
        server.only_request().target,
        "/v1/styles/width,4,height,5/.a.b%3Bc/;matrix=a;matrix=b%3Bc/;pairs=width,4,height,5"
    );
}

#[tokio::test]
async fn the_query_is_in_the_documents_order_and_the_last_setter_wins() {
    let server = accepting();
    let call = client(&server).styles().elsewhere();
    call.with_weight(9.5)
        .with_next("/a?b=c&d#e+f")
        .with_filter(Size::new(1, 2))
        .with_size(Size::new(4, 5))
        .with_ids(texts(["1,2", "3"]))
        .with_tag(texts(["a b", "c+d", ""]))
        .with_weight(2.0)
        .await
        .unwrap();
    assert_eq!(
        server.only_request().target,
        "/v1/styles?tag=a%20b&tag=c%2Bd&tag=&ids=1%2C2,3&size%5Bwidth%5D=4&size%5Bheight%5D=5\
         &filter=%7B%22width%22%3A1%2C%22height%22%3A2%7D&next=/a?b=c%26d%23e%2Bf&weight=2"
    );
}

#[tokio::test]
async fn an_empty_list_is_left_out() {
    let server = accepting();
    let call = client(&server).styles().elsewhere();
    call.with_tag(texts([])).with_ids(texts([])).await.unwrap();
    assert_eq!(server.only_request().target, "/v1/styles");
}

#[tokio::test]
async fn headers_and_cookies() {
    let server = accepting();
    let call = client(&server).styles().elsewhere();
    call.with_x_lanes(texts(["a b", "c"]))
        .with_x_size(Size::new(4, 5))
        .with_shift("late; admin=1")
        .with_dock(3)
        .await
        .unwrap();
    let request = server.only_request();
    assert_eq!(request.header("x-lanes"), Some("a b,c"));
    assert_eq!(request.header("x-size"), Some("width=4,height=5"));
    assert_eq!(
        request.header("cookie"),
        Some("shift=late%3B%20admin%3D1; dock=3")
    );
}

#[tokio::test]
async fn a_line_break_in_a_header_is_refused() {
    let server = accepting();
    let call = || client(&server).styles().elsewhere();
    for call in [
        call().with_x_lanes(texts(["a\r\nb: c"])),
        call().header("a", "\n"),
        call().header("a:", "b"),
    ] {
        assert!(call.await.unwrap_err().is_invalid_request());
    }
    assert_eq!(server.count(), 0);
}

#[tokio::test]
async fn a_post_without_a_body_states_its_length() {
    let server = Server::script([parcel()]);
    client(&server).parcels().weigh_parcel("7").await.unwrap();
    let request = server.only_request();
    assert_eq!(
        (
            request.header("content-length"),
            request.header("content-type")
        ),
        (Some("0"), None)
    );
}

#[tokio::test]
async fn limits_are_checked_before_sending_unless_that_is_turned_off() {
    let server = Server::script([Reply::json(200, "{}"), parcel()]);
    let body = Parcel::new(-1).with_stops(texts(["AMS", "Paris"]));
    let parcels = client(&server).parcels();
    let error = parcels.ship_parcel(body.clone()).await.unwrap_err();
    let paths: Vec<_> = error.violations().iter().map(|it| it.path()).collect();
    assert_eq!(paths, ["$.id", "$.stops[1]"]);
    assert!(error.is_invalid_request() && error.to_string().contains("$.stops[1]"));
    let error = parcels.list_parcels().with_size(101).await.unwrap_err();
    assert_eq!((error.violations()[0].path(), server.count()), ("size", 0));

    parcels
        .list_parcels()
        .with_size(101)
        .with_size(100)
        .await
        .unwrap();
    let unchecked = builder(&server).check_limits(false).build().unwrap();
    unchecked.parcels().ship_parcel(body).await.unwrap();
}

#[tokio::test]
async fn a_form() {
    let server = accepting();
    let claim = Claim::new("wet & torn")
        .with_items(texts(["a", "b"]))
        .with_size(Size::new(1, 2))
        .with_box(Size::new(4, 5));
    client(&server).files().file_claim(claim).await.unwrap();
    let request = server.only_request();
    assert_eq!(
        request.header("content-type"),
        Some("application/x-www-form-urlencoded")
    );
    assert_eq!(
        request.text(),
        "reason=wet%20%26%20torn&items=a&items=b\
         &size=%7B%22width%22%3A1%2C%22height%22%3A2%7D&box%5Bwidth%5D=4&box%5Bheight%5D=5"
    );
}

/// Each part from its name on, with `|` for a line break.
fn parts(request: &Request) -> Vec<String> {
    let media_type = request.header("content-type").unwrap();
    let boundary = media_type
        .strip_prefix("multipart/form-data; boundary=")
        .unwrap();
    let body = request
        .text()
        .strip_suffix(&format!("--{boundary}--\r\n"))
        .unwrap();
    let opening = format!("--{boundary}\r\nContent-Disposition: form-data; ");
    body.split(&opening)
        .skip(1)
        .map(|part| part.replace("\r\n", "|"))
        .collect()
}

#[tokio::test]
async fn multipart_with_repeated_parts_and_every_source_of_files() {
    let server = accepting();
    let path = empty_folder("multipart").join("front.png");
    std::fs::write(&path, "from disk").unwrap();
    let odd = Upload::from_bytes("odd")
        .with_name("é\"\r\nx: y")
        .with_media_type("image/gif");
    let manifest = Manifest::new()
        .with_to(texts(["a", "b"]))
        .with_size(Size::new(5, 5))
        .with_cover(Upload::from_bytes("in memory"))
        .with_photos([Upload::from_path(path), streamed().with_name("s.txt"), odd]);
    client(&server)
        .files()
        .send_manifest(manifest)
        .await
        .unwrap();
    assert_eq!(
        parts(&server.only_request()),
        [
            r#"name="to"||a|"#,
            r#"name="to"||b|"#,
            r#"name="size"|Content-Type: application/json||{"width":5,"height":5}|"#,
            r#"name="cover"; filename="cover"|Content-Type: application/octet-stream||in memory|"#,
            r#"name="photos"; filename="front.png"|Content-Type: image/png||from disk|"#,
            r#"name="photos"; filename="s.txt"|Content-Type: text/plain||one two|"#,
            r#"name="photos"; filename="é%22%0D%0Ax: y"|Content-Type: image/gif||odd|"#,
        ]
    );
}

#[tokio::test]
async fn a_file_is_sent_whole_again_on_a_retry() {
    let path = empty_folder("retry").join("label.bin");
    let content: Vec<u8> = (0..=255).cycle().take(100_000).collect();
    std::fs::write(&path, &content).unwrap();
    let server = Server::script([Reply::empty(429), Reply::empty(204)]);
    client(&server)
        .files()
        .put_label(Upload::from_path(path))
        .await
        .unwrap();
    assert_eq!(server.count(), 2);
    for request in server.requests() {
        assert_eq!(request.header("content-length"), Some("100000"));
        assert_eq!(
            request.header("content-type"),
            Some("application/octet-stream")
        );
        assert!(request.body == content);
    }
}

#[tokio::test]
async fn a_stream_is_never_sent_a_second_time_or_as_nothing() {
    let server = Server::script([Reply::empty(429)]);
    let (files, upload) = (client(&server).files(), streamed());
    assert!(
        files
            .put_label(upload.clone())
            .await
            .unwrap_err()
            .is_rate_limited()
    );
    assert!(
        files
            .put_label(upload)
            .await
            .unwrap_err()
            .is_invalid_request()
    );
    assert_eq!(server.only_request().text(), "one two");
}

#[tokio::test]
async fn a_stream_survives_a_failure_to_connect() {
    let server = Server::refusing([Reply::empty(204)]);
    let client = builder(&server)
        .retry(depot::Retry::default())
        .build()
        .unwrap();
    let manifest = Manifest::new().with_cover(streamed());
    let (outcome, ()) = tokio::join!(client.files().send_manifest(manifest).send(), async {
        tokio::time::sleep(millis(50)).await;
        server.listen();
    });
    outcome.unwrap();
    assert!(server.only_request().text().contains("one two"));
}

#[tokio::test]
async fn a_stream_that_fails_fails_the_call() {
    let server = accepting();
    let upload = Upload::from_stream(stream::iter([Ok("one"), Err("the tape ran out")]));
    let error = client(&server).files().put_label(upload).await.unwrap_err();
    assert!(error.to_string().contains("the tape ran out"), "{error}");
}

#[tokio::test]
async fn a_file_that_cannot_be_read_is_named_and_nothing_is_sent() {
    let (server, folder) = (accepting(), empty_folder("unreadable"));
    for path in [folder.join("missing.png"), folder] {
        let manifest = Manifest::new().with_cover(Upload::from_path(&path));
        let error = client(&server)
            .files()
            .send_manifest(manifest)
            .await
            .unwrap_err();
        assert!(
            error.to_string().contains(path.to_str().unwrap()),
            "{error}"
        );
        assert!(error.is_invalid_request() && !error.may_have_been_carried_out());
    }
    assert_eq!(server.count(), 0);
}
