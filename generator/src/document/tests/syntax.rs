//! Files as people save them, and files that are no document.

use serde_json::json;

use super::{assert_has, load_text};
use crate::document::limits::{MAX_BYTES, MAX_KEY_BYTES, MAX_VALUES};
use crate::document::syntax;

const CLEAN: &str = r#"{"openapi": "3.0.0", "info": {"title": "Café", "version": "1", "description": "a\nb\n"},
 "paths": {"/a": {"get": {"description": "a\nb\n", "responses": {"200": {"description": "ok"}}}}}}"#;

const YAML: &str = "\
openapi: 3.0
info: {title: Café, version: 1}
paths:
  /a:
    get:
      description: |
        a
        b
      responses:
        200: {description: ok}
";

#[test]
fn every_way_of_saving_gives_the_same_document() {
    let utf16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let expected = format!("{:?}", load_text(CLEAN).unwrap());
    let forms: [Vec<u8>; 9] = [
        format!("\u{feff}{CLEAN}").into(),
        CLEAN.replace(' ', "\t").replace('\n', "\r\n").into(),
        CLEAN.replace('é', r"\u00e9").into(),
        utf16(CLEAN),
        YAML.into(),
        format!("\u{feff}{YAML}").into(),
        YAML.replace('\n', "\r\n").into(),
        format!("%YAML 1.2\n---\n# note\n{YAML}...\n").into(),
        CLEAN.replace("\"openapi\"", "openapi").into(),
    ];
    for form in forms {
        let loaded = load_text(&form).unwrap();
        assert_eq!(
            format!("{loaded:?}"),
            expected,
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
}

#[test]
fn yaml_merges_keep_their_position_and_local_keys_win() {
    let text = "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {w: 0, x: 0, <<: [*a, *b], z: 3}";
    let mut warnings = Vec::new();
    let root = syntax::parse("api", text, &mut warnings).unwrap();
    assert_eq!(root["c"].to_string(), r#"{"w":0,"x":0,"y":1,"z":3}"#);
    assert_eq!(warnings, []);
}

#[test]
fn yaml_scalars_follow_1_2_and_keys_stay_as_written() {
    let text = "v: [NO, on, 10:30, 2030-01-01, 18446744073709551615]\n1.10: a\nnull: b\ntrue: c";
    let root = syntax::parse("api", text, &mut Vec::new()).unwrap();
    let values = json!(["NO", "on", "10:30", "2030-01-01", u64::MAX]);
    assert_eq!(
        root,
        json!({"v": values, "1.10": "a", "null": "b", "true": "c"})
    );
}

#[test]
fn unquoted_yaml_stays_as_written_where_text_is_meant() {
    let text = "
info: {version: 2.10}
text: &text {enum: [1.10, 0x1F, True, null, a], default: 1.10, type: [string, 'null']}
merged: {<<: *text}
numbers: {type: number, enum: [1.10]}";
    let root = syntax::parse("api", text, &mut Vec::new()).unwrap();
    assert_eq!(
        root["text"]["enum"],
        json!(["1.10", "0x1F", "True", null, "a"])
    );
    assert_eq!(root["text"]["default"], "1.10");
    assert_eq!(root["merged"], root["text"]);
    assert_eq!(root["numbers"]["enum"], json!([1.1]));
    assert_eq!(root["info"]["version"], "2.10");
}

#[test]
fn what_yaml_1_1_reads_otherwise_is_named_with_its_remedy() {
    let parse = |text| {
        let mut warnings = Vec::new();
        let root = syntax::parse("api", text, &mut warnings).map_err(|fault| fault.to_string());
        (root, warnings)
    };
    let refused = |text| parse(text).0.unwrap_err();
    assert_has(
        &refused("a: 1\nb: |\n  x\u{2028}y\nc: 1"),
        &["on line 3, U+2028", r"\u2028"],
    );
    assert_has(&refused("a: |\n  \tx\n"), &["line 2", "as in `|2`"]);
    let (root, warnings) = parse("a: 1\nb: 'x\u{2029}y'");
    assert_eq!(root.unwrap()["b"], "x\u{2029}y");
    assert_has(
        &warnings[0].to_string(),
        &["line 2: U+2029 is read as a line break"],
    );

    let (root, warnings) = parse("a: |2\n  \tx\nb: \"x\\u2028y\"");
    assert_eq!(root.unwrap(), json!({"a": "\tx\n", "b": "x\u{2028}y"}));
    assert_eq!(warnings, []);
}

#[test]
fn a_file_that_is_named_as_json_gets_the_faults_of_json() {
    let text = "{\n# note: [\n\"a\": 1 \"b\": 2}";
    let error = syntax::parse("api.json", text, &mut Vec::new()).unwrap_err();
    assert_has(&error.to_string(), &["line 2", "JSON has no comments"]);
}

#[test]
fn a_repeated_key_is_reported() {
    let (document, warnings) = load_text(format!("{YAML}info: {{title: Second}}")).unwrap();
    assert_eq!(document.title, "Second");
    assert_eq!(
        warnings,
        ["api: /info: this key is given twice; the last is used"]
    );
}

#[test]
fn what_is_no_document_is_refused_with_its_cause() {
    let cases: [(&[u8], &[&str]); 15] = [
        (b"", &["api: the file is empty"]),
        (b"\n<!DOCTYPE html><html>", &["HTML"]),
        (
            b"{\"openapi\": \"3.0.0\",\n\"paths\": {",
            &["api: line 2 column 10", "cut off"],
        ),
        (b"openapi: 3.0.0\npaths: {a: 'b", &["line 2", "cut off"]),
        (
            b"openapi: 3.0.0\ninfo: {title: a}",
            &["no `paths`", "cut off"],
        ),
        (
            b"{\"openapi\": \"3.0.0\",}",
            &["line 1 column 21", "trailing comma"],
        ),
        (
            b"openapi: 3.0.0 # \xc3\xa9\npaths:\n\t/a: {}",
            &["line 3", "a tab cannot indent"],
        ),
        (
            b"swagger: '2.0'",
            &["/swagger", "Swagger 2", "swagger2openapi"],
        ),
        (
            b"// Saved on Monday.\n{\"openapi\": \"3.0.0\"}",
            &["line 1", "JSON has no comments"],
        ),
        (
            b"{\"openapi\": \"3.0.0\",\n/* none */ \"paths\": {}}",
            &["line 2", "JSON has no comments"],
        ),
        (
            b"openapi: 3.0.0\ninfo: a\x07b",
            &["line 2", "U+0007 is not allowed"],
        ),
        (
            b"openapi: 3.3.0\npaths: {}",
            &["/openapi", "3.3.0 is not supported"],
        ),
        (b"overlay: 1.0.0", &["--overlay"]),
        (b"[1, 2]", &["no `openapi` key"]),
        (b"openapi: 3.0.0\ninfo: caf\xe9", &["line 2", "UTF-8"]),
    ];
    for (text, parts) in cases {
        assert_has(&load_text(text).unwrap_err(), parts);
    }
}

#[test]
fn yaml_that_starts_like_json_needs_a_document_marker() {
    let text = r#"{"openapi": "3.0.0", paths: {}}"#;
    assert_has(
        &load_text(text).unwrap_err(),
        &["invalid JSON", "start the file with `---`"],
    );
    load_text(format!("---\n{text}")).unwrap();
}

#[test]
fn limits_are_refused_by_name() {
    let deep = "[".repeat(100_000);
    let mut laughs = "a0: &a0 [lol]\n".to_owned();
    for level in 1..30 {
        laughs += &format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1);
    }
    let echoes = format!(
        "a: &a {}\nb: [{}]",
        "x".repeat(100_000),
        "*a, ".repeat(1000)
    );
    for (text, part) in [
        (format!("{{\"a\": {deep}"), "deeper than the limit of 120"),
        (
            format!("a: {}", &deep[..200]),
            "deeper than the limit of 120",
        ),
        (format!("a: {deep}"), "are open than the limit of 5000"),
        (
            "- 'in [0, 1)'\n".repeat(5001),
            "line 5001: more `[` and `{` are open than the limit of 5000 for YAML, counting those in text",
        ),
        (
            format!("{}a", "- ".repeat(200)),
            "deeper than the limit of 120",
        ),
        ("a: &a [*a]".to_owned(), "limit"),
        (
            format!("a: [{}]", "1,".repeat(MAX_VALUES)),
            "line 1: there are more values than the limit",
        ),
        (
            format!(
                "{}[{}1]{}",
                format!("{{\"{}\":", "k".repeat(MAX_KEY_BYTES)).repeat(100),
                "1,".repeat(1000),
                "}".repeat(100)
            ),
            "pointers of all values are together longer than the limit",
        ),
        (laughs, "aliases expand beyond the limit"),
        (echoes, "aliases expand beyond the limit"),
        (
            format!("{{\"{}\": 1}}", "k".repeat(MAX_KEY_BYTES + 1)),
            "key is longer",
        ),
    ] {
        assert_has(&load_text(text).unwrap_err(), &[part]);
    }
}

#[test]
fn a_huge_file_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_BYTES as u64 + 1).unwrap();
    let error = crate::document::read(file.path()).unwrap_err();
    assert_has(&error.to_string(), &["larger than the limit of 256 MiB"]);
}

#[test]
fn text_that_was_pasted_from_a_page_is_refused_with_the_cause() {
    for (text, cause) in [
        ("```yaml\nopenapi: 3.1.0\n```", "a block of Markdown"),
        (
            "openapi:\u{a0}3.1.0\npaths: {}",
            "on line 1, replace the no-break space",
        ),
    ] {
        assert_has(&load_text(text).unwrap_err(), &[cause]);
    }
}
