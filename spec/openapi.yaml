openapi: 3.1.0
info:
  title: Infobip messages, audiences and persons
  version: '1'
  description: >-
    An independent description of 23 Infobip operations: those that send SMS, WhatsApp messages,
    emails and PINs, and those that manage Messenger audiences and the person profiles of People.

# Schema keys, operation ids and shapes are Infobip's, so that code written against a crate made
# from this file also compiles against one made from the whole API. Where Infobip's shapes are
# wrong they are wrong here too: the overlays in generator/infobip correct both documents alike.
# Some of them find a schema by its title. WhatsApp's templates and inbound messages, and emails,
# lack their rarer options.

tags:
  - {name: channels, x-type: category, x-displayName: Channels}
  - name: messenger
    description: Audiences for marketing messages on Messenger.
    x-type: product
    x-displayName: Messenger
  - {name: audiences-messenger, x-type: section, x-displayName: Manage audiences}
  - {name: customer-engagement, x-type: category, x-displayName: Customer Engagement}
  - name: people
    description: Profiles of the people whom an account talks to.
    x-type: product
    x-displayName: People
  - {name: person-profile, x-type: section, x-displayName: Person profile}
  - name: sms
    description: Sending and receiving SMS.
    x-type: product
    x-displayName: SMS
  - {name: outbound-sms, x-type: module, x-displayName: Outbound SMS}
  - {name: send-message, x-type: section, x-displayName: Send a message}
  - {name: inbound-sms, x-type: module, x-displayName: Inbound SMS}
  - {name: logs-and-status-reports, x-type: module, x-displayName: Delivery reports and logs}
  - name: whatsapp
    description: Sending text and templates over WhatsApp, learning what arrived, and receiving answers.
    x-type: product
    x-displayName: WhatsApp
  - {name: whatsapp-outbound-messages, x-type: module, x-displayName: Outbound messages}
  - {name: whatsapp-template-message, x-type: section, x-displayName: Templates}
  - {name: whatsapp-text-and-media-messages, x-type: section, x-displayName: Free text}
  - {name: whatsapp-message-status-reports, x-type: module, x-displayName: Delivery reports}
  - {name: whatsapp-inbound-messages, x-type: module, x-displayName: Inbound messages}
  - name: email
    description: Sending and receiving email.
    x-type: product
    x-displayName: Email
  - {name: email-message-sending, x-type: section, x-displayName: Outbound email}
  - {name: email-webhooks, x-type: section, x-displayName: Delivery reports}
  - {name: inbound-email, x-type: section, x-displayName: Inbound email}
  - {name: platform, x-type: category, x-displayName: Platform}
  - name: 2fa
    description: PINs that prove that a person has a phone.
    x-type: product
    x-displayName: 2FA
  - {name: pin-sending-and-verification, x-type: module, x-displayName: PINs}
  - {name: send-pin-over-sms, x-type: section, x-displayName: Send a PIN}
  - {name: verify-pin, x-type: section, x-displayName: Verify a PIN}

