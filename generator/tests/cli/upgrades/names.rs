//! The lock.

use fastrand::Rng;
use serde_json::Value;

use super::document::{expand, replace, shuffle_all, with_other_hashes};
use super::{CONFIG, Crate, Shop};
use crate::{Desk, assert_has};

/// An operation of the product `orders` that sends `@D.Order`.
const RETURNS: &str = "
    /paths/~1returns = {post: {operationId: returnOrder, tags: [orders], responses: {'204': {description: Taken.}}}}
    returnOrder/requestBody = {content: {application/json: {schema: {$ref: '#@D.Order'}}}}
    @D.Order = {type: object, properties: {why: {type: string}}}";

#[test]
fn a_newcomer_takes_the_qualified_name() {
    let mut shop = Shop::new();
    let first = shop.generate();
    shop.edit(RETURNS).edit(
        "/paths/~1drafts = {post: {operationId: place_order, tags: [orders], responses: {}}}
         @C.Shelf/properties/counted_at = {type: integer}
         @A.Order/properties/stage/enum = [Placed, placed, shipped]
         listOrders/parameters/- = {name: x_trace, in: query, schema: {type: boolean}}",
    );
    let second = shop.generate();
    second.assert_keeps(&first);
    assert_eq!(second.schema("@A.Order"), "shop::orders::Order");
    assert_eq!(second.schema("@D.Order"), "shop::orders::ReturnOrder");
    assert_eq!(second.method("POST /orders"), "orders().place_order");
    assert_eq!(second.method("POST /drafts"), "orders().place_order_drafts");
    assert_eq!(
        second.manifest["lock"]["types"]["orders::OrderStage"]["members"]["placed"],
        "Placed"
    );
}

#[test]
fn a_struct_gets_setters_when_it_is_first_sent_and_keeps_them() {
    const AS_REPLY: &str = "returnOrder/responses = {'200': {description: Taken., content: {application/json: {schema: {$ref: '#@D.Order'}}}}}";
    const NOT_SENT: &str = "returnOrder/requestBody = {content: {text/plain: {}}}";
    let has_setter = |it: &Crate| it.surface.iter().any(|line| line.contains("::with_why("));
    let mut shop = Shop::new();
    let received = shop.edit(RETURNS).edit(AS_REPLY).edit(NOT_SENT).generate();
    assert!(received.surface.iter().any(|line| line.contains(".why:")));
    assert!(!has_setter(&received));
    assert!(has_setter(&shop.edit(RETURNS).edit(AS_REPLY).generate()));
    assert!(has_setter(&shop.edit(NOT_SENT).generate()));
}

#[test]
fn an_operation_that_gets_another_product_s_tag_stays_where_it_is() {
    let mut shop = Shop::new();
    shop.edit("/paths/~1a = {post: {operationId: place_order, tags: [stock], responses: {}}}");
    assert_eq!(shop.generate().method("POST /a"), "stock().place_order");
    let moved = shop.edit("place_order/tags = [orders]").generate();
    assert_eq!(moved.method("POST /orders"), "orders().place_order");
    assert_eq!(moved.method("POST /a"), "stock().place_order");
}

#[test]
fn a_twin_that_changes_leaves_its_name_to_the_other() {
    for (changed, other) in [("@A.Address", "@B.Address"), ("@B.Address", "@A.Address")] {
        let mut shop = Shop::new();
        let first = shop.generate();
        assert_eq!(first.schema(changed), first.schema(other));
        let second = shop
            .edit(&format!("{changed}/properties/town = {{type: integer}}"))
            .generate();
        assert_eq!(second.schema(other), "shop::orders::Address");
        assert_ne!(second.schema(changed), "shop::orders::Address");
        second.assert_has(&["orders::Address.town: String"]);
    }
}

#[test]
fn twins_stay_one_type_while_it_can_serve_both() {
    for script in [
        "@A.Address/properties/door = {type: string}",
        "- @B.Address/properties/floor",
        "@A.Size/enum/- = huge",
        "@A.Address/properties/street/maxLength = 10",
        "@B.Address/required/- = floor",
        "@B.Address/required/- = zone \n @B.Address/properties/zone = {type: string}",
    ] {
        let mut shop = Shop::new();
        let first = shop.generate();
        let second = shop.edit(script).generate();
        second.assert_keeps(&first);
        assert_eq!(
            second.manifest["schemas"], first.manifest["schemas"],
            "{script}"
        );
    }
}

#[test]
fn a_changed_hash_keeps_its_name_even_among_namesakes() {
    let mut shop = Shop::new();
    shop.generate();
    let first = shop.edit(RETURNS).generate();
    let text = with_other_hashes(&shop.document.to_string(), 1);
    shop.document = serde_json::from_str(&text).unwrap();
    let second = shop.generate();
    assert_eq!(second.surface, first.surface);
    let renamed = with_other_hashes(&first.manifest["schemas"].to_string(), 1);
    assert_ne!(second.manifest["schemas"], first.manifest["schemas"]);
    assert_eq!(
        second.manifest["schemas"],
        serde_json::from_str::<Value>(&renamed).unwrap()
    );
}

#[test]
fn arguments_keep_their_order() {
    let orders = [
        "orders::NewOrder::new(buyer: impl Into<String>, product:",
        "orders::Card::new(holder: impl Into<String>, number:",
        "orders::OrdersClient::drop_line(order: impl Into<String>, line: impl Into<String>, reason: impl Into<String>, clerk:",
    ];
    let mut shop = Shop::new();
    let first = shop.generate();
    first.assert_has(&orders);
    for seed in 0..6 {
        shuffle_all(&mut shop.document, &mut Rng::with_seed(seed));
        assert_eq!(shop.generate().surface, first.surface);
    }
}

