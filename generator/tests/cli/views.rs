//! Views of replies, and extensions that the document cannot serve.

use crate::configuration::{SPEC, code, pets, warnings};
use crate::{Desk, assert_has};

fn infobip(spec: &str) -> Desk {
    let desk = Desk::new();
    desk.write("spec/openapi.yaml", spec);
    desk
}

#[test]
fn a_view_follows_its_operation_to_a_new_id() {
    let desk = infobip(&SPEC.replace("send-sms-messages", "dispatch-texts"));
    warnings(&desk, "extends = 'infobip'");
    let parts = [".checked(crate::acceptance::check)", "acceptance::methods!"];
    assert_has(&code(&desk, "sms"), &parts);
}

#[test]
fn a_new_send_with_the_reply_of_a_known_one_gets_its_view() {
    let reply = "/paths/~1whatsapp~11~1message~1text/post/responses";
    let mut spec: serde_json::Value = serde_yaml::from_str(SPEC).unwrap();
    let responses = spec.pointer(reply).unwrap().clone();
    let operation =
        |id| serde_json::json!({"operationId": id, "tags": ["whatsapp"], "responses": responses});
    spec["paths"]["/whatsapp/1/message/poll"] =
        serde_json::json!({"post": operation("send-poll"), "get": operation("read-poll")});
    let desk = infobip(&spec.to_string());
    assert_eq!(warnings(&desk, "extends = 'infobip'"), [""; 0]);
    let is_checked = |name| {
        desk.read(&format!("generated/src/whatsapp/calls/{name}.rs"))
            .contains(".checked(")
    };
    assert!(is_checked("send_poll") && !is_checked("read_poll"));
}

#[test]
fn a_member_that_no_longer_fits_is_a_warning_and_the_rest_of_the_view_stays() {
    let desk = infobip(&SPEC.replace("ncStatus", "lookupStatus"));
    assert_eq!(
        warnings(&desk, "extends = 'infobip'"),
        ["views.pin: `two_fa::SendPinResponse` has nothing that fits `/ncStatus`"]
    );
    assert_has(&code(&desk, "two_fa"), &["record.status.push", "methods!"]);
}

#[test]
fn a_view_that_cannot_apply_is_a_warning() {
    let desk = pets();
    desk.describe(
        "paths:
  /a: {get: {operationId: a}}
  /b: {get: {operationId: b}}
  /c:
    get:
      operationId: c
      responses: {200: {description: '', content: {application/json: {schema: {$ref: '#/components/schemas/Tree'}}}}}
components:
  schemas:
    Tree: {properties: {next: {oneOf: [{$ref: '#/components/schemas/Tree'}, {type: string}]}, id: {type: integer}}}",
    );
    let settings = "extensions.mine.file = 'mine.rs'
        operations = {a.view = 'typo', b.view = 'v', c.view = 'v'}
        views.v = {extension = 'mine', each = '/all', members.id = ['/next/next/id'], subjects = ['/to']}";
    let found = warnings(&desk, settings).join("\n");
    assert_has(
        &found,
        &[
            "views.typo: `a` is left without it, since there is no such view",
            "views.v: `b` is left without it, since its reply is not of one type",
            "::Tree` has nothing that fits `/all`",
            "views.v: `GET /c` has nothing that fits `/to`",
        ],
    );
    assert_eq!(found.lines().count(), 4, "{found}");

    desk.write(
        "sdk.toml",
        "views.v = {extension = 'mine', members.'a b' = []}",
    );
    assert_has(&desk.run("codegen --config sdk.toml", 2), &["snake_case"]);
}

#[test]
fn an_extension_whose_needs_are_not_met_is_a_warning() {
    let settings =
        "extensions.a = {file = 'mine.rs', product = 'cages', needs = ['Cage.size', 'Cage.door']}
        extensions.b = {file = 'mine.rs', product = 'cages', needs = ['Pen']}
        extensions.c = {file = 'mine.rs', needs_scheme = 'Token'}";
    assert_eq!(
        warnings(&pets(), settings),
        [
            "extensions.a: the extension is left out: the module of `cages` has no `Cage.door`",
            "extensions.b: the extension is left out: the module of `cages` has no `Pen`",
            "extensions.c: the extension is left out: the document has no security scheme `Token`",
        ]
    );
}

#[test]
fn the_profile_warns_of_an_extension_only_if_the_type_that_it_extends_is_there() {
    let desk = infobip(&SPEC.replace("EXTERNAL_ID", "OWN_ID"));
    let why = "the module of `people` has no `PersonUniqueFieldType::ExternalId`";
    assert_eq!(
        warnings(&desk, "extends = 'infobip'"),
        [format!(
            "extensions.identities: the extension is left out: {why}"
        )]
    );
    for id in [
        "get-inbound-sms-messages",
        "get-a-single-person-or-a-list-of-people",
    ] {
        let settings = format!("extends = 'infobip'\nonly_operations = ['{id}']");
        assert_eq!(warnings(&infobip(SPEC), &settings), [""; 0]);
    }
}
