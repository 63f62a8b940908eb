//! Streams, and bodies that have several media types.

mod corpus;

use std::fs;

use infobip_codegen::{Generated, Inputs};
use infobip_tests::scratch::{Scratch, root};

use crate::models::documents::as_overlay;

fn document() -> Inputs {
    Inputs::new(root().join("tests/documents/media.yaml")).name("ferry")
}

/// The crate of one GET whose 200 has this `content`.
fn with_reply(content: &str, config: &str) -> Generated {
    let folder = tempfile::tempdir().unwrap();
    let [spec, settings] = ["openapi.yaml", "config.toml"].map(|it| folder.path().join(it));
    let paths = format!("{{/a: {{get: {{responses: {{'200': {{content: {content}}}}}}}}}}}");
    let text = format!("openapi: 3.2.0\ninfo: {{title: Ferry, version: '1'}}\npaths: {paths}");
    fs::write(&spec, text).unwrap();
    fs::write(&settings, config).unwrap();
    infobip_codegen::generate(&Inputs::new(spec).config(settings)).unwrap()
}

fn calls(generated: &Generated) -> String {
    let files = generated.files.iter().filter(|it| it.0.contains("/calls/"));
    files.map(|it| &it.1[..]).collect()
}

#[test]
fn every_media_type_and_style_of_paging_on_the_wire() {
    let paging = as_overlay(&root().join("tests/documents/paging.yaml"));
    let scratch = Scratch::generate("media", &document().overlay(paging));
    assert_eq!(scratch.generated.warnings, []);
    let programs = [
        "media/bodies",
        "media/events",
        "media/forms",
        "media/read_back",
        "media/replies",
        "media/spellings",
        "media/support",
        "paging/counting",
        "paging/links",
        "paging/tokens",
        "paging/trips",
    ];
    scratch.programs(&programs).test().clippy().doc();
}

#[test]
fn a_stream_adds_its_code_and_no_dependency() {
    let [plain, streaming] = ["application/json", "text/event-stream"]
        .map(|media_type| with_reply(&format!("{{{media_type}: {{}}}}"), "").files);
    let [without, with] =
        [&plain, &streaming].map(|it| it["Cargo.toml"].split("[features]").next());
    assert_eq!(without, with);
    let has_parser = [plain, streaming].map(|it| it.keys().any(|it| it.contains("/events/")));
    assert_eq!(has_parser, [false, true]);
}

#[test]
fn what_is_passed_raw_is_warned_of_unless_it_is_ignored() {
    let schema = "{schema: {properties: {name: {type: string}}}}";
    let content = format!("{{application/json: {schema}, application/xml: {schema}}}");
    let generated = with_reply(&content, "");
    let [warning] = &generated.warnings[..] else {
        panic!("{:?}", generated.warnings);
    };
    assert!(
        warning
            .to_string()
            .contains("/200/content/application~1xml/schema")
    );
    assert!(calls(&generated).contains("pub fn as_xml(self) -> crate::Sending<String>"));

    let ignoring = with_reply(
        &content,
        "document.ignored_media_types = ['application/xml']",
    );
    assert_eq!(ignoring.warnings, []);
    assert!(!calls(&ignoring).contains("xml"));
}

#[test]
fn a_reply_that_could_be_anything_can_be_downloaded() {
    let has_download = ["{}", "{type: object}"].map(|schema| {
        let generated = with_reply(&format!("{{'*/*': {{schema: {schema}}}}}"), "");
        calls(&generated).contains("pub fn download(")
    });
    assert_eq!(has_download, [true, false]);
}

#[test]
fn events_that_differ_by_name_are_text_with_a_warning() {
    let event =
        |name| format!("{{properties: {{event: {{const: {name}}}, data: {{type: object}}}}}}");
    let choice = format!("{{oneOf: [{}, {}]}}", event("arrived"), event("left"));
    let generated = with_reply(
        &format!("{{text/event-stream: {{itemSchema: {choice}}}}}"),
        "",
    );
    assert_eq!(generated.warnings.len(), 1, "{:?}", generated.warnings);
    assert!(generated.warnings[0].message().contains("given as text"));
    assert!(calls(&generated).contains("crate::Events<String>"));
}