#[test]
fn arguments_keep_their_order_under_a_new_name() {
    let mut shop = Shop::new();
    shop.generate();
    shop.edit(
        "- @A.NewOrder/properties/buyer
         @A.NewOrder/properties/buyer = {type: string}
         @A.NewOrder/required = [product, buyer]",
    );
    let pins = expand("[names.modules]\norders = 'sales'\n[names.types]\n'@A.NewOrder' = 'Draft'");
    shop.desk.write("config.toml", &format!("{CONFIG}{pins}"));
    shop.generate()
        .assert_has(&["sales::Draft::new(buyer: impl Into<String>, product:"]);
}

#[test]
fn an_operation_keeps_its_name_when_its_id_or_its_path_changes() {
    let mut shop = Shop::new();
    let first = shop.generate();
    shop.edit("placeOrder/operationId = createOrder \n listOrders/parameters/2/name = x-trace");
    replace(
        &mut shop.document,
        "/orders/{order}/lines",
        "/v2/orders/{order}/lines",
    );
    assert_eq!(shop.generate().surface, first.surface);
}

#[test]
fn a_reply_s_field_stays_optional_even_once_its_type_is_sent() {
    let mut shop = Shop::new();
    let first = shop.generate();
    shop.edit("@A.Order/required/- = total")
        .generate()
        .assert_keeps(&first);
    shop.edit(
        "dropLine/requestBody = {content: {application/json: {schema: {$ref: '#@A.Order'}}}}",
    );
    shop.generate().assert_keeps(&first);
}

#[test]
fn a_reply_s_field_stays_optional_if_it_is_required_and_first_sent_at_once() {
    let mut shop = Shop::new();
    let first = shop.generate();
    shop.edit(
        "@A.Order/required/- = total
         dropLine/requestBody = {content: {application/json: {schema: {$ref: '#@A.Order'}}}}",
    );
    shop.generate().assert_keeps(&first);
}

#[test]
fn a_retired_name_goes_to_nothing_else_and_waits_for_its_owner() {
    let mut shop = Shop::new();
    let first = shop.generate();
    shop.edit("- /paths/~1orders \n - @A.Order \n - @C.Shelf/properties/countedAt");
    shop.generate();
    shop.edit(RETURNS).edit(
        "/paths/~1drafts = {post: {operationId: place_order, tags: [orders], responses: {}}}
         @C.Shelf/properties/counted_at = {type: integer}",
    );
    let third = shop.generate();
    assert_eq!(third.schema("@D.Order"), "shop::orders::ReturnOrder");
    assert_eq!(third.method("POST /drafts"), "orders().place_order_drafts");
    assert!(
        !third
            .surface
            .iter()
            .any(|it| it.starts_with("stock::Shelf.counted_at:"))
    );

    shop.document = Shop::new().document;
    assert_eq!(shop.generate().surface, first.surface);
}

#[test]
fn a_name_that_is_edited_in_the_manifest_is_kept() {
    let shop = Shop::new();
    let mut manifest = shop.generate().manifest;
    manifest["schemas"][expand("@A.Order")] = "shop::orders::Purchase".into();
    manifest["operations"]["POST /orders"]["method"] = "orders().buy".into();
    let edited = ["orders::Purchase.id: String", "orders::OrdersClient::buy("];
    shop.desk.write("manifest.json", &manifest.to_string());
    shop.generate().assert_has(&edited);

    manifest.as_object_mut().unwrap().remove("lock");
    shop.desk.write("manifest.json", &manifest.to_string());
    shop.generate().assert_has(&edited[..1]);
}

#[test]
fn a_manifest_that_cannot_be_trusted_is_refused_and_left_alone() {
    for (manifest, cause) in [
        (r#"{"version": 3, "lock": 7}"#, "version 3 is unknown"),
        (r#"{"version": "1", "lock": {}}"#, "is unknown"),
        (r#"{"schemas": {}, "operations": {}}"#, "version"),
        ("<<<<<<< HEAD", "restore it"),
        (
            r#"{"version": 1, "lock": {"modules": {"books": "../x"}}}"#,
            "not a Rust name",
        ),
    ] {
        let desk = Desk::new();
        desk.write("generated/manifest.json", manifest);
        assert_has(&desk.run("codegen", 2), &["manifest.json", cause]);
        assert_eq!(
            desk.files("generated").values().collect::<Vec<_>>(),
            [manifest]
        );
    }
}

/// The fixture's names are not those that a first run would choose.
#[test]
fn a_manifest_and_a_configuration_of_version_1_keep_opening() {
    let text = include_str!("../../fixtures/shop/manifest.json");
    let (shop, stored) = (Shop::new(), serde_json::from_str::<Value>(text).unwrap());
    shop.desk.write("manifest.json", text);
    let generated = shop.generate();
    for table in ["schemas", "operations", "webhooks"] {
        assert_eq!(generated.manifest[table], stored[table]);
    }
    generated.assert_has(&[
        "orders::OrdersClient::create_order(",
        "orders::NewOrder::new(product: impl Into<String>, buyer:",
        "orders::Order.id: Option<String>",
        "orders::Coupon",
    ]);
}

#[test]
fn a_method_that_is_renamed_as_its_operation_goes_leaves_a_readable_manifest() {
    let mut shop = Shop::new();
    let text = &shop.generate().files["manifest.json"];
    let edited = text.replace("orders().drop_line", "orders().strike_line");
    assert_ne!(edited, *text);
    shop.desk.write("manifest.json", &edited);
    shop.edit("- dropLine").generate();
}
