//! A type's summary is about that type.

use std::collections::BTreeMap;

use regress::Regex;

use super::{Files, files};
use crate::models::published::whole_crate;

/// The first line of each model's docs, by `module::Type`.
fn summaries(files: &Files) -> BTreeMap<String, String> {
    let mut summaries = BTreeMap::new();
    for (path, code) in files {
        let ["src", module, "models", _] = path.split('/').collect::<Vec<_>>()[..] else {
            continue;
        };
        let mut summary = None;
        for line in code.lines() {
            match line.split([' ', '(']).collect::<Vec<_>>()[..] {
                ["///", ..] => summary = summary.or(line.strip_prefix("/// ")),
                ["pub", "struct" | "enum" | "type", name, ..] => {
                    let text = summary.take().unwrap_or_default();
                    summaries.insert(format!("{module}::{name}"), text.into());
                }
                _ => {}
            }
        }
    }
    summaries
}

#[test]
fn a_type_has_its_own_description_or_says_what_uses_it() {
    let yaml = "
paths:
  /orders:
    post:
      operationId: order
      tags: [shop]
      requestBody: {content: {application/json: {schema: @Order@}}}
      responses:
        200: {content: {application/json: {schema: {items: @Receipt@}}}}
        409: {content: {application/json: {schema: @Refusal@}}}
components:
  schemas:
    Order:
      properties:
        loaves: {description: What to bake., items: @Loaf@}
        cakes: {items: @Cake@}
        buns: {description: What to add., items: @Bun@}
        payment: @Payment@
        tray: @Tray@
    Loaf: {description: What to bake., properties: {a: {}}}
    Cake: {description: An array of cakes., properties: {b: {}}}
    Bun: {description: A small sweet bread., properties: {c: {}}}
    Tray: {description: A list of sizes., properties: {sizes: {items: {type: integer}}}}
    Payment: {description: '---', oneOf: [@Card@, type: string]}
    Card: {properties: {d: {}}}
    Receipt: {properties: {e: {}}}
    Refusal: {properties: {f: {}}}
    Spare: {properties: {g: {}}}
    Sizes: {type: array, items: {type: integer}}";
    let target = Regex::new(r"\((crate|super)::[\w:]+(\(\))?\)").unwrap();
    let found = summaries(&files("summaries", yaml)).into_iter();
    let found = found.map(|(name, text)| format!("{name}: {}", target.replace_all(&text, "")));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            "common::Sizes: A list of `i64`.",
            "common::Spare: A schema of the document that no operation uses.",
            "shop::Bun: A small sweet bread.",
            "shop::Cake: Used as an item in [`Order::cakes`].",
            "shop::Card: Used as one form of [`Payment`].",
            "shop::Loaf: Used as an item in [`Order::loaves`].",
            "shop::Order: Used as the request of [`order`].",
            "shop::Payment: Used as the value of [`Order::payment`].",
            "shop::Receipt: Used as an item in the reply of [`order`].",
            "shop::Refusal: Used as the body of an error, as from [`order`].",
            "shop::Tray: A list of sizes.",
        ]
    );
}

#[test]
#[ignore = "needs Infobip's document"]
fn every_published_type_has_a_summary_of_its_own() {
    let generated = &whole_crate().generated;
    let summaries = summaries(&generated.files);
    assert_eq!(summaries.len(), generated.types);
    let matching = |pattern: &str| {
        let pattern = Regex::new(pattern).unwrap();
        summaries
            .iter()
            .filter(|it| pattern.find(it.1).is_some())
            .collect::<Vec<_>>()
    };
    // What follows a summary must not stand in for one.
    assert_eq!(
        matching(r"^(\W*$|Deprecated\.|In early|A value is read|The property `)"),
        []
    );
    assert_eq!(matching("^(An a|A)rray of (sent )?message"), []);
}
