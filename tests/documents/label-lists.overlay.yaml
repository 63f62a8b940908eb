# Adds operations that the profile does not name, and whose body is a bare list.
overlay: 1.0.0
info: {title: A bare list, version: '1'}
actions:
  - target: $.paths
    update:
      /labels/{group}:
        post:
          operationId: add-labels
          tags: [messenger]
          parameters:
            - {name: group, in: path, required: true, schema: {type: string}}
          requestBody:
            required: true
            content:
              application/json:
                schema: {type: array, maxItems: 2, items: {type: string, maxLength: 3}}
          responses:
            '204': {description: Added.}
        delete:
          operationId: remove-labels
          tags: [messenger]
          parameters:
            - {name: group, in: path, required: true, schema: {type: string}}
            - {name: scopes, in: query, required: true, schema: {type: array, items: {type: string}}}
          requestBody:
            required: true
            content: {application/json: {schema: {type: array, maxItems: 2, items: {type: string}}}}
          responses:
            '200':
              description: Removed.
              content: {application/json: {schema: {properties: {message: {type: string}}}}}
