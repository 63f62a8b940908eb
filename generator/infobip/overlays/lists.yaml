overlay: 1.0.0
info:
  title: Lists and pages that are declared as one item, and the reverse
  version: '1'
actions:
  - description: Without an identifier the reply is a page, which would otherwise decode as one empty person.
    target: $.paths['/people/2/persons'].get.responses['200'].content[?@.schema.allOf[0]['$ref']=='#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'].schema
    update:
      title: PersonOrList
      description: 'One person if the request had an identifier, and otherwise a page of persons.'
      oneOf:
        - title: PersonList
          type: object
          properties:
            persons:
              type: array
              items: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
              description: The persons on this page.
            limit: {type: integer, description: The size of a page.}
            page: {type: integer, description: 'The number of this page, counted from 1.'}
            orderBy: {type: string, description: What the list is sorted by.}
            totalCount:
              type: integer
              description: 'The number of persons on all pages, if it was asked for.'
          required: [persons]
          description: A page of persons.
        - {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/people/2/persons'].get.responses['200'].content[?@.schema.allOf[0]['$ref']=='#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'].schema.allOf
    remove: true

  - description: The reply is a page of these, as its example shows.
    target: $.paths['/ccaas/voice/2/waiting-strategies'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.WaitingStrategyApiResponse'].schema
    update:
      title: WaitingStrategyPage
      type: object
      properties:
        elements:
          type: array
          items: {$ref: '#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.WaitingStrategyApiResponse'}
        total: {type: integer}
        totalPages: {type: integer}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/ccaas/voice/2/waiting-strategies'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.WaitingStrategyApiResponse'].schema['$ref']
    remove: true

  - description: The reply is a page of these, as its example shows.
    target: $.paths['/ccaas/voice/2/hold-configs-per-queue'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.HoldConfigWithQueuesApiModel'].schema
    update:
      title: HoldConfigPage
      type: object
      properties:
        elements:
          type: array
          items: {$ref: '#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.HoldConfigWithQueuesApiModel'}
        total: {type: integer}
        totalPages: {type: integer}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/ccaas/voice/2/hold-configs-per-queue'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.HoldConfigWithQueuesApiModel'].schema['$ref']
    remove: true

  - description: The reply is a page of these, as its example shows.
    target: $.paths['/ccaas/voice/2/recording/metadata'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.RecordingMetadataApiModel'].schema
    update:
      title: RecordingMetadataPage
      type: object
      properties:
        elements:
          type: array
          items: {$ref: '#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.RecordingMetadataApiModel'}
        total: {type: integer}
        totalPages: {type: integer}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/ccaas/voice/2/recording/metadata'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.RecordingMetadataApiModel'].schema['$ref']
    remove: true

  - description: The reply is a list of these, as its example shows.
    target: $.paths['/number-registration/1/campaigns/priorities'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/2700ea5ecfd0574f21019319e90eb63416ede8263eab67e466c718c51cd1a77a.Priority'].schema
    update:
      type: array
      items: {$ref: '#/components/schemas/2700ea5ecfd0574f21019319e90eb63416ede8263eab67e466c718c51cd1a77a.Priority'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/number-registration/1/campaigns/priorities'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/2700ea5ecfd0574f21019319e90eb63416ede8263eab67e466c718c51cd1a77a.Priority'].schema['$ref']
    remove: true

  - description: The reply is a list of these, as its example shows.
    target: $.paths['/ccaas/voice/2/agent-recording-configs'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.AgentRecordingConfigApiModel'].schema
    update:
      type: array
      items: {$ref: '#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.AgentRecordingConfigApiModel'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/ccaas/voice/2/agent-recording-configs'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.AgentRecordingConfigApiModel'].schema['$ref']
    remove: true

  - description: The reply is a list of these, as its example shows.
    target: $.paths['/ccaas/voice/2/tts/options/placeholders/{ttsPurpose}'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.GetPlaceholdersApiResponse'].schema
    update:
      type: array
      items: {$ref: '#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.GetPlaceholdersApiResponse'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/ccaas/voice/2/tts/options/placeholders/{ttsPurpose}'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/b979cda441a7c661201042835d7dc18eaec3fa68a2905164912469051f8b8866.GetPlaceholdersApiResponse'].schema['$ref']
    remove: true

  - description: The reply is a list of these, as its description says.
    target: $.paths['/messenger/1/pages/{pageId}/subscriptions'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.PageMarketingSubscriptionResponse'].schema
    update:
      type: array
      items: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.PageMarketingSubscriptionResponse'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/messenger/1/pages/{pageId}/subscriptions'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.PageMarketingSubscriptionResponse'].schema['$ref']
    remove: true

  - description: The schemas of the list and of the single application are swapped.
    target: $.paths['/push/1/applications'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/5c2cf40bcaa0da78551dad80ceca0bb519c9f9fe84d6b1fad64401849b63d9ac.ApplicationResponse' && $.components.schemas['5c2cf40bcaa0da78551dad80ceca0bb519c9f9fe84d6b1fad64401849b63d9ac.ApplicationsResponse']].schema
    update: {$ref: '#/components/schemas/5c2cf40bcaa0da78551dad80ceca0bb519c9f9fe84d6b1fad64401849b63d9ac.ApplicationsResponse'}

  - description: The schemas of the list and of the single application are swapped.
    target: $.paths['/push/1/applications/{applicationCode}'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/5c2cf40bcaa0da78551dad80ceca0bb519c9f9fe84d6b1fad64401849b63d9ac.ApplicationsResponse'].schema
    update: {$ref: '#/components/schemas/5c2cf40bcaa0da78551dad80ceca0bb519c9f9fe84d6b1fad64401849b63d9ac.ApplicationResponse'}

  - description: The reply is the routed conversation, not a page.
    target: $.paths['/ccaas/1/conversations/{conversationId}/route'].post.responses['200'].content[?@.schema['$ref']=='#/components/schemas/e89661b226e518f36a162935afcdf1132c95b0e63e9c86c5ef5f31c5a8d865a2.ConversationResultPage'].schema
    update: {$ref: '#/components/schemas/e89661b226e518f36a162935afcdf1132c95b0e63e9c86c5ef5f31c5a8d865a2.ConversationApiModel'}

  - description: The list of uploaded files is declared with another operation's page of call routes.
    target: $.paths['/voice/ivr/1/uploads'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/5cb8669321a9b28a95445a23a292423b19c28f831eda62032aef9c6b53da7813.RouteResponsePage' && $.components.schemas['287f18f04e9f129a7bc94ed3ae48e2480e2673b8fdf041ab5125fde9674634b8.File']].schema
    update:
      title: UploadedFilePage
      type: object
      properties:
        results:
          type: array
          items: {$ref: '#/components/schemas/287f18f04e9f129a7bc94ed3ae48e2480e2673b8fdf041ab5125fde9674634b8.File'}
        paging: {$ref: '#/components/schemas/287f18f04e9f129a7bc94ed3ae48e2480e2673b8fdf041ab5125fde9674634b8.PageInfo'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/voice/ivr/1/uploads'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/5cb8669321a9b28a95445a23a292423b19c28f831eda62032aef9c6b53da7813.RouteResponsePage' && $.components.schemas['287f18f04e9f129a7bc94ed3ae48e2480e2673b8fdf041ab5125fde9674634b8.File']].schema['$ref']
    remove: true

  - description: A batch has a list of errors.
    target: $.paths['/people/3/persons/merge'].post.responses['207'].content.*.schema.properties[?@['$ref']=='#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.ErrorResponseV3']
    update:
      type: array
      items: {$ref: '#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.ErrorResponseV3'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/people/3/persons/merge'].post.responses['207'].content.*.schema.properties[?@['$ref']=='#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.ErrorResponseV3']['$ref']
    remove: true

  - description: A batch has a list of results.
    target: $.paths['/people/3/persons/merge'].post.responses['207'].content.*.schema.properties[?@['$ref']=='#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.MergeSuccessResult']
    update:
      type: array
      items: {$ref: '#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.MergeSuccessResult'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/people/3/persons/merge'].post.responses['207'].content.*.schema.properties[?@['$ref']=='#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.MergeSuccessResult']['$ref']
    remove: true

  - description: A batch has a list of errors.
    target: $.paths['/people/3/persons/upsert'].put.responses['207'].content.*.schema.properties[?@['$ref']=='#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.ErrorResponseV3']
    update:
      type: array
      items: {$ref: '#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.ErrorResponseV3'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/people/3/persons/upsert'].put.responses['207'].content.*.schema.properties[?@['$ref']=='#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.ErrorResponseV3']['$ref']
    remove: true

  - description: A batch has a list of results.
    target: $.paths['/people/3/persons/upsert'].put.responses['207'].content.*.schema.properties[?@['$ref']=='#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.UpsertSuccessResult']
    update:
      type: array
      items: {$ref: '#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.UpsertSuccessResult'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/people/3/persons/upsert'].put.responses['207'].content.*.schema.properties[?@['$ref']=='#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.UpsertSuccessResult']['$ref']
    remove: true

  - description: A batch has a list of errors.
    target: $.paths['/people/3/persons/upsert'].patch.responses['207'].content.*.schema.properties[?@['$ref']=='#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.ErrorResponseV3']
    update:
      type: array
      items: {$ref: '#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.ErrorResponseV3'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/people/3/persons/upsert'].patch.responses['207'].content.*.schema.properties[?@['$ref']=='#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.ErrorResponseV3']['$ref']
    remove: true

  - description: A batch has a list of results.
    target: $.paths['/people/3/persons/upsert'].patch.responses['207'].content.*.schema.properties[?@['$ref']=='#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.UpsertSuccessResult']
    update:
      type: array
      items: {$ref: '#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.UpsertSuccessResult'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/people/3/persons/upsert'].patch.responses['207'].content.*.schema.properties[?@['$ref']=='#/components/schemas/41037c0c5bdf4509c49aaf5c9a141a8857afc7b3859839aa4c690d84fb75d2e2.UpsertSuccessResult']['$ref']
    remove: true

  - description: The schema has one scenario and the example a list, so both are read.
    target: $.paths['/voice/ivr/1/scenarios/{id}'].put.responses['200'].content[?@.schema['$ref']=='#/components/schemas/13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.UpdateScenarioResponse'].schema
    update:
      title: UpdatedScenario
      oneOf:
        - {$ref: '#/components/schemas/13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.UpdateScenarioResponse'}
        - type: array
          items: {$ref: '#/components/schemas/13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.UpdateScenarioResponse'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/voice/ivr/1/scenarios/{id}'].put.responses['200'].content[?@.schema['$ref']=='#/components/schemas/13d6cf838c63455fe28fcf6ab1b4447c03d816f87ce89525d3cd759ca08a7b1a.UpdateScenarioResponse'].schema['$ref']
    remove: true

  - description: The schema has a page and the example a bare list, so both are read.
    target: $.paths['/call-link/1/recordings'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/d32f709b8e696d073f5212b1e1d90721a8fd1118bf2c8abce078bf2baf7d1707.RecordingPage'].schema
    update:
      title: CallLinkRecordings
      oneOf:
        - {$ref: '#/components/schemas/d32f709b8e696d073f5212b1e1d90721a8fd1118bf2c8abce078bf2baf7d1707.RecordingPage'}
        - type: array
          items: {$ref: '#/components/schemas/73e6f414ccb2e1e41274c061b50cf5765f69b642a3e0cca54b0248eb3baf086d.RecordingResponse'}
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/call-link/1/recordings'].get.responses['200'].content[?@.schema['$ref']=='#/components/schemas/d32f709b8e696d073f5212b1e1d90721a8fd1118bf2c8abce078bf2baf7d1707.RecordingPage'].schema['$ref']
    remove: true

  - description: The schema has a list and the example one tag, and the service is reported to send a page. All are read.
    target: $.paths['/people/2/tags'].get.responses['200'].content[?@.schema.items['$ref']=='#/components/schemas/731de3b862f8fe6ae84afd9eafc472a32d21c61fcef8ad54ed49d0a754dea9e0.IamTagV2'].schema
    update:
      title: TagOrList
      oneOf:
        - type: array
          items: {$ref: '#/components/schemas/731de3b862f8fe6ae84afd9eafc472a32d21c61fcef8ad54ed49d0a754dea9e0.IamTagV2'}
        - {$ref: '#/components/schemas/731de3b862f8fe6ae84afd9eafc472a32d21c61fcef8ad54ed49d0a754dea9e0.IamTagV2'}
        - title: TagPage
          type: object
          properties:
            tags:
              type: array
              items: {$ref: '#/components/schemas/731de3b862f8fe6ae84afd9eafc472a32d21c61fcef8ad54ed49d0a754dea9e0.IamTagV2'}
              description: The tags on this page.
            limit: {type: integer, description: The size of a page.}
            page: {type: integer, description: 'The number of this page, counted from 1.'}
            orderBy: {type: string, description: What the list is sorted by.}
            totalCount:
              type: integer
              description: 'The number of tags on all pages, if it was asked for.'
          required: [tags]
          description: A page of tags.
  - description: Drops the declaration that the action above replaces.
    target: $.paths['/people/2/tags'].get.responses['200'].content[?@.schema.items['$ref']=='#/components/schemas/731de3b862f8fe6ae84afd9eafc472a32d21c61fcef8ad54ed49d0a754dea9e0.IamTagV2'].schema['type','items']
    remove: true

  - description: These are plain lists. The properties are the getters of a Java collection.
    target: |-
      $.components.schemas[
        '39bb6975d36d214ea076d974c69ec0b82edda805f4c6bf36a3f6f7d154c98fa0.AttachmentList',
        'd32f709b8e696d073f5212b1e1d90721a8fd1118bf2c8abce078bf2baf7d1707.SubdomainPage'
      ].properties
    remove: true

  - description: The reply is a numbered page like those of the lists beside it, and nothing chooses which.
    target: $.paths['/ccaas/1/templates','/ccaas/1/routing'].get[?@[0].in && !@[?@.name=='page']]
    update: {name: page, in: query, description: 'The number of the page, counted from 0.', schema: {type: integer, default: 0}}
