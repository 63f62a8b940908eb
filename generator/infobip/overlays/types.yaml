overlay: 1.0.0
info:
  title: Values that are declared with the wrong type
  version: '1'
actions:
  - description: A message id is text.
    target: $.components.schemas['49bee00604d221bf98890cc8ca36403a588d28255383650998e0c4df2f9a5b4f.WebhookTrackingPayload'].properties.messageId
    update: {type: string}

  - description: A scenario's key is hexadecimal text.
    target: $.components.schemas['9ac20aaa973a4193ff0ca88a25f8778624dcef15967a470e5d05a9222eb15517.Scenario'].properties.key
    update: {type: string}

  - description: Text has no integer format.
    target: $.components.schemas['9ac20aaa973a4193ff0ca88a25f8778624dcef15967a470e5d05a9222eb15517.Scenario'].properties.key.format
    remove: true

  - description: The category and subcategory are enums that may be missing, not always null.
    target: $.components.schemas['b3ed157de85ce51bb7c17933fb84ff4b3e9bcb9fb8576a5ae189b97589d5bd1c.EventDefinitionResource'].properties[?@.type=='null'].type
    remove: true

  - description: Metadata is an object of keys and values.
    target: $.paths['/ccaas/1/conversations/{conversationId}/metadata'].get.responses['200'].content[?@.schema.type=='string'].schema
    update: {type: object, additionalProperties: true}

  - description: A count of minutes, with a numeric range, is an integer.
    target: $.paths['/email/1/content'].post.parameters[?@.name=='X-Validity-Period-Minutes'].schema
    update: {type: integer}

  - description: An endpoint is an object that names its kind.
    target: |-
      $.components[?@['2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.Endpoint']][
        '2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.CallRecording',
        '6a67def771061fe877b7bafa26c22e83ef5c7b44e2a298a70b54e0ed657fe102.CallRecording'
      ].properties.endpoint
    update: {$ref: '#/components/schemas/2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.Endpoint'}
  - description: Drops the declaration that the action above replaces.
    target: |-
      $.components[?@['2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.Endpoint']][
        '2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.CallRecording',
        '6a67def771061fe877b7bafa26c22e83ef5c7b44e2a298a70b54e0ed657fe102.CallRecording'
      ].properties.endpoint.type
    remove: true

  - description: An endpoint is an object that names its kind.
    target: $.components[?@['287f18f04e9f129a7bc94ed3ae48e2480e2673b8fdf041ab5125fde9674634b8.Endpoint']]['6ee61eb40f9e4619d309dfe8df9b479488b43bcde7df95f6a044b2e14abf591e.CallRecording'].properties.endpoint
    update: {$ref: '#/components/schemas/287f18f04e9f129a7bc94ed3ae48e2480e2673b8fdf041ab5125fde9674634b8.Endpoint'}
  - description: Drops the declaration that the action above replaces.
    target: $.components[?@['287f18f04e9f129a7bc94ed3ae48e2480e2673b8fdf041ab5125fde9674634b8.Endpoint']]['6ee61eb40f9e4619d309dfe8df9b479488b43bcde7df95f6a044b2e14abf591e.CallRecording'].properties.endpoint.type
    remove: true

  - description: The body of the call is given as text or as a JSON object.
    target: $.components.schemas['13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.CallApiOptions'].properties.body
    update:
      title: CallApiBody
      oneOf: [{type: string}, {type: object, additionalProperties: true}]
  - description: Drops the declaration that the action above replaces.
    target: $.components.schemas['13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.CallApiOptions'].properties.body.type
    remove: true

  - description: A note with attachments has an object for content.
    target: $.components.schemas['e89661b226e518f36a162935afcdf1132c95b0e63e9c86c5ef5f31c5a8d865a2.NoteApiResponse'].properties.content
    update:
      title: NoteBody
      oneOf:
        - {type: string}
        - title: NoteWithAttachments
          type: object
          properties:
            text: {type: string}
            attachments:
              type: array
              items:
                title: NoteAttachment
                type: object
                properties:
                  id: {type: string}
                  fileName: {type: string}
                  fileExtension: {type: string}
                  contentType: {type: string}
                  fileSize: {type: integer}
                  publicLink: {type: string}
  - description: Drops the declaration that the action above replaces.
    target: $.components.schemas['e89661b226e518f36a162935afcdf1132c95b0e63e9c86c5ef5f31c5a8d865a2.NoteApiResponse'].properties.content.type
    remove: true

  - description: Razorpay payments carry keys and values, where PayU payments carry a list.
    target: $.components.schemas['0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.PaymentNotification'].properties.callbackData
    update:
      title: PaymentCallbackData
      oneOf:
        - {type: array, items: {type: string}}
        - {type: object, additionalProperties: {type: string}}
        - {type: string}
  - description: Drops the declaration that the action above replaces.
    target: $.components.schemas['0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.PaymentNotification'].properties.callbackData['type','items','minItems']
    remove: true

  - description: Makes way for the action below.
    target: $.components.schemas['c33580c9fc909cbe636f10f5fddd71adf658d961011f6b0e7df8bbb45e9ab4cb.QueryResultResponse'].properties.niAttributes.type
    remove: true

  - description: The example of a refused query has the text "null" in place of the attributes.
    target: $.components.schemas['c33580c9fc909cbe636f10f5fddd71adf658d961011f6b0e7df8bbb45e9ab4cb.QueryResultResponse'].properties.niAttributes
    update: {type: [object, string]}

  - description: The codes are numbers on the wire.
    target: $.components.schemas['41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.ErrorCodeV3']
    update: {type: integer}
  - description: Drops the declaration that the action above replaces.
    target: $.components.schemas['41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.ErrorCodeV3'].enum
    remove: true

  - description: The branches and loops of an IVR script hold scripts, not just any JSON.
    target: |-
      $.components.schemas[
        '13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.AnsweringMachineDetection',
        '13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.CaseObject',
        '13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.ForEach',
        '13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.IfThenElse',
        '13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.RepeatWhile',
        '13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.WhileDo'
      ].properties[?@.items.type=='object']
    update: {$ref: '#/components/schemas/13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.Script'}
  - description: Drops the declaration that the action above replaces.
    target: |-
      $.components.schemas[
        '13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.AnsweringMachineDetection',
        '13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.CaseObject',
        '13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.ForEach',
        '13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.IfThenElse',
        '13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.RepeatWhile',
        '13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.WhileDo'
      ].properties[?@.items.type=='object']['type','items']
    remove: true

  - description: Each other key of a switch is a value to match, and holds a script too.
    target: $.components.schemas['13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.CaseObject']
    update:
      additionalProperties: {$ref: '#/components/schemas/13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.Script'}

  - description: The days are the keys of a week, not the values of a day.
    target: $.components.schemas['25bc6165974db08bf3072efbf58365d643c5a11027c569c8010b72d1e1d5233f.DailyWorkingHoursApiModel'].enum
    remove: true

  - description: A week maps each day, from MONDAY to SUNDAY, to its hours.
    target: $.components.schemas['25bc6165974db08bf3072efbf58365d643c5a11027c569c8010b72d1e1d5233f.WorkingHoursApiRequest'].properties.workWeek
    update:
      type: object
      additionalProperties: {$ref: '#/components/schemas/25bc6165974db08bf3072efbf58365d643c5a11027c569c8010b72d1e1d5233f.DailyWorkingHoursApiModel'}
  - description: Drops the declaration that the action above replaces.
    target: $.components.schemas['25bc6165974db08bf3072efbf58365d643c5a11027c569c8010b72d1e1d5233f.WorkingHoursApiRequest'].properties.workWeek['$ref']
    remove: true

  - description: A week maps each day, from MONDAY to SUNDAY, to its hours.
    target: $.components[?@['25bc6165974db08bf3072efbf58365d643c5a11027c569c8010b72d1e1d5233f.DailyWorkingHoursApiModel']]['25bc6165974db08bf3072efbf58365d643c5a11027c569c8010b72d1e1d5233f.WorkingHoursApiResponse'].properties.workWeek
    update:
      additionalProperties: {$ref: '#/components/schemas/25bc6165974db08bf3072efbf58365d643c5a11027c569c8010b72d1e1d5233f.DailyWorkingHoursApiModel'}
  - description: Drops the declaration that the action above replaces.
    target: $.components[?@['25bc6165974db08bf3072efbf58365d643c5a11027c569c8010b72d1e1d5233f.DailyWorkingHoursApiModel']]['25bc6165974db08bf3072efbf58365d643c5a11027c569c8010b72d1e1d5233f.WorkingHoursApiResponse'].properties.workWeek['enum','properties']
    remove: true

  - description: The two required details are a currency and an amount, not objects.
    target: $.components.schemas['d787c8758e54290e2bc82a005b86f9050517ec4ab2e17f0a4cc0942f51132c33.ConversionEventModel'].properties.details
    update: {properties: {currency: {type: string}, value: {type: number}}}
  - description: Drops the declaration that the action above replaces.
    target: $.components.schemas['d787c8758e54290e2bc82a005b86f9050517ec4ab2e17f0a4cc0942f51132c33.ConversionEventModel'].properties.details.additionalProperties
    remove: true

  - description: This is the shape of another class called Contact. The action below gives the right one.
    target: $.components.schemas['781c309206ee4e50226d2695a75a47d5a1a01fb64cb954c3d350b69d70b039a2.Contact']['properties','required']
    remove: true

  - description: A WhatsApp contact card, as the example of a test message shows it.
    target: $.components.schemas['781c309206ee4e50226d2695a75a47d5a1a01fb64cb954c3d350b69d70b039a2.Contact']
    update:
      properties:
        addresses:
          type: array
          items:
            title: ContactAddress
            type: object
            properties:
              street: {type: string}
              city: {type: string}
              state: {type: string}
              zip: {type: string}
              country: {type: string}
              countryCode: {type: string}
              type: {type: string}
        birthday: {type: string}
        emails:
          type: array
          items:
            title: ContactEmail
            type: object
            properties: {email: {type: string}, type: {type: string}}
        name:
          title: ContactName
          type: object
          properties:
            firstName: {type: string}
            lastName: {type: string}
            middleName: {type: string}
            nameSuffix: {type: string}
            namePrefix: {type: string}
            formattedName: {type: string}
        organisation:
          title: ContactOrganisation
          type: object
          properties: {company: {type: string}, department: {type: string}, title: {type: string}}
        phones:
          type: array
          items:
            title: ContactPhone
            type: object
            properties: {phone: {type: string}, type: {type: string}, waId: {type: string}}
        urls:
          type: array
          items:
            title: ContactUrl
            type: object
            properties: {url: {type: string}, type: {type: string}}

  - description: The elements are queues, as the example shows them.
    target: $.components.schemas['b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.PageResponse'].properties.elements.items
    update:
      title: TransferQueue
      properties:
        queueId: {type: string}
        queueName: {type: string}
        active: {type: boolean}
        autoAssignmentEnabled: {type: boolean}

  - description: The reply is the stored tag, not the request.
    target: $.paths['/ccaas/1/tags'].post.responses['200'].content[?@.schema['$ref']=='#/components/schemas/e89661b226e518f36a162935afcdf1132c95b0e63e9c86c5ef5f31c5a8d865a2.CreateTagApiRequest' && $.components.schemas['e89661b226e518f36a162935afcdf1132c95b0e63e9c86c5ef5f31c5a8d865a2.TagApiResponse']].schema
    update: {$ref: '#/components/schemas/e89661b226e518f36a162935afcdf1132c95b0e63e9c86c5ef5f31c5a8d865a2.TagApiResponse'}

  - description: The order is an object in the example of every reply that has it, not text.
    target: $.components.schemas['9620629c173fbd1e947e2693ffe57e0c353c3961ef0ef2018c058c14e6f698ab.Pagination'].properties.orderBy.type
    remove: true

  - description: This key makes the Authorization header of number masking, so it is a secret.
    target: |-
      $.components.schemas[
        '56fc13d85fd8c7d40ac0157103bb5ccebc0bb2862850603cc2c5a808276f4742.CredentialsBody',
        '56fc13d85fd8c7d40ac0157103bb5ccebc0bb2862850603cc2c5a808276f4742.CredentialsResponse'
      ].properties.key
    update: {format: password}

  - description: These are dates by their descriptions and examples. The length says so and keeps the fields' type.
    target: $.components.schemas['25bc6165974db08bf3072efbf58365d643c5a11027c569c8010b72d1e1d5233f.HolidaysApiModel'].properties['startDate', 'endDate']
    update: {maxLength: 10}

  - description: A birthday is a date by its description and examples. The length says so and keeps the field's type.
    target: $.components.schemas['0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.Contact'].properties.birthday
    update: {maxLength: 10}

  - description: Drops the declarations that the action below replaces.
    target: $.components.schemas['61cea6785aa06882a92b0d6cc8c922ce1d44b92bfbdfd6cde0df0f73fb2499d6.WebhookPayload'].properties['attachment', 'attachmentInfo'].*
    remove: true
  - description: The attachments of an inbound email are files, and a list says what each one is.
    target: $.components.schemas['61cea6785aa06882a92b0d6cc8c922ce1d44b92bfbdfd6cde0df0f73fb2499d6.WebhookPayload'].properties
    update:
      attachment:
        description: The attached files, in the order of their parts `attachment1`, `attachment2` and so on.
        type: array
        items: {type: string, format: binary}
      attachmentInfo:
        description: What the email says of each attached file.
        type: array
        items:
          type: object
          required: [contentId, contentType, filename, name]
          properties:
            name: {type: string, description: 'The part that has the file, such as `attachment1`.'}
            contentType: {type: string, description: The file's media type.}
            filename: {type: string, description: The name that the sender gave to the file.}
            contentId: {type: string, description: The id by which the email's HTML refers to the file.}

  - description: &base64 Only its description says that it is bytes in Base64.
    target: $.components.schemas['34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.SendMimeRequestSchema'].properties.mimeMessage
    update: {format: byte}
  - description: *base64
    target: $.components.schemas['39bb6975d36d214ea076d974c69ec0b82edda805f4c6bf36a3f6f7d154c98fa0.Base64EncodedFile'].properties.data
    update: {format: byte}
  - description: *base64
    target: $.components.schemas['faad2f34157fead7bc36bdf18ea6d8be6674c0ceb93de05135894a2bf0f2aa1b.MmsAdvancedMessageSegmentBinary'].properties.contentBase64
    update: {format: byte}
  - description: *base64
    target: $.components.schemas['4f883ab7a2c1db442b6865996e0e9f08b46ee1927d7a2c7d45b090008604a1ec.IosPushNotificationConfig'].properties.apnsCertificateFileContent
    update: {format: byte}
