//! The names in the crates of real documents.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use heck::ToSnakeCase;
use infobip_codegen::{Inputs, generate};
use serde_json::Value;

use super::assert_no_leftover;
use crate::Desk;
use crate::following::rehashed;
use crate::reference::{PUBLISHED, shared};

const LEFTOVERS: &str = "Dto ApiModel ApiData ApiDoc DocsSchema PublicApi Pushko Iam ApiResponse \
    RequestSchema ResponseEnvelope Unification Wrapper";

static FILES: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| generate(&inputs(PUBLISHED)).unwrap().files);
static WHOLE: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| names(&FILES["manifest.json"].parse().unwrap()));

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn inputs(document: &str) -> Inputs {
    Inputs::new(shared(document))
}

fn manifest_of(inputs: Inputs) -> Value {
    let generated = generate(&inputs).unwrap();
    generated.files["manifest.json"].parse().unwrap()
}

/// The path of each type by the origins of its schemas, and that of each method by its id.
fn names(manifest: &Value) -> BTreeMap<String, String> {
    let lock = &manifest["lock"];
    let types = lock["types"]
        .as_object()
        .unwrap()
        .iter()
        .flat_map(|(path, entry)| {
            let origins = entry["origins"].as_object().unwrap().keys();
            origins.map(|id| (id.clone(), path.clone()))
        });
    let methods = manifest["operations"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(key, entry)| {
            let [id, path] = ["id", "method"].map(|key| entry[key].as_str());
            (id.unwrap_or(key).into(), path.unwrap().replace("().", "::"))
        });
    types.chain(methods).collect()
}

fn types_that(test: impl Fn(&str) -> bool) -> Vec<&'static str> {
    let paths: BTreeSet<_> = WHOLE.values().collect();
    let names = paths.into_iter().map(|path| last(path));
    names
        .filter(|name| name.starts_with(char::is_uppercase) && test(name))
        .collect()
}

fn last(path: &str) -> &str {
    path.rsplit("::").next().unwrap()
}

#[test]
#[ignore = "needs Infobip's document"]
fn few_names_are_long_or_repeat_a_word_and_none_has_a_leftover() {
    assert!(types_that(|_| true).len() > 4700);
    let leftovers = types_that(|name| LEFTOVERS.split(' ').any(|word| name.contains(word)));
    let repeating = types_that(|name| {
        let (words, mut seen) = (name.to_snake_case(), HashSet::new());
        words.split('_').any(|word| !seen.insert(word))
    });
    let long = types_that(|name| name.len() > 40);
    println!("leftovers: {leftovers:?}\nrepeating: {repeating:?}\nlong: {long:?}");
    assert!(leftovers.is_empty() && repeating.len() <= 10 && long.len() <= 25);
}

#[test]
#[ignore = "needs Infobip's document"]
fn the_crate_has_one_name_for_each_thing_and_no_leftover_afresh_or_over_an_old_manifest() {
    assert_no_leftover(&FILES);
    for old in ["584671c/manifest.json", "5b1e02f-checked-in.json"] {
        let manifest = root().join("generator/tests/fixtures").join(old);
        let upgraded = generate(&inputs(PUBLISHED).manifest(manifest)).unwrap();
        assert_no_leftover(&upgraded.files);
    }
}

#[test]
#[ignore = "needs Infobip's document"]
fn callback_data_and_the_languages_of_speech_are_one_type_each() {
    let paths: BTreeSet<_> = WHOLE.values().map(String::as_str).collect();
    let those = |test: fn(&str) -> bool| -> Vec<_> {
        paths.iter().copied().filter(|path| test(path)).collect()
    };
    assert_eq!(
        those(|path| last(path) == "CallbackData"),
        ["common::CallbackData"]
    );
    assert_eq!(
        those(|path| path.starts_with("voice::") && path.ends_with("Language")),
        ["voice::Language", "voice::SpeechLanguage"]
    );
}

#[test]
#[ignore = "needs Infobip's document"]
fn a_body_is_optional_only_where_the_call_works_without_it() {
    let has_optional_body = |code: &str| code.contains("body: impl Into<Option<");
    let files = FILES.iter().filter(|(_, code)| has_optional_body(code));
    let methods: Vec<_> = files
        .filter_map(|(path, _)| Path::new(path).file_stem()?.to_str())
        .collect();
    let expected = "update_agent_wrap_up_config generate_template_preview add_people_to_flow \
        register_campaign send_custom_event list_resources resend_pin_over_email resend_pin_over_sms \
        resend_pin_over_voice add_existing_conference_call call_stop_playing_file \
        compose_conference_recording compose_dialog_recording hangup_call pre_answer_call";
    assert_eq!(methods.join(" "), expected);
}

