//! Both dialects, sloppy schemas, and keywords that are loosened.

use serde_json::{Value, json};

use super::{assert_has, load, load_schemas};
use crate::document::{Constraint::*, Kind, Schema};

fn read(schema: Value) -> (Schema, String) {
    let (mut document, warnings) = load_schemas(json!({ "S": schema })).unwrap();
    (
        document.schemas.remove("S").unwrap().schema,
        warnings.join("\n"),
    )
}

/// Asserts that the first schema reads as the second, and returns its warnings.
#[track_caller]
fn reads_as(written: Value, plain: Value) -> String {
    let ((mut written, warnings), (plain, none)) = (read(written), read(plain));
    written.rules.clear();
    assert_eq!(format!("{written:?}"), format!("{plain:?}"));
    assert_eq!(none, "");
    warnings
}

#[test]
fn both_dialects_say_the_same() {
    for (new, old) in [
        (
            json!({"type": ["string", "null"]}),
            json!({"type": "string", "nullable": true}),
        ),
        (json!({"const": "a"}), json!({"enum": ["a"]})),
        (
            json!({"enum": ["a", null, "a"]}),
            json!({"enum": ["a"], "nullable": true}),
        ),
        (
            json!({"exclusiveMinimum": 1}),
            json!({"minimum": 1, "exclusiveMinimum": true}),
        ),
        (
            json!({"maximum": 1}),
            json!({"maximum": 1, "exclusiveMaximum": false}),
        ),
        (
            json!({"contentMediaType": "image/png"}),
            json!({"type": "string", "format": "binary"}),
        ),
        (
            json!({"contentEncoding": "base64"}),
            json!({"type": "string", "format": "byte"}),
        ),
        (
            json!({"type": "string", "contentMediaType": "application/json"}),
            json!({"type": "string"}),
        ),
        (
            json!({"unevaluatedProperties": false}),
            json!({"additionalProperties": false}),
        ),
        (
            json!({"unevaluatedProperties": {"type": "string"}}),
            json!({"additionalProperties": {"type": "string"}}),
        ),
        (json!(true), json!({})),
        (
            json!({"oneOf": [{"const": "a"}, {"type": "string", "enum": ["b", "c"]}, {"type": "null"}]}),
            json!({"type": "string", "enum": ["a", "b", "c"], "nullable": true}),
        ),
        (
            json!({"anyOf": [{"const": 0, "title": "Plain"}, {"const": 1, "title": "Fine"}]}),
            json!({"type": "integer", "enum": [0, 1], "x-enum-varnames": ["Plain", "Fine"]}),
        ),
        (
            json!({"prefixItems": [{"type": "number"}, {"type": "number"}], "items": false}),
            json!({"items": {"type": "number"}, "maxItems": 2}),
        ),
    ] {
        assert_eq!(reads_as(new, old), "");
    }
}

#[test]
fn every_keyword_arrives() {
    let (schema, warnings) = read(json!({
        "type": ["integer", "string"], "format": "f", "title": "t", "description": "d", "default": 0,
        "deprecated": true, "readOnly": true, "writeOnly": true, "x-early": true, "x-late": false,
        "minimum": i64::MIN, "maximum": u64::MAX, "multipleOf": 0.5, "minLength": 1, "maxLength": 2,
        "pattern": "p", "minItems": 3, "maxItems": 4, "uniqueItems": true, "minProperties": 5, "maxProperties": 6,
    }));
    assert_eq!(warnings, "");
    assert_eq!(schema.kinds, Some(vec![Kind::Integer, Kind::String]));
    assert_eq!(
        [schema.format, schema.title, schema.description].map(Option::unwrap),
        ["f", "t", "d"]
    );
    assert_eq!(schema.default.as_deref(), Some(&json!(0)));
    assert!(schema.deprecated && schema.read_only && schema.write_only && !schema.nullable);
    assert_eq!(schema.flags, ["x-early"]);
    let expected = [
        MinLength(1),
        MaxLength(2),
        Pattern("p".into()),
        Minimum(i64::MIN.into()),
        Maximum(u64::MAX.into()),
        AtLeast(i64::MIN as f64),
        AtMost(u64::MAX as f64),
        MultipleOf(0.5),
        MinItems(3),
        MaxItems(4),
        UniqueItems,
        MinProperties(5),
        MaxProperties(6),
    ];
    assert_eq!(schema.constraints, expected);
}

