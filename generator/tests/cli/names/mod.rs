//! What the rules, the pins and the lock call types, methods and variants.

mod published;

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use crate::{Desk, assert_has};

const CONVERSION: &str = "/ct/1/log/end/{messageId}";

/// A document with one product, `zoo`. Each schema is the reply of an operation of its own.
fn describe(desk: &Desk, operations: &[(&str, &str)], schemas: Value) {
    let mut paths = serde_json::Map::new();
    for (path, id) in operations {
        let operation = json!({ "operationId": id, "tags": ["zoo"], "responses": {} });
        paths.insert(path.to_string(), json!({ "post": operation }));
    }
    for (index, key) in schemas.as_object().unwrap().keys().enumerate() {
        let content = json!({ "application/json": { "schema": to(key) } });
        let responses = json!({ "200": { "description": "", "content": content } });
        let operation = json!({ "tags": ["zoo"], "responses": responses });
        paths.insert(format!("/{index}"), json!({ "get": operation }));
    }
    let components = json!({ "schemas": schemas });
    desk.describe(&format!(
        "paths: {}\ncomponents: {components}",
        json!(paths)
    ));
}

fn to(key: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{key}") })
}

/// Objects of different shapes, by these keys.
fn objects(keys: &[&str]) -> Value {
    let object = |key: &&str| json!({ "properties": { *key: { "type": "string" } } });
    keys.iter()
        .map(|key| (*key, object(key)))
        .collect::<Value>()
}

#[track_caller]
fn assert_types(desk: &Desk, expected: &[(&str, &str)]) {
    let manifest = desk.manifest();
    for (key, name) in expected {
        assert_eq!(
            manifest["schemas"][key],
            format!("zoo::zoo::{name}"),
            "{key}"
        );
    }
}

fn method(desk: &Desk, path: &str) -> String {
    let listed = &desk.manifest()["operations"][format!("POST {path}")]["method"];
    listed.as_str().unwrap().replace("zoo().", "")
}

fn code(desk: &Desk) -> String {
    desk.files("generated/src/zoo").into_values().collect()
}

/// Fails if a crate hides a second name, or if its code has a word from the server's code.
pub fn assert_no_leftover(files: &BTreeMap<impl AsRef<Path>, String>) {
    let is_generated = |path: &Path| path.iter().any(|part| part == "models" || part == "calls");
    assert!(files.keys().any(|path| is_generated(path.as_ref())));
    for (path, text) in files.iter().map(|(path, text)| (path.as_ref(), text)) {
        if path.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        assert!(
            !(is_generated(path) && text.contains("doc(hidden)")),
            "{path:?}"
        );
        // Docs, aliases and what goes on the wire are in comments or in quotes.
        let code = text.lines().filter(|line| !line.trim().starts_with("//"));
        for piece in code.flat_map(|line| line.split('"').step_by(2)) {
            for word in ["Dto", "ApiModel", "DocsSchema", "Pushko", "Iam"] {
                assert!(!piece.contains(word), "{path:?}: {piece}");
            }
        }
    }
}

#[test]
fn rules_name_types() {
    let names = [
        ("CageDto", "Cage"),
        ("KeeperApiModel", "Keeper"),
        ("OpenApiDoc", "OpenApiDoc"),
        ("ZooTicket", "Ticket"),
        ("ZooRequest", "ZooRequest"),
        ("DietEnum", "Diet"),
        ("io.k8s.api.batch.v1.Job", "Job"),
        ("core.v1.Event", "CoreV1Event"),
        ("events.v1.Event", "EventsV1Event"),
        ("Acme.Models.Visitor", "Visitor"),
        ("payment.succeeded", "PaymentSucceeded"),
        ("PageCageDto", "CagePage"),
        ("FeedResultFeedDetails", "FeedResult"),
        ("PenPenSize", "PenSize"),
        ("EndToEndTour", "EndToEndTour"),
        ("Pond", "Pond"),
        ("PondDto", "PondDetails"),
        ("Response", "ZooResponse"),
        ("Upload", "ZooUpload"),
    ];
    let mut schemas = objects(&names.map(|it| it.0));
    schemas["FeedDetails"] = objects(&["grams"])["grams"].take();
    schemas["FeedResultFeedDetails"]["properties"]["details"] = to("FeedDetails");
    schemas["PageCageDto"]["properties"]["all"] =
        json!({ "type": "array", "items": to("CageDto") });
    schemas["CageDto"]["properties"]["size"] = json!({ "enum": ["small", "large"] });
    schemas["DietEnum"] = json!({ "enum": ["meat", "hay"] });
    let desk = Desk::new();
    describe(&desk, &[], schemas);
    desk.run("codegen", 0);
    assert_types(&desk, &names);
    let code = code(&desk);
    assert_has(&code, &["#[doc(alias = \"CageDto\")]", "pub enum CageSize"]);
    assert!(!code.contains("doc(hidden)") && !code.contains("CageDtoSize"));
}

