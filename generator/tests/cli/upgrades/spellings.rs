//! Other spellings of the same values keep the types that programs were written for.

use super::Shop;

const SIZE: &str = "{type: string, enum: [small, large]}";
const TO_CUT: &str = "{$ref: '#/components/schemas/Cut'}";

/// The crate keeps all that it had, in this run and the next, and `diff` finds no break.
#[track_caller]
fn assert_absorbed(before: &str, after: &str) -> Shop {
    let mut shop = Shop::new();
    shop.edit(before);
    shop.desk.write("old.json", &shop.document.to_string());
    let earlier = shop.generate();
    shop.edit(after).save();
    shop.generate().assert_keeps(&earlier);
    shop.diff("", 0);
    shop
}

#[test]
fn an_optional_field_that_becomes_nullable_stays_an_option() {
    let mut shop = assert_absorbed(
        "@A.NewOrder/properties/sliced = {type: boolean}",
        "@A.NewOrder/properties/sliced/nullable = true",
    );
    shop.edit("@A.NewOrder/properties/warm = {type: boolean, nullable: true}");
    let text: String = shop.generate().files.into_values().collect();
    assert!(text.contains("pub sliced: Option<bool>"));
    assert!(text.contains("pub warm: crate::Nullable<bool>"));
}

#[test]
fn a_received_option_stays_one_when_it_is_required_and_nullable() {
    assert_absorbed(
        "@A.Order/properties/note = {type: string}",
        "@A.Order/properties/note/nullable = true\n@A.Order/required/- = note",
    );
}

#[test]
fn a_branch_without_a_tag_may_be_renamed_or_inlined() {
    let (loaf, roll) = (
        "{required: [cut], properties: {cut: {type: string}}}",
        "{required: [seeds], properties: {seeds: {type: boolean}}}",
    );
    let either = |first: &str| {
        format!(
            "@A.NewOrder/properties/bread = {{oneOf: [{first}, {{$ref: '#/components/schemas/Roll'}}]}}"
        )
    };
    let before = format!("Cut = {loaf}\nRoll = {roll}\n{}", either(TO_CUT));
    let renamed = format!(
        "- Cut\nSlice = {loaf}\n{}",
        either(&TO_CUT.replace("Cut", "Slice"))
    );
    assert_absorbed(&before, &renamed);
    assert_absorbed(&before, &format!("- Cut\n{}", either(loaf)));
}

#[test]
fn a_webhook_keeps_its_module_and_its_payload_under_another_tag_or_name() {
    let webhook = |name: &str, tag: &str| {
        let body = "{content: {application/json: {schema: {properties: {at: {type: string}}}}}}";
        format!(
            "/webhooks/{name} = {{post: {{operationId: onBaked, tags: [{tag}], requestBody: {body}}}}}"
        )
    };
    for (name, tag) in [("baked", "events"), ("baked", "orders"), ("done", "hooks")] {
        assert_absorbed(
            &webhook("baked", "hooks"),
            &format!("- /webhooks/baked\n{}", webhook(name, tag)),
        );
    }
}

#[test]
fn a_type_that_becomes_an_alias_stays_the_type() {
    assert_absorbed(
        &format!("Cut = {SIZE}\n@A.NewOrder/properties/cut = {TO_CUT}"),
        "AnyCut = {type: string, enum: [small, large, huge]}
         Cut = {allOf: [{$ref: '#/components/schemas/AnyCut'}]}
         @A.NewOrder/properties/boxCut = {$ref: '#/components/schemas/AnyCut'}",
    );
}

#[test]
fn inline_schemas_that_become_one_component_keep_their_types() {
    let uses = |schema: &str| {
        format!(
            "@A.NewOrder/properties/cut = {schema}
             @A.NewOrder/properties/boxCuts = {{type: array, items: {schema}}}
             listOrders/parameters/- = {{name: cut, in: query, schema: {schema}}}"
        )
    };
    for schema in [SIZE, &format!("{{properties: {{size: {SIZE}}}}}")] {
        let before = format!("listOrders/parameters = []\n{}", uses(schema));
        let after = format!(
            "listOrders/parameters = []\nCut = {schema}\n{}",
            uses(TO_CUT)
        );
        assert_absorbed(&before, &after);
    }
}
