# One operation for each style of paging beyond a plain page number, offset and cursor.
openapi: 3.0.3
info: {title: Ferry, version: '1'}
security: [{Key: []}]
paths:
  /marker:
    get:
      operationId: byMarker
      parameters:
        - {name: marker, in: query, schema: {type: string}}
        - {name: usemarker, in: query, schema: {type: boolean}}
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                properties:
                  trips: {$ref: '#/components/schemas/Trips'}
                  next_marker: {type: string, nullable: true}
  # Its call has the name of a type that describes paging.
  /location:
    get:
      operationId: location
      parameters:
        - {name: marker, in: query, schema: {type: string}}
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                properties:
                  trips: {$ref: '#/components/schemas/Trips'}
                  next_marker: {type: string}
  /continue:
    get:
      operationId: byContinuation
      parameters:
        - {name: continue, in: query, schema: {type: string, format: byte}}
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                properties:
                  trips: {$ref: '#/components/schemas/Trips'}
                  metadata: {properties: {continue: {type: string, format: byte}}}
  /header:
    get:
      operationId: byHeader
      parameters:
        - {name: page_token, in: query, schema: {type: string}}
      responses:
        '200':
          description: A page.
          headers: {X-Next-Token: {schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/components/schemas/Trips'}}}
  /after:
    get:
      operationId: byLastItem
      parameters:
        - {name: starting_after, in: query, schema: {type: string}}
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                properties:
                  trips: {$ref: '#/components/schemas/Trips'}
                  has_more: {type: boolean}
  /first:
    get:
      operationId: byFirstAndMax
      parameters:
        - {name: first, in: query, schema: {type: integer}}
        - {name: max, in: query, schema: {type: integer}}
      responses:
        '200':
          description: A page.
          content: {application/json: {schema: {$ref: '#/components/schemas/Trips'}}}
  /index:
    get:
      operationId: byStartIndex
      parameters:
        - {name: startIndex, in: query, schema: {type: integer}}
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                properties:
                  trips: {$ref: '#/components/schemas/Trips'}
                  totalResults: {type: integer}
  # Nothing says whether the first page is 0 or 1.
  /number:
    get:
      operationId: byNumber
      parameters:
        - {name: page, in: query, schema: {type: integer}}
      responses:
        '200':
          description: A page.
          content: {application/json: {schema: {$ref: '#/components/schemas/Trips'}}}
  /counted:
    get:
      operationId: byNumberWithTotal
      parameters:
        - {name: page, in: query, schema: {type: integer, default: 1}}
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                properties:
                  trips: {$ref: '#/components/schemas/Trips'}
                  totalPages: {type: integer}
  /cached:
    get:
      operationId: withNotModified
      parameters:
        - {name: page, in: query, schema: {type: integer, default: 1}}
      responses:
        '200':
          description: A page.
          content: {application/json: {schema: {$ref: '#/components/schemas/Trips'}}}
        '304': {description: Not modified.}
  /url:
    get:
      operationId: byUrl
      parameters:
        - {name: port, in: query, schema: {type: string}}
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                properties:
                  trips: {$ref: '#/components/schemas/Trips'}
                  links: {properties: {next: {type: string, format: uri}}}
  # `next_page` is a URL, so it must not be sent as the token.
  /token:
    get:
      operationId: byTokenThatIsUrl
      parameters:
        - {name: page-token, in: query, schema: {type: string}}
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                properties:
                  trips: {$ref: '#/components/schemas/Trips'}
                  next_page: {type: string, format: uri, nullable: true}
  /link:
    get:
      operationId: byLink
      parameters:
        - {name: page, in: query, schema: {type: integer}}
      responses:
        '200':
          description: A page.
          headers: {Link: {schema: {type: string}}}
          content: {application/json: {schema: {$ref: '#/components/schemas/Trips'}}}
  # The token can only come in a header, though none is declared.
  /undeclared:
    get:
      operationId: byUndeclaredLink
      parameters:
        - {name: page_token, in: query, schema: {type: string}}
      responses:
        '200':
          description: A page.
          content: {application/json: {schema: {$ref: '#/components/schemas/Trips'}}}
  /either:
    get:
      operationId: asListOrPage
      parameters:
        - {name: cursor, in: query, schema: {type: string}}
        - {name: useCursor, in: query, schema: {type: boolean}}
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                oneOf:
                  - {$ref: '#/components/schemas/Trips'}
                  - required: [trips]
                    properties:
                      trips: {$ref: '#/components/schemas/Trips'}
                      nextCursor: {type: string}
  /filter:
    post:
      operationId: filter
      requestBody:
        content:
          application/json:
            schema:
              properties:
                port: {type: string}
                offset: {type: integer}
                limit: {type: integer}
      responses:
        '200':
          description: A page.
          content: {application/json: {schema: {$ref: '#/components/schemas/Trips'}}}
  /search:
    post:
      operationId: search
      requestBody:
        content:
          application/json:
            schema:
              properties:
                port: {type: string}
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                properties:
                  trips: {$ref: '#/components/schemas/Trips'}
                  next_page_url: {type: string}
components:
  securitySchemes:
    Key: {type: apiKey, in: header, name: X-Key}
  schemas:
    Trips: {type: array, items: {$ref: '#/components/schemas/Trip'}}
    Trip: {type: object, required: [id], properties: {id: {type: integer}}}
