# Read a record, change a field, send it back: the request must not hold the readOnly members,
# at any depth, and limits on them must not stop the call. Plain serde must still write them.
openapi: 3.0.3
info: {title: Bike shop, version: '1'}
paths:
  /bikes/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getBike
      responses:
        '200':
          description: The bike
          content: {application/json: {schema: {$ref: '#/components/schemas/Bike'}}}
    put:
      operationId: putBike
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Bike'}}}
      responses:
        '204': {description: Saved}
  /trade-ins:
    post:
      operationId: tradeInBike
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema: {$ref: '#/components/schemas/Bike'}
            encoding: {wheels: {contentType: application/json}}
      responses:
        '204': {description: Saved}
  /repairs:
    post:
      operationId: repairBike
      requestBody:
        required: true
        content: {multipart/form-data: {schema: {$ref: '#/components/schemas/Bike'}}}
      responses:
        '204': {description: Saved}
components:
  schemas:
    Bike:
      type: object
      required: [serial, colour]
      properties:
        serial: {type: string, readOnly: true, maxLength: 8}
        builtAt: {type: string, format: date-time, readOnly: true}
        colour: {type: string}
        wheels:
          type: array
          items:
            type: object
            properties:
              wear: {type: integer, readOnly: true}
              inches: {type: integer}