#[test]
fn rules_name_methods() {
    let names = [
        (
            "/artifacts/",
            "create_artifact_artifacts__post",
            "create_artifact",
        ),
        ("/a", "zoo/get", "get"),
        ("/b", "feedZooAnimals", "feed_animals"),
        ("/c", "getZooById", "get_zoo_by_id"),
        ("/d", "closeZoo", "close_zoo"),
        ("/e", "create-a-new-cage", "create_cage"),
        ("/f", "get-a-list-of-cages", "list_cages"),
        ("/g", "findPondUsingPOST_1", "find_pond"),
        ("/h", "PensController_clean", "clean"),
        ("/i", "get-a-pen", "get_a_pen"),
        ("/j", "get-pen", "get_pen"),
        ("/k", "add-a-keeper", "add_a_keeper"),
        ("/l", "add-the-keeper", "add_the_keeper"),
        ("/m", "zoo/new", "zoo_new"),
    ];
    let desk = Desk::new();
    describe(&desk, &names.map(|it| (it.0, it.1)), json!({}));
    desk.run("codegen", 0);
    for (path, id, name) in names {
        assert_eq!(method(&desk, path), name, "{id}");
    }
    let code = code(&desk);
    let parts = [
        "#[doc(alias = \"zoo/get\")]",
        "#[doc(alias = \"zoo_get\")]",
        "pub fn get(&self) -> Get ",
    ];
    assert_has(&code, &parts);
    assert!(!code.contains("fn zoo_get") && !code.contains("ZooGet"));
}

#[test]
fn names_stay_put_under_a_new_document() {
    let desk = Desk::new();
    let twins = ["PenDto", "PenApiModel"];
    let first = objects(&["CageDto", "ZooPond", "Pond", twins[0], twins[1]]);
    describe(&desk, &[("/a", "get-a-cage")], first);
    desk.run("codegen", 0);
    let pen = desk.manifest()["schemas"]["PenDto"].clone();

    let operations = [("/a", "fetchCage"), ("/b", "getCage")];
    let second = objects(&["CageDto", "Cage", "ZooPond", "PondDto", "PenDto"]);
    describe(&desk, &operations, second);
    desk.run("codegen", 0);
    let names = [
        ("CageDto", "Cage"),
        ("Cage", "ResponseCage"),
        ("ZooPond", "ZooPond"),
        ("PondDto", "PondDetails"),
    ];
    assert_types(&desk, &names);
    assert_eq!(desk.manifest()["schemas"]["PenDto"], pen);
    assert_eq!(method(&desk, "/a"), "get_cage");
    assert_ne!(method(&desk, "/b"), "get_cage");
    desk.run("codegen --check", 0);
}

#[test]
fn the_rules_apply_once_to_a_manifest_that_is_older_than_they() {
    let desk = Desk::new();
    describe(
        &desk,
        &[("/a", "get-a-cage")],
        objects(&["CageDto", "PenDto"]),
    );
    let origins = |key: &str| json!({ "origins": { key: { "shape": "0" } } });
    let types = json!({ "zoo::CageDto": origins("CageDto"), "zoo::Pen": origins("Gone") });
    let operation =
        json!({ "id": "get-a-cage", "product": "zoo", "method": "get_a_cage", "call": "GetACage" });
    let manifest = json!({
        "version": 1,
        "files": ["manifest.json"],
        "schemas": { "CageDto": "zoo::zoo::CageDto" },
        "operations": { "POST /a": { "method": "zoo().get_a_cage" } },
        "lock": { "types": types, "operations": { "POST /a": operation } },
    });
    desk.write("generated/manifest.json", &manifest.to_string());
    desk.run("codegen", 0);
    assert_types(&desk, &[("CageDto", "Cage"), ("PenDto", "PenDetails")]);
    assert_eq!(method(&desk, "/a"), "get_cage");
}

