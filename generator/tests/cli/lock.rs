//! What `manifest.json` holds, on documents of a few lines.

use infobip_codegen::{Inputs, generate};
use serde_json::{Value, json};

use crate::{Desk, LIBRARY, assert_has};

fn keys(table: &Value) -> Vec<&str> {
    table
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str)
        .collect()
}

/// Users' manifests hold these, so no release may change them.
#[test]
fn digests_of_shapes_are_fixed() {
    let desk = Desk::new();
    desk.describe(
        "
components:
  schemas:
    Colour: {enum: [red, blue]}
    Cage:
      required: [size, kind]
      additionalProperties: false
      minProperties: 1
      maxProperties: 20
      properties:
        kind: {const: cage}
        size: {type: integer, minimum: 1, maximum: 9, multipleOf: 2}
        serial: {type: integer, format: uint64}
        weight: {type: number, minimum: 0.5, maximum: 2.5, readOnly: true}
        angle: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 90}
        password: {type: string, minLength: 1, maxLength: 8, pattern: '^a', writeOnly: true}
        tags: {type: array, minItems: 1, maxItems: 3, uniqueItems: true, items: {type: string, maxLength: 2}}
        doors: {additionalProperties: {type: [boolean, 'null']}}
        built: {type: string, format: date}
        seen: {type: string, format: date-time}
    Home:
      oneOf:
        - $ref: '#/components/schemas/Cage'
        - {type: string}
        - {type: array}
        - {type: object}
    Tree: {type: array, items: {$ref: '#/components/schemas/Tree'}}
    Name: {type: string}",
    );
    desk.run("codegen", 0);
    let types = &desk.manifest()["lock"]["types"];
    let digests = ["Colour", "Cage", "Home", "Tree", "Name"].map(|name| {
        types[format!("common::{name}")]["origins"][name]["shape"]
            .as_str()
            .unwrap()
    });
    assert_eq!(
        digests,
        ["73d82e6e", "f2ca8707", "6ed7aa89", "1326dbc9", "87a61dda"]
    );
}

#[test]
fn a_feature_stays_with_its_product_even_once_that_is_gone() {
    let desk = Desk::new();
    let (first, second) = (
        "/a: {get: {tags: [Pet Store]}}",
        "/b: {get: {tags: [pet-store]}}",
    );
    desk.describe(&format!("paths: {{{first}}}"));
    desk.run("codegen", 0);
    for paths in [second.into(), format!("{first}, {second}")] {
        desk.describe(&format!("paths: {{{paths}}}"));
        desk.run("codegen", 0);
        assert_eq!(
            desk.manifest()["lock"]["features"],
            json!({"Pet Store": "pet-store", "pet-store": "pet-store-api"})
        );
    }
}

#[test]
fn the_crate_keeps_its_name_until_the_user_gives_another() {
    let desk = Desk::new();
    desk.write("sdk.toml", "crate.name = 'rack'");
    for (title, options, name) in [
        ("Library", "", "library"),
        ("Archive", "", "library"),
        ("Archive", "--name shelf", "shelf"),
        ("Infobip", "", "shelf"),
        ("Archive", "--config sdk.toml", "rack"),
        ("Archive", "--config sdk.toml --name case", "case"),
    ] {
        desk.write("spec/openapi.yaml", &LIBRARY.replace("Library", title));
        desk.run(&format!("codegen {options}"), 0);
        assert_has(
            &desk.read("generated/Cargo.toml"),
            &[&format!("\nname = \"{name}\"")],
        );
    }
}

#[test]
fn a_webhook_s_name_stands_for_its_only_method_or_for_post() {
    let desk = Desk::new();
    desk.describe("webhooks: {a: {get: {}, post: {}}, b: {put: {}}, c: {get: {}, put: {}}}");
    desk.run("codegen", 0);
    assert_eq!(
        keys(&desk.manifest()["webhooks"]),
        ["GET a", "GET c", "PUT c", "a", "b"]
    );
}

