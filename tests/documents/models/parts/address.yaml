type: object
properties:
  street: {type: string}
  area: {$ref: '#/$defs/Circle'}
  back: {$ref: '../shapes.yaml#/components/schemas/Square'}
$defs:
  # Not the main document's Circle.
  Circle: {type: object, required: [metres], properties: {metres: {type: integer}}}
