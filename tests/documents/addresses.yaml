# What other vendors do with URLs and credentials, and what OpenAPI 3.2 adds.
openapi: 3.2.0
info: {title: "Ferry\0office", version: '1'}
servers: [{url: /ferry/v2, name: local}]
paths:
  /harbour:
    get:
      operationId: getHarbour
      security: []
      parameters:
        - {name: Authorization, in: header, required: true, schema: {type: string}}
        - {name: visit, in: cookie, style: cookie, schema: {type: string}}
      responses: &done {'204': {summary: Done.}}
  /horn:
    post: {operationId: soundHorn, servers: [{url: /signals/v1}], responses: *done}
  /manifests:
    post: {operationId: sendManifest, servers: [{url: 'http://127.0.0.1:9/uploads/v1'}], responses: *done}
  /shelves/{shelf}/papers/{paper}:
    get:
      operationId: getPaper
      parameters:
        - {name: shelf, in: path, schema: {type: string}}
        - {name: paper, in: path, allowReserved: true, schema: {type: string}}
      responses: *done
  /files/{marked}/{chart=**}/{+log}:
    get:
      operationId: getFile
      parameters:
        - {name: marked, in: path, x-multi-segment: true, schema: {type: string}}
        - {name: chart, in: path, schema: {type: string}}
        - {name: log, in: path, schema: {type: string}}
      responses: *done
  /crossings:
    query:
      operationId: findCrossings
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Search'}}}
      responses: *done
    get:
      operationId: listCrossings
      parameters:
        - name: search
          in: querystring
          content: {application/x-www-form-urlencoded: {schema: {$ref: '#/components/schemas/Search'}}}
      responses: *done
    delete:
      operationId: cancelCrossings
      parameters:
        - name: search
          in: querystring
          required: true
          content: {application/json: {schema: {$ref: '#/components/schemas/Search'}}}
      responses: *done
    post:
      operationId: bookCrossing
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema: {$ref: '#/components/schemas/Search'}
            encoding: {from: {allowReserved: true}}
      responses: *done
    additionalOperations:
      COPY: {operationId: copyCrossings, responses: *done}
  /notices:
    get:
      operationId: getNotice
      responses:
        '200':
          content: {application/json: {schema: {$ref: '#/components/schemas/Notice'}}}
  /berths/{berth}:
    get:
      operationId: getBerth
      parameters:
        - {name: berth, in: path, schema: {$ref: '#/components/schemas/Berth'}}
        - {name: side, in: query, schema: {$ref: '#/components/schemas/Side'}}
      responses: *done
components:
  schemas:
    Search:
      required: [from, to]
      properties: {from: {type: string}, to: {type: string}}
    Notice:
      oneOf:
        - properties:
            kind: {type: string, enum: [text]}
            author: {$ref: '#/components/schemas/Lost'}
      discriminator: {propertyName: kind, mapping: {text: '#/components/schemas/Gone'}}
    Berth:
      type: string
      enum: [5f07a335c0de4b1e9d2a7c3b8e6f1a04, a1b2c3d4e5f60718293a4b5c6d7e8f90, 0c9e8d7f6a5b4c3d2e1f0a9b8c7d6e5f]
    Side:
      allOf: [{type: string, enum: [port]}, {enum: [starboard]}]