#[test]
fn an_input_has_one_key_and_a_path_value_is_named_as_the_document_has_it() {
    let desk = Desk::new();
    let run = |path: &str, header: &str| {
        let header = format!("{{name: {header}, in: header, required: true}}");
        desk.describe(&format!(
            "paths: {{'{path}': {{get: {{operationId: a, parameters: [{header}]}}}}}}"
        ));
        desk.run("codegen", 0);
        desk.manifest()["lock"]["operations"][format!("GET {path}")].clone()
    };
    let first = run("/{pet}", "PetTag");
    assert_eq!(first["arguments"], json!(["path 0", "header pettag"]));
    assert_eq!(
        first["inputs"],
        json!({"header pettag": "pet_tag", "path 0": "pet"})
    );
    assert_eq!(
        run("/{zoo}/{pet}", "pettag")["inputs"],
        json!({"header pettag": "pet_tag", "path 0": "zoo", "path 1": "pet"})
    );
}

#[test]
fn a_method_follows_its_id_when_another_operation_takes_its_path() {
    let desk = Desk::new();
    desk.describe("paths: {/a: {delete: {operationId: archive}}}");
    desk.write("old.yaml", &desk.read("spec/openapi.yaml"));
    desk.run("codegen", 0);
    desk.describe("paths: {/a: {delete: {operationId: destroy}}, /a/archive: {delete: {operationId: archive}}}");
    assert_has(
        &desk.run("diff old.yaml spec/openapi.yaml", 1),
        &[
            "`api().archive` address changed from `DELETE /a` to `DELETE /a/archive`",
            "`api().destroy` added",
        ],
    );
    desk.run("codegen", 0);
    desk.run("codegen --check", 0);
    let operations = &desk.manifest()["operations"];
    assert_eq!(operations["DELETE /a"]["method"], "api().destroy");
    assert_eq!(operations["DELETE /a/archive"]["method"], "api().archive");

    desk.describe("paths: {/a: {delete: {operationId: archive}}}");
    desk.run("codegen", 0);
    desk.run("codegen --check", 0);
    let locked = &desk.manifest()["lock"]["operations"];
    assert_eq!(keys(locked), ["DELETE /a", "DELETE /a (destroy)"]);
    assert_eq!(locked["DELETE /a (destroy)"]["method"], "destroy");
}

#[test]
fn a_manifest_that_is_named_must_exist() {
    let desk = Desk::new();
    let inputs = Inputs::new(desk.path("spec/openapi.yaml")).manifest(desk.path("typo.json"));
    let error = generate(&inputs).unwrap_err();
    let [fault] = error.diagnostics() else {
        panic!("{error}")
    };
    assert_eq!(
        (fault.file(), fault.place()),
        (desk.path("typo.json").to_str().unwrap(), "")
    );
    assert_has(fault.message(), &["cannot be read"]);
}

#[test]
fn a_bad_name_is_reported_where_it_stands() {
    let desk = Desk::new();
    desk.run("codegen", 0);
    let sound = desk.manifest();
    for (pointer, name) in [
        ("/operations/GET ~1books/method", "books().List"),
        ("/schemas/Book", "library::books::book"),
        ("/lock/crate", "a b"),
        ("/lock/features/books", "a b"),
        ("/lock/modules/books", "../x"),
        ("/lock/operations/GET ~1books/method", ""),
        ("/lock/operations/GET ~1books/call", "list"),
        ("/lock/types/books::Book/members/title", "a b"),
    ] {
        let mut manifest = sound.clone();
        *manifest.pointer_mut(pointer).unwrap() = name.into();
        desk.write("generated/manifest.json", &manifest.to_string());
        assert_has(
            &desk.run("codegen", 2),
            &[&format!("manifest.json: {pointer}: {name:?} is not a")],
        );
    }
}