#[test]
fn of_two_bounds_on_integers_the_narrower_stays() {
    let bounds =
        json!({"exclusiveMaximum": 9, "maximum": 9.5, "exclusiveMinimum": 2, "minimum": 1.5});
    let whole = [Minimum(3), Maximum(8)];
    let fractions = [AtLeast(1.5), Above(2.0), AtMost(9.5), Below(9.0)];
    assert_eq!(
        read(bounds).0.constraints,
        [&whole[..], &fractions].concat()
    );
}

#[test]
fn null_and_false_have_no_kinds() {
    for (written, nullable) in [
        (json!({"type": "null"}), true),
        (json!({"const": null}), true),
        (json!(false), false),
    ] {
        let (schema, _) = read(written);
        assert_eq!((schema.kinds, schema.nullable), (Some(vec![]), nullable));
    }
}

#[test]
fn properties_named_like_keywords_are_properties() {
    let names = [
        "type",
        "$ref",
        "example",
        "required",
        "x-a",
        "properties",
        "not",
    ];
    let properties: Value = names
        .iter()
        .map(|name| (*name, json!({"type": "string"})))
        .collect();
    let (schema, warnings) =
        read(json!({"properties": properties, "example": {"$ref": "#/nowhere"}}));
    assert!(schema.properties.keys().eq(names));
    assert_eq!(warnings, "");
}

#[test]
fn an_enum_on_a_list_is_meant_for_its_items() {
    let (schema, warnings) = read(json!({"type": "array", "enum": ["a"]}));
    assert!(schema.values.unwrap().keys().eq(["a"]));
    assert_has(&warnings, &["belongs in the list's `items`"]);
    let items = json!({"enum": ["a"]});
    let repeated = json!({"type": "array", "enum": ["a"], "items": items});
    assert_eq!(
        reads_as(repeated, json!({"type": "array", "items": items})),
        ""
    );
}

#[test]
fn quoting_is_mended_in_silence() {
    let written = json!({"title": 7, "maxLength": "5", "minLength": 1.0, "minimum": "2", "nullable": "true", "required": [1, 1]});
    let plain = json!({"title": "7", "maxLength": 5, "minLength": 1, "minimum": 2, "nullable": true, "required": ["1"]});
    assert_eq!(reads_as(written, plain), "");
}

#[test]
fn sloppiness_is_mended_with_a_warning() {
    for (written, plain, warning) in [
        (
            json!({"properties": {"a": {"required": true}}}),
            json!({"properties": {"a": {}}, "required": ["a"]}),
            "/S/properties/a: `required: true`",
        ),
        (
            json!({"type": "string", "enum": [1, true]}),
            json!({"type": "string", "enum": ["1", "true"]}),
            "another type",
        ),
        (
            json!({"type": "integer", "enum": ["1", 2.0]}),
            json!({"type": "integer", "enum": [1, 2]}),
            "another type",
        ),
        (
            json!({"type": "integer", "enum": ["one"]}),
            json!({"type": "integer"}),
            "list is ignored",
        ),
        (json!({"enum": []}), json!({}), "lists no values"),
        (
            json!({"type": "file"}),
            json!({"type": "string", "format": "binary"}),
            "Swagger 2",
        ),
        (
            json!({"type": "uuid"}),
            json!({}),
            "`uuid` is not a JSON type",
        ),
        (
            json!({"maxLength": -1}),
            json!({}),
            "/S/maxLength: expected a whole number",
        ),
        (json!({"multipleOf": 0}), json!({}), "above zero"),
        (
            json!({"discriminator": {}}),
            json!({}),
            "needs a `propertyName`",
        ),
    ] {
        assert_has(&reads_as(written, plain), &[warning]);
    }
}

