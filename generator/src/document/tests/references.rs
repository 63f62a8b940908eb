//! References to any place and to other files, and those that lead nowhere.

use std::fs;

use serde_json::{Value, json};

use super::{Loaded, assert_has, load, load_schemas, load_source};
use crate::document::{Document, read};

fn to(name: impl std::fmt::Display) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}

/// The name of what a property of `S` refers to.
fn target<'a>(document: &'a Document, property: &str) -> &'a str {
    let key = document.schemas["S"].schema.properties[property]
        .reference
        .as_ref();
    &document.schemas[key.unwrap()].name
}

#[test]
fn any_place_can_be_referred_to_and_gets_a_name() {
    let object = json!({"properties": {}});
    let body = json!({"content": {"application/json": {"schema": object}}});
    let (document, _) = load(json!({
        "paths": {"/a/{b}": {"get": {"operationId": "getA", "responses": {"200": body}}}},
        "components": {"responses": {"Gone": body}, "schemas": {
            "a b/c~": {},
            "Book": {"properties": {"authors": {"items": object}}, "$defs": {"Isbn": {"$anchor": "isbn"}}},
            "Own": {"$id": "https://example.com/s/own", "$defs": {"Inner": {}}, "items": {"$ref": "#/$defs/Inner"}},
            "S": {"properties": {
                "escaped": to("a%20b~1c~0"),
                "nested": to("Book/properties/authors/items"),
                "anchor": {"$ref": "#isbn"},
                "id": {"$ref": "https://example.com/s/own#/$defs/Inner"},
                "path": {"$ref": "#/paths/~1a~1%7Bb%7D/get/responses/200/content/application~1json/schema"},
                "response": {"$ref": "#/components/responses/Gone/content/application~1json/schema"},
            }},
        }},
    }))
    .unwrap();
    let names = ["escaped", "nested", "anchor", "id", "path", "response"]
        .map(|name| target(&document, name));
    assert_eq!(
        names,
        [
            "a b/c~",
            "BookAuthorsItem",
            "Isbn",
            "Inner",
            "getAResponse",
            "Gone"
        ]
    );

    // The place itself uses the definition too, so there is one type.
    let items = document.schemas["Book"].schema.properties["authors"]
        .items
        .as_ref();
    let key = items.unwrap().reference.as_deref().unwrap();
    assert_eq!(key, "/components/schemas/Book/properties/authors/items");
    assert!(!document.schemas[key].is_component);
}

#[test]
fn a_shared_response_gives_one_definition() {
    let operation = json!({"responses": {"404": {"$ref": "#/components/responses/Gone"}}});
    let schema = json!({"properties": {"why": {}}});
    let (document, _) = load(json!({
        "paths": {"/a": {"get": operation, "put": operation}},
        "components": {"responses": {"Gone": {"content": {"application/json": {"schema": schema}}}}},
    }))
    .unwrap();
    assert_eq!(document.schemas.len(), 1);
    for operation in &document.endpoints {
        let schema = operation.responses["404"].content["application/json"]
            .schema
            .as_ref();
        assert_eq!(
            schema.unwrap().reference.as_ref(),
            document.schemas.keys().next()
        );
    }
}

/// Loads `api/main.yaml` from these files.
fn load_files(files: &[(&str, &str)], prepare: impl FnOnce(&std::path::Path)) -> Loaded {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    prepare(folder.path());
    load_source(read(&folder.path().join("api/main.yaml")), &[])
}

#[test]
fn files_beside_the_document_may_refer_to_each_other() {
    let main = "openapi: 3.0.3
paths: {/pets: {$ref: 'paths/all pets.json'}}
components: {schemas: {Animal: {$ref: ./models/pet.yaml}, Id: {type: string}}}";
    let path = r#"{"get": {"parameters": [{"name": "a", "in": "query", "schema": {"$ref": "../models/pet.yaml"}}]}}"#;
    let pet = "properties: {owner: {$ref: 'people.yaml#/Owner'}, id: {$ref: '../main.yaml#/components/schemas/Id'}}";
    let people = "Owner: {properties: {pet: {$ref: pet.yaml}, boss: {$ref: '#/Owner'}}}";
    let files = [
        ("api/main.yaml", main),
        ("api/paths/all pets.json", path),
        ("api/models/pet.yaml", pet),
        ("api/models/people.yaml", people),
    ];
    let (document, warnings) = load_files(&files, |_| ()).unwrap();

    assert_eq!(warnings, [""; 0]);
    assert!(
        document
            .schemas
            .keys()
            .eq(["Animal", "Id", "models/people.yaml#/Owner"])
    );
    assert_eq!(
        document.endpoints[0].parameters[0]
            .schema
            .reference
            .as_deref(),
        Some("Animal")
    );
    let owner = &document.schemas["models/people.yaml#/Owner"];
    assert_eq!(owner.name, "Owner");
    assert_eq!(
        owner.schema.properties["pet"].reference.as_deref(),
        Some("Animal")
    );
    assert_eq!(
        document.schemas["Animal"].schema.properties["id"]
            .reference
            .as_deref(),
        Some("Id")
    );
}

