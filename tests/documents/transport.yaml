# One operation for each kind of request, reply and credential that the runtime handles.
openapi: 3.0.3
info: {title: Parcel depot, version: '1'}
servers: [{url: /v1}]
security: [{HeaderKey: []}, {Basic: []}, {OAuth: []}]
paths:
  /parcels:
    get:
      operationId: listParcels
      tags: [parcels]
      parameters:
        - {name: page, in: query, schema: {type: integer, minimum: 1, default: 1}}
        - {name: size, in: query, schema: {type: integer, maximum: 100}}
      responses:
        '200': {description: A page., content: {application/json: {schema: {$ref: '#/components/schemas/NumberedPage'}}}}
    post:
      operationId: shipParcel
      tags: [parcels]
      requestBody: {$ref: '#/components/requestBodies/Parcel'}
      responses:
        '201': {$ref: '#/components/responses/Parcel'}
        4XX: {description: Refused., content: {application/json: {schema: {$ref: '#/components/schemas/Problem'}}}}
  /parcels/{id}:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      operationId: getParcel
      tags: [parcels]
      responses: {'200': {$ref: '#/components/responses/Parcel'}}
    head:
      operationId: probeParcel
      tags: [parcels]
      responses: {'200': {description: It exists.}}
    put:
      operationId: replaceParcel
      tags: [parcels]
      requestBody: {$ref: '#/components/requestBodies/Parcel'}
      responses: {'200': {$ref: '#/components/responses/Parcel'}, '204': {description: Unchanged.}}
    patch:
      operationId: amendParcel
      tags: [parcels]
      requestBody: {$ref: '#/components/requestBodies/Parcel'}
      responses: {'200': {$ref: '#/components/responses/Parcel'}}
    delete:
      operationId: cancelParcel
      tags: [parcels]
      responses: {'204': {description: Cancelled.}}
  /parcels/{id}/weigh:
    parameters: [{$ref: '#/components/parameters/Id'}]
    post:
      operationId: weighParcel
      tags: [parcels]
      responses:
        '200': {$ref: '#/components/responses/Parcel'}
        '202': {description: Queued., content: {application/json: {schema: {$ref: '#/components/schemas/Ticket'}}}}
  /parcels/{id}/tracking:
    parameters: [{$ref: '#/components/parameters/Id'}]
    get:
      operationId: trackParcel
      tags: [parcels]
      responses: {'302': {description: See the carrier's page.}}
  /notices:
    get:
      operationId: takeNotice
      description: Each notice is handed out once.
      tags: [parcels]
      responses: {'200': {description: A notice., content: {application/json: {schema: {$ref: '#/components/schemas/Ticket'}}}}}
  /shelf:
    get:
      operationId: listShelf
      tags: [parcels]
      parameters:
        - {name: offset, in: query, schema: {type: integer}}
        - {name: limit, in: query, schema: {type: integer}}
      responses:
        '200': {description: A page., content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Parcel'}}}}}
  /scans:
    get:
      operationId: listScans
      tags: [parcels]
      parameters:
        - {name: useCursor, in: query, schema: {type: boolean}}
        - {name: cursor, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer}}
      responses:
        '200': {description: A page., content: {application/json: {schema: {$ref: '#/components/schemas/CursorPage'}}}}

  /window:
    get:
      operationId: window
      tags: [paced]
      x-throttling-info: [{type: time, numberOfRequests: 10, numberOfTimeUnits: 0, timeUnit: s}]
      responses: {'204': {description: Done.}}
  /bucket:
    get:
      operationId: bucket
      tags: [paced]
      x-throttling-info: [{type: token, replenishRate: 10, requestedTokens: 1, burstCapacity: 5}]
      responses: {'204': {description: Done.}}
  /hourly:
    get:
      operationId: twiceAnHour
      tags: [paced]
      x-throttling-info: [{type: time, numberOfRequests: 2, numberOfTimeUnits: 60, timeUnit: m}]
      responses: {'204': {description: Done.}}

  /query-key:
    get:
      operationId: queryKey
      tags: [doors]
      security: [{QueryKey: []}]
      responses: {'204': {description: Open.}}
  /two-keys:
    get:
      operationId: twoKeys
      tags: [doors]
      security: [{HeaderKey: [], CookieKey: []}]
      responses: {'204': {description: Open.}}
  /on-behalf:
    get:
      operationId: onBehalf
      tags: [doors]
      parameters: [{name: X-Key, in: header, schema: {type: string}}]
      responses: {'204': {description: Open.}}
  /public:
    get:
      operationId: public
      tags: [doors]
      security: [{}]
      responses: {'204': {description: Open.}}

  /styles/{simple}/{label}/{matrix}/{pairs}:
    get:
      operationId: inPath
      tags: [styles]
      parameters:
        - {name: simple, in: path, required: true, schema: {$ref: '#/components/schemas/Size'}}
        - {name: label, in: path, required: true, style: label, explode: true, schema: {type: array, items: {type: string}}}
        - {name: matrix, in: path, required: true, style: matrix, explode: true, schema: {type: array, items: {type: string}}}
        - {name: pairs, in: path, required: true, style: matrix, schema: {$ref: '#/components/schemas/Size'}}
      responses: {'204': {description: Done.}}
  /styles:
    get:
      operationId: elsewhere
      tags: [styles]
      parameters:
        - {name: tag, in: query, schema: {type: array, items: {type: string}}}
        - {name: ids, in: query, explode: false, schema: {type: array, items: {type: string}}}
        - {name: size, in: query, style: deepObject, explode: true, schema: {$ref: '#/components/schemas/Size'}}
        - {name: filter, in: query, content: {application/json: {schema: {$ref: '#/components/schemas/Size'}}}}
        - {name: next, in: query, allowReserved: true, schema: {type: string}}
        - {name: weight, in: query, schema: {type: number}}
        - {name: X-Lanes, in: header, schema: {type: array, items: {type: string}}}
        - {name: X-Size, in: header, explode: true, schema: {$ref: '#/components/schemas/Size'}}
        - {name: shift, in: cookie, schema: {type: string}}
        - {name: dock, in: cookie, schema: {type: integer}}
      responses: {'204': {description: Done.}}

  /claims:
    post:
      operationId: fileClaim
      tags: [files]
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema: {$ref: '#/components/schemas/Claim'}
            encoding: {box: {style: deepObject, explode: true}}
      responses: {'204': {description: Filed.}}
  /manifests:
    post:
      operationId: sendManifest
      tags: [files]
      requestBody:
        required: true
        content: {multipart/form-data: {schema: {$ref: '#/components/schemas/Manifest'}}}
      responses: {'204': {description: Received.}}
  /label:
    get:
      operationId: getLabel
      tags: [files]
      responses:
        '200': {description: The label., content: {application/pdf: {schema: {type: string, format: binary}}}}
        '206': {description: Part of it., content: {application/pdf: {schema: {type: string, format: binary}}}}
    put:
      operationId: putLabel
      tags: [files]
      requestBody:
        required: true
        content: {application/octet-stream: {schema: {type: string, format: binary}}}
      responses: {'204': {description: Stored.}}
  /motto:
    get:
      operationId: getMotto
      tags: [files]
      responses: {'200': {description: The motto., content: {text/plain: {schema: {type: string}}}}}

components:
  securitySchemes:
    HeaderKey: {type: apiKey, in: header, name: X-Key}
    QueryKey: {type: apiKey, in: query, name: key}
    CookieKey: {type: apiKey, in: cookie, name: session}
    Basic: {type: http, scheme: basic}
    OAuth: {type: oauth2, flows: {clientCredentials: {tokenUrl: /token, scopes: {}}}}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: string}}
  requestBodies:
    Parcel: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Parcel'}}}}
  responses:
    Parcel: {description: The parcel., content: {application/json: {schema: {$ref: '#/components/schemas/Parcel'}}}}
  schemas:
    Parcel:
      type: object
      required: [id]
      properties:
        id: {type: integer, minimum: 0}
        note: {type: string}
        stops: {type: array, items: {type: string, maxLength: 3}}
    Size:
      type: object
      required: [width, height]
      properties: {width: {type: integer}, height: {type: integer}}
    Ticket:
      type: object
      properties: {ticket: {type: string}}
    Problem:
      type: object
      required: [title]
      properties: {title: {type: string}, dock: {type: integer}}
    NumberedPage:
      type: object
      properties:
        results: {type: array, items: {$ref: '#/components/schemas/Parcel'}}
        paging: {type: object, properties: {totalPages: {type: integer}}}
    CursorPage:
      type: object
      properties:
        results: {type: array, items: {$ref: '#/components/schemas/Parcel'}}
        cursor: {type: object, properties: {nextCursor: {type: string}}}
    Claim:
      type: object
      required: [reason]
      properties:
        reason: {type: string}
        items: {type: array, items: {type: string}}
        size: {$ref: '#/components/schemas/Size'}
        box: {$ref: '#/components/schemas/Size'}
    Manifest:
      type: object
      properties:
        to: {type: array, items: {type: string}}
        size: {$ref: '#/components/schemas/Size'}
        cover: {type: string, format: binary}
        photos: {type: array, items: {type: string, format: binary}}
