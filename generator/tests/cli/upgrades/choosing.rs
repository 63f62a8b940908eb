//! What a configuration chooses.

use infobip_codegen::generate;

use super::document::expand;
use super::{Crate, Shop};
use crate::assert_has;

fn configured(config: &str) -> Shop {
    let shop = Shop::new();
    shop.desk.write("config.toml", &expand(config));
    shop
}

fn cargo_manifest(generated: &Crate) -> toml::Table {
    generated.files["Cargo.toml"].parse().unwrap()
}

#[test]
fn products_are_selected_and_keep_their_names_meanwhile() {
    let shop = configured("");
    let whole = shop.generate();
    shop.desk.write("config.toml", "products = ['stock']");
    let part = shop.generate();
    assert!(part.surface.iter().all(|it| !it.starts_with("orders::")));
    assert!(cargo_manifest(&part)["features"].get("orders").is_none());
    assert_eq!(part.schema("Problem"), "shop::common::Problem");
    assert_eq!(part.method("PUT /stock"), "stock().count_stock");

    shop.desk.write("config.toml", "");
    assert_eq!(shop.generate().surface, whole.surface);
}

#[test]
fn a_pin_wins_over_the_lock() {
    let shop = configured("");
    shop.generate();
    let pins = "[names]
        types = { '@A.Order' = 'Purchase', '@A.Order/stage' = 'Stage', '@C.Shelf' = 'common::Rack' }
        methods = { placeOrder = 'buy' }
        modules = { stock = 'inventory' }";
    shop.desk.write("config.toml", &expand(pins));
    shop.generate().assert_has(&[
        "orders::Purchase.stage: Option<Stage>",
        "orders::OrdersClient::buy(body: NewOrder) -> Buy",
        "inventory::InventoryClient::count_stock(body: Rack)",
        "common::Rack",
    ]);
}

#[test]
fn the_crate_s_name_and_default_features_are_set() {
    let generated =
        configured("[crate]\nname = 'corner-shop'\ndefault_features = ['stock']").generate();
    let cargo = cargo_manifest(&generated);
    assert_eq!(cargo["package"]["name"].as_str(), Some("corner-shop"));
    assert_eq!(
        cargo["features"]["default"],
        toml::Value::from(vec!["stock"])
    );
    assert_eq!(generated.schema("Problem"), "corner_shop::common::Problem");
}

#[test]
fn a_misspelling_is_an_error_that_suggests_the_right_word() {
    for (config, wrong, right) in [
        ("prodcts = ['stock']", "prodcts", "products"),
        (
            "[crate]\ndefault-features = []",
            "default-features",
            "default_features",
        ),
        ("[names.type]\nA = 'B'", "type", "types"),
        ("products = ['stok']", "stok", "stock"),
    ] {
        let error = generate(&configured(config).inputs())
            .unwrap_err()
            .to_string();
        assert_has(&error, &["config.toml", wrong, "did you mean"]);
        assert_has(error.split_once("did you mean").unwrap().1, &[right]);
    }
}

/// Not an error, since one configuration may serve several documents.
#[test]
fn a_default_feature_that_the_crate_lacks_is_a_warning() {
    let shop = configured("[crate]\ndefault_features = ['order']");
    let warnings = generate(&shop.inputs()).unwrap().warnings;
    assert_has(
        &warnings[0].to_string(),
        &["`order`; did you mean `orders`?"],
    );
}
