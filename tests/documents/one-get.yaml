openapi: 3.0.3
info: {title: One, version: '1'}
paths:
  /book:
    get:
      operationId: getBook
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {type: object, properties: {title: {type: string}}}}}
