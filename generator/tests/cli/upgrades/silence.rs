//! Changes that are easy to miss, and rewrites that are easy to take for changes.

use super::diff::edited;
use super::{Shop, document};
use crate::assert_has;

/// The shop after `before` as the old document, and after both scripts as the new one.
fn edited_twice(before: &str, after: &str) -> Shop {
    let mut shop = edited(before);
    shop.desk.write("old.json", &shop.document.to_string());
    shop.edit(after).save();
    shop
}

#[test]
fn a_list_that_becomes_a_list_or_a_page_is_followed_and_gets_pages() {
    let reply = "listOrders/responses/200/content/application~1json/schema";
    let list = "{type: array, items: {$ref: '#/components/schemas/Line'}}";
    let page = format!("{{properties: {{results: {list}, nextCursor: {{type: string}}}}}}");
    let shop = edited_twice(
        &format!(
            "Line = {{required: [id], properties: {{id: {{type: string}}}}}}
             listOrders/parameters = []
             {reply} = {list}"
        ),
        &format!(
            "- Line/required
             listOrders/parameters/- = {{name: useCursor, in: query, schema: {{type: boolean}}}}
             listOrders/parameters/- = {{name: cursor, in: query, schema: {{type: string}}}}
             {reply} = {{oneOf: [{list}, {page}]}}"
        ),
    );
    assert_has(
        &shop.changes().join("\n"),
        &[
            "reply `200`: type changed from `Vec<orders::Line>`",
            "orders::Line.id is now optional [code, replies]",
            "orders().list_orders now has `pages` and `items`",
        ],
    );
    shop.generate()
        .assert_has(&["orders::ListOrders::items() -> Items<Line>"]);
}

