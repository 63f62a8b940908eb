use serde_json::json;

use crate::server::{Reply, Server};
use crate::support::{api, builder};

fn serve(media_type: &str, body: &[u8]) -> Server {
    Server::script([Reply::bytes(200, media_type, body)])
}

fn utf_16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[tokio::test]
async fn text_or_json_is_read_by_the_content_type() {
    for (media_type, body, motto) in [
        ("application/json", r#""Onward""#, "Onward"),
        ("text/plain", "Onward", "Onward"),
        ("Text/Plain; charset=utf-8", r#""Onward""#, r#""Onward""#),
        ("text/plain", "", ""),
    ] {
        let server = serve(media_type, body.as_bytes());
        let reply = api(&server).get_motto().await.unwrap();
        assert_eq!((&reply[..], reply.body_bytes()), (motto, body.as_bytes()));
    }
    let server = serve("text/html", b"<p>Sign in");
    assert!(api(&server).get_motto().await.unwrap_err().is_decode());
}

#[tokio::test]
async fn text_is_read_by_its_charset() {
    for (media_type, body) in [
        ("text/plain", "Færø".into()),
        ("text/plain", "\u{feff}Færø".into()),
        ("text/plain; charset=unheard-of", "Færø".into()),
        ("text/plain; Charset=\"ISO-8859-1\"", b"F\xe6r\xf8".into()),
        ("text/plain; charset= iso-8859-1", b"F\xe6r\xf8".into()),
        ("text/plain;charset=utf-16le", utf_16("Færø")),
        ("text/plain", utf_16("\u{feff}Færø")),
    ] {
        let server = serve(media_type, &body);
        let api = api(&server);
        assert_eq!(*api.get_notice().await.unwrap(), "Færø");
        assert_eq!(*api.get_motto().await.unwrap(), "Færø");
        let mut raw = api.get_motto().send().raw().await.unwrap();
        assert_eq!(raw.text().await.unwrap(), "Færø");
    }
}

#[tokio::test]
async fn json_is_read_by_its_charset_unless_it_is_plainly_utf_8() {
    for (charset, body) in [
        ("iso-8859-1", b"\"F\xe6r\xf8\"".into()),
        ("iso-8859-1", "\"Færø\"".into()),
        ("utf-16le", utf_16("\"Færø\"")),
    ] {
        let server = serve(&format!("application/json; charset={charset}"), &body);
        let reply = api(&server).get_motto().await.unwrap();
        assert_eq!((&reply[..], reply.body_bytes()), ("Færø", &body[..]));
    }
}

#[tokio::test]
async fn an_error_is_read_by_its_charset() {
    let (media_type, body) = (
        "application/json; charset=latin1",
        b"{\"message\":\"F\xe6r\xf8\"}",
    );
    let server = Server::script([Reply::bytes(400, media_type, body)]);
    let error = api(&server).get_motto().await.unwrap_err();
    assert_eq!((error.message(), error.body()), (Some("Færø"), &body[..]));
}

#[tokio::test]
async fn each_media_type_of_a_reply_can_be_asked_for() {
    let server = Server::start(|request| match request.header("accept").unwrap() {
        "text/csv" => Reply::bytes(200, "text/csv", "3,4"),
        "application/pdf" => Reply::bytes(200, "application/pdf", b"%PDF\xff"),
        "application/vnd.total+json" => Reply::json(200, json!({"total": 7})),
        _ => Reply::json(200, json!([3, 4])),
    });
    let call = || api(&server).get_passenger_counts();
    assert_eq!(*call().await.unwrap(), [3, 4]);
    assert_eq!(*call().as_csv().await.unwrap(), "3,4");
    assert_eq!(call().as_total_json().await.unwrap().total, 7);
    let mut file = call().as_pdf().await.unwrap();
    assert_eq!(file.bytes().await.unwrap(), b"%PDF\xff");

    let error = call().header("accept", "text/csv").await.unwrap_err();
    assert!(
        error.to_string().contains("`text/csv`, is not JSON"),
        "{error}"
    );
    assert_eq!(error.body(), b"3,4");
}

#[tokio::test]
async fn json_is_not_passed_off_as_what_was_asked_for() {
    let server = Server::script([Reply::json(200, json!([3, 4]))]);
    let call = || api(&server).get_passenger_counts();
    let error = call().as_csv().await.unwrap_err();
    assert_eq!((error.is_decode(), error.body()), (true, &b"[3,4]"[..]));
    let error = call().as_pdf().await.unwrap().bytes().await.unwrap_err();
    assert_eq!((error.is_decode(), error.body()), (true, &b"[3,4]"[..]));
}

#[tokio::test]
async fn a_file_beside_json_is_a_download_of_any_size() {
    let server = serve("application/zip", &[0xff; 1000]);
    let client = builder(&server).max_reply_size(10).build().unwrap();
    let mut file = client.api().fetch_file().download().await.unwrap();
    let mut length = 0;
    while let Some(chunk) = file.chunk().await.unwrap() {
        length += chunk.len();
    }
    assert_eq!(length, 1000);
    let request = server.only_request();
    assert_eq!(request.header("accept"), Some("application/octet-stream"));
}

#[tokio::test]
async fn a_body_that_is_not_declared_is_kept() {
    let server = Server::script([Reply::json(202, r#"{"tone":"hoarse"}"#)]);
    let reply = api(&server).sound_horn().await.unwrap();
    assert_eq!(reply.body_bytes(), br#"{"tone":"hoarse"}"#);
    let mut raw = api(&server).sound_horn().send().raw().await.unwrap();
    assert_eq!(raw.bytes().await.unwrap(), reply.body_bytes());
}

#[test]
fn another_media_type_is_read_without_async() {
    let server = serve("text/csv", b"3,4");
    let reply = api(&server).get_passenger_counts().as_csv().blocking();
    assert_eq!(*reply.unwrap(), "3,4");
}
