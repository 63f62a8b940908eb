# A limit that refuses one of Infobip's own examples is left for the service to enforce.
overlay: 1.0.0
info:
  title: Limits that are missing, unreadable, or broken by the examples
  version: '1'
actions:
  - description: A batch holds at most 1,000 persons, which only the prose says.
    target: |-
      $.components.schemas[
        'c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateRequest',
        'd0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteRequest'
      ].properties.people
    update: {maxItems: 1000}

  - description: A batch holds at most 1,000 persons, which only the prose says.
    target: $.paths['/people/2/persons/batch'].patch.requestBody.content.*.schema.allOf[0].properties.people
    update: {maxItems: 1000}

  - description: At most 1,000 persons join or leave a tag or a company at once, which only the prose says.
    target: |-
      $.components.schemas[
        '6e5093188ef762ccf12b90d36e576ec662722c76b160603b886937148ee4174f.BatchTagRequest',
        'f844b0afac35672d98ce1343ef10d571c4af0fe8a10110acace5c340f3fe0877.BatchPersonsToCompanyRequest'
      ].properties.people
    update: {maxItems: 1000}

  - description: A batch holds at most 1,000 companies, which only the prose says.
    target: |-
      $.components.schemas[
        '8f56537725b251ff8d954dfe25d40799c66fa1fccf8d6a81cf1331f5159a40d1.BatchCreateRequest',
        '62d9ebafb4f8a59174952b52d2134c8b74a981fb89910acb47a5dc3a9064656e.BatchDeleteRequest'
      ].properties.companies
    update: {maxItems: 1000}

  - description: A batch holds at most 1,000 companies, which only the prose says.
    target: $.paths['/people/2/companies/batch'].patch.requestBody.content.*.schema.allOf[0].properties.companies
    update: {maxItems: 1000}

  - description: A batch holds at most 5,000 events, which only the prose says.
    target: $.components.schemas['b3ed157de85ce51bb7c17933fb84ff4b3e9bcb9fb8576a5ae189b97589d5bd1c.EventBatchResourceRequest']
    update: {maxItems: 5000}

  - description: Where an entry is text it is a SHA-256 hash, so a plain phone number must not be sent.
    target: $.components.schemas['cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUsersRequest'].properties.data.items
    update: {pattern: '^[0-9a-f]{64}$'}

  - description: Nor must one be put in the path. The client checks this pattern even when it checks no other limit.
    target: $.paths['/messenger/1/audiences/{audienceId}/users/{hashedPhoneNumber}'].delete.parameters[?@.name=='hashedPhoneNumber'].schema
    update: {pattern: '^[0-9a-f]{64}$'}

  - description: ECMAScript patterns have no inline flags.
    target: $.components.schemas['2700ea5ecfd0574f21019319e90eb63416ede8263eab67e466c718c51cd1a77a.TollFreeCampaign'].allOf[1].properties.optInImageURLs.items
    update: {pattern: '[Hh][Tt][Tt][Pp][Ss]?://\S+'}

  - description: ECMAScript patterns have no inline flags.
    target: $.components.schemas['2700ea5ecfd0574f21019319e90eb63416ede8263eab67e466c718c51cd1a77a.TollFreeUnifiedNumberCampaignApiModel'].properties.optInImageURLs.items
    update: {pattern: '[Hh][Tt][Tt][Pp][Ss]?://\S+'}

  - description: An ECMAScript pattern with Unicode classes may not escape a space.
    target: $.components.schemas['2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.RoomDestination'].allOf[1].properties.password
    update: {pattern: '^[\p{L}\p{N}\-_ ]{4,20}$'}

  - description: The example has a space in the name of a room.
    target: $.components.schemas['2188fec7c48e989bb7053521bdef9d76d71def96483c5304f01cd7e0878f8f14.RoomDestination'].allOf[1].properties.roomName
    update: {pattern: '^[\p{L}\p{N}\-_+=/. ]{3,250}$'}

  - description: The example has a number from outside North America.
    target: $.components.schemas['2700ea5ecfd0574f21019319e90eb63416ede8263eab67e466c718c51cd1a77a.ExternalTenDlcCampaign'].allOf[1].properties.numbers.items.pattern
    remove: true

  - description: The examples have longer headers.
    target: |-
      $.components.schemas[
        '3995f10686be3e5fc42bb37b4419fd7fe2425eaa12f76cbe136803640cfabe2c.KakaoChinguOutboundItemListFreeFormContent',
        '58b7723d552ea7166ae4b26f13a2e9dab0154f96a724621e17ccb41009cc81fb.ItemListTemplate'
      ].allOf[1].properties.header.maxLength
    remove: true

  - description: The examples have longer names on these buttons.
    target: |-
      $.components.schemas[
        '3995f10686be3e5fc42bb37b4419fd7fe2425eaa12f76cbe136803640cfabe2c.RichContentFreeFormUrlButton',
        '58b7723d552ea7166ae4b26f13a2e9dab0154f96a724621e17ccb41009cc81fb.BotKeywordTextAndImageButton',
        '58b7723d552ea7166ae4b26f13a2e9dab0154f96a724621e17ccb41009cc81fb.MessageDeliveryTextAndImageButton',
        '58b7723d552ea7166ae4b26f13a2e9dab0154f96a724621e17ccb41009cc81fb.UrlGeneralButton'
      ].allOf[1].properties.name.maxLength
    remove: true

  - description: The example has a longer title.
    target: $.components.schemas['58b7723d552ea7166ae4b26f13a2e9dab0154f96a724621e17ccb41009cc81fb.FreeCouponTitleContent'].allOf[1].properties.couponTitle.maxLength
    remove: true

  - description: The example has a longer description.
    target: $.components.schemas['58b7723d552ea7166ae4b26f13a2e9dab0154f96a724621e17ccb41009cc81fb.GeneralTemplateCoupon'].properties.description.maxLength
    remove: true

  - description: The examples have a carousel of one card.
    target: $.components.schemas['b839d8c276f6f1ef62ce2dce758ba402953b31f455d6d08549a7147d79f50d62.CarouselRcsApiMtContent'].allOf[1].properties.contents
    update: {minItems: 1}

  - description: The examples have longer texts.
    target: |-
      $.components.schemas[
        'b839d8c276f6f1ef62ce2dce758ba402953b31f455d6d08549a7147d79f50d62.CreateCalendarEventSuggestion',
        'b839d8c276f6f1ef62ce2dce758ba402953b31f455d6d08549a7147d79f50d62.RequestLocationSuggestion'
      ].allOf[1].properties.text.maxLength
    remove: true

  - description: The example has a longer name.
    target: $.components.schemas['c4d4776b979fea48176211c392051aca0dae21d75b7a9ca349c8f2eb95a84913.CreateRcsTemplateRequest'].properties.templateName.maxLength
    remove: true

  - description: A template's text has placeholders, and is longer in the examples.
    target: |-
      $.components.schemas[
        'c4d4776b979fea48176211c392051aca0dae21d75b7a9ca349c8f2eb95a84913.RcsTemplateCreateCalendarEventSuggestion',
        'c4d4776b979fea48176211c392051aca0dae21d75b7a9ca349c8f2eb95a84913.RcsTemplateDialPhoneSuggestion',
        'c4d4776b979fea48176211c392051aca0dae21d75b7a9ca349c8f2eb95a84913.RcsTemplateOpenUrlSuggestion',
        'c4d4776b979fea48176211c392051aca0dae21d75b7a9ca349c8f2eb95a84913.RcsTemplateReplySuggestion',
        'c4d4776b979fea48176211c392051aca0dae21d75b7a9ca349c8f2eb95a84913.RcsTemplateRequestLocationSuggestion',
        'c4d4776b979fea48176211c392051aca0dae21d75b7a9ca349c8f2eb95a84913.RcsTemplateShowLocationSuggestion'
      ].allOf[1].properties.text.maxLength
    remove: true

  - description: A template may have a placeholder for the number.
    target: $.components.schemas['c4d4776b979fea48176211c392051aca0dae21d75b7a9ca349c8f2eb95a84913.RcsTemplateDialPhoneSuggestion'].allOf[1].properties.phoneNumber.pattern
    remove: true

  - description: The example has five suggestions on a card.
    target: $.components.schemas['c4d4776b979fea48176211c392051aca0dae21d75b7a9ca349c8f2eb95a84913.RcsTemplateInnerCardContent'].properties.suggestions.maxItems
    remove: true

  - description: The example has a percent-encoded hash, which is longer.
    target: $.components.schemas['f9ccb6cb799d6a02d85ff0940902b67433383f1a3c972733a815fa9a18d16bea.OneTapButtonApiData'].allOf[1].properties.signatureHash.maxLength
    remove: true
