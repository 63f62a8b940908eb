//! Snapshots of the code that each construct gives. To accept a change: `INSTA_UPDATE=always`.

use infobip_codegen::{Inputs, generate};

use super::documents::save;

/// Snapshots the files whose path holds `part`, and the warnings.
fn snapshot(name: &str, part: &str, yaml: &str) {
    let text = format!("openapi: 3.1.0\ninfo: {{title: Shop, version: '1'}}\n{yaml}");
    let generated = generate(&Inputs::new(save(&format!("{name}.yaml"), &text))).unwrap();
    let mut shown = String::new();
    for (path, code) in &generated.files {
        if path.contains(part) && !path.starts_with("src/runtime") && !path.ends_with("mod.rs") {
            let (_mark, code) = code.split_once('\n').unwrap();
            shown += &format!("// {path}{code}\n");
        }
    }
    for warning in &generated.warnings {
        let warning = warning.to_string();
        shown += &format!("// warning{}\n", warning.split_once(".yaml").unwrap().1);
    }
    assert_ne!(shown, "");
    insta::with_settings!({omit_expression => true, prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!(name, shown);
    });
}

macro_rules! snapshots {
    ($part:literal after $head:literal: $($name:ident: $yaml:literal)*) => {$(
        #[test]
        fn $name() {
            snapshot(stringify!($name), $part, concat!($head, $yaml));
        }
    )*};
}

snapshots! {
    "/models/" after "components:\n  schemas:":

    object: "
        Loaf:
          required: [name, id]
          properties:
            id: {type: integer, readOnly: true}
            name: {type: string, maxLength: 20}
            bakedAt: {type: string, format: date-time}
            type: {type: array, items: {type: number, minimum: 0}}
            password: {type: string, writeOnly: true}"

    enumeration: "
        Flour: {type: string, enum: [RYE, whole-wheat, '00', RYE]}"

    tagged_union: "
        Payment:
          oneOf: [$ref: '#/components/schemas/Card', $ref: '#/components/schemas/Cash']
          discriminator: {propertyName: by, mapping: {card: Card}}
        Card: {required: [by, number], properties: {by: {type: string}, number: {type: string}}}
        Cash: {required: [by], properties: {by: {type: string}}}"

    untagged_union: "
        Amount:
          oneOf:
            - {type: string, maxLength: 9}
            - {type: array, items: {type: integer}}
            - {required: [unit], properties: {unit: {const: gram}}}"

    nested_untagged_unions: "
        Amount:
          oneOf:
            - anyOf: [type: string, type: boolean]
            - oneOf: [type: integer, {type: array, items: {type: integer}}]"

    inheritance: "
        Item:
          required: [kind, title]
          properties: {kind: {type: string}, title: {type: string}}
          discriminator: {propertyName: kind}
        Book:
          allOf: [$ref: '#/components/schemas/Item', properties: {pages: {type: integer}}]"

    map: "
        Prices: {additionalProperties: {type: number}}
        Stock:
          properties: {notes: {additionalProperties: {type: string}}}
          additionalProperties: {type: integer}"

    recursion: "
        Node: {properties: {next: {$ref: '#/components/schemas/Node'}}}
        Tree: {type: array, items: {$ref: '#/components/schemas/Tree'}}"

    nullable: "
        Loan:
          required: [due]
          properties: {due: {type: [string, 'null']}, note: {type: [string, 'null']}}"

    fallback: "
        Pair: {type: array, prefixItems: [type: string, type: integer]}"

    model_docs: r#"
        Notice:
          description: "A [draft] of <b>List<Notice></b>.\n\n    not a doctest"
          properties:
            tone: {type: integer, enum: [1, 2], default: 1, description: 'See https://example.com/tones.'}
            old: {type: string, deprecated: true}"#
}

snapshots! {
    "/calls/" after "paths:":

    parameters: "
        /loaves/{id}:
          get:
            operationId: getLoaf
            parameters:
              - {name: id, in: path, required: true, schema: {type: string, maxLength: 8}}
              - {name: with, in: query, style: pipeDelimited, schema: {items: {type: string}}}
              - {name: X-Trace, in: header, schema: {type: integer}}
              - {name: visit, in: cookie, schema: {type: string}}
            responses: {200: {content: {application/json: {schema: {type: string}}}}}"

    json_bodies: "
        /loaves:
          post:
            requestBody: {required: true, content: &json {application/json: {schema: {items: {type: integer}}}}}
          delete:
            requestBody: {content: *json}"

    other_bodies: "
        /photo:
          post:
            requestBody:
              required: true
              content:
                multipart/form-data:
                  schema: {properties: {file: {type: string, format: binary}}}
                  encoding: {file: {contentType: image/png}}
          patch:
            requestBody:
              required: true
              content: {application/x-www-form-urlencoded: {schema: {properties: {title: {type: string}}}}}
          put:
            requestBody: {required: true, content: {image/png: {}}}"

    text_and_downloads: "
        /menu: {get: {responses: {200: {content: {text/plain: {schema: {type: string}}}}}}}
        /menu.pdf: {get: {responses: {200: {content: {application/pdf: {}}}, 302: {}}}}"

    several_replies: "
        /batch:
          post:
            responses:
              200: {content: {application/json: {schema: {type: integer}}}}
              202: {content: {application/json: {schema: {type: string}}}}
              204: {}
              409: {content: {application/json: {schema: {properties: {until: {type: string}}}}}}"

    paging: "
        /loaves:
          get:
            parameters:
              - {name: page, in: query, schema: {type: integer, minimum: 1}}
              - {name: size, in: query, schema: {type: integer}}
            responses:
              200: {content: {application/json: {schema: {properties: {results: {items: {type: string}}}}}}}"

    batches: "
        /loaves:
          post:
            requestBody:
              required: true
              content: {application/json: {schema: {items: {type: string}, maxItems: 1000}}}"

    operation_docs_and_deprecation: "
        /oven:
          get:
            summary: Read the oven
            description: Gives [nothing] yet.
            deprecated: true
            parameters: [{name: unit, in: query, deprecated: true, description: C or F., schema: {type: string}}]"
}

snapshots! {
    "src/service.rs" after "":

    servers_and_security: "
servers:
  - url: 'http://127.0.0.1:{port}/{stage}/v2/'
    variables: {port: {default: '8080'}, stage: {default: live, enum: [test, live]}}
components:
  securitySchemes:
    key: {type: apiKey, in: query, name: key}
    basic: {type: http, scheme: basic}
    oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token, scopes: {}}}}"
}