#[test]
fn faults_in_other_files_name_those_files() {
    let main = "openapi: 3.0.3
components: {schemas: {A: {$ref: cut.json}, B: {$ref: none.yaml}, C: {$ref: ../up.yaml}, E: {$ref: 'http://127.0.0.1/e.json'}}}";
    let files = [
        ("api/main.yaml", main),
        ("api/cut.json", "{\"a\":"),
        ("up.yaml", "{}"),
    ];
    assert_has(
        &load_files(&files, |_| ()).unwrap_err(),
        &[
            "cut.json: line 1 column 5",
            "none.yaml: cannot be read",
            "/C/$ref: `../up.yaml` is outside the document's folder",
            "/E/$ref: the reference to `http://127.0.0.1/e.json` is remote",
        ],
    );
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_the_folder() {
    let files = [
        (
            "api/main.yaml",
            "openapi: 3.0.3\ncomponents: {schemas: {A: {$ref: link.yaml}}}",
        ),
        ("up.yaml", "{}"),
    ];
    let link = |top: &std::path::Path| {
        std::os::unix::fs::symlink(top.join("up.yaml"), top.join("api/link.yaml")).unwrap()
    };
    assert_has(
        &load_files(&files, link).unwrap_err(),
        &["outside the document's folder"],
    );
}

#[test]
fn a_flawed_reference_costs_only_its_own_place() {
    let (document, warnings) = load(json!({
        "paths": {"/a": {"get": {"parameters": [{"$ref": "#/components/parameters/P"}]}}},
        "components": {
            "parameters": {"P": {"$ref": "#/components/parameters/P"}},
            "schemas": {
                "A": to("B"), "B": to("A"),
                "C": {"allOf": [{"allOf": [to("C")]}]},
                "D": {"items": to("Missing")},
                "E": {"properties": {"kept": {}, "odd": 7}},
                "F": {"$ref": null},
                "G": {"discriminator": {"propertyName": "kind", "mapping": {"a": "#/gone", "b": "Gone", "c": "./gone.yaml", "e": "E"}}},
            },
        },
    }))
    .unwrap();
    let mapping = &document.schemas["G"]
        .schema
        .discriminator
        .as_ref()
        .unwrap()
        .mapping;
    assert!(mapping.keys().eq(["e"]));
    assert_eq!(document.schemas["A"].schema.reference, None);
    assert_eq!(document.schemas["E"].schema.properties.len(), 2);
    assert_has(
        &warnings.join("\n"),
        &[
            "api: /components/parameters/P: this is in a loop of references",
            "api: /components/schemas/A: this is in a loop of references or `allOf`: A -> B -> A",
            "C -> C",
            "/D/items/$ref: the reference `#/components/schemas/Missing` is dangling",
            "/E/properties/odd: expected a schema",
            "/G/discriminator/mapping/b: `Gone` is dangling",
            "/G/discriminator/mapping/c: `./gone.yaml` is dangling",
            "/F/$ref: the reference is empty",
            "/G/discriminator/mapping/a: ",
        ],
    );
    assert_eq!(warnings.len(), 10);
}

#[test]
fn an_index_has_no_sign_and_no_leading_zero() {
    for (index, is_dangling) in [("1", false), ("01", true), ("+1", true), ("2", true)] {
        let choice = json!({"oneOf": [{"type": "string"}, {"type": "boolean"}]});
        let reference = json!({"$ref": format!("#/components/schemas/A/oneOf/{index}")});
        let (_, warnings) = load_schemas(json!({"A": choice, "B": reference})).unwrap();
        assert_eq!(warnings.concat().contains("dangling"), is_dangling);
    }
}

#[test]
fn a_document_that_lacks_most_of_its_schemas_is_refused() {
    let properties: Value = (0..12).map(|n| (n.to_string(), to(n))).collect();
    let error = load_schemas(json!({"A": {"properties": properties}})).unwrap_err();
    assert_has(&error, &["12 places are dangling; is the file cut off?"]);
}

#[test]
fn a_schema_may_hold_itself() {
    let schemas = json!({
        "Pet": {"oneOf": [to("Cat")]}, "Cat": {"allOf": [to("Pet")], "properties": {"friend": to("Cat")}},
        "List": {"items": to("List")},
    });
    assert_eq!(load_schemas(schemas).unwrap().0.schemas.len(), 3);
}

#[test]
fn chains_are_bounded_except_through_properties() {
    let chain = |length: usize, link: fn(Value) -> Value| {
        let followed =
            (0..length).map(|index| (format!("S{index}"), link(to(format!("S{}", index + 1)))));
        load_schemas(
            followed
                .chain([(format!("S{length}"), json!({}))])
                .collect(),
        )
    };
    assert!(chain(90, |next| json!({"allOf": [next]})).is_ok());
    assert!(chain(3000, |next| json!({"properties": {"next": next}})).is_ok());
    let followed: [fn(Value) -> Value; 4] = [
        |next| next,
        |next| json!({"allOf": [next]}),
        |next| json!({"oneOf": [next]}),
        |next| json!({"items": next}),
    ];
    for link in followed {
        assert_has(
            &chain(3000, link).unwrap_err(),
            &["longer than the limit of 200"],
        );
    }
    let doubling = chain(60, |next| json!({"allOf": [next, next]}));
    assert_has(&doubling.unwrap_err(), &["more schemas than the limit"]);
}

#[test]
fn a_shared_object_cannot_be_copied_without_end() {
    let shared = json!({"description": "x".repeat(1 << 20)});
    let item = json!({"get": {"requestBody": {"$ref": "#/components/requestBodies/B"}}});
    let paths: Value = (0..300)
        .map(|index| (format!("/{index}"), item.clone()))
        .collect();
    let error = load(json!({"paths": paths, "components": {"requestBodies": {"B": shared}}}));
    assert_has(&error.unwrap_err(), &["more objects than the limit"]);
}

#[test]
fn a_reference_is_quoted_as_plain_text() {
    let (_, warnings) = load_schemas(json!({"A": to("\u{1b}[2J\u{202e}")})).unwrap();
    assert_has(&warnings[0], &[r"/\u{1b}[2J\u{202e}` is dangling"]);
}
