//! Constructs whose right reading shows in one line of the crate.

use infobip_codegen::{Inputs, generate};

/// All the crate's generated code and warnings, without white space. `lock` is an earlier manifest.
fn crate_of(body: &str, lock: Option<&str>) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let (spec, manifest) = (folder.path().join("spec"), folder.path().join("lock"));
    let header = "openapi: 3.1.0\ninfo: {title: Zoo, version: '1'}\n";
    std::fs::write(&spec, format!("{header}{body}")).unwrap();
    let mut inputs = Inputs::new(spec);
    if let Some(lock) = lock {
        std::fs::write(&manifest, lock).unwrap();
        inputs = inputs.manifest(manifest);
    }
    let mut generated = generate(&inputs).unwrap();
    let lock = generated.files.remove("manifest.json").unwrap();
    generated.files.retain(|path, _| !path.contains("runtime"));
    let warnings = generated.warnings.iter().map(ToString::to_string);
    let text: String = generated.files.into_values().chain(warnings).collect();
    (text.replace(char::is_whitespace, ""), lock)
}

fn assert_has(body: &str, expected: &[&str]) {
    let (text, _) = crate_of(body, None);
    for line in expected {
        assert!(text.contains(&line.replace(' ', "")), "{line} in {text}");
    }
}

#[test]
fn tags_guard_the_branches_of_a_union_that_cannot_go_by_them_alone() {
    let schemas = "
components:
  schemas:
    Animal: {properties: {t: {type: string}}, discriminator: {propertyName: t}}
    Cat: {allOf: [$ref: '#/components/schemas/Animal']}
    Dog: {allOf: [$ref: '#/components/schemas/Animal']}
    Pet: {oneOf: [$ref: '#/components/schemas/Cat', $ref: '#/components/schemas/Dog']}
    Old: {properties: {v: {type: integer}}}
    Fresh: {properties: {v: {type: integer}}}
    Event:
      oneOf: [$ref: '#/components/schemas/Old', $ref: '#/components/schemas/Fresh']
      discriminator: {propertyName: v, mapping: {'1': Old, '2': Fresh}}
";
    let dog = r#"Dog: when(IsObject, Fixed("t", "Dog"))"#;
    assert_has(schemas, &[dog, r#"Fresh: when(IsObject, Fixed("v", "2"))"#]);
}

#[test]
fn a_choice_among_integers_keeps_the_unsigned_range() {
    let choice = "[{type: integer, minimum: 0, maximum: 18446744073709551615}, {const: -1}]";
    let schemas = format!("components: {{schemas: {{Count: {{anyOf: {choice}}}}}}}");
    assert_has(&schemas, &["(u64),", "(i64),"]);
}

#[test]
fn servers_files_and_tags_of_operations() {
    let paths = "
servers: [url: 'http://127.0.0.1/v1']
paths:
  /photo:
    servers: [url: /v2]
    post:
      tags: [Base URL]
      requestBody:
        content:
          multipart/form-data:
            schema: {properties: {image: {}}}
            encoding: {image: {contentType: image/png}}
      responses: {'204': {description: Stored.}}
";
    let server = r#"server: Some("http://127.0.0.1/v2")"#;
    assert_has(
        paths,
        &[
            server,
            "pub image: Option<crate::Upload>",
            "pub fn base_url_api(",
        ],
    );
}

#[test]
fn a_preset_is_kept_only_while_the_document_allows_it() {
    let schemas = |values| {
        format!(
            "components: {{schemas: {{Cage: {{required: [k], properties: {{k: {{enum: {values}}}}}}}}}}}"
        )
    };
    let (_, lock) = crate_of(&schemas("[a]"), None);
    assert!(
        crate_of(&schemas("[a, b]"), Some(&lock))
            .0
            .contains("fnnew()")
    );
    assert!(
        crate_of(&schemas("[b, c]"), Some(&lock))
            .0
            .contains("fnnew(k:")
    );
}

#[test]
fn the_order_of_required_properties_does_not_name_a_variant() {
    let schemas = |keys| {
        let card = format!("{{required: {keys}, properties: {{card: {{}}, cvc: {{}}}}}}");
        format!(
            "components: {{schemas: {{Pay: {{oneOf: [{card}, {{properties: {{iban: {{}}}}}}]}}}}}}"
        )
    };
    assert_has(&schemas("[cvc, card]"), &["Card(Box<PayCard>)"]);
}

#[test]
fn webhooks_are_read_under_both_keys() {
    let both = "webhooks: {a: {post: {}}, b: {post: {}}}\nx-webhooks: {a: {post: {}}, b: {put: {}}, c: {post: {}}}";
    let (text, manifest) = crate_of(both, None);
    let manifest: serde_json::Value = manifest.parse().unwrap();
    assert!(
        manifest["webhooks"]
            .as_object()
            .unwrap()
            .keys()
            .eq(["a", "b", "c"])
    );
    assert!(text.contains("/x-webhooks/b:`webhooks`hasanother") && !text.contains("/x-webhooks/a"));
}

#[test]
fn a_rule_that_the_type_cannot_hold_is_a_warning() {
    let schemas = "
components:
  schemas:
    Bag: {type: object, required: [id]}
    Code: {oneOf: [{type: string, maxLength: 2}, {type: string, minLength: 5}]}
    Odd: {allOf: [{type: string}, {type: integer}]}
    Free: {anyOf: [{type: string, maxLength: 2}, {type: string}]}
    Whole: {allOf: [{type: number}, {type: integer}]}
";
    assert_has(
        schemas,
        &[
            "/Bag: `required` is not checked",
            "/Code: its branches are of one type, and their limits are not checked",
            "/Odd: no value has all the types that `allOf` asks for",
        ],
    );
    let (text, _) = crate_of(schemas, None);
    assert!(!text.contains("/Free:") && !text.contains("/Whole:"));
}
