//! Files are named for what they hold, and stay put.

use super::{Files, files};

const SHOP: &str = "
paths:
  /loaves:
    post:
      operationId: bakeLoaf
      tags: [shop, oven]
      requestBody: {content: {application/json: {schema: @Loaf@}}}
      responses: {200: {content: {application/json: {schema: @Receipt@}}}}
  # paths
components:
  schemas:
    Loaf: {required: [flour], properties: {flour: {enum: [rye, wheat]}, match: @Match@}}
    Match: {properties: {score: {type: integer}}}
    Receipt:
      properties:
        total: {type: number}
        # fields
    # schemas
";

/// The files of models and calls that differ, or are in only one of the crates.
fn changed(old: &Files, new: &Files) -> Vec<String> {
    let removed = old.keys().filter(|path| !new.contains_key(*path));
    let edited = new.keys().filter(|path| old.get(*path) != new.get(*path));
    let paths = removed.chain(edited);
    let paths = paths.filter(|it| it.contains("/models/") || it.contains("/calls/"));
    paths.map(|it| it.replace("src/shop/", "")).collect()
}

#[test]
fn a_file_is_named_after_its_type_or_method() {
    let files = files("named", SHOP);
    assert_eq!(
        changed(&Files::new(), &files),
        [
            "calls/bake_loaf.rs",
            "calls/mod.rs",
            "models/loaf.rs",
            "models/match_type.rs",
            "models/mod.rs",
            "models/receipt.rs",
        ]
    );
    assert!(files["src/shop/models/loaf.rs"].contains("pub enum LoafFlour"));
}

#[test]
fn new_fields_change_their_file_and_the_list_of_names() {
    let fields = (0..200).map(|it| format!("note{it}: {{enum: [a, b{it}]}}\n        "));
    let wider = SHOP.replace("# fields", &fields.collect::<String>());
    let (old, new) = (files("narrow", SHOP), files("wide", &wider));
    assert_eq!(changed(&old, &new), ["models/mod.rs", "models/receipt.rs"]);
}

#[test]
fn a_new_type_and_operation_move_nothing() {
    let operation = "/baskets:
    post:
      operationId: addBasket
      tags: [shop, aisle]
      requestBody: {content: {application/json: {schema: @Basket@}}}";
    let larger = SHOP.replace("# paths", operation).replace(
        "# schemas",
        "Basket: {properties: {loaves: {items: @Loaf@}}}",
    );
    assert_eq!(
        changed(&files("small", SHOP), &files("large", &larger)),
        [
            "calls/add_basket.rs",
            "calls/mod.rs",
            "models/basket.rs",
            "models/mod.rs"
        ]
    );
}
