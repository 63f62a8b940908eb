# Operations whose examples are hard to write. A test adds them to spec/openapi.yaml.
paths:
  /awkward/constraints/{code}:
    post:
      operationId: meet-constraints
      tags: [awkward]
      parameters:
        - {name: code, in: path, required: true, example: wrong, schema: {type: string, pattern: '^[A-Z]{2}-\d{4}$'}}
        - {name: ids, in: query, required: true, schema: {type: array, minItems: 2, uniqueItems: true, items: {type: integer, minimum: 10}}}
        - {name: X-Day, in: header, required: true, schema: {type: string, format: date}}
        - {name: limit, in: query, example: '25', schema: {type: integer}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Constrained'}}}
  /awkward/shapes:
    post:
      operationId: make-up-shapes
      tags: [awkward]
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/Shapes'}}}
    put:
      operationId: follow-shapes
      tags: [awkward]
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Shapes'}
            example:
              type: "\"); panic!(); //\n# */ \u202e"
              nullable: [{a: 1.5}]
              any: {big: 12345678901234567890, list: [null, -3000000000, "\t"]}
              choices: [7, {by: card}, text]
              payment: {by: cash}
              tree: [[], [[]]]
              result: {next: {next: {}}, children: []}
              undeclared: true
  /awkward/files:
    post:
      operationId: send-parts
      tags: [awkward]
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              required: [photos, size]
              properties:
                photos: {type: array, items: {type: string, format: binary}}
                size: {type: integer, minimum: 3}
    put:
      operationId: send-bytes
      tags: [awkward]
      requestBody: {content: {image/png: {schema: {type: string, format: binary}}}}
    patch:
      operationId: send-list
      tags: [awkward]
      requestBody: {content: {application/json: {schema: {type: array, items: {type: string, format: uuid}}}}}
components:
  schemas:
    Constrained:
      required: [long, short, price, ratio, step, negative, level, contact, pair, at, labels]
      properties:
        long: {type: string, minLength: 30}
        short: {type: string, maxLength: 2, example: too long}
        price: {type: number, format: decimal, example: 9.99}
        ratio: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
        step: {type: integer, minimum: 11, multipleOf: 5}
        negative: {type: integer, maximum: -4}
        level: {type: integer, enum: [3, 5]}
        contact: {type: string, format: email}
        pair: {type: object, minProperties: 2, properties: {a: {type: boolean}, b: {type: boolean}}}
        at: {type: string, format: date-time, example: tomorrow}
        labels: {type: object, minProperties: 2, additionalProperties: {type: string, pattern: '^#[0-9a-f]{6}$'}}
    Shapes:
      required: [type, nullable, any, choices, payment, tree, result]
      properties:
        type: {type: string}
        nullable: {type: [array, 'null'], items: {type: object, additionalProperties: {type: number}}}
        any: {}
        choices:
          type: array
          minItems: 3
          items: {oneOf: [type: string, type: integer, $ref: '#/components/schemas/ByCard']}
        payment:
          oneOf: [$ref: '#/components/schemas/ByCard', $ref: '#/components/schemas/ByCash']
          discriminator: {propertyName: by, mapping: {card: ByCard, cash: ByCash}}
        tree: {$ref: '#/components/schemas/Tree'}
        result: {$ref: '#/components/schemas/Result'}
    ByCard: {type: object, required: [by], properties: {by: {const: card}}}
    ByCash: {type: object, required: [by], properties: {by: {const: cash}}}
    Tree: {type: array, items: {$ref: '#/components/schemas/Tree'}}
    Result:
      required: [children]
      properties:
        next: {$ref: '#/components/schemas/Result'}
        children: {type: array, items: {$ref: '#/components/schemas/Result'}}
