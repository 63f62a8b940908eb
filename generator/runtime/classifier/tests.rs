use http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use http::{HeaderMap, StatusCode};

use super::{Expected, Head, Verdict, classify, needs_more};
use crate::desk::{POST, Reports};
use crate::runtime::wire::Wire;

const JSON: &str = "application/json";
const PROBLEM: &str = "application/problem+json";
const XML: &str = "application/xml";
const CSV: &str = "text/csv, */*;q=0.8";
const ANY_FILE: &str = "application/octet-stream, */*;q=0.8";
const RECORD: &str = r#"{"to": "41", "error": "bounced"}"#;
const PAGE: &str = "<!DOCTYPE html><p>Log in";

fn head<'a>(status: u16, accept: &'a str, headers: &'a HeaderMap) -> Head<'a> {
    Head {
        operation: POST,
        status: StatusCode::from_u16(status).unwrap(),
        headers,
        accept,
        asked_for_range: false,
        redirected: false,
    }
}

fn labelled(media_type: &str) -> HeaderMap {
    [(CONTENT_TYPE, media_type.parse().unwrap())]
        .into_iter()
        .collect()
}

fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Success => "success",
        Verdict::Unconfirmed(_) => "unconfirmed",
        Verdict::Incomplete => "incomplete",
        Verdict::Failure(_) => "failure",
    }
}

