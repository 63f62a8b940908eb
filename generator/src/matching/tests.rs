use serde_json::{Value, json};

use crate::testing::Fixture;

/// The path of the earlier type of each component, in a document whose operation `add` sends `B.Pet`.
fn earlier(schemas: &str, types: Value) -> Vec<Option<String>> {
    let body = "{ content: { application/json: { schema: @B.Pet@ } } }";
    let paths =
        format!("paths: {{ /v2/pets: {{ post: {{ operationId: add, requestBody: {body} }} }} }}");
    let mut lock = json!({ "operations": { "POST /v1/pets": { "id": "add" } }, "types": types });
    lock["types"]["api::Animal"] =
        json!({ "origins": { "A.Pet": { "user": ["POST /v1/pets", "request"] } } });
    let fixture = Fixture::new(
        &format!("{paths}\ncomponents: {{ schemas: {{ {schemas} }} }}"),
        lock,
    );
    let matches = fixture.matches();
    assert_eq!(matches.operations[0].earlier_key.unwrap(), "POST /v1/pets");
    let components = fixture.api.components.values();
    let mut paths: Vec<_> = components
        .map(|&id| Some(matches[id].earlier?.path.to_owned()))
        .collect();
    assert_eq!(paths.remove(0).unwrap(), "api::Animal");
    paths
}

fn tag(member: &str) -> Value {
    let origins = json!({ "A.Tag": { "user": ["A.Pet", member] } });
    json!({ "api::Tag": { "origins": origins, "members": { "new": "New", "old": "Old" } } })
}

#[test]
fn a_schema_is_followed_through_a_new_path_a_new_hash_and_a_new_name() {
    let schemas = "B.Pet: { properties: { tag: @B.Sign@ } }, B.Sign: { enum: [new, old, used] }";
    assert_eq!(earlier(schemas, tag("tag")), [Some("api::Tag".into())]);
}

#[test]
fn another_schema_in_the_same_place_is_a_newcomer() {
    let schemas = "B.Pet: { properties: { tag: @B.Size@ } }, B.Size: { enum: [small, large] }";
    assert_eq!(earlier(schemas, tag("tag")), [None]);
}

#[test]
fn a_schema_that_is_still_there_leaves_its_name_to_no_other() {
    let schemas = "B.Pet: { properties: { tag: @B.Sign@ } }, B.Sign: { enum: [new, old] }, B.Tag: { enum: [new] }";
    assert_eq!(
        earlier(schemas, tag("tag")),
        [None, Some("api::Tag".into())]
    );
}

#[test]
fn a_renamed_branch_is_known_by_what_it_holds() {
    let schemas = |values| {
        format!("B.Pet: {{ oneOf: [@B.Sign@, {{ type: integer }}] }}, B.Sign: {{ enum: {values} }}")
    };
    assert_eq!(
        earlier(&schemas("[new, old]"), tag("Tag")),
        [Some("api::Tag".into())]
    );
    assert_eq!(earlier(&schemas("[new, used]"), tag("Tag")), [None]);
}
