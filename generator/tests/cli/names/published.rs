//! The names in the crates of real documents.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use heck::ToSnakeCase;
use infobip_codegen::{Inputs, generate};
use serde_json::Value;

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

/// From the path of each type's and each method's first name to the name that is shown.
fn names(manifest: &Value) -> BTreeMap<String, String> {
    let lock = &manifest["lock"];
    let shown = |first: &str, better: &Value| {
        let last = better.as_array().and_then(|it| it.last()?.as_str());
        last.unwrap_or(first).to_owned()
    };
    let types = lock["types"].as_object().unwrap().iter().map(|(path, it)| {
        let first = path.split_once("::").unwrap().1;
        (path.clone(), shown(first, &it["better_names"]))
    });
    let methods = lock["operations"].as_object().unwrap().values().map(|it| {
        let module = lock["modules"][it["product"].as_str().unwrap()].as_str();
        let first = it["method"].as_str().unwrap();
        let path = format!("{}::{first}", module.unwrap());
        (path, shown(first, &it["better_names"][first]))
    });
    types.chain(methods).collect()
}

fn types_that(test: impl Fn(&str) -> bool) -> Vec<&'static String> {
    let types = WHOLE
        .values()
        .filter(|it| it.starts_with(char::is_uppercase));
    types.filter(|it| test(it)).collect()
}

#[test]
#[ignore = "needs Infobip's document"]
fn few_names_are_long_or_repeat_a_word_and_none_has_a_leftover() {
    assert!(types_that(|_| true).len() > 4700);
    let leftovers = types_that(|name| LEFTOVERS.split(' ').any(|it| name.contains(it)));
    let repeating = types_that(|name| {
        let (words, mut seen) = (name.to_snake_case(), HashSet::new());
        words.split('_').any(|it| !seen.insert(it))
    });
    let long = types_that(|name| name.len() > 40);
    println!("leftovers: {leftovers:?}\nrepeating: {repeating:?}\nlong: {long:?}");
    assert!(leftovers.is_empty() && repeating.len() <= 10 && long.len() <= 25);
}

#[test]
#[ignore = "needs Infobip's document"]
fn the_most_used_things_have_the_names_that_an_author_would_choose() {
    let expected = "
        people::IamPersonV2 Person
        people::UpsertPersonV3DocsSchema PersonUpsert
        people::PageSegmentResponseDto SegmentPage
        people::get_a_single_person_or_a_list_of_people list_people
        people::batch_people_delete batch_people_delete
        messages_api::ResponseEnvelopeMessageResponseMessageResponseDetails SendResponse
        sms::MessageResponseSmsMessageResponseDetails SentMessage
        sms::LogResponseSmsLogSmsMessageContent LogPage
        sms::SmsLogSmsMessageContent LogEntry
        sms::SmsRequestEnvelope SendRequest
        sms::SmsMoReportResponse InboundMessages
        sms::log_end_tag confirm_conversion
        whatsapp::InboundMessagePushko InboundMessage
        whatsapp::FailoverMessage TemplateMessage
        whatsapp::BulkMessage SendTemplateRequest
        whatsapp::Response CallPermissionAnswer
        email::Payload PlatformEvent
        email::WebhookPayload InboundEmail
        email::SendRequestSchema SendForm
        two_fa::verify_2fa_phone_number verify_pin
        two_fa::get_2fa_applications get_applications";
    for (first, shown) in expected.lines().filter_map(|it| it.trim().split_once(' ')) {
        assert_eq!(WHOLE[first], shown);
    }
}

/// From the path of a first name to the name that the profile has for it.
fn pins() -> BTreeMap<String, String> {
    let profile: toml::Table = include_str!("../../../infobip/names.toml").parse().unwrap();
    let mut all = BTreeMap::new();
    for (tag, pins) in profile["names"]["better"].as_table().unwrap() {
        let module = tag.replace('-', "_").replace("2fa", "two_fa");
        for (first, pin) in pins.as_table().unwrap() {
            all.insert(format!("{module}::{first}"), pin.as_str().unwrap().into());
        }
    }
    all
}

/// Fails with those of `part` that the whole crate lacks, or shows under another name.
#[track_caller]
fn assert_as_in_the_whole(mut part: BTreeMap<String, String>) {
    assert!(!part.is_empty());
    part.retain(|first, shown| WHOLE.get(first) != Some(shown));
    assert!(part.is_empty(), "{part:#?}");
}

#[test]
#[ignore = "needs Infobip's document"]
fn every_pin_of_the_profile_is_met() {
    assert_as_in_the_whole(pins());
}

#[test]
#[ignore = "needs Infobip's document"]
fn pins_are_met_under_new_ids_and_new_hashes_without_a_manifest() {
    let text = fs::read_to_string(shared(PUBLISHED)).unwrap();
    let text = rehashed(&text.parse().unwrap()).to_string();
    let desk = Desk::new();
    desk.write(
        "new.json",
        &text.replace("perationId\":\"", "perationId\":\"next-"),
    );
    let names = names(&manifest_of(Inputs::new(desk.path("new.json"))));
    assert!(names.contains_key("sms::next_log_end_tag"));

    let module = |path: &str| path.split("::").next().unwrap().to_owned();
    let shown: HashSet<_> = names
        .iter()
        .map(|(first, it)| (module(first), it))
        .collect();
    let mut unmet = pins();
    unmet.retain(|first, pin| !shown.contains(&(module(first), &*pin)));
    assert!(unmet.is_empty(), "{unmet:#?}");
}

#[test]
#[ignore = "needs Infobip's document"]
fn no_type_is_shown_under_a_name_of_the_root() {
    let (_, exports) = FILES["src/runtime/mod.rs"]
        .split_once("pub mod exports {")
        .unwrap();
    let exports = exports.split("\n}").next().unwrap().lines();
    let exports: String = exports.filter(|it| it.starts_with("    pub use")).collect();
    let root: HashSet<_> = exports.split(|c: char| !c.is_alphanumeric()).collect();
    assert!(root.contains("Response") && WHOLE.contains_key("whatsapp::Response"));
    assert_eq!(types_that(|it| root.contains(it)), [""; 0]);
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
fn the_checked_in_crate_and_the_whole_one_agree_on_both_names() {
    let manifest = fs::read_to_string(root().join("generated/manifest.json")).unwrap();
    let mut ours = names(&manifest.parse().unwrap());
    // The published document does not have these yet.
    for newer in ["AudienceUser", "remove_messenger_audience_users"] {
        assert!(ours.remove(&format!("messenger::{newer}")).is_some());
    }
    assert_as_in_the_whole(ours);
}

#[test]
#[ignore = "needs ../shared"]
fn other_vendors_gain_too() {
    let shown = |document, first: &str| names(&manifest_of(inputs(document)))[first].clone();
    let artifact = "artifacts::create_artifact_artifacts_post";
    assert_eq!(shown("corpus/prefect.json", artifact), "create_artifact");
    let job = "batch_v1::IoK8sApiBatchV1Job";
    assert_eq!(shown("corpus/kubernetes.json", job), "Job");
}