#[test]
fn a_name_that_the_user_chose_is_shown_and_is_given_to_nothing_else() {
    let desk = Desk::new();
    let operations = [("/a", "get-a-cage"), ("/b", "look"), ("/c", "get-a-pen")];
    describe(
        &desk,
        &operations,
        objects(&["CageDto", "Box", "PenDto", "PondDto"]),
    );
    let config = r#"
        names.types = { Box = "Cage", PenDto = "PenDto" }
        names.methods = { look = "get_cage" }
        extensions.more = { file = "more.rs", product = "zoo", exports = true }
    "#;
    desk.write("zoo.toml", config);
    desk.write(
        "more.rs",
        "pub struct Pond; impl super::ZooClient { pub fn get_pen(&self) {} }",
    );
    desk.run("codegen --config zoo.toml", 0);
    let names = [
        ("Box", "Cage"),
        ("CageDto", "CageDetails"),
        ("PenDto", "PenDto"),
        ("PondDto", "PondDetails"),
    ];
    assert_types(&desk, &names);
    let methods = operations.map(|it| method(&desk, it.0));
    assert_eq!(methods, ["get_a_cage", "get_cage", "get_a_pen"]);
}

#[test]
fn a_pin_may_go_by_the_document_s_name_or_by_the_usual_one() {
    let desk = Desk::new();
    let mut schemas = objects(&["CageDto", "Pen", "PondDto"]);
    schemas["CageDto"]["properties"]["size"] = json!({ "enum": ["small"] });
    describe(&desk, &[("/a", "get-a-cage")], schemas);
    let pins = r#"
        names.methods = { "zoo::get_a_cage" = "look" }
        [names.types]
        "zoo::CageDto" = "Enclosure"
        "zoo::Pond" = "Lake"
        "zoo::Pen" = "Vec"
        "zoo::Pem" = "Yard"
    "#;
    desk.write("zoo.toml", pins);
    let warnings = [
        "`Vec` is reserved, taken or in no module, so the type is `zoo::Pen`",
        "\"zoo::Pem\": matches nothing in the document; did you mean `Pen`?",
        " 2 warnings",
    ];
    for _ in 0..2 {
        assert_has(&desk.run("codegen --config zoo.toml", 0), &warnings);
        assert_types(
            &desk,
            &[
                ("CageDto", "Enclosure"),
                ("Pen", "Pen"),
                ("PondDto", "Lake"),
            ],
        );
        assert_has(
            &code(&desk),
            &["pub enum EnclosureSize", "fn look(&self) -> Look "],
        );
    }

    desk.write("zoo.toml", "names.better.zoo.Pen = 'a pen'");
    let refusal = desk.run("codegen --config zoo.toml", 2);
    assert_has(&refusal, &["\"a pen\" is not `Name`"]);
}

#[test]
fn a_variant_is_named_after_its_type_and_follows_a_pin() {
    let desk = Desk::new();
    let mut schemas = objects(&["baker", "deleted_baker", "OvenDto", "TrayDto"]);
    for key in ["baker", "deleted_baker"] {
        schemas[key]["properties"]["object"] = json!({ "enum": ["baker"] });
        schemas[key]["properties"][format!("since {key}")] = json!({});
    }
    let list = |key| json!({ "type": "array", "items": to(key) });
    let branches = [
        to("baker"),
        to("deleted_baker"),
        to("OvenDto"),
        list("OvenDto"),
        list("TrayDto"),
    ];
    schemas["Any"] = json!({ "anyOf": branches });
    describe(&desk, &[], schemas);
    desk.run("codegen", 0);
    let variants = [
        "  Baker(Box<Baker>)",
        "DeletedBaker(Box<DeletedBaker>)",
        "Oven(Box<Oven>)",
        "TrayList(Vec<Tray>)",
    ];
    assert_has(&code(&desk), &variants);

    desk.write("zoo.toml", "names.types.OvenDto = 'Stove'");
    desk.run("codegen --config zoo.toml", 0);
    assert_has(&code(&desk), &["Stove(Box<Stove>)"]);
}