#[test]
fn a_stream_changes_no_type_of_the_plain_call() {
    let object = |values| {
        let kind = format!("{{title: Vessel kind, enum: {values}}}");
        format!("{{schema: {{properties: {{kind: {kind}, size: {{enum: {values}}}}}}}}}")
    };
    let json = format!("application/json: {}", object("[a, b]"));
    let both = format!("{json}, application/jsonl: {}", object("[c, d]"));
    let [before, after] = [json, both].map(|content| {
        let manifest = &with_reply(&format!("{{{content}}}"), "").files["manifest.json"];
        serde_json::from_str::<serde_json::Value>(manifest).unwrap()["lock"]["types"].take()
    });
    let types = before.as_object().unwrap();
    assert_eq!((types.len(), after.as_object().unwrap().len()), (3, 6));
    for (name, record) in types {
        assert_eq!(after[name], *record);
    }
}

#[test]
fn a_stream_is_known_under_its_rarer_names_and_envelopes() {
    for name in ["x-stream+json", "jsonl+json", "vnd.acme.nd+json"] {
        let generated = with_reply(&format!("{{application/{name}: {{}}}}"), "");
        assert!(calls(&generated).contains("fn events("), "{name}");
    }
    for rest in ["}, required: [data]", ", id: {type: string}}"] {
        let schema = format!("{{properties: {{data: {{type: integer}}{rest}}}");
        let generated = with_reply(&format!("{{text/event-stream: {{schema: {schema}}}}}"), "");
        assert!(calls(&generated).contains("Events<i64>"), "{rest}");
    }
}

#[test]
fn the_switch_is_found_in_a_union_and_no_example_sets_it() {
    let document = "
openapi: 3.1.0
info: {title: Ferry, version: '1'}
paths:
  /a:
    post:
      requestBody:
        required: true
        content:
          application/json:
            example: {text: Hi, Stream: true}
            schema:
              oneOf:
                - {required: [text], properties: {text: {type: string}, Stream: {type: boolean}}}
                - {required: [id], properties: {id: {type: string}, Stream: {type: boolean}}}
      responses: {'200': {content: {application/json: {}, text/event-stream: {}}}}";
    let inputs = Inputs::new(crate::models::documents::save("switch.yaml", document));
    let calls = calls(&infobip_codegen::generate(&inputs).unwrap());
    assert!(
        calls.contains(r#".switch("Stream","#) && !calls.contains("with_stream"),
        "{calls}"
    );
}

#[test]
fn a_long_format_of_whole_numbers_is_warned_of_or_kept() {
    for schema in [
        "{type: number, format: int64}",
        "{type: integer, format: uint256}",
    ] {
        let content = format!("{{application/json: {{schema: {schema}}}}}");
        assert_eq!(with_reply(&content, "").warnings.len(), 1, "{schema}");
        let exact = with_reply(&content, "document.exact_numbers = true");
        assert!(
            exact.warnings.is_empty() && calls(&exact).contains("Number"),
            "{schema}"
        );
    }
}

#[test]
fn a_file_in_a_json_part_and_a_webhooks_style_are_warned_of() {
    let document = "
openapi: 3.1.0
info: {title: Ferry, version: '1'}
paths:
  /a:
    post:
      requestBody:
        content:
          multipart/form-data:
            schema: {properties: {proof: {properties: {scan: {type: string, format: binary}}}}}
            encoding: {proof: {contentType: application/json}}
      responses: {'204': {description: Filed.}}
webhooks:
  text:
    post:
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema: {properties: {seats: {type: array, items: {type: integer}}}}
            encoding: {seats: {explode: false}}";
    let inputs = Inputs::new(crate::models::documents::save("parts.yaml", document));
    let warnings = infobip_codegen::generate(&inputs).unwrap().warnings;
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    for words in ["cannot hold a file", "`seats` is not taken apart"] {
        let is_given = warnings
            .iter()
            .any(|warning| warning.message().contains(words));
        assert!(is_given, "{warnings:?}");
    }
}

#[test]
fn a_parts_style_wins_over_its_content_type_only_since_openapi_3_1() {
    for (version, has_style) in [("3.0.4", false), ("3.1.1", true)] {
        let document = format!(
            "
openapi: {version}
info: {{title: Ferry, version: '1'}}
paths:
  /a:
    post:
      requestBody:
        content:
          multipart/form-data:
            schema: {{properties: {{notes: {{type: object}}}}}}
            encoding: {{notes: {{style: deepObject, contentType: application/json}}}}
      responses: {{'204': {{description: Filed.}}}}"
        );
        let path = crate::models::documents::save(&format!("style-{version}.yaml"), &document);
        let generated = infobip_codegen::generate(&Inputs::new(path)).unwrap();
        assert_eq!(calls(&generated).contains("DeepObject"), has_style);
    }
}
