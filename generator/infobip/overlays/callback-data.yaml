overlay: 1.0.0
info:
  title: callbackData comes back as text or as an object
  version: '1'
actions:
  - description: Reports and inbound messages may return it as an object.
    target: |-
      $.components.schemas[?
        @.title=='ActionResponse'
        || @.title=='ApiReport'
        || @.title=='DeliveryReport'
        || @.title=='EmailDeliveryReport'
        || @.title=='FlowParticipantsReportResponse'
        || @.title=='InboundMessageAppleMfbInboundContent'
        || @.title=='InboundMessageFacebookInboundContent'
        || @.title=='InboundMessageInstagramDmInboundContent'
        || @.title=='InboundMessageKakaoSangdamInboundContent'
        || @.title=='InboundMessagePushko'
        || @.title=='InboundMessageTikTokInboundContent'
        || @.title=='InboundMessageViberBotInboundContent'
        || @.title=='InboundMessageViberInboundMessageContent'
        || @.title=='InboundMessageZaloInboundContent'
        || @.title=='LivechatInboundMessage'
        || @.title=='MMSMoReport'
        || @.title=='MMSMoWebhookResult'
        || @.title=='MessagesApiDeliveryResult'
        || @.title=='MessagesApiSeenResult'
        || @.title=='MmsReport'
        || @.title=='MmsReportSingle'
        || @.title=='MoReportBase'
        || @.title=='MoReportResult'
        || @.title=='RcsInboundEvent'
        || @.title=='RcsInboundMessage'
        || @.title=='RcsWebhookDeliveryReport'
        || @.title=='Report'
        || @.title=='Result'
        || @.title=='SessionInformationExample'
        || @.title=='SmsMoReport'
        || @.title=='SmsReport'
        || @.title=='UrlTrackingWebhook'
        || @.title=='VoiceReport'
        || @.title=='WebhookTrackingPayload'
        || @.title=='ZaloReportSingle'
      ].properties.callbackData
    update:
      title: CallbackData
      oneOf: [{type: string}, {type: object, additionalProperties: true}]

  - description: So may the events of the Messages API.
    target: |-
      $.components.schemas[?
        @.title=='MessagesApiInboundTypingStartedEvent'
        || @.title=='MessagesApiInboundTypingStoppedEvent'
        || @.title=='MessagesApiMoEvent'
      ].allOf[1].properties.callbackData
    update:
      title: CallbackData
      oneOf: [{type: string}, {type: object, additionalProperties: true}]

  - description: Drops the plain string that the first action replaces.
    target: $.components.schemas.*.properties[?@.title=='CallbackData']['type','minLength','maxLength']
    remove: true

  - description: Drops the plain string that the second action replaces.
    target: $.components.schemas.*.allOf[1].properties[?@.title=='CallbackData']['type','minLength','maxLength']
    remove: true