/// Fails with those of `part` that the whole crate lacks, or has under another name.
#[track_caller]
fn assert_as_in_the_whole(mut part: BTreeMap<String, String>) {
    assert!(!part.is_empty());
    part.retain(|key, path| WHOLE.get(key) != Some(path));
    assert!(part.is_empty(), "{part:#?}");
}

#[test]
#[ignore = "needs Infobip's document"]
fn every_pin_of_the_profile_is_met_also_under_new_ids_and_new_hashes() {
    let text = fs::read_to_string(shared(PUBLISHED)).unwrap();
    let text = rehashed(&text.parse().unwrap()).to_string();
    let desk = Desk::new();
    desk.write(
        "new.json",
        &text.replace("perationId\":\"", "perationId\":\"next-"),
    );
    let later = names(&manifest_of(Inputs::new(desk.path("new.json"))));
    assert!(later.contains_key("next-log-end-tag"));
    let [now, later] = [&*WHOLE, &later].map(|all| all.values().collect::<HashSet<_>>());

    let profile: toml::Table = include_str!("../../../infobip/names.toml").parse().unwrap();
    let mut unmet = Vec::new();
    for (key, pin) in profile.values().flat_map(|table| table.as_table().unwrap()) {
        let name = last(pin.as_str().unwrap());
        let path = match key.split_once("::") {
            Some((tag, _)) => format!("{}::{name}", tag.replace('-', "_").replace("2fa", "two_fa")),
            None => WHOLE.get(key).cloned().unwrap_or_default(),
        };
        if last(&path) != name || !now.contains(&path) || !later.contains(&path) {
            unmet.push(name);
        }
    }
    // Only the checked-in document has these keys.
    assert_eq!(unmet, ["MessageGeneralStatus", "AudienceUser"]);
}

#[test]
#[ignore = "needs Infobip's document"]
fn no_type_is_shown_under_a_name_of_the_root() {
    let (_, exports) = FILES["src/runtime/mod.rs"]
        .split_once("pub mod exports {")
        .unwrap();
    let (exports, _modules) = exports.split_once("///").unwrap();
    let root: HashSet<_> = exports.split(|c: char| !c.is_alphanumeric()).collect();
    assert!(root.contains("Response") && WHOLE.keys().any(|key| key.ends_with(".Response")));
    assert_eq!(types_that(|name| root.contains(name)), [""; 0]);
}

#[test]
#[ignore = "needs Infobip's document"]
fn chosen_operations_have_the_names_of_the_whole_crate_which_they_can_grow_into() {
    let desk = Desk::new();
    let chosen = "['log-end-tag', 'GET /people/3/segments', 'POST /calls/1/calls']";
    desk.write(
        "few.toml",
        &format!("extends = 'infobip'\nonly_operations = {chosen}"),
    );
    let few = manifest_of(inputs(PUBLISHED).config(desk.path("few.toml")));
    assert_eq!(few["operations"].as_object().unwrap().len(), 3);
    assert_as_in_the_whole(names(&few));

    desk.write("few.json", &few.to_string());
    let grown = manifest_of(inputs(PUBLISHED).manifest(desk.path("few.json")));
    assert_as_in_the_whole(names(&grown));
}

#[test]
#[ignore = "needs Infobip's document"]
fn the_checked_in_crate_and_the_whole_one_agree() {
    let manifest = fs::read_to_string(root().join("generated/manifest.json")).unwrap();
    let mut ours = names(&manifest.parse().unwrap());
    // The published document does not have all of them yet.
    ours.retain(|key, _| WHOLE.contains_key(key));
    assert!(ours.len() > 100);
    assert_as_in_the_whole(ours);
}

#[test]
#[ignore = "needs ../shared"]
fn other_vendors_gain_too() {
    let all = |document| names(&manifest_of(inputs(document)));
    assert_eq!(
        all("corpus/prefect.json")["create_artifact_artifacts__post"],
        "artifacts::create_artifact"
    );
    assert_eq!(
        all("corpus/kubernetes.json")["io.k8s.api.batch.v1.Job"],
        "batch_v1::Job"
    );
}
