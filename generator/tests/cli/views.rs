//! Views of replies and payloads, the enums of webhooks, and extensions that the document cannot serve.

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
fn a_view_follows_its_webhook_to_a_new_id() {
    let spec = SPEC.replace(
        "operationId: receive-inbound-email",
        "operationId: take-email",
    );
    for spec in [
        &spec,
        &spec.replace("operationId: take-email", "x-id: none"),
    ] {
        let desk = infobip(spec);
        assert_eq!(warnings(&desk, "extends = 'infobip'"), [""; 0]);
        assert_has(&code(&desk, "email"), &["inbound_messages::methods!"]);
    }
}

const EVENTS: &str = "webhooks:
  fed: {post: {operationId: fed, tags: [pets], requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Meal'}}}}}}
  refed: {post: {tags: [pets], requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Meal'}}}}}}
  walked: {post: {tags: [pets], requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Walk'}}}}}}
components:
  schemas:
    Meal: {properties: {pet: {type: string}, food: {type: string}}}
    Walk: {properties: {pet: {type: string}, food: {type: string, maxLength: 9}}}
";

/// What `diff` prints for a change of `EVENTS`, which must be a break.
fn diff(settings: &str, from: &str, to: &str) -> String {
    let desk = pets();
    desk.describe(EVENTS);
    desk.write("old.yaml", &desk.read("spec/openapi.yaml"));
    desk.describe(&EVENTS.replacen(from, to, 1));
    desk.write("sdk.toml", settings);
    desk.run("diff old.yaml spec/openapi.yaml --config sdk.toml", 1)
}

#[test]
fn a_member_that_is_lost_to_a_view_is_a_lost_safeguard() {
    let settings = "extensions.mine.file = 'mine.rs'
        operations.fed.view = 'v'
        views.v = {extension = 'mine', members.food = ['/food']}";
    let object = "food: {properties: {name: {type: string}}}";
    for new in [object, "dish: {type: string}"] {
        let report = diff(settings, "food: {type: string}", new);
        let parts = [
            "has nothing that fits `/food`",
            "safeguards",
            "no longer gives `/food` to its view",
        ];
        assert_has(&report, &parts);
    }
}

#[test]
fn a_pointer_that_is_lost_beside_others_is_a_lost_safeguard() {
    for (from, to, claim) in [
        ("smsStatus", "textStatus", "gives `/smsStatus` to its view"),
        (
            "  bcc:",
            "  hidden:",
            "checks its reply against `/messages/destinations/bcc/destination`",
        ),
    ] {
        let desk = infobip(&SPEC.replace(from, to));
        desk.write("old.yaml", SPEC);
        let report = desk.run("diff old.yaml spec/openapi.yaml --verbose", 1);
        assert_has(&report, &["safeguards", &format!("no longer {claim}")]);
    }
}

#[test]
fn a_variant_that_goes_breaks_code() {
    let report = diff("", "schemas/Walk'", "schemas/Meal'");
    assert_has(&report, &["`pets::Webhook::Walk` removed [code]"]);
}

#[test]
fn the_enum_of_webhooks_says_what_it_cannot_tell_apart() {
    let desk = pets();
    desk.describe(EVENTS);
    assert_eq!(warnings(&desk, "operations.fed.variant = 'Fed'"), [""; 0]);
    let parts = [
        "/// `fed`, `refed`\n    ///\n    /// These cannot be told apart",
        "Fed(Box<Meal>)",
        "cannot always be told apart from [`Fed`]",
    ];
    assert_has(&desk.read("generated/src/pets/webhook.rs"), &parts);
}

#[test]
fn the_name_webhook_stays_with_whichever_had_it_first() {
    let hook = "{pet: {type: string}, hook: {$ref: '#/components/schemas/Webhook'}, ";
    let with_type = EVENTS.replacen("{pet: {type: string}, ", hook, 1)
        + "    Webhook: {properties: {url: {type: string}}}";
    for (documents, name) in [
        ([EVENTS, &with_type], "Webhook"),
        ([&with_type, EVENTS], "AnyWebhook"),
    ] {
        let desk = pets();
        for document in documents {
            desk.describe(document);
            warnings(&desk, "");
            let code = code(&desk, "pets");
            assert_has(&code, &[&format!("pub enum {name} {{")]);
            assert!(!code.contains(&format!("pub struct {name} {{")));
        }
    }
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
