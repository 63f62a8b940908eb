//! Each test lowers a few lines of schema, and looks at the types in a short notation.

use std::path::Path;

use crate::config::Config;
use crate::document::Source;
use crate::model::{Api, Kind, Ty};

/// The API of a document with these component schemas, and its warnings.
fn lowered(schemas: &str) -> (Api, Vec<String>) {
    // `$ref: Pet;` is short for a reference to that component.
    let schemas = schemas.replace("$ref: ", "$ref: '#/components/schemas/");
    lowered_document(&format!(
        "components:\n  schemas:{}",
        schemas.replace("; ", "' ")
    ))
}

fn lowered_document(text: &str) -> (Api, Vec<String>) {
    let text = format!("openapi: 3.2.0\n{text}");
    let mut warnings = Vec::new();
    let source = Source::new(Path::new("api"), text.as_bytes()).unwrap();
    let document = source.parse([], &mut warnings).unwrap();
    let api = super::lower(&document, &Config::default(), &[], &mut warnings).unwrap();
    warnings.sort();
    (api, warnings.iter().map(ToString::to_string).collect())
}

fn spell(api: &Api, ty: &Ty) -> String {
    match ty {
        Ty::Named(id) => api.schemas[*id].origin.id.clone(),
        Ty::Nullable(inner) => format!("{}?", spell(api, inner)),
        Ty::List(inner) => format!("[{}]", spell(api, inner)),
        other => format!("{other:?}"),
    }
}

/// The type of the component `key`: its kind, and each member with its type.
fn shape(api: &Api, key: &str) -> String {
    let kind = &api.schemas[api.components[key]].kind;
    let members = kind.members().into_iter().filter(|(key, _)| *key != "*");
    let mut members: Vec<_> = members
        .map(|(key, ty)| format!("{key}={}", spell(api, ty)))
        .collect();
    let word = match kind {
        Kind::Struct(_) => "struct".into(),
        Kind::Union(union) => format!("union({})", union.tag.as_deref().unwrap_or_default()),
        Kind::Wrapper(_) => "wrapper".into(),
        Kind::Alias(_) => "alias".into(),
        Kind::Enum(values) => {
            members.extend(values.iter().cloned());
            String::from("enum")
        }
    };
    format!("{word} {}", members.join(" "))
}

#[test]
fn all_of_gives_one_struct_with_the_fields_of_the_parent_first() {
    let (api, _) = lowered(
        "
    Pet: { properties: { name: { type: string }, age: { type: number } } }
    Dog: { allOf: [{ $ref: Pet; }, { properties: { bark: {}, age: { type: integer } } }] }
    Same: { allOf: [{ $ref: Pet; }, { $ref: Dog; }] }",
    );
    assert_eq!(shape(&api, "Dog"), "struct name=String age=Int bark=Json");
    assert_eq!(shape(&api, "Same"), "alias =Dog");
}

#[test]
fn a_choice_is_a_union_only_where_nothing_simpler_fits() {
    let (api, _) = lowered(
        "
    Cat: { properties: { id: {} }, oneOf: [{ required: [id] }, { required: [] }] }
    Maybe: { oneOf: [{ $ref: Cat; }, { type: 'null' }] }
    Colour: { oneOf: [{ const: red }, { const: blue }] }
    Either: { oneOf: [{ $ref: Cat; }, { anyOf: [{ type: number }, { type: integer }] }] }",
    );
    assert_eq!(shape(&api, "Cat"), "struct id=Json");
    assert_eq!(shape(&api, "Maybe"), "alias =Cat?");
    assert_eq!(shape(&api, "Colour"), "enum red blue");
    assert_eq!(
        shape(&api, "Either"),
        "union() Cat=Cat integer=Int number=Float"
    );
}

