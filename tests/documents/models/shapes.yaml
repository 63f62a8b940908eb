# Beside its `examples`, which must come back unchanged, typed and within their limits, a schema may list:
#   x-kept           values that no variant holds, and that come back unchanged all the same
#   x-refused        values that must not be read
#   x-beyond-limits  values that are read, and that a request may not hold
openapi: 3.1.0
info: {title: Shapes, version: '1'}
paths:
  /animal:
    put:
      operationId: putAnimal
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Animal'}}}
      responses:
        '200':
          description: Stored.
          content: {application/json: {schema: {$ref: '#/components/schemas/Zoo'}}}
  /limited:
    put:
      operationId: putLimited
      parameters:
        - {name: code, in: query, schema: {type: string, maxLength: 2}}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Limited'}}}
      responses:
        '200':
          description: Stored.
          content: {application/json: {schema: {$ref: '#/components/schemas/Limited'}}}
components:
  parameters:
    Shelf: {name: shelf, in: query, schema: {type: integer, maximum: 9}}
  schemas:
    # What the document calls a password, and a timestamp with room for only a date.
    Lock:
      oneOf: [{$ref: '#/components/schemas/Padlock'}]
      discriminator: {propertyName: type}
    Padlock:
      type: object
      properties:
        type: {type: string}
        combination: {type: string, format: password}
        spares: {type: array, items: {type: string, format: password}}
        master: {anyOf: [{type: string, format: password}, {type: 'null'}]}
        fitted: {type: string, format: date-time, maxLength: 10}
        opened: {type: string, format: date-time}
    Scan:
      type: object
      properties:
        image: {type: string, format: byte, maxLength: 12}
        pages: {type: array, items: {type: string, contentEncoding: base64}}
        password: {type: string, format: base64}
        either: {oneOf: [{type: string, format: byte}, {type: integer}]}
      examples: [{image: not Base64!, pages: ['', '-_8', "SGVs\r\nbG8="], either: SGk=}]
      x-refused: [{image: [1]}]
      x-beyond-limits: [{image: SGVsbG8sIHdvcmxk}]
    # Inheritance over three levels, with a second tag on one branch.
    Animal:
      type: object
      required: [kind]
      properties: {kind: {type: string}, name: {type: string}}
      discriminator: {propertyName: kind}
      examples:
        - {kind: Dog, name: Rex, tricks: 2}
        - {tricks: 1, weeks: 9, kind: Puppy}
        - {kind: Bird, flight: Swift, speed: 1.5, span: 40}
      x-kept: [{kind: Fish, fins: 4}, {name: Nameless}, {kind: 7}, Dog, [1]]
      x-refused: [{kind: Dog}, {kind: Puppy, tricks: many, weeks: 9}, {kind: Bird, flight: Swift, speed: fast}]
    Dog:
      allOf:
        - $ref: '#/components/schemas/Animal'
        - {required: [tricks], properties: {tricks: {type: integer}}}
    Puppy:
      allOf:
        - $ref: '#/components/schemas/Dog'
        - {required: [weeks], properties: {weeks: {type: integer}}}
    Bird:
      allOf: [{$ref: '#/components/schemas/Animal'}]
      required: [flight]
      properties: {flight: {type: string}, span: {type: integer}}
      discriminator: {propertyName: flight}
    Swift:
      allOf:
        - $ref: '#/components/schemas/Bird'
        - {properties: {speed: {type: number}}}
    Zoo:
      type: object
      properties:
        pens: {type: object, additionalProperties: {type: array, items: {$ref: '#/components/schemas/Animal'}}}
      examples: [{pens: {north: [{kind: Dog, tricks: 0}], south: []}}]

    # Other ways to tag.
    InlineTagged:
      oneOf:
        - {type: object, required: [op], properties: {op: {const: add}, amount: {type: integer}}}
        - {type: object, required: [op], properties: {op: {enum: [set, reset]}, amount: {type: string}}}
      discriminator: {propertyName: op}
      examples: [{op: add, amount: 1}, {op: set, amount: one}, {op: reset}]
      x-refused: [{op: add, amount: one}]
    UndeclaredTag:
      oneOf: [{$ref: '#/components/schemas/Circle'}, {$ref: '#/components/schemas/Square'}]
      discriminator: {propertyName: '@type', mapping: {round: Circle}}
      examples: [{'@type': round, radius: 1}, {'@type': Square, side: 2}]
    NumberTagged:
      oneOf:
        - {type: object, required: [version], properties: {version: {const: 1}, text: {type: string}}}
        - {type: object, required: [version], properties: {version: {const: 2}, text: {type: array, items: {type: string}}}}
      discriminator: {propertyName: version}
      examples: [{version: 1, text: a}, {version: 2, text: [a]}]
    Circle: {type: object, required: [radius], properties: {radius: {type: number}}}
    Square: {type: object, required: [side], properties: {side: {type: number}}}

    # A parent that lists the children which extend it, with an enum for a tag.
    Event:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [opened, closed]}
        cause: {$ref: '#/components/schemas/Event'}
      oneOf: [{$ref: '#/components/schemas/Opened'}, {$ref: '#/components/schemas/Closed'}]
      discriminator: {propertyName: type, mapping: {opened: Opened, closed: Closed}}
      examples: [{type: opened, by: a, cause: {type: closed}}]
      x-refused: [{type: closed, cause: {type: opened, by: 1}}]
    Opened:
      allOf: [{$ref: '#/components/schemas/Event'}, {properties: {by: {type: string}}}]
    Closed:
      allOf: [{$ref: '#/components/schemas/Event'}]
    # A parent that one tag picks itself, with a tag that only replies have.
    Vehicle:
      type: object
      properties: {kind: {type: [string, 'null'], readOnly: true}, wheels: {type: integer}}
      discriminator: {propertyName: kind, mapping: {plain: Vehicle, truck: Truck}}
      examples: [{kind: plain, wheels: 2}, {kind: truck, wheels: 6, load: 1}]
      x-kept: [{wheels: 1}, {kind: null}]
      x-refused: [{kind: plain, wheels: two}]
    Truck:
      allOf: [{$ref: '#/components/schemas/Vehicle'}, {properties: {load: {type: integer}}}]
    Families:
      oneOf: [{$ref: '#/components/schemas/Animal'}, {$ref: '#/components/schemas/Vehicle'}, {type: string}]
      examples: [{kind: Dog, tricks: 1}, {kind: truck, load: 1}, a]

    # Mixtures.
    Twins:
      anyOf:
        - {type: string, maxLength: 1}
        - $ref: '#/components/schemas/Word'
        - {type: array, items: {type: string}}
        - {type: array, items: {$ref: '#/components/schemas/Word'}}
        - $ref: '#/components/schemas/Tree'
        - {}
      examples: [a, long, [a], [[]], 1]
    OrAnything:
      type: object
      properties: {value: {anyOf: [{type: string}, {}]}}
      examples: [{value: a}, {value: null}]
    Word: {type: string, minLength: 2}
    OwnBranch:
      anyOf: [{type: string}, {$ref: '#/components/schemas/OwnBranch'}]
      examples: [a]
    SharedFields:
      type: object
      required: [id]
      properties: {id: {type: integer}}
      oneOf: [{$ref: '#/components/schemas/Circle'}, {$ref: '#/components/schemas/Square'}]
      examples: [{id: 1, radius: 2.5}, {id: 2, side: 3}]
      x-kept: [{id: 3}]
    TwoChoices:
      allOf:
        - oneOf: [{$ref: '#/components/schemas/Circle'}, {$ref: '#/components/schemas/Square'}]
        - oneOf:
            - {type: object, required: [fill], properties: {fill: {type: string}}}
            - {type: object, required: [stroke], properties: {stroke: {type: integer}}}
      examples: [{radius: 1, fill: red}, {radius: 1, stroke: 2}, {side: 1, fill: red}, {side: 1, stroke: 2}]
    BothKeywords:
      oneOf: [{$ref: '#/components/schemas/Circle'}, {$ref: '#/components/schemas/Square'}]
      anyOf:
        - {required: [x], properties: {x: {type: integer}}}
        - {required: [y], properties: {y: {type: integer}}}
      examples: [{radius: 1, x: 1}, {side: 1, x: 1, y: 2}]
    AnyOfBoth:
      anyOf: [{$ref: '#/components/schemas/Circle'}, {$ref: '#/components/schemas/Square'}]
      examples: [{radius: 1}, {radius: 1, side: 2}]
    NestedChoices:
      oneOf:
        - anyOf: [{type: string}, {type: boolean}]
        - oneOf: [{type: integer}, {$ref: '#/components/schemas/Circle'}, {type: 'null'}]
      examples: [a, true, 1, {radius: 1}]
      x-kept: [[1], 1.5, null]
    EitherRequired:
      type: object
      properties: {email: {type: string}, phone: {type: string}}
      oneOf: [{required: [email]}, {required: [phone]}]
      examples: [{email: a}, {phone: b}]
      x-refused: [{email: 1}]
    Narrowed:
      allOf:
        - {type: object, properties: {size: {type: number, maximum: 9}, inner: {properties: {a: {type: string}}}}}
        - {required: [size], properties: {size: {type: integer, minimum: 1}, inner: {properties: {b: {type: integer}}}}}
      examples: [{size: 1, inner: {a: x, b: 1}}]
      x-refused: [{size: 1.5}, {}, {size: 1, inner: {a: 1}}, {size: 1, inner: {b: x}}]
      x-beyond-limits: [{size: 0}, {size: 10}]
    BesideReference:
      $ref: '#/components/schemas/Circle'
      properties: {label: {type: string}}
      examples: [{radius: 1, label: a}]
      x-refused: [{radius: 1, label: 1}, {label: a}]
    # The first branch reads each of these, and would lose the null or the last digit.
    LosingFirstBranch:
      anyOf:
        - {type: object, properties: {note: {type: string}, count: {type: number}}}
        - {type: object, properties: {note: {type: [string, 'null']}, count: {type: integer}}}
      examples: [{note: null}, {count: 9007199254740993}, {count: 0.5}]
    RequiredOnly:
      type: object
      required: [id]
      examples: [{id: 1}]
    RequiredButUndeclared:
      type: object
      required: [id]
      properties: {name: {type: string}}
      examples: [{id: 1, name: a}]
    TextOrMoment:
      oneOf: [{type: string, format: date-time}, {type: integer}, {type: array, items: {type: string, format: date}}]
      examples: ['2030-01-01T00:00:00+01:00', 1, ['2030-01-01']]
    KnownOrAnyText:
      anyOf: [{type: string, enum: [a, b]}, {type: string}]
      examples: [a]
      x-kept: [c]
    Constants:
      oneOf: [{const: low, title: Low}, {const: high, description: The most.}]
      examples: [low, high]

    # Recursion.
    Tree:
      type: array
      items: {$ref: '#/components/schemas/Tree'}
      examples: [[], [[], [[]]]]
      x-refused: [[[1]]]
    Folders:
      type: object
      additionalProperties: {$ref: '#/components/schemas/Folders'}
      examples: [{a: {b: {}}}]
      x-refused: [{a: {b: 1}}]
    Ping: {type: array, items: {$ref: '#/components/schemas/Pong'}, examples: [[{a: []}, null]]}
    Pong: {type: [object, 'null'], additionalProperties: {$ref: '#/components/schemas/Ping'}}
    Json:
      type: [string, number, boolean, array, object, 'null']
      items: {$ref: '#/components/schemas/Json'}
      additionalProperties: {$ref: '#/components/schemas/Json'}
      examples: [{a: [1, 1.5, x, true, null, {}]}]
    Chain:
      type: object
      required: [next]
      properties:
        next: {oneOf: [{$ref: '#/components/schemas/Chain'}, {type: 'null'}]}
        extended: {allOf: [{$ref: '#/components/schemas/Chain'}, {properties: {depth: {type: integer}}}]}
      additionalProperties: {$ref: '#/components/schemas/Chain'}
      examples: [{next: {next: null}, extended: {next: null}, side: {next: null}}]
      x-refused: [{next: {}}]
    Deep:
      type: object
      properties:
        grid:
          type: array
          items:
            type: [array, 'null']
            items:
              additionalProperties:
                type: array
                items: {additionalProperties: {type: array, items: {type: array, items: {type: [integer, 'null']}}}}
      examples: [{grid: [null, [{a: [{b: [[1, null]]}]}]]}]

    # Scalars, and schemas that say little.
    Booleans:
      type: object
      properties: {anything: true, nothing: false, list: {type: array, items: true}, empty: {}}
      examples: [{anything: null, list: [1, a], empty: {a: [null]}}, {anything: [1]}]
    Anything: true
    TypeLists:
      type: object
      properties:
        id: {type: [string, integer], maxLength: 3, minimum: 1}
        amount: {type: [integer, number]}
        flag: {type: [boolean, 'null']}
        one: {type: [string]}
        never: {type: 'null'}
        some: {type: [string, array], items: {type: string}}
      examples: [{id: '7', amount: 1.5, flag: null, one: a, never: null, some: a}, {id: 7, amount: 2, flag: false, some: [a]}]
      x-refused: [{flag: 1}, {one: 1}]
      x-beyond-limits: [{id: long}, {id: 0}]
    Enums:
      type: object
      properties:
        level: {type: integer, enum: [-1, 0, 1]}
        ratio: {type: number, enum: [0.5, 1]}
        sure: {type: boolean, enum: [true]}
        mixed: {enum: [a, 1, true, null, [1]]}
        twice: {type: string, enum: [a, a, A]}
        untyped: {enum: [x, y]}
        fixed: {const: {a: 1}}
        onlyNull: {enum: [null]}
      examples:
        - {level: -1, ratio: 0.5, sure: true, mixed: a, twice: A, untyped: y, fixed: {a: 1}}
        - {mixed: 1, ratio: 1}
        - {mixed: null}
        - {mixed: [1]}
      x-kept: [{level: 7, twice: b, mixed: z}]
      x-refused: [{level: high}]
    FarBounds:
      type: object
      properties:
        huge: {type: integer, minimum: -1.0e+40, maximum: 1.0e+40}
        half: {type: integer, minimum: 0.5, multipleOf: 0.5}
        tiny: {type: number, maximum: -1.0e-320}
        long: {type: string, maxLength: 18446744073709551615}
      examples: [{huge: -9223372036854775808, half: 1, tiny: -1, long: a}]
      x-beyond-limits: [{half: 0}, {tiny: 0}]
    Tuples:
      type: object
      properties:
        point: {type: array, prefixItems: [{type: number}, {type: number}], items: false}
        pair: {type: array, prefixItems: [{type: string}, {type: integer}]}
      examples: [{point: [1.5, 2], pair: [a, 1]}]
      x-refused: [{point: [a, 1]}]
    TypedOthers:
      type: object
      properties: {name: {type: string}}
      additionalProperties: {type: integer, maximum: 5}
      examples: [{name: a, b: 1}]
      x-refused: [{b: x}]
      x-beyond-limits: [{b: 6}]
    Empty:
      type: object
      additionalProperties: false
      examples: [{}]
      x-beyond-limits: [{a: 1}]
    Patterned:
      type: object
      properties: {name: {type: string}}
      patternProperties: {'^x-': {type: integer}}
      additionalProperties: false
      examples: [{name: a, x-size: 1}]

    # References to any place.
    Pointers:
      type: object
      $defs:
        a/b~c d: {type: object, properties: {deep: {type: boolean}}}
        anchored: {$anchor: anchored, type: integer}
      properties:
        property: {$ref: '#/components/schemas/Circle/properties/radius'}
        escaped: {$ref: '#/components/schemas/Pointers/$defs/a~1b~0c%20d'}
        anchor: {$ref: '#anchored'}
        branch: {$ref: '#/components/schemas/InlineTagged/oneOf/0'}
        parameter: {$ref: '#/components/parameters/Shelf/schema'}
        body: {$ref: '#/paths/~1animal/put/responses/200/content/application~1json/schema'}
        file: {$ref: parts/address.yaml}
        inFile: {$ref: 'parts/address.yaml#/$defs/Circle'}
      examples:
        - property: 1.5
          escaped: {deep: true}
          anchor: 1
          branch: {op: add}
          parameter: 9
          body: {pens: {}}
          file: {street: a, area: {metres: 2}, back: {side: 1}}
          inFile: {metres: 1}
      x-refused: [{escaped: {deep: 1}}, {anchor: a}, {file: {back: {}}}, {inFile: {radius: 1}}, {body: {pens: 1}}]
      x-beyond-limits: [{parameter: 10}]

    Limited:
      type: object
      maxProperties: 6
      properties:
        name: {type: string, minLength: 2, maxLength: 3}
        code: {type: string, pattern: '^\p{Lu}\d"\\$'}
        angle: {type: number, exclusiveMinimum: -3.14159, maximum: 3.141592653589793}
        price: {type: number, multipleOf: 0.01, minimum: 1.0e-300, maximum: 1.7976931348623157e+308}
        even: {type: integer, multipleOf: 2, exclusiveMaximum: 10}
        odd key: {type: array, maxItems: 2, uniqueItems: true, items: {type: string, minLength: 1}}
        byName: {type: object, minProperties: 1, additionalProperties: {$ref: '#/components/schemas/Limited'}}
        guests: {type: array, items: {$ref: '#/components/schemas/Animal'}}
        either: {oneOf: [{type: string, maxLength: 1}, {type: array, minItems: 1, items: {type: integer}}]}
      examples: [{name: 🙂🙂🙂, code: 'É1"\', angle: 3.141592653589793, price: 0.07, even: 8, odd key: [a, b]}]
      x-beyond-limits:
        - {name: a}
        - {code: 'e1"\'}
        - {angle: -3.14159}
        - {price: 0.075}
        - {even: 7}
        - {even: 10}
        - {odd key: [a, a]}
        - {byName: {}}
        - {either: ab}
        - {either: []}
        - {a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1}
