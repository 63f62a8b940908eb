# Streams, and bodies that have several media types.
openapi: 3.2.0
info: {title: Ferry, version: '1'}
servers: [{url: 'http://127.0.0.1'}]
paths:
  /announcements:
    post:
      operationId: draftAnnouncement
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Draft'}}
          application/x-www-form-urlencoded: {schema: {$ref: '#/components/schemas/Draft'}}
          multipart/form-data: {schema: {$ref: '#/components/schemas/Draft'}}
      responses:
        '200':
          content:
            application/json: {schema: {$ref: '#/components/schemas/Announcement'}}
            text/event-stream: {schema: {$ref: '#/components/schemas/Word'}}
  /announcements/spoken:
    post:
      operationId: speak
      requestBody:
        content:
          application/json:
            schema:
              properties:
                stream: {type: boolean, default: true}
                voice: {type: string}
      responses:
        '200':
          content:
            application/json: {schema: {$ref: '#/components/schemas/Announcement'}}
            application/x-ndjson: {schema: {$ref: '#/components/schemas/Word'}}
  /announcements/lines:
    get:
      operationId: listWordLines
      parameters:
        - {name: stream, in: query, schema: {type: boolean, default: true}}
      responses:
        '200':
          content:
            application/json: {schema: {$ref: '#/components/schemas/Announcement'}}
            application/x-ndjson: {schema: {$ref: '#/components/schemas/Word'}}
            application/json-seq: {schema: {$ref: '#/components/schemas/Word'}}
  /announcements/live:
    get:
      operationId: followWords
      responses:
        '200':
          content:
            text/event-stream: {schema: {$ref: '#/components/schemas/Word'}}
  /announcements/raw:
    get:
      operationId: followRawWords
      responses:
        '200':
          content:
            text/event-stream: {schema: {type: string}}
  /announcements/items:
    get:
      operationId: followItems
      responses:
        '200':
          content:
            text/event-stream:
              itemSchema:
                required: [data]
                properties:
                  event: {type: string}
                  data:
                    type: string
                    contentMediaType: application/json
                    contentSchema: {$ref: '#/components/schemas/Word'}
  /announcements/envelopes:
    get:
      operationId: followEnvelopes
      responses:
        '200':
          content:
            text/event-stream:
              schema:
                type: array
                items:
                  properties:
                    event: {type: string}
                    data: {$ref: '#/components/schemas/Word'}
  /crossings:
    get:
      operationId: findCrossings
      responses:
        '200':
          content:
            application/jsonl:
              itemSchema: {required: [minutes], properties: {minutes: {type: integer}}}
  /motto:
    get:
      operationId: getMotto
      responses:
        '200':
          content:
            text/plain: {schema: {type: string}}
            application/json: {schema: {type: string}}
  /notice:
    get:
      operationId: getNotice
      responses:
        '200':
          content:
            text/plain: {schema: {type: string}}
  /passengers:
    get:
      operationId: getPassengerCounts
      responses:
        '200':
          content:
            application/json: {schema: {type: array, items: {type: integer}}}
            text/json: {schema: {type: array, items: {type: integer}}}
            text/csv: {schema: {type: string}}
            application/pdf: {schema: {type: string, format: binary}}
            application/vnd.total+json:
              schema: {required: [total], properties: {total: {type: integer}}}
  /file:
    get:
      operationId: fetchFile
      responses:
        '200':
          content:
            application/json: {schema: {}}
            application/octet-stream: {schema: {}}
  /horn:
    post:
      operationId: soundHorn
      responses: {'200': {description: Sounded.}}
  /vessel:
    patch:
      operationId: patchVessel
      requestBody:
        required: true
        content:
          application/json-patch+json:
            schema: {type: array, items: {$ref: '#/components/schemas/Edit'}}
          application/merge-patch+json: {schema: {$ref: '#/components/schemas/Vessel'}}
          text/csv: {schema: {type: string}}
      responses: {'204': {description: Changed.}}
  /piers/{pier}:
    patch:
      operationId: patchPier
      parameters:
        - {name: pier, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/apply-patch+yaml: {schema: {type: object}}
          application/json-patch+json: {schema: {type: object}}
          application/merge-patch+json: {schema: {type: object}}
      responses: {'204': {description: Changed.}}
  /vessel/photo:
    post:
      operationId: addPhoto
      requestBody:
        required: true
        content:
          application/json:
            schema: {required: [link], properties: {link: {type: string}}}
          multipart/form-data:
            schema: {required: [photo], properties: {photo: {type: string, format: binary}}}
          image/*: {}
      responses: {'204': {description: Added.}}
  /vessel/image:
    post:
      operationId: addImage
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Image'}}
          multipart/form-data: {schema: {$ref: '#/components/schemas/Image'}}
      responses: {'204': {description: Added.}}
  /cabins:
    post:
      operationId: updateCabin
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Cabin'}}
          application/x-www-form-urlencoded:
            schema: {$ref: '#/components/schemas/Cabin'}
            encoding: &cabin
              notes: {style: deepObject, explode: true, contentType: application/json}
              decks: {style: pipeDelimited, explode: false}
              caption: {contentType: application/json}
              plan: {contentType: application/xml}
          multipart/form-data: {schema: {$ref: '#/components/schemas/Cabin'}, encoding: *cabin}
      responses: {'204': {description: Changed.}}
    get:
      operationId: listCabins
      parameters:
        - {name: If-Modified-Since, in: header, schema: {type: string, format: date-time}}
        - {name: X-Since, in: header, schema: {type: string, format: date-time}}
        - {name: X-Decks, in: header, schema: {type: array, items: {type: string}}}
        - {name: next, in: query, allowReserved: true, schema: {type: string}}
        - {name: decks, in: query, style: spaceDelimited, schema: {type: array, items: {type: string}}}
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema: {type: object, properties: {}, additionalProperties: false}
      responses: {'204': {description: None.}}
  /claims:
    post:
      operationId: fileClaim
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema: {$ref: '#/components/schemas/Claim'}
            encoding: {labels: {contentType: application/json}}
      responses: {'204': {description: Filed.}}
    put:
      operationId: putScan
      requestBody: {required: true, content: {image/*: {}}}
      responses: {'200': {content: {application/json: {schema: {$ref: '#/components/schemas/Proof'}}}}}
  /cargo:
    get:
      operationId: listCargo
      parameters: [{name: grade, in: query, schema: {$ref: '#/components/schemas/Grade'}}]
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema: {type: object, properties: {}, additionalProperties: false}
      responses: {'204': {}}
    post:
      operationId: stowCargo
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ToyCrate'}}}
      responses:
        '200': {content: {application/json: {schema: {$ref: '#/components/schemas/ToyCrate'}}}}
  /cargo/{grade}:
    put:
      operationId: labelCargo
      parameters: [{name: grade, in: path, required: true, schema: {$ref: '#/components/schemas/Grade'}}]
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              required: [grade]
              properties: {grade: {allOf: [{$ref: '#/components/schemas/Grade'}], enum: [2]}}
      responses: {'204': {}}
webhooks:
  textReceived:
    post:
      requestBody:
        content:
          application/x-www-form-urlencoded: {schema: {$ref: '#/components/schemas/InboundText'}}
          multipart/form-data: {schema: {$ref: '#/components/schemas/InboundText'}}
      responses: {'204': {description: Taken.}}
  textCounted:
    post: {requestBody: {content: {application/x-www-form-urlencoded: {schema: {$ref: '#/components/schemas/TextCount'}}}}}
  ferryLeft:
    post: {requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Departure'}}}}}
  ferryCame:
    post: {requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Arrival'}}}}}
  noteLeft:
    post: {requestBody: {content: {text/plain: {schema: {type: string}}}}}
components:
  schemas:
    Grade: {type: integer, oneOf: [{title: FRAGILE, const: -1}, {title: STURDY, const: 2}]}
    Seal: {properties: {intact: {type: boolean}}}
    Thing: {properties: {kind: {type: string}}}
    Toy: {properties: {kind: {type: string}}, discriminator: {propertyName: kind, mapping: {doll: Doll}}}
    Doll: {allOf: [{$ref: '#/components/schemas/Toy'}, {properties: {hair: {type: string}}}]}
    Cargo: {properties: {items: {type: array, items: {$ref: '#/components/schemas/Thing'}}}}
    ToyCrate:
      allOf:
        - $ref: '#/components/schemas/Cargo'
        - properties:
            items: {type: array, items: {$ref: '#/components/schemas/Toy'}}
            grade: {$ref: '#/components/schemas/Grade'}
            seal: {anyOf: [{$ref: '#/components/schemas/Seal'}, {nullable: true}]}
            tariff: {type: string, enum: [1.10, 1.2]}
    Draft:
      properties:
        options: {type: object}
        stream: {type: boolean}
        topic: {type: string}
    Announcement: {required: [text], properties: {text: {type: string}}}
    Word: {required: [word], properties: {word: {type: string}}}
    Edit:
      required: [op, path]
      properties: {op: {type: string}, path: {type: string}}
    Vessel: {properties: {name: {type: string}}}
    Image: {required: [image], properties: {image: {type: string, format: binary}}}
    Cabin:
      properties:
        name: {type: string}
        berths: {type: integer}
        price: {type: number}
        heated: {type: boolean}
        guests: {type: array, items: {type: string}}
        vessel: {$ref: '#/components/schemas/Vessel'}
        slogan: {type: [string, 'null']}
        notes: {type: object, additionalProperties: {type: string}}
        decks: {type: array, items: {type: string}}
        caption: {type: string}
        plan: {$ref: '#/components/schemas/Vessel'}
        photos: {type: array, items: {type: string, format: binary}}
    Claim:
      properties:
        labels: {type: array, items: {type: string}}
        proofs: {type: array, items: {$ref: '#/components/schemas/Proof'}}
    Proof:
      required: [scan]
      properties: {pressing: {type: boolean}, scan: {type: string, format: binary}}
    TextCount: {properties: {sender: {type: integer}, parts: {type: string}, day: {type: string}}}
    Departure: {properties: {event: {type: string, enum: [left]}, pier: {type: string}}}
    Arrival: {properties: {event: {type: string, enum: [came, towed]}, pier: {type: string}}}
    InboundText:
      required: [sender, words]
      properties:
        sender: {type: string}
        words: {type: string}
        parts: {type: integer}
        urgent: {type: boolean}
        seats: {type: array, items: {type: integer}}
        vessels: {type: array, items: {$ref: '#/components/schemas/Vessel'}}
        thread: {$ref: '#/components/schemas/Thread'}
    Thread:
      properties: {topic: {type: string}}
      additionalProperties: {$ref: '#/components/schemas/Thread'}
