# Security, paging, batches, forms, callbacks and shared objects.
openapi: 3.1.0
info: {title: Library, version: '1'}
servers: [{url: 'http://127.0.0.1/{base}', variables: {base: {default: v1}}}]
security: [{key: []}, {oauth: [read]}]
tags: [{name: books, description: 'See [loans](#loans).'}]
paths:
  /books:
    get:
      operationId: listBooks
      tags: [books]
      parameters:
        - {name: page, in: query, schema: {type: integer, minimum: 1}}
        - {name: size, in: query, schema: {type: integer, maximum: 50}}
        - {name: filter, in: query, content: {application/json: {schema: {$ref: '#/components/schemas/Book'}}}}
      responses:
        '200':
          content:
            application/json:
              schema: {properties: {results: {$ref: '#/components/schemas/Books'}, totalPages: {type: integer}}}
        4XX: {$ref: '#/components/responses/Fault'}
    post:
      tags: [books]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Books'}}}}
      callbacks: {done: {'{$request.body#/url}': {$ref: '#/webhooks/returned'}}}
      responses: {'202': {content: {text/plain: {}}}, '302': {}}
  /covers/{id}:
    parameters: [{name: id, in: path, style: matrix, schema: {type: string, pattern: '^\w+$'}}]
    put:
      requestBody:
        content:
          multipart/form-data:
            schema: {properties: {file: {contentMediaType: image/png}, tags: {items: {enum: [a, b]}}}}
            encoding: {file: {contentType: image/png}, tags: {explode: false}}
      responses: {'200': {content: {image/png: {}}}}
webhooks:
  returned:
    post: {requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Book'}}}}}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
    oauth: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token, scopes: {}}}}
  responses:
    Fault: {content: {application/problem+json: {schema: {properties: {code: {const: gone}}}}}}
  schemas:
    Books: {type: array, maxItems: 100, items: {$ref: '#/components/schemas/Book'}}
    Book:
      required: [id]
      properties:
        id: {type: [integer, string], readOnly: true}
        due: {type: [string, 'null'], format: date-time}
        place: {prefixItems: [{type: number}, {type: string}]}
