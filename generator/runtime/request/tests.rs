//! The text of parameters and bodies, with no server. The tables follow OpenAPI's examples of styles.

use http::Method;
use http_body_util::BodyExt;

use super::shape::Shape;
use super::{Body, Format, Head, Switch, form, style};
use crate::runtime::describe::{Param, Part, Style};
use crate::runtime::upload::{Files, Upload};
use crate::runtime::wire::Schema;

const LIST: &str = r#"["blue","black"]"#;
const OBJECT: &str = r#"{"R":100,"G":200}"#;

fn written(param: Param, json: &str) -> Result<String, String> {
    style::parameter(&param, &Shape::parse(json.as_bytes())).map(|pieces| pieces.join("&"))
}

#[test]
fn each_style_is_written_as_openapi_shows_it() {
    let (path, query) = (Param::path("c"), Param::query("c"));
    for (param, style, explode, list, object) in [
        (path, Style::Simple, false, "blue,black", "R,100,G,200"),
        (path, Style::Simple, true, "blue,black", "R=100,G=200"),
        (path, Style::Label, false, ".blue,black", ".R,100,G,200"),
        (path, Style::Label, true, ".blue.black", ".R=100.G=200"),
        (
            path,
            Style::Matrix,
            false,
            ";c=blue,black",
            ";c=R,100,G,200",
        ),
        (path, Style::Matrix, true, ";c=blue;c=black", ";R=100;G=200"),
        (query, Style::Form, false, "c=blue,black", "c=R,100,G,200"),
        (query, Style::Form, true, "c=blue&c=black", "R=100&G=200"),
        (
            query,
            Style::SpaceDelimited,
            false,
            "c=blue%20black",
            "c=R%20100%20G%20200",
        ),
        (
            query,
            Style::PipeDelimited,
            false,
            "c=blue%7Cblack",
            "c=R%7C100%7CG%7C200",
        ),
        (
            query,
            Style::DeepObject,
            true,
            "c%5B0%5D=blue&c%5B1%5D=black",
            "c%5BR%5D=100&c%5BG%5D=200",
        ),
    ] {
        let param = Param {
            style,
            explode,
            ..param
        };
        assert_eq!(written(param, LIST).unwrap(), list);
        assert_eq!(written(param, OBJECT).unwrap(), object);
    }
}

#[test]
fn a_number_keeps_its_digits_and_loses_its_exponent() {
    for (json, text) in [
        ("1e-7", "0.0000001"),
        ("1.5e+21", "1500000000000000000000"),
        ("18446744073709551615", "18446744073709551615"),
        ("10.50", "10.50"),
        ("1e400", "1e400"),
        ("1.00000000000000000001e-7", "1.00000000000000000001e-7"),
        (r#""1e-7""#, "1e-7"),
    ] {
        assert_eq!(written(Param::header("n"), json).unwrap(), text);
    }
}

#[test]
fn an_escape_passes_only_where_a_query_allows_reserved_characters() {
    let json = r#""a%2Fb/%é%+""#;
    let reserved = |param| Param {
        allow_reserved: true,
        ..param
    };
    let plain = Param::query("q");
    assert_eq!(written(plain, json).unwrap(), "q=a%252Fb%2F%25%C3%A9%25%2B");
    assert_eq!(
        written(reserved(plain), json).unwrap(),
        "q=a%2Fb/%25%C3%A9%25%2B"
    );
    let path = reserved(Param::path("p"));
    assert_eq!(written(path, r#""a/%2e%2e""#).unwrap(), "a/%252e%252e");
    for json in [r#""a/../b""#, r#""/""#, "[]", "null"] {
        written(path, json).unwrap_err();
    }
}

#[test]
fn a_long_list_is_sent_whole() {
    let json = serde_json::json!({"n": (0..20_000).collect::<Vec<_>>()}).to_string();
    let form = form::urlencoded(json.as_bytes(), &[]).unwrap();
    assert_eq!(form.split('&').count(), 20_000);
}

#[test]
fn a_form_shows_what_was_cleared() {
    let deep = |name| Part {
        name,
        content_type: None,
        style: Some((Style::DeepObject, true)),
        allow_reserved: false,
    };
    let json = br#"{"z":[],"y":null,"x":{},"list":[],"map":{"a":null,"b":[]}}"#;
    let form = form::urlencoded(json, &[deep("list"), deep("map")]).unwrap();
    assert_eq!(form, "z=&y=&x=%7B%7D&list=&map%5Ba%5D=&map%5Bb%5D=");
    form::urlencoded(b"[1]", &[]).unwrap_err();
}

/// The body with `B` for its boundary. It checks the stated length.
async fn multipart(file: Upload) -> Result<String, String> {
    let mut files = Files::default();
    let json = serde_json::json!({"a\"b": files.add(file)}).to_string();
    let body = Body::Model(Format::Multipart(&[], || Schema::Any, files), json.into());
    let head = Head::new(Method::POST, "http://fake.invalid".parse().unwrap());
    let mut request = body.attach(head).await?;
    let bytes = request
        .body_mut()
        .take()
        .unwrap()
        .collect()
        .await
        .unwrap()
        .to_bytes();
    assert_eq!(request.headers()["content-length"], bytes.len().to_string());
    let media_type = request.headers()["content-type"].to_str().unwrap();
    let boundary = media_type
        .strip_prefix("multipart/form-data; boundary=")
        .unwrap();
    Ok(String::from_utf8_lossy(&bytes).replace(boundary, "B"))
}

#[tokio::test]
async fn no_name_or_media_type_breaks_out_of_a_parts_headers() {
    let file = Upload::from_bytes("1").with_name("é\\\r\n.txt");
    assert_eq!(
        multipart(file.clone()).await.unwrap(),
        "--B\r\nContent-Disposition: form-data; name=\"a%22b\"; filename=\"é%5C%0D%0A.txt\"\r\n\
         Content-Type: text/plain\r\n\r\n1\r\n--B--\r\n"
    );
    for bad in ["text/plain\r\nx: y", "plain"] {
        multipart(file.clone().with_media_type(bad))
            .await
            .unwrap_err();
    }
}

#[test]
fn a_switch_is_turned_on_always_and_off_unless_the_caller_set_it() {
    for (value, given, sent) in [
        (
            Some(true),
            Some(r#"{"s":false,"n":1.50}"#),
            r#"{"n":1.50,"s":true}"#,
        ),
        (Some(false), Some(r#"{"s":true}"#), r#"{"s":true}"#),
        (Some(false), Some(r#"{"s":null}"#), r#"{"s":false}"#),
        (Some(true), Some("[]"), "[]"),
        (Some(true), None, r#"{"s":true}"#),
        (None, Some("{}"), "{}"),
    ] {
        let (key, media_type) = ("s", "application/json");
        let mut body = given.map_or(Body::None, |json| Body::json(media_type, json));
        Switch {
            key,
            value,
            media_type,
        }
        .turn(&mut body);
        assert!(
            matches!(body, Body::Model(_, json) if json == sent),
            "{sent}"
        );
    }
}