#[test]
fn what_cannot_be_expressed_is_loosened_with_a_warning() {
    let text = json!({"type": "string"});
    for (written, plain, place) in [
        (
            json!({"prefixItems": [text], "items": {"type": "integer"}}),
            json!({"items": {}}),
            "prefixItems",
        ),
        (json!({"items": [text, {}]}), json!({"items": {}}), "items"),
        (
            json!({"patternProperties": {"^a": text}}),
            json!({"additionalProperties": true}),
            "patternProperties",
        ),
        (
            json!({"patternProperties": {"^a": text}, "additionalProperties": false}),
            json!({"additionalProperties": text}),
            "patternProperties",
        ),
        (
            json!({"additionalProperties": false, "patternProperties": {"^a": text, "^b": {}}}),
            json!({"additionalProperties": true}),
            "patternProperties",
        ),
        (json!({"not": text}), json!({}), "not"),
        (
            json!({"unevaluatedProperties": false, "if": {}, "then": {"properties": {"a": text}}}),
            json!({}),
            "if",
        ),
        (
            json!({"dependentSchemas": {"a": {}}}),
            json!({}),
            "dependentSchemas",
        ),
        (json!({"$dynamicRef": "#node"}), json!({}), "$dynamicRef"),
    ] {
        assert_has(
            &reads_as(written, plain),
            &[&format!("api: /components/schemas/S/{place}: ")],
        );
    }
}

#[test]
fn assertions_beside_a_reference_count_only_in_3_1() {
    for (version, counts) in [("3.0.3", false), ("3.1.0", true)] {
        let beside = json!({"$ref": "#/components/schemas/A", "maxLength": 3, "nullable": true});
        let root = json!({"openapi": version, "components": {"schemas": {"A": {}, "B": beside}}});
        let (document, warnings) = load(root).unwrap();
        let schema = &document.schemas["B"].schema;
        assert_eq!(
            (schema.reference.as_deref(), schema.nullable),
            (Some("A"), true)
        );
        assert_eq!(
            (!schema.constraints.is_empty(), warnings.is_empty()),
            (counts, counts)
        );
    }
}

#[test]
fn a_mapping_may_give_a_name_or_a_reference() {
    let mapping = json!({"a": "A.v1", "b": "#/components/schemas/A.v1"});
    let schemas =
        json!({"A.v1": {}, "P": {"discriminator": {"propertyName": "kind", "mapping": mapping}}});
    let (document, _) = load_schemas(schemas).unwrap();
    let discriminator = document.schemas["P"].schema.discriminator.as_ref().unwrap();
    assert_eq!(discriminator.property, "kind");
    assert_eq!(
        json!(discriminator.mapping),
        json!({"a": "A.v1", "b": "A.v1"})
    );
}

#[test]
fn a_rule_changes_with_its_meaning_and_not_with_its_words() {
    let rule = |name: &str, target: Value, not: Value| {
        let reference = json!({"$ref": format!("#/components/schemas/{name}")});
        let schemas = json!({name: target, "S": {"not": {"anyOf": [reference, not]}}});
        let (mut document, _) = load_schemas(schemas).unwrap();
        document.schemas.remove("S").unwrap().schema.rules
    };
    let (short, values) = (json!({"maxLength": 1}), json!({"enum": ["a", "b"]}));
    let first = rule("A", short.clone(), values.clone());
    let reworded = json!({"title": "T", "x-a": 1, "enum": ["b", "a"]});
    assert_eq!(first, rule("B", short.clone(), reworded));
    assert_ne!(first, rule("A", short, json!({"enum": ["a"]})));
    assert_ne!(first, rule("A", json!({"maxLength": 2}), values));
}