#[test]
fn a_parent_with_a_discriminator_is_a_union_of_its_children() {
    let (api, _) = lowered("
    Pet: { properties: { kind: { type: string } }, discriminator: { propertyName: kind, mapping: { cat: Cat } } }
    Cat: { allOf: [{ $ref: Pet; }] }
    Dog: { allOf: [{ $ref: Pet; }] }");
    assert_eq!(shape(&api, "Pet"), "union(kind) cat=Cat Dog=Dog");
    let cat = api
        .schemas
        .as_struct(&Ty::Named(api.components["Cat"]))
        .unwrap();
    assert_eq!(cat.fields[0].preset.as_deref(), Some("cat"));
}

#[test]
fn a_list_that_holds_itself_gets_a_wrapper() {
    let (api, _) = lowered("\n    Tree: { type: array, items: { $ref: Tree; } }");
    assert_eq!(shape(&api, "Tree"), "wrapper =[Tree]");
}

#[test]
fn types_that_contradict_each_other_are_reported() {
    let (api, warnings) = lowered("\n    Odd: { allOf: [{ type: string }, { type: integer }] }");
    assert_eq!(shape(&api, "Odd"), "alias =Int");
    assert!(warnings[0].contains("/Odd: no value has all the types"));
}

#[test]
fn enums_that_contradict_each_other_are_reported() {
    let (api, warnings) = lowered(
        "
    Fine: { allOf: [{ enum: [a, b] }, { enum: [b, c] }] }
    Odd: { allOf: [{ enum: [a] }, { enum: [c] }] }",
    );
    assert_eq!(shape(&api, "Fine"), "enum b");
    assert_eq!(shape(&api, "Odd"), "enum c");
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].contains("/Odd: the `enum`s that apply here have no value in common"));
}

#[test]
fn content_and_parameters_that_get_no_type_are_reported() {
    let (_, warnings) = lowered_document(
        "
webhooks:
  docked:
    post:
      parameters:
        - { name: X-Signature, in: header, schema: { type: string } }
        - { name: attempt, in: query, schema: { type: integer } }
      requestBody:
        content:
          application/json: { schema: { type: integer } }
          application/xml: { schema: { type: integer } }
          application/hologram: { schema: { type: integer } }",
    );
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[1].contains("/content/application~1hologram: "));
    assert!(warnings[0].contains("/parameters/1: a webhook's parameter is not typed"));
}

#[test]
fn a_token_url_that_the_client_does_not_use_is_reported() {
    let (_, warnings) = lowered_document(
        "
components:
  securitySchemes:
    A: { type: oauth2, flows: { clientCredentials: { tokenUrl: /one } } }
    B: { type: oauth2, flows: { clientCredentials: { tokenUrl: /one } } }
    C: { type: oauth2, flows: { clientCredentials: { tokenUrl: /two } } }",
    );
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert!(warnings[0].contains("/securitySchemes/C: tokens are fetched from \"/one\""));
}

/// The type of the property `a` with this schema, and the rules on it that the client does not check.
fn property(schema: &str) -> (String, String) {
    let (api, _) = lowered(&format!(
        "
    Cat: {{ properties: {{ id: {{}} }} }}
    Owner: {{ properties: {{ a: {schema} }} }}"
    ));
    let owner = api.schemas.as_struct(&Ty::Named(api.components["Owner"]));
    let value = &owner.unwrap().fields[0].value;
    (spell(&api, &value.ty), format!("{:?}", value.unchecked))
}

#[test]
fn every_way_to_say_or_null_gives_an_option() {
    for schema in [
        "{ anyOf: [{ $ref: Cat; }, { nullable: true }] }",
        "{ anyOf: [{ nullable: true, description: None. }, { $ref: Cat; }] }",
        "{ oneOf: [{ $ref: Cat; }, { type: 'null' }] }",
        "{ oneOf: [{ $ref: Cat; }, { const: null }] }",
        "{ oneOf: [{ $ref: Cat; }, { type: object, nullable: true, enum: [null] }] }",
        "{ allOf: [{ $ref: Cat; }], nullable: true }",
    ] {
        assert_eq!(property(schema), ("Cat?".into(), "[]".into()), "{schema}");
    }
}

