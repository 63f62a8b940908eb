overlay: 1.0.0
info:
  title: Fields that are misspelt or missing
  version: '1'
actions:
  - description: The field is called audioSourceType on the wire.
    target: |-
      $.components.schemas[
        'b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.FileOrTtsAudioSourceWithRepeatIntervalApiModel',
        'b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.OptionWithFileOrTtsAudioSourceApiModel',
        'b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.OptionWithPeriodicCollectApiModel'
      ].properties
    update:
      audioSourceType: {$ref: '#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.AudioSourceTypeApiModel'}

  - description: A label stands in place of the name.
    target: |-
      $.components.schemas[
        'b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.FileOrTtsAudioSourceWithRepeatIntervalApiModel',
        'b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.OptionWithFileOrTtsAudioSourceApiModel',
        'b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.OptionWithPeriodicCollectApiModel'
      ].properties['Audio source type']
    remove: true

  - description: The field is in lower case on the wire.
    target: $.components.schemas['b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.StatusResponse'].properties
    update:
      status: {$ref: '#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.Status'}
  - description: Drops the declaration that the action above replaces.
    target: $.components.schemas['b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.StatusResponse'].properties.Status
    remove: true

  - description: An inbound message may tell of a change in its sender's identity.
    target: $.components[?@['0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.Identity']]['0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.InboundMessageData'].allOf[1].properties
    update:
      identity: {$ref: '#/components/schemas/0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.Identity'}

  - description: The example asks whether to record the call.
    target: $.components.schemas['13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.IvrMessage'].properties
    update: {record: {type: boolean}}

  - description: A stored holiday names its working hours.
    target: $.components.schemas['25bc6165974db08bf3072efbf58365d643c5a11027c569c8010b72d1e1d5233f.HolidaysApiModel'].properties
    update: {workingHoursId: {type: string, readOnly: true}}

  - description: The examples have a phone for customer care beside the email address.
    target: $.components.schemas['2700ea5ecfd0574f21019319e90eb63416ede8263eab67e466c718c51cd1a77a.TollFreeCampaign'].allOf[1].properties
    update: {customerCarePhone: {type: string}}

  - description: The encoding that a reply shows is set in the request.
    target: $.components[?@['4527871876f1b326359cd9e5dcf777f0ecc3c5fde89b1e88f0c154b298b67611.AudioEncoding']]['4527871876f1b326359cd9e5dcf777f0ecc3c5fde89b1e88f0c154b298b67611.MediaStreamingConfigRequest'].allOf[1].properties
    update:
      audioEncoding: {$ref: '#/components/schemas/4527871876f1b326359cd9e5dcf777f0ecc3c5fde89b1e88f0c154b298b67611.AudioEncoding'}

  - description: The example has the unparsed data beside the parsed.
    target: $.components.schemas['91c858d6e55640d2b6750e23f7ec3df534ca8bee928e5f9b25341eaf73842f14.AppleMfbInboundCustomInteractiveContent'].allOf[1].properties
    update: {urlRawData: {type: string}}

  - description: A stored trigger has an id, which every other call on it needs.
    target: $.components.schemas['9620629c173fbd1e947e2693ffe57e0c353c3961ef0ef2018c058c14e6f698ab.Trigger'].properties
    update: {id: {type: string, readOnly: true}}

  - description: A fetched report has the kind of interaction, like one sent to a webhook.
    target: $.components[?@['b839d8c276f6f1ef62ce2dce758ba402953b31f455d6d08549a7147d79f50d62.RcsMessageInteractionType']]['b839d8c276f6f1ef62ce2dce758ba402953b31f455d6d08549a7147d79f50d62.DeliveryReport'].properties
    update:
      interactionType: {$ref: '#/components/schemas/b839d8c276f6f1ef62ce2dce758ba402953b31f455d6d08549a7147d79f50d62.RcsMessageInteractionType'}

  - description: The example has this switch too.
    target: $.components.schemas['b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.AccountRecordingConfigApiModel'].properties
    update: {videoDownloadPreparation: {type: boolean}}

  - description: The example has these switches too.
    target: $.components.schemas['b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.AgentRecordingConfigApiModel'].properties
    update: {autoCompose: {type: boolean}, videoDownloadPreparation: {type: boolean}}

  - description: Each record of the example has a number.
    target: $.components.schemas['b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.RecordingMetadataApiModel'].properties
    update: {id: {type: integer}}

  - description: A reply names the file that the text was spoken into.
    target: $.components.schemas['b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.TtsAudioSourceApiModel'].properties
    update: {fileDescriptor: {type: string, readOnly: true}}

  - description: The examples of these errors are in the requestError envelope.
    target: |-
      $.components[?@['ApiRequestError']][
        '25bc6165974db08bf3072efbf58365d643c5a11027c569c8010b72d1e1d5233f.StatusCodeResponse',
        '59fee77911b10cc32daa4aa3591d8ca0b6f5fe540a80b499aee90c38ff11a187.StatusCodeResponse',
        '9620629c173fbd1e947e2693ffe57e0c353c3961ef0ef2018c058c14e6f698ab.StatusCodeResponse',
        'e89661b226e518f36a162935afcdf1132c95b0e63e9c86c5ef5f31c5a8d865a2.StatusCodeResponse',
        '287f18f04e9f129a7bc94ed3ae48e2480e2673b8fdf041ab5125fde9674634b8.ApiError',
        '287f18f04e9f129a7bc94ed3ae48e2480e2673b8fdf041ab5125fde9674634b8.RecordingNotFoundException',
        '287f18f04e9f129a7bc94ed3ae48e2480e2673b8fdf041ab5125fde9674634b8.RecordingServiceException'
      ].properties
    update: {requestError: {$ref: '#/components/schemas/ApiRequestError'}}
