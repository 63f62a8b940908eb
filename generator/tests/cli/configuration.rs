//! Settings that take effect, and the warnings of those that cannot.

use crate::{Desk, assert_has};

pub const SPEC: &str = include_str!("../../../spec/openapi.yaml");

const PETS: &str = "
paths:
  /a: {get: {operationId: a, tags: [Pet Store]}}
  /b: {get: {operationId: b, tags: [Pet Store]}}
  /c:
    post:
      operationId: c
      tags: [cages]
      requestBody: {content: {application/json: {schema: {type: array, maxItems: 5, items: {$ref: '#/components/schemas/Cage'}}}}}
components:
  securitySchemes: {Key: {type: apiKey, in: header, name: Key}}
  schemas: {Cage: {properties: {size: {enum: [big, small]}}}}";

pub fn pets() -> Desk {
    let desk = Desk::new();
    desk.describe(PETS);
    desk.write("mine.rs", "// Mine.");
    desk
}

/// Generates with these settings, and returns the warnings without their file.
#[track_caller]
pub fn warnings(desk: &Desk, settings: &str) -> Vec<String> {
    desk.write("sdk.toml", settings);
    let printed = desk.run("codegen --config sdk.toml", 0);
    let warnings = printed
        .lines()
        .filter_map(|it| it.strip_prefix("warning: "));
    warnings
        .map(|it| it.replacen("sdk.toml: ", "", 1))
        .collect()
}

pub fn code(desk: &Desk, module: &str) -> String {
    desk.files(&format!("generated/src/{module}"))
        .into_values()
        .collect()
}

#[test]
fn a_pin_that_cannot_be_met_leaves_the_locked_name() {
    let desk = pets();
    let methods =
        || ["GET /a", "GET /b"].map(|key| desk.manifest()["operations"][key]["method"].clone());
    warnings(&desk, "");
    assert_eq!(
        warnings(
            &desk,
            "[names]\nmethods = {a = 'new', b = 'a'}\nmodules.'Pet Store' = 'common'"
        ),
        [
            "names.methods.\"a\": `new` is reserved or taken, so the name is `a`",
            "names.methods.\"b\": `a` is reserved or taken, so the name is `b`",
            "names.modules.\"Pet Store\": `common` is reserved or taken, so the name is `pet_store`",
        ]
    );
    assert_eq!(methods(), ["pet_store().a", "pet_store().b"]);

    assert_eq!(
        warnings(&desk, "names.methods = {a = 'b', b = 'a'}"),
        [""; 0]
    );
    assert_eq!(methods(), ["pet_store().b", "pet_store().a"]);
}

#[test]
fn settings_are_checked_against_the_whole_document() {
    let settings = "products = ['Pet Store']
        operations = {typo.repeatable = false, c.repeatable = true}
        names.modules = {cages = 'pens', cage = 'pen'}
        names.types = {'Cage/size' = 'Size', Cagey = 'Pen'}
        extensions.mine = {file = 'mine.rs', product = 'cages'}
        checks.'cages::Cage' = 'mine::check'";
    assert_eq!(
        warnings(&pets(), settings),
        [
            "names.modules.\"cage\": matches nothing in the document; did you mean `cages`?",
            "names.types.\"Cagey\": matches nothing in the document",
            "operations.\"typo\": matches nothing in the document",
        ]
    );
}

#[test]
fn a_scheme_a_product_or_a_hook_that_is_not_there_is_a_warning() {
    let settings = "service = {api_key_scheme = 'Keys', key_prefixes.Bee = 'B '}
        extensions.mine = {file = 'mine.rs', product = 'cage'}
        operations.c.batch.judge = 'typo::judge'
        checks = {'cages::Pen' = 'mine::check', 'nope::Cage' = 'mine::check'}";
    assert_eq!(
        warnings(&pets(), settings),
        [
            "checks.\"cages::Pen\": the check is left out: the module of `cages` has no struct `Pen`",
            "checks.\"nope::Cage\": the check is left out: the document has no product `nope`",
            "extensions.mine: the extension is left out: the document has no product `cage`; did you mean `cages`?",
            "operations.\"c\".batch.judge: its product has no extension `typo`, or lacks what that needs",
            "service.api_key_scheme: the document has no API key scheme `Keys`; did you mean `Key`?",
            "service.key_prefixes.\"Bee\": matches nothing in the document",
        ]
    );
}

#[test]
fn extensions_and_checks_follow_a_module_that_is_renamed() {
    let desk = Desk::new();
    desk.write("spec/openapi.yaml", SPEC);
    assert_eq!(
        warnings(&desk, "extends = 'infobip'\nnames.modules.messenger = 'fb'"),
        [""; 0]
    );
    assert_has(
        &code(&desk, "fb"),
        &[
            "mod hashing;",
            "audience_check::only_hashes",
            "audience_outcomes::judge_counts",
        ],
    );
}

