# A number with `format: decimal` must keep every digit on a round trip, and a cent amount must pass `multipleOf: 0.01`.
openapi: 3.0.3
info:
  title: Ferry fares
  version: '1'
servers:
  - url: http://127.0.0.1
paths:
  /fare:
    put:
      operationId: putFare
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Fare'}
            examples:
              long:
                value: {total: 1234567890123456.78, price: 19.99}
      responses:
        '200':
          description: The stored value.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Fare'}
components:
  schemas:
    Fare:
      type: object
      properties:
        total: {type: number, format: decimal}
        price: {type: number, multipleOf: 0.01}
        tax: {type: number, format: double}
        tip: {oneOf: [{type: number}, {type: string}]}