paths:
  /messenger/1/audiences:
    get:
      operationId: get-messenger-audiences
      summary: Lists the audiences of an ad account.
      tags: [channels, messenger, audiences-messenger]
      parameters:
        - name: adAccountId
          in: query
          required: true
          description: The Meta ad account that owns the audiences.
          schema: {type: string}
      responses:
        '200':
          description: The account's audiences.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.GetAudiencesResponse'}
              example:
                audiences:
                  - {id: '6001', name: Spring sale, description: Opted in at checkout, adAccountId: act_77, pageId: '5150'}
                  - {id: '6002', name: Returning buyers, adAccountId: act_77, pageId: '5150'}
        '400': {$ref: '#/components/responses/ApiError400'}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '429': {$ref: '#/components/responses/ApiError429'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['messenger:manage']
      x-is-early-access: true
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    post:
      operationId: create-messenger-audience
      summary: Creates an empty audience.
      tags: [channels, messenger, audiences-messenger]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.CreateAudienceRequest'}
            example: {name: Spring sale, description: Opted in at checkout, adAccountId: act_77, pageId: '5150'}
      responses:
        '201':
          description: The new audience.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.CreateAudienceResponse'}
              example: {id: '6001', name: Spring sale, description: Opted in at checkout, adAccountId: act_77, pageId: '5150'}
        '400': {$ref: '#/components/responses/ApiError400'}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '429': {$ref: '#/components/responses/ApiError429'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['messenger:manage']
      x-is-early-access: true
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]

  /messenger/1/audiences/{audienceId}:
    delete:
      operationId: delete-messenger-audience
      summary: Deletes an audience.
      description: This cannot be undone, and campaigns aimed at the audience stop.
      tags: [channels, messenger, audiences-messenger]
      parameters:
        - $ref: '#/components/parameters/AudienceId'
      responses:
        '204':
          description: The audience is gone.
        '400': {$ref: '#/components/responses/ApiError400'}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '404': {$ref: '#/components/responses/NoSuchAudience'}
        '429': {$ref: '#/components/responses/ApiError429'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['messenger:manage']
      x-is-early-access: true
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]

  /messenger/1/audiences/{audienceId}/users:
    post:
      operationId: upload-messenger-audience-users
      summary: Adds people to an audience.
      description: Meta looks each hash up among its users. The reply has counts, but does not say who matched.
      tags: [channels, messenger, audiences-messenger]
      parameters:
        - $ref: '#/components/parameters/AudienceId'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUsersRequest'}
            example:
              data:
                - phone: 033134b911b137918338415ee3d20a064b24773d36a3b02e8b99fdd3fcd6b4cd
                  email: e233d4a29013e9d87150c6237c6777bedf379ebf1acdc5d6126fec7e8bb74fb5
                - email: f7faa8d2b759b8e4a6f0577503650137cf17a7f2e8408fc7f7bdb3c556dfdcf0
      responses:
        '200':
          description: How many entries were taken and how many refused.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUsersResponse'}
              example:
                audienceId: '6001'
                numReceived: 2
                numInvalidEntries: 0
                subscriptionInfo: {numSubscribersReceived: 1, numSubscribersInvalidEntries: 0}
        '400': {$ref: '#/components/responses/ApiError400'}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '404': {$ref: '#/components/responses/NoSuchAudience'}
        '429': {$ref: '#/components/responses/ApiError429'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['messenger:manage']
      x-is-early-access: true
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    delete:
      operationId: remove-messenger-audience-users
      summary: Removes people from an audience.
      description: A hash that matches nobody is not an error, so a wrongly hashed person stays in the audience.
      tags: [channels, messenger, audiences-messenger]
      parameters:
        - $ref: '#/components/parameters/AudienceId'
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUsersRequest'}
            example:
              data:
                - phone: 033134b911b137918338415ee3d20a064b24773d36a3b02e8b99fdd3fcd6b4cd
      responses:
        '200':
          description: How many entries were taken and how many refused.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUsersResponse'}
              example: {audienceId: '6001', numReceived: 1, numInvalidEntries: 0}
        '400': {$ref: '#/components/responses/ApiError400'}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '404': {$ref: '#/components/responses/NoSuchAudience'}
        '429': {$ref: '#/components/responses/ApiError429'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{OAuth2: []}, {IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}]
      x-scopes: ['messenger:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]

  /people/2/persons:
    get:
      operationId: get-a-single-person-or-a-list-of-people
      summary: Reads one person, or lists persons.
      description: With an `identifier` the reply is that person. Without one it is a page of all who pass `filter`.
      tags: [customer-engagement, people, person-profile]
      parameters:
        - $ref: '#/components/parameters/Identifier'
        - $ref: '#/components/parameters/Sender'
        - $ref: '#/components/parameters/IdentifierType'
        - name: limit
          in: query
          description: The size of a page, up to 1,000. The service takes 20 if it is left out.
          schema: {type: integer, format: int32}
        - name: page
          in: query
          description: Which page to read, counted from 1.
          schema: {type: integer, format: int32}
        - name: includeTotalCount
          in: query
          description: Whether to count the matches on all pages too.
          schema: {type: boolean}
        - name: orderBy
          in: query
          description: >-
            What to sort by, such as `lastName:asc` or `createdAt:desc`. `firstName` and `modifiedAt`
            work as well.
          schema: {type: string}
        - name: filter
          in: query
          description: >-
            A condition as JSON text, such as `{"#startsWith": {"city": "Tromsø"}}`. Compare with `#eq`,
            `#ne`, `#gt`, `#gte`, `#lt`, `#lte`, `#contains`, `#notContain`, `#startsWith` and `#endsWith`;
            combine with `#and` and `#or`.
          schema: {type: string}
      responses:
        '200':
          description: The person, or a page of persons.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'
              examples:
                one:
                  value:
                    id: 4021
                    externalId: crm-4021
                    type: CUSTOMER
                    firstName: Test
                    lastName: Customer
                    birthDate: '1990-04-02'
                    createdAt: '2026-02-03T08:15:00'
                    modifiedAt: '2026-05-06T17:40:12'
                    origin: API
                    modifiedFrom: PORTAL
                    tags: [newsletter]
                    customAttributes: {plan: gold, seats: 12, trial: false, basket: [{sku: A-1, price: 4.5}]}
                    integrations: {salesforce: {contactId: c-88}}
                    contactInformation:
                      phone: [{number: '447700900123'}]
                      email: [{address: customer@example.com}]
                      push: [{applicationId: shop-app, registrationId: device-1, isPrimary: true, systemData: {os: iOS}}]
                      telegram: [{applicationId: shop-bot, userId: '9001'}]
                page:
                  value:
                    persons:
                      - {id: 4021, externalId: crm-4021}
                      - {id: 4022, type: LEAD}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage', 'people:read']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    put:
      operationId: update-a-person
      summary: Replaces a person.
      description: Whatever the body leaves out is erased, be it an attribute, a tag, a phone or an email address.
      tags: [customer-engagement, people, person-profile]
      parameters:
        - $ref: '#/components/parameters/Identifier'
        - $ref: '#/components/parameters/Sender'
        - $ref: '#/components/parameters/IdentifierType'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
            example:
              externalId: crm-4021
              city: Tromsø
              contactInformation: {email: [{address: customer@example.com}]}
      responses:
        '200':
          description: The person as now stored.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
              example:
                id: 4021
                externalId: crm-4021
                city: Tromsø
                modifiedAt: '2026-05-07T09:00:00'
                contactInformation: {email: [{address: customer@example.com}]}
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    post:
      operationId: create-a-new-person
      summary: Creates a person.
      tags: [customer-engagement, people, person-profile]
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
            example:
              externalId: crm-4022
              type: LEAD
              preferredLanguage: nb-NO
              contactInformation: {phone: [{number: '447700900456'}]}
      responses:
        '200':
          description: The new person.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
              example:
                id: 4022
                externalId: crm-4022
                type: LEAD
                preferredLanguage: nb-NO
                origin: API
                createdAt: '2026-05-07T09:05:30'
                contactInformation: {phone: [{number: '447700900456'}]}
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 10, numberOfTimeUnits: 0, timeUnit: s}]
    delete:
      operationId: delete-a-person
      summary: Deletes a person.
      tags: [customer-engagement, people, person-profile]
      parameters:
        - $ref: '#/components/parameters/Identifier'
        - $ref: '#/components/parameters/Sender'
        - $ref: '#/components/parameters/IdentifierType'
      responses:
        '200':
          description: The person is gone.
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    patch:
      operationId: partial-person-update
      summary: Changes part of a person.
      description: Attributes that the body leaves out stay. Its tags, phones and email addresses join those already stored.
      tags: [customer-engagement, people, person-profile]
      parameters:
        - $ref: '#/components/parameters/Identifier'
        - $ref: '#/components/parameters/Sender'
        - $ref: '#/components/parameters/IdentifierType'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
            example: {tags: [returning], customAttributes: {seats: 15}}
      responses:
        '200':
          description: The person as now stored.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
              example: {id: 4021, tags: [newsletter, returning], customAttributes: {plan: gold, seats: 15}}
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]

  /people/2/persons/batch:
    post:
      operationId: batch-people-create
      summary: Creates up to 1,000 persons.
      tags: [customer-engagement, people, person-profile]
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateRequest'}
            example:
              people:
                - {externalId: crm-4023, contactInformation: {email: [{address: first@example.com}]}}
                - {externalId: crm-4021}
      responses:
        '200':
          description: The entries that failed, if any.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateResponse'}
              example: {results: []}
        '207':
          description: The entries that failed.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateResponse'}
              example:
                results:
                  - {index: 1, status: 400, errors: [{message: That external id is taken.}]}
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    delete:
      operationId: batch-people-delete
      summary: Deletes up to 1,000 persons.
      tags: [customer-engagement, people, person-profile]
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteRequest'}
            example:
              people:
                - query: {type: EMAIL, identifier: first@example.com}
                - query: {type: TELEGRAM, identifier: '9001', sender: shop-bot}
      responses:
        '200':
          description: The entries that failed, if any.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteResponse'}
              example: {results: []}
        '207':
          description: The entries that failed.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteResponse'}
              example:
                results:
                  - query: {type: EMAIL, identifier: first@example.com}
                    status: 409
                    errors: [{message: Nobody has that address.}]
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]
    patch:
      operationId: batch-people-update
      summary: Changes part of up to 1,000 persons.
      description: Attributes that an entry leaves out stay. Its tags, phones and email addresses join those already stored.
      tags: [customer-engagement, people, person-profile]
      requestBody:
        content:
          application/json:
            schema:
              allOf:
                - title: Batch people update
                  description: Changes to several persons.
                  type: object
                  properties:
                    people:
                      description: One entry for each person.
                      type: array
                      items:
                        description: Whom to change, and how.
                        type: object
                        properties:
                          query: {$ref: '#/components/schemas/d4672690671974f6265c4d7a3cef5f9272fe4290e9edb608eab676ae3febd3a1.IdentityQuery'}
                          update: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}
            example:
              people:
                - query: {type: EXTERNAL_ID, identifier: crm-4022}
                  update: {type: CUSTOMER}
      responses:
        '200':
          description: The entries that failed, if any.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/2a46bdef7a59052adf56f3586860f3d5ab1636f1aff3d3f91907d1203b8dad63.BatchUpdateResponse'}
              example: {results: []}
        '207':
          description: The entries that failed.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/2a46bdef7a59052adf56f3586860f3d5ab1636f1aff3d3f91907d1203b8dad63.BatchUpdateResponse'}
              example:
                results:
                  - query: {type: EXTERNAL_ID, identifier: crm-4022}
                    status: 409
                    isModified: false
                    errors: [{message: Nobody has that external id.}]
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '4XX': {$ref: '#/components/responses/PeopleError'}
        '500': {$ref: '#/components/responses/ApiException500'}
        '5XX': {$ref: '#/components/responses/PeopleError'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['people:manage']
      x-throttling-info: [{type: time, numberOfRequests: 5, numberOfTimeUnits: 0, timeUnit: s}]

  /sms/3/messages:
    post:
      operationId: send-sms-messages
      summary: Sends SMS messages.
      description: A 200 has a status for each recipient, and any of them may be a rejection.
      tags: [channels, sms, outbound-sms, send-message]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsRequestEnvelope'}
            example:
              messages:
                - sender: Bakery
                  destinations: [{to: '447700900123'}]
                  content: {text: Your loaf is ready.}
      responses:
        '200':
          description: What became of each recipient.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsResponseEnvelope'}
              example:
                bulkId: b-1
                messages:
                  - messageId: m-1
                    destination: '447700900123'
                    status: {groupId: 1, groupName: PENDING, id: 26, name: PENDING_ACCEPTED, description: Queued.}
        '400': {$ref: '#/components/responses/ApiError400'}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['message:send', 'sms:message:send', 'sms:manage']

  /sms/3/reports:
    get:
      operationId: get-outbound-sms-message-delivery-reports-v3
      summary: Collects the delivery reports that are waiting.
      description: Each report is handed out only once. A message whose status changes later gets another.
      tags: [channels, sms, logs-and-status-reports]
      parameters:
        - {name: bulkId, in: query, description: Only the reports of this request., schema: {type: string}}
        - {name: messageId, in: query, description: Only the reports of this message., schema: {type: string}}
        - {name: limit, in: query, description: The most reports to take., schema: {type: integer, format: int32, default: 50, maximum: 1000}}
        - $ref: '#/components/parameters/EntityId'
        - $ref: '#/components/parameters/ApplicationId'
        - $ref: '#/components/parameters/CampaignReferenceId'
      responses:
        '200':
          description: The reports.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.DeliveryReports'}
              example: &reports
                results:
                  - bulkId: b-1
                    messageId: m-1
                    to: '447700900123'
                    sender: Bakery
                    sentAt: '2026-01-02T03:04:05.678+0000'
                    doneAt: '2026-01-02T03:04:07.000+0000'
                    messageCount: 1
                    price: {pricePerMessage: 0.04, currency: GBP}
                    status: {groupId: 3, groupName: DELIVERED, id: 5, name: DELIVERED_TO_HANDSET, description: On the phone.}
                    error: {groupId: 0, groupName: OK, id: 0, name: NO_ERROR, permanent: false}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['message:send', 'sms:message:send', 'sms:manage']

  /sms/3/logs:
    get:
      operationId: get-outbound-sms-message-logs-v3
      summary: Looks up messages that were sent in the last 48 hours.
      description: Unlike a delivery report, an entry can be read again and again.
      tags: [channels, sms, logs-and-status-reports]
      parameters:
        - {name: mcc, in: query, description: Only those to networks with this country code., schema: {type: string}}
        - {name: mnc, in: query, description: Only those to the network with this code. It needs `mcc`., schema: {type: string}}
        - {name: sender, in: query, description: Only those from this name or number., schema: {type: string}}
        - {name: destination, in: query, description: Only those to this phone., schema: {type: string}}
        - {name: bulkId, in: query, description: Only those of these requests., schema: {type: array, items: {type: string}}}
        - name: messageId
          in: query
          description: Only the messages with these ids, be they your own or the service's. A comma parts two ids.
          schema: {type: array, items: {type: string}}
        - name: generalStatus
          in: query
          description: Only those whose status is in this group.
          schema: {$ref: '#/components/schemas/MessageGeneralStatus'}
        - {name: sentSince, in: query, description: Only those that left after this time., schema: {type: string, format: date-time}}
        - {name: sentUntil, in: query, description: Only those that left before this time., schema: {type: string, format: date-time}}
        - {name: limit, in: query, description: The size of a page., schema: {type: integer, format: int32, default: 50, maximum: 1000}}
        - $ref: '#/components/parameters/EntityId'
        - $ref: '#/components/parameters/ApplicationId'
        - name: campaignReferenceId
          in: query
          description: Only those with one of these campaigns' labels.
          schema: {type: array, items: {type: string}}
        - {name: useCursor, in: query, description: Whether the reply should say where the next page starts., schema: {type: boolean}}
        - {name: cursor, in: query, description: The `nextCursor` of the page before., schema: {type: string}}
      responses:
        '200':
          description: A page of the log.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.LogResponseSmsLogSmsMessageContent'}
              example:
                results:
                  - messageId: order-17
                    destination: '447700900123'
                    sentAt: '2026-01-02T03:04:05.678+0000'
                    messageCount: 1
                    content: {text: Your loaf is ready.}
                    status: {groupId: 3, groupName: DELIVERED, id: 5, name: DELIVERED_TO_HANDSET}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '429': {$ref: '#/components/responses/ApiError429'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['sms:manage', 'sms:logs:read']
      x-throttling-info: [{type: time, numberOfRequests: 120, numberOfTimeUnits: 0, timeUnit: m}]

  /sms/1/inbox/reports:
    get:
      operationId: get-inbound-sms-messages
      summary: Collects the SMS messages that the account's numbers have received.
      description: Each message is handed out only once.
      tags: [channels, sms, inbound-sms]
      parameters:
        - {name: limit, in: query, description: The most messages to take., schema: {type: integer, format: int32}}
        - $ref: '#/components/parameters/ApplicationId'
        - $ref: '#/components/parameters/EntityId'
        - $ref: '#/components/parameters/CampaignReferenceId'
      responses:
        '200':
          description: The messages.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/cd5e571e477c0b81ca50ad592cf9f67cc32feded2012ec26d7fae09c0c2d5108.SmsMoReportResponse'}
              example: &inbox
                results:
                  - {messageId: in-1, from: '447700900123', to: '447700900456', text: ORDER two rolls, cleanText: two rolls, keyword: ORDER, receivedAt: '2026-01-02T03:04:05.678+0000', smsCount: 1}
                messageCount: 1
                pendingMessageCount: 0
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '500': {$ref: '#/components/responses/ApiException500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['inbound-message:read', 'sms:inbound-message:read', 'sms:manage']

  /whatsapp/1/message/text:
    post:
      operationId: send-whatsapp-text-message
      summary: Sends free text over WhatsApp.
      description: It arrives only if the recipient has written to the sender within the last day. Otherwise send a template.
      tags: [channels, whatsapp, whatsapp-outbound-messages, whatsapp-text-and-media-messages]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TextMessage'}
            example: {from: '447700900456', to: '447700900123', content: {text: Your loaf is ready.}}
      responses:
        '200':
          description: What became of the message. Its status may be a rejection.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.SingleMessageInfo'}
              example: {to: '447700900123', messageCount: 1, messageId: m-1, status: {groupId: 1, groupName: PENDING, id: 7, name: PENDING_ENROUTE}}
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '500': {$ref: '#/components/responses/ApiException500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['message:send', 'whatsapp:message:send', 'whatsapp:manage']
      x-throttling-info: [{type: time, numberOfRequests: 4000, numberOfTimeUnits: 0, timeUnit: s}]

  /whatsapp/1/message/template:
    post:
      operationId: send-whatsapp-template-message
      summary: Sends WhatsApp messages made from approved templates.
      description: A template can open a conversation, which free text cannot.
      tags: [channels, whatsapp, whatsapp-outbound-messages, whatsapp-template-message]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.BulkMessage'}
            example:
              messages:
                - from: '447700900456'
                  to: '447700900123'
                  content: {templateName: order_ready, language: en_GB, templateData: {body: {placeholders: [Ann]}}}
      responses:
        '200':
          description: What became of each message. Any status may be a rejection.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.BulkMessageInfo'}
              example:
                bulkId: b-1
                messages: [{to: '447700900123', messageCount: 1, messageId: m-1, status: {groupId: 1, groupName: PENDING, id: 7, name: PENDING_ENROUTE}}]
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '429': {$ref: '#/components/responses/ApiException429'}
        '500': {$ref: '#/components/responses/ApiException500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['message:send', 'whatsapp:message:send', 'whatsapp:manage']
      x-throttling-info: [{type: time, numberOfRequests: 4000, numberOfTimeUnits: 0, timeUnit: s}]

  /email/4/messages:
    post:
      operationId: send-email-messages-api
      summary: Sends emails.
      description: A 200 has a status for each recipient, and any of them may be a rejection.
      tags: [channels, email, email-message-sending]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailRequest'}
            example:
              messages:
                - sender: bakery@example.com
                  destinations: [{to: [{destination: ann@example.com}]}]
                  content: {subject: Your order, text: Your loaf is ready.}
      responses:
        '200':
          description: What became of each recipient.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailResponse'}
              example:
                bulkId: b-1
                messages: [{messageId: m-1, destination: ann@example.com, status: {groupId: 1, groupName: PENDING, id: 7, name: PENDING_ENROUTE}}]
        '400': {$ref: '#/components/responses/ApiError400'}
        '401': {$ref: '#/components/responses/ApiError401'}
        '403': {$ref: '#/components/responses/ApiError403'}
        '429': {$ref: '#/components/responses/ApiError429'}
        '500': {$ref: '#/components/responses/ApiError500'}
      security: [{IBSSOTokenHeader: []}, {APIKeyHeader: []}, {Basic: []}, {OAuth2: []}]
      x-scopes: ['message:send', 'email:message:send', 'email:manage']
      x-is-early-access: true
      x-throttling-info: [{type: time, numberOfRequests: 4000, numberOfTimeUnits: 0, timeUnit: s}]

  /2fa/2/pin:
    post:
      operationId: send-2fa-pin-code-over-sms
      summary: Makes a PIN and sends it by SMS.
      description: The account must already have a 2FA application and a message template.
      tags: [platform, 2fa, pin-sending-and-verification, send-pin-over-sms]
      parameters:
        - {name: ncNeeded, in: query, description: Whether to look the number up first. Left out it counts as true., schema: {type: boolean}}
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/aa47d40354ee197e21ffad52d2c543bd4f729e250360a844e476aa80deff7b6e.StartAuthenticationRequest'}
            example: {applicationId: login, messageId: login-en, to: '447700900123'}
      responses:
        '200': {$ref: '#/components/responses/PinSent'}
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '500': {$ref: '#/components/responses/ApiException500'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['2fa:manage', '2fa:pin:send']

  /2fa/2/pin/{pinId}/resend:
    post:
      operationId: resend-2fa-pin-code-over-sms
      summary: Sends the same PIN by SMS again.
      tags: [platform, 2fa, pin-sending-and-verification, send-pin-over-sms]
      parameters:
        - $ref: '#/components/parameters/PinId'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/aa47d40354ee197e21ffad52d2c543bd4f729e250360a844e476aa80deff7b6e.ResendPinRequest'}
            example: {placeholders: {name: Ann}}
      responses:
        '200': {$ref: '#/components/responses/PinSent'}
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '404': {$ref: '#/components/responses/ApiException404'}
        '500': {$ref: '#/components/responses/ApiException500'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['2fa:manage', '2fa:pin:send']

  /2fa/2/pin/{pinId}/verify:
    post:
      operationId: verify-2fa-phone-number
      summary: Checks the PIN that a person has typed.
      description: A wrong PIN also gets a 200, so read `verified`.
      tags: [platform, 2fa, pin-sending-and-verification, verify-pin]
      parameters:
        - $ref: '#/components/parameters/PinId'
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/aa47d40354ee197e21ffad52d2c543bd4f729e250360a844e476aa80deff7b6e.VerifyPinRequest'}
            example: {pin: '4821'}
      responses:
        '200':
          description: Whether the PIN was right.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/aa47d40354ee197e21ffad52d2c543bd4f729e250360a844e476aa80deff7b6e.VerifyPinResponse'}
              example: {pinId: p-1, msisdn: '447700900123', verified: true, attemptsRemaining: 0}
        '400': {$ref: '#/components/responses/ApiException400'}
        '401': {$ref: '#/components/responses/ApiException401'}
        '403': {$ref: '#/components/responses/ApiException403'}
        '404': {$ref: '#/components/responses/ApiException404'}
        '500': {$ref: '#/components/responses/ApiException500'}
      security: [{Basic: []}, {APIKeyHeader: []}, {IBSSOTokenHeader: []}, {OAuth2: []}]
      x-scopes: ['2fa:manage', '2fa:pin:send']

webhooks:
  receive-outbound-sms-message-reports-v3:
    post:
      operationId: receive-outbound-sms-message-report-v3
      summary: Brings delivery reports to the URL that a message named.
      tags: [channels, sms, logs-and-status-reports]
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.DeliveryReports'}
            example: *reports
      responses:
        '200': {description: The reports were taken.}

  receive-inbound-sms-messages:
    post:
      operationId: receive-inbound-sms-messages
      summary: Brings the SMS messages that one of the account's numbers has received.
      tags: [channels, sms, inbound-sms]
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/cd5e571e477c0b81ca50ad592cf9f67cc32feded2012ec26d7fae09c0c2d5108.SmsMoReportResponse'}
            example: *inbox
      responses:
        '200': {description: The messages were taken.}

  receive-whatsapp-delivery-reports:
    post:
      operationId: receive-whatsapp-delivery-reports
      summary: Brings news of WhatsApp messages that were sent.
      tags: [channels, whatsapp, whatsapp-message-status-reports]
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.DeliveryResult'}
            example:
              results:
                - {messageId: order-7, to: '447700900123', status: {groupId: 3, groupName: DELIVERED}}
      responses:
        '200': {description: The reports were taken.}

  receive-whatsapp-seen-reports:
    post:
      operationId: receive-whatsapp-seen-reports
      summary: Brings news of WhatsApp messages that were read.
      tags: [channels, whatsapp, whatsapp-message-status-reports]
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.SeenResult'}
            example:
              results:
                - {messageId: order-7, from: '447700900456', to: '447700900123', seenAt: '2026-03-02T09:15:00.000+0000'}
      responses:
        '200': {description: The reports were taken.}

  receive-inbound-whatsapp-messages:
    post:
      operationId: receive-whatsapp-inbound-messages
      summary: Brings the WhatsApp messages that one of the account's senders has received.
      tags: [channels, whatsapp, whatsapp-inbound-messages]
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundMessages'}
            example:
              results:
                - from: '447700900123'
                  to: '447700900456'
                  integrationType: WHATSAPP
                  receivedAt: '2026-03-02T09:16:00.000+0000'
                  messageId: answer-7
                  message: {type: TEXT, text: Is it sliced?}
                  contact: {name: Ann}
                  price: {pricePerMessage: 0, currency: EUR}
      responses:
        '200': {description: The messages were taken.}

  receive-email-delivery-reports:
    post:
      operationId: receive-email-delivery-reports
      summary: Brings news of emails that were sent.
      tags: [channels, email, email-webhooks]
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.WebhookDLRPayload'}
            example:
              results:
                - {messageId: order-7, to: ann@example.com, status: {groupId: 3, groupName: DELIVERED}}
      responses:
        '200': {description: The reports were taken.}

  receive-inbound-email:
    post:
      operationId: receive-inbound-email
      summary: Brings an email that one of the account's domains has received.
      tags: [channels, email, inbound-email]
      requestBody:
        content:
          multipart/form-data:
            schema: {$ref: '#/components/schemas/61cea6785aa06882a92b0d6cc8c922ce1d44b92bfbdfd6cde0df0f73fb2499d6.WebhookPayload'}
      responses:
        '200': {description: The email was taken.}

components:
  securitySchemes:
    APIKeyHeader: {type: apiKey, in: header, name: Authorization, description: 'An API key, sent as `App <key>`.'}
    Basic: {type: http, scheme: basic, description: A user name and password.}
    IBSSOTokenHeader: {type: apiKey, in: header, name: Authorization, description: 'A session token, sent as `IBSSO <token>`.'}
    OAuth2:
      type: oauth2
      description: A bearer token, got with client credentials.
      flows:
        clientCredentials: {tokenUrl: 'https://api.infobip.com/auth/1/oauth2/token', scopes: {}}

  parameters:
    AudienceId:
      name: audienceId
      in: path
      required: true
      description: The id that the audience got when it was created.
      schema: {type: string}
    Identifier:
      name: identifier
      in: query
      description: The value to find the person by, of the kind that `type` names.
      schema: {type: string}
    Sender:
      name: sender
      in: query
      description: The sender or application within which `identifier` is unique. Ids, phones and email addresses need none.
      schema: {type: string}
    IdentifierType:
      name: type
      in: query
      description: What kind of value `identifier` is.
      schema: {$ref: '#/components/schemas/67ea2a2f468d202db25df7b2d86e54c3628a74b47c8fd9cf8429d0e9a038dd27.PersonUniqueFieldType'}
    EntityId: {name: entityId, in: query, description: Only those of this entity., schema: {type: string}}
    ApplicationId: {name: applicationId, in: query, description: Only those of this application., schema: {type: string}}
    CampaignReferenceId: {name: campaignReferenceId, in: query, description: Only those with this campaign's label., schema: {type: string}}
    PinId: {name: pinId, in: path, required: true, description: The id that sending the PIN gave., schema: {type: string}}

  responses:
    PinSent:
      description: The PIN's id, and whether its SMS was sent.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/aa47d40354ee197e21ffad52d2c543bd4f729e250360a844e476aa80deff7b6e.StartAuthenticationResponse'}
          example: {pinId: p-1, to: '447700900123', ncStatus: NC_DESTINATION_REACHABLE, smsStatus: MESSAGE_SENT}
    ApiError400:
      description: The request is not valid.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiError'}
          example:
            errorCode: E400
            description: One value is out of range.
            action: Mend it and send again.
            violations: [{property: name, violation: is too long}]
            resources: [{name: Limits, url: 'https://example.com/limits'}]
    ApiError401:
      description: The credentials are missing or wrong.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiError'}
          example: {errorCode: E401, description: Unknown key., action: Check the key., violations: [], resources: []}
    ApiError403:
      description: The credentials lack the scope.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiError'}
          example: {errorCode: E403, description: Scope missing., action: Grant the scope., violations: [], resources: []}
    ApiError429:
      description: The account is over its rate limit.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiError'}
          example: {errorCode: E429, description: Over the limit., action: Slow down., violations: [], resources: []}
    ApiError500:
      description: The service failed.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiError'}
          example: {errorCode: E500, description: Internal fault., action: Try later., violations: [], resources: []}
    NoSuchAudience:
      description: No audience has that id.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiError'}
          example: {errorCode: E404, description: Unknown audience., action: Check the id., violations: [], resources: []}
    ApiException400:
      description: The request is not valid.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiException'}
          example:
            requestError:
              serviceException: {messageId: BAD_REQUEST, text: One value is out of range., validationErrors: {city: [is too long]}}
    ApiException401:
      description: The credentials are missing or wrong.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiException'}
          example: {requestError: {serviceException: {messageId: UNAUTHORIZED, text: Unknown key.}}}
    ApiException403:
      description: The credentials lack the scope.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiException'}
          example: {requestError: {serviceException: {messageId: FORBIDDEN, text: Scope missing.}}}
    ApiException404:
      description: Nothing has that id.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiException'}
          example: {requestError: {serviceException: {messageId: RESOURCE_NOT_FOUND, text: Unknown id.}}}
    ApiException429:
      description: The account is over its rate limit.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiException'}
          example: {requestError: {serviceException: {messageId: TOO_MANY_REQUESTS, text: Over the limit.}}}
    ApiException500:
      description: The service failed.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/ApiException'}
          example: {requestError: {serviceException: {messageId: GENERAL_ERROR, text: Internal fault.}}}
    PeopleError:
      description: Any other failure.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/85ef14f921059c8d596d8b833b8a149dc14381e2ba3cfb5faaea9e6ec02a0f36.ApiException'}
          example: {requestError: {serviceException: {messageId: NOT_FOUND, text: Nobody matches.}}}

  schemas:
    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.GetAudiencesResponse:
      description: The audiences of an ad account.
      type: object
      properties:
        audiences:
          description: One entry for each audience.
          type: array
          items: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.GetAudienceResponse'}

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.GetAudienceResponse:
      description: An audience in a list.
      type: object
      properties:
        id: {type: string, description: The id that Meta gave the audience.}
        name: {type: string, description: What the audience is called.}
        description: {type: string, description: A note on what it is for.}
        adAccountId: {type: string, description: The Meta ad account that owns it.}
        pageId: {type: string, description: The Facebook page that messages come from.}

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.CreateAudienceRequest:
      description: An audience to create.
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 255, description: What the audience is called.}
        description: {type: string, minLength: 0, maxLength: 1024, description: A note on what it is for.}
        adAccountId: {type: string, minLength: 1, maxLength: 100, description: The Meta ad account that will own it.}
        pageId: {type: string, minLength: 1, maxLength: 100, description: The Facebook page that messages will come from.}
      required: [adAccountId, name, pageId]

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.CreateAudienceResponse:
      description: An audience that was just created.
      type: object
      properties:
        id: {type: string, description: The id that Meta gave the audience.}
        name: {type: string, description: What the audience is called.}
        description: {type: string, description: A note on what it is for.}
        adAccountId: {type: string, description: The Meta ad account that owns it.}
        pageId: {type: string, description: The Facebook page that messages come from.}

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUsersRequest:
      description: People to add to an audience or to remove from it.
      type: object
      properties:
        data:
          description: One entry for each person.
          type: array
          minItems: 1
          maxItems: 10000
          items: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUser'}
      required: [data]

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUser:
      description: A person, known by the hash of a phone, of an email address, or of both.
      type: object
      properties:
        phone:
          description: SHA-256, in lower-case hex, of the digits of country code and national number.
          type: string
          minLength: 64
          maxLength: 64
          pattern: '^[0-9a-f]{64}$'
        email:
          description: SHA-256, in lower-case hex, of the address once trimmed and put in lower case.
          type: string
          minLength: 64
          maxLength: 64
          pattern: '^[0-9a-f]{64}$'

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.AudienceUsersResponse:
      description: What became of an upload or a removal, in counts.
      type: object
      properties:
        audienceId: {type: string, description: The audience that was changed.}
        numReceived: {type: integer, format: int32, description: How many entries arrived.}
        numInvalidEntries: {type: integer, format: int32, description: How many entries were refused.}
        subscriptionInfo: {$ref: '#/components/schemas/cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.SubscriptionInfo'}

    cc99cb7b0e48638be90df2dee94fb1aaadb95bcd09a6944a79bd00ca6a59df77.SubscriptionInfo:
      description: The counts that concern Messenger subscribers.
      type: object
      properties:
        numSubscribersReceived: {type: integer, format: int32, description: How many subscribers matched.}
        numSubscribersInvalidEntries: {type: integer, format: int32, description: How many subscriber entries were refused.}

    a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2:
      description: A person's profile.
      type: object
      properties:
        address: {type: string, description: 'The street address, in up to 256 characters.'}
        birthDate: {type: string, description: 'The day of birth, such as `1990-04-02`.'}
        city: {type: string, description: 'The city, in up to 50 characters.'}
        computedAttributes:
          description: Values that the service works out by itself.
          type: object
          additionalProperties: {type: object}
          readOnly: true
        contactInformation: {$ref: '#/components/schemas/61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamPersonContactsV2'}
        country: {type: string, description: 'The country, in up to 50 characters.'}
        createdAt: {type: string, readOnly: true, description: 'When the profile was made, such as `2026-02-03T08:15:00`.'}
        customAttributes:
          description: The account's own attributes, by name. A value may take up to 4,096 characters.
          type: object
          additionalProperties: {type: object}
        externalId: {type: string, description: 'The id of this person in another system, in up to 256 characters.'}
        firstName: {type: string, description: 'The given name, in up to 255 characters.'}
        gender: {$ref: '#/components/schemas/bd4ede8ed45be5abed1981f01dd3d5e59730966bed7e4695994e920454030b86.IamGender'}
        id: {type: integer, format: int64, readOnly: true, description: The id that the service gave the profile.}
        integrations:
          description: The same person in connected systems.
          allOf:
            - $ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamIntegrationsV2'
          readOnly: true
        lastName: {type: string, description: 'The family name, in up to 255 characters.'}
        middleName: {type: string, description: 'The middle name, in up to 50 characters.'}
        modifiedAt: {type: string, readOnly: true, description: 'When the profile last changed, written like `createdAt`.'}
        modifiedFrom:
          description: Where the last change came from.
          allOf:
            - $ref: '#/components/schemas/bd4ede8ed45be5abed1981f01dd3d5e59730966bed7e4695994e920454030b86.IamOrigin'
          readOnly: true
        origin:
          description: Where the profile came from.
          allOf:
            - $ref: '#/components/schemas/bd4ede8ed45be5abed1981f01dd3d5e59730966bed7e4695994e920454030b86.IamOrigin'
          readOnly: true
        preferredLanguage: {type: string, description: 'A language, with or without a region: `nb` or `nb-NO`.'}
        profilePicture: {type: string, description: 'The URL of a portrait, in up to 2,083 characters.'}
        tags: {type: array, items: {type: string}, description: The names of the tags on the profile.}
        type: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamTypeV2'}

    61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamPersonContactsV2:
      description: The ways to reach a person. Only phones and email addresses can be written.
      type: object
      properties:
        appleBusinessChat:
          description: Accounts on Apple Messages for Business.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        email:
          description: Email addresses.
          type: array
          items: {$ref: '#/components/schemas/61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamEmailContactV2'}
        facebook:
          description: Accounts on Messenger.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        instagram:
          description: Accounts on Instagram.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        instagramDm:
          description: Accounts on Instagram direct messages.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        kakaoSangdam:
          description: Accounts on Kakao Sangdam.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        line:
          description: Accounts on LINE.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        liveChat:
          description: Accounts on Live Chat.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        openChannel:
          description: Accounts on Open Channel.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        phone:
          description: Phones.
          type: array
          items: {$ref: '#/components/schemas/61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamPhoneContactV2'}
        push:
          description: Mobile apps that take push notifications.
          type: array
          items: {$ref: '#/components/schemas/61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamPushContactV2'}
          readOnly: true
        telegram:
          description: Accounts on Telegram.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        tiktokBm:
          description: Accounts on TikTok Business Messaging.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        twitter:
          description: Accounts on X, formerly Twitter.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        viberBots:
          description: Accounts on Viber bots.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        webpush:
          description: Browsers that take push notifications.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonPushContact'}
          readOnly: true
        whatsapp:
          description: Accounts on WhatsApp.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true
        zaloFollower:
          description: Accounts on Zalo, as a follower.
          type: array
          items: {$ref: '#/components/schemas/b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact'}
          readOnly: true

    61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamEmailContactV2:
      description: An email address of a person.
      type: object
      properties:
        address: {type: string, description: 'The address, such as `customer@example.com`.'}

    61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamPhoneContactV2:
      description: A phone of a person.
      type: object
      properties:
        number: {type: string, description: 'The number with its country code, such as `447700900123`.'}

    61aa42c3f981b5eedf39f88f62d783e335a4e6b75d3b1bbc6a07b0633bb93eb9.IamPushContactV2:
      description: An installation of a mobile app that takes push notifications.
      type: object
      properties:
        additionalData:
          description: Further values that the app reported.
          type: object
          additionalProperties: {type: object}
          readOnly: true
        applicationId: {type: string, readOnly: true, description: The app that is installed.}
        isPrimary: {type: boolean, readOnly: true, description: Whether this is the person's main device.}
        registrationId: {type: string, readOnly: true, description: The id of the installation.}
        systemData:
          description: What the channel or device tells about itself and its user.
          type: object
          additionalProperties: {type: object}
          readOnly: true

    b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonPushContact:
      description: A browser that takes push notifications.
      type: object
      properties:
        additionalData:
          description: Further values that the app reported.
          type: object
          additionalProperties: {type: object}
          readOnly: true
        applicationId: {type: string, readOnly: true, description: The web app that was subscribed to.}
        registrationId: {type: string, readOnly: true, description: The id of the subscription.}
        systemData:
          description: What the channel or device tells about itself and its user.
          type: object
          additionalProperties: {type: object}
          readOnly: true

    b19dbfd240ca6293d80ae57437ec266d186a81682210bc56a1b7636c4c62d0e7.CommonOttContact:
      description: A person's account on a chat channel.
      type: object
      properties:
        applicationId: {type: string, readOnly: true, description: The sender or application that the person talks to.}
        systemData:
          description: What the channel or device tells about itself and its user.
          type: object
          additionalProperties: {type: object}
          readOnly: true
        userId: {type: string, readOnly: true, description: The id that the channel knows the person by.}

    a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamIntegrationsV2:
      description: A person's records in connected systems.
      type: object
      properties:
        salesforce: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamSalesforceV2'}

    a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamSalesforceV2:
      description: A person's records in Salesforce.
      type: object
      properties:
        contactId: {type: string, description: The id of the contact.}
        leadId: {type: string, description: The id of the lead.}

    bd4ede8ed45be5abed1981f01dd3d5e59730966bed7e4695994e920454030b86.IamGender:
      description: A person's gender.
      type: string
      enum: [MALE, FEMALE]

    bd4ede8ed45be5abed1981f01dd3d5e59730966bed7e4695994e920454030b86.IamOrigin:
      description: The way by which a profile was made or changed.
      type: string
      enum: [API, PORTAL, WEB_SDK, INTEGRATION, PUSH, FACEBOOK, LINE, TELEGRAM, SALESFORCE, DYNAMICS, ZAPIER,
             FORMS, COMPUTED, ANSWERS, CONVERSATIONS]

    a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamTypeV2:
      description: Whether a person is a customer or a lead. A new profile is a customer unless it says otherwise.
      type: string
      enum: [CUSTOMER, LEAD]

    67ea2a2f468d202db25df7b2d86e54c3628a74b47c8fd9cf8429d0e9a038dd27.PersonUniqueFieldType:
      description: A kind of value that identifies a person.
      type: string
      enum: [ID, EXTERNAL_ID, PHONE, EMAIL, LINE, FACEBOOK, TELEGRAM, PUSH, WEB_PUSH, LIVE_CHAT, VIBER_BOTS,
             INSTAGRAM, INSTAGRAM_DM, TWITTER, APPLE_BUSINESS_CHAT, KAKAO_SANGDAM, OPEN_CHANNEL, ZALO_FOLLOWER,
             TIKTOK_BM, WHATSAPP, KAKAO_TALK]

    d4672690671974f6265c4d7a3cef5f9272fe4290e9edb608eab676ae3febd3a1.IdentityQuery:
      description: Picks out one person.
      type: object
      properties:
        identifier: {type: string, description: 'The value to find the person by, of the kind that `type` names.'}
        sender:
          description: The sender or application within which `identifier` is unique. Ids, phones and email addresses need none.
          type: string
        type: {$ref: '#/components/schemas/67ea2a2f468d202db25df7b2d86e54c3628a74b47c8fd9cf8429d0e9a038dd27.PersonUniqueFieldType'}

    c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateRequest:
      description: Persons to create.
      type: object
      properties:
        people:
          description: One profile for each person.
          type: array
          items: {$ref: '#/components/schemas/a8ed60f1ed4abc0dfe4d5460edd3205f89585f2cd4b436e4d83a1231d28c264c.IamPersonV2'}

    c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateResponse:
      description: The reply to a batch of creations.
      type: object
      properties:
        results:
          description: The entries that failed. Those that succeeded are not listed.
          type: array
          items: {$ref: '#/components/schemas/c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateResult'}

    c33895ecf7bbac41312b872d159ba76eaa0387a04e1ff6d8280d7b04d6e7955c.BatchCreateResult:
      description: Why one person was not created.
      type: object
      properties:
        errors:
          description: What was wrong.
          type: array
          items: {$ref: '#/components/schemas/3206ab1528b990358dc5d8da723b52b5db6e1d582712d39b5ed66ac5c4b1e84f.BatchOperationError'}
        index: {type: integer, format: int32, description: The entry's position in the request.}
        status: {type: integer, format: int32, description: An HTTP status for this entry alone.}

    d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteRequest:
      description: Persons to delete.
      type: object
      properties:
        people:
          description: One entry for each person.
          type: array
          items: {$ref: '#/components/schemas/d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteEntry'}

    d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteEntry:
      description: One person to delete.
      type: object
      properties:
        query: {$ref: '#/components/schemas/d4672690671974f6265c4d7a3cef5f9272fe4290e9edb608eab676ae3febd3a1.IdentityQuery'}

    d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteResponse:
      description: The reply to a batch of deletions.
      type: object
      properties:
        results:
          description: The entries that failed. Those that succeeded are not listed.
          type: array
          items: {$ref: '#/components/schemas/d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteResult'}

    d0ee6832b8ae2ba6d1bb41f4a297ed26f313a0be247c3016b7bdbb963195d2de.BatchDeleteResult:
      description: Why one person was not deleted.
      type: object
      properties:
        errors:
          description: What was wrong.
          type: array
          items: {$ref: '#/components/schemas/3206ab1528b990358dc5d8da723b52b5db6e1d582712d39b5ed66ac5c4b1e84f.BatchOperationError'}
        query: {$ref: '#/components/schemas/d4672690671974f6265c4d7a3cef5f9272fe4290e9edb608eab676ae3febd3a1.IdentityQuery'}
        status: {type: integer, format: int32, description: An HTTP status for this entry alone. 409 is a conflict such as a person who does not exist.}

    2a46bdef7a59052adf56f3586860f3d5ab1636f1aff3d3f91907d1203b8dad63.BatchUpdateResponse:
      description: The reply to a batch of changes.
      type: object
      properties:
        results:
          description: The entries that failed. Those that succeeded are not listed.
          type: array
          items: {$ref: '#/components/schemas/2a46bdef7a59052adf56f3586860f3d5ab1636f1aff3d3f91907d1203b8dad63.BatchUpdateResult'}

    2a46bdef7a59052adf56f3586860f3d5ab1636f1aff3d3f91907d1203b8dad63.BatchUpdateResult:
      description: Why one person was not changed as asked.
      type: object
      properties:
        errors:
          description: What was wrong.
          type: array
          items: {$ref: '#/components/schemas/3206ab1528b990358dc5d8da723b52b5db6e1d582712d39b5ed66ac5c4b1e84f.BatchOperationError'}
        isModified: {type: boolean, description: Whether the profile changed.}
        query: {$ref: '#/components/schemas/d4672690671974f6265c4d7a3cef5f9272fe4290e9edb608eab676ae3febd3a1.IdentityQuery'}
        status: {type: integer, format: int32, description: An HTTP status for this entry alone. 409 is a conflict such as a person who does not exist.}

    3206ab1528b990358dc5d8da723b52b5db6e1d582712d39b5ed66ac5c4b1e84f.BatchOperationError:
      description: One fault of an entry in a batch.
      type: object
      properties:
        message: {type: string, description: The fault in words.}

    ApiError:
      description: An error with a code, advice and the values at fault.
      type: object
      properties:
        errorCode: {type: string, description: A code for the kind of error.}
        description: {type: string, description: What went wrong.}
        action: {type: string, description: What to do about it.}
        violations:
          description: The values that were refused.
          type: array
          items: {$ref: '#/components/schemas/ApiErrorViolation'}
        resources:
          description: Pages that may help.
          type: array
          items: {$ref: '#/components/schemas/ApiErrorResource'}
      required: [action, description, errorCode, resources, violations]

    ApiErrorViolation:
      description: A value that was refused.
      type: object
      properties:
        property: {type: string, description: Where in the request it is.}
        violation: {type: string, description: What is wrong with it.}

    ApiErrorResource:
      description: A page that may help with an error.
      type: object
      properties:
        name: {type: string, description: Its title.}
        url: {type: string, description: Its address.}

    ApiException:
      description: An error in the `requestError` envelope.
      type: object
      properties:
        requestError: {$ref: '#/components/schemas/ApiRequestError'}

    ApiRequestError:
      description: The inside of the `requestError` envelope.
      type: object
      properties:
        serviceException: {$ref: '#/components/schemas/ApiRequestErrorDetails'}

    ApiRequestErrorDetails:
      description: The code and text of an error, with the values at fault.
      type: object
      properties:
        messageId: {type: string, description: A code for the kind of error.}
        text: {type: string, description: What went wrong.}
        validationErrors:
          description: What is wrong with each refused value, by its place in the request.
          type: object
          additionalProperties: {type: array, items: {type: string}}

    85ef14f921059c8d596d8b833b8a149dc14381e2ba3cfb5faaea9e6ec02a0f36.ApiException:
      description: An error of People for a status that has no description of its own.
      type: object
      properties:
        requestError: {$ref: '#/components/schemas/85ef14f921059c8d596d8b833b8a149dc14381e2ba3cfb5faaea9e6ec02a0f36.ApiRequestError'}

    85ef14f921059c8d596d8b833b8a149dc14381e2ba3cfb5faaea9e6ec02a0f36.ApiRequestError:
      description: The inside of People's `requestError` envelope.
      type: object
      properties:
        serviceException: {$ref: '#/components/schemas/85ef14f921059c8d596d8b833b8a149dc14381e2ba3cfb5faaea9e6ec02a0f36.ApiRequestErrorDetails'}

    85ef14f921059c8d596d8b833b8a149dc14381e2ba3cfb5faaea9e6ec02a0f36.ApiRequestErrorDetails:
      description: The code and text of an error.
      type: object
      properties:
        messageId: {type: string, description: A code for the kind of error.}
        text: {type: string, description: What went wrong.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsRequestEnvelope:
      description: The SMS messages of one request.
      type: object
      required: [messages]
      properties:
        messages:
          description: What to send, and to whom.
          type: array
          items: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsMessage'}
        options: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsMessageRequestOptions'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsMessage:
      description: One SMS, for any number of recipients.
      type: object
      required: [content, destinations]
      properties:
        sender: {type: string, description: The name or number that recipients see.}
        destinations:
          description: Who gets it.
          type: array
          items: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsToDestination'}
        content: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsMessageContent'}
        options: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsMessageOptions'}
        webhooks: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.Webhooks'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsToDestination:
      description: One recipient of an SMS.
      type: object
      required: [to]
      properties:
        to: {type: string, minLength: 0, maxLength: 64, description: "The phone, as its country code and national number."}
        messageId: {type: string, minLength: 0, maxLength: 200, description: "Your own id for this recipient's message. Without it, one is made."}
        networkId: {type: integer, format: int32, description: "The recipient's network, where it is known."}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsMessageContent:
      description: "What an SMS carries: text or bytes."
      type: object
      oneOf:
        - {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsTextMessageContent'}
        - {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsBinaryMessageContent'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsTextMessageContent:
      title: text content
      description: The text of an SMS.
      type: object
      required: [text]
      properties:
        text: {type: string, description: What the recipient reads.}
        transliteration: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.TransliterationCode'}
        language: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsLanguage'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.TransliterationCode:
      description: An alphabet whose letters are swapped for plain ones, so that more of them fit a message.
      type: string
      enum: [NONE, TURKISH, GREEK, CYRILLIC, SERBIAN_CYRILLIC, CENTRAL_EUROPEAN, BALTIC, NON_UNICODE, PORTUGUESE, COLOMBIAN, BULGARIAN_CYRILLIC, ALL]

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsLanguage:
      description: The national character tables to encode a text with.
      type: object
      properties:
        languageCode: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.LanguageCode'}
        singleShift: {type: boolean, default: false, description: Whether the language's table replaces GSM's extension table.}
        lockingShift: {type: boolean, default: false, description: Whether it replaces GSM's basic table.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.LanguageCode:
      description: A language with character tables of its own.
      type: string
      enum: [NONE, TR, ES, PT, AUTODETECT]

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsBinaryMessageContent:
      title: binary content
      description: The bytes of a binary SMS.
      type: object
      required: [hex]
      properties:
        dataCoding: {type: integer, format: int32, default: 0, description: SMPP's `data_coding`.}
        esmClass: {type: integer, format: int32, default: 0, description: SMPP's `esm_class`.}
        hex: {type: string, description: "The bytes, as pairs of hex digits."}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsMessageOptions:
      description: How and when one SMS is delivered.
      type: object
      properties:
        platform: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.Platform'}
        validityPeriod: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.ValidityPeriod'}
        deliveryTimeWindow: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.DeliveryTimeWindow'}
        campaignReferenceId: {type: string, minLength: 0, maxLength: 255, description: A label that groups the messages of a campaign.}
        regional: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.RegionalOptions'}
        flash: {type: boolean, description: Whether it appears on the screen at once.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.Platform:
      description: The part of an account that an SMS belongs to.
      type: object
      properties:
        entityId: {type: string, minLength: 0, maxLength: 255, description: "The entity, such as one of your own customers."}
        applicationId: {type: string, minLength: 0, maxLength: 255, description: "The application, such as one use or environment."}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.ValidityPeriod:
      description: How long delivery is tried.
      type: object
      required: [amount]
      properties:
        amount: {type: integer, format: int32, description: The number of units.}
        timeUnit: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.ValidityPeriodTimeUnit'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.ValidityPeriodTimeUnit:
      description: The unit of a validity period.
      type: string
      default: MINUTES
      enum: [SECONDS, MINUTES, HOURS]

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.DeliveryTimeWindow:
      description: The days and hours in which an SMS may be delivered.
      type: object
      required: [days]
      properties:
        days:
          description: One day or more.
          type: array
          items: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.DeliveryDay'}
        from: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.DeliveryTime'}
        to: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.DeliveryTime'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.DeliveryDay:
      description: A day of the week.
      writeOnly: true
      type: string
      enum: [MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY]

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.DeliveryTime:
      description: A time of day at which a delivery window opens or closes.
      type: object
      required: [hour, minute]
      properties:
        hour: {type: integer, format: int32, minimum: 0, maximum: 23, description: The hour.}
        minute: {type: integer, format: int32, minimum: 0, maximum: 59, description: The minute.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.RegionalOptions:
      description: What some countries' regulators ask of an SMS.
      type: object
      properties:
        indiaDlt: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.IndiaDltOptions'}
        turkeyIys: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.TurkeyIysOptions'}
        southKorea: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SouthKoreaOptions'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.IndiaDltOptions:
      description: Your entries in India's DLT register.
      type: object
      required: [principalEntityId]
      properties:
        contentTemplateId: {type: string, description: The registered template that the text follows.}
        principalEntityId: {type: string, description: The registered business.}
        telemarketerId: {type: string, description: The registered telemarketer.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.TurkeyIysOptions:
      description: What Turkey's consent register, IYS, needs to know.
      type: object
      required: [recipientType]
      properties:
        brandCode: {type: integer, format: int32, description: The brand's number there.}
        recipientType: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.RecipientType'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.RecipientType:
      description: Whether a recipient in Turkey is a private person (`BIREYSEL`) or a trader (`TACIR`).
      type: string
      enum: [BIREYSEL, TACIR]

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SouthKoreaOptions:
      description: What a message to South Korea can carry besides.
      type: object
      properties:
        title: {type: string, minLength: 0, maxLength: 66, description: A heading for it.}
        resellerCode: {type: integer, format: int32, description: The number under which a reseller is registered.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.Webhooks:
      description: Where the reports of an SMS go, and what they carry.
      type: object
      properties:
        delivery: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessageDeliveryReporting'}
        contentType: {type: string, description: The media type of the reports.}
        callbackData: {type: string, minLength: 0, maxLength: 4000, description: "Text of your own, which comes back in each report."}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessageDeliveryReporting:
      description: Which reports of an SMS are posted to you.
      type: object
      properties:
        url: {type: string, description: Where they are posted.}
        intermediateReport: {type: boolean, description: Whether statuses before the final one are reported too.}
        notify: {type: boolean, description: Whether reports are posted at all.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsMessageRequestOptions:
      description: Settings for all SMS messages of a request.
      type: object
      properties:
        schedule: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.RequestSchedulingSettings'}
        tracking: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.UrlOptions'}
        includeSmsCountInResponse: {type: boolean, default: false, description: Whether the reply says how many parts each message takes.}
        conversionTracking: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.Tracking'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.RequestSchedulingSettings:
      description: When and how fast a request's messages go out.
      type: object
      properties:
        bulkId: {type: string, minLength: 0, maxLength: 100, description: "Your own id for the request. Without it, one is made."}
        sendAt: {type: string, format: date-time, description: When to start.}
        sendingSpeedLimit: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SendingSpeedLimit'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SendingSpeedLimit:
      description: The most messages to send in a unit of time.
      type: object
      required: [amount]
      properties:
        amount: {type: integer, format: int32, description: The number of messages.}
        timeUnit: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SpeedLimitTimeUnit'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SpeedLimitTimeUnit:
      description: The unit of time of a speed limit.
      writeOnly: true
      type: string
      default: MINUTE
      enum: [MINUTE, HOUR, DAY]

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.UrlOptions:
      description: What is done to the links in an SMS.
      type: object
      properties:
        shortenUrl: {type: boolean, default: true, description: Whether they are shortened.}
        trackClicks: {type: boolean, default: true, description: Whether clicks on them are recorded.}
        trackingUrl: {type: string, description: Where clicks are posted.}
        removeProtocol: {type: boolean, default: false, description: "Whether a short link goes without its `https://`."}
        customDomain: {type: string, description: A domain of your own for short links.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.Tracking:
      description: Measures how many messages lead to what they ask for.
      type: object
      properties:
        useConversionTracking: {type: boolean, description: Whether to measure it.}
        conversionTrackingName: {type: string, description: The name under which it is counted.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsResponseEnvelope:
      description: The reply to a request with SMS messages.
      type: object
      required: [messages]
      properties:
        bulkId: {type: string, description: The request's id.}
        messages:
          description: One entry for each recipient.
          type: array
          items: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessageResponseSmsMessageResponseDetails'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessageResponseSmsMessageResponseDetails:
      description: What became of the SMS for one recipient.
      type: object
      properties:
        messageId: {type: string, description: The id that its reports will have.}
        status: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessageStatus'}
        destination: {type: string, description: The recipient.}
        details: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsMessageResponseDetails'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessageStatus:
      description: How far an SMS has come.
      type: object
      properties:
        groupId: {type: integer, format: int32, description: The group's number.}
        groupName: {$ref: '#/components/schemas/MessageGeneralStatus'}
        id: {type: integer, format: int32, description: The status's number.}
        name: {type: string, description: "The status's name, such as `PENDING_ACCEPTED`."}
        description: {type: string, description: The status in words.}
        action: {type: string, description: What to do about a failure.}

    # Infobip's key for this one has a hash. The whole API has the type in `common`, and a pin on
    # that key would move it there in a crate of SMS alone too.
    MessageGeneralStatus:
      description: The group of a message's status.
      type: string
      enum: [ACCEPTED, PENDING, UNDELIVERABLE, DELIVERED, EXPIRED, REJECTED]

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsMessageResponseDetails:
      description: The size of an SMS that was sent.
      type: object
      properties:
        messageCount: {type: integer, format: int32, description: How many parts it takes.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.DeliveryReports:
      description: Reports on SMS messages that were sent.
      type: object
      properties:
        results:
          description: The reports.
          type: array
          items: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.DeliveryReport'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.DeliveryReport:
      title: DeliveryReport
      description: What became of one SMS.
      type: object
      properties:
        bulkId: {type: string, description: The request that it was sent in.}
        price: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessagePrice'}
        status: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessageStatus'}
        error: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessageError'}
        messageId: {type: string, description: The message.}
        to: {type: string, description: Its recipient.}
        sender: {type: string, description: Its sender.}
        sentAt: {type: string, format: date-time, description: When it left.}
        doneAt: {type: string, format: date-time, description: When it reached this status.}
        messageCount: {type: integer, format: int32, description: How many parts it took.}
        mccMnc: {type: string, description: The country and network codes of the recipient's operator.}
        callbackData: {type: string, description: The text of your own that was sent with it.}
        platform: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.Platform'}
        campaignReferenceId: {type: string, description: Its campaign's label.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.LogResponseSmsLogSmsMessageContent:
      description: A page of the log of SMS messages that were sent.
      type: object
      properties:
        results:
          description: An entry for each message.
          type: array
          items: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsLogSmsMessageContent'}
        cursor: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.CursorPageInfo'}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.CursorPageInfo:
      description: Where the log goes on.
      type: object
      readOnly: true
      properties:
        limit: {type: integer, format: int32, description: The size of a page.}
        nextCursor: {type: string, description: The `cursor` of the next page.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsLogSmsMessageContent:
      description: What the log has of one SMS.
      type: object
      properties:
        sender: {type: string, description: Its sender.}
        destination: {type: string, description: Its recipient.}
        bulkId: {type: string, description: The request that it was sent in.}
        messageId: {type: string, description: "The id that you gave it, or else the service's."}
        sentAt: {type: string, format: date-time, description: When it left.}
        doneAt: {type: string, format: date-time, description: When the service was done with it.}
        messageCount: {type: integer, format: int32, description: How many parts it took.}
        price: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessagePrice'}
        status: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessageStatus'}
        error: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessageError'}
        platform: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.Platform'}
        content: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsMessageContent'}
        campaignReferenceId: {type: string, description: Its campaign's label.}
        mccMnc: {type: string, description: The country and network codes of the recipient's operator.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessagePrice:
      description: What an SMS cost to send.
      type: object
      properties:
        pricePerMessage: {type: number, description: The amount for each part.}
        currency: {type: string, description: Its currency.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessageError:
      description: Why an SMS was not delivered. The group `OK` means that nothing went wrong.
      type: object
      properties:
        groupId: {type: integer, format: int32, description: The group's number.}
        groupName: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessageErrorGroup'}
        id: {type: integer, format: int32, description: The error's number.}
        name: {type: string, description: The error's name.}
        description: {type: string, description: The error in words.}
        permanent: {type: boolean, description: Whether another try would fail too.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MessageErrorGroup:
      description: Where a delivery went wrong.
      type: string
      enum: [OK, HANDSET_ERRORS, USER_ERRORS, OPERATOR_ERRORS]

    cd5e571e477c0b81ca50ad592cf9f67cc32feded2012ec26d7fae09c0c2d5108.SmsMoReportResponse:
      description: SMS messages that were received.
      type: object
      properties:
        results:
          description: The messages.
          type: array
          items: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsMoReport'}
        messageCount: {type: integer, format: int32, description: How many are here.}
        pendingMessageCount: {type: integer, format: int32, description: How many more are waiting.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.SmsMoReport:
      title: SmsMoReport
      description: One SMS that was received.
      type: object
      properties:
        applicationId: {type: string, description: The application that it belongs to.}
        messageId: {type: string, description: Its id.}
        from: {type: string, description: Who wrote it.}
        to: {type: string, description: The number that it was sent to.}
        text: {type: string, description: All of its text.}
        cleanText: {type: string, description: Its text after the keyword.}
        keyword: {type: string, description: The keyword that it starts with.}
        receivedAt: {type: string, format: date-time, description: When it arrived.}
        smsCount: {type: integer, format: int32, description: How many parts it came in.}
        price: {$ref: '#/components/schemas/20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MoPrice'}
        callbackData: {type: string, description: Text of your own that is tied to it.}
        entityId: {type: string, description: The entity that it belongs to.}
        campaignReferenceId: {type: string, description: Its campaign's label.}

    20085a4036d67f66ebf204560d55d58a7c131c15d42c8ed9442747c488e08630.MoPrice:
      description: What an SMS cost to receive.
      type: object
      properties:
        pricePerMessage: {type: number, format: double, description: The amount for each part.}
        currency: {type: string, description: Its currency.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TextMessage:
      description: A WhatsApp message of free text.
      type: object
      required: [content, from, to]
      properties:
        from: {type: string, minLength: 1, maxLength: 24, description: "The account's WhatsApp number, with its country code."}
        to: {type: string, minLength: 1, maxLength: 150, description: "The recipient, such as a phone with its country code."}
        messageId: {type: string, minLength: 0, maxLength: 200, description: "Your own id for it. Without it, one is made."}
        content: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TextContent'}
        callbackData: {type: string, minLength: 0, maxLength: 4000, description: "Text of your own, which comes back in each report."}
        notifyUrl: {type: string, minLength: 0, maxLength: 2048, description: Where its reports are posted.}
        urlOptions: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.UrlOptions'}
        entityId: {type: string, minLength: 0, maxLength: 255, description: The entity that it belongs to.}
        applicationId: {type: string, minLength: 0, maxLength: 255, description: The application that it belongs to.}
        context: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.MessageContext'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TextContent:
      description: The text of a WhatsApp message.
      type: object
      required: [text]
      properties:
        text: {type: string, minLength: 1, maxLength: 4096, description: What the recipient reads.}
        previewUrl: {type: boolean, default: false, description: Whether a link in it gets a preview.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.UrlOptions:
      description: What is done to the links in a WhatsApp message.
      type: object
      properties:
        shortenUrl: {type: boolean, default: true, description: Whether they are shortened.}
        trackClicks: {type: boolean, default: true, description: Whether clicks on them are recorded.}
        trackingUrl: {type: string, description: Where clicks are posted.}
        removeProtocol: {type: boolean, default: false, description: "Whether a short link goes without its `https://`."}
        customDomain: {type: string, description: A domain of your own for short links.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.MessageContext:
      description: The earlier message that a WhatsApp message answers.
      type: object
      required: [replyToMessageId]
      properties:
        replyToMessageId: {type: string, description: That message's id.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.SingleMessageInfo:
      description: What became of one WhatsApp message.
      type: object
      properties:
        to: {type: string, description: The recipient.}
        messageCount: {type: integer, format: int32, description: How many messages it counts as.}
        messageId: {type: string, description: The id that its reports will have.}
        status: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.SingleMessageStatus'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.SingleMessageStatus:
      description: How far a WhatsApp message has come.
      type: object
      properties:
        groupId: {type: integer, format: int32, description: The group's number.}
        groupName: {type: string, description: "The group, such as `PENDING` or `REJECTED`."}
        id: {type: integer, format: int32, description: The status's number.}
        name: {type: string, description: "The status's name, such as `PENDING_ACCEPTED`."}
        description: {type: string, description: The status in words.}
        action: {type: string, description: What to do about a failure.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.BulkMessage:
      description: The template messages of one request.
      type: object
      required: [messages]
      properties:
        messages:
          description: What to send, and to whom.
          type: array
          items: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.FailoverMessage'}
        bulkId: {type: string, minLength: 0, maxLength: 100, description: Your own id for the request.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.FailoverMessage:
      description: A WhatsApp message made from a template.
      type: object
      required: [content, from, to]
      properties:
        from: {type: string, minLength: 1, maxLength: 24, description: "The account's WhatsApp number, with its country code."}
        to: {type: string, minLength: 1, maxLength: 150, description: "The recipient, such as a phone with its country code."}
        messageId: {type: string, minLength: 0, maxLength: 200, description: "Your own id for it. Without it, one is made."}
        content: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateContent'}
        callbackData: {type: string, minLength: 0, maxLength: 4000, description: "Text of your own, which comes back in each report."}
        notifyUrl: {type: string, minLength: 0, maxLength: 2048, description: Where its reports are posted.}
        urlOptions: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.UrlOptions'}
        entityId: {type: string, minLength: 0, maxLength: 255, description: The entity that it belongs to.}
        applicationId: {type: string, minLength: 0, maxLength: 255, description: The application that it belongs to.}
        context: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.MessageContext'}
        smsFailover: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.Failover'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateContent:
      description: A template, and the values to fill it with.
      type: object
      required: [language, templateData, templateName]
      properties:
        templateName: {type: string, minLength: 1, maxLength: 512, description: The name under which it was approved.}
        templateData: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateDataContent'}
        language: {type: string, description: "The language in which it was approved, such as `en_GB`."}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateDataContent:
      description: The values for each part of a template.
      type: object
      required: [body]
      properties:
        body: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateBodyContent'}
        header: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateHeaderContent'}
        buttons:
          description: One for each of its buttons that takes a value, in their order.
          type: array
          items: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateButtonContent'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateBodyContent:
      description: The values for a template's body.
      type: object
      required: [placeholders]
      properties:
        placeholders:
          description: One for each placeholder, in their order.
          type: array
          items: {type: string}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateHeaderContent:
      description: The value for a template's header.
      type: object
      required: [type]
      properties:
        type: {type: string, description: Which kind it is.}
      discriminator:
        propertyName: type
        mapping:
          TEXT: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateTextHeaderContent'
          DOCUMENT: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateDocumentHeaderContent'
          IMAGE: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateImageHeaderContent'
          VIDEO: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateVideoHeaderContent'
          LOCATION: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateLocationHeaderContent'

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateTextHeaderContent:
      description: A header of text.
      type: object
      required: [placeholder]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateHeaderContent'}
        - type: object
          properties:
            placeholder: {type: string, description: The value for its placeholder.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateDocumentHeaderContent:
      description: A header with a document.
      type: object
      required: [filename, mediaUrl]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateHeaderContent'}
        - type: object
          properties:
            mediaUrl: {type: string, minLength: 1, maxLength: 2048, description: Where the document is fetched from.}
            filename: {type: string, minLength: 1, maxLength: 240, description: The name that the recipient sees.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateImageHeaderContent:
      description: A header with an image.
      type: object
      required: [mediaUrl]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateHeaderContent'}
        - type: object
          properties:
            mediaUrl: {type: string, minLength: 1, maxLength: 2048, description: Where the image is fetched from.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateVideoHeaderContent:
      description: A header with a video.
      type: object
      required: [mediaUrl]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateHeaderContent'}
        - type: object
          properties:
            mediaUrl: {type: string, minLength: 1, maxLength: 2048, description: Where the video is fetched from.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateLocationHeaderContent:
      description: A header with a place on a map.
      type: object
      required: [latitude, longitude]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateHeaderContent'}
        - type: object
          properties:
            latitude: {type: number, format: double, minimum: -90, maximum: 90, description: Degrees north.}
            longitude: {type: number, format: double, minimum: -180, maximum: 180, description: Degrees east.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateButtonContent:
      description: The value for one of a template's buttons.
      type: object
      required: [type]
      properties:
        type: {type: string, description: Which kind it is.}
      discriminator:
        propertyName: type
        mapping:
          QUICK_REPLY: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateQuickReplyButtonContent'
          URL: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateUrlButtonContent'
          COPY_CODE: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateCopyCodeButtonContent'

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateQuickReplyButtonContent:
      description: A button that answers with one tap.
      type: object
      required: [parameter]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateButtonContent'}
        - type: object
          properties:
            parameter: {type: string, minLength: 1, maxLength: 128, description: What you get back when it is tapped.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateUrlButtonContent:
      description: A button that opens a link.
      type: object
      required: [parameter]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateButtonContent'}
        - type: object
          properties:
            parameter: {type: string, description: The end of the link.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateCopyCodeButtonContent:
      description: A button that copies a code.
      type: object
      required: [parameter]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.TemplateButtonContent'}
        - type: object
          properties:
            parameter: {type: string, minLength: 1, maxLength: 15, description: The code.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.Failover:
      description: An SMS to send if the WhatsApp message cannot be delivered.
      type: object
      required: [from, text]
      properties:
        from: {type: string, minLength: 1, maxLength: 24, description: Its sender.}
        text: {type: string, minLength: 1, maxLength: 4096, description: Its text.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.BulkMessageInfo:
      description: The reply to a request with template messages.
      type: object
      properties:
        messages:
          description: One entry for each message.
          type: array
          items: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.SingleMessageInfo'}
        bulkId: {type: string, description: The request's id.}

    # The published document marks each member of WhatsApp's reports `writeOnly`: it is the service that writes them.
    0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.DeliveryResult:
      description: Reports on WhatsApp messages that were sent.
      type: object
      properties:
        results:
          description: The reports.
          type: array
          writeOnly: true
          items: {$ref: '#/components/schemas/0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.DeliveryReport'}

    0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.DeliveryReport:
      type: object
      allOf: [{$ref: '#/components/schemas/31df1a57142f86aa8caefaa914e5a897a1c5c119e96ae8d3d5f19b12a525e2b7.Report'}]

    31df1a57142f86aa8caefaa914e5a897a1c5c119e96ae8d3d5f19b12a525e2b7.Report:
      description: What became of one WhatsApp message.
      type: object
      properties:
        bulkId: {type: string, writeOnly: true, description: The request that it was sent in.}
        price: {$ref: '#/components/schemas/3307df001c42dd833d79f33c79b6946b4d01c30ce33030254141df9a2298b3c8.Price', writeOnly: true}
        status: {$ref: '#/components/schemas/3307df001c42dd833d79f33c79b6946b4d01c30ce33030254141df9a2298b3c8.Status', writeOnly: true}
        error: {$ref: '#/components/schemas/3307df001c42dd833d79f33c79b6946b4d01c30ce33030254141df9a2298b3c8.Error', writeOnly: true}
        messageId: {type: string, writeOnly: true, description: The message.}
        doneAt: {type: string, format: date-time, writeOnly: true, description: When it reached this status.}
        messageCount: {type: integer, format: int32, writeOnly: true, description: How many messages it counts as.}
        sentAt: {type: string, format: date-time, writeOnly: true, description: When it left.}
        to: {type: string, writeOnly: true, description: Its recipient.}
        contact: {$ref: '#/components/schemas/0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.DlrContact', writeOnly: true}

    3307df001c42dd833d79f33c79b6946b4d01c30ce33030254141df9a2298b3c8.Price:
      description: What a message cost to send.
      type: object
      properties:
        currency: {type: string, writeOnly: true, description: The code of the currency.}
        pricePerMessage: {type: number, format: double, writeOnly: true, description: The amount for one message.}

    3307df001c42dd833d79f33c79b6946b4d01c30ce33030254141df9a2298b3c8.Status:
      description: How far a WhatsApp message has come.
      type: object
      properties:
        groupName: {type: string, writeOnly: true, description: 'The broad kind, such as `DELIVERED`.'}
        id: {type: integer, format: int32, writeOnly: true, description: The number of the exact status.}
        groupId: {type: integer, format: int32, writeOnly: true, description: The number of the broad kind.}
        name: {type: string, writeOnly: true, description: The exact status.}
        action: {type: string, writeOnly: true, description: What you can do about it.}
        description: {type: string, writeOnly: true, description: The status in words.}

    3307df001c42dd833d79f33c79b6946b4d01c30ce33030254141df9a2298b3c8.Error:
      description: What went wrong with a WhatsApp message, if anything.
      type: object
      properties:
        description: {type: string, writeOnly: true, description: The error in words.}
        permanent: {type: boolean, writeOnly: true, description: Whether another try would fail too.}
        name: {type: string, writeOnly: true, description: 'The exact error, or `NO_ERROR`.'}
        id: {type: integer, format: int32, writeOnly: true, description: The number of the exact error.}
        groupName: {type: string, writeOnly: true, description: The broad kind.}
        groupId: {type: integer, format: int32, writeOnly: true, description: The number of the broad kind.}

    0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.DlrContact:
      description: The recipient, as WhatsApp knows them.
      type: object
      properties:
        name: {type: string, writeOnly: true, description: The name that they show.}
        phoneNumber: {type: string, writeOnly: true, description: Their phone.}
        userId: {type: string, writeOnly: true, description: Their id for your business.}
        parentUserId: {type: string, writeOnly: true, description: Their id for the business above yours.}
        username: {type: string, writeOnly: true, description: Their handle.}

    0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.SeenResult:
      description: Reports on WhatsApp messages that were read.
      type: object
      properties:
        results:
          description: The reports.
          type: array
          writeOnly: true
          items: {$ref: '#/components/schemas/0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.SeenReport'}

    0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.SeenReport:
      description: One WhatsApp message that its recipient has read.
      type: object
      properties:
        messageId: {type: string, writeOnly: true, description: The message.}
        from: {type: string, writeOnly: true, description: Its sender.}
        to: {type: string, writeOnly: true, description: Its recipient.}
        sentAt: {type: string, format: date-time, writeOnly: true, description: When it left.}
        seenAt: {type: string, format: date-time, writeOnly: true, description: When it was read.}
        applicationId: {type: string, writeOnly: true, description: The application that it belongs to.}
        entityId: {type: string, writeOnly: true, description: The entity that it belongs to.}
        contact: {$ref: '#/components/schemas/0b5f1ca361e90fa0a3f8b907dc53fa34f06ccd85fde4d07f80394e60f5f23c99.DlrContact', writeOnly: true}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundMessages:
      description: WhatsApp messages that people have sent.
      type: object
      properties:
        results:
          description: The messages.
          type: array
          items: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.InboundMessagePushko'}
        messageCount: {type: integer, format: int32, description: How many there are here.}
        pendingMessageCount: {type: integer, format: int32, description: How many more are waiting.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.InboundMessagePushko:
      description: One WhatsApp message that a person has sent.
      type: object
      required: [contact, from, integrationType, message, messageId, price, receivedAt, to]
      properties:
        entityId: {type: string, minLength: 0, maxLength: 255, description: The entity that it belongs to.}
        applicationId: {type: string, minLength: 0, maxLength: 255, description: The application that it belongs to.}
        from: {type: string, description: Who wrote it.}
        to: {type: string, description: The sender that it was written to.}
        integrationType: {type: string, description: The channel.}
        receivedAt: {type: string, format: date-time, description: When Infobip got it.}
        keyword: {type: string, description: The keyword that was found in it.}
        messageId: {type: string, description: Its id.}
        pairedMessageId: {type: string, description: The message that it answers.}
        callbackData: {type: string, description: The data of the message that it answers.}
        message: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent'}
        price: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.MessagePrice'}
        contact: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContactProfile'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent:
      description: What a person has sent.
      type: object
      required: [type]
      properties:
        type: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContentType'}
      discriminator:
        propertyName: type
        mapping:
          TEXT: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundTextContent'
          LOCATION: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundLocationContent'
          IMAGE: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundImageContent'
          DOCUMENT: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundDocumentContent'
          AUDIO: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundAudioContent'
          VIDEO: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundVideoContent'
          VOICE: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundVoiceContent'
          BUTTON: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundQuickReplyContent'
          INTERACTIVE_BUTTON_REPLY: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundButtonReplyContent'
          INTERACTIVE_LIST_REPLY: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundListReplyContent'

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContentType:
      description: The kinds of content.
      type: string
      enum: [TEXT, LOCATION, IMAGE, DOCUMENT, AUDIO, VIDEO, VOICE, BUTTON,
        INTERACTIVE_BUTTON_REPLY, INTERACTIVE_LIST_REPLY]

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundTextContent:
      description: Words alone.
      type: object
      required: [text, type]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent'}
        - type: object
          properties:
            text: {type: string, description: What the person wrote.}
            context: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.Context'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundLocationContent:
      description: A place.
      type: object
      required: [latitude, longitude, type]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent'}
        - type: object
          properties:
            latitude: {type: number, format: double, minimum: -90, maximum: 90, description: Degrees north.}
            longitude: {type: number, format: double, minimum: -180, maximum: 180, description: Degrees east.}
            address: {type: string, description: Its street and town.}
            name: {type: string, description: What it is called.}
            url: {type: string, description: Its web page.}
            context: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.Context'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundImageContent:
      description: A picture.
      type: object
      required: [type, url]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent'}
        - type: object
          properties:
            url: {type: string, description: Where the picture can be fetched.}
            caption: {type: string, description: The words below it.}
            context: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.Context'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundDocumentContent:
      description: A file.
      type: object
      required: [type, url]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent'}
        - type: object
          properties:
            url: {type: string, description: Where the file can be fetched.}
            caption: {type: string, description: The words below it.}
            context: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.Context'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundAudioContent:
      description: A sound file.
      type: object
      required: [type, url]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent'}
        - type: object
          properties:
            url: {type: string, description: Where the sound can be fetched.}
            caption: {type: string, description: The words below it.}
            context: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.Context'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundVideoContent:
      description: A film.
      type: object
      required: [type, url]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent'}
        - type: object
          properties:
            url: {type: string, description: Where the film can be fetched.}
            caption: {type: string, description: The words below it.}
            context: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.Context'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundVoiceContent:
      description: A spoken message.
      type: object
      required: [type, url]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent'}
        - type: object
          properties:
            url: {type: string, description: Where the recording can be fetched.}
            caption: {type: string, description: The words below it.}
            context: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.Context'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundQuickReplyContent:
      description: A template's button that was pressed.
      type: object
      required: [payload, text, type]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent'}
        - type: object
          properties:
            text: {type: string, minLength: 0, maxLength: 128, description: Its label.}
            payload: {type: string, minLength: 0, maxLength: 128, description: What the template put behind it.}
            context: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.Context'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundButtonReplyContent:
      description: A button that was pressed in an interactive message.
      type: object
      required: [id, title, type]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent'}
        - type: object
          properties:
            id: {type: string, minLength: 0, maxLength: 256, description: The id that the button was given.}
            title: {type: string, minLength: 0, maxLength: 20, description: Its label.}
            context: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.Context'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundListReplyContent:
      description: A row that was chosen from a list.
      type: object
      required: [id, title, type]
      allOf:
        - {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContent'}
        - type: object
          properties:
            id: {type: string, minLength: 0, maxLength: 200, description: The id that the row was given.}
            title: {type: string, minLength: 0, maxLength: 24, description: Its first line.}
            description: {type: string, minLength: 0, maxLength: 72, description: Its second line.}
            context: {$ref: '#/components/schemas/f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.Context'}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.Context:
      description: The message that a person has quoted.
      type: object
      properties:
        from: {type: string, description: Who sent it.}
        id: {type: string, description: Its id.}
        groupId: {type: string, description: The group that it was in.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.MessagePrice:
      description: What receiving a message costs.
      type: object
      properties:
        pricePerMessage: {type: number, description: The amount.}
        currency: {type: string, description: Its currency.}

    f30d78c250ad1209aef755ddde02bb131e1749b705985f0e9f1b007c900b98e2.WhatsAppInboundContactProfile:
      description: The writer, as WhatsApp knows them.
      type: object
      properties:
        name: {type: string, description: The name that they show.}
        phoneNumber: {type: string, description: Their phone.}
        userId: {type: string, description: Their id for your business.}
        parentUserId: {type: string, description: Their id for the business above yours.}
        username: {type: string, description: Their handle.}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailRequest:
      description: The emails of one request.
      type: object
      required: [messages]
      properties:
        messages:
          description: What to send, and to whom.
          type: array
          items: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMessage'}
        options: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMessageRequestOptions'}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMessage:
      description: One email, for any number of recipients.
      type: object
      required: [content, destinations]
      properties:
        sender: {type: string, description: "The address that it comes from, on a domain of the account's."}
        destinations:
          description: Who gets it.
          type: array
          items: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailGroupDestination'}
        content: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMessageContent'}
        webhooks: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.Webhooks'}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailGroupDestination:
      description: Recipients who get an email together.
      type: object
      required: [to]
      properties:
        to:
          description: Those to whom it is addressed.
          type: array
          items: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailToDestination'}
        cc:
          description: Those who get a copy.
          type: array
          items: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailToDestination'}
        bcc:
          description: Those who get a hidden copy.
          type: array
          items: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailToDestination'}
        replyTo: {type: string, description: Where answers should go.}
        preserveRecipients: {type: boolean, default: false, description: Whether those in `to` see each other. They then share one message id.}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailToDestination:
      description: One recipient of an email.
      type: object
      required: [destination]
      properties:
        destination: {type: string, description: The address.}
        messageId: {type: string, minLength: 0, maxLength: 200, description: Your own id for this recipient's message.}
        placeholders: {type: string, description: "This recipient's values for placeholders, as the text of a JSON object."}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMessageContent:
      description: What an email says.
      type: object
      properties:
        subject: {type: string, minLength: 1, maxLength: 1000, description: Its subject.}
        text: {type: string, description: Its body as plain text.}
        html: {type: string, description: Its body as HTML.}
        templateId: {type: string, description: A stored template to make it from.}
        attachments:
          description: The files that come with it.
          type: array
          items: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMediaAttachment'}
        defaultPlaceholders: {type: string, description: "Values for the placeholders that a recipient has none for, as the text of a JSON object."}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMediaAttachment:
      description: A file that comes with an email.
      type: object
      required: [type]
      properties:
        type: {type: string, description: Which kind it is.}
      discriminator:
        propertyName: type
        mapping:
          uploadedReference: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMediaUploadedReference'
          binary: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMediaBinaryAttachment'

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMediaUploadedReference:
      description: A file that was uploaded earlier.
      type: object
      required: [contentId]
      allOf:
        - {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMediaAttachment'}
        - type: object
          properties:
            contentId: {type: string, writeOnly: true, description: The id that the upload gave.}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMediaBinaryAttachment:
      description: A file whose bytes are in the request.
      type: object
      required: [content, contentType, fileName]
      allOf:
        - {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMediaAttachment'}
        - type: object
          properties:
            content: {type: string, format: byte, description: The bytes.}
            contentType: {type: string, description: Their media type.}
            fileName: {type: string, description: The name that the recipient sees.}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.Webhooks:
      description: Where the reports of an email go, and what they carry.
      type: object
      properties:
        delivery: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.MessageDeliveryReporting'}
        contentType: {type: string, description: The media type of the reports.}
        callbackData: {type: string, minLength: 0, maxLength: 4000, description: "Text of your own, which comes back in each report."}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.MessageDeliveryReporting:
      description: Which reports of an email are posted to you.
      type: object
      properties:
        url: {type: string, description: Where they are posted.}
        intermediateReport: {type: boolean, description: Whether statuses before the final one are reported too.}
        notify: {type: boolean, description: Whether reports are posted at all.}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailMessageRequestOptions:
      description: Settings for all emails of a request.
      type: object
      properties:
        schedule: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailRequestSchedulingSettings'}
        tracking: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailUrlOptions'}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailRequestSchedulingSettings:
      description: When a request's emails go out.
      type: object
      properties:
        bulkId: {type: string, minLength: 0, maxLength: 100, description: "Your own id for the request. Without it, one is made."}
        sendAt: {type: string, description: "When to start, written like `2026-01-02T03:04:05.678+0000`. It may be five days ahead at most."}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailUrlOptions:
      description: What is recorded of the way that recipients use an email.
      type: object
      properties:
        track: {type: boolean, description: Whether anything is.}
        trackOpens: {type: boolean, description: Whether opening it is.}
        trackClicks: {type: boolean, description: Whether following its links is.}
        trackingUrl: {type: string, description: Where these events are posted.}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailResponse:
      description: The reply to a request with emails.
      type: object
      required: [messages]
      properties:
        bulkId: {type: string, description: The request's id.}
        messages:
          description: One entry for each recipient.
          type: array
          items: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.MessageResponseMessageResponseDetails'}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.MessageResponseMessageResponseDetails:
      description: What became of the email for one recipient.
      type: object
      properties:
        messageId: {type: string, description: The id that its reports will have.}
        status: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.MessageStatus'}
        destination: {type: string, description: The recipient.}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.MessageStatus:
      description: How far an email has come.
      type: object
      properties:
        groupId: {type: integer, format: int32, description: The group's number.}
        groupName: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.MessageGeneralStatus'}
        id: {type: integer, format: int32, description: The status's number.}
        name: {type: string, description: "The status's name, such as `PENDING_ACCEPTED`."}
        description: {type: string, description: The status in words.}
        action: {type: string, description: What to do about a failure.}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.MessageGeneralStatus:
      description: The group of an email's status.
      type: string
      enum: [ACCEPTED, PENDING, UNDELIVERABLE, DELIVERED, EXPIRED, REJECTED]

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.WebhookDLRPayload:
      description: Reports on emails that were sent.
      type: object
      properties:
        results:
          description: The reports.
          type: array
          items: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.Result'}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.Result:
      description: What became of one email.
      type: object
      properties:
        entityId: {type: string, description: The entity that it belongs to.}
        applicationId: {type: string, description: The application that it belongs to.}
        campaignReferenceId: {type: string, description: The campaign that it belongs to.}
        bulkId: {type: string, description: The request that it was sent in.}
        price: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.PriceInfo'}
        status: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailStatus'}
        error: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.ErrorInfo'}
        messageId: {type: string, description: The email.}
        doneAt: {type: string, format: date-time, description: When it reached this status.}
        smsCount: {type: integer, format: int32, description: How many messages it counts as.}
        sentAt: {type: string, format: date-time, description: When it left.}
        attemptCount: {type: integer, format: int32, description: How often delivery was tried.}
        timeToFirstAttempt: {type: integer, format: int64, description: How long the first try took to begin.}
        browserLink: {type: string, description: Where it can be read on the web.}
        sendingIp: {type: string, description: The address that it left from.}
        smtp: {$ref: '#/components/schemas/34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.SmtpInfo'}
        callbackData: {type: string, description: The data that it was sent with.}
        to: {type: string, description: Its recipient.}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.PriceInfo:
      description: What an email costs.
      type: object
      properties:
        pricePerMessage: {type: number, format: double, description: The amount.}
        currency: {type: string, description: Its currency.}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.EmailStatus:
      description: How far an email has come.
      type: object
      properties:
        id: {type: integer, format: int32, description: Its number.}
        groupId: {type: integer, format: int32, description: The number of its group.}
        groupName: {type: string, description: The name of its group.}
        name: {type: string, description: Its name.}
        description: {type: string, description: What it means.}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.ErrorInfo:
      description: What went wrong with an email, if anything did.
      type: object
      properties:
        id: {type: integer, format: int32, description: Its number.}
        groupId: {type: integer, format: int32, description: The number of its group.}
        groupName: {type: string, description: The name of its group.}
        name: {type: string, description: Its name.}
        description: {type: string, description: What it means.}
        permanent: {type: boolean, description: Whether another try would fail too.}

    34438aa163eb13a2a06ad96ae98170e41cc2ee8902e8b7655aba73ceb0bb23f1.SmtpInfo:
      description: What the recipient's mail server said.
      type: object
      properties:
        response: {type: string, description: Its last line.}

    aa47d40354ee197e21ffad52d2c543bd4f729e250360a844e476aa80deff7b6e.StartAuthenticationRequest:
      description: Who is to get a PIN, and in which words.
      type: object
      required: [applicationId, messageId, to]
      properties:
        applicationId: {type: string, writeOnly: true, description: "The 2FA application, which sets how long a PIN lasts and how often it may be tried."}
        from: {type: string, description: A sender in place of the template's.}
        messageId: {type: string, writeOnly: true, description: The template of the message.}
        placeholders: {type: object, additionalProperties: {type: string}, writeOnly: true, description: "Values for the template's placeholders other than `pin`, by their names without braces."}
        to: {type: string, writeOnly: true, description: "The phone, as its country code and national number."}
        trackDelivery: {type: boolean, default: false, writeOnly: true, description: Whether the account's subscriptions get a delivery report.}

    aa47d40354ee197e21ffad52d2c543bd4f729e250360a844e476aa80deff7b6e.StartAuthenticationResponse:
      description: Whether a PIN was sent, and the id to verify it by.
      type: object
      properties:
        callStatus: {type: string, description: "The status of the call, for a PIN that is read aloud."}
        externalMessageId: {type: string, description: The id that delivery reports will have.}
        ncStatus: {type: string, description: "What looking the number up gave, such as `NC_DESTINATION_REACHABLE`."}
        pinId: {type: string, description: The PIN's id.}
        smsStatus: {type: string, description: Either `MESSAGE_SENT` or `MESSAGE_NOT_SENT`.}
        to: {type: string, description: The recipient.}

    aa47d40354ee197e21ffad52d2c543bd4f729e250360a844e476aa80deff7b6e.ResendPinRequest:
      description: How to send a PIN again.
      type: object
      properties:
        placeholders: {type: object, additionalProperties: {type: string}, writeOnly: true, description: "Values for the template's placeholders other than `pin`, by their names without braces."}
        trackDelivery: {type: boolean, default: false, writeOnly: true, description: Whether the account's subscriptions get a delivery report.}

    aa47d40354ee197e21ffad52d2c543bd4f729e250360a844e476aa80deff7b6e.VerifyPinRequest:
      description: A PIN to check.
      type: object
      required: [pin]
      properties:
        pin: {type: string, writeOnly: true, description: What the person typed.}

    aa47d40354ee197e21ffad52d2c543bd4f729e250360a844e476aa80deff7b6e.VerifyPinResponse:
      description: Whether a PIN was right.
      type: object
      properties:
        attemptsRemaining: {type: integer, format: int32, readOnly: true, description: How many more tries are allowed.}
        msisdn: {type: string, readOnly: true, description: The phone that the PIN went to.}
        pinError: {type: string, readOnly: true, description: Why it was not accepted.}
        pinId: {type: string, readOnly: true, description: The PIN's id.}
        verified: {type: boolean, readOnly: true, description: True only if it was right.}

    61cea6785aa06882a92b0d6cc8c922ce1d44b92bfbdfd6cde0df0f73fb2499d6.WebhookPayload:
      description: An email that was received.
      type: object
      required: [attachment, attachmentInfo, dkimCheck, envelope, from, html, id, senderIp, spfCheck, subject, text, to]
      properties:
        id: {type: string, description: Its id.}
        spfCheck: {type: string, description: 'How the sender fared under SPF, such as `pass`.'}
        dkimCheck: {$ref: '#/components/schemas/61cea6785aa06882a92b0d6cc8c922ce1d44b92bfbdfd6cde0df0f73fb2499d6.DKIMCheck'}
        senderIp: {type: string, description: The address of the server that sent it.}
        from: {type: string, description: 'Who wrote it, with their name.'}
        to: {type: string, description: Whom it is for.}
        subject: {type: string, description: Its subject.}
        html: {type: string, description: Its body as HTML.}
        text: {type: string, description: Its body as plain text.}
        # The profile's corrections declare these two.
        attachment: {type: array}
        attachmentInfo: {type: object}
        envelope: {$ref: '#/components/schemas/61cea6785aa06882a92b0d6cc8c922ce1d44b92bfbdfd6cde0df0f73fb2499d6.Envelope'}

    61cea6785aa06882a92b0d6cc8c922ce1d44b92bfbdfd6cde0df0f73fb2499d6.DKIMCheck:
      description: How an email fared under DKIM.
      type: object
      required: [domains, result]
      properties:
        result: {type: string, description: 'The outcome, such as `pass`.'}
        domains: {type: array, items: {type: string}, description: The domains that signed it.}

    61cea6785aa06882a92b0d6cc8c922ce1d44b92bfbdfd6cde0df0f73fb2499d6.Envelope:
      description: The addresses that the mail servers were given.
      type: object
      required: [from, to]
      properties:
        from: {type: string, description: The sender's.}
        to: {type: string, description: The recipient's.}