#[test]
fn a_type_that_a_pin_renames_keeps_its_check_and_its_extensions() {
    assert_eq!(warnings(&pets(), "extends = 'infobip'"), [""; 0]);

    let desk = Desk::new();
    desk.write("spec/openapi.yaml", SPEC);
    let key = "cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUser";
    let pins = format!(
        "extends = 'infobip'\n[names.types]\n'{key}' = 'Member'\n'sms::SendRequest' = 'Sms'"
    );
    assert_eq!(warnings(&desk, &pins), [""; 0]);
    let code: String = desk.files("generated/src").into_values().collect();
    let parts = [
        "audience_check::only_hashes",
        "pub(crate) use self::Member as AudienceUser;",
        "pub(crate) use self::Sms as SendRequest;",
        "mod sms_text;",
    ];
    for part in parts {
        assert!(code.contains(part), "{part}");
    }
}

#[test]
fn an_extension_that_makes_a_call_follows_its_client_and_needs_its_method() {
    let with = |settings: &str| {
        let desk = Desk::new();
        desk.write("spec/openapi.yaml", SPEC);
        let warnings = warnings(&desk, &format!("extends = 'infobip'\n{settings}"));
        (
            warnings,
            desk.files("generated/src")
                .into_values()
                .collect::<String>(),
        )
    };
    let (warnings, code) = with("names.modules.people = 'crm'");
    assert_eq!(warnings, [""; 0]);
    assert_has(
        &code,
        &["use self::CrmClient as PeopleClient;", "mod person_lookup;"],
    );

    let (warnings, code) = with("names.methods.'GET /people/2/persons' = 'find'");
    assert_has(
        &warnings.concat(),
        &["has no `PeopleClient::list_people().with_identifier`"],
    );
    assert!(!code.contains("mod person_lookup;"));

    let (warnings, code) = with("only_operations = ['GET /people/2/persons']");
    assert_eq!(warnings, [""; 0]);
    assert!(!code.contains("mod person_lookup;"));
}

#[test]
fn a_crate_without_audiences_can_normalize_phones_if_it_asks() {
    let desk = Desk::new();
    desk.write("spec/openapi.yaml", SPEC);
    assert_eq!(
        warnings(&desk, "extends = 'infobip'\nproducts = ['sms']"),
        [""; 0]
    );
    let features = [
        r#"default = ["sms", "signatures", "full"]"#,
        r#"hashing = ["dep:phonenumber", "dep:regex"]"#,
    ];
    assert_has(&desk.read("generated/Cargo.toml"), &features);
    assert_has(
        &desk.read("generated/src/lib.rs"),
        &["pub use self::phone::*;"],
    );
}

#[test]
fn diff_reports_a_feature_and_an_extension_that_go() {
    let desk = pets();
    desk.write(
        "new.yaml",
        &desk.read("spec/openapi.yaml").replace("{Key: ", "{Other: "),
    );
    desk.write(
        "sdk.toml",
        "extensions.mine = {file = 'mine.rs', needs_scheme = 'Key', feature = 'extra'}",
    );
    assert_has(
        &desk.run("diff spec/openapi.yaml new.yaml --config sdk.toml", 1),
        &[
            "no longer has the feature `extra` [code]",
            "no longer has the extension `mine` [code]",
        ],
    );
}

#[test]
fn batches_can_be_turned_off() {
    let desk = pets();
    for enabled in [true, false] {
        assert_eq!(
            warnings(&desk, &format!("operations.c.batch.enabled = {enabled}")),
            [""; 0]
        );
        assert_eq!(code(&desk, "cages").contains("fn c_in_batches"), enabled);
    }
}

#[test]
fn a_list_pages_unless_it_is_turned_off_or_tells_of_the_reply() {
    for (path, list, settings, pages) in [
        ("/pets", "animals", "", true),
        (
            "/pets",
            "animals",
            "operations.a.paging.enabled = false",
            false,
        ),
        ("/pets", "errors", "", false),
        ("/pets", "_links", "", false),
        (
            "/pets",
            "errors",
            "operations.a.paging.items = '/errors'",
            true,
        ),
        ("/pets/errors", "errors", "", true),
    ] {
        let desk = Desk::new();
        desk.describe(&format!(
            "
paths:
  {path}:
    get:
      operationId: a
      parameters: [{{name: offset, in: query, schema: {{type: integer}}}}]
      responses:
        '200': {{content: {{application/json: {{schema: {{properties: {{{list}: {{type: array}}}}}}}}}}}}"
        ));
        let is_explained = pages || !settings.is_empty();
        assert_eq!(warnings(&desk, settings).is_empty(), is_explained);
        assert_eq!(
            code(&desk, "api").contains("Paging"),
            pages,
            "{path} {list} {settings}"
        );
    }
}

#[test]
fn a_variant_for_an_operation_that_is_no_webhook_is_a_warning() {
    assert_eq!(
        warnings(&pets(), "operations.a.variant = 'Arrival'"),
        ["operations.\"a\".variant: only a webhook has a variant, so this is ignored"]
    );
}
