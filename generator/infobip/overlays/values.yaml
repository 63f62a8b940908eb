overlay: 1.0.0
info:
  title: Enum values and variants that are missing or misspelt
  version: '1'
actions:
  - description: Later revisions identify a person on KakaoTalk too.
    target: $.components.schemas['67ea2a2f468d202db25df7b2d86e54c3628a74b47c8fd9cf8429d0e9a038dd27.PersonUniqueFieldType'].enum
    update: [KAKAO_TALK]

  - description: A verification that fails reports this.
    target: $.components.schemas['aaab91bc67ad6fdd15298ef61b480f76a93a7cae8c7684c83b1e909cda7f154f.ResultResponse'].properties.result[?@[0] && !@[?@=='ERROR']]
    update: ERROR

  - description: An example answers a post on this channel.
    target: $.components.schemas['e89661b226e518f36a162935afcdf1132c95b0e63e9c86c5ef5f31c5a8d865a2.CreateMessageApiRequest'].properties.channel[?@[0] && !@[?@=='FACEBOOK_POST']]
    update: FACEBOOK_POST

  - description: An example answers a post on this channel.
    target: $.components.schemas['e89661b226e518f36a162935afcdf1132c95b0e63e9c86c5ef5f31c5a8d865a2.CreateMessageApiRequest'].properties.channel[?@[0] && !@[?@=='INSTAGRAM_POST']]
    update: INSTAGRAM_POST

  - description: This kind of brand has a schema and a tag, but is not listed.
    target: $.components.schemas['2700ea5ecfd0574f21019319e90eb63416ede8263eab67e466c718c51cd1a77a.BrandType'][?@[0] && !@[?@=='TOLL_FREE_NUMBER']]
    update: TOLL_FREE_NUMBER

  - description: A deletion answers with this.
    target: $.components.schemas['b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.Status'][?@[0] && !@[?@=='DELETED']]
    update: DELETED

  - description: Makes way for the action below.
    target: $.components.schemas['c4fb96364cd87b1d1d15720880c5153ef26f58342e4ec03b9d5896f2251f17ae.MatchResult'].enum
    remove: true

  - description: The results are in lower case on the wire.
    target: $.components.schemas['c4fb96364cd87b1d1d15720880c5153ef26f58342e4ec03b9d5896f2251f17ae.MatchResult']
    update: {enum: ['true', 'false', not_available]}

  - description: A recording is audio or video, but is declared with the formats of images.
    target: $.components[?@['2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.FileFormat']]['6a67def771061fe877b7bafa26c22e83ef5c7b44e2a298a70b54e0ed657fe102.RecordingFile'].properties.fileFormat
    update: {$ref: '#/components/schemas/2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.FileFormat'}

  - description: A call link can lead to Viber, which has a tag and an example but no schema.
    target: $.components[?@['2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.Destination']]
    update:
      2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.ViberDestination:
        description: A call to a Viber user.
        allOf:
          - {$ref: '#/components/schemas/2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.Destination'}
          - type: object
            properties: {phoneNumber: {type: string}, from: {type: string}}
            required: [phoneNumber]

  - description: Gives the schema above its tag.
    target: $.components.schemas['2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.Destination'].discriminator.mapping
    update:
      VIBER: '#/components/schemas/2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.ViberDestination'

  - description: This kind of inbound message has an example but no schema.
    target: $.components[?@['f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent']]
    update:
      f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundPaymentAcknowledgementContent:
        description: A user says that they have paid.
        allOf:
          - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent'}
          - type: object
            properties:
              paymentAcknowledgementType: {type: string}
              timestamp: {type: string, format: date-time}
              paymentId: {type: string}
              referenceId: {type: string}

  - description: Gives the schema above its tag.
    target: $.components.schemas['f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent'].discriminator.mapping
    update:
      INTERACTIVE_PAYMENT_ACKNOWLEDGEMENT: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundPaymentAcknowledgementContent'

  - description: Lists the tag above.
    target: $.components.schemas['f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContentType'][?@[0] && !@[?@=='INTERACTIVE_PAYMENT_ACKNOWLEDGEMENT']]
    update: INTERACTIVE_PAYMENT_ACKNOWLEDGEMENT

  - description: An identifier in a JSON body is not URL-encoded.
    target: $.components.schemas[?@.properties.identifier.description && search(@.properties.identifier.description, 'URL-encode')].properties.identifier
    update: {description: "The person's identifier as it is stored, of the kind that `type` names."}
