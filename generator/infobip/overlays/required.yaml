overlay: 1.0.0
info:
  title: Fields that are declared as required, and that examples leave out
  version: '1'
actions:
  - description: A script may make a GET, which has no body.
    target: $.components.schemas['13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.CallApiOptions'].required[?@=='body']
    remove: true

  - description: A script may send an SMS without naming a sender.
    target: $.components.schemas['13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.SendSmsData'].required[?@=='from']
    remove: true

  - description: The example of the list of routes has no status.
    target: $.components.schemas['1e938b22275568ebc747d21724b50c9be18ff5770eb33c37b76fda4633c14bde.RouteResponse'].required[?@=='status']
    remove: true

  - description: A brand is created without it in the example.
    target: $.components.schemas['2700ea5ecfd0574f21019319e90eb63416ede8263eab67e466c718c51cd1a77a.PublicCompanyBrand'].required[?@=='businessContactEmail']
    remove: true

  - description: The example gives the numbers themselves, not their keys.
    target: $.components.schemas['2700ea5ecfd0574f21019319e90eb63416ede8263eab67e466c718c51cd1a77a.TollFreeUnifiedNumberCampaignApiModel'].required[?@=='numberKeys']
    remove: true

  - description: An error in the requestError envelope has none of these.
    target: $.components.schemas['287f18f04e9f129a7bc94ed3ae48e2480e2673b8fdf041ab5125fde9674634b8.ApiError'].required
    remove: true

  - description: The example of a route has a user name alone.
    target: $.components.schemas['287f18f04e9f129a7bc94ed3ae48e2480e2673b8fdf041ab5125fde9674634b8.BasicUrlSecurityConfig'].required[?@=='password']
    remove: true

  - description: The example of the list of uploads has no format.
    target: $.components.schemas['287f18f04e9f129a7bc94ed3ae48e2480e2673b8fdf041ab5125fde9674634b8.File'].required[?@=='fileFormat']
    remove: true

  - description: A SIP call is made with a user name alone in the examples.
    target: $.components.schemas['4527871876f1b326359cd9e5dcf777f0ecc3c5fde89b1e88f0c154b298b67611.SipEndpoint'].required[?@=='sipTrunkId']
    remove: true

  - description: A domain's pools list each IP by the older field alone.
    target: $.components.schemas['61cea6785aa06882a92b0d6cc8c922ce1d44b92bfbdfd6cde0df0f73fb2499d6.IpResponse'].required[?@=='ipAddresses']
    remove: true

  - description: An edit leaves out what does not change.
    target: $.components.schemas['6a8bbdacebad88e7e0de8bdfd30e29e04d114b9f00175a0482b9e26b742d85d5.EditTemplateRequest'].required[?@=='templateName' || @=='trackingId']
    remove: true

  - description: Plain text is neither a quick reply nor an answer to a message.
    target: $.components.schemas['747c7e4c0b03b254cdcbef02225bbd858a3bba6d956caa5ac2689fea92b213b0.FacebookInboundTextContent'].required[?@=='quickReply' || @=='replyTo']
    remove: true

  - description: Inbound messages come without these in the examples.
    target: $.components.schemas['747c7e4c0b03b254cdcbef02225bbd858a3bba6d956caa5ac2689fea92b213b0.InboundMessageFacebookInboundContent'].required[?@=='integrationType' || @=='messageId' || @=='price']
    remove: true

  - description: The report of a message that was sent alone belongs to no bulk.
    target: $.components.schemas['899caf445aab842b03fe1d74e4afd7097f0161dae66538ffa05bba2f153d708f.MessagesApiDeliveryResult'].required[?@=='bulkId']
    remove: true

  - description: The last page of a form has no next one.
    target: $.components.schemas['91c858d6e55640d2b6750e23f7ec3df534ca8bee928e5f9b25341eaf73842f14.DatePickerPage'].required[?@=='nextPageIdentifier']
    remove: true

  - description: One schema serves both creation, which needs no switch, and update, which needs no type.
    target: $.components.schemas['9620629c173fbd1e947e2693ffe57e0c353c3961ef0ef2018c058c14e6f698ab.FieldRequest'].required[?@=='isEnabled' || @=='type']
    remove: true

  - description: The schema also serves PATCH, which sends only what changes.
    target: $.components.schemas['9620629c173fbd1e947e2693ffe57e0c353c3961ef0ef2018c058c14e6f698ab.Trigger'].required
    remove: true

  - description: A message of text or buttons has no image.
    target: $.components.schemas['e204fb2d0d1568cbfe90b245006e95aab18e580484154f085b8348d2e991bc11.KakaoChinguData'].required[?@=='imageUrl']
    remove: true

  - description: A header is text, a document, an image, a video or a place, not all of them.
    target: $.components.schemas['e204fb2d0d1568cbfe90b245006e95aab18e580484154f085b8348d2e991bc11.MediaTemplateHeaderContent'].required
    remove: true

  - description: The list joins the needs of all kinds of LINE message, and no one message has them all.
    target: $.components.schemas['e204fb2d0d1568cbfe90b245006e95aab18e580484154f085b8348d2e991bc11.LineData'].required
    remove: true

  - description: A message has text, a template or media, not all of them.
    target: $.components.schemas['e204fb2d0d1568cbfe90b245006e95aab18e580484154f085b8348d2e991bc11.WhatsAppData'].required
    remove: true

  - description: The schema also serves PATCH, which sends only what changes.
    target: $.components.schemas['f1f4d23441e1a2e5d9e00e8bea59bdb50b3ee0c91558c0dac55f3a711b5f2d3f.IamCompanyV2'].required[?@=='name']
    remove: true