#[test]
fn a_secret_of_either_twin_is_hidden_in_the_type_that_they_share() {
    for twin in ["@A", "@B"] {
        let mut shop = Shop::new();
        let earlier = shop.generate();
        shop.edit(&format!("{twin}.Address/properties/town/format = password"));
        let later = shop.generate();
        later.assert_keeps(&earlier);
        assert_eq!(later.schema("@A.Address"), later.schema("@B.Address"));
        let is_hidden = |text: &String| text.contains(r#"("town", Secret)"#);
        assert!(!earlier.files.values().any(is_hidden));
        assert!(later.files.values().any(is_hidden), "{twin}");
    }
}

#[test]
fn a_hidden_secret_that_shows_again_is_breaking() {
    let secrets = ["@A.Card/properties/number", "dropLine/parameters/3/schema"];
    let shop = edited_twice(
        &secrets
            .map(|it| format!("{it}/format = password"))
            .join("\n"),
        &secrets.map(|it| format!("- {it}/format")).join("\n"),
    );
    assert_eq!(
        shop.changes(),
        [
            "orders().drop_line no longer hides `query clerk` [safeguards]",
            "orders::Card.number is no longer hidden from `Debug` [safeguards]",
        ],
    );
}

#[test]
fn a_new_product_that_takes_the_name_of_the_mock_is_breaking() {
    let shop = edited("/paths/~1a = {get: {tags: [mock], responses: {}}}");
    assert_has(
        &shop.diff("", 1),
        &["now has its own module `mock` as `client_mock` [code]"],
    );
}

#[test]
fn a_stream_that_is_framed_in_another_way_is_breaking() {
    let content = "listOrders/responses/200/content";
    let events = "{schema: {properties: {id: {type: string}}}}";
    let shop = edited_twice(
        &format!("{content}/text~1event-stream = {events}"),
        &format!("- {content}/text~1event-stream\n{content}/application~1x-ndjson = {events}"),
    );
    assert_has(&shop.diff("", 1), &["to `application/x-ndjson` [replies]"]);
}

#[test]
fn a_call_that_comes_to_be_retried_is_breaking() {
    let shop = edited_twice("", "");
    shop.desk.write(
        "old.json",
        &shop.document.to_string().replace(r#""put":"#, r#""post":"#),
    );
    assert_has(
        &shop.diff("", 1),
        &["`stock().count` is now retried when it may have been carried out [safeguards]"],
    );
}

#[test]
fn a_check_that_an_overlay_no_longer_gives_is_breaking() {
    let shop = edited(
        "@A.NewOrder/properties/gift = {allOf: [{type: object, properties: {card: {type: string}}}]}",
    );
    let mut old = shop.document.clone();
    document::edit(
        &mut old,
        "@A.NewOrder/properties/gift = {type: object, properties: {card: {type: string}}}",
    );
    shop.desk.write("old.json", &old.to_string());
    let action = "{target: $..gift.properties.card, update: {maxLength: 9}}";
    let overlay =
        format!("{{overlay: 1.0.0, info: {{title: T, version: '1'}}, actions: [{action}]}}");
    shop.desk.write("limits.yaml", &overlay);
    assert_has(&shop.diff("", 0), &["No changes"]);
    assert_has(
        &shop.diff("--overlay limits.yaml", 1),
        &["is no longer 9, and an overlay that sets it no longer applies [safeguards]"],
    );
}

#[test]
fn a_judge_or_a_check_that_is_lost_is_breaking() {
    let spec = concat!(env!("CARGO_MANIFEST_DIR"), "/../spec/openapi.yaml");
    let mut shop = Shop::new();
    shop.document = serde_yaml::from_str(&std::fs::read_to_string(spec).unwrap()).unwrap();
    shop.desk.write("old.json", &shop.document.to_string());
    document::replace(&mut shop.document, r#""data""#, r#""entries""#);
    document::replace(&mut shop.document, r#""phone""#, r#""mobile""#);
    shop.save();
    assert_has(
        &shop.desk.run("diff old.json new.json", 1),
        &[
            "no longer judges each entry of a batch",
            "`messenger::AudienceUser` no longer has its hand-written check [safeguards]",
        ],
    );
}

#[test]
fn a_rule_is_found_where_no_type_reaches() {
    let other = "placeOrder/requestBody/content/application~1x-order";
    let schema =
        |most| format!("{{schema: {{anyOf: [{{required: [a]}}, {{maxProperties: {most}}}]}}}}");
    let shop = edited_twice(
        &format!("{other} = {}", schema(3)),
        &format!("{other} = {}", schema(2)),
    );
    assert_has(
        &shop.diff("", 1),
        &[
            "application/x-order",
            r#"{"maxProperties":2}"#,
            "[requests]",
        ],
    );
}

#[test]
fn a_compatible_change_hides_no_rule_that_refuses_more() {
    let field = "@A.NewOrder/properties/tip";
    for (before, after) in [
        ("{minLength: 1}", "{minLength: 5}"),
        (
            "{type: string, format: date-time}",
            "{type: string, format: date-time, pattern: Z}",
        ),
        ("{}", "false"),
        (
            "{type: array, contains: {const: 1}, minContains: 0}",
            "{type: array, contains: {const: 1}}",
        ),
        (
            "{properties: {a: {}, b: {}}}",
            "{properties: {a: {}, b: {}}, oneOf: [{required: [a]}, {required: [b]}]}",
        ),
    ] {
        let edits = format!("{field} = {after}\n@A.NewOrder/properties/extra = {{type: string}}");
        edited_twice(&format!("{field} = {before}"), &edits).diff("", 1);
    }
}

#[test]
fn a_password_that_is_one_form_of_a_field_hides_the_field() {
    let form = "{oneOf: [{type: string, format: password}, {type: integer}]}";
    let files = Shop::new()
        .edit(&format!("@A.NewOrder/properties/pin = {form}"))
        .generate()
        .files;
    assert!(files.values().any(|it| it.contains(r#"("pin", Secret)"#)));
}

#[test]
fn a_received_struct_that_comes_to_be_sent_breaks_nothing() {
    let body = "{content: {application/json: {schema: {$ref: '#/components/schemas/Crate'}}}}";
    let before = format!(
        "Jar = {{properties: {{label: {{type: string}}}}}}
         Crate = {{properties: {{jars: {{type: array, items: {{$ref: '#/components/schemas/Jar'}}}}}}}}
         /paths/~1crate = {{get: {{operationId: getCrate, tags: [stock], responses: {{'200': {body}}}}}}}"
    );
    let after =
        format!("/paths/~1crate/put = {{tags: [stock], requestBody: {body}, responses: {{}}}}");
    edited_twice(&before, &after).diff("", 0);
}

#[test]
fn other_words_for_the_same_rules_are_no_changes() {
    let field = "@A.NewOrder/properties/tip";
    for (before, after) in [
        (
            "{type: string, nullable: true}",
            "{anyOf: [{type: string}, {type: 'null'}]}",
        ),
        ("{type: string, nullable: true}", "{type: [string, 'null']}"),
        (
            "{type: number, minimum: 0, exclusiveMinimum: true}",
            "{type: number, exclusiveMinimum: 0}",
        ),
        (
            "{type: string, maxLength: 3}",
            "{allOf: [{type: string}, {maxLength: 3}]}",
        ),
        ("{type: object}", "{type: object, additionalProperties: {}}"),
        (
            "{type: string, not: {enum: [a, b], description: One.}}",
            "{type: string, not: {enum: [b, a], description: Two.}}",
        ),
    ] {
        let shop = edited_twice(
            &format!("{field} = {before}"),
            &format!("{field} = {after}"),
        );
        assert_eq!(shop.changes(), [""; 0], "{after}");
    }
}

#[test]
fn branches_in_another_order_break_nothing() {
    let field = "@A.NewOrder/properties/tip";
    let shop = edited_twice(
        &format!("{field} = {{oneOf: [{{type: string, format: email}}, {{type: integer}}]}}"),
        &format!("{field} = {{oneOf: [{{type: integer}}, {{type: string, format: email}}]}}"),
    );
    shop.diff("", 0);
}
