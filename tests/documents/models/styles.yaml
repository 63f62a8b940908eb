# Every style of parameter in every location, and the JSON family of media types.
openapi: 3.0.3
info: {title: Styles, version: '1'}
paths:
  /simple/{text}/{list}/{object}/{exploded}:
    get:
      operationId: simple
      parameters:
        - {name: text, in: path, required: true, schema: &text {type: string}}
        - {name: list, in: path, required: true, schema: &list {type: array, items: {type: string}}}
        - {name: object, in: path, required: true, schema: &object {$ref: '#/components/schemas/Size'}}
        - {name: exploded, in: path, required: true, explode: true, schema: *object}
      responses: &done {'204': {description: Done.}}
  /label/{text}/{list}/{each}/{object}/{exploded}:
    get:
      operationId: label
      parameters:
        - {name: text, in: path, required: true, style: label, schema: *text}
        - {name: list, in: path, required: true, style: label, schema: *list}
        - {name: each, in: path, required: true, style: label, explode: true, schema: *list}
        - {name: object, in: path, required: true, style: label, schema: *object}
        - {name: exploded, in: path, required: true, style: label, explode: true, schema: *object}
      responses: *done
  /matrix/{text}/{list}/{each}/{object}/{exploded}:
    get:
      operationId: matrix
      parameters:
        - {name: text, in: path, required: true, style: matrix, schema: *text}
        - {name: list, in: path, required: true, style: matrix, schema: *list}
        - {name: each, in: path, required: true, style: matrix, explode: true, schema: *list}
        - {name: object, in: path, required: true, style: matrix, schema: *object}
        - {name: exploded, in: path, required: true, style: matrix, explode: true, schema: *object}
      responses: *done
  /query:
    get:
      operationId: query
      parameters:
        - {name: pipes, in: query, style: pipeDelimited, explode: false, schema: *object}
        - {name: spaces, in: query, style: spaceDelimited, explode: true, schema: *list}
        - {name: deep, in: query, style: deepObject, schema: {type: object, additionalProperties: *text}}
        - {name: reserved, in: query, allowReserved: true, schema: *text}
        - {name: json, in: query, content: {application/json: {schema: *object}}}
        - {name: flag, in: query, schema: {type: boolean}}
        - {name: ratio, in: query, schema: {type: number}}
        - {name: since, in: query, schema: {type: string, format: date-time}}
        - {name: day, in: query, schema: {type: string, format: date}}
        - {name: either, in: query, schema: {oneOf: [{type: integer}, *list]}}
        - {name: 'ids[]', in: query, schema: {type: array, items: {type: integer, enum: [1, 2]}}}
        - {name: maybe, in: query, schema: {type: string, nullable: true}}
        - {name: any, in: query, schema: {}}
      responses: *done
  /headers:
    get:
      operationId: headers
      parameters:
        - {name: X-List, in: header, required: true, schema: *list}
        - {name: X-Object, in: header, required: true, schema: *object}
        - {name: X-Exploded, in: header, required: true, explode: true, schema: *object}
        - {name: X-Text, in: header, schema: *text}
        - {name: first, in: cookie, schema: *text}
        - {name: second, in: cookie, explode: false, schema: *list}
      responses: *done
  /twice/{id}/{id}/a b/é:verb:
    get:
      operationId: oddPath
      parameters: [{name: id, in: path, required: true, schema: *text}]
      responses: *done
  /patch:
    patch:
      operationId: mergePatch
      requestBody:
        required: true
        content: {application/merge-patch+json: {schema: *object}}
      responses:
        2XX:
          description: Stored.
          content: {'application/vnd.size+json; charset=utf-8': {schema: *object}}
  /scalar:
    post:
      operationId: scalar
      requestBody:
        content: {application/json: {schema: *text}}
      responses:
        default:
          description: Whatever happened.
          content: {application/json: {schema: {type: integer, nullable: true}}}
components:
  schemas:
    Size: {type: object, required: [w, h], properties: {w: {type: integer}, h: {type: integer}}}