#[test]
fn a_body_is_held_to_what_was_asked_for() {
    use Expected::{Anything, File, Nothing, Stream, Text};
    let model = Expected::Model(Reports::schema());
    for (expected, accept, media_type, body, verdict) in [
        (Nothing, JSON, "text/html", PAGE, "failure"),
        (Nothing, JSON, JSON, PAGE, "failure"),
        (Nothing, JSON, "text/html", "<p>Log in", "failure"),
        (Nothing, JSON, "text/html", "", "success"),
        (Nothing, JSON, "text/html", "OK", "unconfirmed"),
        (Nothing, JSON, "text/plain", "Forbidden\n", "failure"),
        (Nothing, JSON, "text/plain", "403 Forbidden", "failure"),
        (Nothing, JSON, "text/plain", "Error: no upstream", "failure"),
        (Nothing, JSON, "text/plain", "3 deleted", "unconfirmed"),
        (Nothing, JSON, "text/plain", "<!-- a --><HTML>", "failure"),
        (Nothing, JSON, JSON, r#"{"requestError": {"te"#, "failure"),
        (Nothing, JSON, PROBLEM, r#"{"balance": 30}"#, "failure"),
        (Nothing, PROBLEM, PROBLEM, r#"{"balance": 30}"#, "success"),
        (File, CSV, "text/csv", "error code,count", "success"),
        (model, JSON, "text/html", r#"{"next": "<a>"}"#, "success"),
        (model, "*/*", "text/html", PAGE, "failure"),
        (Nothing, JSON, JSON, r#""Forbidden""#, "failure"),
        (Nothing, JSON, XML, "<?xml?>\n<requestError><a>", "failure"),
        (Text, XML, XML, "<Error xmlns='s3'></Error>", "failure"),
        (Text, XML, XML, "<report><error>0</error>", "success"),
        (model, JSON, JSON, "Busy", "failure"),
        (File, CSV, "text/csv", "id\n1", "success"),
        (File, CSV, "text/html", "id\n1", "success"),
        (File, CSV, "text/csv", PAGE, "failure"),
        (File, CSV, JSON, "[3, 4]", "failure"),
        (File, CSV, "text/csv", r#"{"error": "Expired"}"#, "failure"),
        (File, CSV, JSON, RECORD, "failure"),
        (File, ANY_FILE, JSON, RECORD, "failure"),
        (
            File,
            ANY_FILE,
            "application/x-ndjson",
            RECORD,
            "unconfirmed",
        ),
        (File, ANY_FILE, "text/html", PAGE, "failure"),
        (File, ANY_FILE, "application/octet-stream", PAGE, "success"),
        (File, ANY_FILE, JSON, "[3, 4]", "success"),
        (File, "*/*", "text/html", PAGE, "success"),
        (Text, "text/html, */*;q=0.8", "text/html", PAGE, "success"),
        (Text, "text/plain, */*;q=0.8", "text/html", PAGE, "failure"),
        (Text, "text/plain, */*;q=0.8", "text/plain", PAGE, "success"),
        (Text, "text/plain, */*;q=0.8", JSON, "{}", "success"),
        (Text, "text/csv", JSON, "{}", "failure"),
        (
            Stream,
            "text/event-stream",
            "text/event-stream",
            PAGE,
            "failure",
        ),
        (Anything, JSON, JSON, r#"{"errorCode": "E1"}"#, "failure"),
        (Anything, JSON, "image/png", "\u{1}PNG", "success"),
    ] {
        let headers = labelled(media_type);
        let found = classify(&head(200, accept, &headers), body.as_bytes(), expected);
        assert_eq!(word(found), verdict, "{accept} {media_type} {body}");
    }
}

#[test]
fn an_attachment_is_the_file_whatever_it_looks_like() {
    let mut headers = labelled("text/html");
    headers.insert(
        CONTENT_DISPOSITION,
        "Attachment; filename=a.html".parse().unwrap(),
    );
    let verdict = classify(
        &head(200, ANY_FILE, &headers),
        PAGE.as_bytes(),
        Expected::File,
    );
    assert_eq!(verdict, Verdict::Success);
}

#[test]
fn a_status_is_held_to_what_its_reader_needs() {
    let (page, headers) = (Expected::Page(Reports::schema()), HeaderMap::new());
    for (status, verdicts) in [
        (200, ["success", "success", "success"]),
        (202, ["unconfirmed", "failure", "failure"]),
        (204, ["unconfirmed", "unconfirmed", "failure"]),
        (206, ["unconfirmed", "unconfirmed", "failure"]),
        (304, ["unconfirmed", "failure", "failure"]),
    ] {
        let found = [Expected::Nothing, page, Expected::File]
            .map(|expected| word(classify(&head(status, JSON, &headers), b"", expected)));
        assert_eq!(found, verdicts, "{status}");
    }
    let declared_redirect = head(302, JSON, &headers);
    assert_eq!(
        word(classify(
            &declared_redirect,
            PAGE.as_bytes(),
            Expected::Nothing
        )),
        "unconfirmed"
    );
    let redirected = Head {
        redirected: true,
        ..head(200, JSON, &headers)
    };
    assert_eq!(
        word(classify(&redirected, b"", Expected::Nothing)),
        "unconfirmed"
    );
}

#[test]
fn only_a_start_that_is_in_doubt_is_held_back() {
    for start in ["", " \n", "<!DOC", r#"{"error": {"#] {
        assert!(needs_more(start.as_bytes()), "{start}");
    }
    let long = format!(r#"{{"data": "{}"#, "x".repeat(10_000));
    for start in ["d", "%PDF", PAGE, "{}\n{", &long] {
        assert!(!needs_more(start.as_bytes()), "{start}");
    }
}

#[test]
fn an_xml_error_is_known_by_its_root_however_it_arrives() {
    assert!(super::needs_more(
        b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    ));
    for xml in [
        "<ErrorResponse>",
        "<errors/>",
        "<ns:error a='b'>",
        "<?xml ?><Error\r\n>",
    ] {
        assert!(super::signs::is_xml_error(xml), "{xml}");
    }
}

#[test]
fn plain_text_is_no_pdf() {
    let content_type = http::HeaderValue::from_static("text/plain");
    let headers = [(http::header::CONTENT_TYPE, content_type)]
        .into_iter()
        .collect();
    for (accept, is_refused) in [
        ("application/pdf, */*;q=0.8", true),
        ("text/csv, */*;q=0.8", false),
    ] {
        let head = super::Head {
            operation: &crate::runtime::describe::Operation::DEFAULT,
            status: http::StatusCode::OK,
            headers: &headers,
            accept,
            asked_for_range: false,
            redirected: false,
        };
        let verdict = super::classify(&head, b"Please log in again", super::Expected::File);
        assert_eq!(
            matches!(verdict, super::Verdict::Failure(_)),
            is_refused,
            "{accept}"
        );
    }
}
