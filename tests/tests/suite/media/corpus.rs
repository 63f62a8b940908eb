//! The streams and media types of other vendors' documents.

use std::fs;
use std::path::Path;

use infobip_codegen::{Generated, Inputs};
use infobip_tests::reference::shared;
use infobip_tests::scratch::Scratch;
use serde_json::Value;

#[test]
#[ignore = "needs ../shared"]
fn other_vendors_stream_and_send_files_on_the_wire() {
    let of_kubernetes = [
        "listBatchV1NamespacedJob",
        "patchBatchV1NamespacedJob",
        "watchBatchV1NamespacedJobList",
    ];
    let of_komga = [
        "downloadBookFile",
        "getBookPageRawByNumber",
        "getFontFamilyAsCss",
    ];
    for (vendor, extension, operations) in [
        ("ollama", "yaml", &["generate"][..]),
        ("openai", "yaml", &["createChatCompletion"]),
        ("kubernetes", "json", &of_kubernetes),
        ("komga", "json", &of_komga),
    ] {
        let config = tempfile::NamedTempFile::with_suffix(".toml").unwrap();
        fs::write(&config, format!("only_operations = {operations:?}")).unwrap();
        let inputs = Inputs::new(shared(&format!("corpus/{vendor}.{extension}")));
        let inputs = inputs.config(config.path()).name("vendor");
        Scratch::generate(&format!("media-{vendor}"), &inputs)
            .programs(&[&format!("media/corpus/{vendor}")])
            .test();
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_faulty_documents_have_a_method_for_each_media_type() {
    for (name, methods) in [
        ("event-streams", &["events"][..]),
        ("file-beside-json", &["download"]),
        ("openapi-3.2", &["events"]),
        ("reply-by-content-type", &["as_text", "as_csv"]),
        (
            "several-request-media-types",
            &["patch_vessel_as_merge_patch", "add_photo_as_multipart"],
        ),
        ("upload-beside-json", &["add_image_as_multipart"]),
    ] {
        let path = shared(&format!("faults/{name}.yaml"));
        let generated = infobip_codegen::generate(&Inputs::new(&path)).unwrap();
        let mut warnings = generated.warnings.iter().map(ToString::to_string);
        assert_eq!(warnings.find(|it| it.contains("/content/")), None);
        assert_eq!(account(&path, &generated).warned, 0);
        for method in methods {
            assert!(
                super::calls(&generated).contains(&format!(" fn {method}(")),
                "{method}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_media_type_and_stream_of_the_corpus_is_typed_or_warned_of() {
    let corpus = fs::read_dir(shared("corpus")).unwrap();
    let corpus = corpus.map(|it| it.unwrap().path());
    let documents: Vec<_> = corpus
        .filter(|it| it.extension().unwrap() != "tsv")
        .collect();
    assert_eq!(documents.len(), 12);
    let (mut typed, mut streams, mut warned) = (0, 0, 0);
    for path in documents {
        let account = account(
            &path,
            &infobip_codegen::generate(&Inputs::new(&path)).unwrap(),
        );
        typed += account.typed;
        streams += account.streams;
        warned += account.warned;
    }
    assert_eq!(streams, 18);
    assert!(
        typed >= 3984 && warned <= 96,
        "{typed} typed, {warned} warned of"
    );
}

#[derive(Default)]
struct Account {
    typed: usize,
    streams: usize,
    warned: usize,
}

/// Finds each media type that the document declares in the crate's code, or else in a warning.
fn account(path: &Path, generated: &Generated) -> Account {
    // One document has a bound that serde_yaml cannot hold.
    let text = (fs::read_to_string(path).unwrap()).replace("9223372036854776000", "0");
    let document: Value = serde_json::from_str(&text).unwrap_or_else(|_| {
        serde_json::to_value(serde_yaml::from_str::<serde_yaml::Value>(&text).unwrap()).unwrap()
    });
    let (calls, mut account) = (super::calls(generated), Account::default());
    for (route, item) in members(&document["paths"]) {
        for (method, operation) in members(item).filter(|it| it.1["responses"].is_object()) {
            let code = code_of(&calls, &method.to_uppercase(), route);
            let replies = members(&operation["responses"]);
            let has_success = replies.clone().any(|it| it.0.starts_with(['2', '3']));
            let replies = replies.map(|(status, body)| match &status[..] {
                "default" if !has_success => (Role::Success, body),
                _ if status.starts_with('2') => (Role::Success, body),
                _ => (Role::Other, body),
            });
            for (role, body) in replies.chain([(Role::Request, &operation["requestBody"])]) {
                let content = &follow(&document, body)["content"];
                for (media_type, media) in members(content) {
                    let schema = follow(&document, &media["schema"]);
                    let place = format!("{}: {method} {route} {media_type}", path.display());
                    if is_stream(media_type) {
                        let has_events = code.contains("pub async fn events(");
                        assert!(has_events && code.contains(media_type), "{place}");
                        account.streams += 1;
                    } else if !is_typed(role, media_type, schema, content, &code) {
                        let mut messages = generated.warnings.iter().map(|it| it.message());
                        let quoted = format!("`{media_type}`");
                        assert!(messages.any(|it| it.contains(&quoted)), "{place}");
                        account.warned += 1;
                        continue;
                    }
                    account.typed += 1;
                }
            }
        }
    }
    account
}

#[derive(Clone, Copy)]
enum Role {
    Request,
    Success,
    Other,
}

fn is_stream(media_type: &str) -> bool {
    let endings = ["event-stream", "ndjson", "jsonl", "json;stream=watch"];
    endings.iter().any(|it| media_type.ends_with(it))
}

fn is_typed(role: Role, media_type: &str, schema: &Value, content: &Value, code: &str) -> bool {
    let is_opaque = schema["type"] == "string" || members(schema).next().is_none();
    let is_json = media_type.ends_with("json") || (media_type == "*/*" && !is_opaque);
    let is_plain = is_json
        && (members(content).count() == 1
            || content[media_type]["schema"] == content["application/json"]["schema"]);
    let is_named =
        code.contains(&format!("\"{media_type}\"")) || code.contains(&format!("{media_type}, "));
    match (role, media_type) {
        (Role::Request, "multipart/form-data") => code.contains(".multipart("),
        (Role::Request, "application/x-www-form-urlencoded") => code.contains(".form("),
        (Role::Request, _) => {
            let sent = media_type.replace("*/*", "application/json");
            code.contains(&format!(".json(\"{sent}\"")) || (is_opaque && is_named)
        }
        (Role::Success, _) => is_plain || (is_named && (is_json || is_opaque)),
        // `Error::body` has the text or the bytes.
        (Role::Other, _) => is_plain || (is_opaque && members(content).count() == 1),
    }
}

fn members(json: &Value) -> impl Iterator<Item = (&String, &Value)> + Clone {
    json.as_object()
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .into_iter()
}

fn follow<'a>(document: &'a Value, json: &'a Value) -> &'a Value {
    let reference = json["$ref"].as_str();
    reference.map_or(json, |it| document.pointer(&it[1..]).unwrap())
}

/// The `impl` block of an operation's call, and each method that makes one, without their docs.
fn code_of(calls: &str, method: &str, route: &str) -> String {
    let (method, route) = (format!("method: {method:?},"), format!("path: {route:?},"));
    let mut blocks = calls.split("\nimpl ");
    let block = blocks.find(|it| it.contains(&route) && it.contains(&method));
    let block = block.unwrap().split("\n}\n").next().unwrap();
    let operation = format!(" {}::OPERATION", block.split(' ').next().unwrap());
    let methods = calls
        .split("\n    }\n")
        .filter(|it| it.contains(&operation));
    let lines = methods.chain([block]).flat_map(str::lines).map(str::trim);
    lines.filter(|it| !it.starts_with("///")).collect()
}
