overlay: 1.0.0
info:
  title: Bodies that are declared with the wrong media type, with no schema, or where there is none
  version: '1'
actions:
  - description: "`examples` slipped in among the media types."
    target: $.paths['/vocalize/2/campaigns'].post.requestBody.content.examples
    remove: true

  - description: "`examples` slipped in among the media types."
    target: $.paths['/vocalize/2/campaigns/{campaignId}/settings'].patch.requestBody.content.examples
    remove: true

  - description: "`examples` slipped in among the media types."
    target: $.paths['/vocalize/2/scores'].put.requestBody.content.examples
    remove: true

  - description: "A media type with no schema and no example: there is nothing to read."
    target: $.paths['/provisioning/1/applications'].post.responses['201'].content
    remove: true

  - description: A 204 has no body.
    target: $.paths['/provisioning/1/applications/{applicationId}'].put.responses['204'].content
    remove: true

  - description: "A media type with no schema and no example: there is nothing to read."
    target: $.paths['/provisioning/1/applications/{applicationId}'].delete.responses['200'].content
    remove: true

  - description: "A media type with no schema and no example: there is nothing to read."
    target: $.paths['/provisioning/1/entities'].post.responses['201'].content
    remove: true

  - description: A 204 has no body.
    target: $.paths['/provisioning/1/entities/{entityId}'].put.responses['204'].content
    remove: true

  - description: "A media type with no schema and no example: there is nothing to read."
    target: $.paths['/provisioning/1/entities/{entityId}'].delete.responses['200'].content
    remove: true

  - description: "A media type with no schema and no example: there is nothing to read."
    target: $.paths['/provisioning/1/associations'].post.responses['201'].content
    remove: true

  - description: A 204 has no body.
    target: $.paths['/provisioning/1/associations'].delete.responses['204'].content
    remove: true

  - description: A 204 has no body.
    target: $.paths['/email/1/domains/{domainName}'].delete.responses['204'].content
    remove: true

  - description: A 204 has no body.
    target: $.paths['/email/1/ip-management/pools/{poolId}/ips'].post.responses['204'].content
    remove: true

  - description: A 204 has no body.
    target: $.paths['/email/1/ip-management/pools/{poolId}/ips/{ipId}'].delete.responses['204'].content
    remove: true

  - description: A 204 has no body.
    target: $.paths['/email/1/templates/{templateId}'].delete.responses['204'].content
    remove: true

  - description: A 204 has no body.
    target: $.paths['/email/1/templates/{templateId}/attachments/{attachmentId}'].delete.responses['204'].content
    remove: true

  - description: "A media type with no schema and no example: there is nothing to read."
    target: $.paths['/peopleevents/1/export/{requestId}'].delete.responses['202'].content
    remove: true

  - description: "The reply is an empty object: there is nothing to read."
    target: $.paths['/signals/1/trusted-msisdns'].post.responses['200'].content
    remove: true

  - description: "The reply is an empty object: there is nothing to read."
    target: $.paths['/signals/1/trusted-msisdns'].delete.responses['200'].content
    remove: true

  - description: The string is a placeholder. An empty reply to a deletion must not fail as bad JSON.
    target: $.paths['/people/2/tags/{name}'].delete.responses['200'].content
    remove: true

  - description: The string is a placeholder. An empty reply to a deletion must not fail as bad JSON.
    target: $.paths['/people/2/tags/{name}/persons'].delete.responses['200'].content
    remove: true

  - description: The string is a placeholder. An empty reply to a deletion must not fail as bad JSON.
    target: $.paths['/people/2/customAttributes/{name}'].delete.responses['200'].content
    remove: true

  - description: The redirect's own description says that it has no body.
    target: $.paths['/camara/number-verification/v0/authorize'].get.responses['302'].content
    remove: true

  - description: A recording is bytes, not an object.
    target: $.components.schemas['b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.StreamingResponseBody']
    update: {type: string, format: binary}

  - description: The export is a file, not Base64 text.
    target: $.paths['/saas/1/{resourceType}/{resourceId}/export'].get.responses['200'].content['application/octet-stream'].schema
    update: {format: binary}

  - description: No schema is given. The example shows the list's items.
    target: $.paths['/people/3/lists/{listName}/items'].get.responses['200'].content['application/json']
    update: {schema: {type: array, items: {type: object, additionalProperties: true}}}

  - description: No schema is given. The example shows the list's items.
    target: $.paths['/people/3/lists/{listName}/items'].post.responses['200'].content['application/json']
    update: {schema: {type: array, items: {type: object, additionalProperties: true}}}

  - description: No schema is given. The example shows the list's items.
    target: $.paths['/people/3/lists/{listName}/items'].delete.responses['200'].content['application/json']
    update: {schema: {type: array, items: {type: object, additionalProperties: true}}}

  - description: No schema is given. The example shows the list's items.
    target: $.paths['/people/3/lists/{listName}/items/{itemId}'].patch.responses['200'].content['application/json']
    update: {schema: {type: array, items: {type: object, additionalProperties: true}}}

  - description: No schema is given. The example shows the list's items.
    target: $.paths['/people/3/lists/{listName}'].put.responses['200'].content['application/json']
    update: {schema: {type: array, items: {type: object, additionalProperties: true}}}

  - description: No schema is given. The example shows the list's items.
    target: $.paths['/people/3/lists/{listName}'].patch.responses['200'].content['application/json']
    update: {schema: {type: array, items: {type: object, additionalProperties: true}}}

  - description: No schema is given. The example shows the list's items.
    target: $.paths['/people/2/persons/{personId}/lists/{listName}/items'].get.responses['200'].content['application/json']
    update: {schema: {type: array, items: {type: object, additionalProperties: true}}}

  - description: No schema is given. The example shows the list's items.
    target: $.paths['/people/2/persons/{personId}/lists/{listName}/items'].post.responses['200'].content['application/json']
    update: {schema: {type: array, items: {type: object, additionalProperties: true}}}

  - description: No schema is given. The example shows the list's items.
    target: $.paths['/people/2/persons/{personId}/lists/{listName}/items'].delete.responses['200'].content['application/json']
    update: {schema: {type: array, items: {type: object, additionalProperties: true}}}

  - description: No schema is given. The example shows the list's items.
    target: $.paths['/people/2/persons/{personId}/lists/{listName}/items/{itemId}'].put.responses['200'].content['application/json']
    update: {schema: {type: array, items: {type: object, additionalProperties: true}}}

  - description: No schema is given. The example shows the list's items.
    target: $.paths['/people/2/persons/{personId}/lists/{listName}/items/{itemId}'].patch.responses['200'].content['application/json']
    update: {schema: {type: array, items: {type: object, additionalProperties: true}}}

  - description: No schema is given. The example shows the list's items.
    target: $.paths['/people/2/persons/{personId}/lists/{listName}'].put.responses['200'].content['application/json']
    update: {schema: {type: array, items: {type: object, additionalProperties: true}}}

  - description: No schema is given. The example shows the list's items.
    target: $.paths['/people/2/persons/{personId}/lists/{listName}'].patch.responses['200'].content['application/json']
    update: {schema: {type: array, items: {type: object, additionalProperties: true}}}

  - description: No schema is given. The example shows the one item.
    target: $.paths['/people/3/lists/{listName}/items/{itemId}'].put.responses['200'].content['application/json']
    update: {schema: {type: object, additionalProperties: true}}

  - description: The profile reshapes a reply that is a list, which the method's docs must say.
    target: $.paths['/people/3/lists/{listName}/items/{itemId}'].put
    update:
      description: >-
        Replaces one item of a person's list. The reply is that item or, where the service sends the
        whole list, a map that has the list under `items`.

  - description: No schema is given. The example shows each list's items under its name.
    target: $.paths['/people/3/lists'].get.responses['200'].content['application/json']
    update:
      schema:
        type: object
        additionalProperties: {type: array, items: {type: object, additionalProperties: true}}

  - description: No schema is given. The example shows each list's items under its name.
    target: $.paths['/people/2/persons/{personId}/lists'].get.responses['200'].content['application/json']
    update:
      schema:
        type: object
        additionalProperties: {type: array, items: {type: object, additionalProperties: true}}
