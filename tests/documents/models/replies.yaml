# Types whose replies differ from the document, nest deeply or hold secrets.
openapi: 3.0.3
info: {title: Replies, version: '1'}
paths:
  /cabin:
    get:
      operationId: getCabin
      responses:
        '200':
          description: A cabin.
          content: {application/json: {schema: {$ref: '#/components/schemas/Cabin'}}}
  /login:
    get:
      operationId: getLogin
      responses:
        '200':
          description: A login.
          content: {application/json: {schema: {$ref: '#/components/schemas/Login'}}}
components:
  schemas:
    Cabin:
      type: object
      required: [guests, deck]
      properties:
        guests: {type: array, items: {type: string}}
        deck: {type: integer}
        towels: {type: array, items: {type: string}}
        notes: {type: object, additionalProperties: {type: string}}
        clean: {type: boolean}
        fare: {type: number}
        bookings: {type: array, items: {$ref: '#/components/schemas/Booking'}}
        sign: {$ref: '#/components/schemas/Sign'}
        route: {$ref: '#/components/schemas/Route'}
    Booking:
      type: object
      required: [code, price]
      properties:
        code: {type: string}
        price:
          type: object
          required: [amount, currency]
          properties:
            amount: {type: number}
            currency: {type: string}
    Sign:
      oneOf: [{$ref: '#/components/schemas/Lettering'}]
      discriminator: {propertyName: type}
    Lettering:
      type: object
      required: [type, text]
      properties:
        type: {type: string}
        text: {type: string}
        below: {$ref: '#/components/schemas/Sign'}
    # Only the innermost value tells these two apart.
    Route:
      oneOf: [{$ref: '#/components/schemas/BySea'}, {$ref: '#/components/schemas/ByLand'}]
    BySea:
      type: object
      properties:
        then: {$ref: '#/components/schemas/Route'}
        stops: {type: array, items: {type: string}}
        knots: {type: integer}
    ByLand:
      type: object
      properties:
        then: {$ref: '#/components/schemas/Route'}
        stops: {type: array, items: {type: string}}
        miles: {type: integer}
    Login:
      oneOf: [{$ref: '#/components/schemas/Crew'}]
      discriminator: {propertyName: type}
    Crew:
      type: object
      properties:
        type: {type: string}
        name: {type: string}
        hasPassword: {type: boolean}
        authToken: {type: string}
        oldPasswords: {type: array, items: {type: string}}
        headers: {type: object, additionalProperties: {type: string}}
        extras: {type: array, items: {}}