#[test]
fn the_constants_among_the_branches_of_a_union_are_one_enum() {
    for constants in [
        "{ const: a }, { const: b }",
        "{ type: string, enum: [a, b] }",
    ] {
        let (api, _) = lowered(&format!(
            "\n    Mode: {{ oneOf: [{constants}, {{ type: integer }}] }}"
        ));
        assert_eq!(shape(&api, "Mode"), "union() known=Mode|known integer=Int");
    }
}

#[test]
fn integers_with_names_are_an_enum() {
    let (api, warnings) = lowered(
        "
    Titled: { type: integer, oneOf: [{ title: Plain, const: 0 }, { title: Fine, const: -1 }] }
    Listed: { type: integer, enum: [0, -1], x-enum-varnames: [Plain, Fine] }
    Quoted: { type: integer, oneOf: [{ title: Plain, const: 0.0 }, { title: Fine, const: '-1' }] }
    Bare: { type: integer, enum: [0, -1] }
    Loaf: { properties: { grade: { allOf: [{ $ref: Titled; }], enum: [-1] } } }",
    );
    for key in ["Titled", "Listed", "Quoted"] {
        let Kind::Enum(named) = &api.schemas[api.components[key]].kind else {
            panic!("{}", shape(&api, key));
        };
        assert_eq!(named.values, ["0", "-1"]);
        assert_eq!(named.labels["-1"], "Fine");
    }
    assert_eq!(shape(&api, "Bare"), "alias =Int");
    assert_eq!(shape(&api, "Loaf"), "struct grade=Titled");
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn unquoted_constants_of_a_string_stay_as_written() {
    let (api, _) =
        lowered("\n    Rate: { type: string, oneOf: [{ const: 1.10 }, { enum: [2.0] }] }");
    assert_eq!(shape(&api, "Rate"), "enum 1.10 2.0");
}

#[test]
fn a_child_that_narrows_a_property_to_a_union_has_that_union() {
    let (api, _) = lowered(
        "
    Thing: { properties: { kind: { type: string } } }
    Toy: { properties: { kind: { type: string } }, discriminator: { propertyName: kind } }
    Doll: { allOf: [{ $ref: Toy; }], properties: { hair: {} } }
    Crate: { properties: { one: { $ref: Thing; }, all: { items: { $ref: Thing; } } } }
    ToyCrate: { allOf: [{ $ref: Crate; }], properties: { one: { $ref: Toy; }, all: { items: { $ref: Toy; } } } }
    DollCrate: { allOf: [{ $ref: ToyCrate; }], properties: { one: { $ref: Doll; } } }",
    );
    assert_eq!(shape(&api, "ToyCrate"), "struct one=Toy all=[Toy]");
    assert_eq!(shape(&api, "DollCrate"), "struct one=Doll all=[Toy]");
}

#[test]
fn rules_that_the_client_does_not_check_are_kept_once_and_in_one_spelling() {
    for (schema, unchecked) in [
        (
            "{ type: integer, minimum: 0, maximum: 40, format: int32 }",
            "[]",
        ),
        (
            "{ type: integer, minimum: 0, format: uint8 }",
            "[Maximum(255)]",
        ),
        ("{ oneOf: [{ const: a }, { const: b }] }", "[]"),
        ("{ oneOf: [{ type: string }, { type: integer }] }", "[]"),
        ("{ enum: [a], maxLength: 4 }", "[MaxLength(4)]"),
        (
            "{ type: string, format: date, pattern: Z }",
            r#"[Pattern("Z")]"#,
        ),
        (
            "{ items: { type: string, format: email } }",
            r#"[Items([Other("format", "\"email\"")])]"#,
        ),
        (
            "{ allOf: [{ $ref: Cat; }], required: [id, age] }",
            r#"[Other("required", "\"age\"")]"#,
        ),
        ("{ type: string, luhn: true }", r#"[Other("luhn", "true")]"#),
        (
            "{ anyOf: [{ minLength: 1 }] }",
            r#"[Other("anyOf", "[{\"minLength\":1}]")]"#,
        ),
        ("false", r#"[Other("type", "[]")]"#),
    ] {
        assert_eq!(property(schema).1, unchecked, "{schema}");
    }
}