#[test]
fn a_variant_that_version_1_named_after_a_property_takes_its_type_s_name() {
    let desk = Desk::new();
    let mut schemas = objects(&["baker", "deleted_baker"]);
    let branches = json!([{ "type": "string" }, to("baker"), to("deleted_baker")]);
    schemas["Any"] = json!({ "anyOf": branches });
    describe(&desk, &[], schemas);
    let members = json!({ "text": "Text", "created": "Created", "deleted_baker": "DeletedBaker" });
    let any = json!({ "origins": { "Any": { "shape": "0" } }, "members": members });
    let lock = json!({ "has_better_names": true, "types": { "zoo::Any": any } });
    let manifest = json!({ "version": 1, "files": ["manifest.json"], "lock": lock });
    desk.write("generated/manifest.json", &manifest.to_string());
    desk.run("codegen", 0);
    assert_has(&code(&desk), &["  Baker(Box<Baker>)", "Text(String)"]);
}

#[test]
fn a_renamed_schema_keeps_its_name_and_its_variant_s() {
    let desk = Desk::new();
    for key in ["Keeper", "Warden", "Keeper"] {
        let mut schemas = objects(&["Pen"]);
        schemas["Any"] = json!({ "anyOf": [to(key), to("Pen")] });
        schemas[key] = json!({ "properties": { "name": { "type": "string" } } });
        describe(&desk, &[], schemas);
        desk.run("codegen", 0);
        assert_types(&desk, &[(key, "Keeper")]);
        assert_has(&code(&desk), &["Keeper(Box<Keeper>)"]);
    }
}

#[test]
fn an_edit_of_the_manifest_wins_over_the_rules() {
    let desk = Desk::new();
    describe(
        &desk,
        &[("/a", "get-a-cage")],
        objects(&["CageDto", "PenDto"]),
    );
    desk.run("codegen", 0);
    let mut manifest = desk.manifest();
    manifest["schemas"] = json!({ "CageDto": "zoo::zoo::ZooHome", "PenDto": "zoo::zoo::PenDto" });
    manifest["operations"]["POST /a"]["method"] = json!("zoo().look");
    desk.write("generated/manifest.json", &manifest.to_string());
    desk.run("codegen", 0);
    assert_types(&desk, &[("CageDto", "ZooHome"), ("PenDto", "PenDto")]);
    assert_has(&code(&desk), &["fn look(&self) -> Look "]);
    desk.run("codegen --check", 0);
}

#[test]
fn a_crate_of_chosen_operations_grows_into_the_names_of_the_whole() {
    let desk = Desk::new();
    let operations = [
        ("/a", "add-a-keeper"),
        ("/b", "add-the-keeper"),
        ("/c", "get-a-pen"),
    ];
    describe(&desk, &operations, objects(&["PenDto"]));
    let config = r#"
        only_operations = ["add-a-keeper"]
        names.types = { "zoo::PenDto" = "Yard" }
        names.methods = { "zoo::get_a_pen" = "look" }
    "#;
    desk.write("zoo.toml", config);
    assert_has(&desk.run("codegen --config zoo.toml", 0), &[" 0 warnings"]);
    assert_eq!(method(&desk, "/a"), "add_a_keeper");

    desk.write("zoo.toml", "");
    desk.run("codegen --config zoo.toml", 0);
    assert_eq!(method(&desk, "/b"), "add_the_keeper");
}

/// Generates from an Infobip document whose one operation has a pin in the profile.
fn conversion_method(desk: &Desk, id: &str) -> Value {
    let operation = json!({ "operationId": id, "tags": ["sms"], "responses": {} });
    let paths = json!({ CONVERSION: { "post": operation } });
    let document = json!({ "openapi": "3.1.0", "info": { "title": "Infobip" }, "paths": paths });
    desk.write("spec/openapi.yaml", &document.to_string());
    desk.run("codegen", 0);
    desk.manifest()["operations"][format!("POST {CONVERSION}")]["method"].take()
}

#[test]
fn a_pin_of_the_profile_follows_a_new_id_without_a_manifest() {
    let method = conversion_method(&Desk::new(), "mark-conversion");
    assert_eq!(method, "sms().confirm_conversion");
}

#[test]
fn an_edit_of_the_manifest_wins_over_a_pin_of_the_profile() {
    for name in ["sms().log_end_tag", "sms().convert"] {
        let desk = Desk::new();
        conversion_method(&desk, "log-end-tag");
        let mut manifest = desk.manifest();
        manifest["operations"][format!("POST {CONVERSION}")]["method"] = json!(name);
        desk.write("generated/manifest.json", &manifest.to_string());
        assert_eq!(conversion_method(&desk, "log-end-tag"), name);
        desk.run("codegen --check", 0);
    }
}
