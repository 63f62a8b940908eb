//! What a user stored with an earlier release opens whole.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::names::assert_no_leftover;
use crate::{Desk, assert_has};

const SPEC: &str = include_str!("../../../spec/openapi.yaml");
const RUN: &str = "codegen --config config.toml";

/// A desk with the files of a release, and the manifest among them.
fn stored(release: &str) -> (Desk, Value) {
    let desk = Desk::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    for file in fs::read_dir(folder.join(release)).unwrap() {
        let path = file.unwrap().path();
        let name = match path.file_name().unwrap().to_str().unwrap() {
            "openapi.yaml" => "spec/openapi.yaml",
            "manifest.json" => "generated/manifest.json",
            other => other,
        };
        desk.write(name, &fs::read_to_string(&path).unwrap());
    }
    let manifest = desk.manifest();
    (desk, manifest)
}

/// Each value of `old` that `new` lacks or has otherwise, by its pointer.
fn losses(old: &Value, new: &Value, pointer: &str) -> Vec<String> {
    match old.as_object() {
        Some(object) => (object.iter())
            .flat_map(|(key, old)| losses(old, &new[key], &format!("{pointer}/{key}")))
            .collect(),
        None if old == new => Vec::new(),
        None => vec![format!("{pointer}: {old} is now {new}")],
    }
}

fn code(desk: &Desk) -> String {
    desk.files("generated").into_values().collect()
}

#[test]
fn every_shown_name_every_pin_and_every_edit_of_5b1e02f_stays() {
    let (desk, old) = stored("5b1e02f");
    assert_has(&desk.run(RUN, 0), &[" 0 warnings"]);
    for table in ["schemas", "operations"] {
        assert_eq!(desk.manifest()[table], old[table]);
    }
    let code: String = desk.files("generated/src/zoo").into_values().collect();
    let types = [
        "enum BuildReply",
        "struct TearDown(",
        "struct CleanCage(",
        "enum EnclosureSize",
    ];
    assert_has(&code, &types);
    let variants = [
        "  Keeper(Box<Keeper>)",
        "Pen(Box<Pen>)",
        "Cat(Box<Cat>)",
        "Carrier(Box<Carrier>)",
    ];
    assert_has(&code, &variants);
    assert_has(&code, &["Water(Box<Pond>)"]);
    assert!(
        !code.contains("doc(hidden)") && !code.contains("Dto("),
        "{code}"
    );
    assert_has(&desk.run(&format!("{RUN} --check"), 0), &[" 0 warnings"]);
}

#[test]
fn the_checked_in_crate_of_5b1e02f_keeps_its_shown_names_with_its_manifest_and_without() {
    let text = include_str!("../fixtures/5b1e02f-checked-in.json");
    let old: Value = text.parse().unwrap();
    for manifest in [Some(text), None] {
        let desk = Desk::new();
        desk.write("spec/openapi.yaml", SPEC);
        if let Some(text) = manifest {
            desk.write("generated/manifest.json", text);
        }
        assert_has(&desk.run("codegen", 0), &[" 0 warnings"]);
        let mut lost = Vec::new();
        for table in ["schemas", "operations", "webhooks"] {
            lost.extend(losses(&old[table], &desk.manifest()[table], ""));
        }
        // The changelog has this one. A manifest keeps the old name.
        let renamed = r#"/PUT /people/2/persons/method: "people().update_person" is now "people().replace_person""#;
        assert_eq!(lost, manifest.map_or(vec![renamed], |_| Vec::new()));
        assert_has(&code(&desk), &["  Person(Box<Person>)"]);
        assert_no_leftover(&desk.files("generated"));
    }
}

#[test]
fn the_pins_of_5b1e02f_hold_without_its_manifest_and_can_be_changed() {
    let (desk, old) = stored("5b1e02f");
    fs::remove_file(desk.path("generated/manifest.json")).unwrap();
    assert_has(&desk.run(RUN, 0), &[" 0 warnings"]);
    let edit = r#"/ZooTicket: "zoo::zoo::Pass" is now "zoo::zoo::Ticket""#;
    assert_eq!(
        losses(&old["schemas"], &desk.manifest()["schemas"], ""),
        [edit]
    );
    for key in ["POST /cages", "DELETE /cages"] {
        let method = |manifest: &Value| manifest["operations"][key]["method"].clone();
        assert_eq!(method(&desk.manifest()), method(&old));
    }

    desk.write(
        "config.toml",
        &desk.read("config.toml").replace("Enclosure", "Yard"),
    );
    assert_has(&desk.run(RUN, 0), &[" 0 warnings"]);
    assert_eq!(desk.manifest()["schemas"]["CageDto"], "zoo::zoo::Yard");
}

#[test]
fn a_pin_for_a_name_that_only_the_profile_of_5b1e02f_gave_holds() {
    let desk = Desk::new();
    desk.write("spec/openapi.yaml", SPEC);
    let config = "extends = 'infobip'
        names.better.sms = { TrackingV3 = 'Tracker', send_sms_messages = 'post' }
        names.better.people = { IamPersonV2 = 'Contact' }";
    desk.write("config.toml", config);
    assert_has(&desk.run(RUN, 0), &[" 0 warnings"]);
    assert_has(
        &code(&desk),
        &["pub struct Tracker ", "pub struct Contact ", "pub fn post("],
    );
}

#[test]
fn the_manifest_the_configuration_and_the_overlay_of_584671c_open_whole() {
    let (desk, mut old) = stored("584671c");
    assert_has(&desk.run(RUN, 0), &[" 0 warnings"]);

    // Its types and methods take the names that the next release showed. All else stays.
    let mut new = desk.manifest();
    for lock in [&mut old["lock"], &mut new["lock"]] {
        let by_origin = |entry: &Value| {
            let origins = entry["origins"].as_object().unwrap().keys();
            origins
                .map(|id| (id.clone(), entry.clone()))
                .collect::<Vec<_>>()
        };
        let types = lock["types"].as_object().unwrap().values();
        lock["types"] = types.flat_map(by_origin).collect();
        for entry in lock["operations"].as_object_mut().unwrap().values_mut() {
            let is_name = |key: &str| ["method", "call", "batch_method"].contains(&key);
            entry
                .as_object_mut()
                .unwrap()
                .retain(|key, _| !is_name(key));
        }
    }
    let union = "GET /people/2/persons 200";
    old["lock"]["types"][union]["members"] = json!({});
    // What is now required comes after the arguments that a method had.
    for route in ["PATCH /people/2/persons", "PUT /people/2/persons"] {
        old["lock"]["operations"][route]["arguments"] =
            json!(["body", "query identifier", "query type"]);
    }
    assert_eq!(losses(&old["lock"], &new["lock"], ""), [""; 0]);
    assert_no_leftover(&desk.files("generated"));
    assert_has(
        &code(&desk),
        &[
            "version = \"0.4.0\"",
            "env_prefix: \"ACME\"",
            "pub fn erase(",
            "pub fn list_people(",
            "Person(Box<Person>)",
            "pub mod audiences;",
            "pub struct Failure",
            "\"nickname\", Secret",
            "limit: 50,",
            "first: Some(2)",
        ],
    );
}
