overlay: 1.0.0
info:
  title: Inputs that are declared as optional, and that the call means nothing without
  version: '1'
actions:
  # spec/openapi.yaml shares these two with the GET, which does not need them.
  - description: A call that changes a person gets its own `identifier`.
    target: $.paths.*['put','patch','delete'].parameters[?@['$ref']=='#/components/parameters/Identifier']
    copy: $.components.parameters.Identifier
  - description: And its own `type`.
    target: $.paths.*['put','patch','delete'].parameters[?@['$ref']=='#/components/parameters/IdentifierType']
    copy: $.components.parameters.IdentifierType
  - description: Drops the references that the actions above replace.
    target: $.paths.*['put','patch','delete'].parameters[?@.name=='identifier' || @.name=='type']['$ref']
    remove: true

  - description: &person It is about one person, whom these two name.
    target: $.paths['/people/2/persons'].put.parameters[?@.name=='identifier' || @.name=='type']
    update: {required: true}
  - description: *person
    target: $.paths['/people/2/persons'].delete.parameters[?@.name=='identifier' || @.name=='type']
    update: {required: true}
  - description: *person
    target: $.paths['/people/2/persons'].patch.parameters[?@.name=='identifier' || @.name=='type']
    update: {required: true}
  - description: *person
    target: $.paths['/people/2/persons/contactInformation'].put.parameters[?@.name=='identifier' || @.name=='type']
    update: {required: true}
  - description: *person
    target: $.paths['/people/2/persons/contactInformation'].delete.parameters[?@.name=='identifier' || @.name=='type']
    update: {required: true}
  - description: *person
    target: $.paths['/people/2/persons/contactInformation'].patch.parameters[?@.name=='identifier' || @.name=='type']
    update: {required: true}
  - description: *person
    target: $.paths['/people/2/customAttributes/{name}/append'].post.parameters[?@.name=='identifier' || @.name=='type']
    update: {required: true}

  - description: It sends this text, which its successor requires.
    target: $.paths['/sms/1/text/query'].get.parameters[?@.name=='text']
    update: {required: true}

  # A body stays optional where it holds only options, as in resending a PIN or hanging up.
  - description: &body The body is what it creates, changes, sends or checks.
    target: $.paths['/2fa/2/applications'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/2fa/2/applications/{appId}'].put.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/2fa/2/applications/{appId}/messages'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/2fa/2/applications/{appId}/messages/{msgId}'].put.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/2fa/2/applications/{appId}/email/messages'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/2fa/2/applications/{appId}/email/messages/{msgId}'].put.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/2fa/2/pin'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/2fa/2/pin/voice'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/2fa/2/pin/email'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/2fa/2/pin/{pinId}/verify'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/auth/1/oauth2/token'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/saas/1/{resourceType}/import'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/email/1/content'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/email/3/send'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/email/4/mime'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/email/2/validation'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/email/1/templates'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/email/1/templates/{templateId}'].put.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/email/1/templates/{templateId}'].patch.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/email/1/templates/{templateId}/attachments'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/knowledge-base/1/attachments'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/messages-api/1/messages/validate'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/number/1/notify'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/number/1/query'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/number-registration/1/documents'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/persons'].put.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/persons'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/persons'].patch.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/persons/contactInformation'].put.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/persons/contactInformation'].delete.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/persons/contactInformation'].patch.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/persons/batch'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/persons/batch'].delete.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/persons/batch'].patch.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/companies'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/companies'].patch.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/companies/batch'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/companies/batch'].delete.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/companies/batch'].patch.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/companies/persons'].delete.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/companies/persons'].patch.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/tags'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/tags/{name}/persons'].delete.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/tags/{name}/persons'].patch.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/customAttributes'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/2/customAttributes/{name}/append'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/people/3/events'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/resources/1/documents'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/calls/1/files'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/voice/ivr/1/uploads'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/call-link/1/images/upload/{type}'].post.requestBody
    update: {required: true}
  - description: *body
    target: $.paths['/zalo/1/sender/{sender}/media'].post.requestBody
    update: {required: true}
