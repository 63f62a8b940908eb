//! Rules, pins and corrections follow their subjects into a new document, or say that they cannot.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;
use serde_json::{Value, json};

use crate::reference::{PUBLISHED, shared};
use crate::{Desk, assert_has};

const ERASE: &str = "/people/2/persons/batch";
const SEND: &str = "send-sms-messages-over-query-parameters";

fn read(path: impl AsRef<Path>) -> Value {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    serde_yaml::from_str(&text).unwrap()
}

fn spec() -> Value {
    read("tests/fixtures/584671c/openapi.yaml")
}

/// An Infobip document of these GETs, each an id, a path and a description.
fn gets(operations: &[(&str, &str, &str)]) -> Value {
    let mut document = json!({ "openapi": "3.1.0", "info": { "title": "Infobip" } });
    for (id, path, description) in operations {
        document["paths"][path]["get"] = json!({
            "operationId": id, "tags": ["sms"], "description": description,
            "responses": { "204": { "description": "Done." } },
        });
    }
    document
}

impl Desk {
    /// Generates over what is there, and returns what was printed.
    fn take(&self, document: &Value, options: &str) -> String {
        self.write("spec/openapi.yaml", &document.to_string());
        self.run(&format!("codegen {options}"), 0)
    }

    /// The crate's own code, without docs and operation ids.
    fn code(&self) -> BTreeMap<PathBuf, String> {
        let is_code = |line: &&str| {
            !["//", "id: \""]
                .iter()
                .any(|it| line.trim().starts_with(it))
        };
        let mut files = self.files("generated/src");
        files.retain(|path, _| !path.starts_with("runtime"));
        let ids = Regex::new(r#"(?s)\s*#\[doc\(\s*alias = "[^"]*"\s*\)\]|operations: &\[.*?\],"#)
            .unwrap();
        for text in files.values_mut() {
            *text = ids
                .replace_all(text, "")
                .lines()
                .filter(is_code)
                .collect::<Vec<_>>()
                .join("\n");
        }
        files
    }

    fn count(&self, text: &str) -> usize {
        self.code()
            .values()
            .map(|it| it.matches(text).count())
            .sum()
    }
}

fn assert_same(old: &BTreeMap<PathBuf, String>, new: &BTreeMap<PathBuf, String>) {
    assert_eq!(
        old.keys().collect::<Vec<_>>(),
        new.keys().collect::<Vec<_>>()
    );
    for (path, text) in old {
        let diff = similar::TextDiff::from_lines(text, &new[path]);
        assert_eq!(diff.unified_diff().to_string(), "", "{}", path.display());
    }
}

fn move_operation(document: &mut Value, method: &str, from: &str, to: &str) {
    let operation = document["paths"][from]
        .as_object_mut()
        .unwrap()
        .remove(method);
    document["paths"][to][method] = operation.unwrap();
}

/// Reverses each hash, which keeps it a hash.
pub fn rehashed(document: &Value) -> Value {
    let text = document.to_string();
    let pieces = text.split_inclusive(|c: char| !c.is_ascii_hexdigit());
    let pieces = pieces.map(
        |it| match it.strip_suffix('.').filter(|it| it.len() == 64) {
            Some(hash) => hash.chars().rev().chain(['.']).collect(),
            None => it.to_owned(),
        },
    );
    pieces.collect::<String>().parse().unwrap()
}

#[test]
fn a_judge_stays_through_a_new_id_a_new_path_and_both() {
    for (new_id, new_path) in [(true, false), (false, true), (true, true)] {
        let (desk, mut document) = (Desk::new(), spec());
        if new_id {
            document["paths"][ERASE]["delete"]["operationId"] = json!("erase-many");
        }
        if new_path {
            move_operation(&mut document, "delete", ERASE, "/people/9/erasures");
        }
        assert_has(&desk.take(&document, ""), &["0 warnings"]);
        assert_eq!(desk.count("people_outcomes::judge_delete"), 1);
    }
}

#[test]
fn a_judge_that_cannot_be_followed_is_a_warning_without_a_manifest() {
    let mut document = rehashed(&spec());
    document["paths"][ERASE]["delete"]["operationId"] = json!("erase-many");
    move_operation(&mut document, "delete", ERASE, "/people/9/erasures");
    assert_has(
        &Desk::new().take(&document, ""),
        &["batch-people-delete", "no longer has this operation"],
    );
}

#[test]
fn a_chosen_operation_follows_its_id_and_is_warned_of_when_it_goes() {
    let desk = Desk::new();
    desk.write("config.toml", "only_operations = ['ring']");
    let take = |id, path| {
        desk.take(
            &gets(&[(id, path, ""), ("other", "/other", "")]),
            "--config config.toml",
        )
    };
    for id in ["ring", "chime", "toll"] {
        assert_has(&take(id, "/bell"), &["1 operation,", "0 warnings"]);
    }
    assert_has(
        &take("knock", "/door"),
        &["0 operations", "no operation `ring`"],
    );
}

#[test]
fn a_get_that_sends_is_not_retried_under_a_new_id_nor_after_two_steps() {
    let desk = Desk::new();
    for (id, path) in [
        (SEND, "/sms/3/text/query"),
        ("quick", "/sms/3/text/query"),
        ("quick", "/sms/quick"),
        ("fast", "/sms/quick"),
    ] {
        assert_has(&desk.take(&gets(&[(id, path, "")]), ""), &["0 warnings"]);
        assert_eq!(desk.count("repeatable: true"), 0, "{id} {path}");
    }
    let printed = desk.take(&gets(&[("other", "/sms/other", "")]), "");
    assert_has(&printed, &[SEND, "no longer has this operation"]);
    assert_eq!(desk.count("repeatable: true"), 1);
}

#[test]
fn an_id_that_moves_on_leaves_its_rule_at_the_old_route_too() {
    let desk = Desk::new();
    let document = gets(&[(SEND, "/sms/quick", ""), ("old", "/sms/3/text/query", "")]);
    assert_has(&desk.take(&document, ""), &["0 warnings"]);
    assert_eq!(desk.count("repeatable: true"), 0);
}

#[test]
fn a_new_get_that_looks_unsafe_is_not_retried_until_a_setting_decides() {
    for (path, description, why) in [
        ("/sms/4/reports", "", "its path is like that of"),
        ("/pigeon/1/reports", "", "its path ends like that of"),
        ("/sms/4/news", "Each is returned only once.", "its wording"),
        ("/sms/4/now", "Sends a message.", "its wording"),
        (
            "/sms/4/now",
            "Use this method to send an SMS.",
            "its wording",
        ),
        (
            "/sms/4/news",
            "Each is returned only\n**once**.",
            "its wording",
        ),
        ("/pigeon/1/send", "", "its wording"),
        ("/sms/4/text/query/", "", "its path is like that of"),
    ] {
        let desk = Desk::new();
        let document = gets(&[("new", path, description)]);
        let printed = desk.take(&document, "");
        assert_has(&printed, &["operations.\"new\".repeatable", why]);
        assert_eq!(desk.count("repeatable: true"), 0);

        let config = format!("extends = 'infobip'\noperations.'GET {path}'.repeatable = true");
        desk.write("config.toml", &config);
        assert_has(
            &desk.take(&document, "--config config.toml"),
            &["0 warnings"],
        );
        assert_eq!(desk.count("repeatable: true"), 1);
    }

    let mut document = gets(&[("old", "/sms/3/reports", ""), ("new", "/sms/4/x", "")]);
    let reply =
        json!({ "application/json": { "schema": { "$ref": "#/components/schemas/Reports" } } });
    document["components"]["schemas"]["Reports"] = json!({ "properties": { "id": {} } });
    for item in document["paths"].as_object_mut().unwrap().values_mut() {
        item["get"]["responses"] = json!({ "200": { "description": "", "content": reply } });
    }
    assert_has(
        &Desk::new().take(&document, ""),
        &["its reply is that of `old`"],
    );
}

#[test]
fn a_user_s_own_rule_follows_through_the_manifest_and_warns_without_it() {
    let desk = Desk::new();
    desk.write("config.toml", "operations.ring.repeatable = false");
    let take = |id| desk.take(&gets(&[(id, "/bell", "")]), "--config config.toml");
    for id in ["ring", "chime", "chime", "toll"] {
        assert_has(&take(id), &["0 warnings"]);
        assert_eq!(desk.count("repeatable: true"), 0);
    }
    fs::remove_file(desk.path("generated/manifest.json")).unwrap();
    assert_has(&take("toll"), &["operations.\"ring\": matches nothing"]);
}

#[test]
fn pins_and_corrections_follow_new_hashes_and_paths_without_a_manifest() {
    let (first, second) = (Desk::new(), Desk::new());
    let mut document = spec();
    // As in the published document, so that the correction of this reply applies.
    let schemas = document["components"]["schemas"].as_object().unwrap();
    let person = schemas
        .keys()
        .find(|it| it.ends_with(".IamPersonV2"))
        .unwrap();
    let schema = json!({ "allOf": [{ "$ref": format!("#/components/schemas/{person}") }] });
    let reply = &mut document["paths"]["/people/2/persons"]["get"]["responses"]["200"];
    reply["content"] = json!({ "application/json": { "schema": schema } });
    move_operation(&mut document, "get", "/people/2/persons", "/people/it's");
    first.take(&document, "");
    assert!(first.count("pub enum PersonOrList") == 1 && first.count("PeopleApiException") > 0);

    assert_has(&second.take(&rehashed(&document), ""), &["0 warnings"]);
    assert_same(&first.code(), &second.code());
}

#[test]
#[ignore = "needs Infobip's document"]
fn exhaustive_the_published_document_gives_the_same_code_under_new_ids_and_new_hashes() {
    let (desk, document) = (Desk::new(), read(shared(PUBLISHED)));
    desk.take(&document, "");
    let (code, manifest) = (desk.code(), desk.read("generated/manifest.json"));
    desk.write("old.json", &document.to_string());
    desk.write("old-manifest.json", &manifest);

    // The new ids say nothing, so that no rule can go by their words.
    let text = document.to_string();
    let (mut ids, key) = (BTreeMap::new(), "perationId\":\"");
    let mut pieces = text.split(key);
    let mut renamed = pieces.next().unwrap().to_owned();
    for (id, rest) in pieces.map(|it| it.split_once('"').unwrap()) {
        let next = ids.len();
        renamed += &format!("{key}x{}\"{rest}", ids.entry(id).or_insert(next));
    }
    for new in [renamed.parse().unwrap(), rehashed(&document)] {
        desk.write("generated/manifest.json", &manifest);
        assert_has(&desk.take(&new, ""), &[" 0 warnings"]);
        assert_same(&code, &desk.code());
        let printed = desk.run(
            "diff old.json spec/openapi.yaml --manifest old-manifest.json",
            0,
        );
        assert!(printed.starts_with("No changes"), "{printed}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_whole_product_that_lacks_a_subject_is_a_warning() {
    let mut document = read(shared("infobip/products/sms.json"));
    document["paths"]
        .as_object_mut()
        .unwrap()
        .remove("/sms/3/text/query");
    assert_has(
        &Desk::new().take(&document, ""),
        &[SEND, "no longer has this operation"],
    );
}
