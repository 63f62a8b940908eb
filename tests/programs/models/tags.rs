//! Each tag of each union survives reading, converting and sending.

use infobip::runtime::wire::{self, Schema, Wire};
use serde_json::{Value, json};

/// The least JSON that `schema` reads.
fn least(schema: Schema) -> Value {
    match schema {
        Schema::Any | Schema::Nullable(_) | Schema::Untagged(_) => Value::Null,
        Schema::Boolean => json!(true),
        Schema::Signed | Schema::Unsigned | Schema::Float | Schema::Decimal => json!(1),
        Schema::Text | Schema::Time | Schema::File | Schema::Enum(_) => json!("a"),
        Schema::List(_) => json!([]),
        Schema::Object(properties) => {
            let required = properties.fields.iter().filter(|field| field.is_required());
            let member = |key| (key, least(properties.find(key).unwrap().1));
            required.map(|field| member(field.key)).collect()
        }
        // An unknown tag ends a union that holds itself.
        Schema::Tagged(..) => json!({}),
    }
}

/// `reconvert` takes the value out of its variant and converts it with `From`.
fn try_each_tag<U: Wire>(reconvert: fn(U) -> Option<U>) {
    let Schema::Tagged(property, variants) = U::schema() else {
        panic!("{} has no tag", std::any::type_name::<U>())
    };
    for (tag, variant) in variants {
        let label = format!("{} with {tag}", std::any::type_name::<U>());
        let mut json = least(variant());
        json[property] = json!(tag);
        let read: U = wire::decode(json.to_string().as_bytes()).expect(&label);
        let converted = reconvert(read.clone()).expect(&label);
        assert_eq!(converted, read, "{label}");
        let sent: Value =
            serde_json::from_slice(&wire::encode_request(&converted).unwrap()).unwrap();
        assert_eq!(sent[property], *tag, "{label}");
        let violations = wire::check(&converted, None, "$");
        assert!(
            !violations
                .iter()
                .any(|found| found.message().contains("tag")),
            "{label}"
        );
    }
}

#[test]
#[allow(deprecated, reason = "every variant is tried")]
fn a_value_that_is_read_or_converted_is_sent_with_its_tag() {
    include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tags.in"));
}
